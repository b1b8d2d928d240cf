"""Records agrees with what the screen showed."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.match.events import Reason
from game.match.match import ModeName
from game.match.party import PartyFormat
from game.match.recording import PartyStanding, Seating
from game.match.records import Competitor, ScoreCard
from game.match.roster import Player
from game.storage import progress, records
from game.storage.store import Store
from tests.storage.copies import (
    ALL,
    OPENER_LOSES,
    OPENER_WINS,
    Copy,
    add_score,
    cards,
    finished,
    history,
    matches,
    on_couch,
    online,
    rate,
    standings,
)

FOUR = "Ann", "Bob", "Cat", "Dan"
ANN, YOU = Competitor("Ann"), Competitor(number=1)
PERFECT = "2758913675421"


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def test_a_rematch_or_a_reset_is_a_new_match_and_a_quit_is_not(tmp_path):
    Copy(tmp_path).couch("Ann", "Bob", first_to=2).win("XO")
    Copy(tmp_path).resume().win("X" + "OO" + "X").press("reset").win("O")
    found = [(match.last.score, match.last.champion) for match in matches(tmp_path)]
    assert found == [((2, 1), Side.X), ((0, 2), Side.O), ((1, 0), None), ((0, 1), None)]


def test_a_match_that_is_continued_comes_first_again(tmp_path):
    Copy(tmp_path).couch("Ann", "Bob").win("X")
    Copy(tmp_path).couch("Cat", "Dan").win("O")
    Copy(tmp_path).resume(1).win("X")
    assert [match.last.score for match in matches(tmp_path)] == [(0, 1), (2, 0)]


def test_a_rivalry_is_one_on_either_side_in_any_form_of_a_name_and_online(tmp_path, store):
    def lead():
        assert history(tmp_path)
        return store.records.who_leads(on_couch("Bob", "Ann"))

    Copy(tmp_path).couch("Ann", "Bob").win("XOX")
    assert lead() == "Ann leads Bob by 2 rounds to 1."
    Copy(tmp_path).couch("BOB", "\uff21\uff4e\uff4e", first_to=1).win("X")
    assert lead() == "Bob leads Ann by 1 match to 0."
    store.record(finished(OPENER_LOSES, online("bob", "Ann", Side.O), first_to=1))
    assert (lead(), list(cards(tmp_path))) == (
        "Bob and Ann are level, at 1 match each.",
        ["Ann", "Bob"],
    )


@pytest.mark.parametrize("opponent", ["", "ANN"])
def test_an_online_opponent_with_no_name_of_their_own_is_no_rival(tmp_path, store, opponent):
    store.record(finished(OPENER_WINS, online("Ann", opponent)))
    assert (cards(tmp_path), store.records.rivals(ANN, ALL)) == ({"Ann": ScoreCard(1)}, [])


def test_a_round_that_the_host_sends_twice_or_late_counts_once(tmp_path, store):
    ann, bob, nameless = Player("a", "Ann"), Player("b", "Bob"), Player("c", number=3)
    so_far = PartyStanding(ann, 1), PartyStanding(nameless, 0), PartyStanding(bob, 0)
    final = PartyStanding(ann, 2, 1), PartyStanding(bob, 0, 2), PartyStanding(nameless, 0, 2)
    first = finished(
        OPENER_WINS, Seating(ModeName.ONLINE, (ann, bob), Side.X, party=so_far), "1", "m"
    )
    last = first._replace(
        id="2", seating=first.seating._replace(players=(ann, nameless), party=final)
    )
    for each in (last, first, last, first):
        store.record(each)
    (match,) = matches(tmp_path)
    assert (match.is_decided, standings(match)) == (True, [("Ann", 2), ("Bob", 0), ("", 0)])
    assert cards(tmp_path) == {"Ann": ScoreCard(2, matches_won=1), "Bob": ScoreCard(0, 1, 0, 0, 1)}
    assert (len(history(tmp_path)), store.records.form(ANN).streak) == (2, 2)


@pytest.mark.parametrize("party", PartyFormat)
def test_a_party_that_is_left_after_one_round_has_its_true_size(tmp_path, party):
    Copy(tmp_path).couch(*FOUR, first_to=2, party=party).win("O").close()
    (match,) = matches(tmp_path)
    assert (match.is_decided, match.is_saved, standings(match)[0]) == (False, True, ("Bob", 1))
    assert sorted(standings(match)[1:]) == [("Ann", 0), ("Cat", 0), ("Dan", 0)]


def test_an_unfinished_party_stands_as_on_the_screen_after_a_rename_and_a_leaver(tmp_path):
    Copy(tmp_path).couch(*FOUR).win("XO").leave("Ann").rename("Cat", "Kitty").win("X").close()
    (match,) = matches(tmp_path)
    assert standings(match) == [("Kitty", 1), ("Dan", 1), ("Bob", 0)]


def test_a_party_is_a_match_for_each_who_played_in_it_and_in_no_rivalry(tmp_path, store):
    Copy(tmp_path).couch(*FOUR).win("XX").close()
    Copy(tmp_path).resume().press("finish")
    assert (len(history(tmp_path)), cards(tmp_path)["Ann"]) == (2, ScoreCard(2, matches_won=1))
    assert cards(tmp_path)["Cat"] == ScoreCard(rounds_lost=1, matches_lost=1)
    assert "Dan" not in cards(tmp_path)  # who never played
    assert [card for _, card in store.records.rivals(ANN, ALL)] == [ScoreCard(1)] * 2


@pytest.mark.parametrize("winners", ["X", "O", "OO"])
def test_a_match_that_someone_leaves_is_a_walkover_whoever_won_its_last_round(tmp_path, winners):
    Copy(tmp_path).couch("Ann", "Bob", first_to=3).win(winners).leave("Ann")
    Copy(tmp_path).couch("Cat", "Dan", first_to=1).win("O")
    assert [match.last.is_walkover for match in matches(tmp_path)] == [True, False]
    assert cards(tmp_path)["Bob"].matches_won == 1


@pytest.mark.parametrize("names", [FOUR[:2], FOUR])
def test_a_win_that_is_undone_is_no_round_and_no_trophy(tmp_path, store, names):
    Copy(tmp_path).couch(*names, first_to=1).win("X").press("undo")
    assert (history(tmp_path), matches(tmp_path), cards(tmp_path)) == ([], [], {})
    assert store.records.form(ANN).best_moves.overall is None


@pytest.mark.parametrize(("mode", "kept"), [("couch", OPENER_LOSES), ("computer", OPENER_WINS)])
def test_a_round_that_is_undone_and_ended_again_counts_once_across_quits(tmp_path, mode, kept):
    game = Copy(tmp_path)
    (game.couch("Ann", "Bob") if mode == "couch" else game.computer()).play(OPENER_WINS)
    Copy(tmp_path).resume().press("undo")
    Copy(tmp_path).resume().play("96")
    assert (history(tmp_path), matches(tmp_path)[0].last.notation) == ([kept], OPENER_LOSES)


def test_a_loss_to_the_computer_that_is_undone_stays_in_the_streak_and_the_rating(tmp_path, store):
    Copy(tmp_path).computer(Level.ROOKIE, first_to=1).win("X")
    Copy(tmp_path).computer(first_to=2).win("O").press("undo").play("3").win("X")
    _, match = matches(tmp_path)
    assert (match.last.score, match.assisted, match.last.champion) == ((2, 0), True, Side.X)
    assert cards(tmp_path)["Player 1"] == ScoreCard(rounds_won=3, matches_won=2)
    assert store.records.form(YOU)[:2] == (1, 1)
    assert store.progress().ratings(Rules.INFINITE).past == (900, 740, 868)


def test_an_arcade_run_has_its_stage_and_points_and_no_rivalry(tmp_path, store):
    game = Copy(tmp_path).arcade().clear_stage().press("next")
    game.match.forfeit(Side.X, Reason.TIME)
    (match,) = matches(tmp_path)
    assert (match.stage, match.points) == (2, game.mode.run.state.score)
    assert (store.records.rivals(ANN, ALL), store.records.who_leads(game.mode.seating)) == ([], "")


def test_a_retry_is_in_the_history_and_counts_for_nobody(tmp_path, store):
    store.record(finished(OPENER_LOSES, Seating.solo(ModeName.RETRY, "Ann", Level.SHARP, Side.O)))
    assert (history(tmp_path), cards(tmp_path)) == ([OPENER_LOSES], {})
    assert store.records.form(ANN).streak == 0


def test_a_streak_counts_unassisted_wins_and_ignores_local_play(store):
    rate(store, "11101")
    solo = Seating.solo(ModeName.COMPUTER, "Player 1", Level.ROOKIE)
    store.record(finished(OPENER_WINS, solo, assisted=True))
    rate(store, "1")
    store.record(finished(OPENER_LOSES, on_couch("", "Bob")))
    assert store.records.form(YOU)[:2] == (2, 3)


def test_each_player_has_their_own_rating_streak_and_charts(store):
    rate(store, "101")
    store.change(x_name="Mia")
    rate(store, "0")
    ratings = [store.progress(name).ratings(Rules.INFINITE).now for name in ("Player 1", "Mia")]
    forms = [store.records.form(each) for each in (YOU, Competitor("Mia"))]
    assert (ratings, [form.streak for form in forms]) == ([1038, 740], [1, 0])
    assert [len(form.best_moves.trend) for form in forms] == [3, 1]


@pytest.mark.parametrize(("dealt", "picks"), [(0, (4, 3)), (4, (4, 3)), (9, (2, 2))])
def test_the_charts_count_each_players_own_moves_and_no_dealt_one(store, dealt, picks):
    seating = on_couch("Ann", "Bob")
    store.record(finished(PERFECT, seating, rules=Rules.MEMORY, dealt=dealt, slips=(1, 5)))
    ann, bob = (store.records.form(Competitor(name)) for name in ("Ann", "Bob"))
    assert (ann.slips.overall, bob.slips.overall) == (1 / (1 + picks[0]), 5 / (5 + picks[1]))
    assert ann.best_moves == (1, [1])


def test_a_chart_has_thirty_points_of_the_latest_rounds(store, monkeypatch):
    for module in (progress, records):
        monkeypatch.setattr(module, "CHARTED_ROUNDS", 60)
    solo = Seating.solo(ModeName.COMPUTER, "Ann", Level.ADAPTIVE)
    for notation in [OPENER_WINS] * 45 + [PERFECT] * 30:
        store.record(finished(notation, solo))
    assert store.records.form(ANN).best_moves.trend == [2 / 3] * 15 + [1] * 15
    ratings = store.progress("Ann").ratings(Rules.INFINITE)
    assert (len(ratings.past), ratings.rounds) == (61, 75)


def test_a_round_too_long_to_paste_is_still_kept(tmp_path):
    game = Copy(tmp_path).couch("Ann", "Bob")
    game.match.restore(
        replace(
            game.match.snapshot(), round=game.match.round.of(moves=(1, 2, 3, 4, 5, 6, 9) * 1430)
        )
    )
    game.match.forfeit(Side.O, Reason.RESIGNED)
    assert game.store.records.history()[0].outcome == game.match.result


def test_the_top_ten_keeps_the_best_and_a_tie_ranks_below(store):
    for number in range(12):
        add_score(store, f"P{number}", 100 * (number // 2))
    assert [each.initials for each in store.top_ten()][:3] == ["P10", "P11", "P8"]
    assert [each.score for each in store.top_ten()][-1:] == [100] and len(store.top_ten()) == 10


def test_no_question_of_records_scans_the_rounds(tmp_path, store, monkeypatch):
    game = Copy(tmp_path).couch(*FOUR).win("XO")
    rate(store, "10")
    asked, read = [], store._database.read

    def traced(query):
        def run(sql):
            sql.set_trace_callback(asked.append)
            return query(sql)

        return read(run)

    monkeypatch.setattr(store._database, "read", traced)
    found = store.records
    found.people(ALL), found.rivals(ANN, ALL), found.form(ANN), found.count_matches()
    found.rounds_of(found.matches(ALL)[0]), found.who_leads(game.mode.seating)
    store.saves.resume(store.saves.latest().snapshot.id), store.progress().ratings(Rules.INFINITE)
    with closing(sqlite3.connect(tmp_path / "records.db")) as sql:
        plans = [row[-1] for query in asked for row in sql.execute(f"EXPLAIN QUERY PLAN {query}")]
    scanned = {word for plan in plans if plan.startswith("SCAN") for word in plan.split()}
    assert "tallies" in scanned and not scanned & {"rounds", "form", "ratings", "standings"}
