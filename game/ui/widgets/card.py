"""What stands beside the board: mostly a player's card, lit on their turn."""

from game.i18n import _, translated
from game.match.modes.view import Card, Checklist
from game.match.terms import USUAL_SLIP_LIMIT
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, Canvas
from game.ui.theme import SIDE_INK, Frame, Ink
from game.ui.widgets.people import draw_face, draw_helper_sign, draw_name

_NAME = theme.NAME._replace(size=40, glow=0)
_MOST_PIPS = 7
_DIGIT_WIDTH = 0.62  # of the type size


def draw_panel(
    canvas: Canvas, box: Box, panel: Card | Checklist | str, since_scored: float
) -> None:
    if isinstance(panel, Card):
        draw_card(canvas, box, panel, since_scored)
        return
    box = box._replace(height=min(box.height, 220))
    canvas.frame(box)
    if isinstance(panel, str):
        canvas.paragraph(
            translated(panel), box._replace(width=box.width - 32, height=box.height - 16)
        )
        return
    for index, item in enumerate(panel.items):
        y = box.y + (index - (len(panel.items) - 1) / 2) * box.height / (len(panel.items) + 0.6)
        is_done, is_current = index < panel.done, index == panel.current
        icon, ink = ("right", Ink.X) if is_current else ("ring", Ink.QUIET)
        canvas.icon("tick" if is_done else icon, box.x - 62, y, 20, Ink.GOOD if is_done else ink)
        left = box.x - 38
        room = box.right - left - 8
        canvas.text(translated(item), left, y, theme.LABEL, ink, align=LEFT, room=room)


def draw_card(canvas: Canvas, box: Box, card: Card, since_scored: float) -> None:
    """Upright beside the board, or lying down above it."""
    ink = SIDE_INK[card.side]
    canvas.frame(box, Frame(ink, stroke=3, glow=10) if card.lit else theme.PANEL)
    has_pips = card.pips is not None and card.pips[1] <= _MOST_PIPS
    rows = sum((has_pips, bool(card.slips), bool(card.footer)))
    if box.height > box.width:
        x, room = box.x, box.width - 20
        top = box.top + (8 if has_pips else 28)
        mark, size = (x, top + 58), 68
        name_y = top + 126
        y, pitch = (top + 242, 28) if rows > 2 else (top + 254, 36 if has_pips else 28)
        score = Box(x, top + 192, room - 20, theme.SCORE.size)
        name_x, name_room = x, room
        clock = Box(x, box.bottom + (78 if card.backers else 36), 116, 46)
        face = Box(x, box.top + 80, 120, 120)
        if card.face:
            name_y, score = box.top + 168, Box(x, box.top + 224, room - 20, 66)
            y, pitch = (box.top + 268, 23) if rows > 2 else (box.top + 278, 28)
    else:
        x, room = box.left + 150, 150
        mark, size = (box.left + 42, box.y + 22), 46
        name_y, pitch = box.top + 30, 28 if rows > 2 else 36
        y = box.bottom - (20 if rows > 2 else 28) - pitch * (max(rows, 1 + has_pips) - 1)
        score = Box(box.right - 58, box.y + 22, 100, 64)
        name_x, name_room = box.x, box.width - 92
        clock = Box(box.x, box.top - 27, 116, 42)
        face = Box(box.left + 42, box.y + 24, 68, 68)
    if card.face:
        mark, size = (box.left + 25, box.top + 30), 26
        draw_face(canvas, card.face, face.x, face.y, face.width, card.mood, ink)
    if card.has_helper:
        draw_helper_sign(canvas, box.right - 27, box.top + 30, 32)
    if card.icon:
        canvas.icon(card.icon, *mark, size, ink, glow=10)
    else:
        canvas.put(canvas.art.mark(card.side, size), *mark, alpha=1 if card.lit else 0.6)
    name_ink = Ink.TEXT if card.lit else Ink.QUIET
    draw_name(canvas, card.name, Box(name_x, name_y, name_room, 0), _NAME, name_ink)
    if card.at_match_point:
        _draw_match_point(canvas, box)
    _draw_score(canvas, score, card, since_scored)
    if card.pips and has_pips:
        if card.hearts:
            draw_hearts(canvas, Box(x, y, 123, 28), *card.pips)
        else:
            _draw_pips(canvas, Box(x, y, room, 0), *card.pips, ink)
        y += pitch
    if card.slips:
        _draw_slips(canvas, x, y, room, *card.slips)
        y += pitch
    canvas.text(card.footer, x, y, theme.SMALL, Ink.QUIET, room=room)
    if card.clock is not None:
        _draw_clock(canvas, clock, canvas.countdown(card.clock))


