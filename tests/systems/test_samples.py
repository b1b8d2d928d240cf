"""A real window on a copy of each folder that a release has stored, started by run.py."""

import shutil
import subprocess
import sys

import pytest

from tests.desktop import Desktop, eventually
from tests.namespaces import ROOT, Program

SAMPLES = ROOT / "tests" / "storage" / "samples"
FOLDERS = sorted({path.parent for path in SAMPLES.glob("*/**/*") if path.is_file()})
RUN = sys.executable, ROOT / "run.py"


@pytest.mark.parametrize("sample", FOLDERS, ids=lambda path: path.relative_to(SAMPLES).as_posix())
def test_the_game_opens_records_and_plays_on(sample, tmp_path):
    data = shutil.copytree(sample, tmp_path / "data")
    options = "--events", "--size", "960x540", "--interface", "127.0.0.1", "--data-dir", data
    with Desktop() as desktop, Program(*RUN, *options, env=desktop.env) as game:
        game.expect("ready")
        desktop.key("F2", "Next", "Tab", "Escape")

        def has_moved():
            assert game.process.poll() is None, "the game has ended"
            desktop.key("Return", *"123456789")  # Continue, or else the way to a new match
            return game.all("moved")

        eventually(has_moved)
        game.process.terminate()
        assert game.finish() == 0
    history = subprocess.run([*RUN, "history", "--data-dir", data], capture_output=True, text=True)
    assert (history.returncode, history.stderr) == (0, "")
