"""Opens `pygame.mixer`, or fails at once."""

import ctypes
import os
import struct

import pygame
from pygame._sdl2 import audio, sdl2

from game.ui.desktop import system

_LIBPULSE = "libpulse-simple.so.0"  # the system's. PyInstaller would pack one named in the call.
_PLAYBACK, _S16LE, _NO_SUCH_ENTITY = 1, 3, 5  # as PulseAudio numbers them


def open_mixer(rate: int, buffer_frames: int, is_retry: bool = False) -> bool:
    """In 16-bit stereo. Returns whether there was a device to open."""
    try:
        if _pulseaudio_has_no_device(rate):
            return False
        # ALSA may open a device that it doesn't list, but prints a screenful each time it can't.
        if (is_retry or system.MISSING_SOUND_DEVICE_BLOCKS) and not _device_names():
            return False
        pygame.mixer.init(rate, -16, 2, buffer_frames, allowedchanges=0)
    except (pygame.error, sdl2.error, NotImplementedError):  # the last from a pygame with no mixer
        return False
    return True


def _device_names() -> list[str]:
    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    try:
        return audio.get_audio_device_names(False)
    finally:
        pygame.mixer.quit()  # or `init` would take the mixer to be open already


def _pulseaudio_has_no_device(rate: int) -> bool:
    """SDL crashes as soon as it connects to such a server, so it can't be the one to ask."""
    if "pulse" not in (os.getenv("SDL_AUDIODRIVER") or "pulse").lower():
        return False
    try:
        pulse = ctypes.CDLL(_LIBPULSE)
    except OSError:
        return False
    pulse.pa_simple_new.restype = ctypes.c_void_p
    form, error = struct.pack("iIB3x", _S16LE, rate, 2), ctypes.c_int()
    arguments = None, b"ttt-infinite", _PLAYBACK, None, b"test", form, None, None
    if stream := pulse.pa_simple_new(*arguments, ctypes.byref(error)):
        pulse.pa_simple_free(ctypes.c_void_p(stream))
    return error.value == _NO_SUCH_ENTITY
