"""Reads a round from the clipboard, for Review."""

from game.engine import IllegalMove, NotationError, Rules, read_round
from game.ui.desktop import clipboard
from game.ui.requests import ReviewPasted
from game.ui.services import Services


def review_pasted(ui: Services) -> ReviewPasted | None:
    """Notation doesn't name its rules: those under which the round is finished are likeliest."""
    text, readings, problems = clipboard.paste(), [], []
    for rules in Rules:
        try:
            readings.append(read_round(text, rules))
        except (NotationError, IllegalMove) as error:
            problems.append(f"That is not a round: {error}.")
    if not readings or not readings[0].moves:
        ui.notices.answer(problems[0] if problems else "Copy a round first, such as 2758913675421.")
        return None
    return ReviewPasted(max(readings, key=lambda round_: round_.position.is_over))
