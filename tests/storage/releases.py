"""The released games, taken from git's history and run as programs."""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

from tests.programs import require, unavailable

COMMITS = {"1.0": "dac78da", "1.1": "16dbae0"}
ROOT = Path(__file__).parents[2]
PATIENCE = 120  # seconds, spent only by a test that is failing


class Release:
    def __init__(self, version, source):
        self.version = version
        self._source = source

    @classmethod
    def unpack(cls, version, folder):
        require("git")
        command = ["git", "archive", "--format=zip", COMMITS[version], "game", "assets"]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True)
        if archive.returncode:
            unavailable(f"needs a git clone with the commit of version {version}")
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
        return cls(version, folder)

    def history(self, data_dir):
        """The moves that `history` prints, and its complaints."""
        command = [sys.executable, "-m", "game", "history", "--data-dir", data_dir]
        options = {"capture_output": True, "text": True, "check": True, "timeout": PATIENCE}
        done = subprocess.run(command, cwd=self._source, **options)
        return done.stdout.split(), done.stderr.splitlines()

    @contextmanager
    def playing(self, data_dir, *arguments):
        """Yields `press(keys, until)`, which returns once the game has printed that event."""
        command = [sys.executable, Path(__file__).with_name("typist.py"), "--data-dir", data_dir]
        command += ["--events", "--mute", "--size", "640x480", "--seed", "1", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=self._source, text=True, **pipes) as game:
            watchdog = Timer(PATIENCE, game.kill)
            watchdog.start()

            def press(keys, until):
                game.stdin.writelines(f"{key}\n" for key in keys)
                game.stdin.flush()
                assert any(json.loads(line)["event"] == until for line in game.stdout)

            try:
                press("", "round_started" if "--mode" in arguments else "ready")
                yield press
                game.communicate()
                assert game.returncode == 0
            finally:
                watchdog.cancel()
                game.kill()
