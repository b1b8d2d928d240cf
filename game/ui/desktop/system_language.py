"""The languages that the player has told the system they read, the best first."""

import ctypes
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path


def system_languages() -> list[str]:
    """On every system, gettext's variable LANGUAGE comes first."""
    return [*filter(None, os.getenv("LANGUAGE", "").split(":")), *_from_system()]


def _from_system() -> list[str]:
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        return _from_macos()
    return [os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG", "")]


def _from_macos() -> list[str]:
    """An app that is opened from the Finder has no LANG."""
    import plistlib

    preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
    with suppress(OSError, ValueError, KeyError):
        return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    return []
