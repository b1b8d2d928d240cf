"""The pixel work behind the look: glow, tubes, the backdrop, and marks half drawn."""

from __future__ import annotations

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.theme import Colour

_BLUR_PASSES = 6  # of a 1-2-1 kernel, which together spread a point by about three pixels
_BLUR_REACH = 3
_FAINTEST_ALPHA = 3
_RAY_ROWS = 270
_DITHER = np.array([[0, 6], [9, 3]], dtype=np.uint8)


def with_glow(image: pygame.Surface, colour: Colour, reach: float, power: float) -> pygame.Surface:
    """The image on a halo of itself, and still centred.

    A halo has no detail, so it is blurred on a thumbnail and then enlarged.
    """
    shrink = max(1.0, reach / _BLUR_REACH)
    size = np.array(image.get_size())
    small = np.maximum(1, (size / shrink).round()).astype(int)
    thumbnail = pygame.transform.smoothscale(image, small.tolist())
    margin = math.ceil(2 * reach / shrink)
    alpha = np.pad(pygame.surfarray.array_alpha(thumbnail).astype(np.float32) * power, margin)
    for _ in range(2 * _BLUR_PASSES):
        alpha[1:-1] = (alpha[:-2] + alpha[2:]) / 4 + alpha[1:-1] / 2
        alpha = alpha.T
    # Every pixel of a sprite costs time on each blit, and the rim is too faint to see.
    for _axis in "xy":
        seen = alpha.max(axis=1) >= _FAINTEST_ALPHA
        spare = min(margin, int((seen | seen[::-1]).argmax()))
        alpha = alpha[spare : len(alpha) - spare].T
    thumbnail = pygame.Surface(alpha.shape, pygame.SRCALPHA)
    thumbnail.fill(colour)
    pygame.surfarray.pixels_alpha(thumbnail)[:] = np.minimum(alpha, 255)
    rim = ((alpha.shape - small) / 2 * size / small).round().astype(int)
    halo = pygame.transform.smoothscale(thumbnail, (size + 2 * rim).tolist())
    halo.blit(image, rim.tolist())
    return halo


def rounded_box(
    size: tuple[int, int],
    radius: float,
    stroke: float,
    glow: float,
    colour: Colour,
    fill: Colour | None,
) -> pygame.Surface:
    """A smooth outline, shaded by each pixel's distance from it, with an equal margin all round.

    Only the corners differ from their neighbours, and all four are alike. So one is computed, and
    mirrored, and its last row and column are repeated in between.
    """
    margin = math.ceil(stroke / 2 + 1.6 * glow + 1)
    radius = min(radius, min(size) / 2)
    corner = math.ceil(max(radius, 1.6 * glow, stroke)) + 1
    width, height = (min(side, 2 * corner + 1) for side in size)

    def past_the_straight(side: int) -> NDArray[np.float32]:
        centres = np.arange((side + 1) // 2 + margin, dtype=np.float32) + 0.5
        return np.abs(centres - (side / 2 + margin)) - np.float32(side / 2 - radius)

    dx, dy = past_the_straight(width), past_the_straight(height)[:, np.newaxis]
    outside = np.hypot(np.maximum(dx, 0), np.maximum(dy, 0))
    signed = outside + np.minimum(np.maximum(dx, dy), 0) - radius
    distance = np.abs(signed)

    light = np.clip(stroke / 2 + 0.5 - distance, 0, 1)
    tint = np.broadcast_to(np.array(colour, dtype=np.float32), (*light.shape, 3))
    if glow:
        light = np.maximum(light, 0.42 * np.clip(1 - distance / (1.6 * glow), 0, 1) ** 2.5)
        core = 0.6 * np.clip(1 - distance / (stroke / 2), 0, 1)
        tint = tint + (255 - tint) * core[..., np.newaxis]
    body = np.clip(0.5 - signed, 0, 1) * (1 - light) * (fill is not None)
    alpha = light + body
    mixed = tint * light[..., np.newaxis] + np.array(fill or colour) * body[..., np.newaxis]
    rgb = np.where(
        alpha[..., np.newaxis] > 0, mixed / np.maximum(alpha, 1e-9)[..., np.newaxis], tint
    )
    pixels = np.dstack([rgb, alpha * 255]).round().astype(np.uint8).view(np.uint32)[..., 0]

    for axis, side in ((1, size[0]), (0, size[1])):
        from_start = np.arange(side + 2 * margin)
        pixels = pixels.take(np.minimum(from_start, from_start[::-1]), axis, mode="clip")
    return pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "RGBA").convert_alpha()


