"""The end of a run that was won: the opponents get up, one by one, and cheer."""

import math

from game.arcade.characters import LAST_WORDS
from game.arcade.mode import EndRun
from game.arcade.run import LIFE_POINTS
from game.arcade.stages import STAGES
from game.i18n import _, number
from game.match.faces import Mood
from game.match.names import chosen
from game.match.recording import RunState
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas, Drawing
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading
from game.ui.widgets.card import draw_hearts
from game.ui.widgets.face import draw_reaction, face_of, ink_of, quoted
from game.ui.widgets.people import draw_face
from game.ui.widgets.sparks import draw_every_spark, draw_sparks

_FIRST_BOW = 0.8  # seconds
_BETWEEN_BOWS = 0.45  # fewer than three flashes a second
_FACE = 92
_SCORE = theme.SCORE._replace(size=64, glow=9)


class EndingScene(Scene):
    def __init__(self, ui: Services, state: RunState, name: str) -> None:
        super().__init__(ui, focus="next")
        self._state, self._name = state, name
        self._time = 0.0

    @property
    def music(self) -> str:
        return "Ending"

    @property
    def is_idle(self) -> bool:
        return self._since_bow(len(STAGES)) > theme.SPARKS and self._time > theme.RESULT_GUARD

    def update(self, seconds: float) -> None:
        bows = self._bows
        self._time += seconds
        if self._bows > bows:
            self.ui.wake()
            self.ui.sound(Cue.CHAMPION if self._bows == len(STAGES) else Cue.CONFIRM)

    def coming(self) -> list[Drawing]:
        def draw_bows(canvas: Canvas) -> None:
            for stage in STAGES:
                draw_face(canvas, face_of(stage.character), 0, 0, _FACE, Mood.GLEEFUL)
            draw_every_spark(canvas, Ink.X)

        return [draw_bows]

    def prompts(self) -> list[Prompt]:
        return [self.change_mode_prompt(), self.back_prompt("")]

    def back(self) -> None:
        self._go_on()

    def draw(self, canvas: Canvas) -> None:
        state = self._state
        ring = Box(0, 0, 560, 660) if canvas.tall else Box(0, -22, 780, 366)
        canvas.put(canvas.art.pool(560, Ink.X), 0, ring.y)
        heading(canvas, _("You beat the arcade"), ring.top - 111)
        canvas.text(quoted(LAST_WORDS), 0, ring.top - 66, ink=ink_of(STAGES[-1].character))
        for stage in STAGES:
            angle = math.tau * (stage.number - 3) / len(STAGES)
            x, y = ring.width / 2 * math.cos(angle), ring.y + ring.height / 2 * math.sin(angle)
            box, age = Box(x, y, _FACE, _FACE), self._since_bow(stage.number)
            draw_reaction(canvas, box, stage.character, Mood.BEATEN, Mood.GLEEFUL, age)
            draw_sparks(canvas, x, y, _FACE, Ink.X, age / theme.SPARKS)
        canvas.icon("trophy", 0, ring.y - 82, 84, Ink.O, glow=14)
        canvas.text(chosen(self._name), 0, ring.y - 12, theme.LABEL, room=380)
        canvas.text(number(state.score), 0, ring.y + 42, _SCORE, Ink.X)
        width = 36 * state.hearts[1]
        draw_hearts(canvas, Box(-2 - width / 2, ring.y + 102, width, 28), *state.hearts)
        canvas.text(
            f"+{number(LIFE_POINTS * state.lives)}", 56, ring.y + 102, theme.LABEL, Ink.ALERT
        )
        onward = Choice("next", _("Top Ten"), self._go_on)
        button(canvas, Box(0, ring.bottom + 96, 300, 58), onward, theme.MENU)

    @property
    def _bows(self) -> int:
        return sum(self._since_bow(stage.number) >= 0 for stage in STAGES)

    def _since_bow(self, stage: int) -> float:
        if self.ui.settings.reduced_motion:
            return math.inf
        return self._time - _FIRST_BOW - _BETWEEN_BOWS * (stage - 1)

    def _go_on(self) -> None:
        if self._time >= theme.RESULT_GUARD:
            self.ui.nav.replace(EndRun(self._state, self._name))
