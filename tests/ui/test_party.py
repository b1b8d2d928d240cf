"""The set-up screens, and a party as it is played on the screen."""

import pytest

from game.ai.opponent import Level
from game.engine import Rules
from game.match.events import MatchOver, RoundStarted
from game.match.faces import Face
from game.match.party import PartyFormat

FOUR = ("Ann", "Bob", "Cat", "Dan")


def begin(game, players=FOUR, **settings):
    game.change(players=players, **settings)
    game.click("local", "start")


def name(game, text, *controls):
    game.click(*controls)
    game.type(text)
    game.key("return")


def test_two_presses_start_a_match_for_two_with_no_names(game):
    game.key("return", "return", "5")
    assert game.moves == "5"


def test_names_are_typed_once_and_then_picked(launch):
    game = launch()
    game.click("local")
    name(game, "Ann", "player 1", "rename")
    name(game, "Cat", "add")
    name(game, " ann", "add")
    assert "ann is playing already" in game.text
    game.key("escape")
    game.click("start")
    game.play("1")
    game = launch()
    game.click("local", "player 3", "remove")
    assert game.settings.players == ("Ann", "Player 2")
    game.click("player 2", "rename", "suggestion 0", "start")
    assert game.heard(RoundStarted)[-1].names == ("Ann", "Cat")
    assert game.settings.x_name == "Player 1"


def test_typing_narrows_the_names_on_offer(game):
    game.app.store.players.remember(*(f"Name {number}" for number in range(9)), "Zoë")
    game.click("local", "add")
    assert "Zoë" not in game.text
    game.type("z")
    game.click("suggestion 0")
    assert game.settings.players[2] == "Zoë"


def test_a_gamepad_picks_a_name_and_spells_another(game):
    game.app.store.players.remember("Ann")
    pad = game.plug()
    pad.press("a", "up", "up", "up")
    for _ in range(5):
        if game.focus != "add":
            pad.press("right")
    pad.press("a", "a", "a", "a", "right", "a", "down", "down", "down", *["right"] * 3, "a")
    assert game.settings.players[2:] == ("Ann", "Qw")


def test_each_option_is_shown_only_where_it_applies(game):
    def shown():
        return {c.id.removeprefix("option ") for c in game.canvas.controls if "option" in c.id}

    game.click("local", "classic", "more")
    assert shown() == {"first_to", "turn_clock"}
    game.click("memory", "add", "done")
    assert shown() == {"party", "first_to", "start", "slip_limit", "turn_clock"}
    game.click("option party", "option slip_limit", "option turn_clock")
    assert "Endless" not in game.text
    game.click("start")
    assert (game.match.first_to, game.match.slip_limit) == (1, 3)
    game.wait(0.1)
    assert "3 s" in game.text


def test_the_set_up_warns_that_perfect_cannot_be_beaten_from_a_dealt_start(game):
    game.click("computer", "more", "option start", "adaptive")
    assert game.settings.level is Level.ADAPTIVE
    assert "nobody can beat" not in game.text
    game.click("perfect")
    assert "nobody can beat" in game.text
    game.change(computer_rules=Rules.CLASSIC)
    assert "nobody can beat" not in game.text


def test_a_face_is_changed_in_the_set_up_and_remembered_with_the_name(launch):
    game = launch()
    game.change(players=FOUR[:2])
    game.click("local", "face 1", "start")
    assert [card.face for card in game.view.panels] == [Face.SAGE, Face.TORO]
    game = launch()
    begin(game, ("Cat", "ann"))
    assert [card.face for card in game.view.panels] == [Face.JINX, Face.SAGE]


def test_two_who_are_given_one_name_are_still_two_players(game):
    game.change(x_name="Bob", o_name="Bob")
    begin(game, ())
    assert game.heard(RoundStarted)[-1].names == ("Bob", "Player 2")


