"""A saved game as the text of its file, and back. The file may have been edited, so it is checked.

`SavedGame` is the format. Only its rounds are written another way: as their moves.
"""

from typing import NamedTuple

import msgspec

from game.engine import Rules, Side, write_round
from game.i18n import NP_
from game.match.awards import Played
from game.match.events import Reason, RoundOver
from game.match.match import Count, ModeName, Snapshot, replay
from game.match.recording import SavedGame
from game.match.records.stored_round import StoredRound
from game.storage import fields, history_line
from game.storage.fields import Fields
from game.storage.saved_party import check_couch

VERSION = 2


class Save(NamedTuple):
    """What a file holds. One with neither part is no file."""

    game: SavedGame | None = None
    unrecorded: StoredRound | None = None  # the game's last result, until the history has it


class FinishedRound(msgspec.Struct):
    moves: str
    winner: Side | None
    reason: Reason
    dealt: Count = 0
    players: tuple[str, str] = (Side.X.value, Side.O.value)  # their ids
    slips: tuple[Count, Count] = (0, 0)
    assisted: bool = True  # version 1 does not say, so its rounds earn no award

    def played(self, rules: Rules) -> Played:
        round_ = replay(self.moves, rules, self.winner, self.reason)
        result = RoundOver(round_, self.winner, self.reason, self.dealt)
        return Played(result, self.players, self.slips, self.assisted)


class _Moves(msgspec.Struct):
    """The parts of a snapshot that have to be replayed."""

    rules: Rules
    round: str
    ended: tuple[Side | None, Reason] | None = None
    rounds: list[FinishedRound] = []


class _Parts(msgspec.Struct):
    game: Fields | None
    unrecorded: Fields | None = None


class _SavedSnapshot(msgspec.Struct):
    snapshot: Fields


class SaveEncoder:
    """It keeps the text of the finished rounds, so that a move costs the same in any round."""

    def __init__(self) -> None:
        self._rounds: tuple[Played, ...] = ()
        self._texts: list[msgspec.Raw] = []

    def encode(self, save: Save) -> bytes:
        game = save.game and msgspec.structs.asdict(save.game)
        if game and save.game:
            game["snapshot"] = self._snapshot(save.game.snapshot)
        unrecorded = save.unrecorded and history_line.encode(save.unrecorded)
        file = {"format": "continue", "version": VERSION, "game": game, "unrecorded": unrecorded}
        return msgspec.json.encode(file) + b"\n"

    def _snapshot(self, snapshot: Snapshot) -> Fields:
        known = len(self._rounds) if snapshot.rounds[: len(self._rounds)] == self._rounds else 0
        self._texts[known:] = map(_text_of, snapshot.rounds[known:])
        self._rounds = snapshot.rounds
        moves = {"round": write_round(snapshot.round), "rounds": self._texts}
        return {"rules": snapshot.round.rules} | vars(snapshot) | moves


def _text_of(played: Played) -> msgspec.Raw:
    result, players, slips, assisted = played
    moves = write_round(result.round)
    finished = FinishedRound(
        moves, result.winner, result.reason, result.dealt, players, slips, assisted
    )
    return msgspec.Raw(msgspec.json.encode(finished))


def decode(file: Fields) -> Save:
    """Raises `ValueError`."""
    parts = fields.convert(file, _Parts)
    unrecorded = history_line.decode(parts.unrecorded) if parts.unrecorded else None
    if parts.game is None:
        return Save(None, unrecorded)
    board = fields.convert(parts.game, _SavedSnapshot).snapshot
    moves = fields.convert(board, _Moves)
    replayed = {
        "round": replay(moves.round, moves.rules, *moves.ended or (None, None)),
        "rounds": tuple(each.played(moves.rules) for each in moves.rounds),
    }
    snapshot = fields.convert(board | replayed, Snapshot)
    return Save(checked(fields.convert(parts.game | {"snapshot": snapshot}, SavedGame)), unrecorded)


def checked(game: SavedGame) -> SavedGame:
    """Raises `ValueError` unless its parts fit each other."""
    snapshot = game.snapshot
    needs = {
        ModeName.LOCAL: game.couch,
        ModeName.COMPUTER: game.level,
        ModeName.ARCADE: game.arcade,
    }
    if needs.get(game.mode) is None:
        raise ValueError(NP_("cause", "no opponent"))
    if snapshot.first_to and max(snapshot.score) > snapshot.first_to:
        raise ValueError(NP_("cause", "the score is beyond the match's length"))
    deal = replay("".join(map(str, snapshot.deal)), snapshot.round.rules, None, None).moves
    if not all(a == b for a, b in zip(snapshot.round.moves, deal, strict=False)):
        raise ValueError(NP_("cause", "the deal doesn't fit the moves"))
    if game.couch:
        check_couch(game.couch, snapshot)
    return game
