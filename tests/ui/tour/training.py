from tests.ui.tour.steps import paste, play_until_over


def lessons(game):
    game.key("f1")
    yield "lesson-infinite"
    game.key("3")
    game.wait(1.2)
    yield "lesson-false-threat"
    game.key("1")
    game.wait(2.2)
    yield "lesson-weak-block"
    game.key("page down")
    for cell in "254":
        game.key(cell)
        game.wait(1.2)
    yield "lesson-memory"


def puzzles(game):
    game.click("puzzles")
    yield "puzzles"
    game.click("streak")
    play_until_over(game, well=True)
    yield "puzzle-solved"
    game.key("return")
    yield "puzzle-hold"
    game.key("escape")
    game.click("daily")
    yield "puzzle-daily"
    play_until_over(game, well=False)
    game.wait(5)
    yield "puzzle-failed"
    game.click("again")
    play_until_over(game, well=True)
    yield "puzzle-daily-solved"
    game.click("done")
    yield "puzzles-played"


def reviews(game):
    game.click("local", "start")
    game.play("51793")
    game.wait(0.7)
    game.key("v")
    yield "review-missed-block"
    paste(game, "O:457198623")
    yield "review-already-lost"
    paste(game, "5219734")
    yield "review-wrong-line"
    paste(game, "142596")
    yield "review-missed-win"
    paste(game, "5463129548")
    game.key(*["left"] * 10, "right")
    yield "review-opening"


LEGS = (lessons, puzzles, reviews)
