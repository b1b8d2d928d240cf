"""The arcade's screens."""

import shutil
import zlib
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.ai.opponent import best_moves
from game.arcade.stages import STAGES
from game.engine import Rules, Side, evaluate_moves
from game.match.events import Reason
from game.match.faces import Mood
from game.match.modes.view import Tone
from game.ui import loop, svg, theme
from game.ui.audio.cues import Cue
from game.ui.scenes.arcade.initials import offered
from game.ui.widgets.face import ink_of
from tests.storage.copies import add_score
from tests.ui.layout import faults
from tests.ui.tour.arcade import continue_at, wait_for_turn
from tests.ui.tour.steps import play_until_over, start

RELEASED = Path(__file__).parents[1] / "storage" / "samples" / "v1"


def frames(game, seconds):
    """For each turn of the real loop, whether the window changed."""
    pictures = [zlib.crc32(game.app.window.surface.get_buffer())]
    for _ in range(round(seconds / loop.STEP)):
        loop.frame(game.app)
        pictures.append(zlib.crc32(game.app.window.surface.get_buffer()))
    return [before != after for before, after in pairwise(pictures)]


def on_turn_at(game, number):
    continue_at(game, number)
    game.click("play")
    wait_for_turn(game)
    return game


@pytest.mark.slow
def test_an_arcade_run_survives_a_restart_is_won_and_ends_in_the_table(launch):
    game = launch()
    game.click("arcade", "start")
    for stage in STAGES:
        assert f"STAGE {stage.number} OF 10 {stage.character.name.upper()}" in game.text
        assert game.app.ui.speaker.track == stage.character.name
        game.key("return")
        wait_for_turn(game)
        game.key("h", "u", "l", "c")
        assert (game.match.round.moves, game.match.assisted) == (game.match.deal, False)
        if stage.number == 4:
            game.play(best_moves(game.match.position)[:1])
            moves = game.moves
            game = launch()
            game.click("continue")
            assert game.moves == moves
        play_until_over(game, well=True)
        assert ("EXTRA LIFE" if stage.earns_life else f"STAGE {stage.number} CLEAR") in game.text
        assert stage.character.beaten in game.text
        assert stage.character.name in game.view.note and game.view.note in game.text
        assert f"Stage clear +{100 * stage.number:,}" in game.text
        game.key("return")
    game.key("return")  # a double press does not skip the ending
    assert "YOU BEAT THE ARCADE" in game.text and "+4,000" in game.text
    game.wait(1)
    game.key("return")
    assert game.app.ui.speaker.track == ""
    game.plug().press("up", "a", "down", "a", "a", "a")
    (entry,) = game.app.store.top_ten()
    assert (entry.initials, entry.stage) == ("B9A", 10)
    assert "Continue" not in launch().text


def test_a_match_does_not_replace_a_saved_run_and_ending_the_run_keeps_its_score(game):
    game.click("arcade", "start", "play")
    play_until_over(game, well=True)
    game.key("m")
    start(game).key("5", "m")
    game.click("arcade", "continue", "strip:change_mode", "local", "continue")
    assert game.moves == "5"
    game.key("m")
    game.click("arcade", "end", "end", "done")
    assert [entry.stage for entry in game.app.store.top_ten()] == [1]
    game.key("m")
    game.click("continue")
    assert game.moves == "5"


def test_a_double_press_makes_no_move_that_cannot_be_undone(game):
    for path in ("arcade", "puzzles"):
        game.click(path)
        game.key("return")
        moves = game.moves
        game.key("return")
        assert game.moves == moves
        assert "taken" not in game.text
        game.key("m")


@pytest.mark.parametrize("size", [(640, 480), (720, 1280)])
def test_the_first_screen_shows_the_opponents_and_only_the_scores_that_there_are(launch, size):
    game = launch(size=size)
    game.click("arcade")
    assert "PIP GUPPY RIVET" in game.text and "Score" not in game.text
    for count in range(1, 12):
        game.key("m")
        add_score(game.app.store, "WWW", 28_000 + count, min(count, 10))
        game.click("arcade")
        assert game.text.count("WWW") == min(count, 10) and not list(faults(game.canvas))


def test_a_won_run_looks_unlike_one_lost_at_the_last_stage(game):
    add_score(game.app.store, "ANN", 20_000, 10, won=True)
    add_score(game.app.store, "BOB", 15_000, 10)
    game.click("arcade")
    assert "ANN 20,000 Won" in game.text and "BOB 15,000 10" in game.text
    assert not list(faults(game.canvas))


