"""run.py, beside a tiny game whose packages come from a folder and not from the network."""

import os
import shutil
import signal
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
    import paddle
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
        self.publish("paddle", "1.10")
        self.publish("pytest", "8.0", PYTEST)
        venv.create(folder / "bare", symlinks=os.name == "posix")
        self.python = folder / "bare" / ("bin" if os.name == "posix" else "Scripts") / "python"
        self.own_packages = next((folder / "bare").glob("[Ll]ib/**/site-packages"))

    def require(self, *lines):
        (self.root / "requirements.txt").write_text("\n".join(["# A comment", *lines, ""]))

    def publish(self, name, version, source=""):
        path, info = (
            self.wheels / f"{name}-{version}-py3-none-any.whl",
            f"{name}-{version}.dist-info",
        )
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr(f"{name.removesuffix('_ce')}.py", f"VERSION = {version!r}\n{source}")
            wheel.writestr(
                f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            )
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")
        return path

    def preinstall(self, name, version):
        shutil.unpack_archive(self.publish(name, version), self.own_packages, "zip")

    def start(self, *arguments):
        environment = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON"))}
        environment |= {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.wheels.as_uri(),
            "PYTHONUTF8": "1",
        }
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
    assert errors.splitlines()[-1].startswith("The install failed")
    installed.publish("paddle", "2.1")
    assert installed.run()[:2] == (7, "2.1 [] typed\n")


@posix_only
@pytest.mark.parametrize("interruption", ["SIGTERM", "SIGKILL"])
def test_an_interrupted_install_is_finished_though_the_packages_look_whole(installed, interruption):
    packages = next(installed.venv.glob("lib/*/site-packages"))
    pip = packages / "pip" / "__main__.py"
    real_pip = pip.read_text()
    pip.write_text(f"import os, signal\nos.kill(os.getppid(), signal.{interruption})")
    installed.require("paddle>=2")
    installed.publish("paddle", "2.1")
    status, _, errors = installed.run()
    assert status != 0
    assert "Traceback" not in errors
    pip.write_text(real_pip)
    next(packages.glob("paddle-*")).rename(packages / "paddle-2.1.dist-info")
    (packages / "paddle.py").write_text("cut off half")
    status, output, errors = installed.run()
    assert errors.startswith("Finishing the install")
    assert (status, output) == (7, "2.1 [] typed\n")


@posix_only
def test_a_venv_whose_python_has_gone_is_made_again(installed):
    python = installed.venv / "bin" / "python"
    python.unlink()
    python.symlink_to("/uninstalled/python")
    assert installed.run()[:2] == (7, "1.10 [] typed\n")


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
