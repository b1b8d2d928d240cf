"""The questions that the set-up and the lobby both ask."""

from functools import partial

from game.i18n import N_
from game.match.names import MAX_NAME
from game.match.roster import Player, Roster
from game.storage.players import Players
from game.ui.controls import Choice
from game.ui.requests import EnterText


def ask_who_joins(roster: Roster, names: Players) -> EnterText:
    return EnterText(N_("Who joins?"), "", MAX_NAME, roster.join, str, _not_here(roster, names))


def ask_who_plays(
    roster: Roster, player: Player, names: Players, can_go: bool = False
) -> EnterText:
    rename = partial(roster.rename, player.id)
    remove = Choice("remove", N_("Remove"), partial(roster.leave, player.id))
    offered = _not_here(roster, names)
    return EnterText(
        N_("Who plays?"), player.name, MAX_NAME, rename, str, offered, remove if can_go else None
    )


def next_face(roster: Roster, player: Player) -> None:
    faces = roster.free_faces(but_for=player.id)
    if player.face in faces:
        roster.change_face(player.id, faces[(faces.index(player.face) + 1) % len(faces)])


def _not_here(roster: Roster, names: Players) -> list[str]:
    return [name for name in names.recent() if not roster.named(name)]
