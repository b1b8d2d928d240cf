"""Says who leads as two rivals sit down, since an endless match has no result screen to do it."""

from concurrent.futures import Future
from dataclasses import replace

from game.match.match import ModeName
from game.match.modes.mode import Mode
from game.match.modes.view import View
from game.match.recording import Recordable
from game.storage.history import History
from game.storage.records import Records
from game.storage.stored_round import players_in

_BETWEEN_RIVALS = (ModeName.LOCAL, ModeName.COMPUTER, ModeName.ONLINE)


class Greeting:
    def __init__(self, mode: Mode, history: History) -> None:
        self._match = mode.match
        self._lead = ""
        self._loading: Future[Records] | None = None
        if isinstance(mode, Recordable) and not (mode.resumed or mode.match.first_to):
            self._seating = seating = mode.seating
            if seating.mode in _BETWEEN_RIVALS and seating.party is None:
                self._loading = history.load_in_background()

    def update(self) -> bool:
        """Returns whether there is something new to show."""
        if self._match.is_begun or self._match.result:
            self._lead = ""
            self.close()
        elif self._loading and self._loading.done():
            ledger, self._loading = self._loading.result().ledger, None
            self._lead = ledger.lead_as_seated(players_in(self._seating), self._seating.side)
            return bool(self._lead)
        return False

    def close(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._loading = None

    def add_to(self, view: View) -> View:
        is_due = self._lead and not (view.note or self._match.is_begun)
        return replace(view, note=self._lead) if is_due else view
