"""Meeting and playing through a real Mosquitto, and what others on it can and cannot do."""

import socket
import ssl
from contextlib import closing

import pytest

from game.match.events import Moved
from game.net import address
from game.net.address import parse_broker
from game.net.events import Failed, Failure, Hosting, LinkLost, LinkRestored
from game.net.online import Phase
from game.net.transport import brokered, joining, mqtt
from game.net.transport.sealing import Keys
from tests.namespaces import PATIENCE
from tests.net.loopback import GAME_ID, Loopback
from tests.net.mosquitto import LISTENERS, PASSWORD, USER, Bystander, Mosquitto, free_ports
from tests.net.tap import Tap

LOBBY = f"ttt-infinite/game/{GAME_ID}"


@pytest.fixture
def bystander(mosquitto):
    with closing(Bystander(mosquitto)) as listening:
        yield listening


@pytest.fixture
def permissive(tmp_path):
    """A broker like a public one: no login, and it takes huge and retained messages."""
    changes = [(" false", " true"), ("persistence true", ""), ("acl_file", "#"), ("max_pack", "#")]
    with Mosquitto(tmp_path, changes=changes) as running, Loopback(running) as net:
        yield net


@pytest.mark.parametrize("scheme", LISTENERS)
def test_a_round_is_played_over_each_kind_of_connection(apart, quick, monkeypatch, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", str(apart.mosquitto.certificate))
    broker = parse_broker(apart.mosquitto.url(scheme))
    host, guest = apart.host(broker=broker), apart.join(broker=broker)
    apart.play(host, guest, "2758913675421")
    assert host.broker_ready and guest.broker_ready
    assert guest.match.result.winner is host.side


def test_certificates_are_verified_where_the_system_has_no_roots(apart, quick, monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    monkeypatch.setattr("certifi.where", lambda: str(apart.mosquitto.certificate))
    assert apart.host(broker=parse_broker(apart.mosquitto.url("mqtts"))).broker_ready


def test_a_waiting_host_takes_up_a_broker_and_leaves_it_under_the_same_id(apart, quick):
    host = apart.host(broker=None)
    for broker in (apart.host_options.broker, None, apart.host_options.broker):
        host.use_broker(broker)
        apart.until(lambda broker=broker: host.broker_ready == bool(broker))
    assert apart.join().phase is Phase.PLAYING
    assert len(apart.heard(host, Hosting)) == 1


def test_a_broker_on_which_the_id_is_taken_leaves_a_waiting_host_its_id(apart, quick, monkeypatch):
    apart.host(search_port=apart.guest_options.search_port)
    monkeypatch.setattr(brokered, "CLAIM_SECONDS", PATIENCE)
    host = apart.host(broker=None)
    host.use_broker(apart.host_options.broker)
    apart.until(lambda: host.broker_problem)
    assert (host.phase, host.broker_problem[:28]) == (Phase.WAITING, "Another game has the ID 0042")


def test_a_broker_may_need_no_login(permissive, quick):
    broker = parse_broker(f"mqtt://127.0.0.1:{permissive.mosquitto.ports['mqtt']}")
    permissive.host(broker=broker)
    assert permissive.join(broker=broker).phase is Phase.PLAYING


def test_a_guest_who_can_go_either_way_goes_directly(apart, bystander, quick, monkeypatch):
    monkeypatch.setattr(joining, "HEAD_START_SECONDS", PATIENCE)
    host, guest = apart.host(), apart.join(search_port=apart.host_options.search_port)
    apart.play(host, guest, "51")
    assert {topic for topic, _ in bystander.recording()} == {LOBBY}


@pytest.mark.slow
def test_a_guest_nearby_who_starts_first_gets_in_once_the_id_is_claimed(apart, monkeypatch):
    monkeypatch.setattr(joining, "SEARCH_SECONDS", PATIENCE)
    guest = apart.start_joining(search_port=apart.host_options.search_port, broker=None)
    apart.host()
    apart.until(lambda: guest.phase is not Phase.SEARCHING)
    assert guest.phase is Phase.PLAYING


def test_with_the_broker_down_direct_play_works_and_the_host_says_what_is_missing(apart, quick):
    apart.mosquitto.stop()
    host = apart.host()
    assert (host.phase, host.broker_ready) == (Phase.WAITING, False)
    assert "refused the connection" in host.broker_problem
    assert apart.join(search_port=apart.host_options.search_port).phase is Phase.PLAYING
    apart.mosquitto.start()
    apart.until(lambda: host.broker_ready)
    assert host.broker_problem is None


def test_a_match_survives_a_broker_restart_in_mid_round(apart, quick):
    host, guest = apart.host(), apart.join()
    apart.play(host, guest, "14")
    apart.mosquitto.stop()
    host.choose(2)
    apart.reach(Phase.RECONNECTING, host, guest)
    apart.mosquitto.start()
    apart.agree(host, guest)
    apart.play(host, guest, "53")
    for player in (host, guest):
        assert [moved.cell for moved in apart.heard(player, Moved)] == [1, 4, 2, 5, 3]
        assert apart.heard(player, LinkLost | LinkRestored) == [LinkLost(), LinkRestored()]


def test_a_seated_guest_returns_even_if_another_host_took_the_id_meanwhile(apart, quick):
    with closing(Tap(apart.mosquitto.ports["mqtt"])) as tap:
        host = apart.host(broker=parse_broker(apart.mosquitto.url(port=tap.port)))
        guest = apart.join()
        tap.cut()
        apart.reach(Phase.RECONNECTING, host, guest)
        usurper = apart.host(search_port=free_ports(1, socket.SOCK_DGRAM)[0])
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(brokered, "CLAIM_SECONDS", PATIENCE)
            tap.mend()
            apart.until(lambda: "Another game has the ID" in (host.broker_problem or ""))
        apart.reach(Phase.PLAYING, host, guest)
        assert (usurper.phase, usurper.broker_ready) == (Phase.WAITING, True)
        assert not host.broker_ready


@pytest.mark.slow
def test_fifty_pairs_of_hosts_race_for_an_id_and_one_of_each_owns_it(apart):
    networks = free_ports(2, socket.SOCK_DGRAM)
    for batch in range(2):
        ids = [f"{batch}{n:03}" for n in range(25)]
        pairs = [[apart.start_hosting(id_, search_port=port) for port in networks] for id_ in ids]
        apart.until(lambda: all(host.phase is not Phase.CLAIMING for host in apart.events))
        for pair in pairs:
            loser, owner = sorted(pair, key=lambda host: host.broker_ready)
            assert owner.broker_ready
            assert loser.failure.reason is Failure.ID_TAKEN
            owner.close()


@pytest.mark.slow
def test_a_later_host_yields_to_the_owner_and_gets_the_id_once_it_is_abandoned(apart):
    elsewhere = apart.guest_options.search_port
    with closing(Tap(apart.mosquitto.ports["mqtt"])) as tap:
        apart.host(broker=parse_broker(apart.mosquitto.url(port=tap.port)))
        assert apart.host(search_port=elsewhere).failure.reason is Failure.ID_TAKEN
        tap.cut()
        assert apart.host(search_port=elsewhere).broker_ready


def test_nothing_is_left_retained(permissive, quick):
    host = permissive.host()
    guest, tap = permissive.join_through_tap()
    permissive.play(host, guest, "51")
    tap.cut()
    guest.close()
    permissive.reach(Phase.RECONNECTING, host)
    host.close()
    assert host.wait_closed(PATIENCE)
    with closing(Bystander(permissive.mosquitto)) as latecomer:
        assert latecomer.recording() == []


def test_a_bystander_can_read_neither_names_nor_moves(apart, bystander, quick):
    host, guest = apart.host(name="Annabelle"), apart.join(name="Roberta")
    apart.play(host, guest, "14253")
    overheard = b"".join(payload for _, payload in bystander.recording())
    assert len(overheard) > 1000
    assert not any(word in overheard for word in (b"Annabelle", b"Roberta", b'"cell"', b"token"))


@pytest.mark.slow
def test_nothing_that_a_bystander_replays_or_makes_up_disturbs_the_match(permissive, quick):
    net = permissive
    bystander = net.enter_context(closing(Bystander(net.mosquitto)))
    host = net.host()
    guest, tap = net.join_through_tap()
    net.play(host, guest, "14")
    tap.cut()  # so that the recording has a whole link that has ended, and a will
    net.reach(Phase.RECONNECTING, host, guest)
    tap.mend()
    net.reach(Phase.PLAYING, host, guest)
    net.play(host, guest, "25")

    recording = bystander.recording()
    topics = {topic for topic, _ in recording}
    made_up = [b"", b"junk", b'{"n":9,"type":"bye"}\n', b"gone " + b"0" * 32, bytes(1_000_000)]
    made_up += [f"{verb} {Keys().public}".encode() for verb in ("claim", "taken", "here")]
    payloads = [*made_up, *(payload for _, payload in recording)]
    bystander.publish(*recording, *((topic, payload) for topic in topics for payload in payloads))

    net.play(host, guest, "3")
    assert host.broker_ready
    for player in (host, guest):
        assert [moved.cell for moved in net.heard(player, Moved)] == [1, 4, 2, 5, 3]
        assert net.heard(player, LinkLost) == [LinkLost()]


def test_only_the_host_that_was_knocked_at_can_answer():
    host, guest, impostor = Keys(), Keys(), Keys()
    assert impostor.answer(guest.public, guest.knock(host.public, b""), b"") is None
    forged, _ = impostor.answer(guest.public, guest.knock(impostor.public, b""), b"")
    assert guest.accept(host.public, forged) is None


@pytest.mark.parametrize("key", ["", "zz", "00" * 32, "ab" * 31])
def test_a_key_that_is_none_opens_no_link(key):
    assert Keys().knock(key, b"") is None
    assert Keys().answer(key, bytes(72), b"") is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("login", "refused the login"),
        ("authority", "certificate of 127.0.0.1 cannot be trusted"),
        ("name on certificate", "certificate of localhost cannot be trusted"),
        ("unknown", "The name localhost is unknown"),
        ("timeout", "did not answer in time"),
        ("scheme", "does not speak mqtts://"),
        ("elsewhere", "cannot be reached from 127.0.0.1"),
    ],
)
def test_each_trouble_with_a_broker_has_its_own_message(
    apart, quick, request, monkeypatch, trouble, words
):
    mosquitto = apart.mosquitto
    mute = apart.enter_context(socket.create_server(("127.0.0.1", 0)))
    url = {
        "login": mosquitto.url(password=PASSWORD + "!"),
        "authority": mosquitto.url("mqtts"),
        "name on certificate": mosquitto.url("wss").replace("127.0.0.1", "localhost"),
        "unknown": mosquitto.url().replace("127.0.0.1", "localhost"),
        "timeout": mosquitto.url(port=mute.getsockname()[1]),
        "scheme": mosquitto.url("mqtts", port=mosquitto.ports["mqtt"]),
        "elsewhere": mosquitto.url().replace("127.0.0.1", "elsewhere.invalid"),
    }[trouble]
    if trouble == "name on certificate":
        monkeypatch.setenv("SSL_CERT_FILE", str(mosquitto.certificate))
    elif trouble == "timeout":
        monkeypatch.setattr(mqtt, "TIMEOUT_SECONDS", 0.2)
    elif trouble in ("unknown", "elsewhere"):
        request.getfixturevalue("no_names")
    problem = apart.host(broker=parse_broker(url)).broker_problem
    assert words in problem
    assert USER not in problem and PASSWORD not in problem


@pytest.mark.parametrize(
    ("trouble", "words"), [("stopped", "is down"), ("certificate", "has a bad certificate")]
)
def test_the_default_brokers_trouble_is_not_put_down_to_the_player(
    apart, quick, monkeypatch, trouble, words
):
    url = f"mqtts://127.0.0.1:{apart.mosquitto.ports['mqtts']}"
    monkeypatch.setattr(address, "DEFAULT_BROKER", url)
    if trouble == "stopped":
        apart.mosquitto.stop()
    host = apart.host(broker=parse_broker(url))
    assert host.broker_problem.startswith(f"The public server 127.0.0.1 {words}")
    assert address.SPARE_BROKER in host.broker_problem
    apart.until(lambda: apart.heard(host, Failed))
    host.poll()
    assert [failed.reason for failed in apart.heard(host, Failed)] == [Failure.BROKER]


@pytest.mark.slow
def test_a_guest_who_finds_nothing_nearby_is_told_what_is_wrong_with_the_broker(apart):
    failure = apart.join(broker=parse_broker(apart.mosquitto.url(password="wrong"))).failure
    assert failure.reason is Failure.BROKER
    assert "refused the login" in failure.message
