"""A match on one screen: who won, the score or a party's podium, and the awards."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from random import Random

import pygame

from game.engine import Side
from game.i18n import number
from game.match.faces import Mood
from game.match.modes.view import Prize, Result
from game.match.roster import Player
from game.ui import theme
from game.ui.controls import Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import SIDE_INK, Ink, Type
from game.ui.widgets.buttons import plate
from game.ui.widgets.people import draw_face, draw_name, face_ink, fits
from game.ui.widgets.podium import draw_podium

_TITLE = Type(58, "Bold", glow=12)
_SCORE = Type(72, "Bold", glow=10)
_FACE = 128
_CONFETTI = 60
_CONFETTI_SECONDS = 1.8


def _draw_trophy(canvas: Canvas, result: Result) -> None:
    y, ink = -190 - _rise(canvas, result), _ink(result)
    if not canvas.art.high_contrast:
        canvas.rays(y, ink)
    if result.sides:
        canvas.icon("cup", 0, y - 22, 104, ink, glow=16)
    else:
        canvas.icon("cup", 112, y - 36, 64, Ink.O, glow=12)


def draw_summary(canvas: Canvas, result: Result, remark: str = "") -> None:
    """Leaves the lower part of the screen to the rounds and the buttons."""
    width, rise = min(canvas.width - 60, 1100), _rise(canvas, result)
    if result.is_decided:
        _draw_trophy(canvas, result)
    canvas.text(
        result.headline.upper(), 0, -468 if canvas.tall else -308, _TITLE, _ink(result), room=width
    )
    if not result.sides:
        draw_podium(canvas, Box(0, 14 - rise, width, 0), result.standings)
        return
    _draw_sides(canvas, Box(0, -112 - rise, width, 0), result)
    lines = [(text, ink) for text, ink in ((remark, Ink.TEXT), (result.news, Ink.O)) if text]
    pitch, style = 52 if canvas.tall else 27, theme.SMALL if len(lines) > 1 else theme.BODY
    for row, (text, ink) in enumerate(lines):
        y = (-190 if canvas.tall else -48) + (row - (len(lines) - 1) / 2) * pitch
        canvas.paragraph(text, Box(0, y, width, pitch + 2), style, ink)


def draw_podium_news(canvas: Canvas, result: Result, remark: str) -> None:
    width = min(canvas.width - 60, 1100)
    line = Box(0, 488, width, 56) if canvas.tall else Box(0, 227, width, 30)
    canvas.paragraph(result.news or remark, line, ink=Ink.O if result.news else Ink.TEXT)


def draw_prizes(canvas: Canvas, result: Result, review: Callable[[Prize], object]) -> None:
    """Each that has a moment in a round is a button."""
    prizes = result.prizes
    if canvas.tall:
        y, height = (-110, 62) if result.sides else (110, 100)
        boxes = Box(0, y, 620, height).grid(len(prizes), 1, 8)
    else:
        y, height = (26, 84) if result.sides else (156, 104)
        row = Box(0, y, min(canvas.width - 60, 380 * len(prizes)), height)
        boxes = row.columns(len(prizes), 12) if prizes else []
    for index, (prize, box) in enumerate(zip(prizes, boxes, strict=True), start=1):
        if prize.round_index is None:
            canvas.frame(box)
        else:
            plate(canvas, Control(f"award {index}", box, partial(review, prize), Kind.BOARD_BUTTON))
        _draw_prize(canvas, box, prize)


def _draw_prize(canvas: Canvas, box: Box, prize: Prize) -> None:
    """Its title, who has it, and why. In a low box, the first two share a line."""
    title, style = prize.title.upper(), theme.BODY._replace(weight="Bold")
    is_low, inside = box.height < 80, box._replace(width=box.width - 20)
    portrait = prize.players[0] if len(prize.players) == 1 and box.width > 340 else None
    if portrait:
        size = min(72, round(box.height - 16))
        draw_face(canvas, portrait.face, box.left + 8 + size / 2, box.y, size, Mood.GLEEFUL)
        inside = inside._replace(x=box.x + size / 2, width=inside.width - size)
    pitch = (box.height - 8) / (2 if is_low else 3)
    heading = inside._replace(y=box.top + 4 + pitch / 2, height=pitch)
    heading, holders = heading.columns(2, 0) if is_low else (heading, heading._replace(y=box.y))
    canvas.text(title, heading.x, heading.y, style, Ink.O, room=heading.width)
    if portrait:
        draw_name(canvas, portrait.label, holders, theme.LABEL, face_ink(portrait.face))
    else:
        _draw_holders(canvas, holders, prize.players)
    canvas.text(prize.text, inside.x, box.bottom - 4 - pitch / 2, theme.SMALL, room=inside.width)


def _draw_holders(canvas: Canvas, row: Box, players: Sequence[Player]) -> None:
    """Side by side. Where the names have no room, the faces stand for them."""
    size, gap = min(round(row.height) + 6, int(row.width / len(players))), 6
    room = row.width / len(players) - size - 2 * gap
    has_names = all(fits(canvas, each.label, theme.LABEL, room) for each in players)
    widths = [
        min(room, canvas.art.fonts.width(each.label, theme.LABEL)) + 2 * gap if has_names else 0
        for each in players
    ]
    for player, box in zip(players, row.packed([size + each for each in widths]), strict=True):
        draw_face(canvas, player.face, box.left + size / 2, row.y, size, Mood.GLEEFUL)
        if has_names:
            left, ink = box.left + size + gap, face_ink(player.face)
            canvas.text(player.label, left, row.y, theme.LABEL, ink, align=LEFT, room=room)


def draw_confetti(canvas: Canvas, result: Result, age: float) -> None:
    """Marks that fly out of the trophy, and come to rest clear of the text already drawn."""
    flown = theme.ease_out(age / _CONFETTI_SECONDS)
    taken = [label.box for label in canvas.labels] + [
        Box(0, -120 - _rise(canvas, result), 800, 300)
    ]
    winner = _winner(result)
    sides = (*Side, *[winner] * 3) if winner else (*Side,)
    top, bottom = 40 - canvas.height / 2, -200 if canvas.tall else -60
    sky = Box(0, (top + bottom) / 2, canvas.width - 80, bottom - top)
    for side, place, alpha in _scatter(sky, sides, tuple(taken)):
        x, y = place.x * flown, top + 60 + (place.y - top - 60) * flown
        canvas.put(canvas.art.mark(side, place.width), x, y, alpha * min(1, 3 * flown))


@lru_cache(maxsize=1)
def _scatter(
    sky: Box, sides: tuple[Side, ...], taken: tuple[Box, ...]
) -> list[tuple[Side, Box, float]]:
    """Each mark of the confetti, where it comes to rest, and its opacity."""
    random, marks, rects = Random(3), [], list(map(_rect, taken))
    for _mark in range(_CONFETTI):
        side, size = random.choice(sides), random.choice((18, 26, 36))
        x, y = random.uniform(sky.left, sky.right), random.uniform(sky.top, sky.bottom)
        alpha = random.uniform(0.4, 1)
        place = Box(x, y, size, size)
        if _rect(place).inflate(size, size).collidelist(rects) < 0:
            rects.append(_rect(place))
            marks.append((side, place, alpha))
    return marks


def _rect(box: Box) -> pygame.Rect:
    """pygame finds overlaps among many far sooner than `Box.overlaps` would."""
    return pygame.Rect(box.left, box.top, box.width, box.height)


def _rise(canvas: Canvas, result: Result) -> int:
    return (160 if result.sides else 84) if canvas.tall else 0


def _winner(result: Result) -> Side | None:
    """Of a match for two."""
    firsts = (side for side, each in zip(Side, result.sides, strict=False) if each.place == 1)
    return next(firsts, None) if result.is_decided else None


def _ink(result: Result) -> Ink:
    if winner := _winner(result):
        return SIDE_INK[winner]
    return face_ink(result.standings[0].player.face) if result.is_decided else Ink.TEXT


def _draw_sides(canvas: Canvas, row: Box, result: Result) -> None:
    """The score, between the two faces."""
    canvas.block(Box(0, row.y, 26, 5), Ink.QUIET)
    winner = _winner(result)
    for side, (player, wins, _) in zip(Side, result.sides, strict=True):
        outward, ink = (RIGHT if side is Side.X else LEFT), SIDE_INK[side]
        canvas.text(number(wins), outward * 28, row.y, _SCORE, ink, align=outward, room=84)
        mood = {side: Mood.GLEEFUL, side.other: Mood.BEATEN, None: Mood.CALM}[winner]
        x = outward * 228
        draw_face(canvas, player, x, row.y - 92, _FACE, mood, ink)
        draw_name(canvas, player.label, Box(x, row.y + 4, 220, 0), theme.NAME, ink)
