"""Colours, type, panels and durations. Lengths are in units: 1/720 of a window's short side."""

from enum import Enum, unique
from typing import NamedTuple

from game.engine import Side
from game.match.modes.view import Tone

Colour = tuple[int, int, int]

TITLE = "Tic Tac Toe Infinite"

# The least room, in units, that a scene can count on in each of the two layouts.
WIDE = (960, 720)
TALL = (720, 1200)
COLUMN = 680  # a width that fits both


@unique
class Ink(Colour, Enum):
    """What a colour is for, and which it is unless the contrast is high."""

    X = (45, 226, 255)
    O = (255, 176, 46)  # noqa: E741
    GRID = (124, 92, 255)
    TEXT = (238, 240, 255)
    QUIET = (160, 164, 205)
    GOOD = (104, 245, 170)
    ALERT = (255, 128, 158)
    EDGE = (84, 70, 152)
    PANEL = (22, 18, 54)
    PANEL_LIT = (38, 29, 84)
    CENTRE = (29, 20, 72)
    CORNER = (7, 6, 20)
    # The arcade's opponents, by name.
    PIP = (150, 245, 80)
    GUPPY = (255, 146, 72)
    RIVET = (48, 236, 200)
    JINX = (255, 104, 184)
    TORO = (255, 96, 88)
    WISP = (168, 224, 255)
    SAGE = (255, 222, 72)
    TUSK = (112, 152, 255)
    MARROW = (240, 228, 204)
    AEON = (208, 116, 255)


SIDE_INK = {Side.X: Ink.X, Side.O: Ink.O}
TONE_INK = {tone: Ink[tone.name] for tone in (*Side, *Tone)}

NEON: dict[Ink, Colour] = {ink: ink.value for ink in Ink}
HIGH_CONTRAST: dict[Ink, Colour] = NEON | {
    Ink.GRID: (225, 220, 255),
    Ink.TEXT: (255, 255, 255),
    Ink.QUIET: (232, 232, 240),
    Ink.ALERT: (255, 170, 190),
    Ink.EDGE: (200, 200, 215),
    Ink.PANEL: (0, 0, 0),
    Ink.PANEL_LIT: (28, 28, 36),
    Ink.CENTRE: (0, 0, 0),
    Ink.CORNER: (0, 0, 0),
}


class Type(NamedTuple):
    size: int
    weight: str = "Medium"
    glow: float = 0


SMALL = Type(20)  # 1/36 of the short side: the least that reads from a couch
BODY = Type(23)
LABEL = Type(26, "SemiBold")
MENU = Type(30, "SemiBold")
NAME = Type(34, "Bold", glow=7)
HEADLINE = Type(42, "Bold", glow=9)
SCORE = Type(88, "Bold", glow=12)
GIANT = Type(170, "Bold", glow=20)
LOGO_TOP = Type(54, "Bold", glow=9)
LOGO = Type(104, "BoldItalic", glow=22)
LINE_SPACING = 1.3


class Frame(NamedTuple):
    """How a rounded box is drawn. One with no height or no width is a neon tube."""

    ink: Ink
    stroke: float = 1.5
    radius: float = 14
    fill: Ink | None = Ink.PANEL
    glow: float = 0


PANEL = Frame(Ink.EDGE)
FOCUSED = Frame(Ink.O, stroke=3, fill=Ink.PANEL_LIT, glow=9)
DONE = Frame(Ink.GOOD, stroke=3, fill=Ink.PANEL_LIT, glow=9)  # a button that has been pressed
DIALOG = Frame(Ink.GRID, stroke=2.5, radius=20, glow=12)
KEYCAP = Frame(Ink.QUIET, stroke=1.2, radius=6, fill=None)
GRID_TUBE = Frame(Ink.GRID, stroke=6, radius=0, fill=None, glow=18)

# Seconds.
STEP = 1 / 60  # of the loop: whatever moves is drawn this often
PULSE = 1.6
DRAW_IN = 0.2
TRAVEL = 0.26
SHAKE = 0.4
SPARKS = 0.6
STRIKE = 0.3
SCORE_TICK = 0.4
REACTION = 0.35  # a face changes its mood
HURRY = 3  # the last seconds of a clock, which are red and are heard
CELEBRATION = 3.2
TRANSITION = 0.16
RESULT_GUARD = 0.6  # a result ignores confirmations for this long, so a double press can't skip it
DOUBLE_PRESS = 0.3  # a second press this soon was meant for the screen that the first one closed
REMARK = 2.6
NOTICE = 6.0
POINTER_IDLE = 2.5


def ease_out(progress: float) -> float:
    """From 0 to 1, fast at first. Anything outside that range is held at its ends."""
    return 1 - (1 - min(1.0, max(0.0, progress))) ** 3
