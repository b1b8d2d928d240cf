"""A party through the `Mode` protocol, with its recorder and its save, and no window."""

import json
from contextlib import suppress
from random import Random

import pytest

from game.ai.deals import Dealer
from game.engine import Rules, Side
from game.match.couch.evening import Evening
from game.match.events import MatchOver, RoundStarted
from game.match.match import RECAP_SECONDS, TIE_SECONDS, ModeName, Refused
from game.match.modes.mode import Context
from game.match.party import PartyFormat
from game.match.roster import Roster
from game.match.terms import Opening, Terms
from game.storage.recorder import Recorder
from game.storage.store import Store
from tests.storage.copies import matches

STAYS_ON, KNOCKOUT = PartyFormat
OPENER_WINS, OPENER_LOSES = "14253", "142596"


class Couch:
    """With no `players` it continues from the folder, as after a kill."""

    def __init__(self, folder, players=None, format_=STAYS_ON, first_to=2, **terms):
        self.store, self.heard = Store(folder), []
        context = Context(lambda: self.store.settings, Random(0), Dealer(Random(0)))
        if players:
            terms = Terms(terms.pop("rules", Rules.INFINITE), first_to, **terms)
            self.mode = Evening(Roster.of(players), terms, format_, context).start()
        else:
            saved = self.store.saves.resume(self.store.saves.latest().snapshot.id)
            roster, terms = Roster(saved.couch.everyone), Terms.of(saved.snapshot)
            self.mode = Evening(roster, terms, format_, context).resume(saved)
        Recorder(self.mode, self.store, self.heard.append, self.mode.resumed)
        self.mode.start()
        self.roster = self.mode.play.roster

    @property
    def standings(self):
        return [(self.roster[id_].label, wins) for id_, wins in self.mode.play.party.standings]

    def leave(self, name):
        self.roster.leave(self.roster.named(name).id)

    @property
    def commands(self):
        return {command.id: command for command in self.mode.commands()}

    @property
    def rounds(self):
        started = [each for each in self.heard if isinstance(each, RoundStarted)]
        return ["".join(each.names) + " " + each.starter.value for each in started]

    def play(self, *rounds):
        for cells in rounds:
            if self.mode.match.result:
                self.commands["next"].run()
            for cell in cells:
                self.mode.choose(int(cell))
        return self


def test_winner_stays_on_to_the_target(tmp_path):
    party = Couch(tmp_path, "ABC").play(OPENER_WINS, OPENER_WINS, OPENER_WINS, OPENER_WINS)
    assert party.rounds == ["AB X", "AC O", "BC X", "BA O"]
    assert party.heard[-1] == MatchOver((("A", 2), ("C", 1), ("B", 1)))
    assert party.store.saves.latest(ModeName.LOCAL) is None
    party.commands["next"].run()
    assert (party.rounds[-1], party.standings[0][1]) == ("CB X", 0)


def test_only_a_knockouts_final_ends_the_match(tmp_path):
    party = Couch(tmp_path, "ABC", KNOCKOUT).play(*[OPENER_WINS, OPENER_LOSES] * 2)
    assert party.rounds == ["AB X", "AB O", "AC X", "AC O"]
    over = [event for event in party.heard if isinstance(event, MatchOver)]
    assert over == [MatchOver((("A", 4), ("C", 0), ("B", 0)))]


@pytest.mark.parametrize("format_", PartyFormat)
def test_after_a_tie_the_same_two_play_again(tmp_path, format_):
    party = Couch(tmp_path, "ABC", format_, rules=Rules.CLASSIC).play("513746829")
    assert not party.mode.update(TIE_SECONDS)
    assert party.rounds == ["AB X", "AB O"]


def test_the_view_says_who_is_next(tmp_path):
    party = Couch(tmp_path, "ABCD")
    assert [each.player.name for each in party.mode.view().party.queue] == ["C", "D"]
    assert party.play(OPENER_WINS).mode.view().party.call == "C is up"
    assert Couch(tmp_path, "ABC", KNOCKOUT).mode.view().party.call == "Next, the winner plays C."
    assert Couch(tmp_path, "ABCDE", KNOCKOUT).mode.view().party.call == "Next, D plays E."


def test_the_bracket_shows_between_matches_and_not_between_their_rounds(tmp_path):
    party = Couch(tmp_path, "ABC", KNOCKOUT)
    assert party.play(OPENER_WINS).mode.view().party.bracket is None
    assert party.play(OPENER_LOSES).mode.view().party.bracket.contenders


def test_there_is_no_help_and_an_undo_asks_and_takes_the_win_back(tmp_path):
    party = Couch(tmp_path, "ABC").play("14")
    assert party.commands.keys().isdisjoint({"hint", "labels"})
    assert party.commands["undo"].question
    party.play("253").commands["undo"].run()
    assert party.standings == [("A", 0), ("B", 0), ("C", 0)]
    party.play("96")
    assert party.standings[0] == ("B", 1)
    assert [stored.winner for stored in party.store.records.history()] == [Side.O]


def test_a_result_stands_once_someone_has_joined_or_left_after_it(tmp_path):
    party = Couch(tmp_path, "ABC").play(OPENER_WINS)
    party.leave("C")
    assert "undo" not in party.commands
    assert Couch(tmp_path).play("").rounds == ["AB O"]


