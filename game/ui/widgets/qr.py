"""The QR code that leads a phone to the page, with the address for those who would type it."""

from functools import lru_cache

import pygame

from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.art import Picture
from game.ui.render.canvas import Canvas
from game.ui.theme import NEON, Ink

ADDRESS = theme.SMALL._replace(weight="Bold")  # or the dots hide under the digits
ADDRESS_PITCH = 22
_QUIET_MODULES = 4  # the margin that the standard asks for


def draw_address(canvas: Canvas, first_line: Box, url: str, ink: Ink) -> None:
    """An IPv6 address runs on below."""
    for row, line in enumerate(address_lines(canvas, url, first_line.width)):
        canvas.text(line, first_line.x, first_line.y + row * ADDRESS_PITCH, ADDRESS, ink)


def address_lines(canvas: Canvas, url: str, width: float) -> tuple[str, ...]:
    return canvas.art.fonts.wrap(url.removeprefix("http://"), ADDRESS, width)


def draw_code(canvas: Canvas, box: Box, url: str) -> None:
    canvas.put(_picture(url, round(box.width * canvas.art.unit)), box.x, box.y)


@lru_cache(maxsize=2)
def _picture(url: str, pixels: int) -> Picture:
    """Dark on light, with no glow, and each module a whole number of pixels: cameras need that."""
    import segno  # it would slow every launch. The room has loaded it by now.

    rows = segno.make_qr(url, error="L").matrix
    pitch = max(1, pixels // (len(rows) + 2 * _QUIET_MODULES))
    margin = (pixels - pitch * len(rows)) // 2
    image = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    pygame.draw.rect(image, NEON[Ink.TEXT], image.get_rect(), border_radius=2 * pitch)
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            if is_dark:
                image.fill(NEON[Ink.CORNER], (margin + x * pitch, margin + y * pitch, pitch, pitch))
    return Picture.centred(image)
