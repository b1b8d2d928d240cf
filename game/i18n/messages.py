"""Puts a message into the language that is being spoken, and fills in its blanks."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from game.i18n.catalogues import ENGLISH, catalogue

RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
ISOLATES = "\u2068", "\u2069"  # what is between them has its own direction, as in HTML's <bdi>

_screen_language = ENGLISH
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def screen_language() -> str:
    return _screen_language


def set_screen_language(code: str) -> None:
    global _screen_language
    _screen_language = code


def language() -> str:
    """The big screen's, except within `speaking`."""
    return _spoken.get() or _screen_language


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Speaks another language for a while, on this thread only. None is the big screen's."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


class Text(str):
    """A message for later. As a string it is English, and `_` or `translated` translates it."""

    message: str
    context: str
    plural: tuple[str, int] | None  # with the count that chooses the form
    blanks: Mapping[str, object]

    def __str__(self) -> "Text":
        return self  # so that `str(error)` can still be translated


def _(message: str, /, **blanks: object) -> str:
    """Translates a literal, or a message that was marked with `N_`, `NP_` or `NN_`."""
    if not isinstance(message, Text):
        return _fill(catalogue(language()).gettext(message), message, blanks)
    blanks = {**message.blanks, **blanks}
    if message.plural:
        return ngettext(message.message, *message.plural, **blanks)
    if message.context:
        return pgettext(message.context, message.message, **blanks)
    return _(message.message, **blanks)


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    return _fill(catalogue(language()).pgettext(context, message), message, blanks)


def ngettext(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """`count` chooses the form, and fills the blank `{count}`."""
    template = catalogue(language()).ngettext(singular, plural, count)
    return _fill(template, singular if count == 1 else plural, {"count": count, **blanks})


def N_(message: str, /, **blanks: object) -> Text:  # noqa: N802 (gettext's usual name)
    """Marks a message without translating it yet. Blanks can be given now or then."""
    return _text(message, "", None, blanks)


def NP_(context: str, message: str, /, **blanks: object) -> Text:  # noqa: N802
    """`pgettext`, for later."""
    return _text(message, context, None, blanks)


def NN_(singular: str, plural: str, count: int, /, **blanks: object) -> Text:  # noqa: N802
    """`ngettext`, for later."""
    return _text(singular, "", (plural, count), {"count": count, **blanks})


def translated(text: str) -> str:
    """Translates a `Text`, and leaves any other string alone, such as a player's own words."""
    return _(text) if isinstance(text, Text) else text


def number(value: int) -> str:
    """With its thousands set apart, as a blank such as `{score:,}` also is."""
    # Translators: what stands between thousands, as in 12,500.
    return f"{value:,}".replace(",", pgettext("thousands", ","))


class _Number(int):
    def __format__(self, spec: str) -> str:
        return number(int(self)) if spec == "," else super().__format__(spec)


def _text(
    message: str, context: str, plural: tuple[str, int] | None, blanks: Mapping[str, object]
) -> Text:
    english = plural[0] if plural and plural[1] != 1 else message
    text = Text(english.format_map(blanks) if blanks else english)
    text.message, text.context, text.plural, text.blanks = message, context, plural, blanks
    return text


def _fill(template: str, english: str, blanks: Mapping[str, object]) -> str:
    if not blanks:
        return template
    values = {name: _local(value) for name, value in blanks.items()}
    try:
        return template.format_map(values)
    except (LookupError, ValueError, AttributeError, TypeError):  # a translator's slip
        return english.format_map(values)


def _local(value: object) -> object:
    if isinstance(value, Text):
        return _(value)
    if isinstance(value, str) and RIGHT_TO_LEFT.search(value):  # or it reorders the sentence
        return value.join(ISOLATES)
    return _Number(value) if type(value) is int else value
