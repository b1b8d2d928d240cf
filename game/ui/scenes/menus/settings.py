"""Settings, each applied and remembered at once."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.match.names import MAX_NAME
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.input import keyboard
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText, Page
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.buttons import heading, link_row, stepper_row, switch_row

_VOLUMES = range(0, 101, 10)
_CLOCKS = (0, 3, 5, 10, 15, 30, 60)


class Row(NamedTuple):
    id: str  # the setting's name, where there is one
    label: str
    draw: Callable[[Canvas, Box, str, str], None]  # takes the id and the label
    about: str


class SettingsScene(Scene):
    def draw(self, canvas: Canvas) -> None:
        rows, (height, gap) = self._rows(), (60, 10) if canvas.tall else (42, 6)
        box = Box(0, -12 - (len(rows) - 1) * (height + gap) / 2, theme.COLUMN, height)
        heading(canvas, "Settings", box.top - 42)
        for row in rows:
            row.draw(canvas, box, row.id, row.label)
            box = box.below(gap)
        about = next((row.about for row in rows if row.id == canvas.focus), "")
        canvas.text(about, 0, box.top + 22, theme.SMALL, Ink.QUIET)

    def _rows(self) -> list[Row]:
        key = keyboard.caption(Action.FULLSCREEN, {}, self.listening)
        silence, switch, volume = self.ui.speaker.problem, self._switch, self._volume
        return [
            Row(
                "fullscreen",
                "Fullscreen",
                self._fullscreen,
                silence or f"{key} does the same on any screen.",  # the page opens here
            ),
            Row("effects_volume", "Effects", volume, silence or "The volume of moves and menus."),
            Row("music_volume", "Music", volume, silence or "The volume of the music."),
            Row("x_name", "Your name", self._name, "X on the couch, and your name online."),
            Row("o_name", "Second player", self._name, "O on the couch."),
            Row("reduced_motion", "Reduced motion", switch, "No pulse, sparks or slides."),
            Row("high_contrast", "High contrast", switch, "White on black, with no glow."),
            Row(
                "countdown",
                "Opening countdown",
                switch,
                "The computer opens if you haven't after five seconds.",
            ),
            Row(
                "turn_clock",
                "Turn clock",
                self._clock,
                "Running out loses the round. Online, the host's counts.",
            ),
            Row("keys", "Keys", self._keys, "Choose your own keys."),
            Row(
                "broker",
                "Internet server",
                self._server,
                "Where players meet when Over the internet is on.",
            ),
        ]

    def _fullscreen(self, canvas: Canvas, box: Box, id_: str, label: str) -> None:
        switch_row(canvas, box, Choice(id_, label, self.ui.toggle_fullscreen), self.ui.fullscreen)

    def _switch(self, canvas: Canvas, box: Box, setting: str, label: str) -> None:
        on = getattr(self.ui.settings, setting)
        switch_row(canvas, box, Choice(setting, label, partial(self._set, setting, not on)), on)

    def _volume(self, canvas: Canvas, box: Box, setting: str, label: str) -> None:
        def pick(volume: int) -> None:
            self._set(setting, volume)
            if setting == "effects_volume":
                self.ui.sound(Cue.PLACE_X)

        now = getattr(self.ui.settings, setting)
        options = sorted({*_VOLUMES, now})
        stepper_row(
            canvas, box, setting, label, options, now, lambda v: f"{v}%" if v else "Off", pick
        )

    def _clock(self, canvas: Canvas, box: Box, setting: str, label: str) -> None:
        now, pick = self.ui.settings.turn_clock, partial(self._set, setting)
        options = sorted({*_CLOCKS, now})
        stepper_row(
            canvas, box, setting, label, options, now, lambda s: f"{s} s" if s else "Off", pick
        )

    def _name(self, canvas: Canvas, box: Box, setting: str, label: str) -> None:
        name = getattr(self.ui.settings, setting)
        edit = self.opener(EnterText(label, name, MAX_NAME, partial(self._set, setting)))
        link_row(canvas, box, Choice(setting, label, edit), name)

    def _keys(self, canvas: Canvas, box: Box, id_: str, label: str) -> None:
        link_row(canvas, box, Choice(id_, label, self.opener(Page.KEYS)), "")

    def _server(self, canvas: Canvas, box: Box, id_: str, label: str) -> None:
        whose = "Your own" if self.ui.settings.broker else "Public"
        link_row(canvas, box, Choice(id_, label, self.opener(Page.SERVER)), whose)

    def _set(self, setting: str, value: object) -> None:
        self.ui.change(**{setting: value})
