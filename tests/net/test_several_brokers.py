"""Two real Mosquittos at once: one that fails stops nobody."""

from contextlib import closing

import pytest

from game.net.address import parse_broker
from game.net.events import BrokerStatus, Failure
from game.net.protocol.link import Closed, Opened
from game.net.transport import brokered, hosting, joining, mqtt
from tests.namespaces import PATIENCE
from tests.net.mosquitto import Bystander
from tests.net.tap import Tap


@pytest.fixture
def both(mosquitto, spare):
    return mosquitto.url(), spare.url()


def test_guests_find_a_host_at_either_broker_and_open_one_link_each(ends, both, quick):
    host = ends.host(*both)
    ways = both[:1], both[1:], both
    guests = [ends.join(*urls, name=str(number)) for number, urls in enumerate(ways)]
    assert host.met == ["0", "1", "2"]
    assert [len(guest.noticed[Opened]) for guest in guests] == [1, 1, 1]
    assert host.noticed[BrokerStatus] == [BrokerStatus(ready=True)]


def test_a_guest_finds_a_host_that_uses_only_one_of_its_brokers(ends, both, quick):
    ends.host(both[1])
    assert ends.join(*both).met == ["Ann"]


def test_one_broker_under_two_addresses_is_no_rival_to_itself(ends, mosquitto, quick):
    urls = mosquitto.url(), mosquitto.url().replace("127.0.0.1", "localhost")
    ends.host(*urls)
    assert ends.join(*urls).met == ["Ann"]


@pytest.mark.parametrize("fault", ["stop", "freeze"])
def test_nobody_waits_for_a_broker_that_has_failed_or_hears_of_it(
    ends, mosquitto, both, quick, monkeypatch, fault
):
    monkeypatch.setattr(hosting, "BROKER_WAIT_SECONDS", 2 * PATIENCE)
    monkeypatch.setattr(mqtt, "TIMEOUT_SECONDS", 2 * PATIENCE)
    getattr(mosquitto, fault)()
    host, guest = ends.host(*both), ends.join(*both)
    assert guest.met == ["Ann"]
    assert host.noticed[BrokerStatus] == guest.noticed[BrokerStatus] == [BrokerStatus(ready=True)]


def test_direct_play_does_not_wait_until_silent_brokers_time_out(
    ends, mosquitto, spare, both, quick, monkeypatch
):
    monkeypatch.setattr(hosting, "BROKER_WAIT_SECONDS", 0.1)
    monkeypatch.setattr(mqtt, "TIMEOUT_SECONDS", 2 * PATIENCE)
    mosquitto.freeze()
    spare.freeze()
    host = ends.host(*both)
    assert ends.join(*both, home="Ann").met == ["Ann"]
    assert host.noticed[BrokerStatus] == []


@pytest.mark.slow
def test_a_broker_that_takes_seven_seconds_to_answer_is_still_used(ends, mosquitto, quick):
    mosquitto.freeze()
    host, guest = ends.start_hosting(mosquitto.url()), ends.start_joining(mosquitto.url())
    assert not host.worker.join(7)
    mosquitto.thaw()
    ends.until(lambda: guest.met or guest.failure)
    assert guest.met == ["Ann"]
    assert host.noticed[BrokerStatus] == [BrokerStatus(ready=True)]


@pytest.mark.parametrize("fault", ["stop", pytest.param("freeze", marks=pytest.mark.slow)])
def test_a_guest_comes_back_through_the_other_broker(ends, mosquitto, spare, both, quick, fault):
    spare.stop()
    host, guest = ends.host(*both), ends.join(*both)
    spare.start()
    getattr(mosquitto, fault)()
    ends.until(lambda: guest.met == ["Ann", "Ann"] and host.noticed[Closed])
    assert host.link.is_open


def test_a_guest_never_calls_another_host_of_that_id_at_its_other_broker(
    ends, mosquitto, spare, both, quick
):
    ends.host(both[0])
    guest = ends.join(*both)
    other = ends.host(both[1], name="Cy")
    bystander = Bystander(spare)
    ends.callback(bystander.close)
    mosquitto.stop()
    assert ends.join(both[1], name="Di").met == ["Cy"]
    ends.until(lambda: len({topic for topic, _ in bystander.heard if topic.endswith("/up")}) > 1)
    mosquitto.start()
    ends.until(lambda: guest.met == ["Ann", "Ann"])
    assert other.met == ["Di"]


