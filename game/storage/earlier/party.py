"""The people in an earlier release's saved game, and their party."""

from __future__ import annotations

from secrets import token_hex
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.engine import Side
from game.i18n import NP_
from game.match.faces import Face
from game.match.match import Count, Snapshot, WinsNeeded
from game.match.names import (
    DEFAULT_NAMES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    chosen,
    clean_name,
    name_key,
    number_in,
)
from game.match.party import Format, PartyFormat, bracket, guesses, knockout, stays_on
from game.match.party.duel import Duel
from game.match.party.state import Address, BeforeResult, Stage, TableState
from game.match.roster import Device, Player, Role
from game.match.terms import Terms
from game.storage.earlier.formats import Fields, convert

_MAX_DEPTH = 3  # of a bracket
_KEYED_BY_ID = "wins", "open", "last", "made", "right"
_NOT_IDS = "type", "format", "opener", "name", "face", "role", "phone", "game_id"


class Person(Struct):
    id: str
    name: str = ""
    face: Face = Face.JINX
    number: Count = 1
    role: Literal["playing", "watching", "gone"] = "playing"
    phone: str = ""  # a hash of its token
    phone_rank: Count = 0


class StaysOn(Struct, tag="stays-on"):
    players: tuple[str, ...]  # X, O, and then the queue
    first_to: WinsNeeded | None
    wins: dict[str, Count] = {}
    opener: Side = Side.X
    is_finished: bool = False

    @property
    def everyone(self) -> list[str]:
        return [*(each for each in self.wins if each not in self.players), *self.players]

    @property
    def can_go_on(self) -> bool:
        has_winner = self.first_to and max(self.wins.values(), default=0) >= self.first_to
        return not has_winner and _are_enough(list(self.players))


class Pairing(Struct):
    x: str | Pairing
    o: str | Pairing
    score: tuple[Count, Count] = (0, 0)


class Knockout(Struct, tag="knockout"):
    bracket: Pairing
    first_to: WinsNeeded
    gone: tuple[str, ...] = ()
    seated: tuple[str, ...] = ()

    @property
    def everyone(self) -> list[str]:
        return [each for each, _depth in _walk(self.bracket) if isinstance(each, str)]

    @property
    def can_go_on(self) -> bool:
        places = _walk(self.bracket)
        scores = [each.score for each, _depth in places if isinstance(each, Pairing)]
        are_possible = all(min(score) < self.first_to >= max(score) for score in scores)
        is_shallow = all(depth <= _MAX_DEPTH for _each, depth in places)
        return are_possible and is_shallow and _are_enough(self.everyone)


class Guesses(Struct):
    open: dict[str, str] = {}
    last: dict[str, str] = {}
    made: dict[str, Count] = {}
    right: dict[str, Count] = {}


class OldTally(Struct):
    party: StaysOn | Knockout
    guesses: Guesses = msgspec.field(default_factory=Guesses)


class Room(Struct):
    game_id: str
    port: int


class Couch(Struct):
    everyone: list[Person]
    format: Literal["stays-on", "knockout"]
    seated: tuple[str, str]
    tally: OldTally
    before: OldTally | None = None  # the round's result, for as long as it can be undone
    room: Room | None = None
    is_behind: bool = False  # version 1: the tally lacks the round on the board, and its result


def todays_table(old: Couch, snapshot: Snapshot) -> TableState:
    """The only part of the import that knows how a table is saved today."""
    winner = snapshot.ended and snapshot.ended[0]
    tally, before = _todays_tally(old.tally, old), None
    if old.is_behind:
        tally = replace(tally, format=tally.format.call_up())
        before = tally if snapshot.ended else None
        tally = replace(tally, format=tally.format.after(winner)) if winner else tally
    elif old.before:
        before = _todays_tally(old.before, old)
    format_ = tally.format
    if format_.winner:
        raise ValueError(NP_("cause", "the party can't go on"))
    is_seated = (format_.pair, format_.score) == (old.seated, snapshot.score)
    if format_.first_to != snapshot.first_to or not (snapshot.ended or is_seated):
        raise ValueError(NP_("cause", "the party doesn't fit the round"))
    everyone = (
        Player(p.id, p.name, p.face, p.number, Role(p.role))
        if not p.phone
        else Player(
            p.id, p.name, p.face, p.number, Role(p.role), Device.PHONE, p.phone, p.phone_rank
        )
        for p in old.everyone
    )
    return TableState(
        tuple(everyone),
        Terms.of(snapshot),
        PartyFormat(old.format),
        stage=Stage.ROUND,  # the table works out whether it is between rounds
        format=format_,
        match=snapshot.id,
        seated=old.seated,
        guesses=tally.guesses,
        address=Address(old.room.game_id, old.room.port) if old.room else None,
        before=before,
    )


