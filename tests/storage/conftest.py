import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"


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
