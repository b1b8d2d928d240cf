"""The source on a Windows Python, under Wine. `.ci/run windows` runs these."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.desktop import eventually
from tests.namespaces import ROOT, Network
from tests.systems.player import ROUND, WINE, Player, start_bot

BLOCK = 16  # pixels a side. Averaging hides the single pixels by which two FreeTypes differ.
TOLERANCE = 32  # of 255, in a block's red, green or blue
LIVE_SHARE = 0.08  # of a screen whose digits differ, since it shows a random ID or a real clock


@pytest.fixture
def hosts():
    with Network() as network:
        yield network.lan(2)


@pytest.fixture
def player(hosts, tmp_path):
    with Player(hosts[0], tmp_path, WINE, "--keep-network", "python", ROOT / "run.py") as started:
        yield started


def test_every_screen_looks_as_it_does_on_linux(tmp_path):
    screens, unlike = compare_screens(tmp_path)
    assert len(screens) > 50
    assert not unlike, f"of {len(screens)} screens in {tmp_path}"


def test_the_comparison_notices_the_sprites_of_the_first_release(tmp_path):
    _, unlike = compare_screens(tmp_path, "--released-sprites")
    assert "main" in unlike


def test_a_round_is_played_in_a_real_window(player):
    game = player.open("--mode", "local")
    player.play_both_sides(game, ROUND)
    assert game.expect("round_over")["winner"] == "X"
    player.close_window(game)
    assert player.history() == [ROUND]


def test_a_match_on_linux_is_found_by_its_id_and_played_to_the_end(player, hosts):
    bot = start_bot(hosts[1], "--host", "--first-to", "2")
    game = player.open("--join", bot.expect("hosting")["id"])
    rounds = player.play_online(game, 2)
    player.close_window(game)
    assert bot.finish() == 0
    assert rounds == bot.all("round_over")
    assert [each["winner"] for each in rounds] == ["X", "X"]


def test_linux_finds_a_match_on_windows_by_its_copied_id(player, hosts):
    game = player.open("--host")
    game_id = game.expect("hosting")["id"]
    player.key("ctrl+c")
    eventually(lambda: player.run("xclip", "-o", "-selection", "clipboard") == game_id)
    bot = start_bot(hosts[1], "--join", game_id, "--rounds", "1")
    assert player.play_online(game, 1) == [bot.expect("round_over")]


def compare_screens(folder, *options):
    """Returns the names of all the screens, and of those that differ."""
    linux, windows = folder / "linux", folder / "windows"
    renderers = [
        subprocess.Popen([*python, "-m", "tests.systems.screens", into, *options], cwd=ROOT)
        for python, into in (([sys.executable], linux), ([WINE, "python"], windows))
    ]
    assert [renderer.wait() for renderer in renderers] == [0, 0]
    screens = sorted(path.stem for path in linux.glob("*.bmp"))
    return screens, [name for name in screens if not are_alike(linux / name, windows / name)]


def are_alike(*screens):
    texts = {Path(f"{screen}.txt").read_text("utf-8") for screen in screens}
    words = {re.sub(r"\d+", "0", text) for text in texts}
    first, second = (np.asarray(Image.open(f"{each}.bmp").reduce(BLOCK), int) for each in screens)
    share_that_differs = (abs(first - second).max(axis=2) > TOLERANCE).mean()
    return len(words) == 1 and share_that_differs <= (LIVE_SHARE if len(texts) > 1 else 0)
