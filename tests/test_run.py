"""run.py, beside a tiny game whose packages come from a folder and not from the network."""

import ast
import os
import runpy
import shutil
import signal
import socket
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GAME = """
import signal, sys, time

def main():
    try:
        import paddle
        paddle.VERSION
    except Exception:  # as the game does
        return 1
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(9))
    print(paddle.VERSION, sys.argv[1:], sys.stdin.readline().strip(), flush=True)
    while "--wait" in sys.argv:
        time.sleep(0.05)
    return 7
"""
PYTEST = "import os\ndef main(arguments):\n    print(arguments, os.getcwd())\n    return 5"
BUILD = "import press\ndef main():\n    print('built with', press.VERSION)\n    return 3"
pytestmark = pytest.mark.slow
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and symbolic links")


class Clone:
    """A checkout, a Python with no packages, and a folder of wheels that stands in for PyPI."""

    def __init__(self, folder):
        self.root, self.wheels = folder / "my gäme", folder / "wheels"
        self.venv = self.root / ".venv"
        (self.root / "game" / "cli").mkdir(parents=True)
        self.wheels.mkdir()
        shutil.copy(ROOT / "run.py", self.root)
        (self.root / "game" / "cli" / "main.py").write_text(GAME)
        (self.root / "bundle").mkdir()
        (self.root / "bundle" / "build.py").write_text(BUILD)
        self.require("paddle>=1.9", "pytest  # tests only", "press  # build only")
        self.publish("press", "4.0")
        self.publish("ball", "1.0")
        self.publish("paddle", "1.10", "import ball", needs="ball")
        self.publish("pytest", "8.0", PYTEST)
        venv.create(folder / "bare", symlinks=os.name == "posix")
        self.python = folder / "bare" / ("bin" if os.name == "posix" else "Scripts") / "python"
        self.settings = {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.wheels.as_uri(),
        }
        self.own_packages = next((folder / "bare").glob("[Ll]ib/**/site-packages"))

    @property
    def packages(self):
        return next(self.venv.glob("[Ll]ib/**/site-packages"))

    def require(self, *lines):
        (self.root / "requirements.txt").write_text("\n".join(["# A comment", *lines, ""]))

    def publish(self, name, version, source="", needs=""):
        path, info = (
            self.wheels / f"{name}-{version}-py3-none-any.whl",
            f"{name}-{version}.dist-info",
        )
        with zipfile.ZipFile(path, "w") as wheel:
            module, code = f"{name.removesuffix('_ce')}.py", f"VERSION = {version!r}\n{source}"
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            wheel.writestr(module, code)
            wheel.writestr(f"{info}/METADATA", about + (needs and f"Requires-Dist: {needs}\n"))
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", f"{module},,{len(code)}\n")
        return path

    def preinstall(self, name, version):
        shutil.unpack_archive(self.publish(name, version), self.own_packages, "zip")

    def start(self, *arguments):
        environment = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON"))}
        environment |= self.settings | {"PYTHONUTF8": "1"}
        return subprocess.Popen(
            [self.python, self.root / "run.py", *arguments],
            cwd=self.wheels,
            env=environment,
            encoding="utf-8",
            **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        )

    def run(self, *arguments):
        process = self.start(*arguments)
        output, errors = process.communicate("typed\n", timeout=300)
        return process.returncode, output, errors


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    clone = Clone(tmp_path_factory.mktemp("first"))
    return clone, clone.run("--events", "two words")


@pytest.fixture
def installed(clone, first_run):
    """A copy of the first run's result, since installing pip again takes seconds."""
    shutil.copytree(first_run[0].venv, clone.venv, symlinks=True)
    return clone


def test_the_first_run_says_what_is_missing_installs_it_and_goes_on(first_run):
    clone, (status, output, errors) = first_run
    assert errors.splitlines() == [
        f"Missing: paddle. Installing into {clone.venv}",
        "Downloading...",
        "Unpacking...",
        "Done.",
    ]
    assert (status, output) == (7, "1.10 ['--events', 'two words'] typed\n")
    assert list(clone.own_packages.iterdir()) == []


def test_the_venv_has_a_pip_command_of_its_own(first_run):
    clone, _ = first_run
    pip = shutil.which("pip", path=clone.venv / ("bin" if os.name == "posix" else "Scripts"))
    assert pip
    assert b"paddle==1.10" in subprocess.check_output([pip, "freeze"])


def test_later_runs_say_nothing_and_install_nothing(installed):
    assert installed.run() == (7, "1.10 [] typed\n", "")


@pytest.mark.parametrize("name", ["paddle", "paddle_ce"])
def test_a_python_that_has_what_the_game_needs_is_used_as_it_is(clone, name):
    clone.require("paddle>=1.9; os_name == 'a'", "paddle-ce>=2; os_name == 'b'", "x  # tests only")
    clone.preinstall(name, "2.0")
    assert clone.run() == (7, "2.0 [] typed\n", "")
    assert not clone.venv.exists()