def _todays_tally(old: OldTally, couch: Couch) -> BeforeResult:
    """A match for two was saved as a party of two."""
    party, sides = old.party, dict(zip(couch.seated, Side, strict=True))
    last = {id_: sides[on] for id_, on in old.guesses.last.items() if on in sides}
    guessed = guesses.Guesses(old.guesses.open, last, old.guesses.made, old.guesses.right)
    format_: Format
    if isinstance(party, Knockout):
        format_ = knockout.Knockout(
            convert(msgspec.to_builtins(party.bracket), bracket.Pairing), party.first_to, party.gone
        )
        format_ = replace(format_, called=party.seated)
    else:
        # Who had played and won nothing was not saved, so all are taken to have played.
        wins = {id_: 0 for id_ in party.players if id_ not in party.wins} | party.wins
        format_ = stays_on.StaysOn(party.players, party.first_to, wins, party.opener)
    if len(party.everyone) == MIN_PLAYERS and not format_.winner:
        ahead = sides.get(format_.standings[0][0], Side.X)
        format_ = Duel(format_.pair, party.first_to, score=format_.score, ahead=ahead)
    return BeforeResult(format_, guessed)


def read_couch(fields: Fields) -> tuple[Couch, dict[str, str]]:
    """Everyone gets a new id, since version 1 used their names. Also returns the new by the old."""
    old = convert(fields, Couch)
    ids, named = {each.id: token_hex(4) for each in old.everyone}, set(old.seated)
    for tally in filter(None, (old.tally, old.before)):
        if not tally.party.can_go_on:
            raise ValueError(NP_("cause", "the party can't go on"))
        named |= {
            *tally.party.everyone,
            *tally.guesses.open,
            *tally.guesses.last,
            *tally.guesses.right,
        }
    if not named <= set(ids) or sum(each.role == "playing" for each in old.everyone) > MAX_PLAYERS:
        raise ValueError(NP_("cause", "the players don't fit the party"))
    taken = {""}
    for person in sorted(old.everyone, key=lambda each: each.role == "gone"):
        name = clean_name(person.name)
        person.name = "" if name_key(name) in taken else chosen(name)
        person.number = number_in(name) or person.number
        taken.add(name_key(name))
    return convert(_with_ids(msgspec.to_builtins(old), ids), Couch), ids


class _FirstCouch(Struct):
    names: tuple[str, str] | None = None
    first_to: WinsNeeded | None = None
    stays_on: StaysOn | None = None
    knockout: Knockout | None = None
    settled: bool = False  # the party has the round's result, since someone joined or left


def first_couch(file: Fields, score: tuple[int, int], winner: Side | None) -> Fields:
    """A local match of version 1 in the form of version 2."""
    old = convert(file, _FirstCouch)
    seated, party = old.names or DEFAULT_NAMES, old.stays_on or old.knockout
    if party:
        names = {name: name for name in (*party.everyone, *seated)}
    else:
        wins = {side.value: n - (side is winner) for side, n in zip(Side, score, strict=True)}
        names = dict(zip(wins, seated, strict=True))
        party, seated = StaysOn(("X", "O"), old.first_to, wins), ("X", "O")
    here = party.players if isinstance(party, StaysOn) else set(party.everyone) - set(party.gone)
    in_order, faces = sorted(names, key=lambda id_: id_ not in here), list(Face)
    everyone = [
        Person(id_, names[id_], faces[n % len(faces)], n + 1, "playing" if id_ in here else "gone")
        for n, id_ in enumerate(in_order)
    ]
    format_: Literal["stays-on", "knockout"] = "knockout" if old.knockout else "stays-on"
    couch = Couch(everyone, format_, seated, OldTally(party), is_behind=not old.settled)
    return dict(msgspec.to_builtins(couch))


def _are_enough(ids: list[str]) -> bool:
    return MIN_PLAYERS <= len(set(ids)) == len(ids) <= MAX_PLAYERS


def _walk(place: str | Pairing, depth: int = 0) -> list[tuple[str | Pairing, int]]:
    if isinstance(place, str):
        return [(place, depth)]
    return [(place, depth), *_walk(place.x, depth + 1), *_walk(place.o, depth + 1)]


def _with_ids(value: Any, ids: dict[str, str], field: str = "") -> Any:
    if isinstance(value, dict) and field in _KEYED_BY_ID:
        return {ids.get(id_, id_): _with_ids(each, ids) for id_, each in value.items()}
    if isinstance(value, dict):
        return {name: _with_ids(each, ids, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_ids(each, ids) for each in value]
    return ids.get(value, value) if isinstance(value, str) and field not in _NOT_IDS else value
