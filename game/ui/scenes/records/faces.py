"""Gives each competitor in Records the name and the face that are shown."""

from collections.abc import Sequence

from game.match.faces import LEVEL_FACES, Face, face_from_name, free_face
from game.match.records import Competitor
from game.match.roster import Player


def as_players(competitors: Sequence[Competitor]) -> list[Player]:
    """For one match, in which no two share a face. The computer always keeps its own."""
    taken = {face_for(each) for each in competitors if each.level}
    players = []
    for each in competitors:
        face = face_for(each) if each.level else free_face(face_for(each), taken)
        taken.add(face)
        players.append(Player(each.key, each.label, face))
    return players


def face_for(competitor: Competitor) -> Face:
    if competitor.level:
        return LEVEL_FACES[competitor.level]
    if competitor.number:  # they have the faces in order, as on the couch
        return list(Face)[(competitor.number - 1) % len(Face)]
    return competitor.face or face_from_name(competitor.name)
