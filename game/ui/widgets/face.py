"""An arcade opponent as it is seen: its face, its card beside the board, and the ladder."""

import math
from collections.abc import Callable
from functools import partial

from game.arcade.stages import STAGES, Stage
from game.i18n import _
from game.match.faces import Character, Face, Mood
from game.match.modes.view import Portrait
from game.ui import theme
from game.ui.controls import Control, Kind
from game.ui.geometry import Box
from game.ui.render.art import STRIKE_STEPS
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.people import draw_face, face_ink

_HOP = 0.07  # of its size: how far a face jumps as its mood changes
_TWO_ROWS = 240  # the height that they need
_RUNG = Frame(Ink.GOOD, stroke=3.5, radius=0, fill=None, glow=6)
_RUNG_AHEAD = Frame(Ink.EDGE, stroke=2, radius=0, fill=None)


def quoted(line: str) -> str:
    # Translators: what an arcade opponent says, in your language's quotation marks.
    return _("“{line}”", line=line)


def face_of(character: Character) -> Face:
    return Face[character.name.upper()]


def ink_of(character: Character) -> Ink:
    return face_ink(face_of(character))


def draw_reaction(
    canvas: Canvas, box: Box, character: Character, before: Mood, mood: Mood, age: float
) -> None:
    """A face `age` seconds after its mood changed. It hops, or sinks if it is beaten."""
    progress = min(1.0, max(0.0, age / theme.REACTION))
    hop = _HOP * box.height * math.sin(math.pi * progress)
    face, y = face_of(character), box.y + (hop if mood is Mood.BEATEN else -hop)
    draw_face(canvas, face, box.x, y, box.height, before, alpha=1 - progress)
    draw_face(canvas, face, box.x, y, box.height, mood, alpha=theme.ease_out(progress))


def draw_portrait(canvas: Canvas, box: Box, portrait: Portrait, before: Mood, age: float) -> None:
    """Upright beside the board, or lying down above it."""
    character, ink = portrait.character, ink_of(portrait.character)
    canvas.frame(box, Frame(ink, stroke=3, glow=10) if portrait.lit else Frame(ink))
    if box.height > box.width:
        face, name_y = Box(box.x, box.top + 98, 160, 160), box.top + 202
        words = Box(box.x, box.bottom - 58, box.width - 20, 90)
    else:
        face, name_y = Box(box.left + 72, box.y, 116, 116), box.top + 28
        words = Box(box.right - 100, box.y + 20, 184, 80)
    draw_reaction(canvas, face, character, before, portrait.mood, age)
    canvas.text(character.name.upper(), words.x, name_y, theme.NAME, ink, room=words.width)
    canvas.paragraph(quoted(character.line(portrait.mood)), words, theme.SMALL)


def draw_cast(canvas: Canvas, box: Box, reached: int, practise: Callable[[Stage], None]) -> None:
    """All the opponents: in two rows with their names, or in one where the box is low.

    The first `reached` are buttons.
    """
    rows, below = (2, 30) if box.height >= _TWO_ROWS else (1, 0)
    across, height = len(STAGES) // rows, box.height / rows
    size = round(0.76 * min(box.width / across, height - below))
    first = box._replace(y=box.top + (height - below) / 2 - 4, height=height)
    for stage, place in zip(STAGES, first.grid(len(STAGES), across, 0), strict=True):
        character, x, y = stage.character, place.x, place.y
        if stage.number <= reached:
            tile = Box(x, y + below / 2, round(1.22 * size), round(1.22 * size) + below)
            plate(canvas, _practice_control(tile, stage, practise))
        draw_face(canvas, face_of(character), x, y, size)
        if below:
            style = theme.LABEL if size > 110 else theme.SMALL
            canvas.text(character.name.upper(), x, y + size / 2 + 18, style, ink_of(character))


def draw_ladder(
    canvas: Canvas,
    box: Box,
    number: int,
    age: float,
    reached: int,
    practise: Callable[[Stage], None],
) -> None:
    """The beaten, the one to play and those to come. The way lights up over the last rung.

    The others among the first `reached` can be chosen.
    """
    places, y = box.columns(len(STAGES), 0), box.bottom - 8
    pitch = round(places[0].width)
    size = min(64, 0.76 * pitch)
    for stage, place in zip(STAGES[1:], places[1:], strict=True):
        x = place.x - place.width / 2
        canvas.frame(Box(x, y, pitch, 0), _RUNG if stage.number < number else _RUNG_AHEAD)
        if stage.number == number:
            for step in range(round(min(age, theme.STRIKE) / theme.STRIKE * STRIKE_STEPS)):
                canvas.put(canvas.art.tube_slice(pitch, 0, _RUNG, step), x, y)
    for stage, place in zip(STAGES, places, strict=True):
        face, spot = face_of(stage.character), (place.x, y - 22 - size / 2)
        if number != stage.number <= reached:
            control = _practice_control(Box(*spot, 1.25 * size, 1.25 * size), stage, practise)
            canvas.add(control)
            if control.id == (canvas.hover or canvas.focus):
                canvas.frame(control.box, theme.FOCUSED)
                # Translators: a button over an arcade opponent's face. One short word.
                canvas.text(_("Practise"), place.x, control.box.top - 18, theme.SMALL, Ink.O)
        if stage.number < number:
            draw_face(canvas, face, *spot, size, Mood.BEATEN, alpha=0.6)
            canvas.icon("dot", place.x, y, 15, Ink.GOOD)
        elif stage.number == number:
            draw_face(canvas, face, place.x, spot[1] - size / 8, 1.28 * size)
            canvas.icon("dot", place.x, y, 21, face_ink(face), glow=6)
        else:
            if stage.number <= reached:
                draw_face(canvas, face, *spot, size, alpha=0.6)
            else:
                unlit = canvas.art.face(face.value, Mood.CALM.value, size, Ink.EDGE, lit=False)
                canvas.put(unlit, *spot)
            canvas.icon("dot", place.x, y, 13, Ink.EDGE)


def _practice_control(box: Box, stage: Stage, practise: Callable[[Stage], None]) -> Control:
    return Control(f"practise {stage.number}", box, partial(practise, stage), Kind.BOARD_BUTTON)