def test_nothing_slides_in_between_rounds_and_enter_goes_on(game):
    begin(game)
    for pause, pair in ((0.7, ("Ann", "Cat")), (5, ("Dan", "Cat"))):
        game.play("14253")
        game.wait(0.7)
        controls = [(each.id, each.box) for each in game.canvas.controls]
        game.wait(pause)
        assert [(each.id, each.box) for each in game.canvas.controls] == controls
        assert "missed the block." in game.text
        game.key("return")
        assert game.heard(RoundStarted)[-1].names == pair
    game.key("return", "3")
    assert game.moves == "3"  # a doubled Enter has not played the centre


def test_people_join_and_leave_under_players_and_continue_has_them(launch):
    game = launch()
    begin(game, (*FOUR, "Fay"), party=PartyFormat.KNOCKOUT, first_to=1)
    game.play("14253")
    game.key("f4")
    name(game, "Eve", "add")
    game.click("player 3", "remove", "yes", "start")
    game = launch()
    assert "A party of 5" in game.text
    game.key("return")
    assert [each.name for each in game.table.roster.players] == ["Ann", "Bob", "Dan", "Fay", "Eve"]
    while not game.view.result:
        game.wait(0.7)
        game.key("return")
        game.play("14253")
    game.wait(2)
    assert f"{game.heard(MatchOver)[-1].standings[0].name.upper()} WINS THE PARTY" in game.text


def test_an_undo_asks_first_also_between_rounds(game):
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


def test_a_question_closes_when_what_it_asks_about_has_changed(game):
    begin(game)
    game.play("14253")
    board, roster = game.app.scene, game.table.roster
    game.key("u")
    roster.join("Eve")
    game.wait(0.1)
    assert (game.app.scene, game.moves) == (board, "14253")
    game.key("f4")
    game.click("player 4", "remove")
    roster.leave(roster.named("Dan").id)
    game.wait(0.1)
    assert not game.canvas.control("yes")


def test_a_name_like_a_number_is_a_second_player(game):
    game.click("local")
    name(game, "Player 01", "player 2", "rename")
    game.key("escape")
    game.click("local", "start")
    assert game.heard(RoundStarted)[-1].names == ("Player 1", "Player 01")


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280)])
def test_the_queue_has_room_for_a_long_name(launch, size):
    game = launch(size=size)
    begin(game, (*FOUR, "Christopher", "Eve", "Fay", "Gus"))
    assert "Christopher" in game.text
    game.play("14253")
    assert "Christopher" in game.text


def test_the_final_is_announced(game):
    begin(game, FOUR[:3], party=PartyFormat.KNOCKOUT)
    game.play("14253")
    assert "The final: Ann and Cat" in game.text


def test_one_who_never_played_has_no_place_on_the_podium(game):
    begin(game, first_to=None)
    game.play("14253")
    game.key("escape")
    game.click("finish", "yes")
    game.wait(2)
    labels = [each.text for each in game.canvas.labels]
    assert {"Cat", "Dan"} <= set(labels)
    assert [each[:3] for each in labels if each[0].isdigit() and "move" not in each] == [
        "1st",
        "2nd",
    ]


@pytest.mark.parametrize("players", [FOUR, FOUR[:2]])
def test_start_asks_nothing_and_keeps_the_unfinished_party_or_match(game, players):
    begin(game, players, first_to=3)
    game.play("14253")
    game.key("m")
    game.click("local", "start")
    game.play("5")
    assert game.app.store.saves.latest().snapshot.score == (0, 0)
    assert game.app.store.saves.count() == 2


def test_a_match_for_two_leaves_the_party_to_continue(game):
    begin(game)
    game.play("14")
    game.key("m")
    begin(game, FOUR[2:])
    game.play("5")
    game.key("m")
    game.click("local")
    assert game.find("continue")
    game.click("continue party")
    assert (game.moves, len(game.view.party.queue)) == ("14", 2)
