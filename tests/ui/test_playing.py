"""Offline matches, as a player sees them."""

import numpy as np
import pygame
import pytest

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.match.events import Lifted, Moved, Reason, RoundOver, RoundStarted, Slipped
from game.ui import loop
from game.ui.audio.cues import Cue
from tests.ui.driver import CLASSIC_TIE, PERFECT_ROUND, SIX_MARKS, key_codes
from tests.ui.tour.steps import start


def test_two_presses_lead_from_launch_to_the_first_move(game):
    game.key("return", "return")
    game.key("return")
    assert game.heard(Moved) == [Moved(Side.X, 5, None)]


def test_the_set_up_card_remembers_the_last_choices(launch):
    game = launch()
    game.click("computer", "classic")
    game.click("sharp", "option first_to", across=0.45)
    game = launch()
    game.click("computer")
    assert game.focus == "start"
    game.key("return")
    assert (game.match.rules, game.match.first_to) == (Rules.CLASSIC, 5)
    assert "Sharp" in game.text


def test_a_whole_match_can_be_played_by_mouse_alone(game):
    start(game, first_to=2)
    game.click(*(f"cell {cell}" for cell in PERFECT_ROUND))
    assert "PLAYER 1 WINS" in game.text
    assert "Player 2's blocking mark had to leave." in game.text
    game.wait(0.7)
    game.click("next")
    assert "PLAYER 2 TO MOVE" in game.text
    game.click(*(f"cell {cell}" for cell in "132567"))
    assert "PLAYER 1 WINS THE MATCH" in game.text
    game.wait(0.7)
    game.click("rematch")
    assert game.match.score == {Side.X: 0, Side.O: 0}


@pytest.mark.parametrize("button", [2, 3, 4, 5])
def test_only_the_left_button_places_a_mark(game, button):
    start(game).click("cell 1", button=button)
    assert game.moves == ""


def test_the_keypad_is_laid_out_like_the_board_with_num_lock_on_or_off(game):
    start(game).key("kp7", mod=pygame.KMOD_NUM)
    game.strike(pygame.K_PAGEDOWN, pygame.KSCAN_KP_3)
    assert game.moves == "19"


def test_an_azerty_keyboard_has_its_digits_and_its_movement_keys_in_the_same_places(game):
    start(game).strike(pygame.K_z, pygame.KSCAN_W)
    game.strike(pygame.K_q, pygame.KSCAN_A)
    game.key("space")
    game.strike(ord("é"), pygame.KSCAN_2)
    assert game.moves == "12"
    game.strike(pygame.K_m, pygame.KSCAN_SEMICOLON)
    assert game.is_on_main_screen


def test_arrows_stay_on_the_board_and_tab_reaches_the_buttons_and_returns(game):
    start(game).key("1", "5", "down", "down", "down")
    assert game.focus == "cell 8"
    game.key("tab", "tab", "return", "return")
    assert game.moves == ""
    game.key("tab", "tab", mod=pygame.KMOD_SHIFT)
    assert game.focus == "cell 8"


def test_a_held_arrow_repeats_and_a_held_enter_does_not(game):
    start(game).key("1")
    for name in ("right", "return"):
        key, scancode = key_codes(name)
        game.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=0)
        game.wait(1)
    assert game.moves == "13"
    assert "taken" not in game.text


@pytest.mark.parametrize(("cell", "why"), [("5", "taken"), ("7", "taken"), ("2", "is leaving")])
def test_a_refused_cell_says_why(game, cell, why):
    start(game).play(SIX_MARKS + cell)
    assert game.moves == SIX_MARKS
    assert why in game.text


def brightness_over_time(game, seconds=1.6):
    samples = []
    for _ in range(round(seconds * 10)):
        game.wait(0.1)
        samples.append([game.picture(f"cell {cell}").mean() for cell in range(1, 10)])
    return np.array(samples)


def test_only_the_movers_oldest_mark_pulses_slowly_and_never_vanishes(game):
    start(game).play(SIX_MARKS)
    game.wait(1)
    light = brightness_over_time(game, 3.2)
    assert [cell + 1 for cell in np.flatnonzero(np.ptp(light, axis=0) > 3)] == [2]
    assert light[:, 1].min() > light[:, 2].max() + 3
    assert np.count_nonzero(np.diff(light[:, 1] > light[:, 1].mean())) == 4


def test_memory_shows_and_sounds_the_same_whichever_mark_is_oldest(launch):
    pictures, sounds = [], []
    for moves in ("275891", "985721"):
        game = start(launch(), "memory")
        game.sounds.clear()
        game.play(moves)
        game.hover("cell 2")
        game.wait(1.3)
        pictures.append(game.picture())
        sounds.append(list(game.sounds))
    assert np.array_equal(*pictures)
    assert sounds[0] == sounds[1]


