"""How to Play, the coach, Review and puzzles."""

from collections import defaultdict
from datetime import date, datetime, timedelta, timezone

import numpy as np
import pygame
import pytest

from game.ai.puzzles import daily_puzzle
from game.engine import Side, read_round
from game.match.events import Reason, RoundOver
from game.match.match import Snapshot
from game.match.modes.requests import ReviewRound
from game.match.names import MAX_NAME
from game.match.records import Competitor
from game.training.daily import local_date
from game.training.lesson import LESSONS
from game.ui.controls import Kind
from game.ui.desktop import clipboard
from game.ui.theme import Ink
from game.ui.widgets.arena import arena
from game.ui.widgets.board import cell_box
from tests.ui.driver import CLASSIC_TIE, PERFECT_ROUND, SIX_MARKS
from tests.ui.layout import faults
from tests.ui.tour import training
from tests.ui.tour.steps import paste, play_until_over, start


def test_the_main_screen_plays_a_demonstration_that_leaves_no_trace(game):
    before = game.picture()
    game.wait(60)
    assert not np.array_equal(before, game.picture())
    assert not game.events
    assert not game.app.store.records.history()


def test_how_to_play_is_pointed_to_once_and_takes_the_player_through_each_lesson(game):
    assert "New here?" in game.text
    game.key("f1", "4")
    assert "play on the star" in game.text
    for lesson in LESSONS:
        for cell in lesson.moves[len(game.moves) :: 2]:
            game.play([cell])
            game.wait(2.2)
        assert lesson.moral in game.text
        game.key("return")
    assert game.is_on_main_screen
    assert "New here?" not in game.text


def test_a_hint_explains_reveals_the_oldest_in_memory_and_marks_the_round(game):
    start(game, "memory", first_to=None).play(SIX_MARKS)
    game.key("h")
    assert "wins in 4" in game.text
    assert "Oldest" in game.text
    game.play(PERFECT_ROUND[6:])
    assert game.app.store.records.history()[0].assisted


def test_the_overlay_labels_every_free_cell_in_the_players_own_moves(game):
    start(game, first_to=None).play(SIX_MARKS)
    game.key("l")
    assert "Win in 4 Lose in 3 Lose in 4" in game.text
    assert game.match.assisted
    game.key("m")
    start(game).wait(0.1)
    assert not game.match.assisted


def review(game, notation, player=None, **more):
    round_ = read_round(notation)
    result = RoundOver(round_, round_.position.winner, Reason.LINE)
    game.app.ui.nav.open(ReviewRound(result, player, names=("Ann", "Bob"), **more))


def test_review_says_you_or_the_name_and_opens_where_it_is_asked_to(game):
    review(game, "52139", Side.O)
    assert "Your last chance was move 2." in game.text and "Who is winning: Ann You" in game.text
    review(game, "52139", ply=3)
    assert "Bob's last chance was move 2." in game.text and "Move 3 of 5" in game.text
    assert "You take Ann's side." in game.text
    assert not {"strip:copy", "strip:paste"} & {control.id for control in game.canvas.controls}


def test_a_retry_goes_back_to_the_last_chance_or_says_that_there_was_none(game):
    review(game, "52139", Side.O, ply=4)
    assert "Try Again From Move 2 No move could save the round here." in game.text
    game.click("retry")
    assert game.moves == "5"
    review(game, "O:457198623", Side.X)
    assert "Bob had a sure win from the start." in game.text and "Move 8 of 9" in game.text
    assert "blocking would only have made the round last longer" in game.text
    assert "Try Anyway No move could save the round here." in game.text
    game.click("retry")
    assert game.moves == "4571986" and "if the computer makes a mistake" in game.text


