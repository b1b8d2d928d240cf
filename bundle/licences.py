"""Gathers the licences of all that a build holds, going by the files that were really packed."""

import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from configparser import ConfigParser
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

UNKNOWN = "Licence not known"

_HERE = Path(__file__).parent
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\bl?gpl\b", re.IGNORECASE)
_PYTHON_ITSELF = re.compile(r"(lib)?python", re.IGNORECASE)
_INTRODUCTION = """\
The game comes with the software below. The files named are in this folder.
Each library is unchanged, and is a separate file that you can replace with your own build of it.
"""


def write(folder: Path, packed: list[tuple[Path, str]]) -> None:
    """`packed` has the source of each file, and PyInstaller's word for its kind."""
    folder.mkdir(parents=True)
    entries = [_python(folder), *_packages(folder, packed), *_libraries(folder, packed)]
    (folder / "README.txt").write_text("\n".join([_INTRODUCTION, *entries]), "utf-8")


def _python(folder: Path) -> str:
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    texts = {text.name: text for home in homes for text in home.glob("LICENSE*.txt")}
    names = _copy(texts, folder, "python")
    return _entry(f"Python {platform.python_version()}", *names)


def _packages(folder: Path, packed: list[tuple[Path, str]]) -> Iterator[str]:
    sources = {source for source, _ in packed}
    used = {
        package.name: package
        for package in distributions()
        if any(Path(str(file.locate())) in sources for file in package.files or ())
    }
    used["pyinstaller"] = distribution("pyinstaller")  # the program begins with its bootloader
    for name, package in sorted(used.items()):
        names = _copy(_texts(package), folder, name)
        terms = package.metadata.get_all("License-Expression", [])
        yield _entry(f"{name} {package.version}", *terms, *names)


def _texts(package: Distribution) -> dict[str, Path]:
    return {
        "/".join(part for part in file.parts[1:] if part != "licenses"): Path(str(file.locate()))
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    }


def _libraries(folder: Path, packed: list[tuple[Path, str]]) -> Iterator[str]:
    table = ConfigParser()
    table.read(_HERE / "libraries.ini", "utf-8")
    files = {source.name for source, kind in packed if kind in ("BINARY", "EXTENSION", "DATA")}
    unknown = {source.name for source, kind in packed if kind == "BINARY"}
    for title in table.sections():
        library = table[title]
        if held := {name for name in files if _matches(name, library["files"].split())}:
            unknown -= held
            texts = {name: _HERE / "licences" / name for name in library.get("texts", "").split()}
            names = _copy(texts, folder, "libraries")
            yield _entry(title, library["licence"], *names, f"Source: {library['source']}")
    yield from (_entry(name) for name in sorted(unknown) if not _PYTHON_ITSELF.match(name))


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name.lower().removeprefix("lib"), each.lower()) for each in patterns)


def _copy(texts: dict[str, Path], folder: Path, subfolder: str) -> list[str]:
    for name, source in texts.items():
        (folder / subfolder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / subfolder / name)
    return [f"{subfolder}/{name}" for name in texts]


def _entry(title: str, *lines: str) -> str:
    if not lines:
        print(f"{UNKNOWN}: {title}. See docs/download.md.", file=sys.stderr)
    return "\n    ".join([title, *(lines or [UNKNOWN])]) + "\n"
