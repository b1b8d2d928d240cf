from itertools import count

from game.match.names import DEFAULT_NAMES
from tests.ui.driver import CLASSIC_TIE, PERFECT_ROUND
from tests.ui.others import Phones


def eight_names(game):
    if game.settings.x_name == DEFAULT_NAMES[0]:
        return ["Maya", "Tom", "Ana", "Raj", "Christopher", "Lee", "Zoë", "Kim"]
    return [letter * len(game.settings.x_name) for letter in "WMABCDEF"]


def two(game):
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
    yield "setup-player"
    game.click("rename")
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


def helper(game):
    game.change(first_to=1)
    game.click("local", "infinite", "start")
    game.play("14253")
    game.wait(4)
    yield "helper-offered"
    game.click(f"helper_on {game.table.state.seated[1]}")
    game.wait(0.7)
    yield "helper-taken"
    game.click("rematch")
    game.wait(0.7)
    yield "helper-start"
    game.play("91528")
    game.wait(0.7)
    yield "helper-stop"
    game.key("f4")
    game.click("player 2", "helper_off")
    game.change(first_to=None)


def phones(game):
    names = eight_names(game)
    game.change(first_to=2)
    game.click("local", "infinite", "phones")
    for player in game.table.roster.players:
        game.table.roster.leave(player.id)
    game.until(lambda: game.mode.code_url)
    game.wait(21)
    yield "lobby-empty"
    room = Phones(game.table, *names)
    room.here.remove(names[-1])
    game.wait(0.1)
    yield "lobby-eight"
    game.click("player 2")
    yield "lobby-player"
    game.click("helper_on", "more")
    yield "lobby-more"
    game.key("escape")
    for number in range(16):
        room.join(f"Fan {number}")
    game.wait(0.1)
    yield "lobby-watchers"
    game.click("player 2", "helper_off")
    for number in range(16):
        game.table.leave(f"Fan {number}")
    for format_ in ("stays-on", "knockout"):
        game.click("start")
        yield from _evening(game, room, format_)
        game.click("lobby")
        game.wait(0.1)
        game.click("option party", "option first_to", across=-0.45)
    game.key("escape")
    yield "no-phones"
    game.click("yes")
    game.change(first_to=None)


def _evening(game, room, format_):
    game.wait(0.7)
    yield f"{format_}-call-up"
    for number in count():
        game.key("return")
        for index, player in enumerate(game.table.roster.players):
            if game.table.may_guess(player):
                room.press(player.key, "guess O" if index % 4 else "guess X")
        moves = PERFECT_ROUND if number % 3 == 1 else "71432587"
        game.play(moves[:3])
        if number == 0:
            game.wait(7)
            yield f"{format_}-round"
        game.play(moves[3:])
        game.wait(1.2)
        if game.view.result:
            break
        if number in (0, 4) or game.view.party.is_final:
            yield f"{format_}-break-{number}"
        if number == 1:
            yield from _waiting(game, room, format_)
    game.wait(4)
    yield f"{format_}-podium"
    game.click("rounds")
    yield f"{format_}-rounds"


def _waiting(game, room, format_):
    """One who is called up has locked their phone, and then asks to play on another."""
    away = game.table.called[0]
    room.here.discard(away.key)
    game.wait(0.1)
    yield f"{format_}-away"
    room.join(away.name, "new phone")
    game.wait(21)
    yield f"{format_}-knock"
    game.click("admit new phone")
    yield f"{format_}-let-in"
    game.click("no")
    room.here.add(away.key)
    game.wait(0.7)


LEGS = (two, computer, party, helper, phones)
