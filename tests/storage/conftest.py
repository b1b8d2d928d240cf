import os
import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"
FROZEN = SAMPLES.with_name("frozen")
_FILES = [path for path in SAMPLES.glob("*/**/*") if path.is_file()]
FOLDERS = sorted({path.parent.relative_to(SAMPLES).as_posix() for path in _FILES})


def copy_sample(name, folder):
    """The saves count as played in the order of their names, but for one that a kill caught."""
    folder.mkdir(exist_ok=True)
    files = sorted(path for path in (SAMPLES / name).iterdir() if path.is_file())
    files.sort(key=lambda path: b'"unrecorded": {' in path.read_bytes())
    for age, path in enumerate(files):
        os.utime(shutil.copy(path, folder), (1e9 + age, 1e9 + age))
    return folder


@pytest.fixture
def v1(tmp_path):
    """A data folder as version 1 of each format wrote it. The samples must never be edited."""
    return Path(shutil.copytree(SAMPLES / "v1", tmp_path / "v1"))


@pytest.fixture
def v1_1(tmp_path):
    """The same formats, with round ids and a save for each mode."""
    return Path(shutil.copytree(SAMPLES / "v1.1", tmp_path / "v1.1"))


@pytest.fixture
def v1_2(tmp_path):
    """With saved games of version 2. The game was killed as the last round ended."""
    return Path(shutil.copytree(SAMPLES / "v1.2", tmp_path / "v1.2"))
