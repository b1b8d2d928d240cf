"""The next opponent, its terms and the ladder. No time passes for the run here."""

import math

from game.arcade.mode import ArcadeMode, PracticeMode, StageMode
from game.arcade.stages import Stage
from game.i18n import _, ngettext, number, translated
from game.match import wording
from game.match.modes.requests import Play
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import CENTRE, LEFT, Canvas
from game.ui.requests import Page
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button
from game.ui.widgets.card import draw_hearts
from game.ui.widgets.face import draw_ladder, face_of, ink_of, quoted
from game.ui.widgets.people import draw_face

_LIGHT_UP = 0.6  # seconds


class IntroductionScene(Scene):
    mode: StageMode

    def __init__(self, ui: Services, mode: StageMode, reached: int) -> None:
        """The opponents of the first `reached` stages can be practised."""
        super().__init__(ui, focus="play")
        self.mode = mode
        self._reached = reached
        self._time = math.inf if ui.settings.reduced_motion else 0.0

    @property
    def is_idle(self) -> bool:
        return self._time > _LIGHT_UP

    def update(self, seconds: float) -> None:
        self._time += seconds

    def draw(self, canvas: Canvas) -> None:
        stage = self.mode.bout.stage
        state = self.mode.run.state if isinstance(self.mode, ArcadeMode) else None
        character, ink = stage.character, ink_of(stage.character)
        if canvas.tall:
            portrait, ladder = Box(0, -290, 400, 400), Box(0, 420, 660, 100)
            x, y, align, room = 0.0, -40, CENTRE, 660
        else:
            portrait = Box(-236, -92, 360, 360)
            ladder = Box(0, 222, min(canvas.width - 70, 1120), 112)
            x, y, align, room = -10.0, -236, LEFT, 460
        lit = 0.2 + 0.8 * min(1.0, self._time / _LIGHT_UP)
        canvas.put(canvas.art.pool(2 * portrait.width, ink), portrait.x, portrait.y)
        draw_face(canvas, face_of(character), portrait.x, portrait.y, portrait.width, alpha=lit)
        warning, warning_ink = _warning(stage, is_run=state is not None)
        for text, below, style, colour in (
            (translated(self.mode.caption).upper(), 0, theme.LABEL, Ink.QUIET),
            (character.name.upper(), 70, theme.SCORE, ink),
            (quoted(character.greeting), 144, theme.LABEL, Ink.TEXT),
            (_terms(stage), 196, theme.BODY, Ink.QUIET),
            (warning, 228, theme.BODY, warning_ink),
        ):
            canvas.text(text, x, y + below, style, colour, align=align, room=room)
        play = Box(x + align * 120, y + 298, 240, 60)
        button(canvas, play, Choice("play", _("Play"), self._play), theme.MENU)
        age = max(0.0, self._time - theme.TRANSITION)
        draw_ladder(canvas, ladder, stage.number, age, self._reached, self._practise)
        if state:
            top, left = 50 - min(canvas.height, 1200) / 2, ladder.left + 10
            canvas.text(number(state.score), left, top, theme.HEADLINE, Ink.X, align=LEFT)
            width = 46 * state.hearts[1]
            draw_hearts(canvas, Box(ladder.right - 6 - width / 2, top, width, 36), *state.hearts)

    def _play(self) -> None:
        self.mode.needs_introduction = False
        self.ui.nav.replace(Play(self.mode))

    def _practise(self, stage: Stage) -> None:
        """Practice ends at the Arcade screen, which offers the saved run."""
        ui = self.ui
        practice = Play(PracticeMode(self.mode.name, ui.random, stage))
        if isinstance(self.mode, PracticeMode):
            ui.nav.replace(practice)
        else:
            ui.nav.replace(Page.ARCADE)
            ui.nav.open(practice)


def _terms(stage: Stage) -> str:
    rules, seconds = wording.rules_name(stage.rules), stage.turn_seconds
    return f"{rules} · " + ngettext("{count} second a move", "{count} seconds a move", seconds)


def _warning(stage: Stage, is_run: bool) -> tuple[str, Ink]:
    if stage.slip_limit:
        text = ngettext(
            "Pick a wrong mark {count} time and you lose.",
            "Pick a wrong mark {count} times and you lose.",
            stage.slip_limit,
        )
        return text, Ink.ALERT
    if stage.earns_life and is_run:
        return _("Win this stage to get an extra life."), Ink.GOOD
    return _("Remember which mark came first.") if stage.rules.must_pick else "", Ink.QUIET