@pytest.mark.parametrize("version", ["1.8", "3.0.dev1", "3.0", "10.0"])
def test_a_package_that_is_too_old_or_too_new_counts_as_missing(installed, version):
    installed.require("paddle>=1.9,<3")
    installed.preinstall("paddle", version)
    assert installed.run() == (7, "1.10 [] typed\n", "")


def test_test_runs_pytest_in_parallel_and_leaves_out_the_slow_tests_unless_asked(installed):
    parallel = ["-n", "auto", "--dist", "worksteal"]
    status, output, errors = installed.run("--test", "-k", "x")
    assert errors.startswith("Missing: pytest. Installing")
    assert (status, output) == (5, f"{[*parallel, '-m', 'not slow', '-k', 'x']} {installed.root}\n")
    assert installed.run("--test", "--all") == (5, f"{parallel} {installed.root}\n", "")


def test_build_installs_its_own_tools_and_takes_no_arguments(installed):
    assert installed.run("--build", "--mute") == (2, "", "--build takes no other arguments.\n")
    status, output, errors = installed.run("--build")
    assert errors.startswith("Missing: press. Installing")
    assert (status, output) == (3, "built with 4.0\n")


def test_a_failed_install_says_why_and_the_next_run_tries_again(installed):
    installed.require("paddle>=2")
    status, output, errors = installed.run()
    assert (status, output) == (1, "")
    assert "No matching distribution found for paddle>=2" in errors
    assert "Check these settings: no-index in the environment, find-links" in errors
    assert "connection" not in errors.splitlines()[-1]
    installed.publish("paddle", "2.1")
    assert installed.run()[:2] == (7, "2.1 [] typed\n")


@posix_only
@pytest.mark.parametrize("interruption", ["SIGTERM", "SIGKILL"])
def test_an_interrupted_install_is_finished_though_the_packages_look_whole(installed, interruption):
    packages = installed.packages
    pip = packages / "pip" / "__main__.py"
    real_pip = pip.read_text()
    killer = f"import os, signal\nos.kill(os.getppid(), signal.{interruption})"
    pip.write_text(killer.ljust(len(real_pip)))
    installed.require("paddle>=2")
    installed.publish("paddle", "2.1")
    status, _, errors = installed.run()
    assert status != 0
    assert "Traceback" not in errors
    pip.write_text(real_pip)
    next(packages.glob("paddle-*")).rename(packages / "paddle-2.1.dist-info")
    (packages / "paddle.py").write_text("cut off half")
    status, output, errors = installed.run()
    assert errors.startswith("Checking")
    assert (status, output) == (7, "2.1 [] typed\n")


def replace_python(clone, script):
    python = clone.venv / "bin" / "python"
    python.unlink()
    python.write_bytes(script)
    python.chmod(0o755)


def uninstall_python(clone):
    (clone.venv / "bin" / "python").unlink()
    (clone.venv / "bin" / "python").symlink_to("/uninstalled/python")


def upgrade_python(clone):
    """The same link then leads to a Python that looks in another folder."""
    clone.packages.parent.rename(clone.venv / "lib" / "python3.9")


def zero_a_package(clone):
    """As a power cut can. Its size stays the same."""
    module = clone.packages / "paddle.py"
    module.write_bytes(bytes(module.stat().st_size))
    shutil.rmtree(clone.packages / "__pycache__")


def uninstall_a_dependency(clone):
    (clone.packages / "ball.py").unlink()
    shutil.rmtree(clone.packages / "ball-1.0.dist-info")


def break_pip_and_need_it(clone):
    shutil.rmtree(clone.packages / "pip" / "_internal")
    shutil.rmtree(next(clone.packages.glob("pip-*")))
    uninstall_a_dependency(clone)


def shadow_a_package(clone):
    (clone.wheels / "paddle.py").write_text("VERSION = 'from elsewhere'")
    clone.settings["PYTHONPATH"] = str(clone.wheels)


MISHAPS = {
    "Python uninstalled": uninstall_python,
    "Python upgraded": upgrade_python,
    "Python cannot start": lambda clone: replace_python(clone, b"#!/bin/sh\nexit 127"),
    "another processor": lambda clone: replace_python(clone, b"\x7fELF"),
    "no pyvenv.cfg": lambda clone: (clone.venv / "pyvenv.cfg").unlink(),
    "a file deleted": lambda clone: (clone.packages / "ball.py").unlink(),
    "a file cut short": lambda clone: (clone.packages / "ball.py").write_text("VERSION = '1"),
    "a file zeroed": zero_a_package,
    "a dependency uninstalled": uninstall_a_dependency,
    "pip broken": break_pip_and_need_it,
    "PYTHONPATH": shadow_a_package,
}


