"""Records: results, progress over time, and past rounds to review."""

import math
from enum import Enum
from functools import partial

from game.ai.opponent import Level
from game.match.events import RoundOver
from game.match.match import ModeName
from game.match.modes.mode import ReviewRound
from game.storage.history import History
from game.storage.records import Records
from game.storage.stored_round import StoredRound
from game.ui import theme
from game.ui.controls import Choice, Control, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, Scroll
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.scenes.scene import Scene
from game.ui.scenes.training.pasting import review_pasted
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading, plate
from game.ui.widgets.chart import draw_chart

_ROW = 50


class Tab(Enum):
    RESULTS = "Results"
    PROGRESS = "Progress"
    ROUNDS = "Past Rounds"


class RecordsScene(Scene):
    def __init__(self, ui: Services, history: History) -> None:
        super().__init__(ui)
        self._loading = history.load_in_background()
        self.records: Records | None = None
        self._tab = Tab.RESULTS
        self._page = 0

    def update(self, seconds: float) -> None:
        if self.records is None and self._loading.done():
            self.records = self._loading.result()
            self.ui.wake()

    def prompts(self) -> list[Prompt]:
        return [
            self.choose_prompt(),
            Prompt(Action.PAGE_UP, "", partial(self._turn, -1)),
            Prompt(Action.PAGE_DOWN, "", partial(self._turn, 1)),
            Prompt(Action.PASTE, "Review a Copied Round", self._paste),
            self.change_mode_prompt(),
            self.back_prompt(),
        ]

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Scroll):
            self._turn(intent.step)
        else:
            super().handle(intent)

    def draw(self, canvas: Canvas) -> None:
        body = Box(0, 10, theme.COLUMN, 860) if canvas.tall else Box(0, 20, 900, 460)
        heading(canvas, "Records", body.top - 106)
        tabs = Box(0, body.top - 40, body.width, 52).columns(len(Tab), 12)
        for tab, box in zip(Tab, tabs, strict=True):
            button(canvas, box, Choice(tab.name.lower(), tab.value, partial(self._open, tab)))
            if tab is self._tab:
                canvas.block(Box(box.x, box.bottom - 7, 72, 3), Ink.X)
        records = self.records
        if records is None or not records.rounds:
            text = (
                "Reading your rounds…" if records is None else "Finish a round, and it shows here."
            )
            canvas.text(text, 0, body.y - 30, ink=Ink.QUIET)
        elif self._tab is Tab.PROGRESS:
            _draw_progress(canvas, body, records)
        else:
            draw_page = self._draw_results if self._tab is Tab.RESULTS else self._draw_rounds
            draw_page(canvas, body, records)
            self._draw_pager(canvas, body)

    @property
    def _rows(self) -> int:
        """On a page. The results give one row to their headings."""
        return (17 if self.ui.screen.art.tall else 9) - (self._tab is Tab.RESULTS)

    @property
    def _pages(self) -> int:
        if not (records := self.records) or self._tab is Tab.PROGRESS:
            return 1
        items = records.ledger.people() if self._tab is Tab.RESULTS else records.rounds
        return max(1, math.ceil(len(items) / self._rows))

    def _shown(self, count: int) -> range:
        start = min(self._page, self._pages - 1) * self._rows
        return range(start, min(count, start + self._rows))

    def _draw_results(self, canvas: Canvas, body: Box, records: Records) -> None:
        shown = self._shown(len(records.ledger.people()))
        height = (len(shown) + 1) * _ROW
        canvas.frame(Box(0, body.top + height / 2, body.width, height))
        row = Box(0, body.top + _ROW / 2, body.width, _ROW)
        _draw_counts(canvas, row, "", ("Won", "Lost", "Tied", "Matches"), Ink.QUIET)
        for index in shown:
            (player, tally), row = records.ledger.people()[index], row.below(0)
            title = player.name
            counts = tally.rounds_won, tally.rounds_lost, tally.ties, tally.matches_won
            _draw_counts(canvas, row, title, tuple(f"{count:,}" for count in counts), Ink.TEXT)

    def _draw_rounds(self, canvas: Canvas, body: Box, records: Records) -> None:
        box = Box(0, body.top + _ROW / 2, body.width, _ROW - 6)
        for row, index in enumerate(self._shown(len(records.rounds))):
            stored = records.rounds[-1 - index]
            ink = plate(canvas, Control(f"round {row}", box, partial(self._review, stored)))
            when = f"{stored.when:%Y-%m-%d}" if canvas.tall else f"{stored.when:%Y-%m-%d %H:%M}"
            date = canvas.text(when, box.left + 18, box.y, theme.SMALL, Ink.QUIET, align=LEFT)
            rival = stored.opponent or _against(stored.mode, stored.level, "Couch")
            left = date.left + (130 if canvas.tall else 200)
            title = f"{rival} · {stored.rules.value.title()}"
            canvas.text(title, left, box.y, ink=ink, align=LEFT, room=box.right - left - 180)
            canvas.text(_result(stored), box.right - 18, box.y, ink=ink, align=RIGHT, room=156)
            box = box.below(6)

    def _draw_pager(self, canvas: Canvas, body: Box) -> None:
        if self._pages > 1:
            y, page = body.bottom + 24, min(self._page + 1, self._pages)
            canvas.text(f"Page {page:,} of {self._pages:,}", 0, y, theme.SMALL, Ink.QUIET)
            button(
                canvas,
                Box(-220, y, 170, 44),
                Choice("previous", "Previous", partial(self._turn, -1)),
            )
            button(canvas, Box(220, y, 170, 44), Choice("next", "Next", partial(self._turn, 1)))

    def _open(self, tab: Tab) -> None:
        self._tab, self._page = tab, 0

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % self._pages

    def _review(self, stored: StoredRound) -> None:
        result = RoundOver(stored.round, stored.winner, stored.reason, stored.dealt)
        self.ui.nav.open(ReviewRound(result, stored.side, stored.level))

    def _paste(self) -> None:
        if request := review_pasted(self.ui):
            self.ui.nav.open(request)