@pytest.mark.parametrize("size", [(640, 480), (720, 1280)])
@pytest.mark.parametrize("notation", ["O:457198623", "142596", "2758914", PERFECT_ROUND])
def test_every_step_of_a_review_fits_with_the_longest_names(launch, size, notation):
    game, round_ = launch(size=size), read_round(notation)
    winner, reason = round_.position.winner, Reason.LINE
    result = RoundOver(round_, winner or Side.O, reason if winner else Reason.SLIPS)
    game.app.ui.nav.open(ReviewRound(result, None, names=("W" * MAX_NAME, "M" * MAX_NAME), ply=0))
    for _ in round_.positions():
        assert not list(faults(game.canvas))
        game.key("right")


def test_review_opens_at_the_deciding_move_and_try_again_starts_just_before_it(game):
    start(game).play("51793")
    game.key("v")
    assert "Move 4 of 5" in game.text and "needed to block" in game.text
    paste(game, "5 2 1 9 7")
    assert "Move 2 of 5" in game.text
    assert "Better" in game.text
    game.click("retry")
    assert game.moves == "5"
    assert "YOUR TURN" in game.text
    game.key("1")
    game.wait(0.6)
    assert game.match.position.owner(1) is Side.O
    assert len(game.moves) == 3
    game.click("done")
    game.key("escape")
    assert game.moves == "51793"


def test_review_names_its_symbols_and_notes_a_centre_opening_quietly(game):
    start(game, "memory").play("5463129548")
    game.key("v")
    assert "Mistake Move" in game.text
    game.key(*["left"] * 10, "right")
    assert "Note Move 1 of 10" in game.text
    assert "Better" not in game.text


def test_a_deal_is_not_judged_nor_taken_back_nor_judged_after_a_retry(game):
    game.app.ui.nav.open(ReviewRound(RoundOver(read_round("21538"), Side.X, Reason.LINE, 4), None))
    assert "Move 5 of 5" in game.text
    game.key("left", "left")
    assert "Dealt Move 3 of 5" in game.text
    assert "Block" not in game.text
    game.click("retry")
    assert game.moves == "2153"
    play_until_over(game, well=True)
    game.key("v")
    assert "had a sure win from the start" in game.text


def test_review_steps_by_keys_wheel_and_clicks(game):
    start(game).play(PERFECT_ROUND)
    game.key("v", "right", "right", "left")
    assert "Move 2 of 13" in game.text
    game.post(pygame.MOUSEWHEEL, y=-1)
    assert "Move 3 of 13" in game.text
    game.click("timeline", across=0.48)
    assert "Move 13 of 13" in game.text


def test_a_round_is_copied_as_notation_and_a_pasted_tie_is_read_as_classic(game):
    start(game).play(PERFECT_ROUND)
    game.key("v")
    game.key("c", mod=pygame.KMOD_CTRL)
    assert clipboard.paste() == PERFECT_ROUND
    paste(game, CLASSIC_TIE)
    assert "CLASSIC" in game.text
    paste(game, "55")
    assert "At move 2, cell 5 is taken" in game.text
    paste(game, "5a")
    assert "'a' is not a cell" in game.text


def test_a_puzzle_streak_grows_ends_at_a_wrong_move_and_a_second_try_is_practice(game):
    game.click("puzzles", "streak")
    for _ in range(3):
        play_until_over(game, well=True)
        assert "SOLVED" in game.text
        game.key("return")
    plies = len(game.moves)
    play_until_over(game, well=False)
    game.wait(5)
    assert len(game.moves) > plies + 1  # the refutation
    game.click("again")
    play_until_over(game, well=True)
    progress = game.app.store.progress().puzzles()
    assert (progress.streak, progress.best_streak) == (0, 3)


def test_the_menu_and_the_board_turn_to_the_new_days_puzzle_at_midnight(game, monkeypatch):
    class Calendar(date):
        now = date(2026, 12, 31)
        today = classmethod(lambda cls: cls.now)

    monkeypatch.setattr("game.training.daily.date", Calendar)
    game.click("puzzles")
    assert "31 December" in game.text
    Calendar.now = date(2027, 1, 1)
    game.wait(0.1)
    assert "1 January" in game.text
    game.click("daily")
    assert game.match.round == daily_puzzle(date(2027, 1, 1)).round
    Calendar.now = date(2027, 1, 2)
    game.wait(0.1)
    assert game.match.round == daily_puzzle(date(2027, 1, 2)).round


