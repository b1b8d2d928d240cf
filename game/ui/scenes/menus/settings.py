"""Settings in three groups, each applied and remembered at once."""

from functools import partial

from game.i18n import N_, _, languages, pgettext, translated
from game.match.names import chosen
from game.match.options import turn_clock
from game.storage.setting_types import AUTO
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.language import listed_name
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.requests import Ask, Page
from game.ui.scenes.menus import pictures
from game.ui.scenes.owner import draw_name_tile
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.buttons import draw_switch, heading, link_row, stepper_tile, tile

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
        about = translated(_ABOUT.get(canvas.focus or "", ""))
        canvas.text(about, 0, top + 24, theme.SMALL, Ink.QUIET)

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
        silence, y = translated(self.ui.speaker.problem or ""), line.y - 18
        room = line.width - 90
        canvas.text(silence, line.right - 4, y, theme.SMALL, Ink.ALERT, align=RIGHT, room=room)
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
        draw_name_tile(canvas, name, self.ui, chosen(settings.x_name), partial(self._set, "x_name"))
        flip = partial(self._set, "countdown", not settings.countdown)
        tile(canvas, Control("countdown", countdown, flip), _("Opening countdown"), "")
        draw_switch(canvas, countdown.x, countdown.y + 15, settings.countdown)
        pick = partial(self._set, "turn_clock")
        stepper_tile(canvas, clock, "turn_clock", turn_clock(settings.turn_clock), pick)
        links = _under(line._replace(y=row.bottom + _GAP - 2), 60 if canvas.tall else 46)
        keys, language, server = links.columns(3, _GAP)
        if canvas.tall:
            (keys, language), server = links.columns(2, _GAP), links.below(_GAP - 2)
        link_row(canvas, keys, Choice("keys", _("Keys"), self.opener(Page.KEYS)))
        link_row(canvas, language, Choice("language", _("Language"), self._ask_for_language))
        canvas.icon("globe", language.right - 60, language.y, 30, Ink.X)  # needs no reading
        whose = pgettext("server", "Your own") if settings.broker else pgettext("server", "Public")
        link_row(canvas, server, Choice("broker", _("Server"), self.opener(Page.SERVER)), whose)
        return server.bottom

    def _ask_for_language(self) -> None:
        # Translators: in the list of languages, the one that the computer is set to.
        names = {AUTO: N_("Automatic")} | {code: listed_name(code) for code in languages()}
        speak, spoken = partial(self._set, "language"), self.ui.language
        choices = [
            Choice(f"language {code}", name, partial(speak, code), is_done=code == spoken)
            for code, name in names.items()
        ]
        self.ui.nav.open(Ask(N_("Language"), "", choices))

    def _set_volume(self, setting: str, volume: int) -> None:
        self._set(setting, volume)
        if setting == "effects_volume":
            self.ui.sound(Cue.PLACE_X)

    def _set(self, setting: str, value: object) -> None:
        self.ui.change(**{setting: value})


def _under(line: Box, height: float) -> Box:
    return Box(0, line.y + height / 2, line.width, height)
