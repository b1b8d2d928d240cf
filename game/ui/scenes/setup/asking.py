"""The questions that the set-up and the lobby both ask."""

from collections.abc import Sequence
from functools import partial

from game.i18n import N_
from game.match.modes.mode import Question
from game.match.names import MAX_NAME
from game.match.recording import SavedGame
from game.match.roster import Player, Roster
from game.storage.names import Names
from game.ui.requests import EnterText


def ask_who_joins(roster: Roster, names: Names) -> EnterText:
    return EnterText(N_("Who joins?"), "", MAX_NAME, roster.join, str, _not_here(roster, names))


def ask_who_plays(roster: Roster, player: Player, names: Names, can_go: bool = False) -> EnterText:
    rename, remove = partial(roster.rename, player.id), partial(roster.leave, player.id)
    offered = _not_here(roster, names)
    return EnterText(
        N_("Who plays?"), player.name, MAX_NAME, rename, str, offered, remove if can_go else None
    )


def next_face(roster: Roster, player: Player) -> None:
    faces = roster.free_faces(but_for=player.id)
    if player.face in faces:
        roster.change_face(player.id, faces[(faces.index(player.face) + 1) % len(faces)])


def replacing(saves: Sequence[SavedGame], is_party: bool) -> Question | None:
    """A new match takes the place of the saved one of its kind.

    An endless match for two is not worth a question: it is never finished, and Records has it.
    """
    saved = next((each for each in saves if each.is_party == is_party), None)
    if saved and is_party:
        return Question(N_("Start a new game?"), N_("The unfinished party will be replaced."))
    if saved and saved.snapshot.first_to and any(saved.snapshot.score):
        x, o = saved.snapshot.score
        text = N_("The unfinished match, at {x} to {o}, will be replaced.", x=x, o=o)
        return Question(N_("Start a new game?"), text)
    return None


def _not_here(roster: Roster, names: Names) -> list[str]:
    return [name for name in names.recent() if not roster.named(name)]
