"""An INI file that is edited in place: a save changes only the lines that it sets.

`configparser` drops comments. ConfigUpdater refuses a file with a stray line or no heading, and
takes an indented setting for a part of the one above, which it deletes when that one is set.
"""

import re
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

from game.i18n import NP_

FIRST_SECTION = "settings"  # where lines above any heading belong

_HEADING = re.compile(r"\[([\w\s]+)\]\s*(?:[#;].*)?")
_ENTRY = re.compile(r"(\w[\w -]*)[^\S ]*[=:]\s*")
_OPENS, _CLOSES = r"['\u2018\u201c]", r"['\u2019\u201d]"
_NEXT_ITEM = rf"{_CLOSES}\s*[,\uff0c\u3001\u060c]"  # 'Ann', 'Bob' is a list, not one quoted value
_QUOTED = re.compile(
    rf"""(?:"((?:[^"]|"")*)"|{_OPENS}((?:(?!{_NEXT_ITEM}).)+){_CLOSES})(\s*[#;].*)?"""
)
_COMMENT = re.compile(r"(?:^|\s)[#;]\s")  # the space after it spares a name like "Fan #1"


class Entry(NamedTuple):
    line: int  # from 0
    section: str
    name: str  # "" for a line that is not an entry, a heading or a comment
    value: str
    comment: str = ""


class Ini:
    """Names are folded: `Music Volume` and `music-volume` are both `music_volume`."""

    def __init__(self, text: str) -> None:
        """Raises `ValueError` if it is not text."""
        if "\0" in text:
            raise ValueError(NP_("cause", "not a text file"))
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines = StringIO(text, newline="").readlines()

    def __str__(self) -> str:
        return "".join(self._lines)

    def entries(self) -> Iterator[Entry]:
        section = FIRST_SECTION
        for number, line in enumerate(map(str.strip, self._lines)):
            if heading := _HEADING.fullmatch(line):
                section = _fold(heading[1])
            elif entry := _ENTRY.match(line):
                yield Entry(number, section, _fold(entry[1]), *_split(line[entry.end() :]))
            elif line and not line.startswith(("#", ";")):
                yield Entry(number, section, "", "")

    def set(self, section: str, name: str, value: str) -> None:
        """Rewrites the line that is in force for this name, or adds one.

        A name of the first section is in force under any heading, as when it was appended.
        """
        if any(special in value for special in "#;\"'\u2018\u201c"):
            value = '"' + value.replace('"', '""') + '"'
        line = f"{name} = {value}"
        entries = list(self.entries())
        if same := [e for e in entries if e.name == name and section in (e.section, FIRST_SECTION)]:
            old = self._lines[same[-1].line]
            ending = old[len(old.rstrip("\r\n")) :]
            self._lines[same[-1].line] = f"{line}  {same[-1].comment}".rstrip() + ending
        elif siblings := [entry for entry in entries if entry.section == section]:
            self._insert(siblings[-1].line + 1, line)
        else:
            self._insert(len(self._lines), "", f"[{section}]", line)

    def _insert(self, at: int, *lines: str) -> None:
        if at and not self._lines[at - 1].endswith(("\r", "\n")):
            self._lines[at - 1] += self._newline
        self._lines[at:at] = [line.rstrip() + self._newline for line in lines]


def _fold(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _split(text: str) -> tuple[str, str]:
    """The value, and the comment after it in a form that can follow any other value."""
    if quoted := _QUOTED.fullmatch(text):
        value = quoted[2] or quoted[1].replace('""', '"')
        comment = (quoted[3] or "").strip()
    else:
        start = found.start() if (found := _COMMENT.search(text)) else len(text)
        value, comment = text[:start].strip(), text[start:].strip()
    remark = comment[1:].strip()
    return value, f"{comment[0]} {remark}" if remark else ""
