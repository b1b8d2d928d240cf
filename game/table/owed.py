"""Results that a copy must not miss, however long it is away. They are saved with the table."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game.match.party.state import BoardState, TableState, Update
from game.match.roster import Device

MAX_OWED = 20  # results. A copy that has missed so many has left


def owing(state: TableState, board: BoardState, ids: Iterable[str]) -> TableState:
    """The state once it has kept this moment for those of the players who are at a copy."""
    copies = {each.id for each in state.players if each.device is Device.COPY}.intersection(ids)
    if not copies:
        return state
    update = _with_names(Update(state.public(), board), {})  # a save holds no names
    kept = {id_: (*state.owed.get(id_, ()), update) for id_ in copies}
    return replace(state, owed=state.owed | kept)


def owed_to(state: TableState, id_: str) -> list[Update]:
    names = {each.id: each.name for each in state.everyone}
    return [_with_names(update, names) for update in state.owed.get(id_, ())]


def _with_names(update: Update, names: Mapping[str, str]) -> Update:
    everyone = (replace(each, name=names.get(each.id, "")) for each in update.table.everyone)
    return replace(update, table=replace(update.table, everyone=tuple(everyone)))
