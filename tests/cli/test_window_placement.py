"""Where the real window opens and returns to, under a real window manager."""

import signal
import time
from contextlib import contextmanager

import pytest

from tests.desktop import Desktop, TwoMonitors, eventually, game_command
from tests.namespaces import Program
from tests.programs import require

pytestmark = pytest.mark.slow


@contextmanager
def playing(desktop, data_dir, *arguments):
    with Program(*game_command(data_dir, "--mute", *arguments), env=desktop.env) as game:
        game.expect("ready")
        yield game
        game.process.send_signal(signal.SIGTERM)
        assert game.finish() == 0


def comes_to_rest(desktop, area):
    def stays():
        before = desktop.area()
        time.sleep(0.4)
        return before == area == desktop.area()

    eventually(stays)


def drag(desktop, left, top, width, height):
    """Returns where the inside of the window ends up, which is below its title bar."""
    desktop.run("xdotool", "windowsize", "--sync", desktop.window(), width, height)
    desktop.run("xdotool", "windowmove", "--sync", desktop.window(), left, top)
    time.sleep(1)  # a hand takes this long to do the next thing
    return desktop.area()


def toggle_maximised(desktop):
    require("wmctrl")
    desktop.run("wmctrl", "-r", ":ACTIVE:", "-b", "toggle,maximized_vert,maximized_horz")


def is_maximised(desktop):
    return "MAXIMIZED_VERT" in desktop.run("xprop", "-id", desktop.window(), "_NET_WM_STATE")


def test_fullscreen_takes_the_monitor_that_the_window_is_on(tmp_path):
    with TwoMonitors() as desktop:
        monitors = desktop.monitors()
        with playing(desktop, tmp_path):
            area = drag(desktop, 1500, 200, 1400, 800)
            for _ in range(2):
                desktop.key("F11")
                comes_to_rest(desktop, (1280, 0, 1920, 1080))
                assert desktop.monitors() == monitors
                desktop.key("F11")
                comes_to_rest(desktop, area)
            desktop.key(*["F11"] * 5)
            comes_to_rest(desktop, (1280, 0, 1920, 1080))
        with playing(desktop, tmp_path):
            comes_to_rest(desktop, (1280, 0, 1920, 1080))
            desktop.key("F11")
            comes_to_rest(desktop, area)
        assert desktop.monitors() == monitors


def test_the_window_opens_where_it_was_left_and_does_not_creep(tmp_path):
    with Desktop() as desktop:
        with playing(desktop, tmp_path):
            area = drag(desktop, 60, 90, 700, 500)
        for _ in range(2):
            with playing(desktop, tmp_path):
                comes_to_rest(desktop, area)


def test_a_maximised_window_stays_so_and_keeps_its_smaller_self(tmp_path):
    with Desktop() as desktop:
        with playing(desktop, tmp_path):
            small = drag(desktop, 60, 90, 700, 500)
            toggle_maximised(desktop)
            eventually(lambda: desktop.area()[2] == 1280)
            large = desktop.area()
            for area in ((0, 0, 1280, 900), large):
                desktop.key("F11")
                comes_to_rest(desktop, area)
            assert is_maximised(desktop)
            window = desktop.window()
            desktop.run("xdotool", "windowminimize", "--sync", window, "sleep", 0.5)
            desktop.run("xdotool", "windowactivate", "--sync", window, "sleep", 0.5)
            desktop.key("F11")
            comes_to_rest(desktop, (0, 0, 1280, 900))
        with playing(desktop, tmp_path):
            comes_to_rest(desktop, (0, 0, 1280, 900))
            desktop.key("F11")
            comes_to_rest(desktop, large)
        with playing(desktop, tmp_path):
            comes_to_rest(desktop, large)
            assert is_maximised(desktop)
            toggle_maximised(desktop)
            comes_to_rest(desktop, small)


@pytest.mark.parametrize("left_at", [(200, 100, 2048, 1152), (1700, 900, 800, 450)])
def test_a_window_from_a_larger_screen_fits_a_smaller_one(tmp_path, left_at):
    with Desktop((2560, 1440)) as desktop, playing(desktop, tmp_path):
        drag(desktop, *left_at)
    with Desktop((1366, 768)) as desktop, playing(desktop, tmp_path):
        left, top, width, height = desktop.area()
        assert 0 < left < left + width < 1366
        assert 0 < top < top + height < 768
        assert width >= 800
