"""The source on a Windows Python, under Wine. `.ci/run windows` runs these."""

import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.namespaces import ROOT, Network
from tests.systems.player import ROUND, WINE, Player, start_bot

RENDER = """
import pathlib, sys
from tests.ui.driver import use_dummy_display
from tests.ui.gallery import render_screens
use_dummy_display()
list(render_screens(pathlib.Path(sys.argv[1]), [(1280, 720)]))
"""
BLOCK = 16  # pixels a side. Averaging hides the single pixels by which two FreeTypes differ.
TOLERANCE = 32  # of 255, in a block's red, green or blue
# These show a random ID or port, or a real clock, so a part of each differs from run to run.
LIVE = re.compile("searching|waiting|online-|reconnecting|overdue|seat-|opponent-|records-|notice")
LIVE_SHARE = 0.06


@pytest.fixture
def hosts():
    with Network() as network:
        yield network.lan(2)


@pytest.fixture
def player(hosts, tmp_path):
    with Player(hosts[0], tmp_path, WINE, "--keep-network", "python", ROOT / "run.py") as started:
        yield started


def test_every_screen_looks_as_it_does_on_linux(tmp_path):
    linux, windows = tmp_path / "linux", tmp_path / "windows"
    renderers = [
        subprocess.Popen([*python, "-c", RENDER, folder], cwd=ROOT)
        for python, folder in (([sys.executable], linux), ([WINE, "python"], windows))
    ]
    assert [renderer.wait() for renderer in renderers] == [0, 0]
    screens = sorted(path.relative_to(linux) for path in linux.rglob("*.png"))
    assert len(screens) > 50
    shares = {path.stem: share_that_differs(linux / path, windows / path) for path in screens}
    wrong = [name for name, share in shares.items() if share > LIVE_SHARE * bool(LIVE.match(name))]
    assert not wrong, f"{len(wrong)} of {len(screens)} screens in {tmp_path} differ: {wrong}"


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


def test_linux_finds_a_match_on_windows_by_its_id(player, hosts):
    game = player.open("--host")
    bot = start_bot(hosts[1], "--join", game.expect("hosting")["id"], "--rounds", "1")
    assert player.play_online(game, 1) == [bot.expect("round_over")]


def share_that_differs(*paths):
    first, second = (np.asarray(Image.open(path).reduce(BLOCK), int) for path in paths)
    return (abs(first - second).max(axis=2) > TOLERANCE).mean()