def test_the_daily_puzzle_follows_a_change_of_time_zone(game, monkeypatch):
    def day_at(hours):
        return datetime.now(timezone(timedelta(hours=hours))).date()

    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "AAA+12")  # the sign is the opposite of the usual one
            game.click("puzzles", "daily")
            assert game.match.round == daily_puzzle(day_at(-12)).round
            patch.setenv("TZ", "AAA-12")
            game.wait(0.1)
            assert game.match.round == daily_puzzle(day_at(12)).round
    finally:
        local_date()  # back to the real zone


def test_an_order_digit_keeps_clear_of_the_hourglass(game):
    game.click("puzzles", "daily")
    game.app.scene.mode.match.restore(Snapshot(read_round("O:275891")))
    canvas, cell = game.canvas, cell_box(arena(game.canvas).board, 2)
    (digit,) = (each.box for each in canvas.labels if cell.contains(each.box.x, each.box.y))
    hourglass = canvas.art.icon("hourglass", cell.width / 6, Ink.O, 3).image
    (sprite,) = (each for each in canvas.sprites if each.image is hourglass)
    left = sprite.x + hourglass.get_bounding_rect(128).left
    assert canvas.to_pixels(digit.right, digit.y)[0] < left


def test_the_daily_puzzle_counts_tries_is_copied_and_is_ticked_off(game):
    game.click("puzzles", "daily")
    play_until_over(game, well=False)
    game.click("again")
    play_until_over(game, well=True)
    game.click("copy")
    assert clipboard.paste().endswith("❌✅ Solved in 2 tries")
    assert "Back" not in game.text
    game.click("done")
    assert "Solved in 2 tries 1 day in a row" in game.text
    assert game.app.store.progress().dailies().on(date.today()).solved


def test_a_retry_stops_undo_at_its_start_and_losing_it_leaves_the_streak(game):
    start(game, mode="computer")
    play_until_over(game, well=True)
    game.key("v")
    paste(game, "156238")
    game.click("retry")
    plies = len(game.moves)
    game.key("u")
    assert len(game.moves) == plies > 0
    play_until_over(game, well=False)
    records = game.app.store.records
    assert (records.form(Competitor(number=1)).streak, records.history()[-1].winner) == (1, Side.O)


def test_review_says_that_a_round_was_lost_on_time_and_opens_there(game):
    start(game, turn_clock=3).play("27")
    game.wait(3.1)
    game.key("v")
    assert "Player 1 ran out of time. Player 1 had a sure win." in game.text
    assert "Move 2 of 2" in game.text


def test_leaving_a_puzzle_deals_the_same_one_again(game):
    game.click("puzzles", "streak")
    moves = game.moves
    game.key("escape", "return")
    assert game.moves == moves


def test_the_memory_lesson_prompts_a_pick_when_it_asks_for_one(game):
    game.key("f1", "page down")
    for cell in "254":
        game.key(cell)
        game.wait(1.8)
    assert "Enter Pick" in game.text
    game.key("2")
    assert "Enter Place" in game.text


@pytest.mark.parametrize("leg", training.LEGS)
def test_no_prompt_on_a_training_screen_repeats_a_button(game, leg):
    for stop in leg(game):
        labels = defaultdict(set)  # by whether they are in the strip
        canvas = game.canvas
        for label in (each for each in canvas.labels if len(each.text) > 1):  # no key or weekday
            if control := canvas.control_at(label.box.x, label.box.y):
                labels[control.kind is Kind.PROMPT].add(label.text.replace("Done", "Back"))
        assert labels[True] and not labels[True] & labels[False], stop


def test_next_mistake_also_reaches_the_missed_block_that_the_summary_speaks_of(game):
    review(game, "5219734")
    assert "Move 2 of 7" in game.text
    game.key("page down")
    assert "Move 6 of 7" in game.text
