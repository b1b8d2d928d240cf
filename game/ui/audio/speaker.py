"""Plays the cues and the music through `pygame.mixer`. With no device it stays silent."""

import threading

import pygame

from game.ui.audio import effects, music
from game.ui.audio.cues import Cue
from game.ui.audio.synth import RATE, Samples

_BUFFER_FRAMES = 512  # 21 ms
_CUE_CHANNELS = range(8)
_MUSIC_CHANNEL = len(_CUE_CHANNELS)

_HEADROOM = 0.98 - music.PEAK  # what the peaks of all sounding cues may add up to
_KEPT_FOR_NEWS = 0.2
_FAINTEST = 0.25  # a cue with room for less than this share of its peak is left out
_GLIDE = 3.0  # how far the music's volume may move in a second, since a jump clicks
_FADE_MILLISECONDS = 120


class Speaker:
    def __init__(self, muted: bool = False) -> None:
        self.problem = "Silent: the game was started with --mute." if muted else ""
        self._open = False
        self._effects_volume = self._music_volume = 1.0
        self._music_level = 0.0  # on its way to the volume
        self._peaks = dict.fromkeys(_CUE_CHANNELS, 0.0)
        self._cues: dict[Cue, Samples] = {}
        self._composed: Samples | None = None  # until the mixer has its copy
        self._music: pygame.mixer.Sound | None = None

    @property
    def ready(self) -> bool:
        """Whether a cue would be heard."""
        return self._open and bool(self._cues)

    def start(self) -> None:
        """Opens the device, or sets `problem` to say why there is no sound."""
        if self.problem:
            return
        try:
            pygame.mixer.init(RATE, -16, 2, _BUFFER_FRAMES, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # the latter from a pygame with no mixer
            self.problem = "Silent: no sound device could be opened."
        else:
            pygame.mixer.set_num_channels(_MUSIC_CHANNEL + 1)
            self._open = True
            threading.Thread(target=self._synthesise, name="synthesiser", daemon=True).start()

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
        peak = effects.PHRASES[cue].peak
        share = min(1.0, room / peak)
        if free and share >= _FAINTEST:
            self._peaks[free[0]] = peak * share
            _play(self._cues[cue], free[0], share * self._effects_volume)

    def update(self, seconds: float) -> None:
        """Starts the music once it is composed, and glides it to its volume."""
        if self._open and self._composed is not None:
            self._music, self._composed = _play(self._composed, _MUSIC_CHANNEL, 0, loops=-1), None
        if self._open and self._music and self._music_level != self._music_volume:
            level, reach = self._music_level, _GLIDE * seconds
            self._music_level = min(max(self._music_volume, level - reach), level + reach)
            self._music.set_volume(self._music_level)

    def close(self) -> None:
        """Fades out first, since a sound that is cut off clicks."""
        if self._open:
            self._open = False
            if pygame.mixer.get_busy():
                pygame.mixer.fadeout(_FADE_MILLISECONDS)
                pygame.time.wait(_FADE_MILLISECONDS + 40)
            pygame.mixer.quit()

    def _synthesise(self) -> None:
        """It takes most of a second, so it has a thread, which never touches the mixer."""
        self._cues = {cue: effects.synthesise(cue) for cue in Cue}
        self._composed = music.compose()


def _play(samples: Samples, channel: int, volume: float, loops: int = 0) -> pygame.mixer.Sound:
    sound = pygame.mixer.Sound(buffer=samples.data)
    sound.set_volume(volume)
    pygame.mixer.Channel(channel).play(sound, loops)
    return sound
