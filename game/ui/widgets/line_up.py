"""What a party adds under the board: who is up, the guesses, the queue, and a line of news."""

from collections.abc import Mapping, Sequence

from game.engine import Side
from game.i18n import _, pgettext
from game.match.faces import Mood
from game.match.modes.view import Backer, Card, Entrant, PartyView, View
from game.match.roster import Role
from game.ui import theme
from game.ui.controls import Choice, Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, Canvas
from game.ui.theme import SIDE_INK, Ink
from game.ui.widgets.buttons import button_row, choice_plate, plate
from game.ui.widgets.people import draw_device, draw_face, draw_name, face_ink, fits
from game.ui.widgets.qr import draw_code

CALL = "call"  # the id of the call-up's plate, for a viewer who has nothing to press

_CODE = 118  # three pixels a module in a window 720 high
_CALL_WIDTH, _URGENT_WIDTH = 470, 270
_ROW_HEIGHT = 64
_GAP = 16
_CALLED_FACE, _QUEUED_FACE = 52, 42
_COUNT = theme.SMALL._replace(weight="Bold")


def draw_line_up(
    canvas: Canvas,
    view: View,
    party: PartyView,
    url: str | None,
    go_on: Choice | None,
    guesses: Mapping[Side, Choice],
    urgent: Choice | None,
) -> None:
    """The guesses take the place of the call-up, and anything `urgent` that of the queue."""
    right = 340 if canvas.tall else min(0.47 * canvas.width, 620)
    left = -right
    if url and party.up:
        _draw_code(canvas, Box(left + _CODE / 2, 392 if canvas.tall else 243, _CODE, _CODE), url)
        left += _CODE + _GAP
    room = Box((left + right) / 2, 348 if canvas.tall else 242, right - left, _ROW_HEIGHT)
    cards = [each for each in view.panels if isinstance(each, Card) and party.bracket]
    backers = [each for card in cards for each in card.backers if each.was_right]
    wanted = sum(_widths(canvas, party.queue)) or 80 * len(backers)
    call, row = _split(canvas, room, wanted) if guesses or party.up else (room, room)
    if guesses:
        _draw_guesses(canvas, call, party, guesses)
    elif party.up:
        _draw_call(canvas, call, view, party, go_on)
    if urgent:
        if row.x > call.x:  # it takes what room is left, so that the other buttons stay in place
            width = min(_URGENT_WIDTH, right - row.left)
            row = row._replace(x=row.left + width / 2, width=width)
        button_row(canvas, row._replace(height=56), [urgent], Kind.BOARD_BUTTON)
    elif guesses or party.up:
        _draw_queue(canvas, row, party.queue)
        draw_backers(canvas, row, backers)
    else:
        _draw_waiting(canvas, row, party)
    line = room._replace(y=470 if canvas.tall else 291)
    _draw_news(canvas, line._replace(x=0, width=680) if canvas.tall else line, _news(view, party))


def draw_backers(canvas: Canvas, row: Box, backers: Sequence[Backer]) -> None:
    """They all guessed the same winner, so they share one "+1"."""
    if not backers:
        return
    was_right = backers[0].was_right
    pitch = min(54, (row.width - 30) / len(backers))
    mood = {None: Mood.CALM, True: Mood.GLEEFUL, False: Mood.WORRIED}[was_right]
    size, alpha = 48 if pitch >= 48 else 32, 0.45 if was_right is False else 1
    *places, plus = row.packed([pitch] * len(backers) + [30 if was_right else 0])
    for backer, place in zip(backers, places, strict=True):
        draw_face(canvas, backer.player.face, place.x, row.y, size, mood, alpha=alpha)
    if was_right:
        canvas.text("+1", plus.left + 4, row.y, theme.LABEL, Ink.GOOD, align=LEFT)


def draw_result_code(canvas: Canvas, url: str) -> None:
    """For those who come in time for the rematch."""
    x, y = (-270, -362) if canvas.tall else (_CODE / 2 - min(0.47 * canvas.width, 620), -190)
    _draw_code(canvas, Box(x, y, _CODE, _CODE), url)


def draw_every_player(canvas: Canvas, party: PartyView) -> None:
    """As a break would show them, whoever is called up."""
    for player in party.players.values():
        if player.role is Role.PLAYING:
            draw_face(canvas, player, 0, 0, _CALLED_FACE)
            if party.queue:
                draw_face(canvas, player, 0, 0, _QUEUED_FACE)


def _draw_code(canvas: Canvas, box: Box, url: str) -> None:
    draw_code(canvas, box, url)
    # Translators: over a small QR code. 12 letters at most.
    canvas.text(_("Join in"), box.x, box.top - 12, theme.SMALL, Ink.QUIET, room=box.width + 30)


def _split(canvas: Canvas, room: Box, wanted: float) -> tuple[Box, Box]:
    """The call-up's place, and beside or below it up to the width that is `wanted`."""
    if canvas.tall:
        return room, room.below(8)
    spare = min(wanted, room.width - _CALL_WIDTH - _GAP)
    start = max(room.left, -(_CALL_WIDTH + _GAP * bool(spare) + spare) / 2)
    call = room._replace(x=start + _CALL_WIDTH / 2, width=_CALL_WIDTH)
    return call, room._replace(x=call.right + _GAP + spare / 2, width=spare)


