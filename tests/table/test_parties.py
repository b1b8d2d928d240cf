"""Whole parties, with their records, their undo and their guesses."""

import pytest

from game.engine import Rules, Side
from game.match.events import MatchOver, RoundStarted
from game.match.match import TIE_SECONDS
from game.match.party import PartyFormat
from game.match.terms import Opening
from game.net.protocol.messages import Order
from tests.storage.copies import matches
from tests.table.evening import KNOCKOUT, OPENER_LOSES, OPENER_WINS, STAYS_ON, TIE, duel, party


def heard(window, kind):
    return [each for each in window.heard if isinstance(each, kind)]


def rounds(window):
    """Each as its X and O, and who opened."""
    return [f"{''.join(each.names)} {each.starter.value}" for each in heard(window, RoundStarted)]


def awards(device):
    return {each.title: [p.name for p in each.players] for each in device.view.result.prizes}


def test_winner_stays_on_to_the_target(evening):
    host = evening.play_locally("ABC").play(*[OPENER_WINS] * 4).host
    assert rounds(host) == ["AB X", "AC O", "BC X", "BA O"]
    assert heard(host, MatchOver) == [MatchOver((("A", 2), ("C", 1), ("B", 1)))]
    assert host.store.saves.count() == 0
    host.press("rematch")
    assert (evening.called, evening.standings[0][1]) == (("C", "B"), 0)


def test_everyone_plays_before_a_party_of_eight_is_won(evening):
    evening.play_locally("ABCDEFGH", first_to=3)
    while evening.get_ready().table.state.is_running:
        evening.play(OPENER_WINS if evening.match.to_move is Side.X else OPENER_LOSES)
    assert all(evening.table.format.places)


def test_only_a_knockouts_final_ends_the_match(evening):
    host = evening.play_locally("ABC", KNOCKOUT).play(*[OPENER_WINS, OPENER_LOSES] * 2).host
    assert rounds(host) == ["AB X", "AB O", "AC X", "AC O"]
    assert heard(host, MatchOver) == [MatchOver((("A", 4), ("C", 0), ("B", 0)))]


@pytest.mark.parametrize("format_", PartyFormat)
def test_after_a_tie_the_same_two_play_again(evening, format_):
    evening.play_locally("ABC", format_, rules=Rules.CLASSIC).play(TIE).wait(TIE_SECONDS)
    assert rounds(evening.host) == ["AB X", "AB O"]


def test_offline_the_loser_opens_the_rematch_and_x_opens_after_reset_game(evening):
    host = evening.play_locally("AB", first_to=1).play(OPENER_WINS).host
    host.press("rematch").press("reset")
    assert rounds(host) == ["AB X", "AB O", "AB X"]


def test_a_rematch_begins_with_those_who_never_had_a_turn(evening):
    evening.play_locally("ABCDE", first_to=1).play(OPENER_WINS).host.press("rematch")
    assert evening.called == ("C", "D")


def test_a_party_can_have_dealt_starts(evening):
    evening.play_locally("ABC", start=Opening.DEALT).wait(4)
    assert (len(evening.match.round.moves), evening.host.command("undo").question) == (4, None)


def test_a_party_that_is_finished_is_over_once_and_in_the_history(evening):
    host = evening.play_locally("ABC", first_to=None).play(OPENER_WINS).host.press("finish")
    evening.table.roster.join("D")
    assert heard(host, MatchOver) == [MatchOver((("A", 1), ("B", 0), ("C", 0)))]
    assert [match.is_decided for match in matches(host.store.data_dir)] == [True]
    assert host.store.saves.count() == 0


def test_reset_game_begins_another_party_in_the_history(evening):
    host = evening.play_locally("ABC").play(OPENER_WINS, OPENER_WINS).host.press("reset")
    evening.play(OPENER_WINS)
    stored = matches(host.store.data_dir)
    assert [len(host.store.records.rounds_of(match)) for match in stored] == [2, 1]


def test_a_copy_hears_every_round_and_records_its_own(evening):
    evening.open_lobby(listed="AB")
    copy = evening.copy("C")
    host = evening.host.press("start")
    evening.play(*[OPENER_WINS] * 4)
    assert (rounds(copy), heard(copy, MatchOver)) == (rounds(host), heard(host, MatchOver))
    assert copy.history == host.history[1:3]
    assert [match.is_decided for match in matches(copy.store.data_dir)] == [True]


# Undo


