from unittest.mock import patch

from game.match.party import PartyFormat
from game.net.transport import interfaces
from tests.ui.driver import PERFECT_ROUND
from tests.ui.others import OtherGuest, OtherHost, Phones, Wire, closed_port, hosted
from tests.ui.tour.local import eight_names

LONGEST_ADDRESS = "2001:db80:4444:8888:aaaa:bbbb:cccc:dddd"


def as_host(game):
    game.click("online")
    yield "online"
    game.hover("internet")
    yield "online-server"
    with closed_port() as port:
        game.type(f"0042@127.0.0.1:{port}")
        game.key("return")
        yield "searching"
        game.until("Try Again")
    yield "online-failed"
    game.key("escape")
    game.change(turn_clock=60)
    with patch.object(interfaces, "own_addresses", lambda _: ["192.168.178.120", LONGEST_ADDRESS]):
        game.click("create")
        wire = Wire(hosted(game).port)
        game.until(lambda: game.canvas.control("address"))
        game.change(turn_clock=0)
        yield "waiting"
        game.click("address")
        yield "waiting-ipv6"
        game.click("option party")
        yield "online-lobby"
        game.click("option party", "option party")
    name = game.settings.o_name
    guest = OtherGuest(game, name, wire.port)
    guest.play(PERFECT_ROUND)
    game.wait(0.7)
    game.click("ready")
    yield "online-ready"
    guest.press("reset")
    game.until("Keep the Score")
    game.wait(0.7)
    yield "online-reset"
    game.click("keep")
    Phones(game.table, "Cat")
    game.wait(7)
    yield "online-watched"
    game.click("ready")
    guest.press("ready")
    guest.play("5")
    game.wait(0.7)
    yield "online-match"
    game.key("m")
    yield "online-leave"
    game.key("escape")
    wire.cut()
    game.until("lost the connection")
    game.wait(21)
    yield "guest-away"
    newcomer = OtherGuest(game, name)
    game.table.leave("Cat")
    yield "seat-request"
    game.key("page up")
    game.click("yes")
    game.until(lambda: newcomer.end.is_seated)
    newcomer.close()
    game.until(lambda: game.view.result)
    game.wait(7)
    yield "opponent-left"


def as_guest(game):
    names = eight_names(game)
    host = OtherHost(game, names[2], PartyFormat.STAYS_ON, first_to=1)
    room = Phones(host.table, *names[3:5])
    wire = Wire(host.hosting.port)
    host.call(wire.port)
    game.until(lambda: game.canvas.control("player 4"))
    yield "copy-lobby"
    host.press("option party 2")
    host.press("start")
    game.until(lambda: game.canvas.control("guess X"))
    game.wait(0.7)
    yield "copy-guess"
    game.click("guess O")
    game.until(lambda: host.table.state.guesses.open)
    for number in range(3):
        if game.table.viewer(game.mode.key).id in host.table.state.called:
            game.until(lambda: game.canvas.control("ready"))
            game.wait(1.2)
            yield f"copy-called-{number}"
            game.key("return")
            game.until(lambda: game.table.state.ready)
            yield f"copy-ready-{number}"
        for player in host.table.unready:
            room.press(player.key, "ready")
        for ply, cell in enumerate("71432587"):
            game.until(lambda: host.table.mover and game.match.round == host.match.round)
            if ply == 2 and number == 0:
                game.wait(0.7)
                yield "copy-watching"
            if game.view.my_turn:
                game.play(cell)
            else:
                host.table.choose(host.table.mover.key, int(cell))
            game.until(lambda ply=ply: len(host.match.round.moves) > ply)
        game.until(lambda: game.match.result)
    game.wait(4)
    yield "copy-podium"
    host.press("rematch")
    game.until(lambda: not game.view.result)
    wire.cut()
    game.until("connection is lost")
    game.wait(0.7)
    yield "copy-cut-off"
    game.app.router.home()
    host.close()
    host = OtherHost(game, names[2], PartyFormat.STAYS_ON).call()
    host.close()
    game.until("has closed")
    yield "copy-closed"


LEGS = (as_host, as_guest)
