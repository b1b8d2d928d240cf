"""A party between its rounds: how it stands, who is next, and who comes or goes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from game.match import wording
from game.match.match import Refused
from game.match.modes.mode import Command
from game.match.modes.party import PartyMode
from game.match.names import MAX_NAME, MAX_PLAYERS, clean_name, name_key, unused_name
from game.match.party import PartyFormat
from game.match.party.stays_on import StaysOn
from game.storage.names import Names
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Kind, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText, Page, confirm
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.widgets.arena import arena
from game.ui.widgets.buttons import button_row, heading
from game.ui.widgets.standings import draw_bracket, draw_table


class StandingsScene(Scene):
    mode: PartyMode

    def __init__(self, ui: Services, mode: PartyMode, names: Names) -> None:
        super().__init__(ui, focus="next")
        self.mode = mode
        self._names = names
        self._result = mode.match.result

    def prompts(self) -> list[Prompt]:
        prompts = [self.choose_prompt("Remove" if self._is_on_a_player else "Choose")]
        for command in self.mode.commands() if self.mode.is_between_rounds else ():
            if command.id == "review":
                prompts.append(Prompt(Action.REVIEW, command.label, partial(self._review, command)))
            elif command.id == "undo" and command.question:
                undo = Choice("yes", command.label, partial(self._run, command))
                ask = self.opener(confirm(*command.question, undo))
                prompts.append(Prompt(Action.UNDO, command.label, ask))
        return [*prompts, self.change_mode_prompt(), self.back_prompt("Board")]

    def draw(self, canvas: Canvas) -> None:
        party, places = self.mode.party, arena(canvas)
        is_break = self.mode.is_between_rounds
        leave = self._ask_to_leave if is_break else None
        area = Box(0, -100, 680, 760) if canvas.tall else Box(0, -38, canvas.width - 60, 448)
        if isinstance(party, StaysOn):
            title = wording.PARTY_FORMATS[PartyFormat.STAYS_ON]
            draw_table(canvas, area, party, leave)
        else:
            title = party.stage
            draw_bracket(canvas, area, party, leave)
        heading(canvas, title, places.headline.y + 4)
        length = wording.match_length(party.first_to)
        canvas.text(length, 0, places.headline.y + 42, theme.SMALL, theme.Ink.QUIET)
        pair = "{}: {} against {}".format("Next" if is_break else "Playing", *party.pair)
        canvas.text(pair, 0, places.buttons.top - 38, theme.MENU)
        choices = [Choice("next", "Next Round" if is_break else "Resume", self._go_on)]
        if is_break and len(party.players) < MAX_PLAYERS:
            choices.append(Choice("add", "+ Player", self._ask_for_name))
        choices.append(Choice("phones", "+ Phones", self.opener(Page.PHONES)))
        row = places.buttons._replace(y=places.buttons.y - 10)
        button_row(canvas, row, choices, Kind.BOARD_BUTTON)

    def enter(self) -> None:
        self.set_focus("next")

    @property
    def is_idle(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        if self.mode.match.result is not self._result:  # a phone has started the next round
            self.ui.nav.back()

    @property
    def _is_on_a_player(self) -> bool:
        return self.last_focus.startswith("leave ")

    def _go_on(self) -> None:
        if self.mode.is_between_rounds:
            self.ui.sound(Cue.CONFIRM)
            self._run(next(each for each in self.mode.commands() if each.id == "next"))
        else:
            self.back()

    def _run(self, command: Command) -> None:
        """With the board on top, which so sees the change."""
        self.ui.nav.back()
        with suppress(Refused):  # a phone has joined since the question was asked
            command.run()

    def _review(self, command: Command) -> None:
        if request := command.run():
            self.ui.nav.open(request)

    def _ask_for_name(self) -> None:
        def join(text: str) -> None:
            self.mode.join(clean_name(text) or spare)

        players = self.mode.party.players
        spare, taken = unused_name(players), set(map(name_key, players))
        known = [name for name in self._names.recent() if name_key(name) not in taken]
        self.ui.nav.open(EnterText("Who joins?", spare, MAX_NAME, join, suggestions=known))

    def _ask_to_leave(self, name: str) -> None:
        with self._explaining():
            self.mode.party.leave(name)  # only to see whether the format allows it
            leave = Choice("yes", "Leave", partial(self._leave, name))
            self.ui.nav.open(confirm("Leave the party?", f"{name} stops playing.", leave, "Stay"))

    def _leave(self, name: str) -> None:
        with self._explaining():
            self.mode.leave(name)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.ui.sound(Cue.REFUSE)
            self.ui.notices.answer(str(error))
