"""The next opponent, its terms and the ladder. No time passes for the run here."""

import math

from game.match.arcade import LIVES
from game.match.characters import Mood
from game.match.modes.arcade import ArcadeMode
from game.match.modes.mode import Play
from game.match.stages import STAGES, Stage
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import CENTRE, LEFT, Canvas
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button
from game.ui.widgets.card import draw_hearts
from game.ui.widgets.face import draw_ladder, face, ink_of

_LIGHT_UP = 0.6  # seconds


class IntroductionScene(Scene):
    mode: ArcadeMode

    def __init__(self, ui: Services, mode: ArcadeMode) -> None:
        super().__init__(ui, focus="play")
        self.mode = mode
        self._time = math.inf if ui.settings.reduced_motion else 0.0

    @property
    def is_idle(self) -> bool:
        return self._time > _LIGHT_UP

    def update(self, seconds: float) -> None:
        self._time += seconds

    def draw(self, canvas: Canvas) -> None:
        state, stage = self.mode.run.state, self.mode.run.stage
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
        canvas.put(face(canvas, character, Mood.CALM, portrait.width), portrait.x, portrait.y, lit)
        for text, below, style, colour in (
            (f"STAGE {stage.number} OF {len(STAGES)}", 0, theme.LABEL, Ink.QUIET),
            (character.name.upper(), 70, theme.SCORE, ink),
            (f"“{character.greeting}”", 144, theme.LABEL, Ink.TEXT),
            (_terms(stage), 196, theme.BODY, Ink.QUIET),
            (_warning(stage), 228, theme.BODY, Ink.ALERT if stage.slip_limit else Ink.QUIET),
        ):
            canvas.text(text, x, y + below, style, colour, align=align, room=room)
        play = Box(x + align * 120, y + 298, 240, 60)
        button(canvas, play, Choice("play", "Play", self._play), theme.MENU)
        draw_ladder(canvas, ladder, stage.number, max(0.0, self._time - theme.TRANSITION))
        top = 50 - min(canvas.height, 1200) / 2
        canvas.text(f"{state.score:,}", ladder.left + 10, top, theme.HEADLINE, Ink.X, align=LEFT)
        draw_hearts(canvas, Box(ladder.right - 76, top, 140, 36), state.lives, LIVES)

    def _play(self) -> None:
        self.mode.needs_introduction = False
        self.ui.nav.replace(Play(self.mode))


def _terms(stage: Stage) -> str:
    least, most = min(stage.depths), max(stage.depths)
    moves = str(least) if most == least else f"{least} {'to' if most > least + 1 else 'or'} {most}"
    return f"{stage.rules.value.title()} · {stage.turn_seconds} s a turn · a win in {moves}"


def _warning(stage: Stage) -> str:
    if stage.slip_limit:
        slip = "A taken cell" if stage.strict else "A wrong pick"
        return f"{slip} is a slip. {stage.slip_limit} slips cost a life."
    return "Remember the order of the deal." if stage.rules.must_pick else ""
