"""Records."""

import shutil
import threading
from datetime import timedelta

import pytest

from game.ai.opponent import FIXED_LEVELS, Level
from game.engine import Rules
from game.match.faces import LEVEL_FACES, Face, face_from_name
from game.match.party import PartyFormat
from game.storage.earlier.importer import Importer
from game.training.daily import DailyResult, local_date
from game.ui.render.art import Art
from game.ui.render.canvas import Canvas
from game.ui.screen import Screen
from tests.storage.conftest import SAMPLES
from tests.storage.copies import Copy, rate
from tests.ui.driver import PATIENCE, PERFECT_ROUND
from tests.ui.tour.steps import start, win_rounds


def after(game, winners, **settings):
    start(game, **{"x_name": "Ann", "o_name": "Bob", "first_to": None} | settings)
    win_rounds(game, winners)
    game.key("m")
    return game


def open_records(game):
    game.key("f2")
    game.until(lambda: game.canvas.control("players"))
    return game


def rename(game, player, name):
    game.click(player, "rename")
    game.type(name)
    game.key("return")
    game.wait(0.1)


def test_an_empty_records_leads_to_a_first_game(game):
    game.key("f2")
    game.until("first one")
    game.key("return", "return", "5")
    assert game.moves == "5"


def test_matches_page_newest_first_and_open_their_rounds(game):
    start(game, first_to=1).play(PERFECT_ROUND)
    win_rounds(game, "X" * 6)
    game.key("m")
    open_records(game).click("matches", "next", "match 0", "round 1")
    assert "of 13" in game.text
    game.key("escape", "escape")
    assert (game.focus, "2 of 2" in game.text) == ("match 0", True)


def test_a_player_is_shown_with_each_rivalry(game):
    after(game, "XOX", first_to=2)
    after(game, "O", first_to=None, o_name="Cy")
    open_records(game).click("player 0")
    assert "1 of 1 Matches won 2 of 4 Rounds won" in game.text
    assert "Ann leads Bob by 1 match to 0. 1 won 0 lost" in game.text
    assert "Cy leads Ann by 1 round to 0. 0 won 1 lost" in game.text


def test_a_name_is_changed_here_and_at_the_next_match(game):
    rename(open_records(after(game, "X")), "player 1", "Robert")
    game.until("Robert")
    assert "Bob" not in game.text
    game.key("m")
    assert "Robert" in start(game).text


def test_a_match_that_is_continued_goes_on_under_the_new_name(game):
    rename(open_records(after(game, "X")), "player 1", "Robert")
    game.key("m")
    game.click("continue")
    assert "Robert" in game.text and "Bob" not in game.text


def test_joining_two_players_asks_first(game):
    after(after(game, "X"), "XX", x_name="Anm")
    rename(open_records(game), "player 1", "ann")
    game.click("dismiss")
    game.key("escape")
    rename(game, "player 1", "ann")
    game.click("yes")
    game.until("Ann")
    assert "3 won, 0 lost" in game.text and "Anm" not in game.text


def test_a_blank_name_is_refused(game):
    rename(open_records(after(game, "X")), "player 1", " ")
    assert "Type a name" in game.text


def test_a_forgotten_name_is_shown_nowhere(game):
    open_records(after(game, "O", first_to=1)).click("player 1", "forget", "yes")
    game.until("Ann")
    shown = game.text
    for controls in (["matches"], ["match 0"], ["strip:change_mode", "local", "add"]):
        game.click(*controls)
        shown += game.text
    assert "SOMEONE WON" in shown and "BOB" not in shown.upper()


def test_every_round_of_version_1_opens(launch, tmp_path):
    shutil.copy(SAMPLES / "v1" / "history.jsonl", tmp_path)
    game = launch()
    open_records(game).click("matches")
    for row, plies in enumerate((5, 4, 9, 13)):
        game.click(f"match {row}", "round 1")
        assert f"of {plies}" in game.text
        game.key("escape", "escape")


def test_each_rating_is_charted_once_it_has_moved(game):
    rate(after(game, "X").app.store, "1", Rules.MEMORY)
    open_records(game).click("progress")
    assert "Infinite rating Play the Adaptive level" in game.text
    assert "Memory rating 1060 Rookie Casual" in game.text


@pytest.fixture
def faces(game, monkeypatch):
    """Returns the faces that are on the screen, in the order drawn."""

    def look():
        drawn, bake = [], Art.face
        with monkeypatch.context() as patch:
            patch.setattr(Art, "face", lambda *given: drawn.append(given[1]) or bake(*given))
            game.app.scene.draw(Canvas(game.app.screen.art))
        return list(map(Face, drawn))

    return look


def test_each_player_has_their_face_or_one_from_their_name(game, tmp_path, faces):
    game.app.store.players.remember_face("Ann", Face.PIP)
    game.change(x_name="Ann")
    Copy(tmp_path).computer(Level.EXPERT).win("XX")
    Copy(tmp_path).couch("Ann", "Bob").win("X")
    ann, bob, expert = Face.PIP, face_from_name("Bob"), LEVEL_FACES[Level.EXPERT]
    open_records(game)
    assert faces() == [ann, bob]
    game.click("player 0")
    assert faces() == [ann, expert, bob]
    game.key("escape")
    game.click("matches")
    assert faces() == [ann, bob, ann, expert]


def test_no_two_on_a_podium_share_a_face(game, tmp_path, faces):
    for name in ("Ann", "Bob", "Cat"):
        game.app.store.players.remember_face(name, Face.WISP)
    Copy(tmp_path).couch("Ann", "Bob", "Cat", first_to=1).win("X")
    open_records(game).click("matches", "match 0")
    assert len(set(faces())) == 3 and Face.WISP in faces()


