import shutil
from pathlib import Path

import pytest

from game.engine import Rules, read_round
from game.match.match import Match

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


@pytest.fixture
def played():
    def play(notation, rules=Rules.INFINITE):
        round_ = read_round(notation, rules)
        match = Match(rules)
        match.start(round_.starter)
        for cell in round_.moves:
            match.play(match.to_move, cell)
        return match

    return play
