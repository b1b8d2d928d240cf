"""Meeting through one real Mosquitto, and what others on it can and cannot do."""

import socket
import ssl
from contextlib import closing

import pytest

from game.net.events import BrokerStatus, Failure, Hosting
from game.net.protocol.link import Closed, Received
from game.net.protocol.messages import MAX_LINE_BYTES, encode
from game.net.transport import brokered, hosting, joining, mqtt
from game.net.transport.sealing import Keys
from tests.namespaces import PATIENCE
from tests.net.ends import GAME_ID, greeting
from tests.net.mosquitto import LISTENERS, PASSWORD, USER, Bystander, Mosquitto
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
    with Mosquitto(tmp_path, changes=changes) as running:
        yield running


def tapped(ends, mosquitto):
    """A way to the broker that can be cut, and its URL."""
    tap = ends.enter_context(closing(Tap(mosquitto.ports["mqtt"])))
    return tap, mosquitto.url(port=tap.port)


@pytest.mark.parametrize("scheme", [None, *LISTENERS])
def test_a_burst_of_the_longest_lines_arrives_whole(ends, mosquitto, quick, monkeypatch, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", str(mosquitto.certificate))
    monkeypatch.setattr("game.net.protocol.link.PING_SECONDS", PATIENCE)  # we do the numbering
    urls = [mosquitto.url(scheme)] if scheme else []
    host, guest = ends.host(*urls), ends.join(*urls, home=None if scheme else "Ann")
    count = 5 if scheme == "wss" else 250  # Mosquitto 2.0 pauses within long WebSocket frames
    names = [str(number + 1) for number in range(count)]
    lines = [encode(int(name), greeting(name)).rjust(MAX_LINE_BYTES) for name in names]
    host.worker.call(lambda: [host.link.wire.write(line) for line in lines])
    ends.until(lambda: len(guest.met) > len(names) or guest.noticed[Closed])
    assert (host.met, guest.met) == (["Bob"], ["Ann", *names])


def test_certificates_are_verified_where_the_system_has_no_roots(
    ends, mosquitto, quick, monkeypatch
):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    monkeypatch.setattr("certifi.where", lambda: str(mosquitto.certificate))
    host = ends.host(mosquitto.url("mqtts"))
    ends.until(lambda: host.noticed[BrokerStatus])
    assert host.status.ready


def test_a_host_takes_up_a_broker_and_leaves_it_under_the_same_id(ends, mosquitto, quick):
    host = ends.host()
    for urls in ([mosquitto.url()], [], [mosquitto.url()]):
        host.use(*urls)
        ends.until(lambda urls=urls: host.status.ready == bool(urls))
    assert ends.join(mosquitto.url()).met == ["Ann"]
    assert len(host.noticed[Hosting]) == 1


def test_a_broker_on_which_the_id_is_taken_leaves_a_host_its_id(
    ends, mosquitto, quick, monkeypatch
):
    ends.host(mosquitto.url(), name="Cy")
    monkeypatch.setattr(brokered, "CLAIM_SECONDS", PATIENCE)
    host = ends.host()
    host.use(mosquitto.url())
    ends.until(lambda: host.status.problem)
    assert host.status.problem.startswith("Another game has the ID 0042")
    assert ends.join(home="Ann").met == ["Ann"]


def test_a_broker_may_need_no_login(permissive, ends, quick):
    url = f"mqtt://127.0.0.1:{permissive.ports['mqtt']}"
    ends.host(url)
    assert ends.join(url).met == ["Ann"]


def test_a_guest_who_can_go_either_way_goes_directly(
    ends, mosquitto, bystander, quick, monkeypatch
):
    monkeypatch.setattr(joining, "HEAD_START_SECONDS", PATIENCE)
    ends.host(mosquitto.url())
    assert ends.join(mosquitto.url(), home="Ann").met == ["Ann"]
    assert {topic for topic, _ in bystander.recording()} == {LOBBY}


@pytest.mark.slow
def test_a_guest_nearby_who_starts_first_gets_in_once_the_id_is_claimed(
    ends, mosquitto, monkeypatch
):
    monkeypatch.setattr(joining, "SEARCH_SECONDS", PATIENCE)
    guest = ends.start_joining(home="Ann")
    ends.host(mosquitto.url())
    ends.until(lambda: guest.met == ["Ann"])


def test_with_the_broker_down_direct_play_works_and_the_host_says_what_is_missing(
    ends, mosquitto, quick
):
    mosquitto.stop()
    host = ends.host(mosquitto.url())
    assert "refused the connection" in host.status.problem
    assert ends.join(mosquitto.url(), home="Ann").met == ["Ann"]
    mosquitto.start()
    ends.until(lambda: host.status == BrokerStatus(ready=True))


def test_a_guest_is_back_after_the_broker_restarts(ends, mosquitto, quick):
    host, guest = ends.host(mosquitto.url()), ends.join(mosquitto.url())
    mosquitto.stop()
    ends.until(lambda: host.noticed[Closed] and guest.noticed[Closed])
    mosquitto.start()
    ends.until(lambda: guest.met == ["Ann", "Ann"])


def test_a_guest_returns_even_if_another_host_took_the_id_meanwhile(ends, mosquitto, quick):
    tap, url = tapped(ends, mosquitto)
    host, guest = ends.host(url), ends.join(mosquitto.url())
    tap.cut()
    ends.until(lambda: host.noticed[Closed] and guest.noticed[Closed])
    usurper = ends.host(mosquitto.url(), name="Cy")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(brokered, "CLAIM_SECONDS", PATIENCE)
        tap.mend()
        ends.until(lambda: "Another game has the ID" in (host.status.problem or ""))
    ends.until(lambda: guest.met == ["Ann", "Ann"])
    assert (usurper.met, usurper.status.ready) == ([], True)


@pytest.mark.slow
def test_fifty_pairs_of_hosts_race_for_an_id_and_one_of_each_owns_it(ends, mosquitto, monkeypatch):
    monkeypatch.setattr(hosting, "BROKER_WAIT_SECONDS", PATIENCE)
    for batch in range(2):
        pairs = [
            [
                ends.start_hosting(mosquitto.url(), home=home, ids=[f"{batch}{n:03}"])
                for home in "ab"
            ]
            for n in range(25)
        ]
        for pair in pairs:
            ends.until(lambda pair=pair: all(host.hosting or host.failure for host in pair))
            loser, owner = sorted(pair, key=lambda host: host.status.ready)
            assert owner.status.ready
            assert loser.failure.reason is Failure.ID_TAKEN
            owner.close()


@pytest.mark.slow
def test_a_later_host_yields_to_the_owner_and_gets_the_id_once_it_is_abandoned(ends, mosquitto):
    tap, url = tapped(ends, mosquitto)
    ends.host(url)
    assert ends.host(mosquitto.url(), name="Cy").failure.reason is Failure.ID_TAKEN
    tap.cut()
    assert ends.host(mosquitto.url(), name="Di").status.ready


def test_nothing_is_left_retained(permissive, ends, quick):
    tap, url = tapped(ends, permissive)
    host, guest = ends.host(permissive.url()), ends.join(url)
    tap.cut()
    guest.close()
    ends.until(lambda: host.noticed[Closed])
    host.close()
    with closing(Bystander(permissive)) as latecomer:
        assert latecomer.recording() == []


def test_a_bystander_can_read_nothing_of_a_link(ends, mosquitto, bystander, quick):
    ends.host(mosquitto.url(), name="Annabelle")
    ends.join(mosquitto.url(), name="Roberta")
    frames = [payload for topic, payload in bystander.recording() if topic != LOBBY]
    assert len(frames) >= 4
    assert not any(word in b"".join(frames) for word in (b"Annabelle", b"Roberta", b"token"))


@pytest.mark.slow
def test_nothing_that_a_bystander_replays_or_makes_up_disturbs_a_link(permissive, ends, quick):
    bystander = ends.enter_context(closing(Bystander(permissive)))
    tap, url = tapped(ends, permissive)
    host, guest = ends.host(permissive.url()), ends.join(url)
    tap.mend()  # so that the recording has a whole link that has ended, and a will
    ends.until(lambda: len(guest.met) == 2)

    recording = bystander.recording()
    topics = {topic for topic, _ in recording}
    made_up = [b"", b"junk", encode(1, greeting("Eve")), b"gone " + b"0" * 32, bytes(1_000_000)]
    made_up += [f"{verb} {Keys().public}".encode() for verb in ("claim", "taken", "here")]
    payloads = [*made_up, *(payload for _, payload in recording)]
    bystander.publish(*recording, *((topic, payload) for topic in topics for payload in payloads))

    guest.worker.send(guest.link, greeting("Last"))
    ends.until(lambda: len(guest.met) == 3)
    assert (host.met, host.status.ready) == (["Bob", "Bob", "Last"], True)
    for end in (host, guest):
        assert len(end.noticed[Closed]) == 1
        assert len({notice.link for notice in end.noticed[Received]}) == 2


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
    ends, mosquitto, quick, request, monkeypatch, trouble, words
):
    mute = ends.enter_context(socket.create_server(("127.0.0.1", 0)))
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
    host = ends.host(url)
    ends.until(lambda: host.status.problem)
    problem = host.status.problem
    assert words in problem
    assert USER not in problem and PASSWORD not in problem
