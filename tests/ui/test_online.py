"""The screens of Play Online, against a real other end on loopback."""

import threading

import pygame
import pytest

from game.engine import Rules, Side
from game.match.events import Reason, RoundOver
from game.match.terms import Terms
from game.net import online
from game.net.address import PUBLIC_BROKERS, parse_broker
from game.net.events import Failure, Hosting
from game.net.online import Offer, Options, Phase
from game.ui import connector
from game.ui.desktop import clipboard
from tests.ui import rival
from tests.ui.driver import CLASSIC_TIE, LOOPBACK, PERFECT_ROUND
from tests.ui.tour.steps import paste


@pytest.fixture
def seated(game):
    guests = []

    def create(rules="infinite"):
        game.change(online_rules=Rules(rules))
        game.click("online", "create")
        rival.hosted(game)
        guests.append(rival.seat(game))
        return guests[-1]

    yield create
    rival.leave(*guests)


def test_the_field_takes_the_keypad_zeros_dashes_and_shortcut_letters(game):
    game.click("online")
    game.strike(pygame.K_KP0, pygame.KSCAN_KP_0, pygame.KMOD_NUM, text="0")
    game.strike(pygame.K_INSERT, pygame.KSCAN_KP_0)
    game.type("-4 2@mud.example")
    assert "00-4 2@mud.example" in game.text


def test_a_short_id_is_refused_with_the_reason_and_stays_in_the_field(game):
    game.click("online", "digit 1", "digit 2", "join")
    assert "4 digits, not 2" in game.text
    assert "12" in game.text.split()


def test_a_pasted_id_with_words_around_it_replaces_a_half_typed_one(game):
    game.click("online", "digit 1", "digit 2")
    paste(game, "Game ID 4821.")
    game.key("return")
    assert "4 8 2 1" in game.text


def test_a_pasted_id_joins_by_search_and_the_joiner_is_o(game):
    host = online.host(Terms(Rules.MEMORY, 3), None, Options("Ann\x07", LOOPBACK))
    game.until(lambda: host.phase is Phase.WAITING, host)
    game.click("online")
    paste(game, f" {host.game_id[:2]}-{host.game_id[2:]}\r\n")
    game.key("return")
    game.until("ANN TO MOVE", host)
    assert "Memory · First to 3" in game.text
    game.key("5")
    assert "not your turn" in game.text
    rival.leave(host)
    game.until("The game is closed")


def test_the_id_is_copied(game):
    game.click("online", "create")
    game_id = rival.hosted(game).game_id
    game.click("strip:copy")
    assert clipboard.paste() == game_id


def test_the_next_round_needs_both_and_there_is_no_undo_or_hint(game, seated):
    guest = seated("memory")
    game.key("h", "l")
    rival.play_out(game, guest, PERFECT_ROUND)
    game.wait(0.7)
    game.key("u", "return")
    game.until(lambda: guest.their_offer is Offer.NEXT_ROUND, guest)
    assert "Waiting for Bob" in game.text
    assert game.moves == PERFECT_ROUND
    guest.offer(Offer.NEXT_ROUND)
    game.until("BOB TO MOVE", guest)
    (stored,) = game.app.store.records.history()
    assert (stored.players[1].name, stored.winner, stored.assisted) == ("Bob", Side.X, False)


def test_two_wins_in_a_row_are_both_recorded(game, seated):
    guest = seated()
    rival.play_out(game, guest, "14253")
    game.wait(0.7)
    game.key("return")
    guest.offer(Offer.NEXT_ROUND)
    game.until(lambda: guest.match.result is None, guest)
    rival.play_out(game, guest, "142596")
    assert [stored.winner for stored in game.app.store.records.history()] == [Side.X, Side.X]


@pytest.mark.slow
def test_a_tie_restarts_by_itself(game, seated):
    guest = seated("classic")
    rival.play_out(game, guest, CLASSIC_TIE)
    assert "TIE" in game.text
    game.until("BOB TO MOVE", guest)


def test_pausing_does_not_stop_the_match_and_a_player_can_resign(game, seated):
    guest = seated()
    rival.play_out(game, guest, "5")
    match = game.match
    game.key("escape")
    guest.choose(1)
    game.until(lambda: match.round.moves == (5, 1), guest)
    game.click("resign", "yes")
    game.until(lambda: guest.match.result, guest)
    assert (guest.match.result.winner, guest.match.result.reason) == (Side.O, Reason.RESIGNED)


