"""Records."""

import os
import shutil

import pytest

from game.ai.opponent import Level
from game.engine import Rules
from game.match.faces import LEVEL_FACES, Face, face_from_name
from game.ui.render.art import Art
from game.ui.render.canvas import Canvas
from tests.storage.conftest import SAMPLES
from tests.storage.copies import Copy
from tests.ui.driver import PERFECT_ROUND
from tests.ui.test_playing import start
from tests.ui.tour.steps import win_rounds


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
    game.until("Players")
    shown = game.text
    for controls in (["matches"], ["match 0"], ["strip:change_mode", "local", "add"]):
        game.click(*controls)
        shown += game.text
    assert "SOMEONE WON" in shown and "BOB" not in shown.upper()


def test_every_round_of_version_1_opens(game, tmp_path):
    shutil.copy(SAMPLES / "v1" / "history.jsonl", tmp_path)
    open_records(game).click("matches")
    for row, plies in enumerate((5, 4, 9, 13)):
        game.click(f"match {row}", "round 1")
        assert f"of {plies}" in game.text
        game.key("escape", "escape")


def test_each_rating_is_charted_once_it_has_moved(game):
    game.app.store.progress.rate_round(Rules.MEMORY, True, "a")
    open_records(after(game, "X")).click("progress")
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
    game.app.store.names.remember_face("Ann", "pip")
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
        game.app.store.names.remember_face(name, "wisp")
    Copy(tmp_path).couch("Ann", "Bob", "Cat", first_to=1).win("X")
    open_records(game).click("matches", "match 0")
    assert len(set(faces())) == 3 and Face.WISP in faces()


def test_a_party_that_was_left_has_its_size_and_no_winner(game, tmp_path):
    Copy(tmp_path).couch("Ann", "Bob", "Cat", "Dan").win("X")
    open_records(game).click("matches")
    assert "Ann led a party of 4" in game.text


def test_a_game_that_an_earlier_release_saved_is_offered_beside_ours(game, tmp_path):
    Copy(tmp_path).computer(Level.ADAPTIVE).play("5")
    shutil.copy(SAMPLES / "v1" / "continue.json", tmp_path)
    os.utime(tmp_path / "save-computer.json", (0, 0))
    game.click("computer", "continue earlier")
    assert "will be replaced" in game.text
    game.click("yes")
    assert game.moves == "5"
