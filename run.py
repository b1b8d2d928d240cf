"""Plays the game from a checkout, or tests or builds it, on a machine that may have only Python.

    python run.py [ARGUMENTS]
    python run.py --test [--all] [PYTEST ARGUMENTS]
    python run.py --build

If this Python lacks a package of requirements.txt, the .venv beside this file takes over, and
installs or repairs what it needs. Standard output is left to the game.
"""

import sys

# Keep this file's syntax within Python 3.6, or older versions never get as far as this line.
if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(f"The game needs Python 3.10 or later, and this is {sys.version.split()[0]}.")

import importlib
import os
import re
import signal
import site
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
REQUIREMENTS = ROOT / "requirements.txt"
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
IN_VENV = os.path.realpath(sys.prefix) == os.path.realpath(VENV)
UNFINISHED = VENV / "install-unfinished"  # lists what is being installed, until that succeeds
CHECKED = VENV / "checked"  # holds the fingerprint of the packages when they last worked
EXTRAS = {"--test": "tests only", "--build": "build only"}  # as marked in requirements.txt
PROGRESS = {  # by the first word of a line of pip's
    "Collecting": "Downloading...",
    "Processing": "Downloading...",
    "Installing": "Unpacking...",
}

# Only the settings that say how to reach packages are kept. Others, such as `user`, `target` or
# `no-deps`, would put them in the wrong place or leave some out.
PIP_SETTING = re.compile(
    r"((extra-)?index-url|no-index|find-links|uploaded-prior-to|proxy|(client-)?cert|trusted-host"
    r"|keyring-provider|(default-)?timeout|(no-)?cache-dir)=.+"
    r"|use-feature=truststore|use-deprecated=legacy-certs",
    re.DOTALL,
)
OTHER_PYTHON = "Install a Python from 3.10 to 3.15 from python.org, and run again with that."
ADVICE = {  # by what pip or the system said. The first that matches is given.
    r"No space left|Errno 28\b|quota exceeded|WinError 112": "The disk is full. Make room on it.",
    r"Long Path|WinError 206|name too long": "Move the game to a folder with a shorter path.",
    r"ssl module|ssl-missing": f"This Python was built without SSL. {OTHER_PYTHON}",
    r"CERTIFICATE_VERIFY|ssl-verification|CA certificate bundle": (
        "The server's certificate was not accepted. Check the computer's date. If your network"
        " has its own certificate, name its file in PIP_CERT.{settings}"
    ),
    r"ProxyError|proxy-connection|SOCKS": "The proxy did not let pip through.{settings}",
    r"error 40[137]|40[137] (Client )?Error|User for ": "The server refused the login.{settings}",
    r"connection broken|connection-(failed|timeout)|timed out|incomplete-download": (
        "Check the connection, and run again.{settings}"
    ),
    r"Permission denied|not permitted|Read-only file|WinError (5|32)\b": (
        "Close any other copy of the game, or move the game to a folder that you can write to."
    ),
    r"subprocess-exited|[Ff]ailed (to build|building)|different [Pp]ython version": (
        f"A package is not ready for this Python. {OTHER_PYTHON}"
    ),
    r"No matching distribution": (
        "pip found no such package for this Python.{settings} If pip is looking in the right"
        f" place, the package may not be ready for this Python. {OTHER_PYTHON}"
    ),
}


def main() -> int:
    task, *arguments = sys.argv[1:] or [""]
    if task == "--build" and arguments:
        print("--build takes no other arguments.", file=sys.stderr)
        return 2
    needed = requirements(task)
    with explaining_failure():
        provide_packages(needed)
    if task == "--test":
        return test(arguments)
    if task == "--build":
        from bundle.build import main as build

        return build()
    from game.cli.main import main as play

    status = play()
    with explaining_failure():
        if status == 1 and import_failure(needed):  # the packages only looked whole
            print("A package is broken. Starting again.", file=sys.stderr, flush=True)
            CHECKED.unlink(missing_ok=True)
            hand_over()
    return status


