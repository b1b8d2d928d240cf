"""Records and Continue agree with what the screen showed, also with two copies of the game."""

import shutil
from pathlib import Path

import pytest

from game.ai.opponent import Level, best_moves
from game.engine import Rules, Side, write_round
from game.match.events import Reason
from game.match.match import ModeName
from game.match.party import PartyFormat
from game.match.recording import Slot
from game.match.records.rivalries import ScoreCard
from game.storage import save_file
from game.storage.store import Store
from tests.storage.copies import OPENER_LOSES, OPENER_WINS, Copy

FOUR = "Ann", "Bob", "Cat", "Dan"


def records(folder):
    return Store(folder).history.load()


def cards(found):
    return {player.name: card for player, card in found.ledger.people()}


def saved_moves(folder):
    return [write_round(game.snapshot.round) for game in Store(folder).saves.games()]


def leave(game, name):
    game.roster.leave(game.roster.named(name).id)


def clear_stage(game):
    """The computer moves by itself, and the player makes the best moves."""
    while game.match.result is None:
        game.mode.update(0.1)
        if game.mode.run.referee.person_to_move and not game.mode.run.count_in:
            game.play([best_moves(game.match.position)[0]])
    assert game.mode.run.stage_cleared
    return game


def test_a_party_stays_one_when_its_only_winner_leaves(tmp_path):
    game = Copy(tmp_path).couch(*FOUR).win("X")
    leave(game, "Ann")
    game.win("XO")
    assert [len(match.rounds) for match in records(tmp_path).matches] == [3]


@pytest.mark.parametrize("party", PartyFormat)
def test_a_party_that_is_left_after_one_round_has_its_true_size(tmp_path, party):
    Copy(tmp_path).couch(*FOUR, first_to=2, party=party).win("O").close()
    (match,) = records(tmp_path).matches
    assert match.standings[0] == ("Bob", 1)
    assert sorted(match.standings[1:]) == [("Ann", 0), ("Cat", 0), ("Dan", 0)]


def test_an_unfinished_party_stands_as_on_the_screen_after_a_rename_and_a_leaver(tmp_path):
    game = Copy(tmp_path).couch(*FOUR).win("XO")
    leave(game, "Ann")
    game.roster.rename(game.roster.named("Cat").id, "Kitty")
    game.win("X").close()
    (match,) = records(tmp_path).matches
    assert match.standings == (("Kitty", 1), ("Dan", 1), ("Bob", 0))


def test_an_earlier_releases_arcade_run_waits_for_todays_and_neither_is_lost(tmp_path):
    samples = Path(__file__).with_name("samples")
    shutil.copy(samples / "v1.2" / "save-arcade.json", tmp_path)
    saves = Store(tmp_path).saves
    todays = saves.get(ModeName.ARCADE)
    shutil.copy(samples / "v1" / "arcade.json", tmp_path)
    assert saves.games() == [todays]
    saves.save(todays)
    saves.clear(Slot.ARCADE)
    assert Store(tmp_path).saves.get(ModeName.ARCADE).arcade.id != todays.arcade.id


def test_a_match_for_two_that_grows_into_a_party_stays_one_match_and_one_save(tmp_path):
    game = Copy(tmp_path).couch("Ann", "Bob", first_to=3).win("XO")
    game.roster.join("Cat")
    assert [saved.slot for saved in Store(tmp_path).saves.games()] == [Slot.PARTY]
    Copy(tmp_path).resume().win("OO")
    (match,) = records(tmp_path).matches
    assert (match.is_party, len(match.rounds), match.last.party[0]) == (True, 4, ("Bob", 3))
    assert match.last.decides
    assert not list(tmp_path.glob("save-*"))


def test_an_endless_party_that_is_finished_after_a_quit_has_its_winner(tmp_path):
    Copy(tmp_path).couch(*FOUR).win("XX").close()
    Copy(tmp_path).resume().press("finish")
    found = records(tmp_path)
    assert (len(found.rounds), cards(found)["Ann"]) == (2, ScoreCard(2, matches_won=1))


def test_a_match_goes_to_the_one_who_stays_whoever_won_its_last_round(tmp_path):
    game = Copy(tmp_path).couch("Ann", "Bob", first_to=3).win("X")
    leave(game, "Ann")
    assert game.mode.view().result.standings[0].player.name == "Bob"
    assert cards(records(tmp_path))["Bob"] == ScoreCard(rounds_lost=1, matches_won=1)


@pytest.mark.parametrize("relaunch", [False, True])
def test_a_win_that_is_undone_is_no_round_and_no_trophy(tmp_path, relaunch):
    game = Copy(tmp_path).couch("Ann", "Bob", first_to=1)
    live = game.store.history.load()
    game.win("X").press("undo")
    (Copy(tmp_path).resume() if relaunch else game).press("reset")
    for found in (live, records(tmp_path)):
        assert (found.rounds, found.matches, cards(found)) == ([], [], {})
        assert found.form.best_moves.overall is None


