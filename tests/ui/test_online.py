"""The screens of Play Online, against a real other end on loopback."""

import threading

import pygame
import pytest

from game.engine import Rules, Side
from game.match.events import Reason, RoundOver
from game.match.party import PartyFormat
from game.net.address import PUBLIC_BROKERS, parse_broker
from game.net.events import Hosting
from game.net.options import Options
from game.table.view import table_view
from game.ui import tables
from game.ui.desktop import clipboard
from tests.ui.driver import CLASSIC_TIE, PERFECT_ROUND
from tests.ui.others import OtherGuest, OtherHost, Phones, Wire, create, hosted
from tests.ui.tour.steps import paste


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
    host = OtherHost(game, rules=Rules.MEMORY, first_to=3)
    game.click("online")
    paste(game, f" {host.hosting.game_id[:2]}-{host.hosting.game_id[2:]}\r\n")
    game.key("return")
    game.until("ANN TO MOVE")
    assert "Memory · First to 3" in game.text
    assert [card.footer for card in game.view.panels] == ["", "You"]
    game.key("5")
    assert "not your turn" in game.text
    host.close()
    game.until("GAME CLOSED")
    game.key("return")
    assert game.find("create")


def test_the_id_is_copied(game):
    game.click("online", "create")
    game_id = hosted(game).game_id
    game.click("strip:copy")
    assert clipboard.paste() == game_id


def test_the_next_round_needs_both_and_there_is_no_undo_or_hint(game):
    game.change(online_rules=Rules.MEMORY)
    guest = create(game)
    assert [card.footer for card in game.view.panels] == ["You", ""]
    game.key("h", "l")
    guest.play(PERFECT_ROUND)
    game.wait(0.7)
    game.key("u", "return")
    assert game.label_of("ready") == "Waiting for Bob"
    assert (game.moves, game.view.note[:3]) == (PERFECT_ROUND, "Bob")
    game.until(lambda: table_view(guest.table, guest.key).panels[0].footer == "Ready")
    guest.press("ready")
    game.until("BOB TO MOVE")
    (stored,) = game.app.store.records.history()
    assert (stored.players[1].name, stored.winner, stored.assisted) == ("Bob", Side.X, False)


@pytest.mark.parametrize(("answer", "wins"), [("keep", 1), ("reset", 0)])
def test_a_reset_needs_both_and_enter_keeps_the_score(game, answer, wins):
    guest = create(game)
    guest.play("14253")
    guest.press("reset")
    game.until("Bob wants to reset the game.")
    game.wait(0.7)
    assert game.focus == "keep"
    game.click(answer)
    assert (game.match.score[Side.X], game.view.in_play) == (wins, not wins)


def test_the_host_changes_the_rules_between_matches(game):
    game.change(first_to=1)
    guest = create(game)
    guest.play("14253")
    game.wait(2)
    game.click("lobby")
    game.wait(0.1)
    game.click("option rules", "start")
    game.until(lambda: guest.match.rules is Rules.MEMORY and "YOUR TURN" in game.text)


def test_pausing_does_not_stop_the_match_and_a_player_can_resign(game):
    guest = create(game)
    guest.play("5")
    game.key("escape")
    assert "PAUSED" not in game.text.upper()
    guest.play("1")
    game.click("resign", "yes")
    game.until(lambda: guest.match.result)
    assert (guest.match.result.winner, guest.match.result.reason) == (Side.O, Reason.RESIGNED)


def test_change_mode_asks_in_a_live_round_tells_the_other_and_frees_every_thread(game):
    before = set(threading.enumerate())
    guest = create(game)
    guest.play("5")
    game.key("m")
    assert "You lose the match." in game.text
    game.click("leave")
    assert game.is_on_main_screen
    assert game.heard(RoundOver)[0].reason is Reason.LEFT
    game.until(lambda: guest.end.is_over and set(threading.enumerate()) <= before)


