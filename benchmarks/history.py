"""What a long history costs, beside an empty one: `python -m benchmarks.history`."""

import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from game.ai.opponent import Level, Opponent
from game.engine import Rules, Side
from game.match.match import Match, ModeName
from game.match.recording import Seating
from game.storage import history_line
from game.storage.store import Store

ROUNDS = 100_000
REPEATS = 200
FRAME_SECONDS = 1 / 60
RELEASES_A_FRAME = 10  # how often a frame lets go of the interpreter, as each blit and flip does

_DISTINCT_ROUNDS = 300


def fill(data_dir: Path, rounds: int) -> None:
    """Adds rounds against the computer to the folder's history, ten minutes apart."""
    random = Random(1)
    played = [_line(random) for _ in range(min(rounds, _DISTINCT_ROUNDS))]
    first = datetime(2024, 1, 1).astimezone()
    lines = (
        random.choice(played)
        | {
            "date": (first + timedelta(minutes=10 * number)).isoformat(),
            "round_id": f"{number:016x}",
        }
        for number in range(rounds)
    )
    if rounds:
        Store(data_dir).history.file.append(*lines)


def _line(random: Random) -> dict[str, object]:
    rules, level = random.choice(list(Rules)), random.choice(list(Level))
    match = _play(rules, level, random)
    match.slips[Side.X] = random.randrange(3) if rules.must_pick else 0
    return history_line.encode(
        history_line.describe(match, Seating(ModeName.COMPUTER, Side.X, level))
    )


def _play(rules: Rules, level: Level, random: Random) -> Match:
    match = Match(rules)
    players = {Side.X: Opponent(Level.SHARP, random), Side.O: Opponent(level, random)}
    while match.result is None:
        match.play(match.to_move, players[match.to_move].choose(match.position))
    return match


def _medians_ms(*actions: Callable[[], object]) -> list[float]:
    """Takes the actions in turn, so that a busy moment slows them all alike."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(REPEATS):
        for action, taken in zip(actions, times, strict=True):
            start = time.perf_counter()
            action()
            taken.append(time.perf_counter() - start)
    return [1000 * statistics.median(taken) for taken in times]


def _stalls_ms(until: Callable[[], bool]) -> list[float]:
    """How long after it was due each frame of a 60 Hz loop was finished."""
    stalls: list[float] = []
    while not stalls or not until():
        due = time.perf_counter() + FRAME_SECONDS
        time.sleep(FRAME_SECONDS)
        for _ in range(RELEASES_A_FRAME):
            time.sleep(0)
        stalls.append(1000 * (time.perf_counter() - due))
    return stalls


def _report(figure: str, measured: float, baseline: float) -> None:
    print(f"{figure:<45}{measured:>9.2f} ms{baseline:>9.2f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        long, empty = Store(Path(folder, "long")), Store(Path(folder, "empty"))
        fill(long.data_dir, ROUNDS)
        for store in (long, empty):
            store.change(tutorial_seen=True)
        print(f"{f'With {ROUNDS:,} stored rounds':<45}{'measured':>12}{'baseline':>12}")

        _report(
            "Open the store, beside no rounds",
            *_medians_ms(
                lambda: Store(long.data_dir).saves.games(),
                lambda: Store(empty.data_dir).saves.games(),
            ),
        )
        match = _play(Rules.INFINITE, Level.SHARP, Random(1))
        seating = Seating(ModeName.COMPUTER, Side.X, Level.SHARP)
        _report(
            "Save a round, beside a new history",
            *_medians_ms(
                lambda: long.history.add(match, seating),
                lambda: empty.history.add(match, seating),
            ),
        )

        start = time.perf_counter()
        long.load_in_background()
        busy = _stalls_ms(until=lambda: long.history.records is not None)
        end = time.perf_counter()
        idle = _stalls_ms(until=lambda: time.perf_counter() > end + (end - start))
        _report("Longest stall as Records loads, beside idle", max(busy), max(idle))
        _report("Median stall, beside idle", statistics.median(busy), statistics.median(idle))
        print(f"Records loaded {len(long.history.rounds()):,} rounds in {end - start:.1f} s.")


if __name__ == "__main__":
    main()
