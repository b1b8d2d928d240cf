"""A match for two or a party, as the big screen shows it and the recorder keeps it."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine import Side
from game.match.couch.commands import screen_commands
from game.match.couch.play import CouchPlay
from game.match.couch.view import couch_view
from game.match.match import ModeName
from game.match.modes.assists import Assists
from game.match.modes.mode import Command, Mode, News
from game.match.modes.standard import greeted
from game.match.modes.view import View
from game.match.recording import PartyStanding, SavedGame, Seating


class CouchMode(Mode):
    def __init__(self, play: CouchPlay, resumed: SavedGame | None = None) -> None:
        self.play = play
        self.match = play.match
        self.player = None
        self.resumed = resumed
        self.is_closed = False
        self._assists = Assists(play.referee)

    @property
    def seating(self) -> Seating:
        play, party = self.play, self.play.party
        seating = Seating(ModeName.LOCAL, (play.seats[Side.X], play.seats[Side.O]))
        if not play.state.is_party:
            sides = dict(zip(play.state.seated, Side, strict=True))
            return seating._replace(winner=sides.get(party.winner or ""))
        table = (
            PartyStanding(play.roster[id_], wins, place if play.is_over else None)
            for (id_, wins), place in zip(party.standings, party.places, strict=True)
        )
        return seating._replace(party=tuple(table))

    def start(self) -> None:
        self.play.start(self.resumed.snapshot if self.resumed else None)

    def close(self) -> None:
        self.is_closed = True
        self.play.close()

    def choose(self, cell: int) -> None:
        self.play.referee.choose(cell)

    def update(self, seconds: float) -> Sequence[News]:
        self.play.update(seconds)
        self._assists.update()
        return ()

    def saved(self) -> SavedGame | None:
        """A match with phones is kept from its start, so that they can always come back to it."""
        play = self.play
        if play.is_over or not (play.is_under_way or play.state.room):
            return None
        state = replace(play.state, everyone=tuple(play.roster.everyone.values()))
        return SavedGame(ModeName.LOCAL, self.match.snapshot(), couch=state)

    def view(self) -> View:
        view = couch_view(self.play, advice=self._assists.advice())
        return greeted(view, self.match, self.seating, self.play.context.who_leads)

    def commands(self) -> list[Command]:
        return screen_commands(self.play, self._assists)
