"""Opens `pygame.mixer`, or fails at once."""

import pygame
from pygame._sdl2 import audio, sdl2

from game.ui.desktop import system


def open_mixer(rate: int, buffer_frames: int) -> bool:
    """In 16-bit stereo. Returns whether there was a device to open."""
    try:
        if system.MISSING_SOUND_DEVICE_BLOCKS and not _device_names():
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
