"""What a long history or a long match costs, beside a new one: `python -m benchmarks.history`."""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from game.ai.opponent import Level, Opponent
from game.engine import Rules, Side
from game.match.events import Standing
from game.match.match import Match, ModeName
from game.match.recording import Seating
from game.storage import history_line
from game.storage.store import Store
from game.ui import loop
from tests.ui.driver import Driver, use_dummy_display

ROUNDS = 100_000
LONG_MATCH = 200
REPEATS = 40
FRAME_SECONDS = 1 / 60
RELEASES_A_FRAME = 10  # how often a frame lets go of the interpreter, as each blit and flip does

_DISTINCT_ROUNDS = 300
_PARTY = "Ann", "Bob", "Cat", "Dan"
_OPENER_WINS = "14253"


def fill(data_dir: Path, rounds: int) -> None:
    """Adds rounds ten minutes apart, and as many names and ratings as any rounds could leave."""
    random, store = Random(1), Store(data_dir)
    played = [_line(random) for _ in range(min(rounds, _DISTINCT_ROUNDS))]
    first = datetime(2024, 1, 1).astimezone()
    store.history.file.append(
        *(
            random.choice(played)
            | {
                "date": (first + timedelta(minutes=10 * number)).isoformat(),
                "round_id": f"{number:016x}",
                "match_id": f"{number // 5:012x}",
            }
            for number in range(rounds)
        )
    )
    store.names.file.append(*({"used": random.sample(_PARTY, 2)} for _ in range(rounds)))
    store.progress.ratings_file.append(
        *({"rules": "infinite", "rating": 900, "round_id": f"{n:016x}"} for n in range(rounds))
    )


def _line(random: Random) -> dict[str, object]:
    match, level = Match(random.choice(list(Rules))), random.choice(list(Level))
    players = {Side.X: Opponent(Level.SHARP, random), Side.O: Opponent(level, random)}
    while match.result is None:
        match.play(match.to_move, players[match.to_move].choose(match.position))
    x, o = random.sample(_PARTY, 2)
    everyone = tuple(Standing(name, random.randrange(3)) for name in _PARTY)
    in_a_party = Seating(ModeName.LOCAL, names=(x, o), party=(), everyone=everyone)
    seating = random.choice([in_a_party, Seating(ModeName.COMPUTER, Side.X, level)])
    return history_line.encode(history_line.describe(match, seating))


class Sitting:
    """The whole game on one folder. Each figure is of an input and the next step, unpainted."""

    def __init__(self, data_dir: Path, rounds_played: int = 0) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        self._game = game = Driver(data_dir, (1280, 720))
        self._is_long = rounds_played > 0
        game.change(tutorial_seen=True, players=_PARTY, first_to=99, countdown=False)
        game.change(level=Level.ADAPTIVE, computer_rules=Rules.INFINITE)
        game.app.store.history.load()
        game.click("local", "start")
        for _ in range(rounds_played):
            game.play(_OPENER_WINS)
            self._next_round()
        game.app.router.home()

    def take_turn(self) -> None:
        game = self._game
        game.click("local")
        self._click("+ Player", "add")
        game.key("escape")
        game.click("start")
        self._click("Start", "yes" if game.canvas.control("yes") else "")
        if self._is_long:  # no move was made, so the long match is still the saved one
            game.app.router.home()
            game.click("local", "continue party")
            assert len(game.match.rounds) >= LONG_MATCH - 1
        game.wait(1)
        game.play(_OPENER_WINS[:3])
        for figure, cell in zip(("A move", "A round's end"), _OPENER_WINS[3:], strict=True):
            with self._timing(figure):
                game.key(cell)
        self._next_round()
        game.app.router.home()
        self._end_a_rated_round()

    def _end_a_rated_round(self) -> None:
        game = self._game
        game.click("computer", "start")
        if game.canvas.control("yes"):
            game.click("yes")
        for cell in _OPENER_WINS[:-1]:
            game.match.play(game.match.to_move, int(cell))
        with self._timing("A rated round's end"):
            game.key(_OPENER_WINS[-1])
        game.app.router.home()

    def _next_round(self) -> None:
        self._game.wait(1)
        self._game.click("next")

    def _click(self, figure: str, control: str) -> None:
        if control:
            with self._timing(figure):
                self._game.click(control)

    @contextmanager
    def _timing(self, figure: str) -> Iterator[None]:
        app = self._game.app
        app.draw()
        start = time.perf_counter()
        yield
        app.update(loop.STEP)
        app.scene.lay_out()
        self.times[figure].append(1000 * (time.perf_counter() - start))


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
    print(f"{figure:<45}{measured:>9.2f} ms{baseline:>9.2f} ms{measured / baseline:>8.2f}")


def _measure_loading(data_dir: Path) -> None:
    store, start = Store(data_dir), time.perf_counter()
    store.load_in_background()
    busy = _stalls_ms(until=lambda: store.history.records is not None)
    end = time.perf_counter()
    idle = _stalls_ms(until=lambda: time.perf_counter() > end + (end - start))
    print(f"{len(store.history.rounds()):,} rounds are read in {end - start:.1f} s.")
    _report("Longest stall meanwhile, beside idle", max(busy), max(idle))
    _report("Median stall, beside idle", statistics.median(busy), statistics.median(idle))


def main() -> None:
    use_dummy_display()
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder, "history"), ROUNDS)
        _measure_loading(Path(folder, "history"))
        new = Sitting(Path(folder, "new"))
        long = {
            f"After {ROUNDS:,} rounds": Sitting(Path(folder, "history")),
            f"From a party's round {LONG_MATCH}": Sitting(Path(folder, "match"), LONG_MATCH - 1),
        }
        for sitting in [new, *long.values()] * REPEATS:  # so that a busy moment slows all alike
            sitting.take_turn()
        for title, sitting in long.items():
            print(f"\n{title:<45}{'median':>12}{'at the start':>13}{'ratio':>7}")
            for figure, times in sitting.times.items():
                _report(figure, statistics.median(times), statistics.median(new.times[figure]))


if __name__ == "__main__":
    main()
