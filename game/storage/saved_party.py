"""The players in a saved game: checked, as it may have been edited, and migrated if old."""

from dataclasses import replace

import msgspec

from game.engine import Side
from game.match.match import Snapshot
from game.match.names import DEFAULT_NAMES, MAX_PLAYERS, MIN_PLAYERS, clean_name
from game.match.party import Party, PartyFormat
from game.match.party.bracket import Pairing, height, walk
from game.match.party.knockout import MAX_DEPTH, Knockout
from game.match.party.state import CouchState, Tally
from game.match.party.stays_on import StaysOn
from game.match.records.stored_round import MAX_COUNT
from game.match.roster import Player, Role, Roster

_SIDES = Side.X.value, Side.O.value


class FirstCouch(msgspec.Struct):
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
            _check_party(party)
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


def check_couch(state: CouchState, snapshot: Snapshot) -> None:
    """Raises `ValueError` unless the match can go on from the round on the board."""
    ids, party = {each.id for each in state.everyone}, state.tally.party
    named = {*state.seated, *(id_ for each in snapshot.rounds for id_ in each.players)}
    for tally in filter(None, (state.tally, state.before)):
        _check_party(tally.party)
        guesses = tally.guesses
        named |= {*tally.party.everyone, *guesses.open, *guesses.last, *guesses.right}
    are_clean = all(each.name == clean_name(each.name) for each in state.everyone)
    if not (named <= ids and are_clean and len(state.players) <= MAX_PLAYERS):
        raise ValueError("the players don't fit the party")
    is_seated = (party.pair, party.score) == (state.seated, snapshot.score)
    if party.first_to != snapshot.first_to or not (snapshot.ended or is_seated):
        raise ValueError("the party doesn't fit the round")


def _check_party(party: Party) -> None:
    if isinstance(party, StaysOn):
        ids, most = party.players, party.first_to or MAX_COUNT
        is_sound = all(0 <= wins < most for wins in party.wins.values())
    else:
        ids, bracket = party.everyone, party.bracket
        scores = [each.score for each, _ in walk(bracket) if isinstance(each, Pairing)]
        is_sound = height(bracket) <= MAX_DEPTH and all(
            0 <= min(score) < party.first_to >= max(score) for score in scores
        )
    if not (is_sound and MIN_PLAYERS <= len(set(ids)) == len(ids) <= MAX_PLAYERS) or party.winner:
        raise ValueError("the party can't go on")
