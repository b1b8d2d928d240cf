"""What a long history or a long party costs, beside a new one.

python -m benchmarks.history [launch | memory | records | party ...]

It needs Linux, Xvfb and openbox, and 500 MB of temporary files.
"""

import gc
import json
import re
import statistics
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from sqlite3 import Connection
from tempfile import TemporaryDirectory

import psutil

from game.ai.opponent import Level, Opponent
from game.engine import Rules, Side
from game.match.match import Match, ModeName
from game.match.recording import FinishedRound, PartyStanding, Seating
from game.match.roster import Player
from game.storage import connection, rounds, writer
from game.ui import loop
from tests.desktop import Desktop
from tests.namespaces import Program
from tests.storage.copies import OPENER_WINS, Copy
from tests.ui.driver import Driver, use_dummy_display

LONG, HUGE, LONG_PARTY = 100_000, 1_000_000, 10_000  # rounds
LAUNCH_SECONDS = 12
REPEATS = 40
FULL_HD = 1920, 1080

_DISTINCT = 1000
_PARTY = "Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"
_CLICKS = "strip:records", "player 0", "strip:back", "matches", "next", "previous", "previous"


def fill(data_dir: Path, count: int) -> None:
    """Matches of five rounds: parties, and rated ones against the computer."""
    random, first = Random(1), datetime(2005, 1, 1).astimezone()
    played = [_played(random) for _ in range(100)]
    people = [Player(f"seat {number}", name) for number, name in enumerate(_PARTY[:4])]
    party = tuple(PartyStanding(each, 1) for each in people)
    solo = Seating.solo(ModeName.COMPUTER, "Player 1", Level.ADAPTIVE)
    path = data_dir / connection.FILE_NAME
    with closing(connection.open_to_write(path)) as sql, connection.transaction(sql, path, 0):
        for number in range(min(count, _DISTINCT)):
            x, o = random.sample(people, 2)
            seating = solo if number // 5 % 2 else Seating(ModeName.LOCAL, (x, o), party=party)
            finished = FinishedRound.of(random.choice(played), seating, f"{number:016x}")
            when = first + timedelta(minutes=10 * number)
            rounds.record(sql, finished._replace(match_id=f"{number // 5:012x}"), when)
        _repeat(sql, count)


