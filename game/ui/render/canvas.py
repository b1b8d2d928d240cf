"""What a scene draws on: it collects one frame's sprites and controls, and touches no pixel."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.art import LEFT_OUT, RAY_BANDS, Art, Picture
from game.ui.render.compositor import OPAQUE, Sprite
from game.ui.theme import Frame, Ink, Type

LEFT, CENTRE, RIGHT = 1, 0, -1  # how text lies against the x that it is given

# The opacity, from 0 to 1, so many seconds after the scene's last update. It is asked for at every
# step, so a scene in which nothing else changes need not be described again, or even updated.
Fade = Callable[[float], float]

Drawing = Callable[["Canvas"], object]


class Label(NamedTuple):
    text: str
    box: Box
    ink: Ink
    size: int


class Canvas:
    """Positions are in units from the centre of the window."""

    def __init__(self, art: Art, focus: str | None = None, hover: str | None = None) -> None:
        self.art = art
        self.width, self.height = art.size[0] / art.unit, art.size[1] / art.unit
        self.tall = art.tall
        self.focus = focus
        self.hover = hover
        self.backdrop = [Sprite(art.backdrop, 0, 0, OPAQUE)]
        self.sprites: list[Sprite] = []
        self.controls: list[Control] = []
        self.labels: list[Label] = []
        self.fades: dict[int, Fade] = {}  # by index in `sprites`
        self.good_for = math.inf  # seconds until a countdown's digits change

    def to_units(self, pixel: tuple[int, int]) -> tuple[float, float]:
        unit = self.art.unit
        return pixel[0] / unit - self.width / 2, pixel[1] / unit - self.height / 2

    def to_pixels(self, x: float, y: float) -> tuple[int, int]:
        unit = self.art.unit
        return round((x + self.width / 2) * unit), round((y + self.height / 2) * unit)

    def put(self, picture: Picture, x: float, y: float, alpha: float | Fade = 1) -> None:
        if picture is LEFT_OUT:
            return
        if callable(alpha):
            self.fades[len(self.sprites)] = alpha
            alpha = alpha(0)
        elif alpha <= 0:
            return
        left, top = self.to_pixels(x, y)
        image, anchor_x, anchor_y = picture
        opacity = min(OPAQUE, round(alpha * OPAQUE))
        self.sprites.append(Sprite(image, left - anchor_x, top - anchor_y, opacity))

    def sprites_now(self, since_update: float = 0) -> list[Sprite]:
        """The sprites, with each `Fade` asked again."""
        sprites = self.sprites.copy()
        for index, fade in self.fades.items():
            image, x, y, _ = sprites[index]
            sprites[index] = Sprite(image, x, y, round(fade(since_update) * OPAQUE))
        return sprites

    def countdown(self, seconds: float) -> int:
        """The whole seconds to show for a running clock. They will be redrawn on time."""
        if seconds > 0:
            self.good_for = min(self.good_for, seconds % 1)
        return math.ceil(seconds)

    def add(self, control: Control) -> bool:
        """Returns whether the control should be drawn lit."""
        self.controls.append(control)
        return control.id in (self.focus, self.hover)

    def control(self, id_: str | None) -> Control | None:
        return next((control for control in self.controls if control.id == id_), None)

    def control_at(self, x: float, y: float) -> Control | None:
        return next((control for control in self.controls if control.box.contains(x, y)), None)

    def rays(self, y: float, ink: Ink) -> None:
        """They are baked into the backdrop, since blending a whole window would slow each frame."""
        bands = (self.art.rays(y, ink, band) for band in range(RAY_BANDS))
        self.backdrop = [Sprite(image, 0, -top, OPAQUE) for image, _, top in bands]

    def frame(self, box: Box, frame: Frame = theme.PANEL, alpha: float = 1) -> None:
        self.put(self.art.frame(box.width, box.height, frame), box.x, box.y, alpha)

    def block(self, box: Box, ink: Ink, alpha: float = 1) -> None:
        self.put(self.art.block(box.width, box.height, ink), box.x, box.y, alpha)

    def icon(self, name: str, x: float, y: float, size: float, ink: Ink, glow: float = 0) -> None:
        self.put(self.art.icon(name, size, ink, glow), x, y)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: Type = theme.BODY,
        ink: Ink = Ink.TEXT,
        *,
        align: int = CENTRE,
        room: float | None = None,
    ) -> Box:
        """One line, shrunk and then cut if it is wider than `room`. Returns where it lies."""
        fonts = self.art.fonts
        text, style = fonts.fit(text, style, room or self.width - 40)
        width = fonts.width(text, style)
        box = Box(x + align * width / 2, y, width, style.size * 0.8)
        if text:
            self.put(self.art.text(text, style, ink), box.x, y)
            self.labels.append(Label(text, box, ink, style.size))
        return box

    def paragraph(self, text: str, box: Box, style: Type = theme.BODY, ink: Ink = Ink.TEXT) -> None:
        """Wrapped text in the middle of a box, in smaller type if it must be."""
        lines = self.art.fonts.wrap(text, style, box.width)
        spacing = style.size * theme.LINE_SPACING
        most = max(1, int(box.height / spacing))
        if len(lines) > most:
            if style.size > theme.SMALL.size:
                self.paragraph(text, box, style._replace(size=theme.SMALL.size), ink)
                return
            lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
        top = box.y - spacing * (len(lines) - 1) / 2
        for row, line in enumerate(lines):
            self.text(line, box.x, top + row * spacing, style, ink, room=box.width)
