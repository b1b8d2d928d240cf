"""The questions that the set-up and the lobby both ask."""

from collections.abc import Callable

from game.i18n import N_
from game.match.faces import Face
from game.match.names import MAX_NAME
from game.match.roster import Player, Roster
from game.storage.players import Players
from game.ui.controls import Choice
from game.ui.requests import EnterText


def ask_who_joins(roster: Roster, names: Players) -> EnterText:
    return EnterText(N_("Who joins?"), "", MAX_NAME, roster.join, str, _not_here(roster, names))


def ask_who_plays(
    roster: Roster,
    player: Player,
    names: Players,
    rename: Callable[[str], object],
    instead: Choice | None = None,
) -> EnterText:
    offered = _not_here(roster, names)
    return EnterText(N_("Who plays?"), player.name, MAX_NAME, rename, str, offered, instead)


def next_face(roster: Roster, player: Player) -> Face:
    faces = roster.free_faces(but_for=player.id)
    if player.face not in faces:  # there are more people than faces
        return player.face
    return faces[(faces.index(player.face) + 1) % len(faces)]


def _not_here(roster: Roster, names: Players) -> list[str]:
    return [name for name in names.recent() if not roster.named(name)]
