"""Times online play beside a bare TCP echo and a bare MQTT publish, and soaks two bots.

Every end is a process of its own on loopback, and a game's end polls 60 times a second, as a window
does. All processes read the same monotonic clock.
"""

import json
import multiprocessing
import queue
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep
from timeit import timeit
from typing import Any

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from game.match.events import Moved
from game.match.modes.mode import CommandId
from game.net.address import Target, parse_broker
from game.net.events import Hosting, OpponentLeft
from game.net.guest import dial
from game.net.options import Options
from tests.net.mosquitto import PASSWORD, USER, Mosquitto, free_ports
from tests.net.players import GAME_ID, Players

HERE = "127.0.0.1"
FRAME = 1 / 60
JOINS = 15
MOVES = 300
ROUNDS = 1000
LINE = b'{"n":12,"type":"order","step":[2,7],"id":4,"cell":3}\n'
PATIENCE = 120
THERE, BACK = "ttt-infinite/there", "ttt-infinite/back"  # the broker allows no other prefix


def hosted(options: Options) -> Any:
    players = Players()
    return players.add_host(players.new_table("Ann"), options, GAME_ID)


def joined(options: Options, target: Target | None = None) -> Any:
    target = target or Target(GAME_ID)
    return Players().add_guest(partial(dial, target, options), "", target.game_id)


def frames(copy: Any, until: Callable[[], object]) -> Iterator[None]:
    deadline = perf_counter() + PATIENCE
    while True:
        copy.update(FRAME)
        if until():
            return
        if copy.failure or perf_counter() > deadline:
            raise RuntimeError(copy.failure or "the other end has stalled")
        yield
        sleep(FRAME)


def wait_for(copy: Any, condition: Callable[[], object]) -> None:
    for _ in frames(copy, condition):
        pass


def leave(copy: Any) -> None:
    copy.mode.close()
    copy.connection.wait_closed(PATIENCE)


def be_joined(options: Options, times: int) -> None:
    host = hosted(options)
    wait_for(host, lambda: len(host.heard(OpponentLeft)) == times)
    leave(host)


def time_join(options: Options) -> tuple[float, float]:
    """Seconds to the board, and those of them for which the caller's thread was blocked."""
    start = perf_counter()
    guest = joined(options)
    blocked = perf_counter() - start
    wait_for(guest, lambda: guest.table.is_in_play)
    seconds = perf_counter() - start
    leave(guest)
    return seconds, blocked


def play(hosting: bool, options: Options) -> list[float]:
    """Plays at random, and returns when each move was made or seen at this end."""
    copy = hosted(options) if hosting else joined(options)
    match, table, random, moments = copy.match, copy.table, Random(hosting), list[float]()
    match.listen(lambda e: moments.append(perf_counter()) if isinstance(e, Moved) else None)
    for _ in frames(copy, lambda: copy.heard(OpponentLeft) or len(moments) > MOVES):
        if copy.player in table.unready:
            copy.press(CommandId.READY)
        elif table.mover and table.mover == copy.player and not match.position.is_over:
            sleep(random.uniform(0, FRAME))  # or the two ends' frames would keep in step
            copy.choose(random.choice(match.position.legal_moves))
            copy.update(0)  # a window updates in the same frame as it reads its input
    leave(copy)
    return moments[:MOVES]


def time_moves(pool: Executor, host_options: Options, guest_options: Options) -> list[float]:
    at_host = pool.submit(play, True, host_options)
    sleep(1)
    at_guest = play(False, guest_options)
    return [abs(x - o) for x, o in zip(at_host.result(), at_guest, strict=True)]


def echo_tcp(port: int) -> None:
    with socket.create_server((HERE, port)) as server:
        for _ in range(JOINS + 1):
            with server.accept()[0] as caller:
                while data := caller.recv(4096):
                    caller.sendall(data)


def time_tcp(pool: Executor) -> tuple[list[float], list[float]]:
    """Connecting with one echo, and half of an echo on an open connection."""

    def echo(sock: socket.socket) -> None:
        sock.sendall(LINE)
        sock.recv(4096)

    def connect() -> None:
        with socket.create_connection((HERE, port)) as sock:
            echo(sock)

    port = free_ports()[0]
    pool.submit(echo_tcp, port)
    sleep(1)
    connects = paced(connect, JOINS)
    with socket.create_connection((HERE, port)) as sock:
        return connects, [seconds / 2 for seconds in paced(lambda: echo(sock), MOVES)]


def paced(work: Callable[[], object], times: int) -> list[float]:
    """One call a frame, so that the processes sleep in between as the game's do."""
    taken = []
    for _ in range(times):
        sleep(FRAME)
        taken.append(timeit(work, number=1))
    return taken


@contextmanager
def bare_client(port: int, topic: str) -> Iterator[tuple[Client, queue.Queue[bytes]]]:
    inbox: queue.Queue[bytes] = queue.Queue()
    client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
    client.on_message = lambda _client, _data, message: inbox.put(bytes(message.payload))
    client.username_pw_set(USER, PASSWORD)
    client.connect(HERE, port)
    if isinstance(sock := client.socket(), socket.socket):
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.subscribe(topic)
    client.loop_start()
    try:
        yield client, inbox
    finally:
        client.disconnect()
        client.loop_stop()


