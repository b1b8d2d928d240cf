from unittest.mock import patch

from game.net.online import Offer
from game.net.phones import listening
from game.net.protocol import hold
from tests.ui import rival
from tests.ui.driver import PERFECT_ROUND

LONGEST_ADDRESS = "2001:db80:4444:8888:aaaa:bbbb:cccc:dddd"


def online(game):
    game.click("Play Online")
    yield "lobby"
    game.hover("Over the internet")
    yield "lobby-server"
    with rival.closed_port() as port:
        game.type(f"0042@127.0.0.1:{port}")
        game.key("return")
        yield "searching"
        game.until("Try Again")
    yield "online-failed"
    game.key("escape")
    game.change(turn_clock=60)
    with patch.object(listening, "own_addresses", lambda _: ["192.168.178.120", LONGEST_ADDRESS]):
        game.click("Create New Game")
        wire = rival.Wire(rival.hosted(game).port)
    game.change(turn_clock=0)
    yield "waiting"
    game.click("address")
    yield "waiting-ipv6"
    game.click("Rules")
    game.hover("Over the internet")
    yield "waiting-memory"
    game.click("Rules", "Rules")
    name = game.settings.o_name
    guest = rival.seat(game, name, wire.port)
    rival.play_out(game, guest, PERFECT_ROUND)
    guest.offer(Offer.NEXT_ROUND)
    game.until("wants the next round", guest)
    game.wait(0.7)
    game.click("Reset Game")
    yield "online-offers"
    game.click("Next Round")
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
    game.click("Give the Seat")
    game.until("YOUR TURN", newcomer)
    rival.leave(guest, newcomer)
    game.until("HAS LEFT")
    yield "opponent-left"
    game.wait(0.7)
    game.click("QR Code")
    yield "online-code"


LEGS = (online,)
