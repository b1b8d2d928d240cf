"""Plays the cues and the music through `pygame.mixer`. With no device it waits for one."""

import math
import threading

import pygame

from game.i18n import N_
from game.ui.audio import effects, music
from game.ui.audio.cues import Cue
from game.ui.audio.synth import RATE, Samples
from game.ui.audio.tracks import TRACKS
from game.ui.desktop.mixer import open_mixer

_BUFFER_FRAMES = 512  # 21 ms
_CUE_CHANNELS = range(8)
_MUSIC_CHANNEL = len(_CUE_CHANNELS)

_HEADROOM = 0.98 - music.PEAK  # what the peaks of all sounding cues may add up to
_KEPT_FOR_NEWS = 0.2
_FAINTEST = 0.25  # a cue with room for less than this share of its peak is left out
_GLIDE = 3.0  # how far the music's volume may move in a second, since a jump clicks
_FADE_MILLISECONDS = 120
_CHANGE_MILLISECONDS = 350  # for one track to fade out, and then for the next to fade in
_RETRY_SECONDS = 2.0
_MAIN = ""


class Speaker:
    def __init__(self, muted: bool = False) -> None:
        self.problem = N_("Silent: the game was started with --mute.") if muted else ""
        self.track = _MAIN  # the name of the track that is wanted
        self._muted = muted
        self._open = False
        self._until_retry = math.inf
        self._effects_volume = self._music_volume = 1.0
        self._music_level = 0.0  # on its way to the volume
        self._peaks = dict.fromkeys(_CUE_CHANNELS, 0.0)
        self._cues: dict[Cue, Samples] = {}
        self._is_composing = False
        self._composed: tuple[str, Samples] | None = None  # until the mixer has its copy
        self._tracks: dict[str, pygame.mixer.Sound] = {}  # the main one, and the latest other one
        self._playing: str | None = None

    @property
    def ready(self) -> bool:
        """Whether a cue would be heard."""
        return self._open and bool(self._cues)

    def start(self) -> None:
        """Opens the device, or sets `problem` to say why there is no sound."""
        if self._muted:
            return
        self._open = open_mixer(RATE, _BUFFER_FRAMES, is_retry=bool(self.problem))
        self.problem = "" if self._open else N_("Silent: no sound device could be opened.")
        # SDL announces a new device only while the mixer is open, and never a new sound server.
        self._until_retry = math.inf if self._open else _RETRY_SECONDS
        if self._open:
            pygame.mixer.set_num_channels(_MUSIC_CHANNEL + 1)
            self._compose(_MAIN)

    def lose_device(self) -> None:
        """The device in use has gone. Goes on with another, or with the next that comes."""
        if self._open:
            self._tracks, self._playing = {}, None
            pygame.mixer.quit()
            self.start()

    def set_volumes(self, effects: int, music: int) -> None:
        """Each is from 0 to 100, and is curved because the ear hears ratios."""
        self._effects_volume, self._music_volume = (effects / 100) ** 1.5, (music / 100) ** 1.5

    def play(self, cue: Cue) -> None:
        """A cue that would clip is played softer or not at all. None is ever cut short."""
        if not (self.ready and self._effects_volume):
            return
        free = [number for number in _CUE_CHANNELS if not pygame.mixer.Channel(number).get_busy()]
        room = _HEADROOM - sum(peak for number, peak in self._peaks.items() if number not in free)
        if not cue.is_news:
            free, room = free[1:], room - _KEPT_FOR_NEWS
        peak = cue.value.peak
        share = min(1.0, room / peak)
        if free and share >= _FAINTEST:
            self._peaks[free[0]] = peak * share
            sound = pygame.mixer.Sound(buffer=self._cues[cue].data)
            sound.set_volume(share * self._effects_volume)
            pygame.mixer.Channel(free[0]).play(sound)

    def update(self, seconds: float) -> None:
        """Brings in the track that is wanted once it is composed, and glides it to its volume."""
        if not self._open:
            self._until_retry -= seconds
            if self._until_retry <= 0:
                self.start()
            return
        if self._playing != self.track:
            self._change_track()
        if self._playing is not None and self._music_level != self._music_volume:
            level, reach = self._music_level, _GLIDE * seconds
            self._music_level = min(max(self._music_volume, level - reach), level + reach)
            self._tracks[self._playing].set_volume(self._music_level)

    def close(self) -> None:
        """Fades out first, since a sound that is cut off clicks."""
        if self._open:
            self._open = False
            if pygame.mixer.get_busy():
                pygame.mixer.fadeout(_FADE_MILLISECONDS)
                pygame.time.wait(_FADE_MILLISECONDS + 40)
            pygame.mixer.quit()

    def _change_track(self) -> None:
        """The mixer does the fading, which stays smooth while the loop is idle."""
        channel = pygame.mixer.Channel(_MUSIC_CHANNEL)
        if self._playing is not None:
            channel.fadeout(_CHANGE_MILLISECONDS)
            self._playing = None
        if self._composed:
            name, samples = self._composed
            self._tracks = {each: sound for each, sound in self._tracks.items() if each == _MAIN}
            self._tracks[name] = pygame.mixer.Sound(buffer=samples.data)
            self._composed, self._is_composing = None, False
        if self.track not in self._tracks:
            self._compose(self.track)
        elif not channel.get_busy():
            self._playing = self.track
            self._tracks[self.track].set_volume(self._music_level)
            channel.play(self._tracks[self.track], loops=-1, fade_ms=_CHANGE_MILLISECONDS)

    def _compose(self, name: str) -> None:
        """It takes most of a second, so it has a thread, which never touches the mixer."""

        def synthesise() -> None:
            self._cues = self._cues or {cue: effects.synthesise(cue.value) for cue in Cue}
            self._composed = name, music.compose(TRACKS[name] if name else music.MAIN)

        if not self._is_composing:
            self._is_composing = True
            threading.Thread(target=synthesise, name="synthesiser", daemon=True).start()
