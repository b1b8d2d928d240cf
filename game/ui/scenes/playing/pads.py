"""Which gamepad plays which side, when several share a screen."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.engine import Side
from game.match.modes.mode import Mode
from game.ui.input.gamepads import Gamepads
from game.ui.input.intents import DIRECTIONS, Action, Intent, Press

_PLAYING = {*DIRECTIONS, Action.CHOOSE, Action.NEXT, Action.PREVIOUS}


class PadSides:
    """For two, the first pad is X. A party hands its pads around, so there a pad takes the side
    for which it first moves in each round.
    """

    def __init__(self, mode: Mode, pads: Gamepads) -> None:
        self._mode, self._pads = mode, pads
        self._taken: dict[Side, int] = {}

    def release(self) -> None:
        self._taken.clear()

    def must_wait(self, intent: Intent) -> bool:
        if not isinstance(intent, Press) or intent.pad is None or not self._applies:
            return False
        pad, mover = intent.pad, self._mode.match.to_move
        if self._is_party:
            is_others = self._taken.get(mover, pad) != pad or self._taken.get(mover.other) == pad
        else:
            is_others = list(Side)[pad % 2] is not mover
        return is_others and not _PLAYING.isdisjoint(intent.actions)

    @contextmanager
    def watching(self, intent: Intent) -> Iterator[None]:
        """Around the handling of an intent, to see whether it makes a move."""
        match = self._mode.match
        mover, plies = match.to_move, len(match.round.moves)
        yield
        if isinstance(intent, Press) and intent.pad is not None and len(match.round.moves) > plies:
            self._taken[mover] = intent.pad

    @property
    def numbers(self) -> dict[Side, int]:
        """Of the pad that plays each side, from 1."""
        pads = self._taken if self._is_party else {Side.X: 0, Side.O: 1}
        return {side: pad + 1 for side, pad in pads.items()} if self._applies else {}

    @property
    def _is_party(self) -> bool:
        seating = self._mode.seating
        return seating is not None and seating.party is not None

    @property
    def _applies(self) -> bool:
        return self._mode.player is None and self._pads.count > 1
