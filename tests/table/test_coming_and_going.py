"""Being called up, being away and leaving."""

import pytest

from game.engine import Rules, Side
from game.match.events import Reason
from game.match.match import TIE_SECONDS
from game.match.party import PartyFormat
from game.match.party.state import Stage
from game.match.referee import DEAL_SECONDS
from game.match.terms import Opening
from game.net.events import Failure
from game.net.protocol.messages import Order
from game.table.attendance import PATIENCE
from game.table.commands import cost_of_leaving
from game.table.owed import MAX_OWED
from tests.storage.copies import matches
from tests.table.evening import (
    KNOCKOUT,
    OPENER_LOSES,
    OPENER_WINS,
    STAYS_ON,
    TIE,
    duel,
    party,
)
from tests.table.network import Signal

X_WINS = (OPENER_WINS, Side.X, Reason.LINE)
guests = pytest.mark.parametrize("device", ["phone", "copy"])


def ending(evening):
    result = evening.match.result
    return result and (result.winner, result.reason)


def places(evening):
    rows = zip(evening.standings, evening.table.format.places, strict=True)
    return {name: place for (name, _wins), place in rows}


# Moves


def test_a_phone_moves_on_its_turn_only_and_is_told_why(evening):
    ann, bob, cat = party(evening)
    bob.choose(1)
    cat.choose(1)
    ann.choose(5)
    assert evening.match.round.moves == (5,)
    assert [len(each.remarks) for each in (ann, bob, cat)] == [0, 1, 1]


def test_a_tap_that_comes_twice_or_late_changes_nothing(evening):
    ann, *_others = party(evening)
    first = ann.step
    evening.play("14")
    ann.send(Order(first, cell=2))
    assert evening.match.round.moves == (1, 4)


def test_a_copy_shows_its_move_at_once_but_only_the_host_ends_the_round(evening):
    host, bob = duel(evening)
    evening.play("14259")
    bob.set_signal(Signal.SILENT).choose(6)
    assert (bob.table.match.round.moves[-1], bob.table.match.result) == (6, None)
    assert (bob.history, ending(evening)) == ([], None)
    bob.lock().unlock()
    assert bob.history == host.history == [(OPENER_LOSES, Side.O, Reason.LINE)]


def test_while_the_big_screen_shows_something_else_only_the_leader_can_bring_it_back(evening):
    ann, bob, _cat = party(evening, clock=3)
    evening.host.is_covered = True
    evening.wait(10)
    ann.choose(5)
    assert (evening.match.round.moves, ending(evening)) == ((), None)
    assert (ann.buttons, bob.offered) == (["resume"], [])


# Being called up


def test_an_online_match_for_two_begins_at_once_and_the_host_opens_as_x(evening):
    host, bob = duel(evening)
    assert (evening.seated, host.view.my_turn, bob.view.my_turn) == (("Host", "Bob"), True, False)


def test_start_keeps_to_a_match_for_two_if_the_lobby_says_so(evening):
    host, _bob = duel(evening, first_to=1)
    evening.play(OPENER_WINS).phone("Cat")
    host.press("lobby").press("start")
    assert (evening.seated, evening.table.state.is_party) == (("Host", "Bob"), False)


@pytest.mark.parametrize("is_online", [False, True])
def test_a_partys_first_round_and_its_rematch_wait_for_ready(evening, is_online):
    evening.host_online(STAYS_ON, 1) if is_online else evening.open_lobby(first_to=1)
    evening.phones("Ann", "Bob", "Cat").host.press("start")
    assert evening.wait(5).table.state.stage is Stage.CALL_UP
    evening.play(OPENER_WINS).host.press("rematch")
    assert evening.wait(5).table.state.stage is Stage.CALL_UP


def test_the_round_begins_when_both_have_pressed_ready(evening):
    ann, _bob, cat = party(evening, clock=3)
    evening.play(OPENER_WINS)
    cat.lock()
    ann.press("ready")
    assert [each.name for each in evening.wait(60).table.unready] == ["Cat"]
    cat.unlock().press("ready")
    assert (evening.seated, ending(evening), cat.view.my_turn) == (("Ann", "Cat"), None, True)


