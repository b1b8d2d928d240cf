"""The end of a match."""

import numpy as np
import pytest

from game.ai.opponent import Level
from game.engine import Side
from game.match.party import PartyFormat
from game.ui.scenes.playing.result import LINE_SECONDS
from tests.storage.copies import rate
from tests.ui import others
from tests.ui.driver import PERFECT_ROUND
from tests.ui.tour.steps import play_until_over, start, win_rounds

NAMES = {"x_name": "Ann", "o_name": "Bob"}


def finish(game, winners):
    win_rounds(game, winners)
    game.wait(LINE_SECONDS + 0.1)
    return game


def tiles(game):
    return [control.id for control in game.canvas.controls if control.id.startswith("round ")]


def test_match_point_is_announced_for_one_and_then_for_both(game):
    start(game, first_to=2, **NAMES)
    assert "MATCH POINT" not in game.text.upper()
    finish(game, "O").key("return")
    assert "Match point for Bob." in game.text
    assert game.text.count("MATCH POINT") == 1
    finish(game, "X").key("return")
    assert "this round decides it" in game.text
    assert game.text.count("MATCH POINT") == 2


def test_the_line_is_seen_first_and_then_the_result_with_who_leads(game):
    win_rounds(start(game, first_to=2, **NAMES), "XOX")
    game.wait(LINE_SECONDS - 0.2)
    assert "missed" in game.text and not tiles(game)
    game.wait(0.3)
    assert game.text.startswith("ANN WINS THE MATCH 2 Ann 1 Bob")
    game.until("Ann leads Bob by 1 match to 0.")
    game.key("return")
    assert (game.match.to_move, sum(game.match.score.values())) == (Side.O, 0)
    finish(game, "OO").until("Ann and Bob are level, at 1 match each.")


@pytest.mark.parametrize("by", ["click", "key"])
def test_reset_at_two_to_nothing_in_a_first_to_three_asks_first(game, by):
    finish(start(game, first_to=3), "XX")
    game.click("reset") if by == "click" else game.key("r")
    assert "RESET GAME?" in game.text
    game.key("return")
    assert game.match.score[Side.X] == 2


@pytest.mark.parametrize("size", [(1280, 720), (720, 1280)])
@pytest.mark.parametrize("rules", ["infinite", "memory"])
def test_the_two_cards_are_level_against_the_computer(launch, size, rules):
    game = start(launch(size=size), rules, "computer")
    heights = {label.text: label.box.y for label in game.canvas.labels}
    assert heights["You"] == heights["Adaptive"]
    art, drawn = game.app.screen.art, []
    bake = art.text
    art.text = lambda text, *style: drawn.append((text, bake(text, *style))) or drawn[-1][1]
    sprites = game.canvas.sprites
    zeros = [picture.image for text, picture in drawn if text == "0"]
    left, right = (sprite.y for sprite in sprites if sprite.image in zeros)
    assert left == right


def test_each_round_opens_in_review_even_from_before_a_quit(launch):
    win_rounds(start(launch(), first_to=2), "O")
    game = launch()
    game.key("return")
    assert tiles(finish(game, "XX")) == ["round 1", "round 2", "round 3"]
    game.click("round 1")
    assert "of 6" in game.text
    game.key("escape")
    assert game.focus in ("rematch", "round 1") and len(tiles(game)) == 3


def test_choosing_an_award_opens_its_moment_in_review(game):
    finish(start(game, first_to=2, **NAMES), "OX").key("return")
    game.play(PERFECT_ROUND)
    game.wait(LINE_SECONDS + 0.1)
    assert "BEST TRAP Ann" in game.text and "GREAT ESCAPE Bob" in game.text
    game.click("award 1")
    assert "Ann had a sure win from the start. The start" in game.text
    game.key("escape")
    game.click("award 2")
    assert "Move 4 of 6" in game.text


def test_a_long_match_has_pages_that_reach_every_round(game):
    seen = set(tiles(finish(start(game, first_to=7), "XO" * 6 + "X")))
    for _ in range(4):
        game.click("rounds left")
        seen |= set(tiles(game))
    assert seen == {f"round {number}" for number in range(1, 14)}


