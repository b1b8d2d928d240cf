"""The set-up screens, and a party as it is played on the screen."""

import socket
from unittest.mock import patch

import pytest
from game.ui.phones import Phones

from game.ai.opponent import Level
from game.engine import Rules
from game.match.events import RoundStarted
from game.match.party import PartyFormat
from game.net.events import Hosting
from tests.ui.driver import LOOPBACK

FOUR = ("Ann", "Bob", "Cat", "Dan")


def begin(game, players=FOUR, **settings):
    game.change(players=players, **settings)
    game.click("Play Locally", "Start")


def name(game, control, text):
    game.click(control)
    game.type(text)
    game.key("return")


def test_two_presses_start_a_match_for_two_with_no_names(game):
    game.key("return", "return", "5")
    assert game.moves == "5"


def test_names_are_typed_once_and_then_picked(launch):
    game = launch()
    game.click("Play Locally")
    name(game, "player 1", "Ann")
    name(game, "+ Player", "Cat")
    name(game, "+ Player", " ann")
    assert "ann is playing already" in game.text
    game.key("escape")
    game.click("Start")
    game.play("1")
    game = launch()
    game.click("Play Locally", "Cat", "Remove")
    assert game.settings.players == ("Ann", "Player 2")
    game.click("Player 2", "Cat", "Start")
    assert game.heard(RoundStarted)[-1].names == ("Ann", "Cat")
    assert game.settings.x_name == "Player 1"


def test_typing_narrows_the_names_on_offer(game):
    game.app.store.names.remember(*(f"Name {number}" for number in range(9)), "Zoë")
    game.click("Play Locally", "+ Player")
    assert "Zoë" not in game.text
    game.type("z")
    game.click("Zoë")
    assert game.settings.players[2] == "Zoë"


def test_a_gamepad_picks_a_name_and_spells_another(game):
    game.app.store.names.remember("Ann")
    pad = game.plug()
    pad.press("a", "up", "up", "up")
    while game.focus != "add":
        pad.press("right")
    pad.press("a", "a", "a", "a", "right", "a", "down", "down", "down", *["right"] * 3, "a")
    assert game.settings.players[2:] == ("Ann", "Qw")


def test_each_option_is_shown_only_where_it_applies(game):
    def shown():
        return {c.id.removeprefix("option ") for c in game.canvas.controls if "option" in c.id}

    game.click("Play Locally", "Classic")
    assert shown() == {"first_to", "turn_clock"}
    game.click("Memory", "+ Player", "Done")
    assert shown() == {"party", "first_to", "start", "slip_limit", "turn_clock"}
    game.click("Party", "Slip limit", "Turn clock")
    assert "Endless" not in game.text
    game.click("Start")
    assert (game.match.first_to, game.match.slip_limit) == (1, 3)
    assert game.view.panels[0].clock == 3


def test_the_set_up_warns_that_perfect_cannot_be_beaten_from_a_dealt_start(game):
    game.click("Play Computer", "First moves", "Adaptive")
    assert game.settings.level is Level.ADAPTIVE
    assert "held but not won" not in game.text
    game.click("Perfect")
    assert "held but not won" in game.text
    game.change(computer_rules=Rules.CLASSIC)
    assert "held but not won" not in game.text


def test_enter_goes_on_to_the_next_round_from_the_board_and_from_the_standings(game):
    begin(game)
    assert "Next: Cat, then Dan" in game.text
    for pause, pair in ((0.7, ("Ann", "Cat")), (3, ("Dan", "Cat"))):
        game.play("14253")
        game.wait(pause)
        assert ("1st in line" in game.text) == (pause == 3)
        game.key("return")
        assert game.heard(RoundStarted)[-1].names == pair
    game.key("return", "3")
    assert game.moves == "3"  # a doubled Enter has not played the centre


def test_people_join_and_leave_on_the_standings_and_continue_has_them(launch):
    game = launch()
    begin(game, party=PartyFormat.KNOCKOUT)
    game.play("14253")
    game.wait(3)
    name(game, "+ Player", "Eve")
    game.click("Cat", "Leave")
    assert "Next: Dan against Eve" in game.text
    game = launch()
    assert "A party of 4" in game.text
    game.key("return")
    game.wait(3)
    game.key("return")
    game.play("14253")
    game.wait(3)
    game.click("leave Ann")
    assert "The final needs both" in game.text


def test_an_undo_asks_first_also_on_the_standings(game):
    begin(game)
    game.play("1425")
    game.key("h", "l", "u", "return")
    assert (game.moves, game.view.board.tags, game.view.board.star) == ("1425", (), None)
    game.play("3")
    game.wait(3)
    game.key("u")
    game.click("yes")
    game.key("9")
    assert game.moves == "14259"


def test_in_a_party_a_pad_takes_the_side_that_it_moves_for_in_each_round(game):
    one, two = game.plug(), game.plug()
    begin(game)
    one.press("right")
    two.press("left", "a", "up", "a")
    assert game.moves == "5"
    assert "other gamepad" in game.text
    one.press("up", "a")
    game.play("139")
    game.wait(0.7)
    game.key("return")
    game.wait(0.4)
    two.press("a")
    assert (game.moves, game.match.round.starter.value) == ("5", "O")


def test_nothing_listens_until_phones_are_asked_for_nor_after_they_are_sent_away(game):
    game.click("Play Locally")
    assert game.app.ui.phones.controllers is None
    game.click("+ Phones")
    game.until(lambda: game.heard(Hosting))
    (hosting,) = game.heard(Hosting)
    assert hosting.url.removeprefix("http://") in game.text
    socket.create_connection((LOOPBACK, hosting.port)).close()
    game.click("No Phones")
    game.app.ui.phones.wait_closed()
    with socket.socket() as probe:
        assert probe.connect_ex((LOOPBACK, hosting.port)) != 0


def test_a_question_that_a_phone_has_overtaken_does_no_harm(game):
    begin(game)
    game.play("14253")
    game.wait(3)
    mode = game.app.scene.mode
    game.key("u")
    mode.join("Eve")
    game.click("yes")
    assert game.moves == "14253"
    game.wait(1)
    game.click("Standings", "leave Dan")
    mode.leave("Dan")
    game.click("yes")
    assert mode.party.players == ("Ann", "Cat", "Bob", "Eve")


@pytest.mark.parametrize("players", [FOUR, FOUR[:2]])
def test_start_asks_before_it_replaces_an_unfinished_party_or_match(game, players):
    begin(game, players, first_to=3)
    game.play("14253")
    game.key("m")
    game.click("Play Locally", "Start", "Keep It", "Start", "yes")
    assert not any(game.match.score.values())
    game.key("m")
    assert game.is_on_main_screen


def test_a_match_for_two_leaves_the_party_to_continue(game):
    begin(game)
    game.play("14")
    game.key("m")
    begin(game, FOUR[2:])
    game.play("5")
    game.key("m")
    game.click("Play Locally")
    assert game.find("Continue 0 to 0")
    game.click("Continue Party")
    assert (game.moves, game.app.scene.mode.party.players) == ("14", FOUR)


def test_a_card_says_that_its_phone_is_away_until_it_is_back(game):
    begin(game)
    presence = {"Ann": True, "Bob": False, "Cat": False}
    with patch.object(Phones, "presence", presence):
        (label,) = (each for each in game.canvas.labels if each.text == "Phone away")
        assert label.box.x > 0
        presence["Bob"] = True
        assert "Phone away" not in game.text