def _draw_call(
    canvas: Canvas, box: Box, view: View, party: PartyView, go_on: Choice | None
) -> None:
    """The button for the next round, with the two who play it at its ends."""
    go_on = go_on or Choice(CALL, "", lambda: None)
    control, ink = Control(go_on.id, box, go_on.press, Kind.BOARD_BUTTON), Ink.TEXT
    if go_on.is_done or not go_on.label:
        canvas.add(control)
        canvas.frame(box, theme.DONE if go_on.is_done else theme.PANEL)
    else:
        ink = plate(canvas, control)
    for entrant, x in zip(party.up, (box.left + 38, box.right - 38), strict=True):
        draw_face(canvas, entrant.player, x, box.y, _CALLED_FACE)
        if entrant.is_ready or entrant.is_away:
            canvas.frame(Box(x, box.top, 30, 30), theme.PANEL._replace(radius=15))
            draw_device(canvas, entrant, x, box.top, 18)
    room, names = box.width - 144, " · ".join(each.player.label for each in party.up)
    calls = [_("You're up")] if view.is_called else [party.call]
    calls += [_("The final")] if party.is_final else [names]
    call = next((each for each in calls if fits(canvas, each, theme.NAME, room)), _("Up next"))
    if view.you and go_on.label and not go_on.is_done:
        canvas.text(call, box.x, box.y - 16, theme.SMALL, room=room)
        canvas.text(go_on.label, box.x, box.y + 12, theme.MENU, ink, room=room)
    else:
        canvas.text(call, box.x, box.y, theme.NAME, ink, room=room)


def _draw_guesses(
    canvas: Canvas, box: Box, party: PartyView, guesses: Mapping[Side, Choice]
) -> None:
    places = box.columns(2, 12)
    for (side, guess), player, place in zip(guesses.items(), party.pair, places, strict=True):
        ink = choice_plate(canvas, place, guess, Kind.BOARD_BUTTON)
        draw_face(canvas, player.face, place.left + 34, place.y, _CALLED_FACE, ink=SIDE_INK[side])
        room = place._replace(x=place.x + 26, width=place.width - 76)
        draw_name(canvas, player.label, room, theme.MENU, ink)


def _draw_waiting(canvas: Canvas, row: Box, party: PartyView) -> None:
    """During a round."""
    if not party.queue:
        canvas.paragraph(party.call, row, theme.LABEL, Ink.QUIET)
        return
    row = row._replace(x=40, width=min(row.width - 80, sum(_widths(canvas, party.queue))))
    # Translators: before the faces of those who wait to play. 6 letters at most.
    word = pgettext("queue", "Next")
    canvas.text(word, row.left - 76, row.y - 10, theme.LABEL, Ink.QUIET, align=LEFT, room=76)
    _draw_queue(canvas, row, party.queue)


def _widths(canvas: Canvas, queue: Sequence[Entrant]) -> list[float]:
    """What each needs for their face and their name."""
    return [max(60, canvas.art.fonts.width(each.player.label, theme.SMALL) + 16) for each in queue]


def _draw_queue(canvas: Canvas, row: Box, queue: Sequence[Entrant]) -> None:
    """Each with their wins. If the names don't all fit, the last in line do without."""
    widths, named = _widths(canvas, queue), len(queue)
    while named and sum(widths) > row.width + 0.5:
        named -= 1
        widths[named] = min(50, row.width / len(queue))
    for index, (entrant, place) in enumerate(zip(queue, row.packed(widths), strict=True)):
        x, player, alpha = place.x, entrant.player, 0.5 if entrant.is_away else 1
        draw_face(canvas, player, x, row.y - 12, _QUEUED_FACE, alpha=alpha)
        if entrant.wins:
            canvas.text(str(entrant.wins), x + 22, row.y - 26, _COUNT, Ink.TEXT)
        if index < named:
            canvas.text(player.label, x, row.y + 22, theme.SMALL, face_ink(player.face))


def _news(view: View, party: PartyView) -> list[tuple[str, Ink]]:
    """What matters most comes first."""
    news = [(party.question, Ink.O), (view.aside, Ink.TEXT)]
    if view.guess:
        news.insert(0, (view.guess[0], Ink.GOOD if view.guess[1] else Ink.ALERT))
    if any(each.is_away and not each.is_ready for each in party.up):
        news.insert(0, (party.awaited, Ink.ALERT))
    elif not view.is_called:
        news.append((party.awaited, Ink.QUIET))
    return [(text, ink) for text, ink in news if text and text != view.note]


def _draw_news(canvas: Canvas, line: Box, news: list[tuple[str, Ink]]) -> None:
    """As much as fits: on one line, or on two in a tall window."""
    if canvas.tall and news and not fits(canvas, news[0][0], theme.SMALL, line.width - _GAP):
        canvas.paragraph(news[0][0], line._replace(y=line.y + 12), theme.SMALL, news[0][1])
        return
    for y in (line.y, line.y + 23)[: 1 + canvas.tall]:
        widths = [canvas.art.fonts.width(text, theme.SMALL) + _GAP for text, _ink in news]
        while len(widths) > 1 and sum(widths) > line.width:
            widths.pop()
        left = max(line.left, -sum(widths) / 2) + _GAP / 2
        for (text, ink), width in zip(news, widths, strict=False):
            canvas.text(text, left, y, theme.SMALL, ink, align=LEFT, room=line.right - left)
            left += width
        news = news[len(widths) :]
