"""The mode in docs/architecture.md does what that page says."""

import re
from pathlib import Path

from game.engine import Side
from game.match.events import Reason, RoundOver
from game.match.modes.requests import Play

MANUAL = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")


def test_the_example_mode_is_shown_played_and_recorded(game):
    example = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], example)
    game.app.ui.nav.open(Play(example["BlitzMode"]()))
    game.play("2")
    game.wait(3)
    [result] = game.heard(RoundOver)
    assert (result.winner, result.reason) == (Side.X, Reason.TIME)
    assert [each.name for each in game.app.store.records.history()[0].players] == ["Ann", "Bob"]
    game.click("next")
    assert "BOB TO MOVE" in game.text
