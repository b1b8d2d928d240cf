"""All the rounds that were played, added up as they come."""

from game.match.match import ModeName
from game.match.records.form import Form
from game.match.records.rivalries import Ledger
from game.match.records.stored_match import StoredMatch
from game.match.records.stored_round import StoredRound


class Records:
    """A round can come again, with the id that it had: undone, or with another result.

    Matches and rivalries then take the new result, as the screen did. `rounds`, and with them the
    streak, take it only if it `replaces` the first.
    """

    def __init__(self) -> None:
        self.rounds: list[StoredRound] = []  # oldest first
        self.matches: list[StoredMatch] = []  # in the order in which they began
        self.ledger = Ledger()
        self.form = Form()
        self.has_faced_the_computer = False
        self._by_match_id: dict[str, StoredMatch] = {}
        self._by_round: dict[str, StoredMatch | None] = {}  # None for a round that is undone

    def add(self, stored: StoredRound) -> None:
        self.has_faced_the_computer |= stored.mode is ModeName.COMPUTER
        if stored.round_id not in self._by_round:
            self._count(stored, at=len(self.rounds))
        else:
            match = self._by_round[stored.round_id]
            if match:
                self._leave_match(match, stored.round_id)
            if stored.replaces:
                at = _index_of(stored.round_id, self.rounds) if match else len(self.rounds)
                del self.rounds[at : at + 1]
                self._count(stored, at)
        self._by_round[stored.key] = None if stored.undone else self._join_match(stored)

    def _count(self, stored: StoredRound, at: int) -> None:
        if not stored.undone:
            self.rounds.insert(at, stored)
        self.form.recount(self.rounds, at)

    def _join_match(self, stored: StoredRound) -> StoredMatch:
        if stored.match_id:
            match = self._by_match_id.get(stored.match_id)
        else:
            match = self.matches[-1] if self.matches else None
        if match and match.rounds and match.goes_on_with(stored):
            match.rounds.append(stored)
        else:
            match = self._by_match_id[stored.match_id] = StoredMatch([stored])
            self.matches.append(match)
        self.ledger.count(stored, 1)
        return match

    def _leave_match(self, match: StoredMatch, round_id: str) -> None:
        self.ledger.count(match.rounds.pop(_index_of(round_id, match.rounds)), -1)
        if not match.rounds:
            places = reversed(range(len(self.matches)))
            del self.matches[next(at for at in places if self.matches[at] is match)]


def _index_of(round_id: str, rounds: list[StoredRound]) -> int:
    """Searches from the end, where the round nearly always is. Past the end if it is not there."""
    places = reversed(range(len(rounds)))
    return next((at for at in places if rounds[at].key == round_id), len(rounds))
