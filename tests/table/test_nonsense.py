"""Whatever a host sends, a copy shows it or says that it breaks the rules, and raises nothing."""

import json
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from game.engine import Rules
from game.match.match import Refused
from game.net.events import Failure
from game.net.protocol import messages as m
from game.net.protocol.link import Link, Opened, Received
from tests.table.evening import KNOCKOUT, OPENER_LOSES, OPENER_WINS, STAYS_ON, TIE, Evening
from tests.table.network import Wire

ODD = [None, True, 0, 1, 2, 7, 99, 10**9, -1, "", "?", "1", "11", "123456789", "\n", [], {}]


def a_knockout(evening):
    evening.host_online(KNOCKOUT, 1, clock=5).copy("Bob")
    evening.phones("Cat", "Dan", "Eve").host.press("helper_on", "Bob").press("start")
    evening["Cat"].press("guess", "X")
    evening.play("14295", "").host.press("remove", "Dan")
    while evening.table.state.is_running:
        evening.host.press("resign" if evening.get_ready().table.mover.name == "Host" else "skip")


def winner_stays_on(evening):
    evening.open_lobby(STAYS_ON, 3, listed=["Ann"], rules=Rules.MEMORY).copy("Bob")
    evening.phone("Cat").press("start").press("guess", "O")
    evening.play("152374716", "")
    evening["Bob"].lock()
    evening["Cat"].press("skip").press("ready")
    evening["Bob"].unlock()
    evening["Cat"].leave()


def a_match_for_two(evening):
    evening.host_online(rules=Rules.CLASSIC).copy("Bob")
    evening.play(TIE).wait(3).play(OPENER_WINS).host.press("reset").press("pass")
    evening.play(OPENER_LOSES).host.press("rematch")


def heard_by_bob(script):
    """The lines of a sound evening, as JSON."""
    lines, encode = [], m.encode

    def keep(number, message):
        if isinstance(message, m.State | m.Past | m.Moves):
            lines.append(json.loads(encode(0, message)))
        return encode(number, message)

    with TemporaryDirectory() as folder, Evening(Path(folder)) as evening:
        with patch.object(m, "encode", keep):
            script(evening)
        assert evening["Bob"].failure is None
    return lines


def parts(value):
    """Each list or object within it, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from parts(value[key])


def spoil(line, other, random):
    """Changes one part: to an odd value, to one from this line or the `other`, or to nothing."""
    # The details of each person would outnumber all else.
    places = [
        (each, key)
        for each, key in parts(line)
        if not (isinstance(each, dict) and "id" in each) or random.random() < 0.1
    ]
    holder, key = random.choice(places)
    values = [each[k] for each, k in (*parts(line), *parts(other))]
    namesakes = [each[k] for each, k in parts(other) if k == key]
    alike = [each for each in (*values, *ODD) if type(each) is type(holder[key])]
    match random.choices(["drop", "add", ODD, alike, namesakes or ODD], [2, 3, 1, 5, 5])[0]:
        case "drop":
            del holder[key]
        case "add":
            for name in ("table", "presence"):
                if isinstance(line.get(name), dict) and other.get(name):
                    field = random.choice(list(other[name]))
                    line[name][field] = deepcopy(other[name][field])
        case choices:
            holder[key] = deepcopy(random.choice(choices or ODD))


class Recipient:
    """A copy whose host is the test."""

    def __init__(self, evening):
        self.window = evening.copy("Bob")
        self.link = Link(Wire(), print, evening.clock, dialled=False)

    def connect(self):
        self.window.kill().join().worker.notices.append(Opened(self.link))

    def hear(self, line):
        window = self.window
        try:
            _number, message = m.decode(json.dumps(line).encode())
        except m.ProtocolError:
            return
        window.worker.notices.append(Received(self.link, message))
        window.frame(0.5)
        if window.mode.connection.is_seated and not window.failure:
            assert window.view.headline and isinstance(window.commands, list)
            with suppress(Refused):
                window.mode.choose(window.step[1] % 9 + 1)


@pytest.mark.parametrize("tries", [150, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("script", [a_knockout, winner_stays_on, a_match_for_two])
def test_a_copy_shows_or_refuses_any_spoiled_line(tmp_path, script, tries):
    lines, random, failures = heard_by_bob(script), Random(tries), set()
    with Evening(tmp_path) as evening:
        bob = Recipient(evening)
        for _ in range(tries):
            bob.connect()
            at = random.randrange(len(lines))
            spoiled = deepcopy(lines[at])
            for _ in range(random.choice([1, 1, 2, 3])):
                spoil(spoiled, random.choice(lines), random)
            for line in (
                *lines[max(0, at - random.randrange(3)) : at],
                spoiled,
                *lines[at + 1 : at + 3],
            ):
                bob.hear(line)
            failures.add(bob.window.failure)
    assert failures == {None, Failure.PROTOCOL}
