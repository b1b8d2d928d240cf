"""What a match on the couch keeps beside its board, so that Continue can carry on with it."""

from msgspec import Struct

from game.match.party import Party, PartyFormat
from game.match.party.guesses import Guesses
from game.match.roster import Player, Role


class Tally(Struct, frozen=True):
    """All that a round's result changes, and so all that an undo has to put back."""

    party: Party
    guesses: Guesses = Guesses()


class RoomAddress(Struct, frozen=True):
    """Where the phones' pages will look for the game."""

    game_id: str
    port: int


class CouchState(Struct, frozen=True):
    everyone: tuple[Player, ...]  # the roster
    format: PartyFormat  # for a rematch. A match for two is played as Winner stays on
    seated: tuple[str, str]  # X and O, in the round on the board
    tally: Tally
    before: Tally | None = None  # the round's result, for as long as it can be undone
    room: RoomAddress | None = None  # if phones take part

    @property
    def is_party(self) -> bool:
        return len(self.tally.party.everyone) > len(self.seated)

    @property
    def players(self) -> list[Player]:
        return [each for each in self.everyone if each.role is Role.PLAYING]

    @property
    def seats(self) -> list[Player]:
        """X and O."""
        by_id = {each.id: each for each in self.everyone}
        return [by_id[id_] for id_ in self.seated]
