"""Reads version 1 of a saved game, which the releases 1.0 and 1.1 wrote."""

import zlib
from dataclasses import replace

import msgspec

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.match.arcade import RunState
from game.match.events import Reason
from game.match.match import Count, ModeName, SlipsAllowed, Snapshot, WinsNeeded, replay
from game.match.names import DEFAULT_NAMES, clean_name
from game.match.party import Party, PartyFormat
from game.match.party.knockout import Knockout
from game.match.party.state import CouchState, Tally
from game.match.party.stays_on import StaysOn
from game.match.recording import SavedGame
from game.match.records.stored_round import implied_id
from game.match.roster import Player, Role, Roster
from game.storage import fields
from game.storage.fields import Fields
from game.storage.save_file import FinishedRound, checked
from game.storage.saved_party import check_party

FILE_NAMES = (
    "continue.json",
    "continue-local.json",
    "continue-party.json",
    "continue-computer.json",
    "arcade.json",
)

_SIDES = Side.X.value, Side.O.value


class _Pair(msgspec.Struct, rename="upper"):
    x: Count
    o: Count


class _FirstRun(msgspec.Struct):
    stage: int
    lives: int
    score: int
    settled: bool
    turn_ms: int


class _FirstSave(msgspec.Struct, kw_only=True):
    mode: ModeName
    level: Level | None = None
    rules: Rules
    moves: str
    first_to: WinsNeeded | None = None
    score: _Pair
    slips: _Pair
    lifted: bool
    assisted: bool
    winner: Side | None = None
    reason: Reason | None = None
    arcade: _FirstRun | None = None
    opening_ceded: bool = False
    round_id: str = ""  # from 1.1 on. It begins with the match's id
    deal: str = ""
    slip_limit: SlipsAllowed | None = None
    rounds: list[FinishedRound] = []


def migrate(file: Fields) -> SavedGame:
    """Raises `ValueError`. An id that the file lacks comes out the same at every reading."""
    old = fields.convert(file, _FirstSave)
    match_id = old.round_id.rpartition("-")[0] or f"{zlib.crc32(ascii(file).encode()):08x}"
    snapshot = Snapshot(
        replay(old.moves, old.rules, old.winner, old.reason),
        old.first_to,
        score=(old.score.x, old.score.o),
        slips=(old.slips.x, old.slips.o),
        lifted=old.lifted,
        assisted=old.assisted,
        ended=(old.winner, old.reason) if old.reason else None,
        deal=replay(old.deal, old.rules, None, None).moves,
        slip_limit=old.slip_limit,
        rounds=tuple(each.played(old.rules) for each in old.rounds),
        id=match_id,
    )
    run, couch = None, None
    if old.mode is ModeName.ARCADE and old.arcade:
        run = fields.convert(msgspec.structs.asdict(old.arcade) | {"id": match_id}, RunState)
    if old.mode is ModeName.LOCAL:
        couch, snapshot = fields.convert(file, _FirstCouch).migrate(snapshot)
    # An assisted round may have ended and been undone, which version 1 does not say.
    has_ended = bool(old.reason or (old.round_id and old.assisted))
    round_id = old.round_id or (implied_id(old.mode, old.moves) if old.reason else match_id)
    return checked(
        SavedGame(old.mode, snapshot, old.level, run, old.opening_ceded, round_id, couch, has_ended)
    )


class _FirstCouch(msgspec.Struct):
    """A local match in version 1, where a player was only a name. The names become the ids."""

    names: tuple[str, str] | None = None  # X's and O's
    stays_on: StaysOn | None = None  # a party, without the result of the round on the board
    knockout: Knockout | None = None
    settled: bool = False  # the party has that result after all, since someone joined or left

    def migrate(self, snapshot: Snapshot) -> tuple[CouchState, Snapshot]:
        names, party = self.names or DEFAULT_NAMES, self.stays_on or self.knockout
        winner = snapshot.ended and snapshot.ended[0]
        if party is None:
            wins = {
                side.value: n - (side is winner)
                for side, n in zip(Side, snapshot.score, strict=True)
            }
            party, seated = StaysOn(_SIDES, snapshot.first_to, wins), _SIDES
            known = dict(zip(_SIDES, names, strict=True))
        else:
            check_party(party)
            seated, known = names, {name: name for name in (*party.everyone, *names)}
            snapshot = replace(snapshot, rounds=())  # they don't say who played them
        tally, before = Tally(party), None
        if not self.settled:
            tally = Tally(party.begun())
            tally, before = Tally(tally.party.after(winner)) if winner else tally, tally
        format_ = PartyFormat.KNOCKOUT if self.knockout else PartyFormat.STAYS_ON
        everyone = _players(known, party)
        return CouchState(
            everyone, format_, seated, tally, before if snapshot.ended else None
        ), snapshot


def _players(names: dict[str, str], party: Party) -> tuple[Player, ...]:
    """Of two names that count as one today, the second gets a number."""
    roster, everyone = Roster(), []
    for id_, name in sorted(names.items(), key=lambda item: item[0] not in party.players):
        if id_ in party.players:
            name = clean_name(name)
            player = roster.join(roster.free_name(name) if roster.named(name) else name)
        else:
            player = Player(id_, clean_name(name), role=Role.GONE)
        everyone.append(msgspec.structs.replace(player, id=id_))
    return tuple(everyone)
