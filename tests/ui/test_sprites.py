"""Sprites come out the same whether or not SDL_image reads a `viewBox`. On Windows it doesn't."""

import io
import re

import numpy as np
import pygame
import pytest

from game.assets import sprite_path
from game.ui import svg

NAMES = sorted(path.stem for path in sprite_path("x").parent.glob("*.svg"))


@pytest.fixture(autouse=True)
def sdl_ignores_view_boxes(monkeypatch):
    load = pygame.image.load

    def load_without_view_box(file, hint):
        return load(io.BytesIO(re.sub(rb'viewBox="[^"]*"', b"", file.read())), hint)

    monkeypatch.setattr(pygame.image, "load", load_without_view_box)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("pixels", [37, 300])
def test_a_sprite_is_the_same_drawing_at_every_size(name, pixels):
    image = svg.load_svg(name, pixels)
    reduced = pygame.transform.smoothscale(svg.load_svg(name, 2 * pixels), (pixels, pixels))
    ours, theirs = (pygame.surfarray.array_alpha(each).astype(int) for each in (image, reduced))
    assert image.get_size() == (pixels, pixels)
    assert ours.max() > 200
    assert np.abs(ours - theirs).mean() < 6


@pytest.mark.parametrize(
    ("root", "drawn"),
    [
        ('width="100" height="100" viewBox="0 0 10 10"', (0, 0, 40, 40)),
        ("viewBox='0,0,20,20' height='5mm' width='5mm'", (0, 0, 20, 20)),
        ('viewBox="-10 -10 20 20"', (20, 20, 20, 20)),
        ('viewBox="0 0 20 10"', (0, 10, 20, 20)),
    ],
)
def test_any_view_box_is_fitted_into_the_square(root, drawn, tmp_path, monkeypatch):
    source = tmp_path / "new.svg"
    source.write_text(
        f'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" fill="#0F0" {root}>'
        '<rect width="10" height="10"/></svg>'
    )
    monkeypatch.setattr(svg, "sprite_path", lambda name: source)
    image = svg.load_svg("new", 40)
    assert image.get_bounding_rect(128) == drawn
    assert image.get_at(pygame.Rect(drawn).center) == (0, 255, 0, 255)