def test_a_loss_to_the_computer_that_is_undone_stays_in_the_streak_and_the_rating(tmp_path):
    Copy(tmp_path).computer(Level.ROOKIE, first_to=1).win("X")
    game = Copy(tmp_path).computer(first_to=2).win("O").press("undo").play("3").win("X")
    assert game.match.snapshot().score == (2, 0)
    found = records(tmp_path)
    _, match = found.matches
    assert (match.score, match.assisted, match.last.match_winner) == ((2, 0), True, Side.X)
    assert match.last.decides
    assert cards(found)["Player 1"] == ScoreCard(rounds_won=3, matches_won=2)
    assert (found.form.streak, found.form.best_streak) == (1, 1)
    assert game.store.progress.ratings(Rules.INFINITE).past == (900, 740, 868)


def test_an_old_round_that_is_undone_later_leaves_the_rounds_since_as_they_are(tmp_path):
    game = Copy(tmp_path).couch("Ann", "Bob").win("X")
    live = game.store.history.load()
    Copy(tmp_path).computer(Level.ROOKIE, first_to=2).win("XX")
    game.press("undo").play("96")
    for found in (live, records(tmp_path)):
        assert [stored.winner for stored in found.rounds] == [Side.X, Side.X, Side.O]
        assert (found.form.streak, cards(found)["Ann"]) == (2, ScoreCard(rounds_lost=1))


@pytest.mark.parametrize("ending", ["2", "253"])
def test_closing_a_paused_copy_leaves_what_another_has_played(tmp_path, ending):
    paused = Copy(tmp_path).couch("Ann", "Bob", first_to=1).play("14")
    Copy(tmp_path).resume().play(ending).close()
    expected = saved_moves(tmp_path)
    paused.match.assist()
    paused.close()
    assert saved_moves(tmp_path) == expected == (["142"] if ending == "2" else [])


def test_closing_a_paused_copy_leaves_the_order_in_which_games_were_played(tmp_path):
    paused = Copy(tmp_path).couch("Ann", "Bob").play("14")
    path = tmp_path / "save-local.json"
    before = path.stat()
    paused.close()
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_closing_a_paused_run_leaves_the_stage_that_another_copy_has_reached(tmp_path):
    paused = clear_stage(Copy(tmp_path).arcade()).press("next")
    clear_stage(Copy(tmp_path).resume()).press("next").close()
    for _ in range(60):  # into the player's turn, so that its clock has run
        paused.mode.update(0.1)
    paused.close()
    assert Store(tmp_path).saves.get(ModeName.ARCADE).arcade.stage == 3
    assert len(records(tmp_path).matches) == 1


@pytest.mark.parametrize("first_to", [None, 1])
def test_a_round_that_two_copies_finish_in_two_ways_is_kept_twice(tmp_path, first_to):
    Copy(tmp_path).couch("Ann", "Bob", first_to=first_to).play("14").close()
    one, other, third = (Copy(tmp_path).resume() for _ in range(3))
    one.play("253"), other.play("7586"), third.play("253")
    found = records(tmp_path)
    assert [stored.notation for stored in found.rounds] == ["14253", "147586"]
    assert all(sum(match.score) == 1 for match in found.matches)


def test_a_run_that_two_copies_end_is_listed_once(tmp_path):
    clear_stage(Copy(tmp_path).arcade()).close()
    stores = Store(tmp_path), Store(tmp_path)
    runs = [store.saves.get(ModeName.ARCADE).arcade for store in stores]
    assert [store.end_run(run, "ANN") for store, run in zip(stores, runs, strict=True)] == [0, 0]
    assert [entry.run_id for entry in Store(tmp_path).progress.top_ten()] == [runs[0].id]


def test_ending_a_run_leaves_a_new_one_that_another_copy_has_begun(tmp_path):
    game = clear_stage(Copy(tmp_path).arcade())
    other = Copy(tmp_path).arcade()
    other.match.forfeit(Side.X, Reason.TIME)
    game.store.end_run(game.mode.run.state, "ANN")
    assert Store(tmp_path).saves.get(ModeName.ARCADE).arcade.id == other.mode.run.state.id


def test_a_move_in_a_long_match_neither_writes_out_nor_replays_its_earlier_rounds(
    tmp_path, monkeypatch
):
    game = Copy(tmp_path).couch("Ann", "Bob", first_to=9).win("XOXO").press("next")
    written = []
    monkeypatch.setattr(save_file, "replay", None)
    monkeypatch.setattr(save_file, "write_round", lambda r: written.append(r) or write_round(r))
    game.play("1")
    assert (written, len(game.store.saves.games())) == ([game.match.round], 1)


def test_all_of_a_saved_match_comes_back(tmp_path):
    game = Copy(tmp_path).couch(*FOUR, first_to=3).play(OPENER_LOSES).press("next")
    game.play(OPENER_WINS[:3])
    resumed = Copy(tmp_path).resume()
    assert resumed.mode.saved() == game.mode.saved()
    assert (resumed.match.id, resumed.match.rounds) == (game.match.id, game.match.rounds)
