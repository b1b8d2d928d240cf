"""The arcade's screens."""

from tests.ui.test_playing import start
from tests.ui.tour.steps import play_until_over


def test_an_arcade_run_survives_a_restart_is_won_and_ends_in_the_table(launch):
    game = launch()
    game.click("Arcade", "Start")
    game.key("h", "u", "l", "c")
    assert (game.moves, game.match.assisted) == ("", False)
    for stage in range(1, 11):
        if stage == 4:
            game.key("2")
            game = launch()
            game.click("Continue")
            assert game.moves == "2"
        play_until_over(game, well=True)
        assert ("BEAT THE ARCADE" if stage == 10 else f"STAGE {stage} CLEAR") in game.text
        game.key("return")
    game.plug().press("up", "a", "down", "a", "a", "a")
    (entry,) = game.app.store.progress.top_ten()
    assert (entry.initials, entry.stage) == ("B9A", 10)
    assert "Continue" not in launch().text


def test_a_match_does_not_replace_a_saved_run_and_ending_the_run_keeps_its_score(game):
    game.click("Arcade", "Start")
    play_until_over(game, well=True)
    game.key("m")
    start(game).key("5", "m")
    game.click("Arcade", "Continue Run", "strip:change_mode", "Play Locally", "Continue 0 to 0")
    assert game.moves == "5"
    game.key("m")
    game.click("Arcade", "End Run", "End Run", "Done")
    assert [entry.stage for entry in game.app.store.progress.top_ten()] == [1]
    game.key("m")
    game.click("Continue")
    assert game.moves == "5"


def test_a_double_press_makes_no_move_that_cannot_be_undone(game):
    for path in ("Arcade", "Puzzles"):
        game.click(path)
        game.key("return")
        moves = game.moves
        game.key("return")
        assert game.moves == moves
        assert "taken" not in game.text
        game.key("m")
