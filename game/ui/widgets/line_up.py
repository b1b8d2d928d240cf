"""What a party adds to the board's screen: who is up, the queue, and the guesses."""

from collections.abc import Sequence

from game.i18n import _, pgettext
from game.match.characters import Mood
from game.match.modes.view import Backer, Entrant, PartyView
from game.match.roster import Role
from game.ui import theme
from game.ui.controls import Choice, Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, Canvas
from game.ui.theme import Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.people import draw_device, draw_face, face_ink, fits
from game.ui.widgets.qr import draw_code

_CODE = 118  # three pixels a module in a window 720 high
_CALL_WIDTH = 470
_QUEUE_PITCH = 150
_CALLED_FACE, _QUEUED_FACE = 60, 46
_COUNT = theme.SMALL._replace(weight="Bold")


def draw_backers(canvas: Canvas, row: Box, backers: Sequence[Backer]) -> None:
    """They all guessed the same winner, so they share one "+1"."""
    if not backers:
        return
    was_right = backers[0].was_right
    pitch = min(54, (row.width - 30) / len(backers))
    mood = {None: Mood.CALM, True: Mood.GLEEFUL, False: Mood.WORRIED}[was_right]
    size, alpha = 48 if pitch >= 48 else 32, 0.45 if was_right is False else 1
    left = row.x - (pitch * len(backers) + 30 * bool(was_right)) / 2
    for index, backer in enumerate(backers):
        draw_face(
            canvas, backer.player.face, left + (index + 0.5) * pitch, row.y, size, mood, alpha=alpha
        )
    if was_right:
        canvas.text("+1", left + pitch * len(backers) + 4, row.y, theme.LABEL, Ink.GOOD, align=LEFT)


def draw_result_code(canvas: Canvas, url: str) -> None:
    """For those who come in time for the rematch."""
    x, y = (-270, -362) if canvas.tall else (_CODE / 2 - min(0.47 * canvas.width, 620), -190)
    _draw_code(canvas, Box(x, y, _CODE, _CODE), url)


def _draw_corner_code(canvas: Canvas, url: str) -> Box:
    box = Box(-280, 400, _CODE, _CODE)
    if not canvas.tall:
        box = Box(-min(0.47 * canvas.width, 620) + _CODE / 2, 243, _CODE, _CODE)
    _draw_code(canvas, box, url)
    return box


def _draw_code(canvas: Canvas, box: Box, url: str) -> None:
    draw_code(canvas, box, url)
    # Translators: over a small QR code. 12 letters at most.
    canvas.text(_("Join in"), box.x, box.top - 12, theme.SMALL, Ink.QUIET, room=box.width + 30)


def draw_waiting(canvas: Canvas, party: PartyView) -> None:
    """During a round."""
    row = Box(0, 400, 680, 76) if canvas.tall else Box(0, 254, 760, 76)
    if not party.queue:
        canvas.paragraph(party.call, row, theme.LABEL, Ink.QUIET)
        return
    row = row._replace(x=40, width=min(row.width - 80, _QUEUE_PITCH * len(party.queue)))
    canvas.text(
        # Translators: before the faces of those who wait to play. 6 letters at most.
        pgettext("queue", "Next"),
        row.left - 76,
        row.y - 10,
        theme.LABEL,
        Ink.QUIET,
        align=LEFT,
        room=76,
    )
    _draw_queue(canvas, row, party.queue)


def draw_break(
    canvas: Canvas,
    party: PartyView,
    go_on: Choice | None,
    url: str | None,
    backers: Sequence[Backer],
) -> None:
    """Between rounds. The `backers` are those who have no card to stand under."""
    left = _draw_corner_code(canvas, url).right + 16 if url else -min(0.47 * canvas.width, 620)
    if canvas.tall:
        call = Box((left + 340) / 2, 356, 340 - left, 80)
        row = call._replace(y=448, height=76)
    else:
        right, wanted = min(0.47 * canvas.width, 620), len(party.queue or backers) * _QUEUE_PITCH
        spare = min(wanted, right - left - _CALL_WIDTH - 16)
        start = min(max(left, -(_CALL_WIDTH + spare) / 2), right - _CALL_WIDTH - spare - 16)
        call = Box(start + _CALL_WIDTH / 2, 254, _CALL_WIDTH, 80)
        row = Box(call.right + 16 + spare / 2, 254, spare, 76)
    _draw_call(canvas, call, party, go_on)
    _draw_queue(canvas, row, party.queue)
    draw_backers(canvas, row, backers)


def prebake_break(canvas: Canvas, party: PartyView) -> None:
    for player in party.players.values():
        if player.role is Role.PLAYING:
            draw_face(canvas, player.face, 0, 0, _CALLED_FACE)
            if party.queue:
                draw_face(canvas, player.face, 0, 0, _QUEUED_FACE)


def _draw_call(canvas: Canvas, box: Box, party: PartyView, go_on: Choice | None) -> None:
    """The button for the next round, with the two who play it at its ends."""
    ink = Ink.TEXT
    if go_on:
        ink = plate(canvas, Control(go_on.id, box, go_on.press, Kind.BOARD_BUTTON))
    else:
        canvas.frame(box)
    for entrant, x in zip(party.up, (box.left + 42, box.right - 42), strict=True):
        draw_face(canvas, entrant.player.face, x, box.y, _CALLED_FACE)
        if entrant.is_ready or entrant.is_away:
            canvas.frame(Box(x, box.top, 34, 34), theme.PANEL._replace(radius=17))
            draw_device(canvas, entrant, x, box.top, 20)
    room = box.width - 160
    calls = party.call, " · ".join(each.player.label for each in party.up)
    call = next((each for each in calls if fits(canvas, each, theme.NAME, room)), _("Up next"))
    canvas.text(call, box.x, box.y - 14 * bool(party.awaited), theme.NAME, ink, room=room)
    if party.awaited:
        is_short = fits(canvas, party.awaited, theme.SMALL, room)
        # Translators: it names no button, since each phone may be in another language.
        awaited = party.awaited if is_short else _("Confirm on your phone.")
        canvas.text(awaited, box.x, box.y + 22, theme.SMALL, room=room)


def _draw_queue(canvas: Canvas, row: Box, queue: Sequence[Entrant]) -> None:
    """Each with their wins. Where a name has no room, the face stands for it."""
    pitch = min(_QUEUE_PITCH, row.width / max(1, len(queue)))
    for index, entrant in enumerate(queue):
        x, player = row.x + (index - (len(queue) - 1) / 2) * pitch, entrant.player
        alpha = 0.5 if entrant.is_away else 1
        draw_face(canvas, player.face, x, row.y - 12, _QUEUED_FACE, alpha=alpha)
        if entrant.wins:
            canvas.text(str(entrant.wins), x + 24, row.y - 28, _COUNT, Ink.TEXT)
        if fits(canvas, player.label, theme.BODY, pitch - 6):
            canvas.text(
                player.label, x, row.y + 27, theme.BODY, face_ink(player.face), room=pitch - 6
            )