@pytest.mark.parametrize("last_cell", ["6", "7"], ids=["winning", "ordinary"])
def test_a_move_that_crosses_the_hosts_resignation_leaves_one_unassisted_win(game, last_cell):
    host = online.host(Terms(Rules.INFINITE), None, Options("Ann", LOOPBACK))
    game.until(lambda: host.phase is Phase.WAITING, host)
    game.click("online")
    paste(game, host.game_id)
    game.key("return")
    game.until("ANN TO MOVE", host)
    rival.play_out(game, host, "14259")
    game.key(last_cell)
    host.resign()  # before it has polled, and so heard of the move
    game.until(lambda: host.match.result and game.match.result == host.match.result, host)
    rival.leave(host)
    (stored,) = game.app.store.records.history()
    assert (stored.winner, stored.assisted) == (Side.O, False)


def test_change_mode_asks_in_a_live_round_tells_the_other_and_frees_every_thread(game, seated):
    before = set(threading.enumerate())
    guest = seated()
    game.key("m")
    assert "LEAVE THE MATCH?" in game.text
    game.click("leave")
    assert game.is_on_main_screen
    assert game.heard(RoundOver)[0].reason is Reason.LEFT
    game.until(lambda: guest.phase is Phase.ALONE, guest)
    game.until(lambda: set(threading.enumerate()) <= before)


def test_the_host_removes_the_guest_from_the_menu(game, seated):
    guest = seated()
    game.key("escape")
    assert "PAUSED" not in game.text.upper()
    game.click("people", "remove", "yes")
    game.until(lambda: guest.match.result, guest)
    (stored,) = game.app.store.records.history()
    assert (stored.winner, guest.match.result.winner) == (Side.X, Side.X)
    again = rival.knock(game)
    game.until(lambda: again.failure, again)
    assert again.failure.reason is Failure.DECLINED
    rival.leave(again)


def test_change_mode_does_not_ask_between_rounds(game, seated):
    rival.play_out(game, seated(), "14253")
    game.key("m")
    assert game.is_on_main_screen


def test_after_the_guest_has_gone_reset_game_clears_the_score_and_keeps_the_id(game, seated):
    rival.leave(seated())
    game.until("Bob has left")
    game.wait(0.7)
    game.click("reset")
    game.until("WAITING FOR A FRIEND")
    assert game.match.score[Side.X] == 0
    assert " ".join(game.heard(Hosting)[0].game_id) in game.text
    rival.leave(rival.seat(game))


@pytest.fixture
def brokers_asked_for(monkeypatch):
    """Notes which broker each game would use, and plays without it."""
    asked = []

    def options(name, interface, brokers):
        asked.append(brokers)
        return Options(name, interface)

    monkeypatch.setattr(connector, "Options", options)
    return asked


def test_no_broker_is_used_until_the_switch_is_on_and_the_switch_is_remembered(
    launch, brokers_asked_for
):
    game = launch()
    game.click("online", "create", "strip:back", "internet")
    assert "test.mosquitto.org and broker.emqx.io, public servers with no guarantee" in game.text
    launch().click("online", "create")
    assert brokers_asked_for == [(), PUBLIC_BROKERS]


def test_a_mistyped_private_broker_is_never_replaced_by_the_public_one(game, brokers_asked_for):
    game.change(broker="mqt://home.example")
    game.click("online", "internet", "create")
    assert brokers_asked_for == [()]
    assert "starts with mqtt://" in game.text


def test_a_broker_from_the_command_line_never_leaves_the_public_one_switched_on(launch):
    game = launch(brokers=(parse_broker("mqtt://127.0.0.1:1"),))
    game.click("online", "internet", "internet")
    assert not game.settings.internet


@pytest.mark.slow
def test_a_player_in_review_stays_there_after_a_tie_and_hears_what_happens(game, seated):
    guest = seated("classic")
    rival.play_out(game, guest, CLASSIC_TIE)
    game.key("v")
    game.until("round has begun", guest)
    rival.leave(guest)
    game.until("Bob has left")
    assert "REVIEW" in game.text


def test_a_result_stays_on_the_screen_when_the_opponent_leaves_after_it(game, seated):
    guest = seated()
    rival.play_out(game, guest, "14253")
    rival.leave(guest)
    game.until("Bob has left")
    assert "YOU WIN" in game.text
