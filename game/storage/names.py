"""names.jsonl: who has played on this machine, their faces, and who was renamed or forgotten.

The history only ever grows, so a change of name is applied to it as it is read.
"""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from game.i18n import NP_
from game.match.match import Count
from game.match.names import clean_name, is_numbered, name_key
from game.match.records.stored_round import StoredRound, local_moment
from game.storage import fields
from game.storage.fields import Fields
from game.storage.folder import Folder
from game.storage.json_lines import JsonLines


class NameChange(msgspec.Struct):
    """Holds for the history's first `rounds` lines, as far as they are dated up to `date`."""

    date: str
    name: str
    becomes: str  # empty to forget the name
    rounds: Count | None = None  # version 1.1 went by the date alone

    def __post_init__(self) -> None:
        self.name, self.becomes = clean_name(self.name), clean_name(self.becomes)
        local_moment(self.date)
        if not self.name:
            raise ValueError(NP_("cause", "no name"))

    def covers(self, stored: StoredRound, line: int) -> bool:
        is_earlier = self.rounds is None or line <= self.rounds
        return is_earlier and stored.when <= local_moment(self.date)


class _Used(msgspec.Struct):
    used: list[str] | str


class _FaceLine(msgspec.Struct):
    name: str
    face: str
    used: tuple[()] = ()  # with this, version 1.1 reads the line as one that changes nothing


class _Known:
    def __init__(self) -> None:
        self.recent: dict[str, str] = {}  # by `name_key`, latest last
        self.faces: dict[str, str] = {}  # likewise
        self.renames: list[NameChange] = []

    def add(self, line: Fields) -> None:
        if "face" in line:
            entry = fields.convert(line, _FaceLine)
            self.faces[name_key(clean_name(entry.name))] = entry.face.strip().lower()
        elif "used" in line:
            used = fields.convert(line, _Used).used
            self._use([used] if isinstance(used, str) else reversed(used))
        else:
            self._rename(fields.convert(line, NameChange))

    def _use(self, names: Iterable[str]) -> None:
        for name in _chosen(names):
            self.recent.pop(name_key(name), None)
            self.recent[name_key(name)] = name

    def _rename(self, rename: NameChange) -> None:
        self.renames.append(rename)
        if self.recent.pop(name_key(rename.name), None):
            self._use([rename.becomes])
        if (face := self.faces.pop(name_key(rename.name), "")) and rename.becomes:
            self.faces.setdefault(name_key(rename.becomes), face)


class Names:
    """Names that differ only in letter case or in form are one person's."""

    def __init__(self, folder: Folder) -> None:
        self.file = JsonLines(folder, "names.jsonl", _Known)

    def recent(self) -> list[str]:
        """The names that were used before, latest first."""
        return list(self.file.total().recent.values())[::-1]

    def remember(self, *names: str) -> None:
        """Puts names at the head of `recent`. Those that nobody chose are left out."""
        chosen = _chosen(names)
        if chosen and set(chosen) != set(self.recent()[: len(chosen)]):
            self.file.append({"used": chosen})

    def face_of(self, name: str) -> str:
        """The face that was last remembered with this name, or "". It follows a rename."""
        return self.file.total().faces.get(name_key(name), "")

    def remember_face(self, name: str, face: str) -> None:
        """A name that nobody chose keeps no face."""
        if _chosen([name]) and face != self.face_of(clean_name(name)):
            self.file.append(msgspec.to_builtins(_FaceLine(clean_name(name), face)))

    def renames(self) -> list[NameChange]:
        return self.file.total().renames

    def try_renaming(self, rename: NameChange) -> None:
        self.file.try_append(msgspec.to_builtins(rename))


class Corrections:
    """Turns a name in the history into today's, spelled as it was first seen."""

    def __init__(self, renames: Iterable[NameChange]) -> None:
        self.renames = list(renames)
        self._by_name: dict[str, list[tuple[int, NameChange]]] = defaultdict(list)
        for number, rename in enumerate(self.renames):
            self._by_name[name_key(rename.name)].append((number, rename))
        self._spellings: dict[str, str] = {}

    def apply(self, name: str, stored: StoredRound, line: int, since: int = 0) -> str:
        """Each rename acts on what the renames before it have left."""
        key = name_key(name)
        for number, rename in self._by_name.get(key, ()):
            if number >= since and rename.covers(stored, line):
                return self.apply(rename.becomes, stored, line, number + 1)
        return self._spellings.get(key) or self._spellings.setdefault(key, clean_name(name))

    def spelling(self, name: str) -> str:
        return self._spellings.get(name_key(name), name)


def _chosen(names: Iterable[str]) -> list[str]:
    return [name for name in map(clean_name, names) if name and not is_numbered(name)]
