"""Plays the game from a checkout, or tests or builds it, on a machine that may have only Python.

    python run.py [ARGUMENTS]
    python run.py --test [--all] [PYTEST ARGUMENTS]
    python run.py --build

If this Python lacks a package of requirements.txt, the .venv beside this file takes over, and
installs what it lacks itself. Standard output is left to the game.
"""

import sys

# Keep this file's syntax within Python 3.6, or older versions never get as far as this line.
if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(f"The game needs Python 3.10 or later, and this is {sys.version.split()[0]}.")

import importlib
import os
import re
import signal
from pathlib import Path

ROOT = Path(__file__).resolve().parent
REQUIREMENTS = ROOT / "requirements.txt"
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
UNFINISHED = VENV / "install-unfinished"  # lists what is being installed, until that succeeds
EXTRAS = {"--test": "tests only", "--build": "build only"}  # as marked in requirements.txt
PROGRESS = {  # by the first word of a line of pip's
    "Collecting": "Downloading...",
    "Processing": "Downloading...",
    "Installing": "Unpacking...",
}


def main() -> int:
    task, *arguments = sys.argv[1:] or [""]
    if task == "--build" and arguments:
        print("--build takes no other arguments.", file=sys.stderr)
        return 2
    try:
        provide_packages(requirements(task))
    except KeyboardInterrupt:
        sys.exit("The install was interrupted. The next run finishes it.")
    except (OSError, ValueError) as error:
        sys.exit(f"Could not set up the game's packages in {VENV}: {error}")
    if task == "--test":
        return test(arguments)
    if task == "--build":
        from bundle.build import main as build

        return build()
    from game.cli.main import main as play

    return play()


def test(arguments: list[str]) -> int:
    """Runs the tests on every core, without the slow ones unless `--all` asks for them."""
    import pytest

    os.chdir(ROOT)
    chosen = [] if "--all" in arguments else ["-m", "not slow"]
    others = [argument for argument in arguments if argument != "--all"]
    return int(pytest.main(["-n", "auto", "--dist", "worksteal", *chosen, *others]))


def requirements(task: str) -> list[str]:
    """The lines of requirements.txt that the game needs, and those that this task needs."""
    lines = (line.partition("#") for line in REQUIREMENTS.read_text("utf-8").splitlines())
    return [line for line, _, mark in lines if line and mark.strip() in ("", EXTRAS.get(task))]


def provide_packages(needed: list[str]) -> None:
    """Returns only in a Python that has them all."""
    missing = missing_packages(needed)
    if Path(sys.prefix).resolve() == VENV.resolve():
        if missing or UNFINISHED.exists():
            install(needed, missing)
    elif missing:
        if not venv_can_start():
            import venv

            venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
        hand_over()


def missing_packages(needed: list[str]) -> list[str]:
    """The requirements that are absent, too old, or past a bound such as `<3`."""
    installed = installed_versions()
    met: dict[str, bool] = {}
    for line in needed:
        if wanted := re.match(r"([\w.-]+)(?:[>=]=([\d.]+))?(?:,<([\d.]+))?", line):
            version = installed.get(normalised(wanted[1]))
            name = wanted[1].removesuffix("-ce")  # either pygame will do
            oldest, too_new = numbers(wanted[2] or ""), numbers(wanted[3] or "") or [sys.maxsize]
            met[name] = met.get(name) or (version is not None and oldest <= version < too_new)
    return [name for name in met if not met[name]]


def installed_versions() -> dict[str, list[int]]:
    """Read from folder names, since importing importlib.metadata would slow every launch."""
    versions: dict[str, list[int]] = {}
    for folder in filter(os.path.isdir, sys.path):
        for record in Path(folder).glob("*-*-info"):
            name, _, version = record.stem.partition("-")
            versions.setdefault(normalised(name), numbers(version))
    return versions


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def venv_can_start() -> bool:
    """False if .venv is absent or half made, or if the Python that made it has gone."""
    config = VENV / "pyvenv.cfg"
    if not (config.exists() and VENV_PYTHON.exists()):
        return False
    home = re.search(r"^home = (.+)", config.read_text("utf-8"), re.MULTILINE)
    return home is not None and Path(home[1]).exists()


def hand_over() -> None:
    """Carries on in .venv, which gets our signals and gives our exit status."""
    command = [str(VENV_PYTHON), str(ROOT / "run.py"), *sys.argv[1:]]
    if sys.platform == "win32":  # whose exec returns to the prompt at once
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # the console tells the child itself
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)


def install(needed: list[str], missing: list[str]) -> None:
    task = f"Missing: {', '.join(missing)}. Installing" if missing else "Finishing the install"
    print(f"{task} into {VENV}", file=sys.stderr, flush=True)
    again = []
    if UNFINISHED.exists():  # a package that was cut off halfway can look installed
        again = ["--ignore-installed"]
        begun = UNFINISHED.read_text("utf-8").splitlines()
        extras = (line for task in EXTRAS for line in requirements(task))
        needed = needed + [line for line in extras if line in begun and line not in needed]
    UNFINISHED.write_text("\n".join(needed), "utf-8")
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so pip ends with us
    if failure_of("pip", "--version") and (log := failure_of("ensurepip", "--default-pip")):
        advice = "On Debian or Ubuntu: apt install python3-venv"
        sys.exit(f"{log}This Python cannot install pip. {advice}")
    if log := failure_of("pip", "install", *again, "-r", str(UNFINISHED), progress=True):
        advice = "Check the connection, and run again."
        sys.exit(f"{log}The install failed: pip says why above. {advice}")
    print("Done.", file=sys.stderr, flush=True)
    signal.signal(signal.SIGTERM, usual)
    UNFINISHED.unlink(missing_ok=True)
    importlib.invalidate_caches()


def failure_of(*arguments: str, progress: bool = False) -> str | None:
    """Runs a module, and returns all that it printed if it fails."""
    from subprocess import DEVNULL, PIPE, STDOUT, Popen

    command = [sys.executable, "-u", "-m", *arguments]
    log, shown = "", None
    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, errors="replace") as process:
        try:
            for line in process.stdout or ():
                log += line
                step = PROGRESS.get(line.partition(" ")[0], shown)
                if progress and step != shown:
                    print(step, file=sys.stderr, flush=True)
                shown = step
        except KeyboardInterrupt:
            process.kill()
            raise
    return f"{log}\n" if process.returncode else None


if __name__ == "__main__":
    sys.exit(main())
