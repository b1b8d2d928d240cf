"""What every screen shares: a focus, the strip of prompts, and the way input reaches controls.

A scene keeps its state in attributes. `draw` describes the screen from that state, controls
included, and changes nothing. Input is matched against a fresh description, so what can be
pressed is always exactly what is shown.
"""

from collections.abc import Callable
from functools import partial

from game.i18n import N_, _, translated
from game.match.modes.mode import Mode, Request
from game.ui.audio.cues import Cue
from game.ui.controls import Control, Kind, Prompt, neighbour, next_in_order
from game.ui.input.intents import DIRECTIONS, Action, Click, Intent, KeyboardMode, Point, Press
from game.ui.render.canvas import Canvas, Drawing
from game.ui.services import Services
from game.ui.widgets.strip import draw_strip

_BACK = N_("Back")


class Scene:
    is_dialog = False  # drawn over the scene below, which is dimmed
    mode: Mode | None = None  # the router keeps a mode open while any scene shows it

    def __init__(self, ui: Services, focus: str | None = None) -> None:
        self.ui = ui
        self.focus = focus
        self.last_focus = focus or ""  # outside the strip: where the focus goes back to
        self.hover: str | None = None
        self.is_covered = False

    @property
    def listening(self) -> KeyboardMode:
        return KeyboardMode.SHORTCUTS

    @property
    def awaits_player(self) -> bool:
        """Whether an online opponent is waiting for this player."""
        return False

    @property
    def music(self) -> str:
        """This screen's music track, or empty for the default."""
        opponent = self.mode.view().opponent if self.mode else None
        return opponent.character.name if opponent else ""

    @property
    def is_idle(self) -> bool:
        """Whether `update` can wait until there is input, or else for up to a second."""
        return True

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def prompts(self) -> list[Prompt]:
        return [self.change_mode_prompt(), self.back_prompt()]

    def coming(self) -> list[Drawing]:
        """What may soon be needed. Each is drawn on a canvas that is never shown, to have it baked.

        It is asked when the scene comes to the top, and when a round starts or ends.
        """
        return []

    @property
    def allows_late_pictures(self) -> bool:
        """Whether a picture that comes a few frames late is better than a frame that does."""
        return False

    def enter(self) -> None:
        """The scene has come to the top, for the first time or again."""

    def leave(self) -> None:
        """The scene has been taken off the stack."""

    @property
    def leave_warning(self) -> str:
        """What going to the main screen would cost the player, if anything."""
        return ""

    def update(self, seconds: float) -> None:
        """One fixed step, while the scene is on top."""

    def update_behind(self, seconds: float, in_sight: bool) -> bool:
        """One fixed step, while covered, perhaps by dialogs alone. True brings it to the top."""
        return False

    def interrupt(self, why: str) -> None:
        """A gamepad was unplugged, or the window was minimised."""

    def opener(self, request: Request | Callable[[], Request]) -> Callable[[], None]:
        """A request that takes work to make can be given as a function."""
        return lambda: self.ui.nav.open(request() if callable(request) else request)

    def choose_prompt(self, label: str) -> Prompt:
        return Prompt(Action.CHOOSE, label, self._press_last_focus)

    def change_mode_prompt(self) -> Prompt:
        # Translators: goes to the main screen. It is in the strip along the bottom: be brief.
        return Prompt(Action.CHANGE_MODE, _("Change Mode"), self.ui.nav.change_mode)

    def back_prompt(self, label: str = _BACK) -> Prompt:
        """It is not shown where Change Mode does the same."""
        is_repeat = self.ui.nav.is_over_main_screen(self)
        return Prompt(Action.BACK, "" if is_repeat else translated(label), self.back)

    def back(self) -> None:
        self.ui.sound(Cue.BACK)
        self.ui.nav.back()

    def lay_out(self) -> Canvas:
        """The whole screen as it stands. A focus whose control has gone moves to another."""
        canvas = Canvas(self.ui.screen.art, self.focus, self.hover)
        self.draw(canvas)
        draw_strip(canvas, self.prompts(), partial(self.ui.caption, listening=self.listening))
        if canvas.control(self.focus):
            return canvas
        self.focus_on(canvas.control(self.default_focus()) or canvas.controls[0])
        return self.lay_out()

    def default_focus(self) -> str:
        return self.last_focus

    def set_focus(self, id_: str) -> None:
        self.focus = self.last_focus = id_

    def focus_on(self, control: Control) -> None:
        self.focus = control.id
        if control.kind is not Kind.PROMPT:
            self.last_focus = control.id

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Point | Click):
            self._point(intent)
        elif isinstance(intent, Press):
            self.hover = None
            self._press(intent.actions)

    def _point(self, intent: Point | Click) -> None:
        canvas = self.lay_out()
        x, y = canvas.to_units(intent.pixel)
        control = canvas.control_at(x, y)
        self.hover = control.id if control else None
        if control and control.kind.follows_pointer:
            self._move_focus(control)
        if control and isinstance(intent, Click):
            if control.click:
                control.click(x)
            else:
                self._activate(control)

    def _press(self, actions: tuple[Action, ...]) -> None:
        for prompt in self.prompts():
            if prompt.action in actions and prompt.action is not Action.CHOOSE:
                prompt.press()
                return
        canvas = self.lay_out()
        focused = canvas.control(self.focus)
        assert focused
        for action in actions:
            if action is Action.CHOOSE:
                self._activate(focused)
            elif action in (Action.NEXT, Action.PREVIOUS):
                step = 1 if action is Action.NEXT else -1
                cell = self.default_focus()
                self._move_focus(next_in_order(canvas.controls, focused, cell, step))
            elif action in DIRECTIONS:
                dx, dy = DIRECTIONS[action]
                if dx and focused.adjust:
                    self.ui.sound(Cue.FOCUS)
                    focused.adjust(dx)
                else:
                    self._move_focus(neighbour(canvas.controls, focused, dx, dy))

    def _move_focus(self, control: Control) -> None:
        if control.id != self.focus:
            self.ui.sound(Cue.FOCUS)
            self.focus_on(control)

    def _activate(self, control: Control) -> None:
        if control.kind is Kind.BUTTON:
            self.ui.sound(Cue.CONFIRM)
        control.press()

    def _press_last_focus(self) -> None:
        if control := self.lay_out().control(self.last_focus):
            self.focus_on(control)
            self._activate(control)
