"""The history knows people by name alone. This gives each the name and face that are shown."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.match.faces import LEVEL_FACES, Face, face_from_name, free_face
from game.match.names import is_numbered
from game.match.records.stored_round import Competitor
from game.match.records.wording import shown_name
from game.match.roster import FaceOf, Player

_COMPUTERS = {level.value: face for level, face in LEVEL_FACES.items()}
_ARCADE = Face.MARROW  # for all of its opponents together


def as_players(competitors: Sequence[Competitor], face_of: FaceOf) -> list[Player]:
    """For one match, in which no two share a face. The computer always keeps its own."""
    wanted = {each: as_player(each, face_of) for each in competitors}
    taken = {player.face for each, player in wanted.items() if each.is_computer}
    players = []
    for competitor in competitors:
        player = wanted[competitor]
        face = player.face if competitor.is_computer else free_face(player.face, taken)
        taken.add(face)
        players.append(replace(player, face=face))
    return players


def as_player(competitor: Competitor, face_of: FaceOf) -> Player:
    name = competitor.name
    if competitor.is_computer:
        face = _COMPUTERS.get(name.lower(), _ARCADE)
    elif is_numbered(name):  # they have the faces in order, as on the couch
        face = list(Face)[(int(name.split()[-1]) - 1) % len(Face)]
    else:
        face = face_of(name) or face_from_name(name)
    return Player(name, shown_name(competitor), face)
