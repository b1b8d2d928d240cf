"""Today's code still speaks the protocol of the release. released/README.md describes the files."""

import json
import secrets
import socket
from contextlib import closing
from pathlib import Path

import pytest
from nacl.public import Box, PrivateKey
from nacl.secret import SecretBox

from game.net import online
from game.net.online import Phase
from game.net.protocol.messages import GAME_DIGITS, ProtocolError, decode
from game.net.transport import sealing
from tests.namespaces import PATIENCE
from tests.net.mosquitto import Bystander
from tests.net.transcript import Player

RELEASED = Path(__file__).parent / "released"


def load(name):
    return json.loads((RELEASED / name).read_text())


def without_new_fields(today, released):
    """Today's line, less the fields that the released one lacks."""
    before, brace, message = today.partition("{")
    if not (brace and before.startswith("> says") and released.startswith(before)):
        return today
    known = json.loads(released.removeprefix(before))
    fields = {name: value for name, value in json.loads(brace + message).items() if name in known}
    return before + json.dumps(fields, separators=(",", ":"))


@pytest.mark.parametrize("name", sorted(path.name for path in RELEASED.glob("*.txt")))
def test_each_end_answers_a_released_game_as_the_release_did(name):
    released, player = (RELEASED / name).read_text().splitlines(), Player()
    if name == "resume.guest-cy.txt":  # the one correction: the release lost this round's result
        released.insert(released.index("> fails seat_lost"), "> result X left '27589136'")
    for line in released:
        if not line.startswith(">"):
            player.follow(line)
    assert list(map(without_new_fields, player.log, released)) == released
    assert len(player.log) == len(released)


def test_every_field_takes_and_refuses_the_values_that_it_did():
    def accepts(message):
        try:
            return bool(decode(json.dumps(message).encode()))
        except ProtocolError:
            return False

    recorded = load("fields.json")
    for line, fields in recorded["accepted"].items():
        for field, verdicts in fields.items():
            rest = {name: value for name, value in json.loads(line).items() if name != field}
            messages = [rest, *(rest | {field: value} for value in recorded["values"])]
            today = "".join("y" if accepts(message) else "-" for message in messages)
            assert today == verdicts, (line, field)


@pytest.fixture
def recorded_secrets(monkeypatch):
    """Lots, tokens and wills as in the recordings. The broker's client IDs stay random."""
    draw = secrets.token_hex
    monkeypatch.setattr(secrets, "token_hex", lambda n: "ab" * n if n in (8, 16) else draw(n))
    monkeypatch.setattr(online, "_THIS_GAME", "ab" * (GAME_DIGITS // 2))


@pytest.mark.parametrize("verb", ["seek", "claim"])
def test_the_search_asks_as_it_did_and_takes_a_released_answer(direct, recorded_secrets, verb):
    datagrams = load("search.json")
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(("127.0.0.1", 0)) as tcp,
    ):
        udp.bind(("127.0.0.1", direct.host_options.search_port))
        udp.settimeout(PATIENCE)
        tcp.settimeout(PATIENCE)
        player = direct.start_joining() if verb == "seek" else direct.start_hosting()
        question, asker = udp.recvfrom(99)
        assert question.decode() == datagrams[verb]
        udp.sendto(datagrams["here"].format(port=tcp.getsockname()[1]).encode(), asker)
        if verb == "seek":
            tcp.accept()[0].close()
        else:
            direct.reach(Phase.FAILED, player)


@pytest.mark.parametrize("verb", ["seek", "claim"])
def test_a_host_answers_a_released_search_as_it_did(direct, quick, verb):
    datagrams = load("search.json")
    direct.host()
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.settimeout(PATIENCE)
        udp.sendto(datagrams[verb].encode(), ("127.0.0.1", direct.host_options.search_port))
        assert udp.recv(99).decode() == datagrams["here"].format(port=direct.port)


@pytest.mark.parametrize("end", ["host", "guest"])
def test_topics_and_sealing_are_as_they_were(apart, quick, recorded_secrets, monkeypatch, end):
    """The recorded other end is played to today's, whose payloads are opened here."""
    recording = load("broker.json")
    keys = {name: bytes.fromhex(key) for name, key in recording["keys"].items()}
    fresh = iter([keys["up"], keys["down"]])
    monkeypatch.setattr(sealing, "random", lambda _: next(fresh))
    monkeypatch.setattr(PrivateKey, "generate", lambda: PrivateKey(keys[end]))
    monkeypatch.setattr(secrets, "token_bytes", lambda n: keys[end][:n])
    handshake = Box(PrivateKey(keys["host"]), PrivateKey(keys["guest"]).public_key)

    def was_said(topic, payload, is_handshake):
        heard = [said for on, said in other_end.heard if on == topic]
        if "/link/" not in topic:
            return payload in heard
        if is_handshake:
            return heard and handshake.decrypt(heard[0]) == handshake.decrypt(payload)
        box = SecretBox(keys[topic.rpartition("/")[2]])
        released = json.loads(box.decrypt(payload))
        frames = [json.loads(box.decrypt(frame)) for frame in heard if frame != heard[0]]
        return any(frame.items() >= released.items() for frame in frames)

    other_end = apart.enter_context(closing(Bystander(apart.mosquitto)))
    player = apart.host() if end == "host" else apart.start_joining()
    used = set()
    for message in recording["messages"]:
        topic, payload = message["topic"], bytes.fromhex(message["payload"])
        if message["from"] == end:
            expected = topic, payload, topic not in used
            apart.until(lambda expected=expected: was_said(*expected))
        else:
            other_end.publish((topic, payload))
        used.add(topic)
    apart.reach(Phase.PLAYING, player)
