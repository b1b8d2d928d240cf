"""What differs between Windows, macOS and Linux."""

import os
import sys

IS_WINDOWS = sys.platform == "win32"
IS_MAC = sys.platform == "darwin"

CLIPBOARD_ENCODING = "utf-16-le" if IS_WINDOWS else "utf-8"  # whatever its MIME type claims

# Asking for events does not return for as long as the window's frame is dragged.
DRAGGING_BLOCKS = IS_WINDOWS or IS_MAC

# With nothing plugged in, opening the mixer waits 8 seconds for a device to appear.
MISSING_SOUND_DEVICE_BLOCKS = IS_WINDOWS

_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches and blurs the window
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_VIDEO_X11_WMCLASS": "ttt-infinite",  # or it is the script's name
    "SDL_IME_SHOW_UI": "1",  # or Windows hides an input method's list of candidates
    "SDL_ENABLE_SCREEN_KEYBOARD": "0",  # or a Steam Deck opens its own over the game's
}


def configure_sdl() -> None:
    """Must come before the display is opened. The player's own environment wins."""
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    if not (IS_WINDOWS or IS_MAC or os.getenv("SDL_VIDEODRIVER")):
        # Left to itself, SDL falls back to a driver that shows nothing.
        wayland = "wayland," if os.getenv("WAYLAND_DISPLAY") else ""
        os.environ["SDL_VIDEODRIVER"] = f"x11,{wayland}kmsdrm"
