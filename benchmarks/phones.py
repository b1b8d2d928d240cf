"""Times a phone's tap and the host's move beside a bare HTTP round trip, and the host's frames.

It also weighs a waiting board with eight phones against one with none.

The host is the game's real window, in a process of its own. The phones are HTTP clients on
loopback, so a browser's drawing and Wi-Fi are not in the figures. A tap has reached the board
when the host's match has the move, which that same frame draws. It needs Linux, Xvfb and openbox.
"""

import multiprocessing
import socket
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any

from aiohttp import web

from benchmarks.full_table import Seen, watch
from benchmarks.window import seconds_used
from game.match.names import MAX_PLAYERS
from game.net.protocol.link import PING_SECONDS
from tests.desktop import Desktop, game_command
from tests.namespaces import Program
from tests.phones.client import Client

FRAME = 1 / 60
MOVES = 300
WATCHERS = 16
THINKING_SECONDS = 0.1
SCANNING_SECONDS = 2.0  # from the code's appearing to the first phone
SETTLING_SECONDS = 10  # for the animations to be baked, and the notices to go
TURNS, TURN_SECONDS = 3, 2 * PING_SECONDS


class Phone(Client):
    """Like a browser, it posts over one connection that it keeps alive."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self._posts = self.connect()

    def post(self, body: str) -> None:
        headers = {"Content-Type": "application/json"}
        self._posts.request("POST", f"{self.path}/say?token={self.token}", body, headers)
        response = self._posts.getresponse()
        assert response.status == 204, response.read()
        response.read()

    def pages(self) -> Iterator[Any]:
        for name, page in self.events():
            if name == "page":
                if page.get("is_at_board"):
                    self.order(step=page["step"])
                yield page

    def close(self) -> None:
        self._posts.close()
        super().close()


def serve_nothing(sock: socket.socket) -> None:
    async def answer(request: web.Request) -> web.Response:
        await request.read()
        return web.Response(status=204)

    app = web.Application()
    app.router.add_post("/0042/say", answer)
    web.run_app(app, sock=sock, print=None)


def time_bare() -> float:
    """The same client and the same message, to a server that does nothing with it."""
    with socket.create_server(("127.0.0.1", 0)) as sock:
        server = multiprocessing.get_context("spawn").Process(target=serve_nothing, args=(sock,))
        server.start()
        client, times = Phone(f"http://127.0.0.1:{sock.getsockname()[1]}/0042"), []
        for _ in range(MOVES):
            sleep(FRAME)
            start = perf_counter()
            client.order(cell=5, step=[1, 1])
            times.append(perf_counter() - start)
        server.terminate()
        server.join()
    return median(times)


def offers(page: Any, command: str) -> bool:
    return any(each["id"] == command and not each["is_done"] for each in page.get("buttons", ()))


def play(client: Phone) -> tuple[Seen, Seen]:
    """When each step was seen, and when the phone tapped at those of its own turns."""
    random, answered = Random(2), None
    seen: Seen = {}
    tapped: Seen = {}
    for page in (each for each in client.pages() if each["type"] == "play"):
        step = tuple(page["step"])
        seen.setdefault(step, perf_counter())
        if page["my_turn"] and step != answered:
            if len(tapped) == MOVES // 2:
                break
            empty = [cell for cell, mark in enumerate(page["board"]["marks"], 1) if not mark]
            sleep(THINKING_SECONDS + random.uniform(0, FRAME))  # out of step with the frames
            tapped[step] = perf_counter()
            client.order(cell=random.choice(empty), step=(answered := step))
        elif offers(page, "ready") and step != answered:
            client.order(press="ready", step=(answered := step))
    client.order(step, press="leave")
    client.close()
    return seen, tapped


def first_had(seen: Seen, step: tuple[int, ...]) -> float:
    """A winning move comes with the step after its own."""
    return min(at for had, at in seen.items() if had >= step)


def report(label: str, times: Sequence[float], bare: float) -> None:
    typical, worst = ((figure(times) - bare) / FRAME for figure in (median, max))
    print(
        f"  {label:<34}{1000 * median(times):6.1f} ms   {typical:.2f} frames longer, "
        f"at worst {worst:.2f}; the target is 2"
    )


def measure(desktop: Desktop, watchers: int, bare: float) -> float:
    """Returns the host's 99th-percentile frame."""
    command = sys.executable, "-m", "benchmarks.table_host", 2 + watchers
    with (
        ThreadPoolExecutor(max(1, watchers)) as pool,
        Program(*command, env=desktop.env) as game,
    ):
        url = game.expect("hosting")["url"]
        sleep(SCANNING_SECONDS)
        player = Phone(url).listen()
        player.order(name="Bob")
        game.expect("round_started")
        watching = [pool.submit(watch, url) for _ in range(watchers)]
        seen, tapped = play(player)
        figures = game.expect("figures")
        watched = [each.result() for each in watching]
    moves = {tuple(step): at for step, at in figures["moves"]}
    by_phone = {(turn, acts + 1): at for (turn, acts), at in tapped.items()}
    by_host = {step: at for step, at in moves.items() if step not in by_phone}
    print(f"With {watchers} watchers, median of {MOVES // 2} each way")
    report("a tap, until the host's board", [moves[s] - at for s, at in by_phone.items()], bare)
    report("a move, until the page", [first_had(seen, s) - at for s, at in by_host.items()], bare)
    if watched:
        last = [max(first_had(each, s) for each in watched) - at for s, at in by_host.items()]
        report("a move, until the last watcher", last, bare)
    slow: float = quantiles(figures["frames"], n=100)[-1]
    print(
        f"  the host's 99th-percentile frame  {1000 * slow:6.1f} ms   "
        f"{slow / FRAME:.2f} frames; the target is 1"
    )
    return slow


