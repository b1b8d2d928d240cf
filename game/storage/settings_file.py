"""settings.ini: read forgivingly, and changed one line at a time."""

import re
from pathlib import Path
from typing import Any, get_type_hints

from game.i18n import N_, NP_
from game.storage import disk
from game.storage.ini import FIRST_SECTION, Ini
from game.storage.notices import FileNotices, NewerVersion
from game.storage.setting_types import Format
from game.storage.settings import BINDABLE_KEYS, DEFAULT_KEYS, Settings

VERSION = 1

_FORMATS: dict[str, Format] = {
    name: kind.__metadata__[0]
    for name, kind in get_type_hints(Settings, include_extras=True).items()
    if name != "keys"
}
_KEYS_SECTION = "keys"
_ESCAPED_BYTE = re.compile(r"[\udc80-\udcff]")
_MOST_STRAYS_NAMED = 3
_NEW_FILE = f"""\
# Tic Tac Toe Infinite reads this file at launch. Delete a line to get its default back.

[{FIRST_SECTION}]
version = {VERSION}
"""

Lines = dict[tuple[str, str], str]  # each value as text, by section and name


class SettingsFile:
    def __init__(self, folder: Path, notices: FileNotices) -> None:
        self.path = folder / "settings.ini"
        self._notices = notices
        self._unsaved: Lines = {}

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def load(self) -> Settings:
        try:
            ini = self._read()
        except OSError:
            notice = N_("{file} couldn't be read, so the defaults are in use.", file=self.path.name)
            self._notices.add(notice)
            return Settings()
        if ini is None:
            return Settings()
        settings, problems = _settings_in(ini)
        if _is_newer(ini):
            self._notices.cannot_read(self.path, NewerVersion(self.path))
        else:
            for problem in problems:
                self._notices.add(N_("{file}: {problem}", file=self.path.name, problem=problem))
        return settings

    def save(self, before: Settings, after: Settings) -> None:
        """Writes only what changed, into the file as it is now: others may have edited it."""
        old = _lines_of(before)
        self._unsaved |= {at: text for at, text in _lines_of(after).items() if text != old.get(at)}
        try:
            ini = self._read() or _default_file()
            if _is_newer(ini):
                raise NewerVersion(self.path)
            for (section, name), text in self._unsaved.items():
                ini.set(section, name, text)
            disk.replace(self.path, str(ini).encode(errors="surrogateescape"))
        except (OSError, NewerVersion) as error:
            self._notices.cannot_save(self.path, error)
        else:
            self._notices.was_saved(self.path)
            self._unsaved = {}

    def _read(self) -> Ini | None:
        """A file that can't be read is set aside."""
        try:
            ini = Ini(disk.to_text(disk.read_small(self.path)))
            if {entry.name for entry in ini.entries()} == {""}:
                raise ValueError(NP_("cause", "no settings in it"))
        except (ValueError, OSError) as error:
            self._notices.cannot_read(self.path, error, kept_as=disk.set_aside(self.path))
            return None
        return ini if str(ini).strip() else None


def _default_file() -> Ini:
    ini = Ini(_NEW_FILE)
    for (section, name), text in _lines_of(Settings()).items():
        ini.set(section, name, text)
    return ini


def _lines_of(settings: Settings) -> Lines:
    values = {
        (FIRST_SECTION, name): format_.write(getattr(settings, name))
        for name, format_ in _FORMATS.items()
    }
    return values | {(_KEYS_SECTION, action): key for action, key in settings.keys.items()}


def _is_newer(ini: Ini) -> bool:
    versions = (re.search(r"\d{1,9}", e.value) for e in ini.entries() if e.name == "version")
    return any(version and int(version[0]) > VERSION for version in versions)


def _settings_in(ini: Ini) -> tuple[Settings, list[str]]:
    """With the problems. None quotes the file, since any line may hold the broker's password."""
    values: dict[str, Any] = {}
    problems: list[str] = []
    keys, strays = dict(DEFAULT_KEYS), []
    for line, section, name, text, _ in ini.entries():
        if _ESCAPED_BYTE.search(text):
            problems.append(N_("line {line} is not in UTF-8, and was skipped.", line=line + 1))
        elif section == _KEYS_SECTION and name in DEFAULT_KEYS:
            keys[name] = text.lower()
        elif format_ := _FORMATS.get(name):
            try:
                values[name] = format_.read(text)
            except ValueError:
                values.pop(name, None)
                blanks = {"setting": name, "values": format_.expected}
                # Translators: {values} is one of the "allowed values".
                problems.append(N_("{setting} must be {values}. Using the default.", **blanks))
        elif name != "version":
            strays.append(N_("line {line} is not a setting, and was skipped.", line=line + 1))
    # An action that falls back to its default key may clash anew, so this repeats.
    while unusable := {action: why for action in keys if (why := _key_problem(action, keys))}:
        keys |= {action: DEFAULT_KEYS[action] for action in unusable}
        problems += unusable.values()
    return Settings(**values, keys=keys), problems + strays[:_MOST_STRAYS_NAMED]


def _key_problem(action: str, keys: dict[str, str]) -> str:
    key, blanks = keys[action], {"action": action}
    if key not in BINDABLE_KEYS:
        return N_("the key for {action} can't be bound. Using the default.", **blanks)
    if key != DEFAULT_KEYS[action] and list(keys.values()).count(key) > 1:
        return N_("the key for {action} is also another action's. Using the default.", **blanks)
    return ""
