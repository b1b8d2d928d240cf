"""Who plays whom at a table. Each format is an immutable value, and knows players by id.

All three formats have the same members, which is all that the table needs of one:

    players, everyone       who is in it; and the same, with leavers whose place is kept
    pair, score, opener     the next round's X and O, their wins, and who opens
    winner, standings, places
    call_up, after, join, leave     each returns the format as it is afterwards
"""

from collections.abc import Sequence
from enum import Enum

from game.engine import Side
from game.match.names import MIN_PLAYERS
from game.match.party.duel import Duel
from game.match.party.knockout import Knockout
from game.match.party.stays_on import StaysOn

__all__ = ["Duel", "Format", "Knockout", "PartyFormat", "StaysOn", "new_format"]

Format = Duel | StaysOn | Knockout


class PartyFormat(Enum):
    STAYS_ON = "stays-on"
    KNOCKOUT = "knockout"


def new_format(
    party: PartyFormat | None, players: Sequence[str], first_to: int | None, opener: Side = Side.X
) -> Format:
    """The first player is X, against the second. An endless knockout is first to 1."""
    if len(players) == MIN_PLAYERS:
        return Duel((players[0], players[1]), first_to, opener)
    if party is PartyFormat.KNOCKOUT:
        return Knockout.of(players, first_to or 1)
    return StaysOn(tuple(players), first_to)