def test_memory_counts_a_slip_prompts_for_a_pick_and_dims_the_right_mark(game):
    start(game, "memory").play(SIX_MARKS)
    game.key("3")
    assert "First pick" in game.text
    game.key("5")
    assert "Slips: 1" in game.text
    game.wait(1)
    before = game.picture("cell 2").mean()
    game.key("2")
    game.wait(1)
    assert game.picture("cell 2").mean() < before - 5
    game.key("3")
    assert game.events[-3:] == [Slipped(Side.X, 5), Lifted(Side.X, 2), Moved(Side.X, 3, 2)]


def test_a_tie_clears_itself_and_the_other_side_starts(game):
    start(game, "classic").play(CLASSIC_TIE)
    assert "TIE" in game.text
    game.wait(3)
    assert game.events[-1] == RoundStarted(Side.O, Rules.CLASSIC)


def test_a_result_takes_no_mark_and_ignores_confirmations_at_first(game):
    start(game).play(PERFECT_ROUND)
    game.wait(0.5)
    game.key("3", "return", "r")
    game.click("next")
    assert game.moves == PERFECT_ROUND
    game.wait(0.2)
    game.hover("reset")
    game.key("return")
    assert (game.moves, game.match.score[Side.X]) == ("", 1)


def test_undo_after_a_win_puts_the_score_right_and_the_round_counts_once(game):
    start(game).play(PERFECT_ROUND)
    game.key("u")
    assert (game.moves, game.match.score[Side.X]) == (PERFECT_ROUND[:-1], 0)
    game.key("1")
    assert [stored.assisted for stored in game.app.store.records.history()] == [True]


def test_the_computer_replies_after_half_a_second_and_undo_returns_the_players_turn(game):
    start(game, mode="computer").key("5")
    game.wait(0.4)
    game.key("1")
    assert game.moves == "5"
    assert "not your turn" in game.text
    game.wait(0.2)
    assert len(game.moves) == 2
    game.key("u")
    game.wait(10)
    assert game.moves == ""


def test_the_computer_opens_after_a_countdown_that_pause_stops(game):
    start(game, mode="computer")
    for cell in (1, 4, 2, 5, 3):  # the first round against it has a longer countdown
        game.match.play(game.match.to_move, cell)
    game.key("m")
    game.click("computer", "start")
    if game.canvas.control("yes"):
        game.click("yes")
    game.wait(2.5)
    assert "3 s" in game.text
    game.key("escape")
    game.wait(10)
    game.key("escape")
    game.wait(2.4)
    assert game.moves == ""
    game.wait(0.2)
    assert (len(game.moves), game.heard(Moved)[-1].side) == (1, Side.O)


def test_with_no_countdown_the_computer_opens_only_by_its_button(game):
    start(game, mode="computer", countdown=False).wait(10)
    assert game.moves == ""
    game.click("cede")
    assert game.heard(Moved)[0].side is Side.O


def test_reset_in_mid_round_asks_first(game):
    start(game).play("15")
    game.key("r", "escape")
    game.click("reset", "dismiss")
    assert game.moves == "15"
    game.key("escape")
    game.click("reset", "yes")
    assert game.moves == ""


def test_running_out_of_time_loses_the_round(game):
    start(game, turn_clock=3).wait(3.1)
    assert game.heard(RoundOver)[0].reason is Reason.TIME
    assert "Player 1 ran out of time" in game.text
    assert list(game.sounds).count(Cue.TICK) == 3


def test_a_move_is_on_the_very_next_frame_and_no_animation_swallows_another(game):
    start(game).wait(1)
    empty = game.picture("cell 1")
    game.key("1", "2", "3")
    assert game.moves == "123"
    begun = game.picture("cell 1")
    game.wait(1)
    assert empty.mean() < begun.mean() < game.picture("cell 1").mean()


def test_with_reduced_motion_the_picture_is_final_at_once(game):
    start(game, reduced_motion=True, first_to=1)
    for cell in PERFECT_ROUND:
        game.key(cell)
        at_once = game.picture()
        game.wait(0.3)
        assert np.array_equal(at_once, game.picture())


def test_a_round_is_on_disk_before_anyone_hears_that_it_is_over(game):
    stored = []

    def listen(event):
        if isinstance(event, RoundOver):
            stored.extend(each.notation for each in game.app.store.records.history())

    game.app.ui.launch = game.app.ui.launch._replace(listener=listen)
    start(game).play(PERFECT_ROUND)
    assert stored == [PERFECT_ROUND]


