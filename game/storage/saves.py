"""The unfinished games that Continue resumes, each replaced at every move.

There is a slot for each mode, and one for a party. arcade.json holds the run, and continue.json the
match that was played last. When another slot takes that file, its match is first renamed to
continue-SLOT.json.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec

from game.ai.opponent import Level
from game.engine import Rules, Side, write_round
from game.match.arcade import LIVES, RunState
from game.match.awards import Played
from game.match.events import Reason, RoundOver
from game.match.match import MAX_FIRST_TO, MAX_SLIP_LIMIT, ModeName, Snapshot, replay
from game.match.party.state import CouchState
from game.match.recording import SavedGame
from game.match.records.stored_round import Count
from game.match.stages import STAGES
from game.storage import disk, fields
from game.storage.encoding import to_text
from game.storage.notices import NewerVersion, Notices
from game.storage.saved_party import FirstCouch, check_couch

VERSION = 2  # only a match on the couch needs it
SAVED_MODES = (ModeName.LOCAL, ModeName.COMPUTER, ModeName.ARCADE)

_PARTY = "party"
_SLOTS = (*(mode.value for mode in SAVED_MODES), _PARTY)


class Saves:
    def __init__(self, data_dir: Path, notices: Notices) -> None:
        self._folder = data_dir
        self._notices = notices
        self._unsaved: dict[str, SavedGame | None] = {}  # by slot, oldest first; None clears one

    def games(self) -> list[SavedGame]:
        """The one that was played last comes first."""
        latest = dict(reversed(self._unsaved.items()))
        paths = dict.fromkeys([*map(self._main, _SLOTS), *map(self._spare, _SLOTS)])
        for path in sorted(paths, key=_changed_at, reverse=True):
            if game := self._load(path):
                latest.setdefault(_slot_of(game), game)
        return [game for game in latest.values() if game]

    def get(self, mode: ModeName) -> SavedGame | None:
        """Of a party and a match for two, the one that was played last."""
        return next((game for game in self.games() if game.mode is mode), None)

    def save(self, game: SavedGame) -> None:
        self._change(_slot_of(game), game)

    def clear(self, mode: ModeName, is_party: bool = False) -> None:
        self._change(_PARTY if is_party else mode.value, None)

    def flush(self) -> None:
        for slot, game in list(self._unsaved.items()):
            with self._notices.saving(self._main(slot)), disk.locked(self._folder):
                self._write(slot, game)
                del self._unsaved[slot]

    def _change(self, slot: str, game: SavedGame | None) -> None:
        self._unsaved.pop(slot, None)
        self._unsaved[slot] = game
        self.flush()

    def _main(self, slot: str) -> Path:
        return self._folder / ("arcade.json" if slot == ModeName.ARCADE.value else "continue.json")

    def _spare(self, slot: str) -> Path:
        return self._folder / f"continue-{slot}.json"

    def _write(self, slot: str, game: SavedGame | None) -> None:
        """In an order that leaves each slot its old game or its new one after a kill."""
        main, spare = self._main(slot), self._spare(slot)
        held, has_spare = self._read_or_set_aside(main), self._read_or_set_aside(spare)
        holder = _slot_of(held) if held else None
        if game:
            keep_as = self._spare(holder) if holder and holder != slot else None
            if keep_as:
                self._read_or_set_aside(keep_as)
            # Waiting for the disk at every move would drop frames.
            disk.replace(main, _encode(game), durable=False, keep_as=keep_as)
        if has_spare:
            disk.remove(spare)
        if not game and holder == slot:
            disk.remove(main)

    def _load(self, path: Path) -> SavedGame | None:
        try:
            return _read(path)
        except NewerVersion as error:
            self._notices.add(str(error))
        except OSError as error:
            self._notices.cannot_read(path, error)
        except ValueError:
            with self._notices.saving(path), disk.locked(self._folder):
                return self._read_or_set_aside(path)  # another copy may have replaced it
        return None

    def _read_or_set_aside(self, path: Path) -> SavedGame | None:
        try:
            return _read(path)
        except ValueError as error:
            disk.set_aside(path, error, self._notices)
            return None


class _Pair(msgspec.Struct, rename="upper"):
    x: Count
    o: Count


class _Run(msgspec.Struct):
    stage: Annotated[int, msgspec.Meta(ge=1, le=len(STAGES))]
    lives: Annotated[int, msgspec.Meta(ge=0, le=LIVES)]
    score: Count
    settled: bool
    turn_ms: Count


class _Finished(msgspec.Struct):
    moves: str
    winner: Side | None
    reason: Reason
    dealt: Count = 0
    players: tuple[str, str] | None = None  # their ids. Version 1 has none
    slips: tuple[Count, Count] | None = None
    assisted: bool = True  # version 1 does not say, so its rounds earn no award


class _Record(msgspec.Struct, kw_only=True):
    """A saved game as its file has it."""

    mode: ModeName
    level: Level | None = None
    rules: Rules
    moves: str
    first_to: Annotated[int, msgspec.Meta(ge=1, le=MAX_FIRST_TO)] | None = None
    score: _Pair
    slips: _Pair
    lifted: bool  # Memory: the mover has picked up their oldest mark
    assisted: bool
    winner: Side | None = None
    reason: Reason | None = None
    arcade: Any = None  # a `_Run`, which takes its level from its stage
    opening_ceded: bool = False  # the computer opened in the player's place
    round_id: str = ""
    deal: str = ""  # the round's dealt moves, played or not
    slip_limit: Annotated[int, msgspec.Meta(ge=1, le=MAX_SLIP_LIMIT)] | None = None
    rounds: list[_Finished] = []  # of a match that has a length
    couch: CouchState | None = None


def _slot_of(game: SavedGame) -> str:
    return _PARTY if game.is_party else game.mode.value


def _encode(game: SavedGame) -> bytes:
    snapshot = game.snapshot
    winner, reason = snapshot.ended or (None, None)
    record = _Record(
        mode=game.mode,
        level=game.level,
        rules=snapshot.round.rules,
        moves=write_round(snapshot.round),
        first_to=snapshot.first_to,
        score=_Pair(*snapshot.score),
        slips=_Pair(*snapshot.slips),
        lifted=snapshot.lifted,
        assisted=snapshot.assisted,
        winner=winner,
        reason=reason,
        arcade=game.arcade,
        opening_ceded=game.opening_ceded,
        round_id=game.round_id,
        deal="".join(map(str, snapshot.deal)),
        slip_limit=snapshot.slip_limit,
        rounds=[
            _Finished(write_round(r.round), r.winner, r.reason, r.dealt, players, slips, helped)
            for r, players, slips, helped in snapshot.rounds
        ],
        couch=game.couch,
    )
    header = {"format": "continue", "version": VERSION if game.couch else 1}
    return json.dumps(header | msgspec.to_builtins(record)).encode() + b"\n"


def _read(path: Path) -> SavedGame | None:
    """Raises `NewerVersion`, `ValueError` or `OSError`."""
    text = to_text(disk.read_small(path))
    if not text.strip():
        return None
    if fields.version_in(text) > VERSION:
        raise NewerVersion(path)
    line = fields.parse(text)
    saved = fields.convert(line, _Record)
    if saved.mode not in SAVED_MODES or (saved.mode is ModeName.COMPUTER and saved.level is None):
        raise ValueError("no opponent")
    if saved.first_to and max(saved.score.x, saved.score.o) > saved.first_to:
        raise ValueError('bad "score"')
    if not all(a == b for a, b in zip(saved.moves.removeprefix("O:"), saved.deal, strict=False)):
        raise ValueError('bad "deal"')
    snapshot = Snapshot(
        replay(saved.moves, saved.rules, saved.winner, saved.reason),
        saved.first_to,
        score=(saved.score.x, saved.score.o),
        slips=(saved.slips.x, saved.slips.o),
        lifted=saved.lifted,
        assisted=saved.assisted,
        ended=(saved.winner, saved.reason) if saved.reason else None,
        deal=replay(saved.deal, saved.rules, None, None).moves,
        slip_limit=saved.slip_limit,
        rounds=tuple(
            Played(
                RoundOver(
                    replay(r.moves, saved.rules, r.winner, r.reason), r.winner, r.reason, r.dealt
                ),
                r.players or (Side.X.value, Side.O.value),
                r.slips or (0, 0),
                r.assisted,
            )
            for r in saved.rounds
        ),
    )
    run = None
    if saved.mode is ModeName.ARCADE:
        state = saved.arcade if isinstance(saved.arcade, dict) else {}
        run = RunState(**msgspec.structs.asdict(fields.convert(state, _Run)))
    couch = saved.couch if saved.mode is ModeName.LOCAL else None
    if saved.mode is ModeName.LOCAL:
        if couch is None:
            couch, snapshot = fields.convert(line, FirstCouch).migrate(snapshot)
        check_couch(couch, snapshot)
    return SavedGame(
        saved.mode, snapshot, saved.level, run, saved.opening_ceded, saved.round_id, couch
    )


def _changed_at(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0
