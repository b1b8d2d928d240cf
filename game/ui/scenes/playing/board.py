"""The board screen. It shows any mode, and hands it the player's cells and commands."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from game.engine import Side
from game.engine.bitboard import CELLS
from game.i18n import N_, _, pgettext
from game.match import wording
from game.match.events import Event, Lifted, Moved, RoundStarted, Undone
from game.match.match import Refused
from game.match.modes.mode import Command, CommandId, Mode, News, Place, Request
from game.match.modes.requests import CopyText, Leave, ReviewRound, ShowPlayers
from game.match.modes.view import Ending, View
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Control, Kind, Prompt
from game.ui.input.intents import Action, Click, Intent, PickCell, Point, Press, Release
from game.ui.render.canvas import Canvas, Drawing
from game.ui.requests import Ask, Page, dismiss, run_command
from game.ui.scenes.playing.display import Display
from game.ui.scenes.playing.drag import Drag
from game.ui.scenes.playing.pads import PadSides
from game.ui.scenes.playing.result import ResultScreen
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets import line_up
from game.ui.widgets.board import cell_box
from game.ui.widgets.buttons import button_row

_CENTRE = 5
_CELL_IDS = {cell: f"cell {cell}" for cell in CELLS}
_SHORTCUTS = {
    CommandId.UNDO: Action.UNDO,
    CommandId.HINT: Action.HINT,
    CommandId.LABELS: Action.OVERLAY,
    CommandId.CEDE: Action.CONCEDE,
    CommandId.RESIGN: Action.CONCEDE,
    CommandId.REVIEW: Action.REVIEW,
    CommandId.RESET: Action.RESET,
    CommandId.COPY: Action.COPY,
    CommandId.SKIP: Action.PAGE_DOWN,
    CommandId.PASS: Action.PAGE_DOWN,
    CommandId.ADMIT: Action.PAGE_UP,
    CommandId.PLAYERS: Action.PLAYERS,
}
_GOING_ON = (CommandId.NEXT, CommandId.READY)
_SKIPS = (CommandId.SKIP, CommandId.PASS)
_URGENT = (CommandId.ADMIT, *_SKIPS, CommandId.PARTY, CommandId.DONE)


class BoardScene(Scene):
    mode: Mode

    def __init__(self, ui: Services, mode: Mode) -> None:
        super().__init__(ui)
        self.mode = mode
        self.display = Display(ui, mode)
        self.result = ResultScreen(ui, mode)
        self._cursor = _CENTRE
        self._drag = Drag(mode.match, self.display.carry, self._pick)
        self._pads = PadSides(mode, ui.devices.pads)
        self._buttons: list[str] = []
        self._picked, self._picked_at = 0, -math.inf  # the last cell
        self._is_stale = False  # the match has changed since `_catch_up`
        self._guard_until = 0.0
        mode.match.listen(self._hear)

    def enter(self) -> None:
        if not (self.display.time or any(c.id is CommandId.UNDO for c in self.mode.commands())):
            self._guard_until = theme.DOUBLE_PRESS
        self.display.view = self.mode.view()
        self._buttons = self._button_ids()
        self._is_stale = True
        self._drag.end()

    def leave(self) -> None:
        self.mode.match.unlisten(self._hear)

    @property
    def leave_warning(self) -> str:
        return self.mode.view().leave_warning

    @property
    def is_idle(self) -> bool:
        view = self.display.view
        waits_for_people = view.my_turn or bool(view.party and view.party.up)
        return not self.mode.realtime and (self.is_covered or waits_for_people)

    @property
    def awaits_player(self) -> bool:
        return self.display.view.awaited

    def draw(self, canvas: Canvas) -> None:
        view, places = self.mode.view(), self.display.places(canvas)
        commands = _buttons_among(self.mode.commands(), view)
        buttons = list(map(self._button, commands))
        if view.result and self.result.is_shown(view):
            self.result.draw(canvas, view.result, view)
            buttons += self.result.choices(view.result)
            if view.party and (url := self.mode.code_url):
                line_up.draw_result_code(canvas, url)
        else:
            has_cursor = view.in_play and canvas.focus == _CELL_IDS[self._cursor]
            self.display.draw(
                canvas, view, self._cursor if has_cursor else None, self._pads.numbers
            )
        for cell in CELLS if view.in_play else ():
            box, pick = cell_box(places.board, cell), partial(self._pick, cell)
            canvas.add(Control(_CELL_IDS[cell], box, pick, Kind.CELL))
        if view.party and not view.result:
            go_on = next((self._button(c) for c in commands if c.id in _GOING_ON), None)
            guesses = {Side(c.target): self._button(c) for c in commands if c.id is CommandId.GUESS}
            urgent = next((self._button(c) for c in commands if c.id in _URGENT), None)
            url = self.mode.code_url
            line_up.draw_line_up(canvas, view, view.party, url, go_on, guesses, urgent)
        elif buttons:
            button_row(canvas, places.buttons, buttons, Kind.BOARD_BUTTON)
        elif view.board.stop:
            canvas.paragraph(view.aside, places.buttons, ink=Ink.QUIET)

    def _button(self, command: Command) -> Choice:
        press = partial(self._press_button, command)
        return Choice(command.key, command.label, press, command.is_done)

    def coming(self) -> list[Drawing]:
        view = self.mode.view()
        if view.result:
            return self.result.coming(view.result, view)
        return [] if view.ending else [partial(self.display.draw_coming, view=view)]

    @property
    def allows_late_pictures(self) -> bool:
        return self.display.is_striking

    # Time and events

    def update(self, seconds: float) -> None:
        for request in self._advance(seconds, in_front=True):
            if isinstance(request, Request):
                self._follow(request)

    def update_behind(self, seconds: float, in_sight: bool) -> bool:
        result = self.mode.match.result
        news = self._advance(seconds, in_front=False)
        dialog_is_outdated = in_sight and self.mode.match.result is not result
        return dialog_is_outdated or any(isinstance(each, News) and each.urgent for each in news)

    def interrupt(self, why: str) -> None:
        self._pads.release()
        view = self.display.view
        if (view.in_play or view.ending is Ending.TIE) and self._stops_for_pause:
            self._pause(why)

    def _advance(self, seconds: float, in_front: bool) -> Sequence[News | Request]:
        if in_front or self.mode.realtime:
            self.display.update(seconds)
        news = (self.mode.update(seconds) or ()) if in_front else self.mode.update_behind(seconds)
        for each in news:
            if isinstance(each, News):
                self.ui.announce(each, shows_text=each.on_board or not (in_front or each.urgent))
        if not (in_front or self.mode.realtime):
            return news
        if news or self._is_stale or self.display.clock:
            self._catch_up()
        self.result.update(seconds, self.display.view, in_front)
        return news

    def _hear(self, event: Event) -> None:
        self._is_stale = True
        self.display.hear(event)
        if not isinstance(event, Lifted):
            self._drag.end()
        if isinstance(event, RoundStarted | Undone):
            self._pads.release()
        if isinstance(event, RoundStarted):
            self._cursor, self.focus = _CENTRE, None
            if self.mode.match.match_point:
                self.ui.sound(Cue.HINT)
        elif isinstance(event, Moved):
            self._guard_until = 0.0

    def _catch_up(self) -> None:
        """Updates the display. New buttons or a new board briefly ignore presses that come late."""
        was_in_play = self.display.view.in_play
        self.display.catch_up()
        buttons = self._button_ids()
        if self.display.view.in_play:
            if not was_in_play:
                self._guard_until = self.display.time + theme.DOUBLE_PRESS
        elif was_in_play or buttons != self._buttons:
            self._guard_until = self.display.time + theme.RESULT_GUARD
            self.last_focus = ""
            self.set_focus(self.default_focus())
        self._buttons, self._is_stale = buttons, False

    # Input

    def handle(self, intent: Intent) -> None:
        if self._is_stale:
            self._catch_up()
        if isinstance(intent, Click | Point | Release):
            canvas = Canvas(self.ui.screen.art)
            self._drag.follow(intent, canvas, self.display.places(canvas).board)
        if isinstance(intent, PickCell):
            if self.display.view.in_play:
                self._pick(intent.cell)
        elif self.display.view.in_play and self._pads.must_wait(intent):
            self.display.refuse(N_("It's the other gamepad's turn."))
        elif not self._is_a_stray_confirmation(intent):
            with self._pads.watching(intent):
                super().handle(intent)

    def prompts(self) -> list[Prompt]:
        view, prompts = self.display.view, []
        if view.in_play and not view.is_watching:
            # Translators: what Enter does now: pick up your oldest mark, or put a mark down.
            pick, place = pgettext("a mark", "Pick"), pgettext("a mark", "Place")
            prompts.append(self.choose_prompt(pick if view.board.must_pick else place))
        offered = self._commands(Place.BUTTON | Place.STRIP | Place.KEY)
        buttons = _buttons_among(offered, view)
        if view.party and view.party.up and not view.you:
            going_on = (each for each in buttons if each.id in _GOING_ON and not each.is_done)
            prompts += [self.choose_prompt(each.label) for each in going_on]
        for command in offered:
            if (action := _SHORTCUTS.get(command.id)) and all(p.action != action for p in prompts):
                is_drawn = any(each.key == command.key for each in buttons)
                is_listed = command.place & (Place.STRIP | Place.BUTTON) and not is_drawn
                has_room = command.id not in _SKIPS or _is_a_break_for_two(view)
                label = command.label if is_listed and has_room else ""
                press = self._press_button if action is Action.RESET else self._run
                prompts.append(Prompt(action, label, partial(press, command)))
        if self._stops_for_pause:
            prompts.append(Prompt(Action.HELP, "", self.opener(Page.HOW_TO_PLAY)))
        back = self.back_prompt("") if CommandId.DONE in self._buttons else self.back_prompt()
        label = "" if view.result else _("Menu") if self.mode.realtime else _("Pause")
        pause = Prompt(Action.PAUSE, label, self._pause)
        return [*prompts, self.change_mode_prompt(), pause if view.pausable else back]

    def default_focus(self) -> str:
        view, buttons = self.display.view, self._button_ids()
        if view.in_play and not (view.is_watching and buttons):
            return _CELL_IDS[self._cursor]
        if view.party and view.party.up and not view.result:
            calm = [
                each.key
                for each in _buttons_among(self.mode.commands(), view)
                if each.id not in _URGENT
            ]
            buttons = calm or [line_up.CALL]
        return buttons[0] if buttons and self.last_focus not in buttons else self.last_focus

    def focus_on(self, control: Control) -> None:
        super().focus_on(control)
        self._cursor = next((cell for cell in CELLS if _CELL_IDS[cell] == control.id), self._cursor)

    def _commands(self, places: Place) -> list[Command]:
        return [command for command in self.mode.commands() if command.place & places]

    def _button_ids(self) -> list[str]:
        """Less a line-up's urgent button, which comes and goes without moving the others."""
        view = self.display.view
        in_line_up = view.party and not view.result
        apart = set(_URGENT) - {CommandId.DONE} if in_line_up else set()
        return [
            each.key for each in _buttons_among(self.mode.commands(), view) if each.id not in apart
        ]

    def _pick(self, cell: int) -> None:
        """A double click or a doubled key is one slip, and doesn't overrule the helper."""
        since = self.display.time - self._picked_at if cell == self._picked else math.inf
        self._cursor = cell
        self.set_focus(_CELL_IDS[cell])
        if since < theme.DOUBLE_PRESS and self.mode.match.has_slipped:
            return
        if since < theme.RESULT_GUARD and self.display.view.board.stop:
            return
        self._picked, self._picked_at = cell, self.display.time
        with self._acting(cell):
            self.mode.choose(cell)

    def _press_button(self, command: Command) -> None:
        if self.display.view.in_play or self.display.time >= self._guard_until:
            self.ui.sound(Cue.CONFIRM)
            if command.id is CommandId.GUESS:
                self.set_focus(command.key)
            self._run(command)

    def _run(self, command: Command) -> None:
        """A menu's command may have changed since it was listed, and so is looked up again."""
        command = next((each for each in self.mode.commands() if each.key == command.key), command)
        run_command(self.ui.nav, command, self.mode.commands, partial(self._carry_out, command.key))

    def _carry_out(self, key: str) -> None:
        """Looks the command up again, since the match may have moved on while a dialog was open."""
        self.display.say("")
        command = next((each for each in self.mode.commands() if each.key == key), None)
        with self._acting():
            if command and (request := command.run()):
                self._follow(request)
            elif key in (CommandId.HINT, CommandId.LABELS):
                self.ui.sound(Cue.HINT)

    @contextmanager
    def _acting(self, cell: int | None = None) -> Iterator[None]:
        """Around anything that the player does to the mode."""
        try:
            yield
        except Refused as refusal:
            if refusal.why in wording.REFUSALS:
                self.display.refuse(wording.REFUSALS[refusal.why], cell)
        self._catch_up()

    def _follow(self, request: Request) -> None:
        match request:
            case Leave():
                self.ui.nav.back()
            case CopyText():
                self.ui.copy(request)
            case ReviewRound() | ShowPlayers():
                self.ui.nav.open(request)
            case _:
                self.ui.nav.replace(request)

    @property
    def _stops_for_pause(self) -> bool:
        return self.display.view.pausable and not self.mode.realtime

    def _pause(self, why: str = "") -> None:
        def open_settings() -> None:
            nav.open(menu)  # so that Back from Settings does not land in a running round
            nav.open(Page.SETTINGS)

        nav, choices = self.ui.nav, [dismiss(N_("Resume")), *self._choices(Place.MENU)]
        if self._stops_for_pause:
            choices.append(Choice("help", N_("How to Play"), self.opener(Page.HOW_TO_PLAY)))
        choices += [
            Choice("settings", N_("Settings"), open_settings),
            Choice(Action.CHANGE_MODE.value, N_("Change Mode"), nav.change_mode),
            Choice("quit", N_("Quit to Desktop"), nav.quit),
        ]
        goes_on = N_("Menu"), N_("The match goes on meanwhile.")
        title, text = goes_on if self.mode.realtime else (N_("Paused"), why)
        menu = Ask(title, text, choices, labels=self._labels)
        nav.open(menu)

    def _labels(self) -> dict[str, str]:
        return {command.key: command.label for command in self.mode.commands()}

    def _choices(self, place: Place) -> list[Choice]:
        return [Choice(c.key, c.label, partial(self._run, c)) for c in self._commands(place)]

    def _is_a_stray_confirmation(self, intent: Intent) -> bool:
        """A press for the button that led here, doubled or late, must not play the centre."""
        return (
            self.display.time < self._guard_until
            and isinstance(intent, Press)
            and Action.CHOOSE in intent.actions
            and self.lay_out().focus == _CELL_IDS[_CENTRE]
        )


def _is_a_break_for_two(view: View) -> bool:
    return not (view.in_play or view.party or view.result)


def _buttons_among(offered: Sequence[Command], view: View) -> list[Command]:
    """A party's line-up has room for the guesses or Ready, and for one that is urgent."""
    commands = [each for each in offered if each.place & Place.BUTTON]
    if _is_a_break_for_two(view):  # Skip is in the strip, or it would move the other buttons
        return [each for each in commands if each.id not in _SKIPS]
    if view.party and not view.result:
        urgent = [each for id_ in _URGENT for each in commands if each.id is id_][:1]
        return [c for c in commands if c.id in (*_GOING_ON, CommandId.GUESS)] + urgent
    return commands
