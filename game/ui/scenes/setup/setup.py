"""The card before a match: rules, length and level, each remembered as it is chosen."""

from functools import partial

from game.ai.opponent import Level
from game.engine import Rules
from game.match import wording
from game.match.match import ModeName
from game.match.modes.mode import Play
from game.match.modes.offline import OfflineMode
from game.match.modes.resume import resume
from game.match.recording import SavedGame
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, Canvas
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading, plate, stepper_row

_HEADINGS = {
    ModeName.LOCAL: "Play Locally",
    ModeName.COMPUTER: "Play Computer",
    ModeName.ONLINE: "New Online Game",
}
_LENGTHS = (None, 1, 2, 3, 5, 7, 10)


class SetupScene(Scene):
    def __init__(
        self, ui: Services, mode: ModeName, saved: SavedGame | None, connector: Connector
    ) -> None:
        super().__init__(ui, focus="start")
        self._mode = mode
        self._saved = saved
        self._connector = connector
        self._rules_setting = f"{mode.value}_rules"

    @property
    def rules(self) -> Rules:
        return Rules(getattr(self.ui.settings, self._rules_setting))

    def draw(self, canvas: Canvas) -> None:
        settings, has_level = self.ui.settings, self._mode is ModeName.COMPUTER
        top = -296 if has_level else -250
        heading(canvas, _HEADINGS[self._mode], top)
        box = Box(0, top + 84, theme.COLUMN, 76)
        for rules in Rules:
            self._draw_rules(canvas, box, rules)
            box = box.below(10)
        box = Box(0, box.top + 38, box.width, 52)
        describe, pick = wording.match_length, self._pick_length
        stepper_row(
            canvas, box, "first_to", "Match length", _LENGTHS, settings.first_to, describe, pick
        )
        if has_level:
            box = box.below(10)
            stepper_row(
                canvas,
                box,
                "level",
                "Level",
                list(Level),
                settings.level,
                lambda level: level.value.title(),
                lambda level: self.ui.change(level=level),
            )
            canvas.text(wording.LEVELS[settings.level], 0, box.bottom + 24, theme.SMALL, Ink.QUIET)
            box = box._replace(y=box.y + 30)
        choices = [Choice("start", "Start", self._start)]
        if saved := self._saved:
            label = "Continue {} to {}".format(*saved.snapshot.score)
            choices.append(Choice("continue", label, partial(self._continue, saved)))
        row = Box(0, box.bottom + 58, 340 * len(choices), 62)
        for choice, place in zip(choices, row.columns(len(choices), 14), strict=True):
            button(canvas, place, choice, theme.MENU)

    def _draw_rules(self, canvas: Canvas, box: Box, rules: Rules) -> None:
        name, chosen = rules.value.title(), rules is self.rules
        ink = plate(canvas, Control(rules.value, box, partial(self._pick_rules, rules)))
        canvas.icon("ring", box.left + 38, box.y, 30, Ink.X if chosen else Ink.QUIET)
        if chosen:
            canvas.icon("dot", box.left + 38, box.y, 16, Ink.X, glow=6)
        left, quiet = box.left + 74, Ink.TEXT if chosen else Ink.QUIET
        canvas.text(name, left, box.y - 15, theme.LABEL, Ink.X if chosen else ink, align=LEFT)
        canvas.text(wording.RULES[rules], left, box.y + 17, theme.SMALL, quiet, align=LEFT)

    def _pick_rules(self, rules: Rules) -> None:
        if rules is self.rules:  # a second press confirms
            self.set_focus("start")
        self.ui.change(**{self._rules_setting: rules})

    def _pick_length(self, first_to: int | None) -> None:
        self.ui.change(first_to=first_to)

    def _start(self) -> None:
        ui, first_to = self.ui, self.ui.settings.first_to
        if self._mode is ModeName.ONLINE:
            ui.nav.replace(self._connector.host(self.rules, first_to))
        else:
            level = ui.settings.level if self._mode is ModeName.COMPUTER else None
            ui.nav.replace(Play(OfflineMode(ui.settings.terms(self.rules), level, ui.context)))

    def _continue(self, saved: SavedGame) -> None:
        self.ui.nav.replace(Play(resume(saved, self.ui.context)))
