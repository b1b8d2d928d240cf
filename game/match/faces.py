"""The ten faces of assets/sprites/faces, and who gets which."""

import zlib
from collections.abc import Collection
from enum import Enum

from game.ai.opponent import Level
from game.match.names import name_key


class Face(Enum):
    """In the order in which they go to players who have never chosen one."""

    JINX = "jinx"
    TORO = "toro"
    SAGE = "sage"
    RIVET = "rivet"
    WISP = "wisp"
    PIP = "pip"
    GUPPY = "guppy"
    TUSK = "tusk"
    MARROW = "marrow"
    AEON = "aeon"


LEVEL_FACES = {
    Level.ROOKIE: Face.PIP,
    Level.CASUAL: Face.GUPPY,
    Level.SHARP: Face.TORO,
    Level.EXPERT: Face.SAGE,
    Level.PERFECT: Face.AEON,
    Level.ADAPTIVE: Face.RIVET,
}


def free_face(wanted: Face | None, taken: Collection[Face]) -> Face:
    """The one that is wanted, or else the first that is free. With none free, faces are shared."""
    choices = [wanted, *Face] if wanted else list(Face)
    return next((face for face in choices if face not in taken), choices[0])


def face_from_name(name: str) -> Face:
    """The same on every machine."""
    return list(Face)[zlib.crc32(name_key(name).encode(errors="replace")) % len(Face)]
