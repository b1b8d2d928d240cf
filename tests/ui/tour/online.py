from unittest.mock import patch

from game.net.online import Offer
from game.net.protocol import hold
from game.net.transport import interfaces
from tests.ui import rival
from tests.ui.driver import PERFECT_ROUND

LONGEST_ADDRESS = "2001:db80:4444:8888:aaaa:bbbb:cccc:dddd"


def online(game):
    game.click("online")
    yield "lobby"
    game.hover("internet")
    yield "lobby-server"
    with rival.closed_port() as port:
        game.type(f"0042@127.0.0.1:{port}")
        game.key("return")
        yield "searching"
        game.until("Try Again")
    yield "online-failed"
    game.key("escape")
    game.change(turn_clock=60)
    with patch.object(interfaces, "own_addresses", lambda _: ["192.168.178.120", LONGEST_ADDRESS]):
        game.click("create")
        wire = rival.Wire(rival.hosted(game).port)
        game.until(lambda: game.canvas.control("address"))
        game.change(turn_clock=0)
        yield "waiting"
        game.click("address")
        yield "waiting-ipv6"
    game.click("option rules", "more")
    game.hover("internet")
    yield "waiting-memory"
    game.click("option rules", "option rules")
    name = game.settings.o_name
    guest = rival.seat(game, name, wire.port)
    rival.play_out(game, guest, PERFECT_ROUND)
    guest.offer(Offer.NEXT_ROUND)
    game.until("wants the next round", guest)
    game.wait(0.7)
    game.click("reset")
    yield "online-offers"
    game.click("next")
    game.until(lambda: guest.match.result is None, guest)
    rival.play_out(game, guest, "5")
    game.wait(0.7)
    yield "online-match"
    game.key("m")
    yield "online-leave"
    game.key("escape")
    with patch.object(hold, "HOLD_SECONDS", 1.0):
        wire.cut()
        game.until("RECONNECTING")
    yield "reconnecting"
    game.until("Claim the Round")
    yield "overdue"
    newcomer = rival.knock(game, name)
    game.until("Give the Seat", newcomer)
    yield "seat-request"
    game.wait(0.7)
    game.click("admit")
    game.until("YOUR TURN", newcomer)
    rival.leave(guest, newcomer)
    game.until("has left")
    yield "opponent-left"
    game.wait(0.7)
    game.click("code")
    yield "online-code"


LEGS = (online,)
