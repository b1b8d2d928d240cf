"""The questions that the set-up and the lobby both ask."""

from collections.abc import Sequence

from game.i18n import N_
from game.match import wording
from game.match.faces import Face
from game.match.names import MAX_NAME
from game.match.roster import Player, Roster
from game.ui.controls import Choice
from game.ui.requests import CANCEL, Accept, Ask, EnterText, dismiss
from game.ui.services import Services


def ask_who_joins(ui: Services, roster: Roster) -> None:
    ui.nav.open(_ask_for_name(ui, roster, N_("Who joins?"), "", roster.join))


def ask_about(
    ui: Services, roster: Roster, player: Player, rename: Accept, others: Sequence[Choice]
) -> Ask:
    """What a player's tile offers."""
    ask = _ask_for_name(ui, roster, N_("Who plays?"), player.name, rename)
    choices = [Choice("rename", N_("Rename"), lambda: ui.nav.open(ask)), *others, dismiss(CANCEL)]
    offers_helper = any(each.id.startswith("helper") for each in others)
    return Ask(player.lazy_label, wording.HELPER if offers_helper else "", choices)


def next_face(roster: Roster, player: Player) -> Face:
    faces = roster.free_faces(but_for=player.id)
    if player.face not in faces:  # there are more people than faces
        return player.face
    return faces[(faces.index(player.face) + 1) % len(faces)]


def _ask_for_name(ui: Services, roster: Roster, title: str, name: str, accept: Accept) -> EnterText:
    not_here = [each for each in ui.store.players.recent() if not roster.named(each)]
    return EnterText(title, name, MAX_NAME, accept, suggestions=not_here)