def test_the_big_screen_stands_in_for_phones_and_not_for_copies(evening):
    cat = evening.open_lobby().phones("Ann", "Bob").copy("Cat")
    evening.host.press("start").press("next")
    evening.play(OPENER_WINS).host.press("next")
    assert evening.called == ("Ann", "Cat")
    cat.press("ready")
    assert evening.table.is_in_play


def test_the_leader_starts_a_round_between_two_who_have_no_phones(evening):
    ann = evening.open_lobby(first_to=3, listed=["Xa", "Xb", "Xc"]).phone("Ann").press("start")
    evening.play(OPENER_WINS)
    ann.press("next").press("skip", "Xc")
    assert (evening.seated, ending(evening)) == (("Xa", "Xc"), (Side.X, Reason.LEFT))


def test_after_a_while_one_who_is_not_ready_goes_to_the_back_with_no_loss(evening):
    _ann, bob, *_others = party(evening, 4, first_to=3)
    evening.play(OPENER_WINS).wait(PATIENCE - 1)
    assert "pass" not in bob.offered
    evening.wait(1)
    press = Order(bob.step, press=bob.command("pass", "Cat").key)
    bob.send(press).send(press)
    assert (evening.called, evening.host.history) == (("Ann", "Dan"), [X_WINS])


def test_in_a_knockout_one_who_is_not_ready_loses_that_round(evening):
    _ann, bob, *_others = party(evening, 4, KNOCKOUT, 1)
    evening.play(OPENER_WINS).wait(PATIENCE)
    bob.press("skip", "Cat")
    assert (ending(evening), places(evening)["Cat"]) == ((Side.O, Reason.LEFT), 3)


def test_with_no_queue_one_who_is_passed_over_loses_nothing(evening):
    ann, _bob = party(evening, 2, first_to=3)
    evening.play(OPENER_WINS)
    ann.press("pass", "Bob")
    assert (evening.table.is_in_play, evening.table.format.score) == (True, (1, 0))


def test_a_skip_that_was_asked_about_in_a_break_is_void_once_the_round_has_begun(evening):
    ann, *_others = party(evening, 4, first_to=3)
    evening.play(OPENER_WINS)
    skip, step = ann.command("pass", "Cat"), ann.step
    evening.get_ready()
    assert skip.key not in [each.key for each in ann.commands]
    ann.send(Order(step, press=skip.key)).send(Order(step, press=ann.command("skip").key))
    assert (evening.seated, ending(evening)) == (("Ann", "Cat"), None)


def test_a_latecomer_fills_a_bye_but_does_not_part_the_two_who_are_called_up(evening):
    party(evening, 5, KNOCKOUT, 1)
    called = evening.play(OPENER_WINS).called
    zed = evening.phone("Zed")
    assert (evening.called, zed.player.id in evening.table.format.players) == (called, True)


def test_online_reset_game_calls_both_up_and_can_be_turned_down(evening):
    host, bob = duel(evening, first_to=3)
    evening.play(OPENER_WINS)
    bob.press("reset")
    host.press("keep")
    assert evening.get_ready().table.format.score == (1, 0)
    evening.play(OPENER_WINS)
    host.press("reset")
    assert evening.table.format.score == (1, 1)
    bob.press("reset")
    assert (evening.table.format.score, evening.table.mover.name) == ((0, 0), "Host")


def test_a_skip_does_not_wipe_a_score_that_the_other_has_not_agreed_to_reset(evening):
    host, _bob = duel(evening, first_to=3)
    evening.play(OPENER_LOSES)
    host.press("reset").press("pass")
    assert (evening.table.is_in_play, evening.table.format.score) == (True, (0, 1))


def test_two_who_press_rematch_at_the_same_moment_are_both_ready(evening):
    host, bob = duel(evening, first_to=1)
    evening.play(OPENER_WINS)
    bob.set_signal(Signal.SLOW).press("rematch")
    host.press("rematch")
    assert not evening.table.is_in_play
    bob.unlock()
    assert evening.table.is_in_play


# Being away


@guests
def test_the_clock_stands_while_the_mover_is_away_and_then_they_can_be_skipped(evening, device):
    evening.open_lobby(clock=5).phone("Ann")
    bob, cat = getattr(evening, device)("Bob"), evening.phone("Cat")
    evening.host.press("start")
    evening.play("1").wait(4)
    bob.lock()
    evening.wait(PATIENCE - 1)
    assert ("skip" in cat.offered, evening.table.clock_left, ending(evening)) == (False, 3, None)
    evening.wait(1)
    cat.press("skip", "Bob")
    assert ending(evening) == (Side.X, Reason.LEFT)


