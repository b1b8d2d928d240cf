"""Turns a drawing of assets/sprites into pixels, alike on every system."""

import io
from xml.etree import ElementTree

import pygame

from game.assets import sprite_path


def load_svg(
    name: str, pixels: int, layer: str = "", stroke: float | None = None
) -> pygame.Surface:
    """The drawing, fitted into the middle of a square.

    A part that has a `class` is drawn only if that names `layer`. `stroke` replaces the width of
    the drawing's lines, in its own units.

    The SDL_image in pygame's Windows wheel ignores `viewBox`. So the drawing's root becomes a
    group, which a transform fits into a new root of the size that is wanted.
    """
    drawing = ElementTree.parse(sprite_path(name)).getroot()
    left, top, width, height = map(float, drawing.attrib.pop("viewBox").replace(",", " ").split())
    for element in drawing.iter():
        element.tag = element.tag.rpartition("}")[2]  # SDL_image knows no namespaces
    drawing[:] = [part for part in drawing if layer in part.get("class", layer).split(" ")]
    if stroke:
        drawing.set("stroke-width", str(stroke))
    drawing.tag = "g"
    side = max(width, height)
    shift = f"{(side - width) / 2 - left} {(side - height) / 2 - top}"
    drawing.set("transform", f"scale({pixels / side}) translate({shift})")
    square = ElementTree.Element("svg", width=str(pixels), height=str(pixels))
    square.append(drawing)
    return pygame.image.load(io.BytesIO(ElementTree.tostring(square)), "sprite.svg")