def _repeat(sql: Connection, count: int) -> None:
    """Adds the same rows again under new ids, which is far quicker than recording new rounds."""
    matches, rated = _DISTINCT // 5, sql.execute("SELECT max(rounds) FROM ratings").fetchone()[0]
    round_, match = f"+ copy * {_DISTINCT}", f"+ copy * {matches}"
    changes = {
        "matches": {"id": match, "key": "|| '-' || copy", "last_round": round_},
        "rounds": {"id": round_, "key": "|| '-' || copy", "match": match},
        "standings": {"match": match},
        "form": {"round": round_},
        "ratings": {"rounds": f"+ copy * {rated}"},
    }
    sql.execute("CREATE TEMP TABLE copies (copy)")
    sql.executemany("INSERT INTO copies VALUES (?)", zip(range(1, count // _DISTINCT)))
    for table, changed in changes.items():
        names = [name for _, name, *_ in sql.execute(f"PRAGMA table_info({table})")]
        columns = ", ".join(f"{name} {changed.get(name, '')}" for name in names)
        sql.execute(f"INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN {table}")


def _played(random: Random) -> Match:
    match = Match(random.choice(list(Rules)))
    players = {Side.X: Opponent(Level.CASUAL, random), Side.O: Opponent(Level.ROOKIE, random)}
    while match.result is None:
        match.play(match.to_move, players[match.to_move].choose(match.position))
    return match


def _filled(data: Path, count: int) -> Path:
    if not (folder := data / str(count)).exists():
        fill(folder, count)
    return folder


def _report(figure: str, value: float, baseline: float, unit: str) -> None:
    print(f"{figure:<52}{value:9.2f} {unit:<3} beside {baseline:8.2f}  {value / baseline:5.2f}x")


def _figures(desktop: Desktop, *arguments: object) -> list[float]:
    env = desktop.env | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    with Program(sys.executable, "-m", *arguments, env=env) as program:
        return list(program.expect("figures")["values"])


def launch(desktop: Desktop, data: Path) -> None:
    """Both games run at once, so that a busy moment slows them alike."""
    game = sys.executable, "-m", "game", "--events", "--mute", "--size", "1280x720", "--data-dir"
    folders = _filled(data, LONG), data / "new"
    with ExitStack() as stack:
        programs = [stack.enter_context(Program(*game, each, env=desktop.env)) for each in folders]
        time.sleep(LAUNCH_SECONDS)
        long, new = (sum(psutil.Process(each.process.pid).cpu_times()[:2]) for each in programs)
    _report(f"CPU in the first {LAUNCH_SECONDS} s, with {LONG:,} rounds", long, new, "s")


def memory(desktop: Desktop, data: Path) -> None:
    folders = _filled(data, HUGE), data / "new"
    huge, new = (_figures(desktop, "benchmarks.history", "browse", each)[0] for each in folders)
    _report(f"Peak memory in Records, with {HUGE:,} rounds", huge, new, "MB")


def records(desktop: Desktop, data: Path) -> None:
    redraw = statistics.median(_figures(desktop, "benchmarks.bare", "redraw", *FULL_HD, 2))
    for count in (LONG, 100):
        _memory, *frames = _figures(desktop, "benchmarks.history", "browse", _filled(data, count))
        figure = f"Slowest frame in Records, with {count:,} rounds"
        _report(figure, 1000 * max(frames), 1000 * redraw, "ms")


def browse(folder: Path) -> None:
    """Opens each tab of Records. Prints the peak memory, and the time of each frame."""
    game, frames = Driver(folder, FULL_HD), []
    game.until(lambda: game.app.screen.is_steady)
    gc.freeze()  # as `loop.run` does
    for control in (*_CLICKS, "progress"):
        if game.canvas.control(control):
            press = game.find(control).press
            for step in range(40):
                start = time.perf_counter()
                if step == 0:
                    press()
                    game.app.ui.wake()
                loop.frame(game.app)
                frames.append(time.perf_counter() - start)
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    print(json.dumps({"event": "figures", "values": [int(peak) / 1024, *frames]}), flush=True)


def party(desktop: Desktop, data: Path) -> None:
    """From the key until the next screen is laid out and the move is saved."""
    use_dummy_display()
    games = []
    for count in (LONG_PARTY, 1):
        folder = data / f"party {count}"
        copy = Copy(folder).couch(*_PARTY).play("1")
        for _ in range(count - 1):
            copy.play(OPENER_WINS[1:]).press("next").play("1")
        copy.close()
        games.append(game := Driver(folder, (1280, 720)))
        game.click("continue")
    times: list[list[float]] = [[], []]
    for _ in range(REPEATS):  # in turns, so that a busy moment slows both alike
        for game, each in zip(games, times, strict=True):
            game.wait(1)
            game.app.draw()
            start = time.perf_counter()
            game.key("5")
            game.app.update(loop.STEP)
            game.app.scene.lay_out()
            writer.wait()
            each.append(1000 * (time.perf_counter() - start))
            game.match.go_back(game.match.round.after(1))
    long, first = map(statistics.median, times)
    _report(f"A move in a party's round {LONG_PARTY:,}", long, first, "ms")


def main(names: Sequence[str] = ()) -> None:
    parts = {each.__name__: each for each in (launch, memory, records, party)}
    with TemporaryDirectory() as data, Desktop() as desktop:
        for name in names or parts:
            parts[name](desktop, Path(data))


if __name__ == "__main__":
    if sys.argv[1:2] == ["browse"]:
        browse(Path(sys.argv[2]))
    else:
        main(sys.argv[1:])
