from itertools import count
from unittest.mock import patch

from game.engine import Rules, Side
from game.match.names import DEFAULT_NAMES
from game.match.party import PartyFormat
from game.match.terms import Terms
from game.ui.requests import Page
from tests.ui.driver import CLASSIC_TIE, PERFECT_ROUND


def couch(game):
    game.click("local")
    yield "setup-local"
    game.change(first_to=None)
    game.click("start")
    game.play(PERFECT_ROUND[:6])
    game.key("h", "l")
    game.wait(0.7)
    yield "coach"
    game.key("m")
    game.change(first_to=2)
    game.click("local", "start")
    game.play(PERFECT_ROUND[:6])
    game.hover("cell 3")
    game.wait(0.7)
    yield "match"
    game.key("2")
    yield "refused"
    game.key("escape")
    yield "pause"
    game.click("reset")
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
    game.click("retry")
    yield "retry"
    game.key("m")
    game.change(first_to=None)
    game.click("local", "classic", "start")
    game.play(CLASSIC_TIE)
    game.wait(0.7)
    yield "tie"


def computer(game):
    game.click("computer")
    yield "setup-computer"
    game.click("start")
    game.wait(1.2)
    yield "countdown"
    game.key("m")
    game.change(turn_clock=10)
    game.click("local", "memory", "start")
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
    game.app.store.players.remember(*names)
    game.click("local", "add")
    yield "who-joins"
    for _ in range(5):
        game.click("suggestion 0", "add")
    game.click("suggestion 0", "memory")
    yield "setup-eight"
    game.click("more")
    yield "setup-more"
    game.click("player 3")
    yield "who-plays"
    game.key("escape")
    game.change(first_to=2)
    game.click("start")
    game.play("14")
    game.key("f4")
    yield "players"
    game.key("m")
    game.click("local")
    yield "setup-two-saves"
    game.change(players=(), first_to=None)


def phones(game):
    """No page connects, so the phones are said to be there, all but the last."""
    names = [letter * len(game.settings.x_name) for letter in "WMABCDEF"]
    if game.settings.x_name == DEFAULT_NAMES[0]:
        names = ["Maya", "Tom", "Ana", "Raj", "Zoë", "Lee", "Sam", "Kim"]
    couch = game.app.ui.couch
    with patch("game.ui.couch.draw_game_id", return_value="0042"):
        couch.open_lobby((), Terms(Rules.INFINITE, 2), PartyFormat.STAYS_ON)
    game.app.router.open(Page.LOBBY)
    game.until("/0042")
    game.wait(21)
    yield "lobby-empty"
    update = couch.evening.update
    couch.evening.update = lambda seconds, _: update(seconds, dict.fromkeys(names[:-1], 0.0))
    for name in names:
        couch.evening.arrive(name, name, None)
    game.wait(0.1)
    yield "lobby-eight"
    game.click("player 2")
    yield "lobby-player"
    game.key("escape")
    game.click("change")
    yield "lobby-change"
    game.key("escape")
    for format_, first_to in ((PartyFormat.STAYS_ON, 2), (PartyFormat.KNOCKOUT, 1)):
        couch.evening.change(party=format_)
        couch.evening.change(first_to=first_to)
        game.click("start")
        yield from _evening(game, couch.evening.mode.play, format_.value)
        game.click("lobby")
    game.key("escape")
    yield "no-phones"
    game.click("yes")


def _evening(game, play, format_):
    for number in count():
        for index, player in enumerate(play.roster.players):
            if play.may_guess(player):
                play.guess(player, Side.O if index % 4 else Side.X)
        moves = PERFECT_ROUND if number % 3 == 1 else "71432587"
        game.play(moves[:3])
        if number == 0:
            game.wait(7)
            yield f"{format_}-round"
        game.play(moves[3:])
        game.wait(1.2)
        if play.is_over:
            break
        if number in (0, 4):
            yield f"{format_}-break-{number}"
        game.key("return")
    game.wait(4)
    yield f"{format_}-podium"
    game.click("rounds")
    yield f"{format_}-rounds"


LEGS = (couch, computer, party, phones)
