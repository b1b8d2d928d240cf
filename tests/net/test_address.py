from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.net.address import (
    PUBLIC_BROKERS,
    AddressError,
    Broker,
    Target,
    brokers_from_setting,
    parse_broker,
    parse_game_id,
    parse_interface,
    parse_target,
)


@pytest.mark.parametrize(
    "text",
    [
        "0042",
        " 00 42\r\n",
        "00-42",
        "00\u201342",
        "\ufeff0042",
        "\u201c0042\u201d",
        "\uff10\uff10\uff14\uff12",
        "\u0660\u0660\u0664\u0662",
        "Game ID 0042.",
        "game id: 00 42",
        "ID0042",
        "#0042!",
        "(0042)",
        "**0042**",
        "Join me, the Game ID is 0042, see you there \U0001f600",
        "Game\u00a0ID\uff1a0042\u3002",
    ],
    ids=ascii,
)
def test_an_id_keeps_its_zeros_and_forgives_how_it_was_typed(text):
    assert parse_game_id(text) == "0042"


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("0042", None, None),
        ("0042@192.168.1.20", "192.168.1.20", None),
        ("00-42 @ 192.168.1.20 : 27183\n", "192.168.1.20", 27183),
        ("Game ID 0042@192.168.1.20:27183.", "192.168.1.20", 27183),
        ("(0042@anns-pc)!", "anns-pc", None),
        ("0042@[FD00:0::1]", "fd00::1", None),
        ("0042@[fe80::1%eth0]:9", "fe80::1%eth0", 9),
        ("0042@Anns-PC.local.:65535", "anns-pc.local", 65535),
        ("0042@bücher.example", "xn--bcher-kva.example", None),
    ],
)
def test_a_target_is_an_id_with_any_kind_of_address(text, host, port):
    assert parse_target(text) == Target("0042", host, port)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "4 digits, not 0"),
        ("042", "4 digits, not 3"),
        ("00420", "4 digits, not 5"),
        ("OO42", "'O' is not a digit"),
        ("Game ID 004O.", "is not a digit"),
        ("Game ID 042.", "4 digits, not 3"),
        ("0042 or 0043", "is not a digit"),
        ("192.168.1.20:0042", "is not a digit"),
        ("http://192.168.1.20:27200/00421", "link"),
        ("Join at http://192.168.1.20:27200/", "link"),
        ("0042@", "address is missing"),
        ("0042@host:", "port must be"),
        ("0042@host:0", "port must be"),
        ("0042@host:65536", "port must be"),
        ("0042@fd00::1", "in brackets"),
        ("0042@[fd00::1", "in brackets"),
        ("0042@[10.0.0.1]", "not an IPv6 address"),
        ("0042@[fe80::1%\0]", "network interface"),
        ("0042@192.168.1", "four numbers"),
        ("0042@192.168.1.256", "four numbers"),
        ("0042@192.168.001.020", "no leading zeros"),
        ("0042@0.0.0.0", "single machine"),
        ("0042@my pc", "letters, digits and dashes"),
        ("0042@a..b", "letters, digits and dashes"),
        ("0042@" + "a" * 1000, "longer than"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_target_gets_a_message_that_names_the_cause(text, cause):
    with pytest.raises(AddressError, match=cause):
        parse_target(text)


def test_an_interface_is_one_ip_address():
    assert [parse_interface(text) for text in (" 127.0.0.1", "[::1]")] == ["127.0.0.1", "::1"]
    for text in ("eth0", "0.0.0.0"):
        with pytest.raises(AddressError, match="address"):
            parse_interface(text)


@pytest.mark.parametrize(
    ("url", "broker"),
    [
        ("mqtt://hub", Broker("mqtt", "hub", 1883)),
        (' "MQTTS://Hub.Example/"\n', Broker("mqtts", "hub.example", 8883)),
        ("wss://hub", Broker("wss", "hub", 443, "/mqtt")),
        ("wss://[::1]:8884/a/B?c", Broker("wss", "::1", 8884, "/a/B?c")),
        ("mqtt://ann@hub", Broker("mqtt", "hub", 1883, "", "ann")),
        ("mqtt://a%3An:1/#@:%25@hub:1", Broker("mqtt", "hub", 1, "", "a:n", "1/#@:%")),
    ],
)
def test_a_broker_is_read_from_its_url(url, broker):
    assert parse_broker(url) == broker


def test_the_public_brokers_use_tls_and_include_the_one_that_earlier_releases_use():
    assert {broker.scheme for broker in PUBLIC_BROKERS} == {"mqtts"}
    assert parse_broker("mqtts://test.mosquitto.org:8886") in PUBLIC_BROKERS


def test_the_public_brokers_stand_in_only_for_an_empty_setting():
    assert brokers_from_setting("") == PUBLIC_BROKERS
    assert brokers_from_setting("mqtt://hub") == (Broker("mqtt", "hub", 1883),)
    with pytest.raises(AddressError):
        brokers_from_setting("mqt://hub")


def test_a_broker_never_shows_its_login():
    broker = parse_broker("wss://secret:secret@hub/secret")
    assert "secret" not in f"{broker} {broker!r} {broker.host}"


@pytest.mark.parametrize(
    "url",
    [
        "ann:secret@hub",
        "http://ann:secret@hub",
        "mqtt://ann:secret",
        "mqtt://ann:secret@",
        "mqtt://:secret@hub",
        "mqtt://ann:secret%00@hub",
        "mqtt://ann:secret@hub:port",
        "mqtt://ann:secret@hub/secret",
        "wss://hub/secret word",
    ],
)
def test_a_bad_broker_url_is_refused_without_repeating_it(url):
    with pytest.raises(AddressError) as error:
        parse_broker(url)
    assert "secret" not in str(error.value)


@settings(max_examples=300)
@given(st.text("0123456789.:[]%@/- abé\u00b2\u3002\0\ud800", max_size=12))
def test_any_address_is_refused_or_is_plain_ascii(text):
    for parse, prefix in ((parse_target, "0042@"), (parse_broker, "wss://")):
        with suppress(AddressError):
            host = parse(prefix + text).host
            assert host.isascii() and host.isprintable()


@pytest.mark.parametrize(
    ("text", "host"),
    [
        ("192.168.1.20:27200/0042", "192.168.1.20"),
        (" <HTTP://192.168.1.20:27200/0042/>.\r\n", "192.168.1.20"),
        ("http://[fd00::20]:27200/0042", "fd00::20"),
        ("http://192.168.1.20:27200/0042?fbclid=Iw_9&from=ann@home", "192.168.1.20"),
        ("http://192.168.1.20:27200/0042/#", "192.168.1.20"),
        ("https://anns-pc.local:27200/0042#1234", "anns-pc.local"),
        ("[20:15] Ann: join us at 8!\nhttp://192.168.1.20:27200/0042 (2 seats)", "192.168.1.20"),
        ("Here:192.168.1.20:27200/0042, see you", "192.168.1.20"),
        ("[Join](http://[fd00::20]:27200/0042)", "fd00::20"),
        ("来玩http://192.168.1.20:27200/0042吧", "192.168.1.20"),
    ],
    ids=ascii,
)
def test_the_phones_address_leads_a_game_to_the_same_host(text, host):
    assert parse_target(text) == Target("0042", host)
