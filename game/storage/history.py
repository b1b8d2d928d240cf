"""history.jsonl: every finished round. It is read once, and `Records` then kept up to date."""

from datetime import datetime, timedelta

from game.engine import Side
from game.match.events import Standing
from game.match.match import Match, ModeName
from game.match.recording import Seating
from game.match.records.records import Records
from game.match.records.stored_round import (
    StoredRound,
    competitors,
    stored_names,
)
from game.match.records.wording import who_leads
from game.storage import history_line
from game.storage.background import Background
from game.storage.fields import Fields
from game.storage.folder import Folder
from game.storage.json_lines import JsonLines
from game.storage.names import Corrections, NameChange, Names

FILE_NAME = "history.jsonl"


class _Reading:
    """The lines so far, under the names that their players have today."""

    def __init__(self, corrections: Corrections) -> None:
        self.records = Records()
        self._corrections = corrections
        self.lines = 0
        self.latest = _now()  # unless a round is dated later
        self._long_ago = (self.latest - timedelta(days=2)).isoformat()

    def add(self, line: Fields) -> None:
        stored = history_line.decode(line)
        self.lines += 1
        if stored.date > self._long_ago:  # comparing the text spares most lines the slow part
            self.latest = max(self.latest, stored.when)

        def today(name: str) -> str:
            return self._corrections.apply(name, stored, self.lines)

        x, o = map(today, stored.names)
        if (x, o) != stored.names:
            stored.names = x, o
            if stored.mode is ModeName.ONLINE:
                stored.opponent = x if stored.side is Side.O else o
        if stored.party is not None:
            stored.party = tuple(Standing(today(name), wins) for name, wins in stored.party)
            stored.everyone = tuple(map(today, stored.everyone))
        self.records.add(stored)


class History:
    def __init__(self, folder: Folder) -> None:
        self.names = Names(folder)
        self.file = JsonLines(folder, FILE_NAME, self._new_reading)
        self._records: Records | None = None
        self._corrections = Corrections([])
        self._loader: Background | None = None

    @property
    def records(self) -> Records | None:
        """None while the history is being read. It never waits, so a screen can ask each frame."""
        if self._records is None:
            self.refresh()
        return self._records

    def refresh(self) -> None:
        """Takes in what any copy of the game has added. A long read goes on in the background."""
        if self._loader and self._loader.is_alive():
            return
        if (self._loader or self._records) and not self._is_outdated():
            self._records = self.file.total().records
        else:
            self.file.start_again()
            self._records, self._loader = None, Background(self.names.file.load, self.file.load)

    def load(self) -> Records:
        """Waits until all is read."""
        if self._loader:
            self._loader.join()
        if self._is_outdated():
            self.file.start_again()
        self._records = self.file.total().records
        return self._records

    def rounds(self) -> list[StoredRound]:
        """Oldest first."""
        return list(self.load().rounds)

    def add(self, match: Match, seating: Seating, round_id: str = "") -> None:
        """Saves the match's finished round."""
        self.append(history_line.describe(match, seating, round_id))

    def append(self, stored: StoredRound) -> None:
        self.file.append(history_line.encode(stored))
        if self._records:
            self.refresh()

    def who_leads(self, seating: Seating) -> str:
        """Who leads between these two, in a sentence. Empty until the history is read."""
        if self.records is None:
            return ""
        mode, side, spell = seating.mode, seating.side, self._corrections.spelling
        x_name, o_name = map(spell, stored_names(seating.names, side, seating.opponent, mode))
        x, o = competitors((x_name, o_name), side, seating.level, mode)
        return who_leads(self.records.ledger, x, o, side and (x if side is Side.X else o))

    def renaming(self, name: str, becomes: str) -> NameChange:
        """A rename that covers all that was played until now, whatever the clock said then."""
        self.load()
        reading = self.file.total()
        latest = max(reading.latest, _now())
        return NameChange(latest.isoformat(), name, becomes, reading.lines)

    def _new_reading(self) -> _Reading:
        self._corrections = Corrections(self.names.file.load().renames)
        return _Reading(self._corrections)

    def _is_outdated(self) -> bool:
        return self.names.renames() != self._corrections.renames or self.file.was_edited()


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)
