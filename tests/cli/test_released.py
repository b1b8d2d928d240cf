"""What version 1.0 printed, which scripts rely on. The transcripts must never be edited.

A JSON object may gain fields, an error may gain words at its end, and new events may appear.
"""

import json
import re
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from tests.desktop import Desktop, game_command
from tests.namespaces import Program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def transcripts(name):
    lines = (Path(__file__).parent / "released" / name).read_text("utf-8").splitlines()
    return pytest.mark.parametrize(
        "released", [json.loads(line) for line in lines], ids=lambda t: " ".join(t["arguments"])
    )


def without_additions(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: without_additions(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def meaning(line):
    """Leaves out the version's number and the machine's time zone."""
    if not line.startswith("{"):
        return re.sub(r"^(ttt-infinite) \d+(\.\d+)+$", r"\1 VERSION", line)
    fields = json.loads(line)
    return fields | ({"date": datetime.fromisoformat(fields["date"])} if "date" in fields else {})


@transcripts("commands.jsonl")
def test_a_command_prints_what_it_did(released):
    done = subprocess.run(
        [sys.executable, "-m", "game", *released["arguments"]],
        cwd=ROOT,
        input=released.get("input", "").encode(released.get("encoding", "utf-8")),
        capture_output=True,
        timeout=60,
    )
    assert done.returncode == released["status"]
    now = [meaning(line) for line in done.stdout.decode().splitlines()]
    then = [meaning(line) for line in released["output"]]
    assert without_additions(now, then) == then
    for error, start in zip(done.stderr.decode().splitlines(), released["errors"], strict=True):
        assert error.startswith(start)


@transcripts("events.jsonl")
def test_a_local_round_has_the_events_that_it_had(released, tmp_path):
    then = released["events"]
    command = game_command(tmp_path, *released["arguments"])
    with Desktop() as desktop, Program(*command, env=desktop.env) as game:
        game.expect("ready")
        desktop.key(*released["keys"])
        for event in then[1:]:
            game.expect(event["event"])
    known = {"ready", "round_started", "moved", "slip", "undone", "round_over"}
    now = [event for event in game.events if event["event"] in known]
    assert without_additions(now, then) == then
