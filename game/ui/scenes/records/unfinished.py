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

_BUTTON = Box(0, 0, 170, 54)


class UnfinishedSheet(PagedSheet[SavedGame]):
    fits = (5, 6)

    def __init__(
        self, saves: Saves, resume: Callable[[str], object], delete: Callable[[SavedGame], object]
    ) -> None:
        super().__init__(saves.count(), saves.games)
        self._resume, self._delete = resume, delete

    def draw(self, canvas: Canvas) -> None:
        body = body_of(canvas)
        height = 132 if canvas.tall else 82
        box = Box(0, body.top + 5 + height / 2, body.width, height)
        for row, saved in enumerate(self._page(canvas, body.bottom + 24)):
            canvas.frame(box)
            draw_miniature(canvas, Box(box.left + 44, box.y, 66, 66), saved.snapshot.round.position)
            last = _BUTTON._replace(x=box.right - 12 - _BUTTON.width / 2, y=box.y)
            places = last._replace(x=last.x - last.width - 8), last
            if canvas.tall:
                places = last._replace(y=box.y - 31), last._replace(y=box.y + 31)
            left, right = box.left + 88, places[0].left - 8
            words = Box((left + right) / 2, box.y, right - left, box.height)
            canvas.paragraph(describe_save(saved), words, theme.BODY)
            choices = (
                Choice(f"continue {row}", _("Continue"), partial(self._resume, saved.snapshot.id)),
                Choice(f"delete {row}", _("Delete"), partial(self._delete, saved)),
            )
            for choice, place in zip(choices, places, strict=True):
                button(canvas, place, choice)
            box = box.below(8)