def backdrop(size: tuple[int, int], pitch: float, centre: Colour, corner: Colour) -> pygame.Surface:
    """A pool of light on a faint grid."""
    # Shades change so slowly that a quarter of the size will do. Dither hides their steps.
    columns, rows = size[0] // 4, size[1] // 4
    x = np.linspace(-1, 1, columns, dtype=np.float32)[:, np.newaxis]
    y = np.linspace(-1, 1, rows, dtype=np.float32)
    dither = np.tile(_DITHER, (columns // 2 + 1, rows // 2 + 1))[:columns, :rows]
    distance = (np.sqrt(x * x + y * y) * 174).astype(np.uint8) + dither  # 255 in a corner
    light = np.linspace(1, 0, 256)[:, np.newaxis] ** 1.25
    shades = np.array(corner) + np.subtract(centre, corner) * light
    quarter = pygame.Surface((columns, rows), depth=8)
    quarter.set_palette(shades.round().astype(int).tolist())
    pygame.surfarray.blit_array(quarter, distance)
    image = pygame.transform.scale(quarter.convert(), size)
    if centre != corner:
        width, height = size
        thickness = max(1, round(pitch / 48))
        for left in np.arange(width / 2 % pitch, width, pitch).tolist():
            image.fill((3, 3, 7), (left, 0, thickness, height), pygame.BLEND_RGB_ADD)
        for top in np.arange(height / 2 % pitch, height, pitch).tolist():
            image.fill((3, 3, 7), (0, top, width, thickness), pygame.BLEND_RGB_ADD)
    return image


def rays(
    size: tuple[int, int], top: int, bottom: int, drop: float, colour: Colour
) -> pygame.Surface:
    """A band of faint beams, which come from a point `drop` pixels below the window's centre.

    They are soft, so they are drawn small and then enlarged.
    """
    width, height = size
    x = np.linspace(-width / 2, width / 2, _RAY_ROWS * width // height + 2, dtype=np.float32)
    y = np.linspace(top, bottom, round(_RAY_ROWS * (bottom - top) / height) + 1, dtype=np.float32)
    x, y = x[:, np.newaxis], y - np.float32(height / 2 + drop)
    reach = np.hypot(x, y) / height
    beams = np.clip(0.5 + np.cos(18 * np.arctan2(x, y)) * reach * 5, 0, 1)
    small = pygame.Surface(beams.shape, pygame.SRCALPHA)
    small.fill(colour)
    pygame.surfarray.pixels_alpha(small)[:] = beams * 30 * np.clip(1 - reach / 1.3, 0, 1) ** 1.5
    return pygame.transform.smoothscale(small, (width, bottom - top))


def pool(side: int, colour: Colour, strength: float) -> pygame.Surface:
    """A round patch of light that fades to nothing at its rim."""
    across = np.linspace(-1, 1, side, dtype=np.float32) ** 2
    light = np.clip(1 - across - across[:, np.newaxis], 0, 1) ** 3
    dither = np.tile(_DITHER, (side // 2 + 1, side // 2 + 1))[:side, :side] / np.float32(12)
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    image.fill(colour)
    pygame.surfarray.pixels_alpha(image)[:] = light * (255 * strength) + dither
    return image


def erase_unwritten(mark: pygame.Surface, is_ring: bool, progress: float) -> None:
    """Leaves what a pen has drawn so far: round the ring, or one stroke and then the other."""
    x = np.linspace(-1, 1, mark.get_width(), dtype=np.float32)[:, np.newaxis]
    y = np.linspace(-1, 1, mark.get_height(), dtype=np.float32)
    if is_ring:
        reached = 0.5 - np.arctan2(x, y) / np.float32(2 * np.pi)
    else:
        on_first_stroke = np.abs(x - y) < 0.18
        reached = np.where(on_first_stroke, 0.25 + (x + y) / 7, 0.75 + (y - x) / 7)
    alpha = pygame.surfarray.pixels_alpha(mark)
    alpha[:] = alpha * np.clip((progress - reached) * 16 + 0.5, 0, 1)
