"""A player's face and name, wherever they stand."""

from game.match.faces import Face, Mood
from game.match.modes.view import Entrant
from game.match.roster import Device, Player
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Ink, Type


def face_ink(face: Face) -> Ink:
    return Ink[face.name]


def draw_face(
    canvas: Canvas,
    whose: Face | Player,
    x: float,
    y: float,
    size: float,
    mood: Mood = Mood.CALM,
    ink: Ink | None = None,
    alpha: float = 1,
) -> None:
    """In its own colour, unless it is given its side's. A player's has their helper's sign."""
    face = whose if isinstance(whose, Face) else whose.face
    canvas.put(canvas.art.face(face.value, mood.value, size, ink or face_ink(face)), x, y, alpha)
    if isinstance(whose, Player) and whose.sight is not None:
        draw_helper_sign(canvas, x + 0.42 * size, y + 0.3 * size, round(12 + 0.17 * size))


def draw_helper_sign(canvas: Canvas, x: float, y: float, size: int) -> None:
    canvas.icon("dot", x, y, size + 4, Ink.PANEL)
    canvas.icon("helper", x, y, size, Ink.GOOD, glow=3)


def draw_name(canvas: Canvas, name: str, box: Box, style: Type, ink: Ink) -> None:
    """As large as will fit on one line, or else on two."""
    if fits(canvas, name, style, box.width):
        canvas.text(name, box.x, box.y, style, ink, room=box.width)
    else:
        canvas.paragraph(name, box._replace(height=54), theme.SMALL, ink)


def fits(canvas: Canvas, text: str, style: Type, room: float) -> bool:
    """Whether it does on one line, at the least size."""
    return canvas.art.fonts.width(text, style._replace(size=theme.SMALL.size)) <= room


def draw_device(canvas: Canvas, entrant: Entrant, x: float, y: float, size: float = 24) -> None:
    """A tick once they are ready. Otherwise their device, which is struck out while it is away."""
    if entrant.is_ready:
        canvas.icon("tick", x, y, size, Ink.GOOD, glow=4)
    elif (device := entrant.player.device) is not Device.SCREEN:
        icon = "phone" if device is Device.PHONE else "globe"
        canvas.icon(icon, x, y, size, Ink.ALERT if entrant.is_away else Ink.QUIET)
        if entrant.is_away:
            slash = theme.Frame(Ink.ALERT, stroke=2.5, radius=0, fill=None)
            canvas.put(canvas.art.tube(round(1.2 * size), 135, slash), x, y)
