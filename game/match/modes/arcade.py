"""An arcade run, stage by stage."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from game.engine import Side
from game.match.arcade import LIVES, STAGES, Run, RunState
from game.match.match import ModeName
from game.match.modes.mode import Command, Mode, Request, ReviewRound
from game.match.modes.view import Card, Ending, Tone, View, card, standard_view
from game.match.recording import SavedGame, Seating


@dataclass(frozen=True)
class EndRun(Request):
    state: RunState


class ArcadeMode(Mode):
    player = Side.X

    def __init__(self, name: str, random: Random, resumed: SavedGame | None = None) -> None:
        saved = (resumed.arcade, resumed.snapshot) if resumed and resumed.arcade else None
        self.run = Run(random, saved)
        self.match = self.run.match
        self.resumed = resumed
        self._name = name

    @property
    def seating(self) -> Seating:
        return Seating(
            ModeName.ARCADE, Side.X, self.run.stage.level, names=(self._name, "Computer")
        )

    def start(self) -> None:
        self.run.start()

    def choose(self, cell: int) -> None:
        self.run.choose(cell)

    def update(self, seconds: float) -> None:
        self.run.update(seconds)

    def saved(self) -> SavedGame:
        return SavedGame(ModeName.ARCADE, self.match.snapshot(), arcade=self.run.state)

    def view(self) -> View:
        match, run, stage = self.match, self.run, self.run.stage
        view = standard_view(match, {Side.X: self._name, Side.O: "Computer"}, Side.X)
        rules, note = view.captions[0], view.note
        if parts := run.stage_points:
            note = " · ".join(f"{label} {points:+,}" for label, points in parts)
        elif view.in_play and not match.round.moves:
            note = f"Stage {stage.number} of {len(STAGES)}: {rules} rules, and you open."
        headline, tone = (view.headline, view.tone) if view.in_play else self._verdict()
        return replace(
            view,
            headline=headline,
            tone=tone,
            note=note,
            panels=self._cards(),
            captions=(rules, f"{stage.turn_seconds} s a turn"),
            ending=Ending.CHAMPION if run.is_won else view.ending,
        )

    def commands(self) -> list[Command]:
        run, result = self.run, self.match.result
        if result is None:
            return []
        if run.is_over:
            onward = Command("next", "Top Ten", partial(EndRun, run.state))
        else:
            onward = Command(
                "next", "Next Stage" if run.stage_cleared else "Try Again", run.advance
            )
        review = partial(ReviewRound, result, Side.X, run.stage.level)
        return [onward, Command("review", "Review", review)]

    def _verdict(self) -> tuple[str, Side | Tone]:
        run = self.run
        if run.is_over:
            return ("You beat the arcade", Side.X) if run.is_won else ("Game over", Tone.ALERT)
        if run.stage_cleared:
            return f"Stage {run.stage.number} clear", Side.X
        return "Life lost", Side.O

    def _cards(self) -> tuple[Card, Card]:
        run, state = self.run, self.run.state
        player = card(self.match, Side.X, self._name, run.referee.clock_left)._replace(
            score=state.score,
            pips=(state.lives, LIVES),
            hearts=True,
            icon="trophy" if run.is_won else "",
        )
        stage = card(self.match, Side.O, "Stage")
        return player, stage._replace(score=state.stage, footer=run.stage.level.value.title())