@guests
def test_a_turn_waits_until_it_has_reached_a_device_that_has_gone_silent(evening, device):
    bob = getattr(evening.host_online(clock=15), device)("Bob").set_signal(Signal.SILENT)
    evening.play("1").wait(12)
    bob.unlock()
    assert evening.table.clock_left == 15
    evening.wait(18)
    assert ending(evening) == (Side.X, Reason.TIME)


@guests
def test_time_does_not_run_out_on_a_device_that_goes_silent_in_its_turn(evening, device):
    bob = getattr(evening.host_online(clock=3), device)("Bob")
    evening.play("1")
    bob.set_signal(Signal.SILENT)
    assert ending(evening.wait(60)) is None
    bob.unlock()
    assert evening.table.clock_left == 3


@guests
def test_a_memory_deal_waits_until_both_can_see_it(evening, device):
    evening.host_online(rules=Rules.MEMORY, start=Opening.DEALT)
    bob = getattr(evening, device)("Bob").set_signal(Signal.SILENT)
    assert len(evening.wait(12).match.round.moves) <= 1
    bob.unlock()
    assert len(evening.wait(8 * DEAL_SECONDS).match.round.moves) == 4


def test_a_copy_that_was_away_is_sent_the_results_that_it_missed_even_after_continue(evening):
    host, bob = duel(evening, first_to=5)
    evening.play("1425")
    bob.lock()
    evening.play("3")
    host.press("pass").press("skip")
    evening.restart()
    bob.unlock()
    assert bob.history == host.history == [X_WINS, ("O:", Side.X, Reason.LEFT)]
    assert evening.table.state.owed == {}


def test_a_copy_that_has_missed_many_results_has_left(evening):
    host, bob = duel(evening, first_to=None)
    bob.lock()
    for _ in range(MAX_OWED):
        if evening.called:
            host.press("pass")
        host.press("resign")
    assert (evening.names, bob.unlock().failure) == (["Host"], Failure.SEAT_LOST)


# Leaving


@pytest.mark.parametrize("format_", PartyFormat)
def test_leaving_at_the_board_loses_the_round_and_play_goes_on(evening, format_):
    _ann, bob, _cat = party(evening, 3, format_)
    evening.play("1")
    assert bob.view.leave_warning.startswith("You lose this round")
    bob.leave()
    assert ending(evening) == (Side.X, Reason.LEFT)
    assert evening.get_ready().seated == ("Ann", "Cat")


@guests
@pytest.mark.parametrize("rounds", [("1",), (OPENER_LOSES, OPENER_WINS)], ids=["round", "break"])
def test_leaving_a_match_for_two_loses_it_whatever_the_score(evening, device, rounds):
    bob = getattr(evening.host_online(first_to=3), device)("Bob")
    evening.play(*rounds)
    assert cost_of_leaving(evening.table, bob.player, is_you=True) == "You lose the match."
    bob.leave()
    for window in (evening.host, *evening.copies):
        (match,) = matches(window.store.data_dir)
        assert match.last.champion is Side.X
        assert window.history == evening.host.history


@pytest.mark.parametrize("leaver", [0, 1], ids=["host", "guest"])
def test_a_match_in_which_nobody_has_moved_leaves_no_record(evening, leaver):
    both = duel(evening)
    both[leaver].leave()
    both[1 - leaver].leave()
    assert [(each.history, each.store.saves.count()) for each in both] == [([], 0)] * 2


def test_a_host_who_quits_while_the_guest_is_there_loses_and_the_watchers_learn_it(evening):
    host, bob = duel(evening)
    cat = evening.play("1").copy("Cat")
    host.leave()
    assert host.history == bob.history == [("1", Side.O, Reason.LEFT)]
    assert (host.store.saves.count(), cat.view.result.standings[0].player.name) == (0, "Bob")


def test_the_next_guest_starts_at_nothing_all(evening):
    _host, bob = duel(evening, first_to=3)
    evening.play(OPENER_WINS, OPENER_LOSES)
    bob.leave()
    cat = evening.copy("Cat", is_far=True)
    assert (evening.seated, evening.table.format.score) == (("Host", "Cat"), (0, 0))
    evening.play(OPENER_WINS)
    assert [each.score for each in cat.store.records.history()] == [(1, 0)]


