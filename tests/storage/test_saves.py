"""Every unfinished game is kept until it is finished or deleted, also with two copies running."""

import sqlite3
from contextlib import closing
from datetime import datetime
from unittest.mock import Mock

import pytest

from game.ai.opponent import Level
from game.engine import Side
from game.match.events import Reason
from game.match.match import ModeName
from game.storage import writer
from game.storage.store import Store
from tests.storage.copies import OPENER_LOSES, Copy, history, matches, saved_moves

FOUR = "Ann", "Bob", "Cat", "Dan"


def test_no_game_replaces_another_and_the_one_played_last_comes_first(tmp_path):
    Copy(tmp_path).couch(*FOUR).play("1")
    Copy(tmp_path).couch("Ann", "Bob", "Cat").play("2")
    Copy(tmp_path).couch("Ann", "Bob").play("3").roster.join("Eve")
    Copy(tmp_path).computer().play("4")
    Copy(tmp_path).computer().play("5")
    Copy(tmp_path).couch(*FOUR, first_to=1).win("X")
    assert saved_moves(tmp_path) == ["5", "4", "3", "2", "1"]
    Copy(tmp_path).resume(3).play("9")
    Copy(tmp_path).resume(4).close()
    assert saved_moves(tmp_path) == ["29", "5", "4", "3", "1"]


def test_the_game_played_last_comes_first_after_the_clock_is_set_back(tmp_path, monkeypatch):
    for year, name in ((2040, "Bob"), (2001, "Cat")):
        clock = Mock(now=Mock(return_value=datetime(year, 1, 1)))
        monkeypatch.setattr("game.storage.store.datetime", clock)
        Copy(tmp_path).couch("Ann", name).win("X").close()
    assert [match.last.when.year for match in matches(tmp_path)] == [2040, 2001]
    assert Copy(tmp_path).resume().mode.seating.names == ("Ann", "Cat")


def test_a_game_in_which_no_person_has_moved_is_not_kept(tmp_path):
    Copy(tmp_path).couch(*FOUR).close()
    Copy(tmp_path).arcade().close()
    game = Copy(tmp_path).computer()
    game.match.start(Side.O)
    game.play("5").close()
    assert saved_moves(tmp_path) == []


def test_reset_game_and_delete_each_remove_one_save_and_no_round(tmp_path):
    Copy(tmp_path).couch("Ann", "Bob").win("X")
    game = Copy(tmp_path).computer().win("O").press("reset").play("5")
    assert saved_moves(tmp_path) == ["5", "14253"]
    game.store.saves.delete(game.store.saves.latest(ModeName.LOCAL).snapshot.id)
    assert (saved_moves(tmp_path), len(history(tmp_path))) == (["5"], 2)


def test_all_of_a_saved_party_comes_back(tmp_path):
    game = Copy(tmp_path).couch(*FOUR, "Player 5", first_to=3)
    game.match.slips[Side.O] = 2
    game.match.assist()
    game.play(OPENER_LOSES).press("next").play("142")
    resumed = Copy(tmp_path).resume()
    assert resumed.mode.resumed.table == game.mode.saved().table
    assert resumed.match.snapshot() == game.match.snapshot()
    assert (resumed.match.id, resumed.match.rounds) == (game.match.id, game.match.rounds)


def test_a_save_does_not_grow_with_its_rounds(tmp_path):
    def size():
        writer.wait()
        with closing(sqlite3.connect(tmp_path / "records.db")) as sql:
            return sql.execute("SELECT length(game) FROM saves").fetchone()[0]

    game = Copy(tmp_path).couch(*FOUR).win("XO" * 4)
    early = size()
    game.win("XO" * 24)
    assert size() - early < 16  # the digits of the wins


def test_a_match_for_two_that_a_third_joins_stays_one_match_and_one_save(tmp_path):
    Copy(tmp_path).couch("Ann", "Bob", first_to=3).win("XO").roster.join("Cat")
    assert [saved.is_party for saved in Store(tmp_path).saves.games()] == [False]
    Copy(tmp_path).resume().win("OO")
    (match,) = matches(tmp_path)
    assert (match.last.champion, match.last.score, saved_moves(tmp_path)) == (Side.O, (1, 3), [])


@pytest.mark.parametrize("ending", ["2", "253"])
def test_closing_a_paused_copy_leaves_what_another_has_played(tmp_path, ending):
    paused = Copy(tmp_path).couch("Ann", "Bob", first_to=1).play("14")
    Copy(tmp_path).resume().play(ending).close()
    paused.match.assist()
    paused.close()
    assert saved_moves(tmp_path) == (["142"] if ending == "2" else [])


def test_closing_a_paused_run_leaves_the_stage_that_another_copy_has_reached(tmp_path):
    paused = Copy(tmp_path).arcade().clear_stage().press("next")
    Copy(tmp_path).resume().clear_stage().press("next").close()
    for _ in range(60):  # into the player's turn, so that its clock has run
        paused.mode.update(0.1)
    paused.close()
    assert (Store(tmp_path).saves.latest().arcade.stage, len(matches(tmp_path))) == (3, 1)


@pytest.mark.parametrize("first_to", [None, 1])
def test_a_round_that_two_copies_finish_is_kept_from_each(tmp_path, first_to):
    Copy(tmp_path).couch("Ann", "Bob", first_to=first_to).play("14").close()
    one, other = Copy(tmp_path).resume(), Copy(tmp_path).resume()
    one.play("253"), other.play("7586")
    assert history(tmp_path) == ["14253", "147586"]


def test_a_run_that_two_copies_end_is_listed_once_and_another_run_stays(tmp_path):
    run = Copy(tmp_path).arcade().clear_stage().mode.run.state
    Copy(tmp_path).arcade().match.forfeit(Side.X, Reason.TIME)
    for _ in range(2):
        Store(tmp_path).end_run(run, "Ann", "ANN")
    (other,) = Store(tmp_path).saves.games()
    assert [entry.run for entry in Store(tmp_path).top_ten()] == [run.id]
    assert other.snapshot.ended == (Side.O, Reason.TIME)


def test_a_game_against_the_computer_stays_with_the_player_who_began_it(tmp_path):
    Copy(tmp_path).computer(Level.SHARP).play("5")
    Store(tmp_path).change(x_name="Mia")
    Copy(tmp_path).computer(Level.ROOKIE).play("1")
    saves = Store(tmp_path).saves
    levels = [saves.latest(ModeName.COMPUTER, name).level for name in ("Player 1", "MIA")]
    assert (levels, saves.latest(ModeName.COMPUTER, "Bob")) == ([Level.SHARP, Level.ROOKIE], None)
    assert Copy(tmp_path).resume(1).mode.seating.names[0] == "Player 1"