def test_a_passing_mouse_does_not_take_enter_from_rematch(game):
    finish(start(game, first_to=1), "X").hover("round 1")
    game.key("return")
    assert game.moves == "" and game.view.in_play


def test_an_undo_brings_the_board_back_and_the_next_win_shows_its_line(game):
    finish(start(game, first_to=1), "X").key("u")
    game.click("yes")
    game.wait(0.1)
    game.play("3")
    game.wait(0.5)
    assert "missed" in game.text


def test_with_reduced_motion_the_result_is_still(game):
    finish(start(game, first_to=1, reduced_motion=True), "X").until("leads")
    at_once = game.picture()
    game.wait(1)
    assert np.array_equal(at_once, game.picture())


@pytest.mark.parametrize(
    ("level", "well", "offered"),
    [
        (Level.ROOKIE, True, Level.CASUAL),
        (Level.PERFECT, False, Level.EXPERT),
        (Level.PERFECT, True, Level.ADAPTIVE),
        (Level.ADAPTIVE, True, Level.EXPERT),
    ],
)
def test_the_computer_offers_another_level_on_the_same_terms(game, level, well, offered):
    rate(game.app.store, "11" if level is Level.ADAPTIVE else "")
    play_until_over(start(game, mode="computer", first_to=1, level=level), well)
    game.wait(LINE_SECONDS)
    assert game.text.startswith("YOU WIN" if well else f"{level.name} WINS")
    assert f"Try {offered.value.title()}" in game.text
    game.click("level")
    assert (game.app.scene.mode.seating.level, game.match.first_to) == (offered, 1)


def test_a_party_ends_on_a_podium_with_every_round_under_its_winner(game):
    finish(start(game, first_to=2, players=("Ann", "Bob", "Cy", "Di")), "XOO")
    podium = "1st · 2 wins Cy 2nd · 1 win Ann 3rd · 0 wins Bob Di"
    assert game.text.startswith(f"CY WINS THE PARTY {podium}")
    game.click("rounds")
    assert "Ann Cy Cy Rematch" in game.text


def test_a_knockouts_beaten_finalist_is_second_alone_even_after_a_bye(game):
    start(game, first_to=1, players=("Ann", "Bob", "Cy"), party=PartyFormat.KNOCKOUT)
    assert finish(game, "XX").text.startswith("ANN WINS THE PARTY 1st Ann 2nd Cy 3rd Bob")


def test_both_beaten_semi_finalists_are_third_also_in_records(game):
    players, podium = ("Ann", "Bob", "Cy", "Di", "Ed"), "1st Cy 2nd Di 3rd Ann Ed 5th · Bob"
    start(game, first_to=1, players=players, party=PartyFormat.KNOCKOUT)
    assert podium in finish(game, "XXOX").text
    game.key("m", "f2")
    game.until("Players")
    game.click("matches", "match 0")
    assert podium in game.text


def test_a_long_name_is_whole_under_its_small_board(game):
    name = "W" * 12
    finish(start(game, first_to=1, players=(name, "Bob", "Cy")), "X")
    (label,) = (each for each in game.canvas.labels if each.box.overlaps(game.find("round 1").box))
    assert label.text == name


def test_online_an_offer_and_a_leaving_opponent_show_on_the_result(game):
    game.change(x_name="Ann", first_to=1)
    guest = others.create(game)
    guest.play("14253")
    game.until("Ann leads Bob by 1 match to 0.")
    guest.press("rematch")
    game.until("Bob wants")
    assert tiles(game) == ["round 1"]
    game.wait(0.7)
    game.key("return")
    guest.play("142596")
    game.until("BOB WINS THE MATCH 0 Ann 1 Bob")
    guest.close()
    game.until("Bob has left")
    assert game.find("copy") and tiles(game) == ["round 1"]


def test_the_match_point_badge_keeps_clear_of_the_caption_above_it(game):
    boxes = {label.text: label.box for label in start(game, first_to=2).canvas.labels}
    finish(game, "O").key("return")
    badge = next(label.box for label in game.canvas.labels if label.text == "MATCH POINT")
    assert badge.top - boxes["First to 2"].bottom >= 24
