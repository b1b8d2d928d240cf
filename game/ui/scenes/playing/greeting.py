"""Says who leads as two rivals sit down, since an endless match has no result screen to do it."""

from dataclasses import replace

from game.match.match import ModeName
from game.match.modes.mode import Mode
from game.match.modes.view import View
from game.match.recording import Recordable
from game.storage.history import History

_BETWEEN_RIVALS = (ModeName.LOCAL, ModeName.COMPUTER, ModeName.ONLINE)


class Greeting:
    def __init__(self, mode: Mode, history: History) -> None:
        self._mode, self._history = mode, history
        self._is_due = not (mode.resumed or mode.match.first_to)

    def add_to(self, view: View) -> View:
        mode = self._mode
        self._is_due &= not (mode.match.is_begun or mode.match.result)
        if not (self._is_due and isinstance(mode, Recordable)) or view.note:
            return view
        if mode.seating.mode not in _BETWEEN_RIVALS or mode.seating.party is not None:
            return view
        return replace(view, note=self._history.lead(mode.seating))
