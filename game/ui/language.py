"""Sets the big screen's language, if this computer can draw it."""

from game import i18n
from game.assets import font_path
from game.storage.setting_types import AUTO
from game.ui import theme
from game.ui.desktop.system_fonts import font_for
from game.ui.desktop.system_language import system_languages


def apply_language(choice: str) -> list[str]:
    """`choice` is a value of the setting. Returns any notice, which has to be in English."""
    code = (i18n.best_language(system_languages()) or i18n.ENGLISH) if choice == AUTO else choice
    i18n.set_screen_language(i18n.ENGLISH)
    try:
        i18n.catalogue(code)
    except (OSError, ValueError, LookupError, StopIteration):
        return [f"{code}.po is not a valid translation file, so the game is in English."]
    if not _can_draw(code):
        name = i18n.language_names(code).english
        return [f"This computer has no font for {name}. Install one, and start the game again."]
    i18n.set_screen_language(code)
    return []


def listed_name(code: str) -> str:
    """A language's own name, or its English one if there is no font for that."""
    names = i18n.language_names(code)
    return names.own if _can_draw(code) else names.english


def _can_draw(code: str) -> bool:
    name = i18n.language_names(code).own
    return name.isascii() or font_for(name, str(font_path(theme.BODY.weight))) is not None
