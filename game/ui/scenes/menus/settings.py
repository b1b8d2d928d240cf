"""Settings in three groups, each applied and remembered at once."""

from functools import partial

from game.i18n import N_, _, pgettext, translated
from game.match.names import MAX_NAME, chosen
from game.match.options import turn_clock
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.requests import EnterText, Page
from game.ui.scenes.menus import pictures
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.buttons import draw_switch, heading, link_row, plate, stepper_tile

_GAP = 10
_ABOUT = {  # by the control's id, which is the setting's name where there is one
    "high_contrast": N_("White on black, with no glow."),
    "reduced_motion": N_("No blinking, sparks or sliding."),
    "x_name": N_("Who plays the computer, the arcade, puzzles and online."),
    "countdown": N_("The computer starts if you haven't after five seconds."),
    "turn_clock": N_("Run out of time and you lose the round. Online, the host's clock is used."),
    "broker": N_("Where players meet over the internet."),
}


class SettingsScene(Scene):
    def draw(self, canvas: Canvas) -> None:
        width, top, air = (theme.COLUMN, -380.0, 30) if canvas.tall else (880, -278.0, 0)
        heading(canvas, _("Settings"), top - 36 - air)
        groups = {
            _("Picture"): self._draw_picture,
            _("Sound"): self._draw_sound,
            pgettext("group of settings", "Play"): self._draw_play,
        }
        for title, draw in groups.items():
            canvas.text(title.upper(), 4 - width / 2, top + 18, theme.SMALL, Ink.QUIET, align=LEFT)
            top = draw(canvas, Box(0, top + 36, width, 0)) + 6 + air
        canvas.text(
            translated(_ABOUT.get(canvas.focus or "", "")), 0, top + 24, theme.SMALL, Ink.QUIET
        )

    # Each group is drawn under a line, and returns where it ends.

    def _draw_picture(self, canvas: Canvas, line: Box) -> float:
        row = _under(line, 176)
        window, contrast, motion = row.columns(3, _GAP)
        flip = Choice("fullscreen", _("Fullscreen"), self.ui.toggle_fullscreen)
        pictures.picture_switch(canvas, window, flip, self.ui.fullscreen, pictures.fullscreen)
        for box, setting, label, picture in (
            (contrast, "high_contrast", _("High contrast"), pictures.contrast),
            (motion, "reduced_motion", _("Reduced motion"), pictures.motion),
        ):
            on = getattr(self.ui.settings, setting)
            flip = Choice(setting, label, partial(self._set, setting, not on))
            pictures.picture_switch(canvas, box, flip, on, picture)
        return row.bottom

    def _draw_sound(self, canvas: Canvas, line: Box) -> float:
        silence, room = translated(self.ui.speaker.problem or ""), line.width - 90
        canvas.text(
            silence, line.right - 4, line.y - 18, theme.SMALL, Ink.ALERT, align=RIGHT, room=room
        )
        effects = _under(line, 60 if canvas.tall else 46)
        music = effects.below(_GAP - 2)
        for box, setting, label in (
            (effects, "effects_volume", _("Effects")),
            (music, "music_volume", _("Music")),
        ):
            volume, pick = getattr(self.ui.settings, setting), partial(self._set_volume, setting)
            pictures.volume_row(canvas, box, setting, label, volume, pick)
        return music.bottom

    def _draw_play(self, canvas: Canvas, line: Box) -> float:
        settings, row = self.ui.settings, _under(line, 72)
        name, countdown, clock = row.columns(3, _GAP)
        entry = EnterText(
            N_("Your name"), chosen(settings.x_name), MAX_NAME, partial(self._set, "x_name")
        )
        _draw_tile(canvas, name, Choice("x_name", _("Your name"), self.opener(entry)))
        shown = chosen(settings.x_name) or _("Add a name")
        canvas.text(shown, name.x, name.y + 14, theme.LABEL, Ink.X, room=name.width - 8)
        flip = partial(self._set, "countdown", not settings.countdown)
        _draw_tile(canvas, countdown, Choice("countdown", _("Opening countdown"), flip))
        draw_switch(canvas, countdown.x, countdown.y + 15, settings.countdown)
        seconds, pick = settings.turn_clock, partial(self._set, "turn_clock")
        stepper_tile(
            canvas, clock, "turn_clock", _("Turn clock"), turn_clock(seconds).values, seconds, pick
        )
        links = _under(line._replace(y=row.bottom + _GAP - 2), 60 if canvas.tall else 46)
        if canvas.tall:
            keys, languages = links.columns(2, _GAP)
            server = links.below(_GAP - 2)
        else:
            keys = links._replace(x=links.left + 90, width=180)
            languages = links._replace(x=keys.right + _GAP + 130, width=260)
            server = links._replace(x=links.right - 210, width=420)
        link_row(canvas, keys, Choice("keys", _("Keys"), self.opener(Page.KEYS)), "")
        choice = Choice("language", _("Language"), self.opener(Page.LANGUAGE))
        link_row(canvas, languages, choice, "")
        canvas.icon("globe", languages.right - 60, languages.y, 30, Ink.X)  # needs no reading
        whose = pgettext("server", "Your own") if settings.broker else pgettext("server", "Public")
        link_row(canvas, server, Choice("broker", _("Server"), self.opener(Page.SERVER)), whose)
        return server.bottom

    def _set_volume(self, setting: str, volume: int) -> None:
        self._set(setting, volume)
        if setting == "effects_volume":
            self.ui.sound(Cue.PLACE_X)

    def _set(self, setting: str, value: object) -> None:
        self.ui.change(**{setting: value})


def _under(line: Box, height: float) -> Box:
    return Box(0, line.y + height / 2, line.width, height)


def _draw_tile(canvas: Canvas, box: Box, choice: Choice) -> None:
    plate(canvas, Control(choice.id, box, choice.press))
    canvas.text(choice.label, box.x, box.y - 14, theme.SMALL, Ink.QUIET, room=box.width - 16)
