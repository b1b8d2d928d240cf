"""Reads a round from the clipboard, for Review."""

import re
from unicodedata import normalize

from game.engine import IllegalMove, NotationError, Round, Rules, read_round
from game.engine.notation import MAX_MOVES
from game.i18n import N_, Text
from game.ui.desktop import clipboard
from game.ui.requests import ReviewPasted
from game.ui.services import Services

_NOTHING_COPIED = N_("Copy a round first, such as 2758913675421.")
_TOO_LONG = N_("That is too long. The limit on a round's moves is {most:,}.", most=MAX_MOVES)


def review_pasted(ui: Services) -> ReviewPasted | None:
    """Notation doesn't name its rules, so this prefers rules under which the round is finished."""
    text, readings, problems = clipboard.paste(), [], []
    for rules in Rules:
        try:
            readings.append(read_round(text, rules))
        except NotationError as error:
            stray = N_(
                "That is not a round. {text} is not a cell from 1 to 9.", text=repr(error.stray)
            )
            problems.append(stray if error.stray else _TOO_LONG)
        except IllegalMove:
            problems.append(_illegal_move(text, rules))
    if not readings or not readings[0].moves:
        ui.banners.answer(problems[0] if problems else _NOTHING_COPIED)
        return None
    return ReviewPasted(max(readings, key=lambda round_: round_.position.is_over))


def _illegal_move(text: str, rules: Rules) -> Text:
    """Finds the move again, since the engine's own message is only in English."""
    position = Round.of(rules).position
    for move, cell in enumerate(map(int, re.findall("[1-9]", normalize("NFKC", text))), start=1):
        if position.is_over:
            return N_("That is not a round. It is already over before move {move:,}.", move=move)
        if position.owner(cell):
            return N_(
                "That is not a round. At move {move:,}, cell {cell} is taken.", move=move, cell=cell
            )
        position = position.play(cell)
    raise AssertionError("every move is legal")