@pytest.mark.slow
def test_a_host_draws_again_if_either_broker_has_the_id(ends, both):
    ends.host(both[1], name="Cy")
    assert ends.host(*both, ids=["0042", "0043"]).hosting.game_id == "0043"


@pytest.mark.slow
def test_of_two_hosts_who_are_each_first_at_one_broker_just_one_gets_the_id(
    ends, mosquitto, spare, monkeypatch
):
    monkeypatch.setattr(hosting, "BROKER_WAIT_SECONDS", PATIENCE)
    monkeypatch.setattr(brokered, "CLAIM_SECONDS", 4)
    listeners = [ends.enter_context(closing(Bystander(each))) for each in (mosquitto, spare)]
    hosts, taps = [], []
    for name, near, far in (("Ann", mosquitto, spare), ("Cy", spare, mosquitto)):
        taps.append(ends.enter_context(closing(Tap(far.ports["mqtt"]))))
        taps[-1].cut()
        hosts.append(ends.start_hosting(near.url(), far.url(port=taps[-1].port), name=name))
    ends.until(lambda: all(b"claim" in b"".join(said for _, said in e.heard) for e in listeners))
    for tap in taps:
        tap.mend()
    ends.until(lambda: all(host.hosting or host.failure for host in hosts))
    assert sorted(bool(host.hosting) for host in hosts) == [False, True]


@pytest.mark.slow
def test_a_full_table_is_back_after_both_brokers_restart(ends, mosquitto, spare, both, quick):
    host = ends.host(*both)
    guests = [ends.start_joining(*both, name=str(number), home="far") for number in range(28)]
    ends.until(lambda: all(guest.met for guest in guests))
    for step in (mosquitto.stop, spare.stop, mosquitto.start, spare.start):
        step()
    ends.until(lambda: all(len(guest.met) > 1 and guest.link.is_open for guest in guests))
    assert set(host.met) == {guest.name for guest in guests}


def test_there_is_a_problem_only_while_no_broker_works(ends, mosquitto, spare, both, quick):
    host = ends.host(*both)
    mosquitto.stop()
    assert ends.join(*both).met == ["Ann"]
    assert not any(status.problem for status in host.noticed[BrokerStatus])
    spare.stop()
    ends.until(lambda: host.status.problem)
    mosquitto.start()
    ends.until(lambda: host.status == BrokerStatus(ready=True))


def test_the_public_brokers_trouble_is_not_put_down_to_the_player(
    ends, mosquitto, spare, both, quick, monkeypatch
):
    monkeypatch.setattr(brokered, "PUBLIC_BROKERS", tuple(map(parse_broker, both)))
    mosquitto.stop()
    spare.stop()
    assert "the public servers are down" in ends.host(*both).status.problem


def test_an_id_that_is_taken_is_named_before_a_public_outage(
    ends, mosquitto, both, quick, monkeypatch
):
    monkeypatch.setattr(brokered, "PUBLIC_BROKERS", tuple(map(parse_broker, both)))
    mosquitto.stop()
    ends.host(both[1], name="Cy")
    monkeypatch.setattr(brokered, "CLAIM_SECONDS", PATIENCE)
    host = ends.host()
    host.use(*both)
    ends.until(lambda: host.status.problem)
    assert host.status.problem.startswith("Another game has the ID")


@pytest.mark.slow
def test_a_guest_blames_the_brokers_only_if_none_works(ends, mosquitto, spare, monkeypatch):
    monkeypatch.setattr(joining, "BROKER_SEARCH_SECONDS", 2)
    refusing = mosquitto.url(password="wrong")
    assert ends.join(refusing, spare.url()).failure.reason is Failure.NOT_FOUND
    failure = ends.join(refusing, spare.url(password="wrong")).failure
    assert failure.reason is Failure.BROKER
    assert "refused the login" in failure.message
