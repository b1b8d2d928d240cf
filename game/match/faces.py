"""The ten faces of assets/sprites/faces, and who gets which."""

import zlib
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from game.ai.opponent import Level
from game.i18n import _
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


class Mood(Enum):
    """How the round is going for a player. A face has a layer of each name."""

    CALM = "calm"
    WORRIED = "worried"
    SMUG = "smug"
    GLEEFUL = "gleeful"
    BEATEN = "beaten"


class Character(NamedTuple):
    """A face that speaks, as an opponent in the arcade does."""

    name: str  # never translated: it also picks the face, the colour and the tune
    greeting: str
    calm: str
    worried: str
    smug: str
    gleeful: str
    beaten: str

    def line(self, mood: Mood) -> str:
        return _(getattr(self, mood.value))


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
