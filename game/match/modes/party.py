"""Three to eight people at one board, taking turns as the party's format says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.engine import Side
from game.match import wording
from game.match.events import Event, PlayersChanged, Reason, RoundOver
from game.match.match import ModeName, Refusal, Refused
from game.match.modes.mode import Command, Context, Mode, Place, Question, Request, ReviewRound
from game.match.modes.view import Ending, View, standard_view
from game.match.party import Party, PartyFormat
from game.match.party.knockout import Knockout
from game.match.party.stays_on import StaysOn
from game.match.recording import SavedGame, Seating
from game.match.referee import Referee
from game.match.terms import Terms

STANDINGS_AFTER = 2.0  # seconds, in which the winning line is seen

_UNDO = Question("Undo?", "The last move is taken back, if both players agree.")
_WIPE = Question("Reset Game?", "The party begins again, and every win is cleared.")


@dataclass(frozen=True)
class ShowStandings(Request):
    mode: "PartyMode"


class PartyMode(Mode):
    def __init__(
        self, terms: Terms, party: Party, context: Context, resumed: SavedGame | None = None
    ) -> None:
        self.match = match = replace(terms, first_to=party.first_to).match(context.dealer)
        self.player = None
        self.resumed = resumed
        self._context = context
        self._referee = Referee(match, {})
        self._names = (resumed and resumed.names) or party.pair  # they stay until the next round
        # A result is added to the party only when it can no longer be undone.
        self._party = party
        self._is_settled = bool(resumed and resumed.is_settled)
        self._until_standings: float | None = STANDINGS_AFTER if resumed else None
        match.listen(self._hear)

    @property
    def party(self) -> Party:
        """As it stands, with the result that is on the board."""
        winner = self.match.result and self.match.result.winner
        return self._party.after(winner) if winner and not self._is_settled else self._party

    @property
    def is_between_rounds(self) -> bool:
        """A tie is no break, since the same two play on by themselves."""
        return bool(self.match.result and self.match.result.winner and not self.party.winner)

    @property
    def seating(self) -> Seating:
        party = self.party
        standings, places = (party.standings, party.places) if party.winner else ((), ())
        return Seating(ModeName.LOCAL, names=self._names, party=standings, places=places)

    def start(self) -> None:
        self._follow_preferences()
        if self.resumed:
            self.match.restore(self.resumed.snapshot)
        else:
            self.match.start()

    def choose(self, cell: int) -> None:
        self._referee.choose(cell)

    def update(self, seconds: float) -> Sequence[Request]:
        self._follow_preferences()
        self._referee.update(seconds)
        if self._until_standings is None:
            return ()
        self._until_standings -= seconds
        if self._until_standings > 0:
            return ()
        self._until_standings = None
        return [ShowStandings(self)] if self.is_between_rounds else ()

    def join(self, name: str) -> None:
        """Raises `ValueError`, with a message for the players."""
        self._settle(self.party.join(name))

    def leave(self, name: str) -> None:
        """Raises `ValueError`, with a message for the players."""
        if name in self.party.players:
            self._settle(self.party.leave(name))

    def saved(self) -> SavedGame | None:
        if self.party.winner:
            return None
        return SavedGame(
            ModeName.LOCAL,
            self.match.snapshot(),
            names=self._names,
            party=self._party,
            is_settled=self._is_settled,
        )

    def view(self) -> View:
        match, party = self.match, self.party
        names = dict(zip(Side, self._names, strict=True))
        view = standard_view(match, names, None, {match.to_move: self._referee.clock_left})
        view = replace(view, captions=(self._stage, view.captions[1]))
        if match.result is None:
            headline = view.headline if match.next_dealt else f"{names[match.to_move]} to move"
            return replace(view, headline=headline, up_next=f"Next: {_who_is_next(party)}")
        if match.result.winner is None:
            return replace(view, note="{} and {} play again.".format(*self._names))
        winner, reason = match.result.winner, match.result.reason
        note = "" if reason is Reason.LINE else wording.FORFEITS[reason].format(names[winner.other])
        if party.winner:
            return replace(view, headline=f"{party.winner} wins the party", note=note)
        return replace(
            view,
            headline=f"{names[winner]} {'goes through' if match.champion else 'wins'}",
            note="{} Next: {} against {}".format(note, *party.pair).lstrip(),
            ending=Ending.WON,
        )

    def commands(self) -> list[Command]:
        match, commands = self.match, []
        if self.party.winner:
            commands.append(Command("next", "Rematch", self._rematch))
        elif match.result:
            commands.append(Command("next", "Next Round", self._next_round))
        if not self.party.winner:
            place = Place.BUTTON if self.is_between_rounds else Place.MENU
            commands.append(Command("standings", "Standings", self._show_standings, place))
        if match.result:
            commands.append(Command("review", "Review", partial(ReviewRound, match.result, None)))
        question = _WIPE if self._is_under_way else None
        return [
            *commands,
            Command("undo", "Undo", self._undo, Place.STRIP, _UNDO if self._can_undo else None),
            Command("reset", "Reset Game", self._reset, Place.MENU, question),
        ]

    @property
    def _stage(self) -> str:
        """Of the round on the board."""
        if isinstance(self._party, StaysOn):
            return wording.PARTY_FORMATS[PartyFormat.STAYS_ON]
        return "Knockout" if self._is_settled else self._party.stage

    @property
    def _is_under_way(self) -> bool:
        party = self.party
        has_wins = any(wins for _, wins in party.standings)
        return (self.match.is_begun or has_wins or self._is_settled) and not party.winner

    @property
    def _can_undo(self) -> bool:
        return self._referee.can_undo and not self._is_settled

    def _undo(self) -> None:
        if not self._can_undo:
            raise Refused(Refusal.NOTHING_TO_UNDO)
        self._referee.undo()

    def _settle(self, party: Party) -> None:
        if not self.is_between_rounds:
            raise ValueError("Players join and leave between rounds.")
        self._party, self._is_settled = party, True
        self.match.announce(PlayersChanged())

    def _show_standings(self) -> ShowStandings:
        self._until_standings = None
        return ShowStandings(self)

    def _next_round(self) -> None:
        if not self.is_between_rounds:
            self.match.next_round()
            return
        party = self.party
        if isinstance(party, StaysOn):
            opener = party.opener
        else:
            opener = self.match.round.starter.other if party.pair == self._names else Side.X
        self._seat(party)
        self.match.start(opener, party.score)

    def _rematch(self) -> None:
        self._seat(self.party.again(self._context.random))
        self.match.reset()

    def _reset(self) -> None:
        party = self.party
        if isinstance(party, StaysOn):
            self._seat(StaysOn(party.players, party.first_to))
        else:
            self._seat(Knockout.of(party.players, party.first_to))
        self.match.reset()

    def _seat(self, party: Party) -> None:
        self._party, self._names, self._is_settled = party, party.pair, False

    def _follow_preferences(self) -> None:
        self._referee.set_timers(False, self._context.preferences().turn_clock or None)

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundOver):
            self._until_standings = STANDINGS_AFTER


def _who_is_next(party: Party) -> str:
    """Who plays after the two at the board."""
    if isinstance(party, StaysOn):
        return ", then ".join(party.queue[:2]) or "the same two"
    at_the_board = party.pair
    while not party.winner and party.pair == at_the_board:
        party = party.after(Side.X)
    if party.winner:
        return "the trophy"
    x, o = ("the winner" if name in at_the_board else name for name in party.pair)
    return f"{x} against {o}"
