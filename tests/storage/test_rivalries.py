"""Matches, players and their names, as the history adds them up."""

import json
import re
from datetime import datetime, timedelta

import pytest

from game.engine import Side
from game.match.events import Standing
from game.match.match import ModeName
from game.match.names import read_players
from game.match.recording import Seating
from game.match.records.rivalries import ScoreCard
from game.match.records.stored_round import Competitor
from game.match.records.wording import who_leads
from game.storage.store import Store
from tests.storage.test_recorder import Game

ANN, BOB, CY = Competitor("Ann"), Competitor("Bob"), Competitor("Cy")


def couch(*names, party=None):
    return Seating(ModeName.LOCAL, names=names, party=party)


def win(game, sides):
    for side in sides:
        if game.match.result:
            game.match.next_round()
        game.play("14253" if game.match.to_move is Side(side) else "142596")
    return game


def records(folder):
    return Store(folder).history.load()


def people(folder):
    return {player.name: tally.rounds_won for player, tally in records(folder).ledger.people()}


def test_a_rematch_or_a_reset_is_a_new_match(tmp_path):
    game = win(Game(tmp_path, couch("Ann", "Bob"), first_to=2), "XOX" + "OO" + "X")
    game.match.reset()
    win(game, "O")
    found = [
        (m.score, m.last.winner if m.last.decides else None) for m in records(tmp_path).matches
    ]
    assert found == [((2, 1), Side.X), ((0, 2), Side.O), ((1, 0), None), ((0, 1), None)]


def test_a_match_stays_one_across_a_quit(tmp_path):
    win(Game(tmp_path, couch("Ann", "Bob"), first_to=2), "XO")
    win(Game(tmp_path, couch("Ann", "Bob"), resume=True), "X")
    assert [match.score for match in records(tmp_path).matches] == [(2, 1)]


def test_a_rivalry_is_one_on_either_side_in_any_letter_case_and_online(tmp_path):
    win(Game(tmp_path, couch("Ann", "Bob")), "XOX")
    assert who_leads(records(tmp_path).ledger, BOB, ANN) == "Ann leads Bob by 2 rounds to 1."
    win(Game(tmp_path, couch("BOB", "ann"), first_to=1), "X")
    assert who_leads(records(tmp_path).ledger, ANN, BOB) == "Bob leads Ann by 1 match to 0."
    online = Seating(ModeName.ONLINE, Side.O, opponent="bob", names=("bob", "Ann"))
    win(Game(tmp_path, online, first_to=1), "O")
    assert (
        who_leads(records(tmp_path).ledger, ANN, BOB) == "Ann and Bob are level, at 1 match each."
    )


@pytest.mark.parametrize("opponent", ["", "Player 1", "Player 2", "ANN"])
def test_an_online_opponent_with_no_name_of_their_own_is_no_rival(tmp_path, opponent):
    win(Game(tmp_path, Seating(ModeName.ONLINE, Side.X, None, opponent, ("Ann", opponent))), "XO")
    ledger = records(tmp_path).ledger
    assert (ledger.people(), ledger.rivals(ANN)) == ([(ANN, ScoreCard(1, 1))], [])


def test_a_party_is_one_match_and_its_rounds_count_between_those_who_played_them(tmp_path):
    game = win(Game(tmp_path, couch("Ann", "Bob", party=()), first_to=2), "X")
    game.match.start(Side.X, score=(0, 0))
    standings = Standing("Ann", 2), Standing("Bob", 0), Standing("Cy", 0)
    game.seating = couch("Ann", "Cy", party=standings)
    win(game, "X")
    found = records(tmp_path)
    assert [match.standings for match in found.matches] == [standings]
    assert [tally.matches_won for _, tally in found.ledger.people()] == [1, 0, 0]
    assert who_leads(found.ledger, CY, ANN) == "Ann leads Cy by 1 round to 0."
    assert who_leads(found.ledger, BOB, CY) == ""


def test_a_days_rounds_of_version_1_stand_for_a_match(v1):
    path = v1 / "history.jsonl"
    last = path.read_text(encoding="utf-8").splitlines()[-1]
    with path.open("a", encoding="utf-8") as file:
        print(last, last.replace("2026-03", "2026-04"), sep="\n", file=file)
    assert [len(match.rounds) for match in records(v1).matches] == [1, 1, 1, 2, 1]


