"""What the recorder is told of a table: who plays the round on the board, and how they stand."""

from game.engine import Side
from game.match.match import ModeName
from game.match.modes.standard import MARKS
from game.match.party.state import Stage
from game.match.recording import PartyStanding, Seating
from game.table.table import SCREEN, Table


def seating_of(table: Table, key: str) -> Seating:
    """At another copy, only the rounds that its own player plays are recorded."""
    state, viewer, is_copy = table.state, table.viewer(key), key != SCREEN
    seats, side = table.seats or MARKS, table.side_of(viewer)
    seating = Seating(
        ModeName.ONLINE if table.is_online or is_copy else ModeName.LOCAL,
        (seats[Side.X], seats[Side.O]),
        side,
        waiting=None if side else viewer,
        is_watched=is_copy and side is None,
        round_id=f"{table.match.id} {state.round}" if is_copy else "",
    )
    if (format_ := state.format) is None:
        return seating
    if not state.is_party:
        sides = dict(zip(state.seated, Side, strict=True))
        return seating._replace(winner=sides.get(format_.winner or ""))
    party = (
        PartyStanding(table.roster[id_], wins, place if state.stage is Stage.PODIUM else None)
        for (id_, wins), place in zip(format_.standings, format_.places, strict=True)
    )
    return seating._replace(party=tuple(party))