def test_a_match_for_two_stays_one_whoever_comes_and_goes(evening):
    party(evening, 2)
    cat = evening.play("14").phone("Cat")
    assert evening.play("253").called == ("Ann", "Bob")
    cat.leave()
    evening.play(OPENER_LOSES)
    (match,) = matches(evening.host.store.data_dir)
    assert (match.last.champion, list(match.party)) == (Side.X, [])


def test_with_three_present_the_rematch_of_two_is_a_party(evening):
    ann, _bob = party(evening, 2, first_to=1)
    evening.phone("Cat")
    evening.play(OPENER_WINS)
    ann.press("rematch")
    assert (evening.table.state.is_party, evening.called) == (True, ("Cat", "Ann"))


def test_a_leaver_during_a_tie_is_not_seated_again(evening):
    _ann, bob, _cat = party(evening, rules=Rules.CLASSIC)
    evening.play(TIE)
    bob.leave()
    assert evening.wait(TIE_SECONDS).get_ready().seated == ("Ann", "Cat")


def test_leaving_or_joining_on_the_podium_changes_the_rematch_and_not_the_podium(evening):
    ann, bob, _cat = party(evening, first_to=1)
    podium = places(evening.play(OPENER_WINS))
    bob.leave()
    evening.phone("Dan")
    assert (places(evening), "undo" in evening.host.offered) == (podium, False)
    ann.press("rematch")
    assert evening.called == ("Dan", "Cat")


def test_one_who_joins_in_the_last_semi_final_is_in_the_rematch(evening):
    ann, *_others = party(evening, 4, KNOCKOUT, 1)
    eve = evening.play(OPENER_WINS, "1").phone("Eve")
    assert eve.player.id not in evening.table.format.players
    evening.play("4253", OPENER_WINS)
    ann.press("rematch")
    assert eve.player.id in evening.table.format.players


def test_what_has_been_played_keeps_its_place_in_the_bracket(evening):
    cat = party(evening, 5, KNOCKOUT, 1)[2]
    evening.play(OPENER_WINS).phone("Fay")
    cat.leave()
    evening.play(OPENER_LOSES, OPENER_LOSES, OPENER_WINS)
    assert places(evening) == {"Fay": 1, "Eve": 2, "Ann": 3, "Dan": 3, "Bob": 5}


def test_an_endless_party_is_finished_at_a_break_and_one_who_never_played_has_no_place(evening):
    ann, bob, *_others = party(evening, 4, first_to=None)
    evening.play(OPENER_WINS, OPENER_WINS)
    assert "finish" not in bob.offered
    ann.press("finish")
    assert places(evening) == {"Ann": 1, "Cat": 2, "Bob": 3, "Dan": 0}


def test_both_are_told_of_a_wish_to_reset_and_that_it_was_turned_down(evening):
    host, bob = duel(evening, first_to=3)
    evening.play(OPENER_WINS)
    bob.press("reset")
    assert bob.view.note == "You have asked to reset the game."
    assert host.view.note == "Bob wants to reset the game."
    host.press("keep")
    assert "The score is kept." in [each.text for each in bob.news]


def test_the_mover_is_not_told_to_wait_for_an_opponent_who_is_cut_off(evening):
    host, bob = duel(evening)
    bob.lock()
    evening.wait(15)
    assert host.view.note == "Bob has lost the connection."
    host.choose(5)
    assert host.view.note == "Waiting for Bob, who has lost the connection."


def test_a_copy_is_reminded_again_when_it_can_be_skipped(evening):
    host, bob = duel(evening)
    evening.play(OPENER_WINS)
    host.press("ready")
    evening.wait(21)
    assert [each.text for each in bob.news].count("The next round is waiting for you.") == 2


def test_the_leader_can_take_a_running_party_back_to_the_lobby(evening):
    ann, bob, _cat = party(evening, 3)
    evening.play(OPENER_WINS)
    assert ("lobby" in bob.offered, ann.command("lobby").question is None) == (False, False)
    ann.press("lobby")
    assert (evening.table.state.format, len(evening.table.roster.players)) == (None, 3)