def test_continue_resumes_at_the_same_move_and_shows_a_memory_player_the_last_six(launch):
    game = start(launch(), "memory")
    game.play(PERFECT_ROUND[:9])
    game = launch()
    assert game.focus == "continue"
    game.key("return", "8")
    assert "Watch" in game.text
    game.sounds.clear()
    game.wait(6)
    assert list(game.sounds) == [Cue.PLACE_O, Cue.PLACE_X] * 3
    game.play(PERFECT_ROUND[9:])
    assert "PLAYER 1 WINS" in game.text


def test_a_finished_match_is_not_offered_again_and_an_unplayed_one_replaces_nothing(launch):
    game = start(launch(), first_to=1)
    game.key("5", "m")
    start(game, mode="computer", level=Level.ROOKIE).until(lambda: game.moves)
    game.key("m")
    game.hover("continue")
    assert "Local · Infinite" in game.text and "0 to 0" not in game.text
    game.click("continue")
    assert game.moves == "5"
    game.play("1426")
    assert "continue" not in launch().text


def test_a_stall_is_not_caught_up_beyond_a_few_updates():
    timestep = loop.Timestep(0)
    assert sum(timestep.due(frame / 144) for frame in range(1, 1441)) in (599, 600)
    assert timestep.due(60.001) == loop.MAX_CATCH_UP
    assert timestep.due(60.001 + loop.STEP) == 1


def test_a_minimised_window_draws_nothing_and_pauses_the_round(game, monkeypatch):
    start(game).play(SIX_MARKS)
    updates = []
    monkeypatch.setattr(pygame.display, "update", updates.append)
    game.post(pygame.WINDOWMINIMIZED)
    for _ in range(30):
        loop.frame(game.app)
    assert not updates
    game.post(pygame.WINDOWRESTORED)
    loop.frame(game.app)
    assert updates == [[game.app.window.surface.get_rect()]]
    assert "PAUSED" in game.text


def test_dragging_the_edge_bakes_once_when_it_stops(game):
    first = game.app.screen.art
    for width in range(650, 800, 10):
        game.resize((width, 480))
        loop.frame(game.app)
        assert game.app.screen.art is first
    game.wait(0.2)
    assert game.app.screen.art.size == (790, 480)


def test_a_double_click_does_not_carry_into_the_next_screen(game):
    game.click("local")
    box = game.find("start").box
    pixel = game.canvas.to_pixels(box.right - 9, box.top + 3)  # where the board will be
    for _ in range(2):
        game.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
        game.wait(0.15)
    assert game.moves == ""
    game.wait(0.1)
    game.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
    assert game.moves == "8"


def test_a_double_press_on_next_round_does_not_open_in_the_centre(game):
    start(game).play("14253")
    game.wait(0.7)
    game.key("return", "return")
    assert game.moves == ""
    game.wait(0.4)
    game.key("return")
    assert game.moves == "5"


def test_reset_asks_first_by_key_or_button_if_a_match_would_be_wiped(game):
    start(game).play("14253")
    game.wait(0.7)
    game.key("r", "return")
    assert game.match.score[Side.X] == 1
    game.click("reset")
    assert "RESET GAME?" in game.text
    game.click("yes")
    assert (game.moves, game.match.score[Side.X]) == ("", 0)


def test_undo_asks_before_it_reopens_a_match_that_is_won(game):
    start(game, first_to=1).play("14253")
    game.key("u", "return")
    assert game.match.champion is Side.X
    game.key("u")
    game.click("yes")
    assert (game.moves, game.match.champion) == ("1425", None)


def test_each_mode_keeps_its_own_save_and_offers_it_when_it_is_set_up(launch):
    game = start(launch())
    game.play("14253")
    game.key("m")
    start(game, mode="computer").key("5")
    game = launch()
    game.click("local", "continue")
    assert (game.moves, game.match.score[Side.X]) == ("14253", 1)


def test_undo_gives_back_an_opening_that_was_ceded_before_a_quit(launch):
    game = start(launch(), mode="computer")
    game.click("cede")
    game.key(str(game.match.position.legal_moves[0]), "u")
    game = launch()
    game.key("return", "u")
    game.wait(10)
    assert (game.moves, game.match.to_move) == ("", Side.X)


def test_minimising_during_a_tie_pauses_before_the_next_round(game):
    start(game, "classic", turn_clock=3).play(CLASSIC_TIE)
    game.post(pygame.WINDOWMINIMIZED)
    game.wait(10)
    game.post(pygame.WINDOWRESTORED)
    game.wait(10)
    assert "PAUSED" in game.text
    assert len(game.heard(RoundOver)) == 1


def test_a_tiny_window_is_remembered_as_a_size_that_loads(launch):
    launch().resize((600, 90))
    game = launch()
    assert game.settings.window_size == (600, 100)
