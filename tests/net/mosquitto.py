"""A real broker, set up exactly as docs/broker.md tells players to."""

import getpass
import re
import signal
import socket
import subprocess
import threading
import time
from contextlib import ExitStack

from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from tests.namespaces import PATIENCE, ROOT
from tests.programs import require

USER, PASSWORD = "friends", "open/sesame"
LISTENERS = {"mqtt": 1883, "mqtts": 8883, "wss": 8884}


def free_ports(count=1, kind=socket.SOCK_STREAM):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=kind)) for _ in range(count)]
        for sock in sockets:
            sock.bind(("127.0.0.1", 0))
        return [sock.getsockname()[1] for sock in sockets]


def _from_the_manual(language):
    manual = (ROOT / "docs" / "broker.md").read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1]


class Mosquitto:
    """On loopback, or on a test host. `changes` replaces text in the configuration."""

    def __init__(self, folder, host=None, changes=()):
        require("mosquitto", "mosquitto_passwd", "openssl")
        self.address = host.address if host else "127.0.0.1"
        self.ports = dict(zip(LISTENERS, free_ports(len(LISTENERS)), strict=True))
        self.certificate = folder / "broker.crt"
        self._folder = folder
        self._prefix = [*host.command(), "env", f"--chdir={folder}"] if host else []

        config = _from_the_manual("conf") + f"user {getpass.getuser()}\n"
        for scheme, port in LISTENERS.items():
            listener = f"listener {self.ports[scheme]} {self.address}"
            config = config.replace(f"listener {port}\n", listener + "\n")
        for old, new in changes:
            config = config.replace(old, new)
        (folder / "mosquitto.conf").write_text(config)
        (folder / "topics").write_text(_from_the_manual("acl"))
        for command in (
            f"mosquitto_passwd -c -b passwords {USER} {PASSWORD}",
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365"
            " -keyout broker.key -out broker.crt -subj /CN=broker"
            f" -addext subjectAltName=IP:{self.address}",
        ):
            subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def url(self, scheme="mqtt", password=PASSWORD, port=None):
        return f"{scheme}://{USER}:{password}@{self.address}:{port or self.ports[scheme]}"

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def start(self):
        with (self._folder / "log").open("w") as log:
            command = [*self._prefix, "mosquitto", "-c", "mosquitto.conf"]
            self._process = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log)
        deadline = time.monotonic() + PATIENCE
        while " running" not in self.log:
            assert self._process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.01)

    def freeze(self):
        """It goes on taking connections, and answers nothing."""
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def stop(self):
        self._process.kill()
        self._process.wait()


class Bystander:
    """Another user of the same broker, who hears every topic and can write to any."""

    def __init__(self, mosquitto):
        self.heard = []
        self._echo = threading.Event()
        self._client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTv5)
        self._client.username_pw_set(USER, PASSWORD)
        self._client.on_message = self._hear
        self._client.connect(mosquitto.address, mosquitto.ports["mqtt"])
        self._client.subscribe("ttt-infinite/#")
        self._client.loop_start()
        self.publish()

    def publish(self, *messages):
        """Returns once the broker has dealt with them all."""
        self._echo.clear()
        for topic, payload in [*messages, ("ttt-infinite/echo", b"")]:
            self._client.publish(topic, payload)
        assert self._echo.wait(PATIENCE)

    def recording(self):
        self.publish()
        return list(self.heard)

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()

    def _hear(self, client, userdata, message):
        if message.topic == "ttt-infinite/echo":
            self._echo.set()
        else:
            self.heard.append((message.topic, bytes(message.payload)))
