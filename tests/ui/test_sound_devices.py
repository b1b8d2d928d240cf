"""Loudspeakers and sound servers that come and go, with a private PulseAudio."""

import os
import subprocess
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import pytest

from tests.desktop import eventually
from tests.namespaces import Program
from tests.programs import require

pytestmark = pytest.mark.slow


class Pulse(ExitStack):
    def __init__(self):
        super().__init__()
        require("pulseaudio", "pactl", "parec")
        home = self.enter_context(TemporaryDirectory())  # a socket's path has to be short
        self._socket = f"{home}/socket"
        self.env = os.environ | {
            **dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"], home),
            "PULSE_SERVER": f"unix:{self._socket}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "SDL_AUDIODRIVER": "pulseaudio",
            "SDL_VIDEODRIVER": "dummy",
        }

    def start(self):
        listen = f"--load=module-native-protocol-unix socket={self._socket} auth-anonymous=1"
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", listen]
        self._server = self.enter_context(subprocess.Popen(command, env=self.env))
        self.callback(self._server.kill)
        eventually(lambda: self._control("info"))

    def crash(self):
        self._server.kill()
        self._server.wait()

    def plug(self):
        self._control("load-module", "module-null-sink", "sink_name=speaker", "norewinds=1")

    def unplug(self):
        self._control("unload-module", "module-null-sink")
        eventually(lambda: not self._control("list", "short", "sink-inputs"))

    def wait_for_sound(self):
        command = ["parec", "--device=speaker.monitor", "--latency-msec=50"]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE) as recorder:
            try:
                eventually(lambda: any(recorder.stdout.read(20_000)))
            finally:
                recorder.kill()

    def _control(self, *words):
        return subprocess.run(["pactl", *words], env=self.env, capture_output=True).stdout


@pytest.fixture
def pulse():
    with Pulse() as server:
        yield server


def start_game(pulse, folder):
    command = [sys.executable, "-m", "game", "--events", "--size", "640x480", "--data-dir", folder]
    game = pulse.enter_context(Program(*command, env=pulse.env))
    game.expect("ready")
    return game


def test_the_sound_follows_a_loudspeaker_that_comes_late_goes_and_comes_back(pulse, tmp_path):
    pulse.start()
    game = start_game(pulse, tmp_path)
    for _ in range(2):
        with pytest.raises(subprocess.TimeoutExpired):  # opening the mixer now would crash it
            game.process.wait(2.5)
        pulse.plug()
        pulse.wait_for_sound()
        pulse.unplug()
    game.process.terminate()
    assert game.finish() == 0


def test_the_sound_follows_a_server_that_starts_late_crashes_and_comes_back(pulse, tmp_path):
    game = start_game(pulse, tmp_path)
    for _ in range(2):
        pulse.start()
        pulse.plug()
        pulse.wait_for_sound()
        pulse.crash()
    game.process.terminate()
    assert game.finish() == 0
