"""Readers of standard output that are slow, stuck or gone."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.cli import output
from game.cli.output import BackgroundWriter

ROOT = Path(__file__).parents[2]
EVENTS = 5000  # several times what a pipe holds
STREAM = f"""
import sys
from game.cli.stream import print_event
from game.engine import Side
from game.match.events import Slipped
for number in range({EVENTS}):
    print_event(Slipped(Side.X, number))
print("played on", file=sys.stderr, flush=True)
"""


@pytest.fixture
def python():
    started = []

    def start(*arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen([sys.executable, *arguments], cwd=ROOT, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.mark.slow
def test_unread_events_stop_neither_play_nor_quitting(python):
    game = python("-c", STREAM)
    assert (game.wait(timeout=30), game.stderr.read()) == (0, "played on\n")


def test_a_late_reader_gets_every_event_in_order(python):
    game = python("-c", STREAM)
    assert game.stderr.readline() == "played on\n"
    assert [json.loads(line)["cell"] for line in game.stdout] == list(range(EVENTS))


def test_play_goes_on_when_the_reader_of_events_closes(python):
    game = python("-c", STREAM)
    game.stdout.close()
    assert (game.wait(timeout=30), game.stderr.read()) == (0, "played on\n")


@pytest.mark.parametrize(
    "command", [["analyse", "5"], ["history", "--data-dir", "tests/storage/samples/v1"]]
)
def test_a_command_ends_quietly_when_its_reader_closes(python, command):
    process = python("-m", "game", *command)
    process.stdout.close()
    assert (process.wait(timeout=30), process.stderr.read()) == (0, "")


def test_lines_beyond_the_limit_are_dropped_and_the_earlier_ones_kept(monkeypatch):
    monkeypatch.setattr(output, "MAX_WAITING_LINES", 10)
    source, sink = os.pipe()
    writer = BackgroundWriter(sink)
    writer.write("x" * 1_000_000)
    with os.fdopen(source) as reader, ThreadPoolExecutor() as pool:
        reader.read(1)  # the thread is now stuck in that line
        for number in range(20):
            writer.write(str(number))
        text = pool.submit(reader.read)
        writer.close()
        os.close(sink)
        assert text.result().split()[1:] == [str(number) for number in range(10)]


@pytest.mark.slow
def test_quitting_waits_for_a_reader_that_is_slow_but_reading(python):
    game = python("-c", STREAM)
    game.stderr.readline()
    lines = 0
    for lines, _ in enumerate(game.stdout, start=1):
        if lines % 500 == 0:
            time.sleep(output.STALLED_SECONDS / 4)
    assert lines == EVENTS
