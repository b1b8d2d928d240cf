"""Where the data folder is, unless the command line says.

Microsoft Store Python keeps what it writes to AppData in a private folder, which Windows deletes
when that Python is removed or reset. So it uses Saved Games, where other Pythons look too.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from platformdirs import user_data_path

_NAME = "ttt-infinite"
_STORE_PYTHON = "PythonSoftwareFoundation.Python."


def default_data_dir() -> Path:
    usual = user_data_path(_NAME, appauthor=False)
    return windows_data_dir(usual) if sys.platform == "win32" else usual


def windows_data_dir(usual: Path) -> Path:
    """The first call that finds a private folder moves it. `resolve` sees through to that."""
    safe = Path.home() / "Saved Games" / _NAME
    is_store_python = _STORE_PYTHON in sys.base_prefix
    if usual.exists() and _STORE_PYTHON not in str(usual.resolve()):
        return safe if is_store_python and safe.exists() else usual
    private = list(usual.parent.glob(f"Packages/{_STORE_PYTHON}*/LocalCache/Local/{_NAME}"))
    if private and not safe.exists():
        old = usual.resolve() if usual.exists() else max(private, key=os.path.getmtime)
        try:
            _move(old, safe)
        except OSError:  # a full disk, say, or another copy of the game was quicker
            return safe if safe.exists() else old
    return safe if is_store_python or safe.exists() else usual


def _move(old: Path, new: Path) -> None:
    """`new` appears whole or not at all, and only then is `old` deleted."""
    new.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=f"{_NAME}-moving-", dir=new.parent))
    try:
        shutil.copytree(old, draft, copy_function=_copy_to_disk, dirs_exist_ok=True)
        draft.rename(new)
    finally:
        for unfinished in new.parent.glob(f"{_NAME}-moving-*") if new.exists() else [draft]:
            shutil.rmtree(unfinished, ignore_errors=True)
    shutil.rmtree(old, ignore_errors=True)


def _copy_to_disk(source: str, target: str) -> None:
    with Path(source).open("rb") as original, Path(target).open("wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    shutil.copystat(source, target)
