"""The other end of an online match, on loopback."""

import select
import socket
import threading
from contextlib import contextmanager, suppress

from game.net import online
from game.net.address import Target
from game.net.events import Hosting
from game.net.online import Options, Phase
from tests.ui.driver import LOOPBACK


class Wire:
    """Carries one connection to a port, until it is cut."""

    def __init__(self, port):
        self._listener = socket.create_server((LOOPBACK, 0))
        self._listener.settimeout(30)
        self.port = self._listener.getsockname()[1]
        self._is_cut = threading.Event()
        self._thread = threading.Thread(target=self._carry, args=(port,), daemon=True)
        self._thread.start()

    def cut(self):
        self._is_cut.set()
        self._thread.join()

    def _carry(self, port):
        with (
            suppress(OSError),
            self._listener,
            self._listener.accept()[0] as near,
            socket.create_connection((LOOPBACK, port)) as far,
        ):
            while not self._is_cut.is_set():
                for end in select.select([near, far], [], [], 0.01)[0]:
                    if not (data := end.recv(4096)):
                        return
                    (far if end is near else near).sendall(data)


@contextmanager
def closed_port():
    """A loopback port that is ours, and takes no connection."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def hosted(game):
    """Waits until the game can be joined, and returns its `Hosting` event."""
    game.until("WAITING FOR A FRIEND")
    return game.heard(Hosting)[-1]


def knock(game, name="Bob", port=None):
    hosting = game.heard(Hosting)[-1]
    target = Target(hosting.game_id, LOOPBACK, port or hosting.port)
    return online.join(target, Options(name, LOOPBACK))


def seat(game, name="Bob", port=None):
    """Joins the game that is being hosted, and returns the guest's end."""
    guest = knock(game, name, port)
    game.until(lambda: guest.phase is Phase.PLAYING and "YOUR TURN" in game.text, guest)
    return guest


def play_out(game, guest, cells):
    """Plays the cells in turn, the game's by its keys."""
    for cell in map(int, cells):
        plies = len(guest.match.round.moves) + 1
        if guest.match.to_move is guest.side:
            if guest.match.must_pick:
                guest.choose(guest.match.position.oldest)
            guest.choose(cell)
        else:
            game.play([cell])
        game.until(
            lambda plies=plies: len(game.moves) == len(guest.match.round.moves) == plies, guest
        )


def leave(*ends):
    for end in ends:
        end.close()
        assert end.wait_closed(10)
