from unittest.mock import patch

from game.match.match import ModeName
from game.match.party import PartyFormat
from tests.ui.driver import CLASSIC_TIE, PERFECT_ROUND


def couch(game):
    game.click("Play Locally")
    yield "setup-local"
    game.click("Match length", "Match length", across=0.45)
    game.click("Start")
    game.play(PERFECT_ROUND[:6])
    game.hover("cell 3")
    game.wait(0.7)
    yield "match"
    game.key("2")
    yield "refused"
    game.key("h", "l")
    game.wait(0.7)
    yield "coach"
    game.key("l", "escape")
    yield "pause"
    game.click("Reset Game")
    yield "confirm-reset"
    game.key("escape")
    game.play(PERFECT_ROUND[6:])
    game.wait(0.7)
    yield "round-won"
    game.key("return")
    game.wait(0.7)
    yield "match-point"
    game.play("132567")
    game.wait(1.3)
    yield "match-won"
    game.key("v")
    yield "review"
    game.click("Try Again From Here")
    yield "retry"
    game.key("m")
    game.change(first_to=None)
    game.click("Play Locally", "Classic", "Start")
    game.play(CLASSIC_TIE)
    game.wait(0.7)
    yield "tie"


def computer(game):
    game.click("Play Computer")
    yield "setup-computer"
    game.click("Start")
    game.wait(1.2)
    yield "countdown"
    game.key("m")
    game.change(turn_clock=10)
    game.click("Play Locally", "Memory", "Start")
    game.play(PERFECT_ROUND[:6])
    game.key("5")
    game.wait(0.7)
    yield "memory-slip"
    game.key("2")
    game.wait(0.7)
    yield "memory-lifted"
    game.change(turn_clock=0)


def party(game):
    names = [letter * len(game.settings.x_name) for letter in "WMABCDEF"]
    game.app.store.names.remember(*names)
    game.click("Play Locally", "+ Player")
    yield "who-joins"
    for _ in range(5):
        game.click("suggestion 0", "+ Player")
    game.click("suggestion 0", "Memory")
    yield "setup-eight"
    with patch("game.ui.phones.draw_game_id", return_value="0042"):
        game.click("+ Phones")
    game.until("/0042")
    game.wait(21)
    yield "phones"
    game.click("No Phones")
    game.click("player 3")
    yield "who-plays"
    game.key("escape")
    for format_ in PartyFormat:
        game.change(party=format_, first_to=2)
        game.click("Start")
        if format_ is PartyFormat.KNOCKOUT:
            yield "start-afresh"
            game.click("yes")
        game.play("14")
        game.wait(0.7)
        yield f"{format_.value}-round"
        game.play("253")
        game.wait(0.7)
        yield f"{format_.value}-won"
        game.key("return")
        game.play("14253" if format_ is PartyFormat.STAYS_ON else "142596")
        game.wait(2.5)
        yield f"{format_.value}-standings"
        game.key("m")
        game.click("Play Locally")
    yield "setup-two-saves"
    game.app.store.saves.clear(ModeName.LOCAL, is_party=True)
    game.change(players=(), party=PartyFormat.STAYS_ON, first_to=None)


LEGS = (couch, computer, party)