def _against(mode: ModeName, level: Level | None, local: str) -> str:
    if level is None:
        return local if mode is ModeName.LOCAL else mode.value.title()
    return f"{mode.value.title()}, {level.value.title()}"


def _result(stored: StoredRound) -> str:
    if stored.winner is None:
        result = "Tie"
    elif stored.side is None:
        result = f"{stored.winner.value} won"
    else:
        result = "Won" if stored.winner is stored.side else "Lost"
    return f"{result}, assisted" if stored.assisted else result


def _draw_counts(canvas: Canvas, row: Box, title: str, counts: tuple[str, ...], ink: Ink) -> None:
    width, style = (92, theme.SMALL) if canvas.tall else (118, theme.BODY)
    room = row.width - 4 * width - 30
    canvas.text(title, row.left + 20, row.y, style, ink, align=LEFT, room=room)
    for column, count in enumerate(reversed(counts)):
        x = row.right - 20 - column * width
        canvas.text(count, x, row.y, style, ink, align=RIGHT, room=width - 4)


def _draw_progress(canvas: Canvas, body: Box, records: Records) -> None:
    figures = {
        "Rounds": len(records.rounds),
        "Winning streak": records.streak,
        "Best streak": records.best_streak,
    }
    row = Box(0, body.top + 70, body.width, 130)
    for (label, figure), box in zip(figures.items(), row.columns(3, 12), strict=True):
        canvas.frame(box)
        canvas.text(f"{figure:,}", box.x, box.y - 16, theme.LOGO_TOP, Ink.X, room=box.width - 24)
        canvas.text(label, box.x, box.y + 38, ink=Ink.QUIET)
    area = Box(0, row.bottom + 172, body.width, 320)
    best, slips = (area, area.below(12)) if canvas.tall else area.columns(2, 12)
    draw_chart(canvas, best, "Best moves", records.best_move_share, records.best_move_trend, Ink.X)
    draw_chart(canvas, slips, "Slips in Memory", records.slip_rate, records.slip_trend, Ink.O)