def test_names_are_offered_again_latest_first_without_the_defaults(tmp_path):
    for names in (("Ann", "Bob"), ("Player 1", "Cy"), ("Di", "ann")):
        win(Game(tmp_path, couch(*names)), "XXX")
    assert Store(tmp_path).names.recent() == ["Di", "ann", "Cy", "Bob"]
    assert len((tmp_path / "names.jsonl").read_bytes().splitlines()) == 4


def test_a_corrected_name_joins_the_one_that_was_meant(tmp_path):
    win(Game(tmp_path, couch("Ann", "Bob")), "X")
    win(Game(tmp_path, couch("Anm", "Bob")), "XX")
    store = Store(tmp_path)
    store.change(x_name="anm")
    store.rename("Anm", " Ann ")
    assert people(tmp_path) == {"Ann": 3, "Bob": 0}
    assert (sorted(store.names.recent()), store.settings.x_name) == (["Ann", "Bob"], "Ann")


def test_two_names_can_be_swapped_and_a_letter_case_corrected(tmp_path):
    win(Game(tmp_path, couch("Ann", "Bob")), "X")
    for change in (("Ann", "T"), ("Bob", "ann"), ("T", "Bob"), ("ann", "Ann")):
        Store(tmp_path).rename(*change)
    assert people(tmp_path) == {"Bob": 1, "Ann": 0}


def test_a_forgotten_player_is_gone_and_their_name_starts_afresh(tmp_path):
    win(Game(tmp_path, couch("Ann", "Bob")), "XOO")
    Store(tmp_path).rename("Bob", "")
    assert (people(tmp_path), Store(tmp_path).names.recent()) == ({"Ann": 1}, ["Ann"])
    path = tmp_path / "history.jsonl"
    later = json.loads(path.read_bytes().splitlines()[-1])
    later |= {"date": (datetime.now() + timedelta(seconds=5)).isoformat(), "round_id": "later"}
    with path.open("a", encoding="utf-8") as file:
        print(json.dumps(later), file=file)
    assert people(tmp_path) == {"Ann": 1, "Bob": 1}


@pytest.mark.parametrize("year", ["1999", "2999", "9999"])
@pytest.mark.parametrize("becomes", ["", "Rob"])
def test_a_rename_covers_what_was_played_before_it_whatever_the_clock_said(tmp_path, year, becomes):
    win(Game(tmp_path, couch("Ann", "Bob")), "OO")
    path = tmp_path / "history.jsonl"
    path.write_text(re.sub(r'(?<="date": ")\d{4}-\d\d-\d\d', f"{year}-01-01", path.read_text()))
    Store(tmp_path).rename("Bob", becomes)
    renamed = {"Ann": 0, becomes: 2} if becomes else {"Ann": 0}
    assert people(tmp_path) == renamed
    win(Game(tmp_path, couch("Ann", "Bob")), "O")
    assert people(tmp_path) == renamed | {"Bob": 1}


def test_a_rename_in_another_copy_reaches_this_one(tmp_path):
    history = win(Game(tmp_path, couch("Ann", "Bbo")), "O").store.history
    assert history.rounds()[0].names == ("Ann", "Bbo")
    Store(tmp_path).rename("Bbo", "Bob")
    assert history.rounds()[0].names == ("Ann", "Bob")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"used": ["Cy", 5]}, "used"),
        ({"name": "Ann", "becomes": "Di"}, "date"),
        ({"date": "2030-01-01", "name": " ", "becomes": "Di"}, "name"),
        ({"date": "2030-01-01", "name": "Ann"}, "becomes"),
    ],
)
def test_a_damaged_line_of_names_is_named_and_skipped(tmp_path, line, cause):
    store = Store(tmp_path)
    store.names.remember("Ann")
    with (tmp_path / "names.jsonl").open("a", encoding="utf-8") as file:
        print(json.dumps(line), file=file)
    assert store.names.recent() == ["Ann"]
    (notice,) = store.take_notices()
    assert "line 3" in notice and cause in notice


@pytest.mark.parametrize("spelling", ["\uff21\uff4e\uff4e", "\U0001d400nn", "ANN"])
def test_a_name_in_another_unicode_form_is_the_same_player(tmp_path, spelling):
    win(Game(tmp_path, couch("Ann", "Bob")), "X")
    win(Game(tmp_path, couch(spelling, "Bob")), "X")
    assert people(tmp_path) == {"Ann": 2, "Bob": 0}
    assert Store(tmp_path).names.recent() == [spelling, "Bob"]
    with pytest.raises(ValueError, match="playing already"):
        read_players(f"Ann,{spelling}")
