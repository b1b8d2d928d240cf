"""Test hosts with networks of their own, from which no packet can reach a real interface.

    with Network() as network:
        ann, bob = network.lan(2)
        game = ann.start(sys.executable, "-m", "game", "bot", "--host")
        game.expect("hosting")

A host is a private network and mount namespace. It lasts as long as an idle process in it, which
ends when its input closes, so nothing outlives even a test run that is killed.
"""

import json
import subprocess
import threading
from contextlib import ExitStack
from pathlib import Path

from tests.programs import require, require_root

ROOT = Path(__file__).parent.parent
PATIENCE = 60  # seconds, and only spent on a test that is failing


class Program:
    """A running program that prints the event stream."""

    def __init__(self, *command, env=None):
        self.events = []
        self._taken = 0
        self._ended = False
        self._news = threading.Condition()
        self.process = subprocess.Popen(
            [str(part) for part in command], cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.finish()

    def expect(self, *kinds):
        """Waits for the next event of one of these kinds, after the last that was expected."""

        def find():
            numbered = list(enumerate(self.events))[self._taken :]
            return next(((n, event) for n, event in numbered if event["event"] in kinds), None)

        with self._news:
            self._news.wait_for(lambda: find() or self._ended, PATIENCE)
            found = find()
        assert found, f"no {kinds} in {self.events[self._taken :][-20:]}"
        self._taken = found[0] + 1
        return found[1]

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def finish(self):
        """Waits for the program to end, and returns its exit status."""
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def _read(self):
        try:
            with self.process.stdout as lines:
                for line in lines:
                    with self._news:
                        self.events.append(json.loads(line))
                        self._news.notify_all()
        finally:
            with self._news:
                self._ended = True
                self._news.notify_all()


class Host:
    def __init__(self, stack):
        self.address = None
        self._stack = stack
        keeper = subprocess.Popen(
            ["unshare", "--net", "--mount", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        stack.enter_context(keeper)
        # Until it has spoken, the keeper may still be in the machine's own namespace.
        assert keeper.stdout.readline() == b"ready\n", "could not make a network namespace"
        self.pid = keeper.pid
        self.run("ip", "link", "set", "lo", "up")

    def command(self, *command):
        """The command line that runs `command` on this host, in the project's folder."""
        return ["nsenter", f"--target={self.pid}", "--net", "--mount", f"--wd={ROOT}", *command]

    def run(self, *command):
        subprocess.run(self.command(*command), check=True)

    def start(self, *command, env=None):
        """Starts a `Program`, which is killed with the network at the latest."""
        return self._stack.enter_context(Program(*self.command(*command), env=env))

    def lose(self, percent):
        """From now on, drops that share of the packets that come in over the host's cable."""
        rule = f'iifname "eth0" numgen random mod 100 < {percent}' if percent < 100 else "iif eth0"
        self.firewall("filter", "input", f"{rule} drop")

    def firewall(self, kind, hook, rule):
        """Makes `rule` the only one at that hook of nftables."""
        chain = f"inet tests {hook}"
        self.run(
            "nft",
            f"add table inet tests; add chain {chain} {{ type {kind} hook {hook} priority 0; }};"
            f"flush chain {chain}; add rule {chain} {rule}",
        )

    def plug(self, port, other, other_port):
        """Lays a cable to another host."""
        peer = ["peer", "name", other_port, "netns", str(other.pid)]
        self.run("ip", "link", "add", port, "type", "veth", *peer)

    def configure(self, port, address, gateway=None):
        self.address = address
        self.run("ip", "address", "add", f"{address}/24", "broadcast", "+", "dev", port)
        self.run("ip", "link", "set", port, "up")
        if gateway:
            self.run("ip", "route", "add", "default", "via", gateway)


class Network(ExitStack):
    def __init__(self):
        super().__init__()
        require_root()
        require("unshare", "nsenter", "ip", "nft")

    def lan(self, count):
        """Hosts at 10.77.0.1 and up, on one switch."""
        switch = Host(self)
        switch.run("ip", "link", "add", "hub", "up", "type", "bridge")
        hosts = [Host(self) for _ in range(count)]
        for number, host in enumerate(hosts, start=1):
            host.plug("eth0", switch, f"port{number}")
            switch.run("ip", "link", "set", f"port{number}", "up", "master", "hub")
            host.configure("eth0", f"10.77.0.{number}")
        return hosts

    def homes(self, sizes=(1, 1)):
        """A server, and so many hosts in each home, whose NAT routers can reach only the server."""
        server = Host(self)
        hosts = []
        for home, size in enumerate(sizes, start=1):
            router, street = Host(self), f"10.78.{home}"
            router.plug("wan", server, f"to{home}")
            server.configure(f"to{home}", f"{street}.1")
            router.configure("wan", f"{street}.2", gateway=f"{street}.1")
            router.run("ip", "link", "add", "lan", "type", "bridge")
            router.configure("lan", "192.168.0.1")
            router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
            router.firewall("nat", "postrouting", "oif wan masquerade")
            for number in range(2, 2 + size):
                hosts.append(host := Host(self))
                router.plug(f"port{number}", host, "eth0")
                router.run("ip", "link", "set", f"port{number}", "up", "master", "lan")
                host.configure("eth0", f"192.168.0.{number}", gateway="192.168.0.1")
        return server, *hosts
