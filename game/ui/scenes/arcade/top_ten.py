"""The arcade's opponents and its table, where a run starts and ends."""

from functools import partial

from game.match.characters import Mood
from game.match.modes.arcade import ArcadeMode, EndRun
from game.match.modes.mode import Play
from game.match.recording import SavedGame
from game.match.stages import STAGES
from game.storage.progress import HighScore
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.requests import ShowScore, confirm
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading
from game.ui.widgets.face import draw_cast, face

_ABOUT = "Ten opponents and three lives. How far can you climb?"
_ROW = 33


class TopTenScene(Scene):
    def __init__(
        self,
        ui: Services,
        scores: list[HighScore],
        saved: SavedGame | None = None,
        last: ShowScore | None = None,
    ) -> None:
        super().__init__(ui)
        self._scores, self._saved, self._last = scores, saved, last
        self._rank = last.rank if last else None

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Arcade")
        about = f"You scored {self._last.score:,}." if self._last else _ABOUT
        if state := self._saved.arcade if self._saved else None:
            verb = "is" if state.lives else "ended"
            about = f"Your run {verb} at stage {state.stage}, with {state.score:,} points."
        canvas.text(about, 0, -262, ink=Ink.QUIET)
        room = Box(0, -10, min(canvas.width - 60, 1000), 456)
        height = 52 + _ROW * len(self._scores) if self._scores else 0
        draw_cast(canvas, Box(0, room.y - height / 2, room.width, room.height - height))
        if self._scores:
            self._draw_table(canvas, Box(0, room.bottom - height / 2, theme.COLUMN, height))
        if state:
            end = Choice("end", "End Run", partial(self.ui.nav.replace, EndRun(state)))
            ask = self.opener(confirm("End the run?", "Its score still counts.", end, "Keep It"))
            choices = [Choice("continue", "Continue Run", self._play), end._replace(press=ask)]
            button_row(canvas, Box(0, 264, theme.COLUMN, 58), choices)
        else:
            start = Choice("start", "Play Again" if self._last else "Start", self._play)
            button(canvas, Box(0, 264, 340, 58), start, theme.MENU)

    def _draw_table(self, canvas: Canvas, table: Box) -> None:
        canvas.frame(table)
        _draw_row(canvas, table.top + 25, ("", "Name", "Score", "Stage", "Date"), Ink.QUIET)
        for rank, entry in enumerate(self._scores):
            y, ink = table.top + 27 + _ROW * (rank + 1), Ink.O if rank == self._rank else Ink.TEXT
            cells = (entry.initials, f"{entry.score:,}", str(entry.stage), str(entry.date))
            _draw_row(canvas, y, (str(rank + 1), *cells), ink)
            reached = STAGES[min(entry.stage, len(STAGES)) - 1].character
            canvas.put(face(canvas, reached, Mood.CALM, 30), 82, y)
            if rank == self._rank:
                canvas.icon("right", table.left + 24, y, 16, Ink.O)

    def _play(self) -> None:
        self.ui.nav.replace(Play(ArcadeMode(self.ui.settings.x_name, self.ui.random, self._saved)))


def _draw_row(canvas: Canvas, y: float, cells: tuple[str, ...], ink: Ink) -> None:
    columns = ((-268, RIGHT), (-230, LEFT), (20, RIGHT), (130, RIGHT), (310, RIGHT))
    for text, (x, align) in zip(cells, columns, strict=True):
        canvas.text(text, x, y, ink=ink, align=align, room=160)