def test_a_party_that_is_finished_or_left_to_one_is_over_once_and_in_the_history(tmp_path):
    party = Couch(tmp_path, "ABC", first_to=None).play(OPENER_WINS)
    party.commands["finish"].run()
    party.roster.join("D")
    over = [event for event in party.heard if isinstance(event, MatchOver)]
    assert over == [MatchOver((("A", 1), ("C", 0), ("B", 0)))]
    assert [match.is_decided for match in matches(tmp_path)] == [True]
    assert party.store.saves.games() == []


def test_reset_game_begins_another_party_in_the_history(tmp_path):
    party = Couch(tmp_path, "ABC").play(OPENER_WINS, OPENER_WINS)
    party.commands["reset"].run()
    records = party.play(OPENER_WINS).store.records
    assert [len(records.rounds_of(match)) for match in matches(tmp_path)] == [2, 1]


def test_continue_keeps_the_names_of_two(tmp_path):
    Couch(tmp_path, ("Ann", "Bob")).play("14")
    assert Couch(tmp_path).mode.seating.names == ("Ann", "Bob")


@pytest.mark.parametrize("format_", PartyFormat)
@pytest.mark.parametrize("size", [3, pytest.param(8, marks=pytest.mark.slow)])
def test_a_kill_at_any_moment_loses_nothing(tmp_path, format_, size):
    random = Random(size)
    party = Couch(tmp_path, "ABCDEFGH"[:size], format_, rules=Rules.MEMORY, slip_limit=2)
    party.play("5")
    while not party.mode.play.is_over:
        before, party = party.mode, Couch(tmp_path)
        mode = party.mode
        mode.update(RECAP_SECONDS)
        assert mode.play.state.tally == before.play.state.tally
        assert mode.view().party == before.view().party
        with suppress(Refused, ValueError):
            if random.random() < 0.05 and "undo" in party.commands:
                party.commands["undo"].run()
            elif not mode.match.result:
                mode.choose(random.randint(1, 9))
            elif random.random() < 0.3:
                party.roster.join(random.choice("ABCXYZ"))
            elif random.random() < 0.3:
                party.leave(random.choice(party.roster.players).name)
            else:
                party.commands["next"].run()
    assert party.heard[-1] == MatchOver(tuple(party.standings))
    assert not party.store.take_notices()


def test_a_party_can_have_dealt_starts(tmp_path):
    party = Couch(tmp_path, "ABC", start=Opening.DEALT)
    for _ in range(4):
        party.mode.update(1)
    assert (len(party.mode.match.round.moves), party.commands["undo"].question) == (4, None)


FIRST_VERSION = {
    **{"format": "continue", "version": 1, "mode": "local", "rules": "infinite", "moves": "14"},
    **{"first_to": 2, "score": {"X": 0, "O": 0}, "slips": {"X": 0, "O": 0}},
    **{"lifted": False, "assisted": False, "names": ["A", "B"]},
    "stays_on": {"players": ["A", "B", "C"], "first_to": 2},
}


def nested(depth):
    return {"x": nested(depth - 1), "o": f"N{depth}"} if depth else "A"


@pytest.mark.parametrize(
    "edit",
    [
        {"names": ["A", ""]},
        {"names": ["B", "C"]},
        {"stays_on": {"players": ["A"], "first_to": 2}},
        {"stays_on": {"players": ["A", "B", "A"], "first_to": 2}},
        {"stays_on": {"players": ["A", "B", "C"], "first_to": 2, "wins": {"C": 2}}},
        {"stays_on": None, "knockout": {"bracket": "A", "first_to": 2}},
        {"stays_on": None, "knockout": {"bracket": nested(4), "first_to": 2}},
        {"stays_on": None, "knockout": {"bracket": nested(700), "first_to": 2}},
    ],
)
def test_a_saved_party_that_cannot_go_on_is_set_aside(tmp_path, edit):
    path = tmp_path / "continue.json"
    path.write_text(json.dumps(FIRST_VERSION), encoding="utf-8")
    assert Store(tmp_path).saves.games()[0].is_party
    path.write_text(json.dumps(FIRST_VERSION | edit), encoding="utf-8")
    store = Store(tmp_path)
    assert store.saves.count() == 1
    assert "continue.json" in store.take_notices()[0]


def names_in(saved):
    return "".join(each.label for each in saved.couch.players)


@pytest.mark.parametrize("format_", PartyFormat)
@pytest.mark.parametrize(("becomes", "shown"), [("Al", "Al"), ("", "Player 1"), ("c", "Player 1")])
def test_a_saved_party_follows_a_corrected_name(tmp_path, format_, becomes, shown):
    Couch(tmp_path, "ABCD", format_).play(OPENER_WINS).leave("B")
    store = Couch(tmp_path, "EF").play("5").store
    store.rename("A", becomes) if becomes else store.forget("A")
    two, saved = Store(tmp_path).saves.games()
    best, wins = saved.couch.tally.party.standings[0]
    assert (names_in(two), Roster(saved.couch.everyone)[best].label, wins) == ("EF", shown, 1)
