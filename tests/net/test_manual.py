"""docs/protocol.md is true: its client plays, and its examples are what the game sends."""

import json
import re
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from game.engine import Rules
from game.match.events import MatchOver, Slipped
from game.match.modes.mode import CommandId
from game.match.party import PartyFormat
from game.net.events import LinkLost, LinkRestored
from game.net.protocol.messages import decode, encode
from tests.namespaces import PATIENCE, ROOT
from tests.net.players import GAME_ID
from tests.net.simulation import World
from tests.net.tap import Tap

MANUAL = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
CLIENT = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
EXAMPLES = re.findall(r'^\{"n":.*', MANUAL, re.MULTILINE)
(STATE,) = (line for line in EXAMPLES if '"state"' in line)


def start_client(net, port):
    """With -S and -I, it has nothing but the standard library."""
    command = [sys.executable, "-I", "-S", "-c", CLIENT, GAME_ID, "127.0.0.1", str(port)]
    client = net.enter_context(subprocess.Popen(command))
    net.callback(client.kill)
    return client


def play_to_the_end(net, host):
    random = Random(1)

    def take_part():
        if host.table.mover == host.player:
            position = host.match.position
            host.choose(
                position.oldest if host.match.must_pick else random.choice(position.legal_moves)
            )
        elif CommandId.READY in host.offered:
            host.press(CommandId.READY)
        net.step(0.1)  # hurries deals and ties

    net.until(lambda: host.heard(MatchOver) or take_part())


@pytest.mark.parametrize("rules", Rules)
def test_the_client_plays_a_match_for_two(direct, quick, rules):
    host = direct.host(rules=rules, first_to=3, dealt=True)
    client = start_client(direct, direct.port)
    play_to_the_end(direct, host)
    assert client.wait(PATIENCE) == 0
    assert max(host.match.score.values()) == 3
    assert not host.heard(Slipped | LinkLost)


def test_three_of_the_client_play_a_party(direct, quick):
    host = direct.host(party=PartyFormat.KNOCKOUT, first_to=2)
    clients = [start_client(direct, direct.port) for _ in range(3)]
    direct.until(lambda: len(host.names) == 4)
    host.press(CommandId.START)
    play_to_the_end(direct, host)
    assert [client.wait(PATIENCE) for client in clients] == [0, 0, 0]
    assert len(host.results) >= 6


@pytest.mark.slow
def test_the_client_comes_back_after_a_cut(direct, quick):
    host = direct.host(first_to=1)
    tap = direct.enter_context(closing(Tap(direct.port)))
    client = start_client(direct, tap.port)
    direct.until(lambda: host.table.is_in_play)
    tap.mend()
    play_to_the_end(direct, host)
    assert host.heard(LinkLost | LinkRestored) == [LinkLost(), LinkRestored()]
    assert client.wait(PATIENCE) == 0


def is_part_of(example, whole):
    if not isinstance(example, dict):
        return example == whole
    return all(name in whole and is_part_of(value, whole[name]) for name, value in example.items())


@pytest.mark.parametrize("line", [line for line in EXAMPLES if line != STATE])
def test_an_example_is_read_and_written_as_it_stands(line):
    number, message = decode(line.encode())
    assert is_part_of(json.loads(line), json.loads(encode(number, message)))


def test_the_example_of_a_state_is_what_a_guest_is_sent():
    world = World()
    lines = world.listen_in(world.join())
    world.play("5")
    sent, example = json.loads(lines[0]), json.loads(STATE)
    assert is_part_of(example | {"n": sent["n"]}, sent), sent