def test(arguments: list[str]) -> int:
    """Runs the tests on every core, without the slow ones unless `--all` asks for them."""
    import pytest

    os.chdir(ROOT)
    chosen = [] if "--all" in arguments else ["-m", "not slow"]
    others = [argument for argument in arguments if argument != "--all"]
    return int(pytest.main(["-n", "auto", "--dist", "worksteal", *chosen, *others]))


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit("The install was interrupted. The next run finishes it.")
    except (OSError, ValueError) as error:
        problem = f"Could not set up the game's packages in {VENV}: {error}."
        sys.exit(f"{problem} {advice(str(error))}".strip())


def advice(log: str) -> str:
    """It names the settings that are in force, but not their values, which can hold passwords."""
    sources = [f"{name} in {source}" for name, (_, source) in pip_settings().items()]
    sources += [name for name in os.environ if re.fullmatch("(?i)(https?|all)_proxy", name)]
    settings = f" Check these settings: {', '.join(sources)}." if sources else ""
    found = next((text for cause, text in ADVICE.items() if re.search(cause, log)), "")
    return found.format(settings=settings)


# What is needed, and what is there


def requirements(task: str) -> list[str]:
    """The lines of requirements.txt that the game needs, and those that this task needs."""
    lines = (line.partition("#") for line in REQUIREMENTS.read_text("utf-8").splitlines())
    return [line for line, _, mark in lines if line and mark.strip() in ("", EXTRAS.get(task))]


def package_in(line: str) -> str:
    """The name that a requirement starts with. Either pygame will do, so both are `pygame`."""
    return normalised(re.split(r"[^\w.-]", line)[0]).removesuffix("-ce")


def missing_packages(needed: list[str]) -> list[str]:
    """The requirements that are absent, too old, or past a bound such as `<3`."""
    installed = installed_versions()
    met = dict.fromkeys(map(package_in, needed), False)
    for line in needed:
        name, low, high = re.findall(r"([\w.-]+)(?:[>=]=([\d.]+))?(?:,<([\d.]+))?", line)[0]
        version = installed.get(normalised(name))
        if version is not None and numbers(low) <= version < (numbers(high) or [sys.maxsize]):
            met[package_in(line)] = True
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


def provide_packages(needed: list[str]) -> None:
    """Returns only in a Python that has them all."""
    if not IN_VENV:
        if missing_packages(needed):
            hand_over()
        return
    packages_folder().mkdir(parents=True, exist_ok=True)  # absent after an upgrade of Python
    site.addsitedir(str(packages_folder()))
    if not is_ready(needed):
        if "PYTHONPATH" in os.environ:  # .venv was activated. Start again without that.
            hand_over()
        with one_at_a_time():
            if not is_ready(needed):
                install(needed)


def is_ready(needed: list[str]) -> bool:
    checked = CHECKED.read_bytes() if CHECKED.exists() else None
    return checked == fingerprint() and not (UNFINISHED.exists() or missing_packages(needed))


def packages_folder() -> Path:
    return Path(site.getsitepackages()[-1 if sys.platform == "win32" else 0])


def fingerprint() -> bytes:
    """Changes with the Python, and whenever a file of a package comes, goes or is cut short."""
    sizes = sorted(file_sizes(str(packages_folder())))
    return b"%d" % zlib.crc32(ascii([sys.version, sys.implementation, sizes]).encode())


def file_sizes(folder: str) -> Iterator[tuple[str, int]]:
    for entry in os.scandir(folder):
        if not entry.is_dir():
            yield entry.name, entry.stat(follow_symlinks=False).st_size
        elif entry.name not in ("__pycache__", "pip", "tests", "docs", "examples"):  # for speed
            yield from file_sizes(entry.path)