def test_a_released_run_resumes_and_climbs_and_its_scores_stay_listed(launch, tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    game = launch()
    game.click("arcade")
    assert "1 SAM 9,800 8 2026-03-02 2 ZOE 4,210 5 2026-03-01" in game.text
    game.click("continue")
    run = game.app.scene.mode.run
    assert (game.moves, game.match.lifted, run.referee.clock_left) == ("275891", 2, 13.8)
    play_until_over(game, well=True)
    assert (run.stage_cleared, run.state.lives) == (True, 2) and run.state.score > 310
    game.key("return")
    assert "RIVET" in game.text and len(game.match.deal) == 4


def slip(game):
    game.key(str(game.match.position.cells(Side.X)[-1]))
    game.wait(theme.DOUBLE_PRESS + 0.1)


def test_a_round_lost_on_slips_is_kept(launch):
    game = on_turn_at(launch(), 10)
    for _ in range(3):
        slip(game)
    assert "LIFE LOST" in game.text
    game = launch()
    game.click("continue")
    assert (game.match.result.reason, game.app.scene.mode.run.state.lives) == (Reason.SLIPS, 1)
    assert not game.app.store.take_notices()


def test_a_stage_that_can_no_longer_be_won_can_be_given_up(game):
    on_turn_at(game, 9)
    assert "Give Up" not in game.text
    verdicts = evaluate_moves(game.match.position)
    game.play([min(verdicts, key=lambda cell: verdicts[cell].rank)])
    assert "You can't win this one now" in game.text
    game.click("strip:concede")
    assert game.match.result.winner is Side.O and "Try Again" in game.text


def test_review_of_a_stage_given_up_opens_at_the_move_that_lost_the_win(game):
    on_turn_at(game, 9)
    verdicts = evaluate_moves(game.match.position)
    game.play([min(verdicts, key=lambda cell: verdicts[cell].rank)])
    wait_for_turn(game)
    game.plug().press("start", "down", "a")  # Give Up has no button of its own on a gamepad
    game.key("v")
    assert "You gave up. Your last chance was move 7." in game.text and "Move 7 of 8" in game.text


def test_a_click_on_a_taken_cell_costs_nothing(game):
    on_turn_at(game, 9)
    game.click(*(f"cell {cell}" for cell in game.match.deal))
    assert (game.match.slips[Side.X], game.match.result) == (0, None)
    assert "That cell is taken." in game.text


def test_a_fourth_life_is_promised_earned_and_kept_through_a_restart(launch):
    game = launch()
    continue_at(game, 7, lives=3)
    assert "extra life" in game.text
    game.click("play")
    play_until_over(game, well=True)
    game = launch()
    game.click("continue")
    assert game.view.panels[0].pips == (4, 4) and not game.app.store.take_notices()


def practice_offered(game):
    return [n for n in range(1, len(STAGES) + 1) if game.canvas.control(f"practise {n}")]


def test_those_reached_in_the_saved_run_or_the_top_ten_can_be_practised(game):
    game.click("arcade")
    assert practice_offered(game) == []
    continue_at(game, 3)
    assert practice_offered(game) == [1, 2]
    game.key("m")
    game.click("arcade")
    assert (practice_offered(game), game.focus) == ([1, 2, 3], "continue")
    game.click("end", "end", "done")
    assert (practice_offered(game), game.focus) == ([1, 2, 3], "start")
    game.click("start")
    assert practice_offered(game) == [2, 3]


@pytest.mark.parametrize("well", [True, False])
def test_practice_stores_nothing_but_tips_and_leads_back_to_the_run(game, well):
    def stored():
        store = game.app.store
        return store.saves.games(), store.records.history(), store.top_ten()

    continue_at(game, 5)
    game.click("practise 2", "practise 4")
    before = stored()
    assert "PRACTICE JINX" in game.text
    game.click("play")
    for _ in range(4):  # more rounds than a run has lives
        play_until_over(game, well)
        assert game.match.result.winner is (Side.X if well else Side.O)
        game.click("next")
    play_until_over(game, well)
    game.click("done")
    assert before[0] and stored() == before
    game.click("continue")
    state = game.app.scene.mode.run.state
    assert (state.stage, state.lives, state.score) == (5, 2, 12_340)


@pytest.mark.parametrize("size", [(640, 480), (720, 1280)])
def test_what_is_said_about_slips_fits(launch, size):
    game = launch(size=size)
    for number in (7, 8):
        game.key("m")
        continue_at(game, number)
        assert not list(faults(game.canvas))
    game.click("play")
    assert not list(faults(game.canvas))
    wait_for_turn(game)
    slip(game)
    slip(game)
    assert "One more loses." in game.text and not list(faults(game.canvas))


@pytest.mark.parametrize("number", [2, 7, 8])
def test_a_stage_opens_by_saying_how_far_off_the_win_is(game, number):
    on_turn_at(game, number)
    assert f"You can win in {STAGES[number - 1].depths[0]} moves." in game.text
    assert ("Pick your oldest mark." in game.text) == (number == 8)


def test_no_time_passes_in_an_introduction_and_then_the_count_in_is_heard(game):
    game.click("arcade", "start")
    game.wait(30)
    game.sounds.clear()
    game.click("play")
    game.wait(1.7)
    assert (game.moves, list(game.sounds)) == ("", [Cue.CONFIRM, *[Cue.TICK] * 3])


@pytest.mark.parametrize(
    ("name", "last", "initials"),
    [
        ("Zoë", "AAA", "ZOE"),
        ("Ann Lee", "AAA", "ANN"),
        ("J. R.", "AAA", "JR"),
        ("Ann Lee", "AL", "AL"),
        ("Bo", "ANN", "BO"),
        ("山川", "AAA", "山川"),
        (":-)", "ANN", "ANN"),
        ("Player 1", "SAM", "SAM"),
    ],
)
def test_the_initials_start_from_the_name(name, last, initials):
    assert offered(name, last) == initials


def test_a_short_name_is_entered_as_it_is(game):
    game.change(x_name="Bo")
    continue_at(game, 2)
    game.key("m")
    game.click("arcade", "end", "end", "done")
    assert [entry.initials for entry in game.app.store.top_ten()] == ["BO"]


def drawing(character, mood, pixels):
    image = svg.load_svg(f"faces/{character.name.lower()}", pixels, mood.value)
    return pygame.surfarray.array_alpha(image) > 127


def test_every_face_and_every_mood_is_a_drawing_of_its_own_within_its_square():
    cast = [stage.character for stage in STAGES]
    for character in cast:
        moods = [drawing(character, mood, 200) for mood in Mood]
        assert all((a != b).sum() > 300 for a, b in combinations(moods, 2)), character.name
        assert not any(each[[0, -1]].any() or each[:, [0, -1]].any() for each in moods)
    for a, b in combinations([drawing(each, Mood.CALM, 64) for each in cast], 2):
        assert (a & b).sum() < 0.4 * (a | b).sum()
    colours = [np.array(theme.NEON[ink_of(each)]) for each in cast]
    assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > 50


def test_an_introduction_lights_up_at_every_step_and_then_rests(game):
    continue_at(game, 5)
    assert all(frames(game, 0.55))
    frames(game, 1)
    assert not any(frames(game, 1)) and game.app.painter.idle_for


@pytest.mark.slow
def test_the_count_in_the_clock_and_a_reaction_move_at_every_step(game):
    continue_at(game, 9)
    game.click("play")
    changes = frames(game, 1.8)
    assert all(changes[9:34]) and all(changes[46:70]) and all(changes[82:106])
    on_turn_at(game, 1)  # where no mark pulses yet
    frames(game, 1)
    assert all(frames(game, 2))
    while game.view.in_play:
        game.wait(loop.STEP)
    assert all(frames(game, 0.9 * theme.REACTION))


@pytest.mark.slow
def test_the_ending_comes_to_rest(game):
    play_until_over(on_turn_at(game, 10), well=True)
    game.key("return")
    assert all(frames(game, 5.2)[50:])
    frames(game, 1.5)
    assert not any(frames(game, 0.5)) and game.app.painter.idle_for


def test_reduced_motion_changes_the_arcade_only_on_the_beat(game):
    game.change(reduced_motion=True)
    continue_at(game, 1)
    assert not any(frames(game, 1)[1:])
    game.click("play")
    assert sum(frames(game, 1.7)) == 3
    wait_for_turn(game)
    frames(game, 0.5)
    assert sum(frames(game, 3)) == 3


def test_an_infinite_stage_starts_with_its_marks_numbered_and_a_memory_stage_does_not(game):
    for stage in STAGES[:2]:
        continue_at(game, stage.number)
        game.click("play")
        wait_for_turn(game)
        assert game.view.board.numbered is (stage.rules is Rules.INFINITE)
        game.play([game.match.position.legal_moves[0]])
        assert not game.view.board.numbered


def test_slips_are_shown_as_a_loss(game):
    continue_at(game, 2)
    game.click("play")
    game.match.slips[Side.X] = 1
    play_until_over(game, well=True)
    tones = dict(game.view.points)
    assert (tones["Stage clear +200"], tones["Slips -50"]) == (Tone.GOOD, Tone.ALERT)
