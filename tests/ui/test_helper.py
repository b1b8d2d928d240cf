"""The helper, as a parent and a child meet it on the big screen."""

import pytest

from tests.ui.others import OtherHost


def helped(game):
    return [card.has_helper for card in game.view.panels]


def test_it_is_switched_on_from_a_tile_and_stops_a_move_once(game):
    game.click("local", "player 2", "helper", "start")
    assert helped(game) == [False, True]
    assert "Player 2 has the helper" in game.text
    game.play("1528")
    assert game.moves == "152"
    assert "they can make three in a row" in game.text
    assert "choose the same cell again" in game.text
    game.play("8")  # the second half of a double click
    assert game.moves == "152"
    game.wait(0.7)
    game.play("83")
    assert game.moves == "15283"
    assert game.app.store.records.history()[0].assisted


def test_the_set_up_keeps_it_until_it_is_switched_off(game):
    game.click("local", "player 2", "helper", "start")
    game.key("m")
    game.click("local", "start")
    assert helped(game) == [False, True]
    game.key("m")
    game.click("local", "player 2", "helper", "start")
    assert helped(game) == [False, False]


@pytest.mark.parametrize("players", [("Ann", "Bob"), ("Ann", "Bob", "Cat")])
def test_it_is_offered_to_one_who_won_no_round_and_the_offer_shows_that_it_was_taken(game, players):
    game.change(players=players, first_to=1)
    game.click("local", "start")
    while not game.view.result:
        game.play("14253" if game.match.to_move.value == "X" else "142596")
        game.wait(2)
        if not game.view.result:
            game.key("return")
    bob = game.table.roster.named("Bob").id
    place = game.find(f"helper_on {bob}").box
    game.click(f"helper_on {bob}")
    assert game.find(f"helper_off {bob}").box == place
    assert game.label_of(f"helper_off {bob}") == "Helper for Bob"
    game.wait(0.7)
    game.key("return")
    assert not game.view.result
    assert game.table.roster[bob].sight is not None


def test_at_another_copy_it_stops_the_move_there(game):
    host = OtherHost(game, first_to=1).call()
    host.play("14253")
    key = f"helper_on {game.table.viewer(game.mode.key).id}"
    game.wait(2)
    game.click(key)
    game.until("has the helper")
    game.wait(0.7)
    game.click("rematch")
    host.press("ready")
    host.play("152")
    game.play("8")
    assert "choose the same cell again" in game.text
    game.wait(0.7)
    host.play("8")
