"""The questions that the set-up and the lobby both ask."""

from collections.abc import Callable, Sequence

from game.i18n import N_
from game.match import wording
from game.match.faces import Face
from game.match.names import MAX_NAME
from game.match.roster import Player, Roster
from game.storage.players import Players
from game.ui.controls import Choice
from game.ui.requests import CANCEL, Ask, EnterText, Navigator, dismiss


def ask_who_joins(roster: Roster, names: Players) -> EnterText:
    return EnterText(N_("Who joins?"), "", MAX_NAME, roster.join, str, _not_here(roster, names))


def ask_about(
    player: Player,
    roster: Roster,
    names: Players,
    nav: Navigator,
    rename: Callable[[str], object],
    others: Sequence[Choice],
) -> Ask:
    """What a player's tile offers."""
    ask = EnterText(N_("Who plays?"), player.name, MAX_NAME, rename, str, _not_here(roster, names))
    choices = [Choice("rename", N_("Rename"), lambda: nav.open(ask)), *others, dismiss(CANCEL)]
    offers_helper = any(each.id.startswith("helper") for each in others)
    return Ask(player.lazy_label, wording.HELPER if offers_helper else "", choices)


def next_face(roster: Roster, player: Player) -> Face:
    faces = roster.free_faces(but_for=player.id)
    if player.face not in faces:  # there are more people than faces
        return player.face
    return faces[(faces.index(player.face) + 1) % len(faces)]


def _not_here(roster: Roster, names: Players) -> list[str]:
    return [name for name in names.recent() if not roster.named(name)]