def sit(phone: Phone) -> Any:
    """Starts the party once it is full, if this phone leads. Returns the last page of all."""
    with closing(phone):
        for page in phone.pages():
            if offers(page, "start") and len(page["people"]) == MAX_PLAYERS:
                phone.order(press="start", step=page["step"])
            elif offers(page, "ready"):
                phone.order(press="ready", step=page["step"])
    return page


def waiting(desktop: Desktop) -> None:
    """The same party on two boards side by side, each waiting for its first move."""
    names = [f"Guest {number}" for number in range(1, MAX_PLAYERS + 1)]
    with ThreadPoolExecutor(MAX_PLAYERS) as pool, ExitStack() as running:
        data = Path(running.enter_context(TemporaryDirectory()))

        def start(folder: str, *options: str) -> Program:
            common = "--mute", "--size", "1920x1080", "--interface", "127.0.0.1"
            command = game_command(data / folder, *common, *options)
            return running.enter_context(Program(*command, env=desktop.env))

        games = [start("none", "--mode", "local", "--players", ",".join(names))]
        games.append(start("eight", "--phones"))
        url, sitting = games[1].expect("hosting")["url"], []
        for name in names:
            phone = Phone(url).listen()
            phone.order(name=name)
            sitting.append(pool.submit(sit, phone))
        for game in games:
            game.expect("round_started")
        sleep(SETTLING_SECONDS)
        used = []
        for _ in range(1 + TURNS):
            sleep(TURN_SECONDS if used else 0)
            used.append([seconds_used(game.process.pid) for game in games])
        assert not any(each.done() for each in sitting), "a phone was dropped"
    assert all(each.result()["moment"] == "board" for each in sitting)
    none, eight = (
        100 * median(after - before for before, after in pairwise(each)) / TURN_SECONDS
        for each in zip(*used, strict=True)
    )
    print(
        f"A waiting board takes {eight:.2f}% of a core with eight phones, and {none:.2f}% with "
        f"none: {eight / none:.2f} times as much; the target is 1.5"
    )


def main() -> None:
    bare = time_bare()
    print(f"A bare HTTP round trip takes {1000 * bare:.2f} ms")
    with Desktop((1920, 1200)) as desktop:
        waiting(desktop)
        two, crowd = (measure(desktop, watchers, bare) for watchers in (0, WATCHERS))
    print(f"The watchers make that frame {crowd / two:.2f} times as long; the target is 1.5")


if __name__ == "__main__":
    main()