def test_a_party_has_no_hints_and_an_undo_asks_and_takes_the_win_back(evening):
    host = evening.play_locally("ABC").play("14").host
    assert {"hint", "labels"}.isdisjoint(host.offered)
    assert host.command("undo").question
    evening.play("253").host.press("undo")
    assert evening.standings == [("A", 0), ("B", 0), ("C", 0)]
    evening.play("96")
    assert [winner for _moves, winner, _why in host.history] == [Side.O]


@pytest.mark.parametrize("first_to", [1, 2], ids=["at the podium", "in a break"])
@pytest.mark.parametrize("change", ["joined", "left"])
def test_a_result_stands_once_someone_has_joined_or_left_after_it(evening, first_to, change):
    cat = party(evening, first_to=first_to)[2]
    evening.play(OPENER_WINS)
    assert "undo" in evening.host.offered
    evening.phone("Dan") if change == "joined" else cat.leave()
    assert "undo" not in evening.host.offered


def test_there_is_no_undo_and_no_hint_in_play_online(evening):
    host, bob = duel(evening, first_to=None)
    evening.play("14")
    assert {"undo", "hint", "labels"}.isdisjoint(host.offered + bob.offered)


def test_a_result_that_a_copy_has_recorded_is_never_undone(evening):
    bob = evening.open_lobby(listed=["Ann"], first_to=None).copy("Bob")
    host = evening.host.press("start")
    evening.play(OPENER_WINS)
    assert "undo" not in host.offered
    bob.lock()
    evening.phone("Bob", token="his phone")
    assert "undo" not in host.press("admit").offered


# Guesses


def test_those_who_wait_guess_from_the_call_up_until_each_side_has_moved_twice(evening):
    evening.host_online(STAYS_ON).phones("Bob", "Cat")
    cat, dan = evening["Cat"], evening.copy("Dan")
    evening.host.press("start")
    cat.press("guess", "O")
    evening.play("142")
    assert "guess" not in evening["Bob"].offered + evening.host.offered
    cat.press("guess", "X")
    dan.press("guess", "O")
    evening.play("5")
    assert "guess" not in cat.offered + dan.offered
    guesses = evening.play("3").table.state.guesses
    assert (guesses.right, len(guesses.made)) == ({cat.player.id: 1}, 2)
    assert dict(evening.standings) == {"Host": 1, "Bob": 0, "Cat": 0, "Dan": 0}
    assert "guess" in evening.play(OPENER_WINS).host.offered


def test_a_guess_may_cross_the_start_of_its_round_but_not_a_change_of_players(evening):
    ann, _bob, _cat, _dan, eve = party(evening, 5, first_to=3)
    evening.play(OPENER_WINS)
    about_cat = Order(eve.step, press="guess O")
    ann.press("pass", "Cat")
    about_dan = Order(eve.step, press="guess O")
    evening.get_ready()
    eve.send(about_cat)
    assert evening.table.state.guesses.open == {}
    eve.send(about_dan)
    assert evening.table.state.guesses.open == {eve.player.id: evening["Dan"].player.id}


def test_dealt_moves_do_not_close_the_guessing(evening):
    cat = party(evening, start=Opening.DEALT)[2]
    assert len(evening.wait(4).match.round.moves) == 4
    assert "guess" in cat.offered


def test_an_undo_after_a_tie_takes_back_no_guess(evening):
    cat = party(evening, rules=Rules.CLASSIC)[2]
    evening.play(TIE).wait(TIE_SECONDS)
    cat.press("guess", "O")
    evening.play("5").host.press("undo")
    assert list(evening.table.state.guesses.open) == [cat.player.id]


def test_the_best_guesser_may_be_out_and_keeps_the_award_after_leaving(evening):
    ann, bob, *_others = party(evening, 4, KNOCKOUT, 1)
    zed = evening.play(OPENER_WINS, "1").phone("Zed")
    for cells in ("4253", OPENER_WINS):
        bob.press("guess", "X")
        zed.press("guess", "X")
        evening.play(cells)
    assert sorted(awards(ann)["Best Guesser"]) == ["Bob", "Zed"]
    bob.leave()
    assert sorted(awards(ann)["Best Guesser"]) == ["Bob", "Zed"]
    assert [each.place for each in ann.view.result.standings if each.player.name == "Bob"] == [3]


def test_a_copy_that_came_late_shows_the_same_awards(evening):
    evening.open_lobby(listed="AB", first_to=2).host.press("start")
    evening.play("2758913675421", "1")
    late = evening.copy("C")
    evening.play("42596")
    assert awards(late) == awards(evening.host) != {}
