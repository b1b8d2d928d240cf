"""Splits a line into runs, each of one font and one script, in the order that they are drawn."""

import re
import unicodedata
from itertools import chain, groupby
from typing import NamedTuple

from game.i18n.messages import ISOLATES, RIGHT_TO_LEFT
from game.match.graphemes import BLANK, MODIFIER, NON_JOINER, graphemes, is_emoji, printable
from game.ui.desktop.system_fonts import font_for

_MOST_MARKS = 4  # on one letter. No script needs more.
_EMOJI = "EMOJI"  # in place of a script
_NO_BREAK_SPACE = re.compile("[\u00a0\u202f]")  # drawn as a space, since fonts lack the narrow one
_ISOLATE = re.compile(f"({'|'.join(ISOLATES)})")

# Scripts whose letters join or change places, by the first word of their characters' names.
_SCRIPT_TAGS = {
    "ADLAM": "Adlm",
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "NKO": "Nkoo",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAANA": "Thaa",
    "THAI": "Thai",
    "TIBETAN": "Tibt",
}


class TextRun(NamedTuple):
    text: str
    font: str  # a path
    script: str = ""  # an ISO 15924 tag, if it needs one


def split_runs(text: str, font: str) -> list[TextRun]:
    """`font` is used for all that it can draw. What cannot be printed is left out."""
    text = _NO_BREAK_SPACE.sub(" ", text)
    if (plain := printable(text)).isascii():
        return [TextRun(plain, font)]
    runs = []
    for script, clusters in groupby(_left_to_right(text), _script):
        word = "".join(clusters)  # in one font, or its letters would neither match nor join
        drawn, emoji = MODIFIER.sub("", word), script == _EMOJI
        found = font_for(drawn, font, emoji) or font_for(drawn[:1], font, emoji) or font
        runs.append(TextRun(word, found, _SCRIPT_TAGS.get(script, "")))
    # Neighbours in the same font are drawn as one, which keeps their kerning.
    styles = groupby(runs, lambda run: (run.font, run.script))
    return [TextRun("".join(run.text for run in same), *style) for style, same in styles]


def _script(cluster: str) -> str:
    letter = cluster.lstrip(NON_JOINER)[:1] or " "
    return _EMOJI if is_emoji(cluster) else unicodedata.name(letter, "").partition(" ")[0]


def _clusters(text: str) -> list[str]:
    whole = graphemes(BLANK.sub(" ", printable(text)))
    return [each if is_emoji(each) else each[: 1 + _MOST_MARKS] for each in whole]


def _left_to_right(text: str) -> list[str]:
    """The clusters, in the order that they are drawn."""
    if not RIGHT_TO_LEFT.search(text):
        return _clusters(text)
    from game.ui.render.right_to_left import visual_order  # few players ever need its library

    parts = ([part] if part in ISOLATES else _clusters(part) for part in _ISOLATE.split(text))
    return [each for each in visual_order([*chain(*parts)]) if each not in ISOLATES]
