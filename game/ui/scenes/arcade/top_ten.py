"""The arcade's table, where a run starts and ends."""

from functools import partial

from game.match.characters import Mood
from game.match.modes.arcade import ArcadeMode, EndRun
from game.match.modes.mode import Play
from game.match.recording import SavedGame
from game.match.stages import STAGES
from game.storage.progress import PLACES, HighScore
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.requests import ShowScore, confirm
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading
from game.ui.widgets.face import face

_ABOUT = f"Three lives, {len(STAGES)} opponents and a shrinking clock. Quick wins score more."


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
        table = Box(0, -8, theme.COLUMN, 448)
        canvas.frame(table)
        _draw_row(canvas, table.top + 30, ("", "Name", "Score", "Stage", "Date"), Ink.QUIET)
        for rank in range(PLACES):
            y, cells = table.top + 70 + 38 * rank, ("···", "", "", "")
            if rank < len(self._scores):
                entry = self._scores[rank]
                cells = (entry.initials, f"{entry.score:,}", str(entry.stage), str(entry.date))
                reached = STAGES[min(entry.stage, len(STAGES)) - 1].character
                canvas.put(face(canvas, reached, Mood.CALM, 34), 82, y)
            ink = Ink.O if rank == self._rank else Ink.TEXT if cells[1] else Ink.QUIET
            _draw_row(canvas, y, (str(rank + 1), *cells), ink)
            if rank == self._rank:
                canvas.icon("right", table.left + 24, y, 16, Ink.O)
        if state:
            end = Choice("end", "End Run", partial(self.ui.nav.replace, EndRun(state)))
            ask = self.opener(confirm("End the run?", "Its score still counts.", end, "Keep It"))
            choices = [Choice("continue", "Continue Run", self._play), end._replace(press=ask)]
            button_row(canvas, Box(0, 264, theme.COLUMN, 58), choices)
        else:
            start = Choice("start", "Play Again" if self._last else "Start", self._play)
            button(canvas, Box(0, 264, 340, 58), start, theme.MENU)

    def _play(self) -> None:
        self.ui.nav.replace(Play(ArcadeMode(self.ui.settings.x_name, self.ui.random, self._saved)))


def _draw_row(canvas: Canvas, y: float, cells: tuple[str, ...], ink: Ink) -> None:
    columns = ((-268, RIGHT), (-230, LEFT), (20, RIGHT), (130, RIGHT), (310, RIGHT))
    for text, (x, align) in zip(cells, columns, strict=True):
        canvas.text(text, x, y, ink=ink, align=align, room=160)
