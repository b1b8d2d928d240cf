import json
import unicodedata
from contextlib import suppress
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.match.graphemes import printable
from game.match.modes.mode import CommandId
from game.match.names import MAX_NAME, MAX_PLAYERS, clean_name
from game.match.party import PartyFormat
from game.match.roster import MAX_PEOPLE
from game.net.events import Failure, LinkLost
from game.net.protocol.link import Received
from game.net.protocol.messages import (
    BOARD_CELLS,
    MAX_LINE_BYTES,
    Hello,
    Ping,
    ProtocolError,
    State,
    Wait,
    decode,
)
from tests.net.players import X_WINS
from tests.net.simulation import World


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"GET / HTTP/1.1",
        b"\xff\xfe",
        b"[]",
        b"[" * 4000 + b"]" * 4000,
        b'{"n":' + b"9" * 5000 + b',"type":"ping"}',
        b'{"n":0,"type":["ping"]}',
        b'{"type":"ping"}',
        b'{"n":-1,"type":"ping"}',
        b'{"n":NaN,"type":"ping"}',
        b'{"n":0,"type":"hello","version":2,"game":"0042"}',
        b'{"n":0,"type":"order","cell":5}',
        b'{"n":0,"type":"order","step":[1],"cell":5}',
        b'{"n":0,"type":"order","step":[1,0],"cell":0}',
        b'{"n":0,"type":"order","step":[1,0],"cell":true}',
        b'{"n":0,"type":"order","step":[1,0],"cell":5.0}',
        b'{"n":0,"type":"order","step":[1,0],"press":{}}',
        b'{"n":0,"type":"moves","ply":0,"cells":"12\\n"}',
        b'{"n":0,"type":"moves","ply":0,"cells":"\\u0663"}',
    ],
    ids=lambda line: repr(line[:60]),
)
def test_what_is_not_a_message_is_a_protocol_error(line):
    with pytest.raises(ProtocolError):
        decode(line)


def test_a_greeting_of_another_version_needs_nothing_but_its_version():
    assert decode(b'{"n":0,"type":"hello","version":7,"game":[1,2]}') == (0, Hello(7, "", ""))


def test_unknown_fields_and_a_carriage_return_are_ignored():
    assert decode(b'{"n":3,"type":"bye","mood":"fine"}\r') == decode(b'{"n":3,"type":"bye"}')


def test_a_message_of_an_unknown_type_is_only_a_sign_of_life():
    assert decode(b'{"n":3,"type":"dance","steps":NaN}') == (3, Ping())


def test_the_state_of_the_fullest_table_fits_a_line():
    """Everyone has a name of the most bytes and guesses, and half the bracket has left."""
    world = World(party=PartyFormat.KNOCKOUT, first_to=3)
    names = (chr(0x1F600 + n) * MAX_NAME for n in range(2 * MAX_PEOPLE))
    guests = [world.join(next(names), wait=0.15) for _ in range(MAX_PEOPLE - 1)]
    lines = world.listen_in(guests[-1])
    world.host.press(CommandId.START)
    for number in range(2):
        for wish in (CommandId.GUESS, CommandId.READY):
            world.wait()
            for copy in world.copies:
                if wish in copy.offered:
                    copy.press(wish)
        world.wait()
        world.play(X_WINS[: 5 - number])
    for guest in guests[1 : MAX_PLAYERS - 1]:
        world.quit(guest)
        world.join(next(names))
    for guest in world.copies[1:-1]:
        if guest is not guests[-1]:
            world.cut(guest)
    world.wait()
    assert not guests[-1].heard(LinkLost)
    assert MAX_LINE_BYTES / 2 < max(map(len, lines)) < MAX_LINE_BYTES - BOARD_CELLS


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(0, 9) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


@settings(max_examples=300)
@given(party=st.sampled_from([None, *PartyFormat]), data=st.data())
@pytest.mark.slow
def test_no_value_in_any_field_of_a_state_can_break_a_guest(party, data):
    world = World(party=party)
    guest, _ = world.join(wait=0.15), world.join("Cy", wait=0.15)
    lines = world.listen_in(guest)
    if party:
        world.host.press(CommandId.START)
        world.wait(0.1)
    else:
        world.play(X_WINS)
    body = json.loads(next(line for line in lines[::-1] if isinstance(decode(line)[1], State)))
    paths = sorted(places(body), key=str)
    (*path, key), other = (paths[data.draw(st.integers(0, 999)) % len(paths)] for _ in "ab")
    misplaced = json.loads(json.dumps(reduce(getitem, other, body)))
    reduce(getitem, path, body)[key] = (
        misplaced if data.draw(st.booleans()) else data.draw(json_values)
    )
    with suppress(ProtocolError):
        world.forge(world.host, guest, decode(json.dumps(body).encode())[1])
    if guest.failure:
        assert guest.failure.reason is Failure.PROTOCOL
    else:
        assert guest.mode.view() and guest.mode.commands()


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("Zoë 李", "Zoë 李"),
        ("  Ann\r\n\tLee ", "Ann Lee"),
        ("\x1b[2J\x00Bob\x7f", "[2JBob"),
        ("\u202eboB\u200b", "boB"),
        ("\ud800", ""),
        ("Zoe\u0308 the great", "Zoë the grea"),
        ("Bartholomew Smith", "Bartholomew"),
    ],
    ids=ascii,
)
def test_a_name_from_the_other_end_is_short_plain_text(sent, shown):
    world = World()
    guest = world.join()
    world.wait()

    def say(link, **fields):
        link._report(Received(link, decode(json.dumps({"n": 0, **fields}).encode())[1]))
        world.wait()

    say(world.links[guest].wire.far_end, type="order", step=[0, 0], name=sent)
    say(world.links[guest], type="wait", taking_over=sent)
    assert (world.host.names[1], guest.connection.waiting) == (shown, Wait(shown))


@given(st.text())
def test_a_clean_name_is_printable_and_stays_as_it_is(text):
    name = clean_name(text)
    assert printable(name) == name and len(name) <= MAX_NAME
    assert not {"Cc", "Cs", "Co", "Zl", "Zp"} & set(map(unicodedata.category, name))
    assert clean_name(name) == name
