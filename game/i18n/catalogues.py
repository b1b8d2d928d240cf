"""The languages that there are: English, and one for each .po file in assets/locale.

A file is read as it stands, when its language is first spoken, so nothing has to be compiled.
"""

import gettext
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from game.assets import locale_folder

ENGLISH = "en"

_TRADITIONAL = {"hant", "cht", "tw", "hk", "mo"}  # the script, and the places that write it
_FIELD = re.compile(r'^(msg[\w\[\]]+) +((?:".*"\s*)+)', re.MULTILINE)
_JOINT = re.compile(r'"\s*\n\s*"')
_FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)


class LanguageNames(NamedTuple):
    own: str
    english: str


class PoTranslations(gettext.GNUTranslations):
    """gettext's own look-ups, in the text of a .po file. Fuzzy and empty messages stay English."""

    def __init__(self, po: str) -> None:
        super().__init__()
        self.plural = gettext.c2py(_header(po)["Plural-Forms"].partition("plural=")[2].strip("; "))
        self._catalog: dict[str | tuple[str, int], str] = {}
        for fields, is_fuzzy in _entries(po):
            context, key = fields.get("msgctxt"), fields["msgid"]
            if is_fuzzy or not key:
                continue
            key = f"{context}\x04{key}" if context else key
            for name, text in fields.items():
                if text and name.startswith("msgstr"):
                    self._catalog[key if name == "msgstr" else (key, int(name[7:-1]))] = text


@cache
def languages() -> tuple[str, ...]:
    """Their codes, with English first."""
    return ENGLISH, *sorted(path.stem for path in locale_folder().glob("*.po"))


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if code == ENGLISH else PoTranslations(_read(code))


@cache
def language_names(code: str) -> LanguageNames:
    if code == ENGLISH:
        return LanguageNames("English", "English")
    header = _header(_read(code))
    return LanguageNames(header.get("X-Own-Name", code), header.get("Language-Team", code))


def best_language(wanted: Iterable[str]) -> str | None:
    """The first that the game has, of tags such as `pt-BR` or `de_AT.UTF-8`.

    The game's `zh` is Simplified Chinese, which is the last resort for a reader of Traditional.
    """
    codes = {code.lower(): code for code in languages()}
    last_resort = None
    for tag in wanted:
        language, *variants = re.split("[-_.@]", tag.strip().lower())
        variant = variants[0] if variants else ""
        if code := codes.get(f"{language}_{variant}"):
            return code
        # Browsers put a bare `zh` after `zh-TW`, which doesn't ask for Simplified.
        if language == "zh" and (variant in _TRADITIONAL or (last_resort and not variant)):
            last_resort = codes.get(language)
        elif language in codes:
            return codes[language]
    return last_resort


def _read(code: str) -> str:
    return (locale_folder() / f"{code}.po").read_text(encoding="utf-8-sig")


def _header(po: str) -> dict[str, str]:
    fields, _ = next(_entries(po))
    lines = (line.partition(":") for line in fields["msgstr"].splitlines())
    return {name: value.strip() for name, _, value in lines}


def _entries(po: str) -> Iterator[tuple[dict[str, str], bool]]:
    """Each entry's fields, and whether it is fuzzy. A .po file quotes text as JSON does."""
    for entry in re.split(r"\n\s*\n", po):
        fields = {name: _unquoted(quoted) for name, quoted in _FIELD.findall(entry)}
        if fields:
            yield fields, "fuzzy" in entry and bool(_FUZZY.search(entry))


def _unquoted(quoted: str) -> str:
    whole = _JOINT.sub("", quoted.strip())
    return str(json.loads(whole, strict=False)) if "\\" in whole else whole[1:-1]
