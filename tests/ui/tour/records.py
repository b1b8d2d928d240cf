from game.engine import write_round
from tests.ui.tour.steps import long_round, paste


def records(game):
    game.key("f2")
    game.until("Lost")
    yield "records"
    game.click("Progress")
    yield "records-progress"
    game.click("Past Rounds")
    yield "records-rounds"
    paste(game, write_round(long_round(1000)))
    yield "review-long"
    paste(game, "12 3x")
    yield "notice"


LEGS = (records,)
