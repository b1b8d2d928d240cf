import json
import re
import unicodedata
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.match.graphemes import printable
from game.match.names import MAX_NAME, clean_name
from game.net.protocol.messages import Hello, Message, ProtocolError, decode, encode
from tests.namespaces import ROOT

MANUAL = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
EXAMPLES = [line.encode() for line in re.findall(r'\{"n":.*\}', MANUAL)]


def test_the_manual_has_an_exact_example_of_every_message():
    assert {type(decode(line)[1]) for line in EXAMPLES} == set(get_args(Message))
    assert [encode(*decode(line)).strip() for line in EXAMPLES] == EXAMPLES


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"GET / HTTP/1.1",
        b"\xff\xfe",
        b"[]",
        b"[" * 4000 + b"]" * 4000,
        b'{"n":0,"type":"ping","x":' + b'{"x":' * 40 + b"0" + b"}" * 41,
        b'{"n":' + b"9" * 5000 + b',"type":"ping"}',
        b'{"n":0,"type":"dance"}',
        b'{"n":0,"type":["ping"]}',
        b'{"type":"ping"}',
        b'{"n":-1,"type":"ping"}',
        b'{"n":NaN,"type":"ping"}',
        b'{"n":0,"type":"move","round":1,"ply":0}',
        b'{"n":0,"type":"move","round":1,"ply":0,"cell":0}',
        b'{"n":0,"type":"move","round":1,"ply":0,"cell":true}',
        b'{"n":0,"type":"move","round":1,"ply":0,"cell":5.0}',
        b'{"n":0,"type":"moves","cells":"12\\n"}',
        b'{"n":0,"type":"moves","cells":"\\u0663"}',
        b'{"n":0,"type":"concede","round":1,"cause":"line"}',
        b'{"n":0,"type":"propose","round":1,"offer":{}}',
    ],
    ids=lambda line: repr(line[:60]),
)
def test_what_is_not_a_message_is_a_protocol_error(line):
    with pytest.raises(ProtocolError):
        decode(line)


def test_a_greeting_of_another_version_needs_nothing_but_its_version():
    assert decode(b'{"n":0,"type":"hello","version":7,"game":[1,2]}') == (0, Hello(7))


def test_unknown_fields_and_a_carriage_return_are_ignored():
    assert decode(b'{"n":3,"type":"bye","mood":"fine"}\r') == decode(b'{"n":3,"type":"bye"}')


@pytest.mark.parametrize("value", ["5", '"all"', "[1]", '{"round":-1}', "NaN"])
def test_an_added_field_that_cannot_be_read_is_ignored_as_the_release_ignored_it(value):
    for line in EXAMPLES:
        if not re.search(b'"(can|last)"', line):
            assert decode(line[:-1] + f',"can":{value},"last":{value}}}'.encode()) == decode(line)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(line=st.sampled_from(EXAMPLES), place=st.integers(0, 20), value=json_values)
@pytest.mark.slow
def test_any_value_in_any_field_is_refused_or_survives_a_round_trip(line, place, value):
    body = json.loads(line)
    body[list(body)[place % len(body)]] = value
    with suppress(ProtocolError):
        numbered = decode(json.dumps(body).encode())
        assert decode(encode(*numbered)) == numbered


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
    assert decode(encode(0, Hello(1, "0042", sent, "0" * 32)))[1].name == shown


@given(st.text())
def test_a_clean_name_is_printable_and_stays_as_it_is(text):
    name = clean_name(text)
    assert printable(name) == name and len(name) <= MAX_NAME
    assert not {"Cc", "Cs", "Co", "Zl", "Zp"} & set(map(unicodedata.category, name))
    assert clean_name(name) == name
