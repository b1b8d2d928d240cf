"""A copy of the game for the tests to race and kill: `player.py FOLDER NAME ROUNDS`.

It prints "ready", waits for a line, and then prints each round's number once it is recorded.
"""

import sys
from pathlib import Path

from game.engine import Rules, Side
from game.match.match import Match, ModeName
from game.match.recording import Seating
from game.storage.store import Store
from tests.storage.copies import for_two


def main(folder, name, rounds):
    store, match = Store(Path(folder)), Match(Rules.INFINITE)
    print("ready", flush=True)
    sys.stdin.readline()
    for number in range(1, int(rounds) + 1):
        match.start()
        for cell in (1, 4, 2, 5, 3):
            match.play(match.to_move, cell)
        store.history.add(match, Seating(ModeName.ONLINE, Side.X, opponent=f"{name} {number}"))
        store.saves.save(for_two(match.snapshot()))
        store.progress.add_high_score(name, number, 1)
        store.change(**{f"{name}_name": str(number)})
        print(number, flush=True)
    sys.exit("\n".join(store.take_notices()) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
