"""Where a failure is shown, for each way of starting the game."""

import subprocess
import sys

import pytest

from tests.desktop import PATIENCE, Desktop, eventually

LINE = b"ttt-infinite: it broke badly\n"
pytestmark = pytest.mark.slow


def fail(setup, *arguments):
    report = "from game.cli.failure import report; report('it broke\\n  badly')"
    return [sys.executable, "-c", f"import sys; {setup}; {report}", *arguments]


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as started:
        yield started


@pytest.mark.parametrize(
    ("command", "errors"),
    [
        pytest.param(fail("sys.stderr = None"), subprocess.PIPE, id="no console on Windows"),
        pytest.param(fail("sys.frozen = True"), subprocess.PIPE, id="double click"),
        pytest.param(fail("sys.frozen = True", "--mute"), subprocess.DEVNULL, id="shortcut"),
    ],
)
def test_with_no_terminal_it_waits_in_a_dialog(desktop, command, errors):
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stderr=errors, env=desktop.env
    ) as game:
        try:
            eventually(lambda: "Tic Tac Toe Infinite" in desktop.run("wmctrl", "-l"))
            desktop.key("Return")
            assert game.wait(PATIENCE) == 0
        finally:
            game.kill()


@pytest.mark.parametrize("command", [fail("pass"), fail("sys.frozen = True", "--mute")])
def test_a_script_gets_the_line_and_no_dialog(desktop, command):
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "timeout": PATIENCE}
    assert subprocess.run(command, env=desktop.env, **options).stderr == LINE


def test_with_no_display_either_there_is_just_the_line(desktop):
    env = {name: value for name, value in desktop.env.items() if name != "DISPLAY"}
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "timeout": PATIENCE}
    done = subprocess.run(fail("sys.frozen = True"), env=env, **options)
    assert (done.returncode, done.stderr) == (0, LINE)