def has_damaged_files() -> bool:
    """Compares each package in .venv with its own list of its files."""
    import csv

    for package in packages_folder().glob("*.dist-info"):
        try:
            rows = [*csv.reader((package / "RECORD").read_text("utf-8").splitlines())]
            listed = (row for row in rows if not re.search(r"^\.\.|\.pyc$", row[0]))  # not scripts
            sizes = [(package.parent / name, int(size)) for name, _, size in listed if size]
            if any(path.stat().st_size != size for path, size in sizes):
                return True
        except (OSError, ValueError, IndexError, csv.Error):
            return True
    return False


def import_failure(needed: list[str]) -> str:
    """Imports the packages in another process, since a broken one can crash it."""
    from importlib.metadata import distributions

    names = set(map(package_in, needed))
    wanted = (each for each in distributions() if package_in(each.name or "") in names)
    files = (file.as_posix() for each in wanted for file in each.files or ())
    modules = re.findall(r"^([a-zA-Z]\w*)(?:/__init__)?\.py$", "\n".join(files), re.MULTILINE)
    script = [f"import sys; sys.path[:] = {sys.path!a}", *(f"import {name}" for name in modules)]
    return failure_of(sys.executable, "-c", "\n".join(script))


# Starting .venv


def hand_over() -> NoReturn:
    """Carries on in .venv, which gets our signals and gives our exit status."""
    for name in ("PYTHONHOME", "PYTHONPATH"):  # they would put other packages before its own
        os.environ.pop(name, None)
    if not (IN_VENV or venv_works()):
        with one_at_a_time():
            if not venv_works():
                make_venv()
    command = [str(VENV_PYTHON), str(ROOT / "run.py"), *sys.argv[1:]]
    if sys.platform == "win32":  # whose exec returns to the prompt at once
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # the console tells the child itself
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], command)


def venv_works() -> bool:
    """Its Python may be gone, too old, from another computer, or one that an install failed on."""
    check = f"import os, sys; assert os.path.samefile(sys.prefix, {str(VENV)!a})"
    check += " and sys.version_info >= (3, 10)"
    if UNFINISHED.exists():
        check += f" and sys.version == {sys.version!a}"
    try:
        return not failure_of(str(VENV_PYTHON), "-I", "-c", check)
    except OSError:
        return False


def make_venv() -> None:
    import venv

    if VENV.is_symlink() and not VENV.exists():
        VENV.unlink()
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32")
    if not venv_works():  # or it would hand over for ever
        sys.exit(f"This Python made a {VENV} that doesn't start. {OTHER_PYTHON}")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Another copy would take a half-made .venv for a broken one. The lock ends with its holder."""
    with REQUIREMENTS.open("rb") as file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            file.seek(2**30)  # far past the end, since nobody can read a byte that is locked
            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                except OSError as error:
                    if error.errno == errno.EDEADLOCK:  # it waits for ten seconds at most
                        continue
                break
        else:
            import fcntl

            with suppress(OSError):  # a network drive may have no locks
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


# Installing


def install(needed: list[str]) -> None:
    """Adds what is missing. If that isn't enough, it installs everything afresh."""
    from shutil import rmtree

    missing = missing_packages(needed)
    task = f"Missing: {', '.join(missing)}. Installing into" if missing else "Checking"
    print(task, VENV, file=sys.stderr, flush=True)
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so pip ends with us
    folder = packages_folder()
    if any(folder.iterdir()) and (has_damaged_files() or add_packages(needed)):
        print("Some packages are broken. Installing afresh.", file=sys.stderr, flush=True)
        rmtree(folder)
        folder.mkdir()
    if not any(folder.iterdir()):
        log = add_packages(needed)
        if log:
            sys.exit(f"{log}A package was installed, but doesn't work here. {OTHER_PYTHON}")
    print("Done.", file=sys.stderr, flush=True)
    signal.signal(signal.SIGTERM, usual)
    CHECKED.write_bytes(fingerprint())
    UNFINISHED.unlink(missing_ok=True)
    importlib.invalidate_caches()


