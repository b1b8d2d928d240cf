from tests.ui.tour.steps import play_until_over


def arcade(game):
    game.click("Arcade")
    yield "arcade"
    game.click("Start")
    yield "arcade-stage"
    play_until_over(game, well=True)
    yield "arcade-clear"
    for _ in range(3):
        game.key("return")
        game.wait(19)
    yield "arcade-over"
    game.key("return")
    yield "initials"
    game.type("ann")
    game.key("return")
    yield "top-ten"
    game.click("Play Again")
    game.key("2", "m")
    game.click("Arcade")
    yield "arcade-saved"


LEGS = (arcade,)
