"""The table of an earlier release's saved game. A match for two was saved as a party of two.

Everyone gets a new id, since version 1 used their names as ids, and version 2 kept those.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle
from secrets import token_hex

from msgspec.structs import replace

from game.engine import Side
from game.i18n import NP_
from game.match.faces import Face
from game.match.match import Snapshot
from game.match.names import (
    DEFAULT_NAMES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    chosen,
    clean_name,
    name_key,
    number_in,
)
from game.match.party import Duel, Format, Knockout, PartyFormat, StaysOn
from game.match.party.guesses import Guesses
from game.match.party.state import Address, BeforeResult, Stage, TableState
from game.match.roster import Player, Role
from game.match.terms import Terms
from game.storage.earlier.formats import Fields, convert

Ids = Mapping[str, str]  # the new by the old

_CANNOT_GO_ON = NP_("cause", "the party can't go on")


def first_table(file: Fields, snapshot: Snapshot) -> tuple[TableState, Ids]:
    """Of version 1, whose party lacks the result on the board unless it is `settled`."""
    ids: Ids = defaultdict(partial(token_hex, 4))
    winner, seated = snapshot.ended and snapshot.ended[0], file.get("names") or DEFAULT_NAMES
    old, names = file.get("stays_on") or file.get("knockout"), {}
    if not old:
        wins = {s.value: n - (s is winner) for s, n in zip(Side, snapshot.score, strict=True)}
        old = {"players": list(wins), "first_to": snapshot.first_to, "wins": wins}
        names, seated = dict(zip(wins, seated, strict=True)), list(wins)
    pair, party, before = [ids[each] for each in seated], _format(old, ids), None
    if not file.get("settled"):
        party = party.call_up()
        before = BeforeResult(party, Guesses()) if snapshot.ended else None
    in_order = sorted(ids, key=lambda each: ids[each] not in party.players)
    everyone = [
        Player(ids[each], names.get(each, each), face, number)
        for number, (each, face) in enumerate(zip(in_order, cycle(Face)), start=1)
    ]
    everyone = [p if p.id in party.players else replace(p, role=Role.GONE) for p in everyone]
    kind = PartyFormat.KNOCKOUT if "bracket" in old else PartyFormat.STAYS_ON
    party = party.after(winner) if winner and before else party
    return replace(_table(everyone, kind, party, pair, snapshot), before=before), ids


def second_table(couch: Fields, snapshot: Snapshot) -> tuple[TableState, Ids]:
    ids = {each["id"]: token_hex(4) for each in couch["everyone"]}
    pair, everyone = [ids[each] for each in couch["seated"]], []
    for each in couch["everyone"]:
        phone = {"device": "phone", "key": each["phone"], "rank": each["phone_rank"]}
        today = each | {"id": ids[each["id"]]} | (phone if each["phone"] else {})
        everyone.append(convert(today, Player))
    now = _tally(couch["tally"], ids, pair)
    before = _tally(couch["before"], ids, pair) if couch["before"] else None
    address = None
    if room := couch["room"]:
        address = convert({"game_id": room["game_id"], "page_port": room["port"]}, Address)
    table = _table(everyone, PartyFormat(couch["format"]), now.format, pair, snapshot)
    return replace(table, guesses=now.guesses, before=before, address=address), ids


def _table(
    everyone: list[Player], kind: PartyFormat, party: Format, pair: Sequence[str], board: Snapshot
) -> TableState:
    x, o = pair
    if party.winner or sum(each.role is Role.PLAYING for each in everyone) > MAX_PLAYERS:
        raise ValueError(_CANNOT_GO_ON)
    is_seated = (party.pair, party.score) == ((x, o), board.score)
    if party.first_to != board.first_to or not (board.ended or is_seated):
        raise ValueError(NP_("cause", "the party doesn't fit the round"))
    taken, by_id = {""}, {each.id: each for each in everyone}
    for person in sorted(everyone, key=lambda each: each.role is Role.GONE):  # two could share one
        name = clean_name(person.name)
        own = "" if name_key(name) in taken else chosen(name)
        by_id[person.id] = replace(person, name=own, number=number_in(name) or person.number)
        taken.add(name_key(name))
    return TableState(
        tuple(by_id.values()),
        Terms.of(board),
        kind,
        stage=Stage.ROUND,  # the table works out whether it is between rounds
        format=party,
        match=board.id,
        seated=(x, o),
    )


def _tally(old: Fields, ids: Ids, pair: Sequence[str]) -> BeforeResult:
    guesses = {kind: _by_new_id(each, ids) for kind, each in old["guesses"].items()}
    sides = dict(zip(pair, Side, strict=True))
    guesses["open"] = {id_: ids[on] for id_, on in guesses["open"].items()}
    guesses["last"] = {
        id_: sides[ids[on]] for id_, on in guesses["last"].items() if ids.get(on) in sides
    }
    return BeforeResult(_format(old["party"], ids), convert(guesses, Guesses))


def _format(old: Fields, ids: Ids) -> Format:
    players, gone, called = (
        [ids[each] for each in old.get(field, ())] for field in ("players", "gone", "seated")
    )
    party: StaysOn | Knockout
    if "bracket" in old:
        today = {"bracket": _bracket(old["bracket"], ids), "gone": gone, "called": called}
        party = convert(old | today, Knockout)
        is_sound = party.is_sound
    else:
        # Who had played and won nothing was not saved, so all are taken to have played.
        won = _by_new_id(old.get("wins", {}), ids)
        wins = {id_: 0 for id_ in players if id_ not in won} | won
        today = {"players": players, "wins": wins, "challenger": old.get("opener", "X")}
        party = convert(old | today, StaysOn)
        is_sound = not party.first_to or max(party.wins.values()) < party.first_to
    has_players = MIN_PLAYERS <= len(set(party.players)) == len(party.players) <= MAX_PLAYERS
    if not (is_sound and has_players) or party.winner:
        raise ValueError(_CANNOT_GO_ON)
    if len(party.everyone) > MIN_PLAYERS:
        return party
    ahead = Side.X if party.standings[0][0] == party.pair[0] else Side.O
    return Duel(party.pair, party.first_to, score=party.score, ahead=ahead)


def _bracket(place: str | Fields, ids: Ids) -> str | Fields:
    if isinstance(place, str):
        return ids[place]
    return place | {"x": _bracket(place["x"], ids), "o": _bracket(place["o"], ids)}


def _by_new_id(values: Fields, ids: Ids) -> Fields:
    return {ids[id_]: value for id_, value in values.items()}
