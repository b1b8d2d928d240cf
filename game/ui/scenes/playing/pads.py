"""Which gamepad plays which side, when several share a screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from game.engine import Side
from game.match.modes.mode import Mode
from game.match.modes.party import PartyMode
from game.match.modes.view import Card, View
from game.ui.input.gamepads import Gamepads
from game.ui.input.intents import DIRECTIONS, Action, Intent, Press

_PLAYING = {*DIRECTIONS, Action.CHOOSE, Action.NEXT, Action.PREVIOUS}


class PadSides:
    """For two, the first pad is X. A party hands its pads around, so there a pad takes the side
    for which it first moves in each round.
    """

    def __init__(self, mode: Mode, pads: Gamepads) -> None:
        self._mode, self._pads = mode, pads
        self._is_party = isinstance(mode, PartyMode)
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

    def add_to(self, view: View) -> View:
        if not self._applies:
            return view
        numbers = self._taken if self._is_party else {Side.X: 0, Side.O: 1}
        panels = list(view.panels)
        for index, card in enumerate(panels):
            if isinstance(card, Card) and card.side in numbers:
                footer = " · ".join(filter(None, (f"Pad {numbers[card.side] + 1}", card.footer)))
                panels[index] = card._replace(footer=footer)
        return replace(view, panels=tuple(panels))

    @property
    def _applies(self) -> bool:
        return self._mode.player is None and self._pads.count > 1
