"""The arcade at the board: a run, stage by stage, or practice against one opponent."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from game.arcade.bout import Bout
from game.arcade.run import Run
from game.arcade.stages import STAGES, Stage
from game.engine import Side, evaluate
from game.i18n import _, ngettext, number
from game.match.events import Reason
from game.match.match import ModeName
from game.match.modes.mode import Command, CommandId, Mode, Place, Request
from game.match.modes.requests import Leave, Play, review_command
from game.match.modes.standard import Seats, card, standard_view
from game.match.modes.view import Card, Ending, Portrait, Tone, View
from game.match.names import chosen
from game.match.recording import RunState, SavedGame, Seating
from game.match.records import YOU
from game.match.roster import Player


@dataclass(frozen=True)
class EndRun(Request):
    state: RunState
    name: str  # the player's


@dataclass(frozen=True)
class ShowEnding(Request):
    state: RunState
    name: str


class StageMode(Mode):
    """What a run and practice share."""

    player = Side.X
    needs_introduction = True

    def __init__(self, name: str, bout: Bout) -> None:
        self.bout = bout
        self.match = bout.match
        self.name = name

    @property
    def _seats(self) -> Seats:
        you, opponent = chosen(self.name) or YOU, self.bout.stage.character.name
        return {Side.X: Player(Side.X.value, you), Side.O: Player(Side.O.value, opponent)}

    def start(self) -> None:
        self.bout.start()

    def choose(self, cell: int) -> None:
        self.bout.choose(cell)

    def update(self, seconds: float) -> None:
        self.bout.update(seconds)

    def view(self) -> View:
        match, bout, stage = self.match, self.bout, self.bout.stage
        view = standard_view(match, self._seats, Side.X, recap=bout.referee.recap)
        if bout.count_in:
            view = replace(view, headline=_("Get ready"), tone=Tone.TEXT)
        if match.rules.shows_oldest and not (match.is_begun or match.next_dealt or match.result):
            view = replace(view, board=view.board._replace(numbered=True))
        is_its_turn = view.in_play and match.to_move is Side.O and not match.next_dealt
        has_won = match.result is not None and not bout.stage_cleared
        return replace(
            view if view.board.is_recap else view.saying(self._note()),
            panels=(self._card(), Portrait(stage.character, bout.mood, is_its_turn or has_won)),
            captions=(view.captions[0], self.caption),
            count_in=bout.count_in,
            turn_seconds=stage.turn_seconds,
        )

    def commands(self) -> list[Command]:
        if self.match.result is None:
            give_up = partial(self.match.forfeit, Side.X, Reason.RESIGNED)
            command = Command(CommandId.RESIGN, _("Give Up"), give_up, Place.STRIP | Place.MENU)
            return [command] if self.bout.is_hopeless else []
        review = review_command(self.match, self._seats.values(), Side.X, self.bout.stage.level)
        return [*self._next_steps(), review]

    @property
    def caption(self) -> str:
        raise NotImplementedError

    def _next_steps(self) -> list[Command]:
        """The commands that lead on from a finished round."""
        raise NotImplementedError

    def _note(self) -> str:
        match, bout = self.match, self.bout
        if bout.is_hopeless:
            return _(
                "You can't win this one now. {name} makes no mistakes.",
                name=bout.stage.character.name,
            )
        if bout.referee.person_to_move and not (match.is_begun or match.lifted):
            moves = evaluate(match.position).own_moves or 0
            note = ngettext("You can win in {count} move.", "You can win in {count} moves.", moves)
            return " ".join((note, _("Pick your oldest mark."))) if match.must_pick else note
        return ""

    def _card(self) -> Card:
        """The faces here are the opponents' alone."""
        clock = self.bout.referee.clock_left
        return card(self.match, Side.X, self._seats[Side.X], clock)._replace(face=None)


class PracticeMode(StageMode):
    """It has no seating, so no recorder hears it, and it can't touch a saved run or a score."""

    def __init__(self, name: str, random: Random, stage: Stage) -> None:
        super().__init__(name, Bout(stage, random))

    @property
    def caption(self) -> str:
        # Translators: a noun, above a card: this game does not count.
        return _("Practice")

    def _next_steps(self) -> list[Command]:
        return [
            Command(CommandId.NEXT, _("Play Again"), self.start),
            Command(CommandId.DONE, _("Done"), Leave),
        ]


class ArcadeMode(StageMode):
    def __init__(self, name: str, random: Random, resumed: SavedGame | None = None) -> None:
        saved = (resumed.arcade, resumed.snapshot) if resumed and resumed.arcade else None
        self.run = Run(random, saved)
        super().__init__(name, self.run)
        self.resumed = resumed
        self.needs_introduction = not (saved and (saved[1].round.moves or saved[1].ended))

    @property
    def seating(self) -> Seating:
        stage = self.run.stage
        return Seating.solo(ModeName.ARCADE, self.name, stage.level, alias=stage.character.name)

    @property
    def caption(self) -> str:
        return _("Stage {number} of {total}", number=self.run.stage.number, total=len(STAGES))

    def saved(self) -> SavedGame:
        return SavedGame(
            ModeName.ARCADE, self.match.snapshot(), arcade=self.run.state, owner=self.name
        )

    def view(self) -> View:
        view = super().view()
        if self.match.result is None:
            return view
        headline, tone = self._result()
        ending = Ending.CHAMPION if self.run.is_won else view.ending
        points = tuple(
            (
                _(label, points="+" * (points > 0) + number(points)),
                Tone.GOOD if points > 0 else Tone.ALERT,
            )
            for label, points in self.run.stage_points
        )
        return replace(view, headline=headline, tone=tone, ending=ending, points=points)

    def _next_steps(self) -> list[Command]:
        run = self.run
        if run.is_won:
            # Translators: a button that leads to the ending, as an actor bows to applause.
            return [
                Command(CommandId.NEXT, _("Take a Bow"), partial(ShowEnding, run.state, self.name))
            ]
        if run.is_over:
            # Translators: a button that leads to the ten best scores.
            return [Command(CommandId.NEXT, _("Top Ten"), partial(EndRun, run.state, self.name))]
        if run.stage_cleared:
            return [Command(CommandId.NEXT, _("Next Stage"), self._climb)]
        return [Command(CommandId.NEXT, _("Try Again"), run.advance)]

    def _climb(self) -> Play:
        self.run.advance()
        self.needs_introduction = True
        return Play(self)

    def _result(self) -> tuple[str, Side | Tone]:
        run = self.run
        if run.has_just_earned_life:
            return _("You win an extra life"), Tone.GOOD
        if run.stage_cleared:
            return _("Stage {number} clear", number=run.stage.number), Side.X
        return (_("Game over"), Tone.ALERT) if run.is_over else (_("Life lost"), Side.O)

    def _card(self) -> Card:
        state, icon = self.run.state, "trophy" if self.run.is_won else ""
        plain = super()._card()
        return plain._replace(score=state.score, pips=state.hearts, hearts=True, icon=icon)