def echo_mqtt(port: int) -> None:
    with bare_client(port, THERE) as (client, inbox):
        for _ in range(MOVES):
            client.publish(BACK, inbox.get(timeout=PATIENCE)).wait_for_publish()


def time_mqtt(pool: Executor, port: int) -> list[float]:
    pool.submit(echo_mqtt, port)
    with bare_client(port, BACK) as (client, inbox):
        sleep(1)
        trips = paced(lambda: (client.publish(THERE, LINE), inbox.get(timeout=PATIENCE)), MOVES)
    return [seconds / 2 for seconds in trips]


def footprint(pid: int) -> str:
    folder = Path(f"/proc/{pid}")
    if not folder.exists():
        return "memory, threads and files are counted on Linux only"
    status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
    files = len(list((folder / "fd").iterdir()))
    return f"{status['VmRSS'].strip()}, {status['Threads'].strip()} threads, {files} open files"


def soak() -> None:
    """The bots play on after the last counted round, so that both are there to be measured."""
    bot = [sys.executable, "-m", "game", "bot", "--interface", HERE, "--level", "rookie"]
    bot += ["--delay", "0"]
    stories: dict[str, list[str]] = {"host": [], "guest": []}
    notes: list[str] = []

    def follow(name: str, process: subprocess.Popen[str]) -> None:
        rounds = 0
        for line in process.stdout or ():
            if rounds < ROUNDS and '"connected"' not in line:
                stories[name].append(line)
                rounds += (is_over := '"round_over"' in line)
                if is_over and rounds in (ROUNDS // 10, ROUNDS // 2, ROUNDS):
                    notes.append(f"  {name:5} after {rounds:5,}  {footprint(process.pid)}")

    def start(*arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen([*bot, *arguments], stdout=subprocess.PIPE, text=True)

    with start("--host", "--seed", "1") as x:
        hosting = json.loads(next(iter(x.stdout or ())))
        with start("--join", hosting["id"], "--seed", "2", "--rounds", str(ROUNDS + 20)) as o:
            follower = threading.Thread(target=follow, args=("host", x))
            follower.start()
            follow("guest", o)
            follower.join()
    x_story, o_story = stories.values()
    differences = sum(a != b for a, b in zip_longest(x_story, o_story))
    rounds = sum('"round_over"' in line for line in x_story)
    print(f"{rounds:,} rounds between two bots: {len(x_story):,} events, {differences} disagree")
    print("\n".join(sorted(notes)))


def show(label: str, seconds: Sequence[float]) -> None:
    print(f"  {label:32}{median(seconds) * 1000:8.2f} ms, at worst {max(seconds) * 1000:7.2f} ms")


def compare_moves(label: str, bare: Sequence[float], game: Sequence[float]) -> None:
    show(label, bare)
    show("a move, until the other's poll", game)
    typical, worst = ((figure(game) - median(bare)) / FRAME for figure in (median, max))
    print(f"  {typical:.2f} frames longer, at worst {worst:.2f}; the target is 2")


def main() -> None:
    spawn = multiprocessing.get_context("spawn")
    options = Options(interface=HERE, search_port=free_ports()[0])
    with ProcessPoolExecutor(1, spawn) as pool:
        pool.submit(free_ports).result()  # it has started
        connects, one_way = time_tcp(pool)
        pool.submit(be_joined, options, 2 * JOINS)
        sleep(1)
        first_joins = []
        for _ in range(JOINS):
            with ProcessPoolExecutor(1, spawn) as fresh:
                first_joins.append(fresh.submit(time_join, options).result())
        joins = [time_join(options) for _ in range(JOINS)]
        print(f"From Join Game to the board, median of {JOINS}; the target is 250 ms")
        show("bare TCP connect and echo", connects)
        show("a program's first join", [seconds for seconds, _ in first_joins])
        show("  of which it blocks a frame", [blocked for _, blocked in first_joins])
        show("a later join", [seconds for seconds, _ in joins])

        print(f"Direct play, median of {MOVES}")
        compare_moves("bare TCP, one way", one_way, time_moves(pool, options, options))
        idle = hosted(options)
        wait_for(idle, lambda: idle.heard(Hosting))
        seconds = timeit(partial(idle.update, 0), number=10_000) / 10_000
        print(f"  a host's poll with nothing to do takes {seconds * 10**6:.0f} µs")
        leave(idle)

        if shutil.which("mosquitto") or shutil.which("/usr/sbin/mosquitto"):
            with tempfile.TemporaryDirectory() as folder, Mosquitto(Path(folder)) as mosquitto:
                port, broker = mosquitto.ports["mqtt"], parse_broker(mosquitto.url())
                apart = [Options(HERE, (broker,), free_ports()[0]) for _ in range(2)]
                print(f"Through Mosquitto, median of {MOVES}")
                compare_moves(
                    "bare publish, one way", time_mqtt(pool, port), time_moves(pool, *apart)
                )
        else:
            print("Through Mosquitto: not measured, because it is not installed")
    soak()


if __name__ == "__main__":
    main()
