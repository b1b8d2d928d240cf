"""Where the sprite sources, the phones' page, the translations and the fonts are."""

from pathlib import Path

import fontpkg_chakra_petch  # type: ignore[import-untyped]
import fontpkg_play  # type: ignore[import-untyped]

_PACKAGE = Path(__file__).resolve().parent


def sprite_path(name: str) -> Path:
    return _folder() / "sprites" / f"{name}.svg"


def page_path(name: str) -> Path:
    return _folder() / "page" / name


def locale_folder() -> Path:
    return _folder() / "locale"


def font_path(weight: str) -> Path:
    return Path(fontpkg_chakra_petch.ROOT) / "files" / f"ChakraPetch-{weight}.ttf"


def cyrillic_font_path(bold: bool) -> Path:
    return Path(fontpkg_play.ROOT) / "files" / f"Play-{'Bold' if bold else 'Regular'}.ttf"


def _folder() -> Path:
    """A wheel carries assets/ inside the package, and a checkout has it alongside."""
    installed = _PACKAGE / "_assets"
    return installed if installed.is_dir() else _PACKAGE.parent / "assets"
