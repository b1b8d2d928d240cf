"""A full table beside a match for two: the host's frames, and how soon a move reaches everyone.

The host is the game's real window at 1080p. Seven copies, which poll 60 times a second, play in one
other process, and 16 watching phones are HTTP clients in another. All share loopback and the
machine's cores. A move is timed from the host's board to the last device. It needs Linux, Xvfb and
openbox.
"""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep
from typing import Any

from benchmarks.online import FRAME, HERE, MOVES, joined
from game.match.events import Moved
from game.match.modes.mode import CommandId
from game.match.names import MAX_PLAYERS
from game.match.roster import MAX_PEOPLE
from game.net.address import Target
from game.net.options import Options
from tests.desktop import Desktop
from tests.namespaces import Program
from tests.phones.client import Client

THINKING_SECONDS = 0.1
RESULT_SECONDS = 0.5  # for the winning line to be drawn
SCANNING_SECONDS = 3.0  # from the code's appearing to the first guest

Seen = dict[tuple[int, ...], float]  # when a device first had each step


def play(target: Target, count: int) -> list[Seen]:
    random = Random(2)
    seen: dict[Any, Seen] = {joined(Options(HERE), target): {} for _ in range(count)}
    first = next(iter(seen))
    while len(first.heard(Moved)) < MOVES and not first.failure:
        sleep(FRAME)
        for copy, times in seen.items():
            copy.update(FRAME)
            if step := copy.table.hosts_step:
                waited = perf_counter() - times.setdefault(step, perf_counter())
                if copy.table.mover == copy.player and waited >= THINKING_SECONDS:
                    if not copy.match.position.is_over:
                        copy.choose(random.choice(copy.match.position.legal_moves))
                elif waited >= RESULT_SECONDS and copy.player in copy.table.unready:
                    copy.press(CommandId.READY)
    sleep(RESULT_SECONDS)
    for copy in seen:
        copy.mode.close()
        copy.connection.wait_closed()
    return list(seen.values())


def watch(url: str) -> Seen:
    seen: Seen = {}
    with closing(Client(url).listen()) as phone:
        phone.order(name="")
        for name, page in phone.events():
            if name == "closed":
                break
            if name == "page" and page.get("step"):
                seen.setdefault(tuple(page["step"]), perf_counter())
    return seen


def watch_together(url: str, count: int) -> list[Seen]:
    sleep(SCANNING_SECONDS)  # so that the copies have the places at the board
    with ThreadPoolExecutor(max(1, count)) as threads:
        return list(threads.map(watch, [url] * count))


def delays(moves: list[Any], devices: list[Seen]) -> list[float]:
    return [
        max(min(at for had, at in seen.items() if had >= tuple(step)) for seen in devices) - made
        for step, made in moves
    ]


def measure(copies: int, phones: int, *options: str) -> float:
    """Returns the 99th percentile of the host's frames."""
    command = [sys.executable, "-m", "benchmarks.table_host", 1 + copies + phones, *options]
    with (
        Desktop((1920, 1080)) as desktop,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        Program(*command, env=desktop.env) as host,
    ):
        hosting = host.expect("hosting")
        sleep(SCANNING_SECONDS)
        watching = pool.submit(watch_together, hosting["url"], phones)
        devices = play(Target(hosting["id"], HERE, hosting["port"]), copies) + watching.result()
        figures = host.expect("figures")
    moves = figures["moves"][: MOVES - 1]
    rows = {"the host's frame": figures["frames"], "a move to the last": delays(moves, devices)}
    if phones:
        rows["  of the copies"] = delays(moves, devices[:copies])
        rows["  of the phones"] = delays(moves, devices[copies:])
    print(f"Copies: {copies}, watching phones: {phones}")
    for label, seconds in rows.items():
        typical, high = median(seconds) * 1000, quantiles(seconds, n=100)[98] * 1000
        print(f"  {label:20}{typical:8.2f} ms, 99th percentile {high:7.2f} ms")
    return quantiles(map(float, figures["frames"]), n=100)[98]


def main() -> None:
    two = measure(1, 0)
    full = measure(MAX_PLAYERS - 1, MAX_PEOPLE - MAX_PLAYERS, "--party", "stays-on")
    print(f"The target for a move is 2 frames, or {2000 * FRAME:.0f} ms")
    print(f"The 99th-percentile frame is {full / two:.2f} times as long; the target is 1.5")


if __name__ == "__main__":
    main()