def test_a_party_that_was_left_has_its_size_and_no_winner(game, tmp_path):
    Copy(tmp_path).couch("Ann", "Bob", "Cat", "Dan").win("X")
    open_records(game).click("matches")
    assert "Ann led a party of 4" in game.text


def test_every_unfinished_game_is_listed_and_can_be_continued_or_deleted(game, tmp_path):
    Copy(tmp_path).couch("Ann", "Bob", "Cat").win("X")
    Copy(tmp_path).couch("Di", "Ed").play("5")
    Copy(tmp_path).computer(Level.SHARP).play("1")
    open_records(game).click("unfinished", "delete 1", "yes")
    game.until("A party of 3")
    assert "Against Sharp" in game.text and "Di" not in game.text
    game.click("continue 1")
    assert game.moves == "14253"


def test_continue_resumes_the_round_that_another_copy_has_reached(game, tmp_path):
    after(game, "X")
    Copy(tmp_path).resume().win("XOXO").press("next").play("5").close()
    game.click("continue")
    assert (game.moves, game.match.snapshot().score) == ("5", (3, 2))


def test_a_game_that_another_copy_has_finished_is_not_resumed(game, tmp_path):
    after(game, "X", first_to=2).click("local")
    Copy(tmp_path).resume().win("X").close()
    game.click("continue")
    assert "in another window" in game.text


def test_a_match_says_whether_it_was_left_unfinished_or_a_walkover_or_yours(game, tmp_path):
    Copy(tmp_path).couch("Ann", "Bob", first_to=3).win("X")
    Copy(tmp_path).couch("Cat", "Dan", first_to=3).win("O").leave("Cat")
    Copy(tmp_path).computer(Level.ROOKIE, first_to=1).win("X")
    assert "You" in open_records(game).text and "Player 1" not in game.text
    game.click("matches")
    rows = [game.label_of(f"match {row}") for row in range(3)]
    assert [
        word in row for word, row in zip(("You", "walkover", "unfinished"), rows, strict=True)
    ] == [True] * 3
    game.click("match 0")
    assert "YOU WON" in game.text


def test_an_arcade_run_shows_its_stage_and_points_and_no_rivalry(game, tmp_path):
    run = Copy(tmp_path).arcade().clear_stage().press("next").clear_stage().mode.run.state
    open_records(game).click("matches")
    assert f"Ann · Stage 2, {run.score:,} points" in game.text
    game.click("match 0", "strip:back", "players", "player 0")
    assert "lead" not in game.text


def test_a_players_page_has_a_way_back_for_the_mouse(game):
    open_records(after(game, "X")).click("player 0", "strip:back")
    assert game.canvas.control("matches")


@pytest.mark.parametrize("screen", ["computer", "arcade", "puzzles"])
def test_one_choice_changes_who_is_playing(game, screen):
    game.app.store.players.remember("Mia")
    game.click(screen)
    assert "You" in game.label_of("who")
    game.click("who", "suggestion 0")
    assert ("Mia" in game.label_of("who"), game.settings.x_name) == (True, "Mia")
    game.click("who", "remove")
    assert "You" in game.label_of("who")


def test_progress_and_a_saved_run_follow_who_is_playing(game, tmp_path):
    rate(game.app.store, "1")
    Copy(tmp_path).arcade().clear_stage()
    open_records(game).click("progress")
    assert "1060" in game.text
    game.click("strip:change_mode", "arcade")
    assert game.focus == "start"
    game.click("who", "key 2 0", "key 3 5", "key 3 5", "done")
    assert game.canvas.control("continue")
    game.key("m")
    open_records(game).click("progress")
    assert "1060" not in game.text


def test_a_knockouts_length_is_its_own(game):
    game.change(players=("Ann", "Bob", "Cat"), party=PartyFormat.KNOCKOUT)
    game.click("local", "start")
    assert game.match.first_to == 1
    game.click("strip:change_mode", "local", "option first_to", "start")
    assert game.match.first_to == game.settings.knockout_first_to != 1
    game.click("strip:change_mode", "computer", "start")
    assert game.match.first_to == 3


def test_a_long_import_shows_its_progress(launch, tmp_path, monkeypatch):
    shown, show, seen = threading.Event(), Screen.show, []
    run = Importer.run
    monkeypatch.setattr(Importer, "run", lambda *given: shown.wait(PATIENCE) and run(*given))
    monkeypatch.setattr(
        Screen, "show", lambda *given: (seen.append(shown.is_set()), shown.set(), show(*given))
    )
    shutil.copy(SAMPLES / "v1" / "continue.json", tmp_path)
    game = launch()
    assert (seen[0], game.focus) == (False, "continue")


def test_the_main_screen_says_when_todays_puzzle_is_waiting_with_the_streak(game):
    progress, today = game.app.store.progress(), local_date()
    for ago in (1, 2):
        progress.record_daily(today - timedelta(ago), DailyResult(1, solved=True))
    game.click("today", "strip:change_mode")
    assert "2 days in a row" in game.label_of("today")
    progress.record_daily(today, DailyResult(1, solved=True))
    game.click("puzzles", "strip:change_mode")
    assert game.canvas.control("today") is None


def test_in_high_contrast_each_levels_meter_is_different(game):
    game.change(high_contrast=True)
    game.click("computer")
    pictures = [game.picture(level.value) for level in FIXED_LEVELS]
    meters = [each[len(each) // 2 + 4 : -8, 8 : each.shape[1] // 2 + 4].sum() for each in pictures]
    assert meters == sorted(set(meters))
