"""The window beside bare pygame loops: launch, CPU, the frames of a win and of a drag, and memory.

python -m benchmarks.window [launch | cpu | wins | drag | memory ...]

It needs Linux, Xvfb, openbox and xdotool.
"""

import ctypes
import statistics
import sys
import time
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.history import fill
from tests.desktop import Desktop, game_command
from tests.namespaces import Program

LAUNCHES = 15
TURNS, TURN_SECONDS = 5, 1  # a still screen is described once a second
FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
MEGABYTE = 2**20
FIVE = "--players Ann,Bob,Cleo,Dev,Eli"
MATCHES = {  # the options, the rounds that it takes, and what its wins must show
    "for two": ("--first-to 3", 3, ["awards", "result"]),
    "stays on": (f"{FIVE} --party stays-on --first-to 3", 5, ["awards", "call", "podium"]),
    "knockout": (f"{FIVE} --party knockout --first-to 1", 4, ["awards", "bracket", "podium"]),
}
Size = tuple[int, int]


def module(desktop: Desktop, name: str, *arguments: object) -> Program:
    return Program(sys.executable, "-m", f"benchmarks.{name}", *arguments, env=desktop.env)


def report(figure: str, value: float, baseline: float, unit: str) -> None:
    print(f"{figure:<44}{value:8.2f} {unit:<3} bare {baseline:7.2f}   {value / baseline:5.2f}x")


def launch(desktop: Desktop, data: Path) -> None:
    fill(data / "long", 100_000)
    env = {name: value for name, value in desktop.env.items() if name != "PYTHONDONTWRITEBYTECODE"}
    game = [sys.executable, "run.py", "--events", "--size", "1280x720", "--data-dir"]
    commands = {
        "bare": [sys.executable, "-m", "benchmarks.bare", "input", 1280, 720, 0],
        "launch to first frame": [*game, data / "new"],
        "  with 100,000 stored rounds": [*game, data / "long"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(1 + LAUNCHES):  # the first compiles the bytecode, and is not counted
        for name, command in commands.items():
            start = time.perf_counter()
            with Program(*command, env=env) as program:
                program.expect("ready")
                times[name].append(1000 * (time.perf_counter() - start))
    bare = statistics.median(times.pop("bare")[1:])
    for name, each in times.items():
        report(name, statistics.median(each[1:]), bare, "ms")


def seconds_used(pid: int) -> float:
    """By all its threads, also those that have ended. psutil's CPU times are too coarse."""
    clock = ctypes.c_int()
    assert ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0
    return time.clock_gettime(clock.value)


def cpu_share(process: psutil.Process) -> float:
    """Lets a suspended process run for one turn."""
    process.resume()
    time.sleep(0.1)  # for it to catch up
    used, start = seconds_used(process.pid), time.perf_counter()
    time.sleep(TURN_SECONDS)
    share = (seconds_used(process.pid) - used) / (time.perf_counter() - start)
    process.suspend()
    return 100 * share


def cpu_shares(desktop: Desktop, data: Path, size: Size, names: list[str]) -> dict[str, float]:
    """The programs take turns, so that the machine's changes of speed fall on all alike."""
    game = game_command(data / "cpu", "--mode", "local", "--mute", "--size", "{}x{}".format(*size))
    with ExitStack() as running:
        processes = {}
        for name in names:
            is_bare = name in ("input", "fade")
            program = running.enter_context(
                module(desktop, "bare", name, *size, 600)
                if is_bare
                else Program(*game, env=desktop.env)
            )
            program.expect("ready")
            if name in ("pulsing", "minimised"):
                desktop.key(*"275891")
                for _ in range(6):
                    program.expect("moved")
            if name == "minimised":
                desktop.run("xdotool", "windowminimize", "--sync", desktop.window())
            time.sleep(0 if is_bare else 2.5)  # for it to bake its animations
            processes[name] = psutil.Process(program.process.pid)
            processes[name].suspend()
        turns = [{name: cpu_share(each) for name, each in processes.items()} for _ in range(TURNS)]
    return {name: statistics.median(turn[name] for turn in turns) for name in names}


def cpu(desktop: Desktop, data: Path) -> None:
    share = cpu_shares(desktop, data, FULL_HD, ["minimised", "still", "input", "pulsing", "fade"])
    for name, floor in (("pulsing", "fade"), ("still", "input"), ("minimised", "input")):
        report(f"1080p: CPU, {name}", share[name], share[floor], "%")
    share = cpu_shares(desktop, data, ULTRA_HD, ["pulsing", "fade"])
    report("2160p: CPU, pulsing", share["pulsing"], share["fade"], "%")


def percentile_99(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[-1]


def autoplay(desktop: Desktop, task: str, size: Size, rounds: int, *options: str) -> Any:
    with module(desktop, "autoplay", task, *size, *options) as game:
        game.process.wait()
        figures = game.expect("figures")
        played = len(game.all("round_over"))
    assert played == rounds, f"the script finished {played} rounds of {rounds}"
    return figures


def wins(desktop: Desktop, data: Path) -> None:
    """Each match has a process of its own, so that nothing is baked for it beforehand."""
    for size in (FULL_HD, ULTRA_HD):
        redraws, frames = [], {}
        for name, (options, rounds, shown) in MATCHES.items():
            with module(desktop, "bare", "redraw", *size, 1) as program:
                redraws += program.expect("figures")["values"]
            figures = autoplay(desktop, "wins", size, rounds, *options.split())
            assert figures["shown"] == shown, f"{name} showed {figures['shown']}"
            frames[name] = figures["values"]
        bare, every = 1000 * statistics.median(redraws), list(chain(*frames.values()))
        report(f"{size[1]}p: 99th-percentile frame of a win", percentile_99(every), bare, "ms")
        for name, each in frames.items():
            report(f"{size[1]}p: slowest frame of a win, {name}", 1000 * max(each), bare, "ms")


def dragged(desktop: Desktop, size: Size, program: Program) -> float:
    """Shrinks the window step by step until the program reports its frames."""
    with program:
        program.expect("ready")
        window, step = desktop.window(), 0
        while program.process.poll() is None and not program.all("figures"):
            step += 1
            desktop.run("xdotool", "windowsize", window, size[0] - 3 * step, size[1] - step)
            time.sleep(0.02)
        return percentile_99(program.expect("figures")["values"])


def drag(desktop: Desktop, data: Path) -> None:
    for size in (FULL_HD, ULTRA_HD):
        bare = dragged(desktop, size, module(desktop, "bare", "redraw", *size, 2))
        game = dragged(desktop, size, module(desktop, "autoplay", "resize", *size))
        report(f"{size[1]}p: 99th-percentile frame of a drag", game, bare, "ms")


def memory(desktop: Desktop, data: Path) -> None:
    with module(desktop, "bare", "redraw", *FULL_HD, 600) as program:
        program.expect("ready")
        time.sleep(1)
        bare = psutil.Process(program.process.pid).memory_info().rss / MEGABYTE
    figures = autoplay(desktop, "rounds", FULL_HD, rounds=1000)["values"]
    for count, resident in zip(("100", "1,000"), figures, strict=True):
        report(f"1080p: memory after {count} rounds", resident / MEGABYTE, bare, "MB")


def main(*names: str) -> None:
    parts = {part.__name__: part for part in (launch, cpu, wins, drag, memory)}
    if unknown := set(names) - set(parts):
        sys.exit(f"there is no part {unknown.pop()!r}: choose from {', '.join(parts)}")
    with Desktop((3900, 2260)) as desktop, TemporaryDirectory() as folder:
        for name in names or parts:
            parts[name](desktop, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
