"""Releases up to 1.2 speak protocol 1. They still find this one, and each says who should update.

The lines, the datagrams and version_1_at_a_broker.json are as those releases sent them. The file
has all that crossed a broker up to the guest's greeting, with the keys that open it.
"""

import json
import secrets
import socket
from contextlib import closing
from pathlib import Path

import pytest
from nacl.public import Box, PrivateKey
from nacl.secret import SecretBox

from game.net.events import Failure
from game.net.protocol.messages import VERSION, Hello
from game.net.transport import sealing
from tests.namespaces import PATIENCE
from tests.net.mosquitto import Bystander

OLD_HELLO = (
    b'{"n":0,"type":"hello","version":1,"game":"0042","name":"Bob",'
    b'"token":"5f1d0c9be2a7486fa3c8d47e90b1f26c","seen":0,'
    b'"can":["host_concedes","catch_up","deals","slip_limit"]}\n'
)
DENIAL = b'{"n":0,"type":"deny","denial":"version","version":%d}\n'
QUESTION = "ttt-infinite {verb} 0042 abababababababab"
ANSWER = "ttt-infinite here 0042 {port}"


@pytest.fixture
def recorded_secrets(monkeypatch):
    """Lots, tokens and wills as in the recordings. The broker's client IDs stay random."""
    draw = secrets.token_hex
    monkeypatch.setattr(secrets, "token_hex", lambda n: "ab" * n if n in (8, 16) else draw(n))


@pytest.mark.parametrize("line", [OLD_HELLO, b'{"n":0,"type":"hello","version":3}\n'])
def test_a_host_tells_a_guest_of_another_version_its_own(direct, quick, line):
    host, puppet = direct.host(), direct.puppet_guest()
    heard, link = [], puppet.link
    link.feed = heard.append
    puppet.write(line)
    direct.until(lambda: puppet.was_dropped)
    assert (b"".join(heard), host.names) == (DENIAL % VERSION, ["Ann"])


@pytest.mark.parametrize(("version", "advice"), [(1, "They should"), (3, "You should")])
def test_a_guest_says_who_should_update(net, version, advice):
    puppet, guest = net.puppet_host(), net.start_joining()
    net.until(lambda: puppet.heard(Hello))
    puppet.write(DENIAL % version)
    net.until(lambda: guest.failure)
    assert guest.failure.reason is Failure.VERSION
    assert f"{advice} update" in guest.failure.message


@pytest.mark.parametrize("verb", ["seek", "claim"])
def test_the_search_asks_as_it_did_and_takes_an_old_answer(direct, recorded_secrets, verb):
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(("127.0.0.1", 0)) as tcp,
    ):
        udp.bind(("127.0.0.1", direct.host_options.search_port))
        udp.settimeout(PATIENCE)
        tcp.settimeout(PATIENCE)
        copy = direct.start_joining() if verb == "seek" else direct.start_hosting()
        question, asker = udp.recvfrom(99)
        assert question.decode() == QUESTION.format(verb=verb)
        udp.sendto(ANSWER.format(port=tcp.getsockname()[1]).encode(), asker)
        if verb == "seek":
            tcp.accept()[0].close()
        else:
            direct.until(lambda: copy.failure)


@pytest.mark.parametrize("verb", ["seek", "claim"])
def test_a_host_answers_an_old_search_as_it_did(direct, quick, verb):
    direct.host()
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.settimeout(PATIENCE)
        udp.connect(("127.0.0.1", direct.host_options.search_port))
        udp.send(QUESTION.format(verb=verb).encode())
        assert udp.recv(99).decode() == ANSWER.format(port=direct.port)


@pytest.mark.parametrize("end", ["host", "guest"])
def test_topics_and_sealing_are_as_they_were(apart, quick, recorded_secrets, monkeypatch, end):
    """The recorded other end is played to today's, whose payloads are opened here."""
    recording = json.loads(Path(__file__).with_name("version_1_at_a_broker.json").read_text())
    keys = {name: bytes.fromhex(key) for name, key in recording["keys"].items()}
    fresh = iter([keys["up"], keys["down"]])
    monkeypatch.setattr(sealing, "random", lambda _: next(fresh))
    monkeypatch.setattr(PrivateKey, "generate", lambda: PrivateKey(keys[end]))
    monkeypatch.setattr(secrets, "token_bytes", lambda n: keys[end][:n])
    handshake = Box(PrivateKey(keys["host"]), PrivateKey(keys["guest"]).public_key)
    other_end = apart.enter_context(closing(Bystander(apart.brokers[0])))

    def said_on(topic):
        return [payload for on, payload in other_end.heard if on == topic]

    def first_frame(topic):
        apart.until(lambda: len(set(said_on(topic))) > 1)
        frame = list(dict.fromkeys(said_on(topic)))[1]
        return SecretBox(keys[topic.rpartition("/")[2]]).decrypt(frame)

    copy = apart.host() if end == "host" else apart.start_joining()
    *meeting, greeting = (
        (each["from"], each["topic"], bytes.fromhex(each["payload"]))
        for each in recording["messages"]
    )
    for sender, topic, payload in meeting:
        if sender != end:
            other_end.publish((topic, payload))
        elif "/link/" in topic:
            apart.until(lambda topic=topic: said_on(topic))
            assert handshake.decrypt(said_on(topic)[0]) == handshake.decrypt(payload)
        else:
            apart.until(lambda topic=topic, payload=payload: payload in said_on(topic))
    up, down = greeting[1], meeting[-1][1]
    if end == "host":
        other_end.publish(greeting[1:])
        assert first_frame(down) == DENIAL % VERSION
    else:
        assert first_frame(up).startswith(b'{"n":0,"type":"hello","version":2,')
        other_end.publish((down, bytes(SecretBox(keys["down"]).encrypt(DENIAL % 1))))
        apart.until(lambda: copy.failure)
        assert copy.failure.reason is Failure.VERSION
