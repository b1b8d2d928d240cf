"""The arcade's opponents and its table, where a run starts and ends."""

from functools import partial

from game.arcade.mode import ArcadeMode, EndRun, PracticeMode
from game.arcade.stages import STAGES, Stage
from game.engine import Side
from game.i18n import N_, _, full_date, ngettext, number, pgettext
from game.match.match import ModeName
from game.match.modes.requests import Play
from game.match.recording import RunState
from game.storage.store import Store
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.requests import Continue, ShowScore, confirm
from game.ui.scenes.owner import draw_heading
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button_row
from game.ui.widgets.face import draw_cast, face_of
from game.ui.widgets.people import draw_face

_ROW = 32


def furthest_stage(store: Store, name: str) -> int:
    """The last one that can be practised, or 0 before the first run."""
    saved = store.saves.latest(ModeName.ARCADE, name)
    stages = [entry.stage for entry in store.top_ten()]
    return max([*stages, saved.arcade.stage if saved and saved.arcade else 0])


class TopTenScene(Scene):
    def __init__(self, ui: Services, last: ShowScore | None = None) -> None:
        super().__init__(ui)
        self._last = last

    def enter(self) -> None:
        self._owner, self._name = self.ui.context.owner(Side.X), self.ui.settings.x_name
        self._scores = self.ui.store.top_ten()
        self._saved = self.ui.store.saves.latest(ModeName.ARCADE, self._name)
        self._reached = furthest_stage(self.ui.store, self._name) or int(self._last is not None)

    def default_focus(self) -> str:
        return "continue" if self._saved else "start"

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, _("Arcade"), -312, self._owner, self.ui)
        state, reached = self._saved.arcade if self._saved else None, self._reached
        canvas.text(self._about(state, reached), 0, -266, ink=Ink.QUIET)
        room = Box(0, -8, min(canvas.width - 60, 1000), 464)
        height = 46 + _ROW * len(self._scores) if self._scores else 0
        cast = Box(0, room.y - height / 2, room.width, room.height - height)
        draw_cast(canvas, cast, reached, self._practise)
        if self._scores:
            self._draw_table(canvas, Box(0, room.bottom - height / 2, theme.COLUMN, height))
        choices = [Choice("start", _("Play Again") if self._last else _("Start"), self._play)]
        if state:
            # Translators: a run is one try at the arcade, until the lives are gone.
            end = Choice("end", _("End Run"), partial(self._ask_to_end, state))
            choices = [Choice("continue", _("Continue Run"), self._play), end]
        button_row(canvas, Box(0, 264, theme.COLUMN, 58), choices)

    def _ask_to_end(self, state: RunState) -> None:
        end = Choice("end", N_("End Run"), partial(self.ui.nav.replace, EndRun(state, self._name)))
        text = N_("Its score still counts.")
        self.ui.nav.open(confirm(N_("End the run?"), text, end, N_("Keep Playing")))

    def _about(self, state: RunState | None, reached: int) -> str:
        if state and state.won:
            return ngettext(
                "You beat the arcade, with {count:,} point.",
                "You beat the arcade, with {count:,} points.",
                state.score,
            )
        if state and not state.lives:
            return ngettext(
                "Your run ended at stage {stage}, with {count:,} point.",
                "Your run ended at stage {stage}, with {count:,} points.",
                state.score,
                stage=state.stage,
            )
        if state:
            return _(
                "Your run is at stage {stage}. Continue, or practise against an opponent.",
                stage=state.stage,
            )
        if self._last:
            return _(
                "You scored {score:,}. Play again, or practise against an opponent.",
                score=self._last.score,
            )
        if reached:
            return _("Start a run, or choose an opponent to practise against.")
        return _("Ten opponents and three lives. How far can you climb?")

    def _draw_table(self, canvas: Canvas, table: Box) -> None:
        canvas.frame(table)
        # Translators: the top ten's columns, in 7 letters each.
        titles = ("", _("Name"), _("Score"), _("Stage"), _("Date"))
        _draw_row(canvas, table.top + 22, titles, Ink.QUIET)
        for rank, entry in enumerate(self._scores):
            is_last = self._last is not None and entry.run == self._last.run
            y, ink = table.top + 23 + _ROW * (rank + 1), Ink.O if is_last else Ink.TEXT
            # Translators: in the Stage column, for a run that beat every stage. 5 letters at most.
            stage = pgettext("whole arcade", "Won") if entry.won else str(entry.stage)
            cells = (entry.initials, number(entry.score), stage, full_date(entry.day))
            _draw_row(canvas, y, (str(rank + 1), *cells), ink)
            if entry.won:
                canvas.icon("trophy", 62, y, 24, Ink.O, glow=5)
            else:
                reached = STAGES[min(entry.stage, len(STAGES)) - 1].character
                draw_face(canvas, face_of(reached), 62, y, 30)
            if is_last:
                canvas.icon("right", table.left + 24, y, 16, Ink.O)

    def _play(self) -> None:
        start = Play(ArcadeMode(self._name, self.ui.random))
        self.ui.nav.replace(Continue(self._saved.snapshot.id) if self._saved else start)

    def _practise(self, stage: Stage) -> None:
        self.ui.nav.open(Play(PracticeMode(self._name, self.ui.random, stage)))


def _draw_row(canvas: Canvas, y: float, cells: tuple[str, ...], ink: Ink) -> None:
    columns = ((-268, RIGHT), (-230, LEFT), (0, RIGHT), (130, RIGHT), (310, RIGHT))
    for text, (x, align) in zip(cells, columns, strict=True):
        canvas.text(text, x, y, ink=ink, align=align, room=160)