def _draw_match_point(canvas: Canvas, card: Box) -> None:
    box = Box(card.x, card.bottom if canvas.tall else card.top + 2, 168, 30)
    # Translators: a badge of 12 letters at most. One more round wins this player the match.
    words = _("Match point").upper()
    canvas.frame(box, Frame(Ink.ALERT, stroke=2.5, radius=15, glow=8))
    canvas.text(words, box.x, box.y, theme.SMALL._replace(weight="Bold"), Ink.ALERT, room=156)


def _draw_score(canvas: Canvas, box: Box, card: Card, since_scored: float) -> None:
    """Digit by digit, so that a long match bakes no more pictures than a short one."""
    arrived = theme.ease_out(since_scored / theme.SCORE_TICK)
    rolling = [(card.score, 1 - arrived, arrived)]
    if arrived < 1:
        rolling.append((card.score - 1, -arrived, 1 - arrived))
    for score, drop, alpha in rolling:
        digits = str(score)
        size = int(min(box.height, box.width / len(digits) / _DIGIT_WIDTH))
        style = theme.SCORE._replace(size=size, glow=size / 8)
        places = box.packed([size * _DIGIT_WIDTH] * len(digits))
        for digit, place in zip(digits, places, strict=True):
            picture = canvas.art.text(digit, style, SIDE_INK[card.side])
            canvas.put(picture, place.x, box.y + drop * size * 0.35, alpha)


def draw_hearts(canvas: Canvas, box: Box, left: int, count: int) -> None:
    for index, place in enumerate(box.columns(count, 0)):
        if index < left:
            canvas.icon("heart", place.x, box.y, box.height, Ink.ALERT, 4)
        else:
            canvas.icon("heart-lost", place.x, box.y, box.height, Ink.QUIET)


def _draw_pips(canvas: Canvas, room: Box, filled: int, count: int, ink: Ink) -> None:
    for index, place in enumerate(room.packed([min(30, room.width / count)] * count)):
        if index < filled:
            canvas.icon("dot", place.x, place.y, 17, ink, 4)
        else:
            canvas.icon("ring", place.x, place.y, 17, Ink.QUIET)


def _draw_slips(canvas: Canvas, x: float, y: float, room: float, left: int, limit: int) -> None:
    """A diamond for each that is left, and a cross for each that was made."""
    # Translators: a slip is picking the wrong mark in Memory. 10 letters, and 6 for "Slips".
    label = _("Slips left") if limit <= USUAL_SLIP_LIMIT else _("Slips")
    words = canvas.art.fonts.width(label, theme.SMALL) + 6
    pips = Box(x + words / 2, y, min(21 * limit, room - words), 0)
    canvas.text(label, pips.left - words, y, theme.SMALL, Ink.QUIET, align=LEFT)
    for index, place in enumerate(pips.columns(limit, 0)):
        if index < left:
            canvas.icon("diamond", place.x, y, 0.86 * place.width, Ink.GOOD, 3)
        else:
            canvas.icon("cross", place.x, y, 0.72 * place.width, Ink.ALERT)


def _draw_clock(canvas: Canvas, box: Box, seconds: int) -> None:
    ink = Ink.ALERT if seconds <= theme.HURRY else Ink.TEXT
    canvas.frame(box, Frame(ink, stroke=3 if seconds <= theme.HURRY else 1.5, radius=23))
    canvas.text(_("{seconds} s", seconds=seconds), box.x, box.y, theme.MENU, ink)
