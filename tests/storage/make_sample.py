"""Plays an evening, and keeps its folder and what that shows as a release's sample.

python -m tests.storage.make_sample v2.0

Once a version is released, its sample must never change. Until then, delete it and run this again.
"""

import json
import shutil
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from game.ai.opponent import Level
from game.ai.puzzles import daily_puzzle
from game.match.faces import Face
from game.match.tips import Tip
from game.storage.settings import DEFAULT_KEYS
from game.storage.store import Store
from game.training.daily import DailyResult
from tests.storage.conftest import FROZEN, SAMPLES
from tests.storage.copies import OPENER_WINS, Copy, add_score
from tests.storage.shown import PARTS
from tests.table.evening import Evening, duel, party

DAY = date(2026, 3, 1)


def play_together(evening):
    """A match online, and a party on phones that is left in its second round."""
    host, _guest = duel(evening, first_to=1)
    evening.play(OPENER_WINS)
    host.leave()
    evening.devices.pop("Bob").store.close()
    party(evening, 4, first_to=3)
    evening.play(OPENER_WINS, "51")
    roster = evening.table.roster
    roster.set_sight(roster.named("Bob").id, 4)
    host.store.players.remember_sight("Bob", 4)
    host.leave()


def play_at_one_screen(folder):
    game = Copy(folder)
    store = game.store
    store.change(x_name="")
    game.couch("Ann", "Zoë", first_to=2).win("XOX")
    game.couch("Ann", "Player 2").win("O").close()
    game.computer(first_to=1).win("O")
    store.progress().record_tip(Tip.MEMORY)
    add_score(store, "AAA", 1200, stage=3)

    store.change(x_name="Zoë", players=("Ann", "Zoë"), music_volume=20, level=Level.SHARP)
    store.change(keys={**DEFAULT_KEYS, "undo": "z"})
    store.players.remember_face("Zoë", Face.SAGE)
    store.record_deal((5, 2, 8, 4))
    store.progress().record_tip(Tip.BLINK)
    store.progress().record_daily(DAY, DailyResult(2, solved=True))
    for solved in (False, True, True):
        store.progress().record_puzzle(daily_puzzle(DAY), solved)
    game.arcade().clear_stage().press("next").close()
    game.computer(first_to=3).win("XX").press("next").play("51").close()


def main(name):
    with TemporaryDirectory() as scratch:
        with Evening(Path(scratch)) as evening:
            evening.host.store.change(x_name="Zoë")
            play_together(evening)
        folder = evening.host.store.data_dir
        play_at_one_screen(folder)
        (SAMPLES / name).mkdir()
        for file in ("settings.ini", "records.db"):
            shutil.copyfile(folder / file, SAMPLES / name / file)
        store = Store(folder)
        shown = {part: show(store) for part, show in PARTS.items()}
        store.close()
    rows = {part: ",\n  ".join(map(json.dumps, values)) for part, values in shown.items()}
    text = ",\n".join(f' "{part}": [\n  {values}\n ]' for part, values in rows.items())
    (FROZEN / f"{name}.json").write_text(f"{{\n{text}\n}}\n")


if __name__ == "__main__":
    main(sys.argv[1])
