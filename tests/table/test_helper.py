"""The helper at a table: at the big screen, on a phone and at another copy."""

import pytest

from game.ai.helper import FIRST_SIGHT, MAX_SIGHT
from game.engine import Rules, Side
from game.match.events import Reason
from game.table.mirror import OWN
from tests.table.evening import OPENER_LOSES, OPENER_WINS, STAYS_ON, duel, party


@pytest.fixture(params=["screen", "phone", "copy"])
def helped(request, evening):
    """Starts a match in which Kim is O, and has the helper. Returns Kim's device."""

    def start(**terms):
        is_listed = request.param == "screen"
        evening.open_lobby(listed=["Dad", "Kim"] if is_listed else ["Dad"], **terms)
        kim = evening.host if is_listed else getattr(evening, request.param)("Kim")
        evening.host.press("helper_on", "Kim").press("start")
        evening.get_ready()
        return kim

    return start


def sight(evening, name="Kim"):
    return evening.table.roster.named(name).sight


def lose(evening):
    """Kim gives a round away, past any stop."""
    evening.get_ready()
    for cell in OPENER_WINS if evening.match.to_move is Side.X else OPENER_LOSES:
        while int(cell) not in evening.match.round.moves:
            evening.play(cell)


def test_it_stops_a_missed_block_and_the_same_cell_again_plays_it(evening, helped):
    kim = helped()
    evening.play("142")
    kim.choose(5)
    stop = kim.view.board.stop
    assert (evening.match.round.moves, stop.cell, stop.threat.cell) == ((1, 4, 2), 5, 3)
    kim.choose(7)
    assert (evening.match.round.moves, kim.view.board.stop.cell) == ((1, 4, 2), 7)
    kim.choose(5)
    assert (evening.match.round.moves, kim.view.board.stop) == ((1, 4, 2, 5), None)


def test_it_lets_a_sound_move_through_and_never_stops_the_other_player(evening, helped):
    helped()
    assert evening.play("15239").match.round.moves == (1, 5, 2, 3, 9)


def test_only_the_helped_players_device_is_shown_why(evening):
    ann, bob, cat = party(evening)
    ann.press("helper_on", "Bob")
    evening.play("1425")
    assert [bool(each.view.board.stop) for each in (ann, bob, cat)] == [False, True, False]


def test_a_stop_survives_continue(evening, helped):
    kim = helped()
    evening.play("1425").restart()
    kim.choose(5)
    assert evening.match.round.moves == (1, 4, 2, 5)


def test_in_memory_the_oldest_mark_blinks_for_that_player_on_their_turn(evening, helped):
    kim = helped(rules=Rules.MEMORY)
    watchers = [evening.phone("Ann"), evening.copy("Bob")]
    evening.play("152374").wait(6)
    assert kim.view.board.blinking is None
    evening.play("16")
    assert kim.view.board.blinking == 5
    assert [each.view.board.blinking for each in watchers] == [None, None]


def test_online_the_hosts_screen_does_not_blink_for_the_guest(evening):
    host, bob = duel(evening, rules=Rules.MEMORY)
    host.press("helper_on", "Bob")
    evening.play("15237416")
    assert (host.view.board.blinking, bob.view.board.blinking) == (None, 5)


def test_the_sight_follows_the_results_and_is_remembered(evening, helped):
    helped(first_to=None)
    sights = [sight(evening)]
    for _ in range(5):
        lose(evening)
        sights.append(sight(evening))
    assert sights == [FIRST_SIGHT, 4, 6, 8, MAX_SIGHT, MAX_SIGHT]
    evening.get_ready().match.forfeit(Side.X, Reason.RESIGNED)
    assert (sight(evening), sight(evening, "Dad")) == (8, None)
    evening.host.leave()
    evening.play_locally(["Kim", "Mum"]).host.press("helper_on", "Kim")
    assert sight(evening) == 8


def test_an_undo_takes_the_change_of_sight_back(evening):
    host = evening.play_locally(["Dad", "Kim"]).host.press("helper_on", "Kim")
    lose(evening)
    assert host.store.players.sight_of("Kim") == 4
    host.press("undo")
    assert sight(evening) == host.store.players.sight_of("Kim") == FIRST_SIGHT


def test_its_rounds_are_assisted_in_every_history_until_it_is_switched_off(evening, helped):
    helped()
    lose(evening)
    evening.host.press("helper_off", "Kim")
    lose(evening)
    for window in (evening.host, *evening.copies):
        assert [each.assisted for each in window.store.records.history()] == [True, False]


def test_a_round_that_the_helped_player_only_watches_is_not_assisted(evening):
    evening.play_locally("ABC").host.press("helper_on", "C")
    assert not evening.play(OPENER_WINS).match.assisted
    assert evening.get_ready().match.assisted


def test_the_podium_offers_it_to_one_who_won_no_round(evening):
    host, bob = duel(evening)
    cat = evening.play(OPENER_WINS, OPENER_LOSES).phone("Cat")
    assert ["helper_on" in each.buttons for each in (host, bob, cat)] == [True, True, False]
    bob.press("helper_on", "Bob")
    assert (sight(evening, "Bob"), "helper_on" in host.buttons) == (FIRST_SIGHT, False)
    assert bob.table.viewer(OWN).sight == FIRST_SIGHT


@pytest.mark.parametrize("first_to", [1, 2])
def test_it_is_not_offered_after_a_close_match_or_a_walkover(evening, first_to):
    host, _bob = duel(evening, first_to=first_to)
    if first_to == 1:
        evening.play("1").host.press("skip")
    else:
        evening.play(OPENER_WINS, OPENER_WINS, OPENER_WINS)
    assert host.view.result and "helper_on" not in host.buttons


def test_during_a_game_only_those_in_charge_can_switch_it(evening):
    ann, bob, _cat = party(evening)
    assert ["helper_on" in each.offered for each in (evening.host, ann, bob)] == [True, True, False]


def test_enter_never_switches_on_a_guests_helper_at_the_podium(evening):
    evening.host_online(STAYS_ON, first_to=1)
    guest, _cat = evening.copy("Bob"), evening.phone("Cat")
    evening.host.press("start")
    evening.play(OPENER_WINS)
    assert guest.buttons[:2] == ["review", "helper_on"]
