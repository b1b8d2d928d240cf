"""A copy of the game for the tests to race and kill: `player.py FOLDER NAME ROUNDS`.

It prints "ready", waits for a line, and then announces each round's number, as --events would.
"""

import sys
from functools import partial
from pathlib import Path

from game.storage import writer
from tests.storage.copies import Copy, add_score


def main(folder, name, rounds):
    game = Copy(Path(folder)).couch(name, "Rival")
    print("ready", flush=True)
    sys.stdin.readline()
    for number in range(1, int(rounds) + 1):
        game.win("X")
        add_score(game.store, name, number)
        game.store.change(**{f"{name}_name": str(number)})
        game.store.after_saving(partial(print, number, flush=True))
        if number % 5 == 0:
            writer.wait()
    game.close()
    sys.exit("\n".join(game.store.take_notices()) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