def add_packages(needed: list[str]) -> str:
    """Returns what went wrong if pip or a package is broken. A failed download ends the program."""
    missing = missing_packages(needed)
    kept = (line for line in needed if ";" not in line or package_in(line) in missing)  # one pygame
    UNFINISHED.write_text("\n".join(kept), "utf-8")
    env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    for name, (value, _) in pip_settings().items():
        env[f"PIP_{name.upper().replace('-', '_')}"] = value
    env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    python = sys.executable, "-I", "-u", "-m"
    if not (packages_folder() / "pip").exists():
        if not (missing or import_failure(needed)):  # another tool has filled it
            return ""
        log = failure_of(*python, "ensurepip", "--default-pip", env=env)
        if log:
            remedy = advice(log) or "On Debian or Ubuntu: apt install python3-venv"
            sys.exit(f"{log}This Python cannot install pip. {remedy}")
    options = "--prefer-binary", "-r", str(UNFINISHED)
    log = failure_of(*python, "pip", "install", *options, env=env, progress=True)
    if log and not failure_of(*python, "pip", "--isolated", "install", "--help", env=env):
        sys.exit(f"{log}The install failed: pip says why above. {advice(log)}".strip())
    importlib.invalidate_caches()
    return log or import_failure(needed)


def pip_settings() -> dict[str, tuple[str, str]]:
    """The value and the source of each that is kept. Asking pip would apply the others to it."""
    import configparser
    import locale

    found = {}
    for section in ("global", "install"):
        for path in pip_config_files():
            config = configparser.RawConfigParser(strict=False)
            with suppress(OSError, configparser.Error):  # the lines that make sense still count
                data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")  # Notepad's mark
                config.read_file(data.decode(locale.getpreferredencoding(), "replace").splitlines())
            for name in config.options(section) if config.has_section(section) else ():
                found[name.lstrip("-").replace("_", "-")] = str(config[section][name]), str(path)
    for name, value in os.environ.items():
        if name.startswith("PIP_") and value:
            found[name[4:].lower().replace("_", "-")] = value, "the environment"
    return {name: each for name, each in found.items() if PIP_SETTING.match(f"{name}={each[0]}")}


def pip_config_files() -> list[Path]:
    """Where pip's manual says that they are. A later one overrides an earlier."""
    chosen, home = os.getenv("PIP_CONFIG_FILE", ""), Path.home()
    if sys.platform == "win32":
        name, shared = "pip.ini", [Path(os.getenv("PROGRAMDATA", "C:/ProgramData"), "pip")]
        own = [home / "pip", Path(os.getenv("APPDATA", home), "pip")]
    else:
        folders = (os.getenv("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
        mac = "Library/Application Support/pip"
        name, shared = "pip.conf", [*(Path(each, "pip") for each in folders), Path("/etc")]
        shared += [Path("/", mac)]
        own = [home / ".pip", Path(os.getenv("XDG_CONFIG_HOME") or home / ".config", "pip")]
        own += [home / mac]
    if chosen == os.devnull:
        return []
    if Path(chosen).is_file():
        return [*(folder / name for folder in (*shared, VENV)), Path(chosen)]
    return [folder / name for folder in (*shared, *own, VENV)]


def failure_of(*command: str, env: dict[str, str] | None = None, progress: bool = False) -> str:
    """Runs a program, and returns all that it printed if it fails."""
    from subprocess import DEVNULL, PIPE, STDOUT, Popen

    log, shown = "", None
    with Popen(
        command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, errors="replace", env=env
    ) as run:
        try:
            for line in run.stdout or ():
                log += line
                step = PROGRESS.get(line.partition(" ")[0], shown)
                if progress and step != shown:
                    print(step, file=sys.stderr, flush=True)
                shown = step
        except KeyboardInterrupt:
            run.kill()
            raise
    return f"{log}\n" if run.returncode else ""


if __name__ == "__main__":
    sys.exit(main())
