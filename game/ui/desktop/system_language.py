"""The languages that the player has told the system they read, the best first."""

import ctypes
import locale
import os
import sys

_UTF_8 = 0x08000100  # as Core Foundation numbers it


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
    core = ctypes.CDLL("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation")
    core.CFLocaleCopyPreferredLanguages.restype = ctypes.c_void_p
    core.CFArrayGetValueAtIndex.restype = ctypes.c_void_p
    array = ctypes.c_void_p(core.CFLocaleCopyPreferredLanguages())
    tags = []
    for index in range(core.CFArrayGetCount(array)):
        string = ctypes.c_void_p(core.CFArrayGetValueAtIndex(array, ctypes.c_long(index)))
        tag = ctypes.create_string_buffer(64)
        core.CFStringGetCString(string, tag, ctypes.c_long(len(tag)), _UTF_8)
        tags.append(tag.value.decode())
    core.CFRelease(array)
    return tags
