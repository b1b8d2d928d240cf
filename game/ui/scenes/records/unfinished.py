"""The games that can be continued, with the one that was played last at the top."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.match.recording import SavedGame
from game.match.records import describe_save
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.requests import Continue
from game.ui.scenes.records.sheet import PagedSheet, body_of
from game.ui.services import Services
from game.ui.widgets.buttons import button
from game.ui.widgets.miniature import draw_miniature

_BUTTON = Box(0, 0, 170, 54)


class UnfinishedSheet(PagedSheet[SavedGame]):
    fits = (5, 6)

    def __init__(self, ui: Services, delete: Callable[[SavedGame], object]) -> None:
        super().__init__(ui.store.saves.count(), ui.store.saves.games)
        self._nav, self._delete = ui.nav, delete

    def draw(self, canvas: Canvas) -> None:
        body = body_of(canvas)
        height = 132 if canvas.tall else 82
        first = Box(0, body.top + 5 + height / 2, body.width, height)
        for row, (saved, box) in enumerate(self._page(canvas, first, 8)):
            canvas.frame(box)
            draw_miniature(canvas, Box(box.left + 44, box.y, 66, 66), saved.snapshot.round.position)
            last = _BUTTON._replace(x=box.right - 12 - _BUTTON.width / 2, y=box.y)
            places = last._replace(x=last.x - last.width - 8), last
            if canvas.tall:
                places = last._replace(y=box.y - 31), last._replace(y=box.y + 31)
            left, right = box.left + 88, places[0].left - 8
            words = Box((left + right) / 2, box.y, right - left, box.height)
            canvas.paragraph(describe_save(saved), words, theme.BODY)
            resume = partial(self._nav.replace, Continue(saved.snapshot.id))
            delete = partial(self._delete, saved)
            button(canvas, places[0], Choice(f"continue {row}", _("Continue"), resume))
            button(canvas, places[1], Choice(f"delete {row}", _("Delete"), delete))
