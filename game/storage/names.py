"""names.jsonl: who has played on this machine, and which names were corrected or forgotten.

The history only ever grows, so a change of name is applied to it as it is read.
"""

from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.match.names import clean_name, is_numbered, name_key
from game.storage import fields
from game.storage.fields import Fields
from game.storage.json_lines import JsonLines
from game.storage.notices import Notices


class _Change(NamedTuple):
    name: str
    becomes: str  # empty to forget the name
    when: datetime


class _Face(NamedTuple):
    name: str
    face: str


class Names:
    """Names that differ only in letter case or in form are one person's."""

    def __init__(self, data_dir: Path, notices: Notices) -> None:
        self._file = JsonLines(data_dir / "names.jsonl", notices)

    def recent(self) -> list[str]:
        """The names that were used before, latest first."""
        known: dict[str, str] = {}  # by folded name, latest last
        for entry in self._file.read(_decode):
            if isinstance(entry, _Change):
                is_known = known.pop(name_key(entry.name), None)
                used = [entry.becomes] if is_known else []
            else:
                used = [] if isinstance(entry, _Face) else entry[::-1]
            for name in filter(_is_chosen, used):
                known.pop(name_key(name), None)
                known[name_key(name)] = name
        return list(reversed(known.values()))

    def remember(self, *names: str) -> None:
        """Puts names at the head of `recent`. Those that nobody chose are left out."""
        chosen = list(filter(_is_chosen, map(clean_name, names)))
        if chosen and set(chosen) != set(self.recent()[: len(chosen)]):
            self._file.append({"used": chosen})

    def face_of(self, name: str) -> str:
        """The face that was last remembered with this name, or "". It follows a rename."""
        faces: dict[str, str] = {}
        for entry in self._file.read(_decode):
            if isinstance(entry, _Face):
                faces[name_key(entry.name)] = entry.face
            elif isinstance(entry, _Change):
                face = faces.pop(name_key(entry.name), "")
                if face and entry.becomes:
                    faces.setdefault(name_key(entry.becomes), face)
        return faces.get(name_key(name), "")

    def remember_face(self, name: str, face: str) -> None:
        """A name that nobody chose keeps no face."""
        name = clean_name(name)
        if _is_chosen(name) and face != self.face_of(name):
            # With an empty "used", version 1.1 reads the line as one that changes nothing.
            self._file.append({"used": [], "name": name, "face": face})

    def change(self, name: str, becomes: str) -> None:
        """Holds for all that was played until now. An empty name forgets the player."""
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        self._file.append({"date": now, "name": name, "becomes": becomes})

    def corrections(self) -> "Corrections":
        return Corrections([each for each in self._file.read(_decode) if isinstance(each, _Change)])

    def flush(self) -> None:
        self._file.flush()


class Corrections:
    """Turns a name in the history into today's, spelled as it was first seen."""

    def __init__(self, changes: list[_Change]) -> None:
        self._changes: dict[str, list[tuple[int, _Change]]] = defaultdict(list)
        for number, change in enumerate(changes):
            self._changes[name_key(change.name)].append((number, change))
        self._spellings: dict[str, str] = {}

    def apply(self, name: str, date: str, since: int = 0) -> str:
        """`date` is the round's. Each change acts on what the changes before it have left."""
        for number, change in self._changes.get(name_key(name), ()):
            if number >= since and fields.local_moment(date) <= change.when:
                return self.apply(change.becomes, date, number + 1)
        return self._spellings.setdefault(name_key(name), name)


def _is_chosen(name: str) -> bool:
    return bool(name) and not is_numbered(name)


def _decode(line: Fields) -> list[str] | _Change | _Face:
    if "face" in line:
        return _Face(_name(line.get("name"), "name"), _name(line["face"], "face").lower())
    if "used" in line:
        used = line["used"]
        return [_name(each, "used") for each in (used if isinstance(used, list) else [used])]
    name, becomes = (_name(line.get(key), key) for key in ("name", "becomes"))
    if not name:
        raise ValueError('bad "name"')
    return _Change(name, becomes, fields.local_moment(line.get("date")))


def _name(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f'bad "{field}"')
    return clean_name(value)
