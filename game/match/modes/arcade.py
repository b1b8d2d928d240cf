"""An arcade run, stage by stage."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from game.engine import Side, evaluate
from game.match.arcade import LIVES, Run, RunState
from game.match.events import Reason
from game.match.match import ModeName
from game.match.modes.mode import Command, Mode, Place, Play, Request, ReviewRound
from game.match.modes.view import Card, Ending, Portrait, Tone, View, card, standard_view
from game.match.recording import SavedGame, Seating
from game.match.stages import STAGES


@dataclass(frozen=True)
class EndRun(Request):
    state: RunState


@dataclass(frozen=True)
class ShowEnding(Request):
    state: RunState


class ArcadeMode(Mode):
    player = Side.X

    def __init__(self, name: str, random: Random, resumed: SavedGame | None = None) -> None:
        saved = (resumed.arcade, resumed.snapshot) if resumed and resumed.arcade else None
        self.run = Run(random, saved)
        self.match = self.run.match
        self.resumed = resumed
        self.needs_introduction = not (saved and (saved[1].round.moves or saved[1].ended))
        self._name = name

    @property
    def seating(self) -> Seating:
        stage = self.run.stage
        names = self._name, stage.character.name
        return Seating(ModeName.ARCADE, Side.X, stage.level, names=names)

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
        view = standard_view(match, {Side.X: self._name, Side.O: stage.character.name}, Side.X)
        headline, tone = self._headline() or (view.headline, view.tone)
        is_its_turn = view.in_play and match.to_move is Side.O and not match.next_dealt
        has_won = match.result is not None and not run.stage_cleared
        return replace(
            view,
            headline=headline,
            tone=tone,
            note=self._note() or view.note,
            panels=(self._card(), Portrait(stage.character, run.mood, is_its_turn or has_won)),
            captions=(view.captions[0], f"Stage {stage.number} of {len(STAGES)}"),
            ending=Ending.CHAMPION if run.is_won else view.ending,
            count_in=run.count_in,
            turn_seconds=stage.turn_seconds,
        )

    def commands(self) -> list[Command]:
        run, result = self.run, self.match.result
        if result is None:
            give_up = partial(self.match.forfeit, Side.X, Reason.RESIGNED)
            command = Command("resign", "Give Up", give_up, Place.STRIP | Place.MENU)
            return [command] if run.is_hopeless else []
        if run.is_won:
            onward = Command("next", "Take a Bow", partial(ShowEnding, run.state))
        elif run.is_over:
            onward = Command("next", "Top Ten", partial(EndRun, run.state))
        elif run.stage_cleared:
            onward = Command("next", "Next Stage", self._climb)
        else:
            onward = Command("next", "Try Again", run.advance)
        review = partial(ReviewRound, result, Side.X, run.stage.level)
        return [onward, Command("review", "Review", review)]

    def _climb(self) -> Play:
        self.run.advance()
        self.needs_introduction = True
        return Play(self)

    def _headline(self) -> tuple[str, Side | Tone] | None:
        run = self.run
        if run.count_in:
            return "Get ready", Tone.TEXT
        if self.match.result is None:
            return None
        if run.stage_cleared:
            return f"Stage {run.stage.number} clear", Side.X
        return ("Game over", Tone.ALERT) if run.is_over else ("Life lost", Side.O)

    def _note(self) -> str:
        match, run = self.match, self.run
        if parts := run.stage_points:
            return " · ".join(f"{label} {points:+,}" for label, points in parts)
        if run.is_hopeless:
            return f"The win has gone, and {run.stage.character.name} never errs."
        if match.next_dealt and run.stage.strict and not match.rules.must_pick:
            return "Play only on empty cells. Your blinking mark leaves by itself."
        if run.referee.person_to_move and not (match.is_begun or match.lifted):
            pick = " Pick your oldest mark." if match.must_pick else ""
            return f"You can win in {evaluate(match.position).own_moves} moves.{pick}"
        return ""

    def _card(self) -> Card:
        run, state = self.run, self.run.state
        return card(self.match, Side.X, self._name, run.referee.clock_left)._replace(
            score=state.score,
            pips=(state.lives, LIVES),
            hearts=True,
            icon="trophy" if run.is_won else "",
        )
