"""Characters as a reader sees them: one may be several code points, some of which draw nothing."""

import re
import unicodedata

JOINER, NON_JOINER = "\u200d", "\u200c"  # they make one emoji of several, and shape Persian words

_TAGS = "\U000e0020-\U000e007f"  # they turn the black flag into Scotland's, say
_SELECTORS = "\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef"
_PICTURES = "\U0001f000-\U0001faff"  # by range, since Python's tables lack the newest emoji
_SKIN_TONES = "\U0001f3fb-\U0001f3ff"

# A modifier changes the look of what is before it. A blank draws nothing, but is no space.
MODIFIER = re.compile(f"[{JOINER}{NON_JOINER}{_TAGS}{_SELECTORS}]")
BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")

_PICTURE = re.compile(f"[{_PICTURES}]")
_CONTINUES = re.compile(f"{MODIFIER.pattern}|[{_SKIN_TONES}]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


def printable(text: str) -> str:
    """Drops control characters and the like. Modifiers stay, if they follow something."""
    if text.isascii() and text.isprintable():
        return text
    kept = ""
    for each in text:
        if MODIFIER.match(each):
            kept += each if kept[-1:].strip() else ""
        elif each.isprintable() or _PICTURE.match(each):
            kept += each
    return kept


def graphemes(text: str) -> list[str]:
    """Each letter with its marks, and each emoji with all its parts."""
    found: list[str] = []
    for each in text:
        if found and _continues(found[-1], each):
            found[-1] += each
        else:
            found.append(each)
    return found


def shorten(text: str, limit: int) -> str:
    """To `limit` code points. What would be split is left out, unless it is all there is."""
    if len(text) <= limit:
        return text
    return "".join(graphemes(text[: limit + 1])[:-1]) or text[:limit]


def is_emoji(grapheme: str) -> bool:
    first = grapheme[0]
    is_wide_symbol = "\u2300" <= first < "\u2c00" and unicodedata.east_asian_width(first) == "W"
    is_asked_for = "\ufe0f" in grapheme and not first.isalpha()
    return is_wide_symbol or is_asked_for or _PICTURE.match(first) is not None


def _continues(grapheme: str, following: str) -> bool:
    return bool(
        unicodedata.category(following).startswith("M")
        or _CONTINUES.match(following)
        or _FLAG.fullmatch(grapheme + following)
        or (grapheme.endswith(JOINER) and is_emoji(grapheme) and not following.isspace())
    )
