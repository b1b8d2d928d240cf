"""Bots in processes of their own, on hosts with networks of their own."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.namespaces import Network
from tests.net.mosquitto import Mosquitto

BOT = (sys.executable, "-m", "game", "bot", "--level", "rookie")
HASTY = (*BOT, "--delay", "0", "--rounds", "2")
# The host's opening is a forced win, so its 13 plies leave time for a fault.
SLOW = (*BOT, "--level", "perfect", "--delay", "0.25", "--rounds", "1")

HOST_THAT_TELLS_ITS_ADDRESSES = """
import json, time
from game.net.options import Options
from tests.net.players import Players

players, told = Players(), None
host = players.add_host(players.new_table("Ann"), Options(), "0042")
while True:
    host.mode.update(0)
    if host.events and host.connection.addresses != told:
        told = host.connection.addresses
        print(json.dumps({"event": "addresses", "all": told}), flush=True)
    time.sleep(0.05)
"""

pytestmark = pytest.mark.slow


@pytest.fixture
def network():
    with Network() as private:
        yield private


def assert_same_match(host, guest, rounds):
    assert (host.finish(), guest.finish()) == (0, 0)
    assert host.all("moved") == guest.all("moved")
    assert host.all("round_over") == guest.all("round_over")
    assert [event["reason"] for event in host.all("round_over")] == ["line"] * rounds


@pytest.mark.parametrize("loss", [0, 20])
def test_a_guest_on_another_machine_joins_by_id_alone(network, loss):
    ann, bob = network.lan(2)
    bob.lose(loss)
    host = ann.start(*BOT, "--delay", "0", "--seed", "1", "--host")
    guest = bob.start(*HASTY, "--seed", "2", "--join", host.expect("hosting")["id"])
    assert_same_match(host, guest, rounds=2)


def test_a_typed_address_works_where_udp_is_blocked_and_over_ipv6(network):
    ann, bob = network.lan(2)
    for number, machine in enumerate((ann, bob), start=1):
        machine.run("ip", "address", "add", f"fd77::{number}/64", "dev", "eth0", "nodad")
    ann.firewall("filter", "input", "meta l4proto udp drop")
    for address in (ann.address, "[fd77::1]:{port}"):
        host = ann.start(*HASTY, "--host", "0042")
        port = host.expect("hosting")["port"]
        guest = bob.start(*HASTY, "--join", f"0042@{address.format(port=port)}")
        assert_same_match(host, guest, rounds=2)


def test_a_host_confined_to_one_interface_is_found_there_and_nowhere_else(network):
    ann, bob = network.lan(2)
    hidden = ann.start(*HASTY, "--host", "0001", "--interface", "127.0.0.1")
    host = ann.start(*HASTY, "--host", "0002", "--interface", ann.address)
    port = hidden.expect("hosting")["port"]
    host.expect("hosting")
    seeker = bob.start(*HASTY, "--join", f"0001@{ann.address}:{port}")
    assert seeker.expect("error", "connected")["reason"] == "not_found"
    guest = bob.start(*HASTY, "--join", "0002", "--interface", bob.address)
    assert_same_match(host, guest, rounds=2)


def test_a_match_survives_a_twelve_second_cut_in_mid_round(network):
    ann, bob = network.lan(2)
    host = ann.start(*SLOW, "--host")
    guest = bob.start(*SLOW, "--join", host.expect("hosting")["id"])
    guest.expect("moved")
    for machine in (ann, bob):
        machine.lose(100)
    mend_at = time.monotonic() + 12
    for player in (host, guest):
        player.expect("link_lost")
    time.sleep(max(0, mend_at - time.monotonic()))
    for machine in (ann, bob):
        machine.lose(0)
    for player in (host, guest):
        player.expect("link_restored")
    assert_same_match(host, guest, rounds=1)


def test_a_match_joined_by_id_goes_on_when_the_host_gets_a_new_address(network):
    ann, bob = network.lan(2)
    host = ann.start(*SLOW, "--host")
    guest = bob.start(*SLOW, "--join", host.expect("hosting")["id"])
    guest.expect("moved")
    ann.run("ip", "address", "flush", "dev", "eth0")
    ann.configure("eth0", "10.77.0.99")
    guest.expect("link_restored")
    assert_same_match(host, guest, rounds=1)


@pytest.mark.parametrize("sleeper", ["X", "O"])
def test_a_match_goes_on_after_either_bot_was_stopped_until_its_link_timed_out(network, sleeper):
    ann, bob = network.lan(2)
    host = ann.start(*SLOW, "--host")
    guest = bob.start(*SLOW, "--join", host.expect("hosting")["id"])
    asleep, awake = (host, guest) if sleeper == "X" else (guest, host)
    guest.expect("moved")
    asleep.process.send_signal(signal.SIGSTOP)
    awake.expect("link_lost")
    asleep.process.send_signal(signal.SIGCONT)
    awake.expect("link_restored")
    assert_same_match(host, guest, rounds=1)


def test_the_address_with_the_default_route_is_shown_first(network):
    (ann,) = network.lan(1)
    ann.run("ip", "route", "add", "default", "via", "10.77.0.254")
    ann.run("ip", "link", "add", "virtual", "type", "bridge")
    ann.configure("virtual", "192.168.56.1")
    script = "from game.net.transport.interfaces import own_addresses; print(*own_addresses(None))"
    shown = subprocess.check_output(ann.command(sys.executable, "-c", script), text=True)
    assert shown.split() == ["10.77.0.1", "192.168.56.1"]


def test_a_waiting_host_follows_the_wifi_and_not_a_vpn_that_takes_the_default_route(network):
    ann, bob = network.lan(2)
    ann.run("ip", "address", "flush", "dev", "eth0")
    host = ann.start(sys.executable, "-c", HOST_THAT_TELLS_ITS_ADDRESSES)

    def shown():
        return [address.partition(":")[0] for address in host.expect("addresses")["all"]]

    assert shown() == []
    ann.run("ip", "link", "add", "tunnel", "up", "type", "bridge")
    ann.run("ip", "address", "add", "10.64.3.7/32", "dev", "tunnel")
    ann.run("ip", "route", "add", "default", "dev", "tunnel")
    assert shown() == ["10.64.3.7"]
    ann.configure("eth0", "192.168.1.20")
    bob.configure("eth0", "192.168.1.21")
    assert shown() == ["192.168.1.20", "10.64.3.7"]
    bob.start(*BOT, "--join", f"0042@{host.events[-1]['all'][0]}").expect("connected")


def test_with_no_network_the_page_is_announced_on_loopback(network):
    (ann,) = network.lan(1)
    ann.run("ip", "address", "flush", "dev", "eth0")
    assert ann.start(*BOT, "--host").expect("hosting")["url"].startswith("http://127.0.0.1:")


def test_a_broker_is_reached_past_a_dead_ipv6_address(network, tmp_path):
    ann, server = network.lan(2)
    for number, machine in enumerate((ann, server), start=1):
        machine.run("ip", "address", "add", f"2001:db8::{number}/64", "dev", "eth0", "nodad")
    server.firewall("filter", "input", "meta nfproto ipv6 meta l4proto tcp drop")
    (tmp_path / "hosts").write_text(f"2001:db8::2 broker.test\n{server.address} broker.test\n")
    ann.run("mount", "--bind", tmp_path / "hosts", "/etc/hosts")  # in her namespace alone
    with Mosquitto(tmp_path, server) as mosquitto:
        url = mosquitto.url().replace(server.address, "broker.test")
        host = ann.start(*BOT, "--host", "--broker", url)
        host.expect("hosting")
        assert "New client connected from 10.77.0.1" in mosquitto.log


def test_of_two_hosts_that_claim_one_id_just_one_gets_it(network):
    rivals = [machine.start(*BOT, "--host", "0042") for machine in network.lan(2)]
    outcomes = [rival.expect("hosting", "error") for rival in rivals]
    assert sorted(event.get("reason", "won") for event in outcomes) == ["id_taken", "won"]


def test_two_homes_behind_nat_routers_play_by_id_through_a_broker(network, tmp_path):
    server, ann, bob = network.homes()
    with Mosquitto(tmp_path, server) as mosquitto:
        env = os.environ | {"SSL_CERT_FILE": str(mosquitto.certificate)}
        bot = (*HASTY, "--broker", mosquitto.url("mqtts"))
        host = ann.start(*bot, "--host", env=env)
        guest = bob.start(*bot, "--join", host.expect("hosting")["id"], env=env)
        assert_same_match(host, guest, rounds=2)
        assert "from 10.78.1.2:" in mosquitto.log and "from 10.78.2.2:" in mosquitto.log