@posix_only
@pytest.mark.parametrize("mishap", MISHAPS)
def test_whatever_has_happened_to_the_venv_the_game_starts_at_the_first_try(installed, mishap):
    MISHAPS[mishap](installed)
    status, output, errors = installed.run()
    assert (status, output) == (7, "1.10 [] typed\n")
    assert "Traceback" not in errors
    assert installed.run() == (7, "1.10 [] typed\n", "")


def test_a_package_that_a_developer_adds_stays_and_needs_no_download(installed):
    shutil.unpack_archive(installed.publish("extra", "1.0"), installed.packages, "zip")
    installed.settings["PIP_FIND_LINKS"] = ""
    assert installed.run()[:2] == (7, "1.10 [] typed\n")
    assert (installed.packages / "extra.py").exists()


def test_a_broken_package_in_the_players_own_python_is_passed_over(installed):
    installed.preinstall("paddle", "1.10")
    (installed.own_packages / "paddle.py").write_text("raise ImportError('wrong numpy')")
    assert installed.run()[:2] == (7, "1.10 [] typed\n")


def test_a_package_that_never_loads_is_reported_and_not_tried_for_ever(clone):
    clone.publish("paddle", "1.10", "raise ImportError('libx.so is missing')")
    status, _, errors = clone.run()
    assert (status, errors.count("Unpacking")) == (1, 1)
    assert "libx.so is missing" in errors
    assert "doesn't work here" in errors.splitlines()[-1]


def test_two_copies_that_start_together_install_once(clone):
    copies = [clone.start(), clone.start()]
    outputs, errors = zip(*(each.communicate("\n", timeout=300) for each in copies), strict=True)
    assert outputs == ("1.10 [] \n",) * 2
    assert "".join(errors).count("Done.") == 1


@posix_only
@pytest.mark.parametrize("place", ["file", "environment"])
def test_of_pips_settings_only_those_that_say_where_to_look_count(installed, tmp_path, place):
    elsewhere = tmp_path / "elsewhere"
    settings = {
        "no-index": "1",
        "find-links": installed.wheels.as_uri(),
        **dict.fromkeys(["user", "no-deps", "require-hashes", "dry-run", "quiet"], "1"),
        **dict.fromkeys(["target", "prefix", "root", "python", "constraint"], str(elsewhere)),
        "no-binary": ":all:",
        "progress-bar": "no such kind",
    }
    if place == "file":
        (tmp_path / "pip").mkdir()
        lines = [f"{name} = {value}" for name, value in settings.items()]
        text = "\n".join(["[global]", "no-index = 0", "[install]", *lines, "half a line"])
        (tmp_path / "pip" / "pip.conf").write_text(text, "utf-8-sig", newline="\r\n")
        installed.settings = {"XDG_CONFIG_HOME": str(tmp_path)}
    else:
        for name, value in settings.items():
            installed.settings[f"PIP_{name.upper().replace('-', '_')}"] = value
    installed.require("paddle>=2")
    installed.publish("paddle", "2.1", "import press", needs="press")
    assert installed.run()[:2] == (7, "2.1 [] typed\n")
    assert not elsewhere.exists()


def test_an_index_that_cannot_be_reached_is_named_without_its_password(installed):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://ann:secret@127.0.0.1:{closed.getsockname()[1]}/simple"
        installed.settings = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index}
        installed.settings["no_proxy"] = "*"
        installed.require("paddle>=2")
        status, _, errors = installed.run()
    assert (status, "secret" in errors) == (1, False)
    assert "Check the connection, and run again. Check these settings: index-url in" in errors


@pytest.mark.parametrize(
    ("said", "advised"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 13] Permission denied: '.venv'", "that you can write to"),
        ("connection broken by 'SSLError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]", "certificate"),
        ("connection broken by 'ProxyError('Cannot connect to proxy.'", "The proxy"),
        ("WARNING: 401 Error, Credentials not correct\nNo matching distribution", "login"),
        ("error: subprocess-exited-with-error", "not ready for this Python"),
        ("HINT: this system does not have Windows Long Path support enabled", "shorter path"),
    ],
)
def test_the_advice_fits_the_cause(said, advised):
    assert advised in runpy.run_path(str(ROOT / "run.py"))["advice"](said)


def test_a_venv_that_cannot_be_made_gets_one_line(clone):
    clone.venv.write_text("a file is in the way")
    status, _, errors = clone.run()
    assert (status, len(errors.splitlines())) == (1, 1)
    assert str(clone.venv) in errors


@posix_only
def test_a_signal_reaches_the_game_in_the_venv(installed):
    with installed.start("--wait") as process:
        process.stdin.close()
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 9


def test_too_old_a_python_gets_one_line():
    pretend = "import sys, runpy; sys.version_info = (3, 9); runpy.run_path('run.py')"
    done = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "needs Python 3.10 or later" in done.stderr
    ast.parse((ROOT / "run.py").read_text("utf-8"), feature_version=(3, 7))  # the oldest it knows
