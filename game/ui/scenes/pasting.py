"""Reads a round from the clipboard, for Review."""

from game.engine import IllegalMove, NotationError, Rules, read_round
from game.i18n import N_
from game.ui.desktop import clipboard
from game.ui.requests import ReviewPasted
from game.ui.services import Services

_NOTHING_COPIED = N_("Copy a round first, such as 2758913675421.")
_NOT_A_ROUND = N_(
    "That is not a round. A round lists the cells played, from 1 to 9, such as 2758913675421."
)
_BREAKS_RULES = N_("That is not a round: one of its moves breaks the rules.")


def review_pasted(ui: Services) -> ReviewPasted | None:
    """Notation doesn't name its rules, so this prefers rules under which the round is finished."""
    text, readings, problems = clipboard.paste(), [], []
    for rules in Rules:
        try:
            readings.append(read_round(text, rules))
        except (NotationError, IllegalMove) as error:
            problems.append(_BREAKS_RULES if isinstance(error, IllegalMove) else _NOT_A_ROUND)
    if not readings or not readings[0].moves:
        ui.banners.answer(problems[0] if problems else _NOTHING_COPIED)
        return None
    return ReviewPasted(max(readings, key=lambda round_: round_.position.is_over))