def test_after_a_removal_the_host_is_asked_about_a_newcomer_and_can_refuse(game):
    create(game).play("5")
    game.key("f4")
    game.click("player 2", "remove", "yes", "start")
    assert game.app.store.records.history()[0].winner is Side.X
    again = OtherGuest(game)
    game.wait(2)
    game.click("strip:page_up", "no")
    game.until(lambda: again.end.failure)


def test_after_the_guest_has_gone_the_next_starts_at_nothing_under_the_same_id(game):
    guest = create(game)
    guest.play("14253")
    guest.close()
    game.until("Bob has left")
    game.key("r")
    game.wait(0.7)
    game.key("r")
    game.until("WAITING FOR A FRIEND")
    assert " ".join(game.heard(Hosting)[0].game_id) in game.text
    OtherGuest(game).play("5")
    assert game.match.score[Side.X] == 0


def test_a_third_copy_watches_until_the_host_lets_everyone_play(game):
    guest = create(game)
    OtherGuest(game, "Cat")
    guest.play("14253")
    game.wait(0.7)
    game.click("party", "yes")
    assert game.table.state.is_party


def test_a_waiting_copy_guesses_by_keys_and_hears_how_it_came_out_and_when_it_plays(game):
    host = OtherHost(game, party=PartyFormat.STAYS_ON)
    room = Phones(host.table, "Bob")
    host.call().press("start")
    game.until("Guess who wins this round. You play the winner.")
    game.wait(0.7)
    game.key("right", "return")
    game.until(lambda: any(each.is_done for each in game.mode.commands()))
    host.press("ready")
    room.press("Bob", "ready")
    for cell in "142596":
        host.table.choose(host.table.mover.key, int(cell))
    game.until("You guessed right!")
    assert game.label_of("ready") == "You're up Ready"


def test_a_copy_that_is_cut_off_says_so_and_can_leave(game):
    host = OtherHost(game)
    wire = Wire(host.hosting.port)
    host.call(wire.port).play("5")
    wire.cut()
    game.until("The connection is lost.")
    game.click("done", "yes")
    assert game.find("create")
    assert not game.app.store.records.history()


@pytest.mark.parametrize(("may_return", "title"), [(False, "CLOSED"), (True, "WAITING FOR THE")])
def test_nobody_is_left_in_a_lobby_that_has_closed(game, may_return, title):
    OtherHost(game, party=PartyFormat.KNOCKOUT).call().end.close(may_return)
    game.until(title)
    game.key("return")
    assert game.find("create")


@pytest.fixture
def brokers_asked_for(monkeypatch):
    """Notes which broker each game would use, and plays without it."""
    asked = []

    def options(interface, brokers=()):
        asked.append(brokers)
        return Options(interface)

    monkeypatch.setattr(tables, "Options", options)
    return asked


def test_no_broker_is_used_until_the_switch_is_on_and_the_switch_is_remembered(
    launch, brokers_asked_for
):
    game = launch()
    game.click("online", "create", "strip:back", "internet")
    assert "test.mosquitto.org and broker.emqx.io, public servers with no guarantee" in game.text
    before = brokers_asked_for.copy()
    launch().click("online", "create")
    assert (set(before), brokers_asked_for[-1]) == ({()}, PUBLIC_BROKERS)


def test_a_mistyped_private_broker_is_never_replaced_by_the_public_one(game, brokers_asked_for):
    game.change(broker="mqt://home.example")
    game.click("online", "internet", "create")
    assert set(brokers_asked_for) == {()}
    assert "starts with mqtt://" in game.text


def test_a_broker_from_the_command_line_never_leaves_the_public_one_switched_on(launch):
    game = launch(brokers=(parse_broker("mqtt://127.0.0.1:1"),))
    game.click("online", "internet", "internet")
    assert not game.settings.internet


@pytest.mark.slow
def test_a_player_in_review_stays_there_after_a_tie_and_hears_what_happens(game):
    game.change(online_rules=Rules.CLASSIC)
    guest = create(game)
    guest.play(CLASSIC_TIE)
    game.key("v")
    game.until("round has begun")
    guest.close()
    game.until("Bob has left")
    assert "REVIEW" in game.text
