"""The history knows people by name alone. This gives each the name and face that are shown."""

from game.match.faces import LEVEL_FACES, Face, face_from_name
from game.match.names import is_numbered
from game.match.records.stored_round import Competitor
from game.match.records.wording import NAMELESS
from game.match.roster import FaceOf, Player

_COMPUTERS = {level.value: face for level, face in LEVEL_FACES.items()}
_ARCADE = Face.MARROW  # for all of its opponents together


def as_player(competitor: Competitor, face_of: FaceOf) -> Player:
    name = competitor.name
    if competitor.is_computer:
        face = _COMPUTERS.get(name.lower(), _ARCADE)
    elif is_numbered(name):  # they have the faces in order, as on the couch
        face = list(Face)[(int(name.split()[-1]) - 1) % len(Face)]
    else:
        face = face_of(name) or face_from_name(name)
    return Player(name, name or NAMELESS, face)
