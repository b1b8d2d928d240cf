"""Who plays whom at a shared board. Each format is an immutable value, and knows players by id."""

from collections.abc import Sequence
from enum import Enum

from game.match.party.knockout import Knockout
from game.match.party.stays_on import StaysOn

Party = StaysOn | Knockout


class PartyFormat(Enum):
    STAYS_ON = "stays-on"
    KNOCKOUT = "knockout"


def new_party(format_: PartyFormat, players: Sequence[str], first_to: int | None) -> Party:
    """The first player is X, against the second. An endless knockout is first to 1."""
    if format_ is PartyFormat.KNOCKOUT:
        return Knockout.of(players, first_to or 1)
    return StaysOn(tuple(players), first_to)
