"""The games that can be continued, with the one that was played last at the top."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.match.recording import SavedGame
from game.match.records import describe_save
from game.storage.saves import Saves
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.scenes.records.sheet import PagedSheet, body_of
from game.ui.widgets.buttons import button
from game.ui.widgets.miniature import draw_miniature

_BUTTONS = 330  # the width of both


class UnfinishedSheet(PagedSheet[SavedGame]):
    fits = (5, 9)

    def __init__(
        self, saves: Saves, resume: Callable[[str], object], delete: Callable[[SavedGame], object]
    ) -> None:
        super().__init__(saves.count(), saves.games)
        self._resume, self._delete = resume, delete

    def draw(self, canvas: Canvas) -> None:
        body = body_of(canvas)
        box = Box(0, body.top + 46, body.width, 82)
        for row, saved in enumerate(self._page(canvas, body.bottom + 24)):
            canvas.frame(box)
            draw_miniature(canvas, Box(box.left + 44, box.y, 66, 66), saved.snapshot.round.position)
            words = Box(box.x + 36 - _BUTTONS / 2, box.y, box.width - _BUTTONS - 108, box.height)
            canvas.paragraph(describe_save(saved), words, theme.BODY)
            choices = (
                Choice(f"continue {row}", _("Continue"), partial(self._resume, saved.snapshot.id)),
                Choice(f"delete {row}", _("Delete"), partial(self._delete, saved)),
            )
            places = Box(box.right - 12 - _BUTTONS / 2, box.y, _BUTTONS, 54).columns(2, 8)
            for choice, place in zip(choices, places, strict=True):
                button(canvas, place, choice)
            box = box.below(8)
