"""history.jsonl: every finished round, saved as it ends and read only when asked for."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from pathlib import Path
from threading import Thread

from game.engine import Side
from game.match.events import Standing
from game.match.match import Match, ModeName
from game.match.recording import Seating
from game.storage import stored_round
from game.storage.json_lines import JsonLines
from game.storage.names import Names
from game.storage.notices import Notices
from game.storage.records import Records, add_up
from game.storage.stored_round import StoredRound, implied_id

FILE_NAME = "history.jsonl"

# A busy thread keeps the interpreter for 5 ms each time that the main thread lets go of it, as it
# does at every blit, which stalls a frame for over 100 ms. So the loader often sleeps a moment.
_WORK_SECONDS = 0.0005
_SLEEP_SECONDS = 0.00005


class History:
    def __init__(self, data_dir: Path, notices: Notices) -> None:
        self.names = Names(data_dir, notices)
        self.last_match_id = ""  # of the round that this copy of the game added last
        self._file = JsonLines(data_dir / FILE_NAME, notices)

    def add(
        self,
        match: Match,
        seating: Seating,
        round_id: str = "",
        replaces: bool = False,
        match_id: str = "",
    ) -> None:
        """Saves the match's finished round. `StoredRound` explains the last three arguments."""
        self._file.append(stored_round.encode(match, seating, round_id, replaces, match_id))
        self.last_match_id = match_id

    def flush(self) -> None:
        self._file.flush()
        self.names.flush()

    def rounds(self) -> list[StoredRound]:
        """Oldest first."""
        return _each_once(self._read())

    def load(self) -> Records:
        return add_up(self.rounds())

    def load_in_background(self) -> Future[Records]:
        """Cancelling the future stops the reading, at any stage."""
        future: Future[Records] = Future()

        def load() -> None:
            with suppress(InvalidStateError):  # it was cancelled
                try:
                    rounds = _each_once(_with_pauses(self._read(), future))
                    future.set_result(add_up(_with_pauses(rounds, future)))
                except Exception as error:
                    future.set_exception(error)

        # An executor's thread would make quitting wait for the end of the file.
        Thread(target=load, name="history", daemon=True).start()
        return future

    def _read(self) -> Iterator[StoredRound]:
        """Every line, under the names that its players have today."""
        today = self.names.corrections().apply
        for stored in self._file.read(stored_round.decode):
            x, o = seated = stored.names
            x, o = stored.names = today(x, stored.date), today(o, stored.date)
            if stored.mode is ModeName.ONLINE and stored.names != seated:
                stored.opponent = x if stored.side is Side.O else o
            if stored.party:
                stored.party = tuple(
                    Standing(today(name, stored.date), wins) for name, wins in stored.party
                )
            yield stored


def _each_once(lines: Iterable[StoredRound]) -> list[StoredRound]:
    """Keeps one line of a round that ended more than once."""
    rounds: list[StoredRound] = []
    places: dict[str, int] = {}
    for stored in lines:
        if stored.round_id not in places:
            places[stored.round_id or implied_id(stored.mode, stored.notation)] = len(rounds)
            rounds.append(stored)
        elif stored.replaces:
            rounds[places[stored.round_id]] = stored
    return rounds


def _with_pauses(rounds: Iterable[StoredRound], future: Future[Records]) -> Iterator[StoredRound]:
    pause_at = 0.0
    for stored in rounds:
        if time.perf_counter() > pause_at:
            if future.cancelled():
                return
            time.sleep(_SLEEP_SECONDS)
            pause_at = time.perf_counter() + _WORK_SECONDS
        yield stored
