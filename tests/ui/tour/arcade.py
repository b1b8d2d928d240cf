from game.arcade.stages import STAGES
from game.engine import Round
from game.match.match import ModeName, Snapshot
from game.match.recording import RunState, SavedGame
from game.storage.store import Step
from tests.ui.tour.steps import play_until_over


def wait_for_turn(game):
    while not game.view.my_turn:
        game.wait(0.1)


def continue_at(game, number, lives=2, score=12_340):
    """Opens a saved run at the introduction of a stage."""
    stage = STAGES[number - 1]
    deal, run = stage.deals()[0], RunState(number, lives, score, id="run")
    snapshot = Snapshot(Round.of(stage.rules), deal=deal, slip_limit=stage.slip_limit, id="match")
    saved = SavedGame(ModeName.ARCADE, snapshot, arcade=run, owner=game.settings.x_name)
    game.app.store.commit(Step(game=saved))
    game.app.router.home()
    game.click("arcade", "continue")


def arcade(game):
    game.click("arcade")
    yield "arcade"
    game.click("start")
    game.wait(1)
    yield "arcade-introduction"
    game.click("play")
    game.wait(0.1)
    yield "arcade-count-in"
    wait_for_turn(game)
    game.wait(6)
    yield "arcade-stage"
    play_until_over(game, well=True)
    yield "arcade-clear"
    game.key("return")
    for _ in range(3):
        game.key("return")
        game.wait(24)
    yield "arcade-over"
    game.key("return")
    yield "initials"
    game.type("ann")
    game.key("return")
    yield "top-ten"


def last_stage(game):
    continue_at(game, len(STAGES), lives=4)
    game.wait(1)
    yield "arcade-last-introduction"
    game.click("play")
    wait_for_turn(game)
    game.key(str(game.match.position.cells(game.match.to_move)[-1]))
    game.wait(4.5)
    yield "arcade-hurry"
    play_until_over(game, well=True)
    yield "arcade-won"
    game.key("return")
    game.wait(7)
    yield "arcade-ending"
    game.key("m")
    game.click("arcade")
    yield "arcade-saved"
    game.click("practise 9")
    game.wait(1)
    game.hover("practise 4")
    yield "arcade-practice-introduction"
    game.click("play")
    play_until_over(game, well=False)
    yield "arcade-practice-lost"


LEGS = (arcade, last_stage)
