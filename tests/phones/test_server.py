"""The page's server on loopback: what it serves, what it refuses, and its limits."""

import gzip
import re
import socket
from contextlib import closing, suppress
from ipaddress import ip_network

import pytest
from aiohttp import web

from game.assets import cyrillic_font_path, page_path
from game.net.address import Target
from game.net.events import Failure, Hosting
from game.net.phones import limits, listening, server
from game.net.rate_limits import MAX_IDS, WINDOW_SECONDS
from game.net.transport import discovery, tcp
from game.ui import theme
from tests.namespaces import PATIENCE
from tests.net.loopback import Loopback
from tests.net.players import GAME_ID
from tests.phones.client import Client


@pytest.fixture
def net(monkeypatch, caplog):
    monkeypatch.setattr(discovery, "CLAIM_SECONDS", 0.01)
    monkeypatch.setattr(tcp, "PLAY_PORTS", ())
    monkeypatch.setattr(listening, "PAGE_PORTS", ())
    with Loopback() as made:
        made.client = lambda: made.enter_context(closing(Client(made.url)))
        yield made
    assert [record.getMessage() for record in caplog.get_records("call")] == []


@pytest.fixture
def host(net):
    made = net.host()
    net.url = made.heard(Hosting)[0].url
    return made


def join(net, host):
    client = net.client().listen()
    assert client.order(name="Bob") == 204
    net.until(lambda: host.table.is_in_play)
    return client


def dial(net):
    return net.enter_context(socket.create_connection(net.client().address, PATIENCE))


def test_the_whole_page_is_small_and_comes_from_the_game_alone(net, host):
    client = net.client()
    answers = [client.ask(path) for path in (client.path, *(f"/page/{n}" for n in server.FILES))]
    assert {answer.status for answer in answers} == {200}
    assert sum(len(answer.body) for answer in answers) < 200_000
    assert {path.name for path in page_path("").iterdir()} <= {"index.html", *server.FILES}
    for answer in answers:
        policy = answer.headers["Content-Security-Policy"]
        assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'none'", "'self'"}
    net.step()
    assert host.names == ["Ann"]


def test_the_page_is_in_the_phones_language_and_still_small_with_a_cyrillic_font(net, host):
    client, russian = net.client(), {"Accept-Language": "uk,ru;q=0.9", "Accept-Encoding": "gzip"}
    files = {name: client.ask(f"/page/{name}", **russian).body for name in server.FILES}
    page, old_link = (client.ask(path, **russian).body for path in (client.path, "/old"))
    assert b'<html lang="ru">' in page
    assert old_link == page
    assert gzip.decompress(files["font.ttf"]) == cyrillic_font_path(bold=True).read_bytes()
    assert len(page) + sum(map(len, files.values())) <= 200_000


def test_the_page_has_the_games_colours_and_timing():
    def colours(palette):
        return {ink.name: "#" + bytes(colour).hex() for ink, colour in palette.items()}

    usual, contrasting = (
        {name.upper().replace("-", "_"): value for name, value in re.findall("--(.+): (.+);", root)}
        for root in re.findall(r":root {([^}]+)}", page_path("page.css").read_text("utf-8"))
    )
    timings = {name: f"{getattr(theme, name)}s" for name in usual.keys() - colours(theme.NEON)}
    assert usual == colours(theme.NEON) | timings
    assert usual | contrasting == colours(theme.HIGH_CONTRAST) | timings


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/0043",
        "/0042/page.js",
        "/page/",
        "/page/index.html",
        "/page/../sprites/heart.svg",
        "/page/%2e%2e/%2e%2e/run.py",
        "/page/..\\..\\run.py",
        "/%D9%A0%D9%A0%D9%A4%D9%A2",
    ],
)
def test_nothing_but_the_pages_own_files_is_served(net, host, path):
    assert net.client().ask(path).status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "evil.example", "Origin": "http://evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "evil.example@127.0.0.1"},
        {"Host": "192.0.2.1"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(net, host, headers):
    client = net.client().listen()
    assert client.ask(client.path, **headers).status == 403
    assert client.post('{"type": "order", "step": [0, 0], "name": ""}', **headers) == 403
    assert client.ask(client.path, Host="localhost:1").status == 200


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff\xfe", 400),
        (b"[" * 1000, 400),
        (b'{"type": "order", "step": [0, 0], "name": 5}', 400),
        (b'{"type": "order", "step": [0, 0], "name": "\xff"}', 400),
        (b'{"type": "order", "cell": 10, "step": [0, 0]}', 400),
        (b'{"type": "order", "cell": true, "step": [0, 0]}', 400),
        (b'{"type": "dance"}', 400),
        (b'{"type": "visit", "key": "", "language": null}', 400),
        (b" " * 1025, 413),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_message_is_refused_and_a_real_phone_still_joins(net, host, body, status):
    assert net.client().listen().post(body) == status
    join(net, host)


def test_a_form_or_a_phone_with_no_stream_cannot_join(net, host):
    body = '{"type": "order", "step": [0, 0], "name": ""}'
    assert net.client().listen().post(body, **{"Content-Type": "text/plain"}) == 415
    assert net.client().post(body) == 409


def test_guessing_ids_shares_the_limit_and_spares_the_seated_phone(net, host):
    seated = join(net, host)
    for _ in range(20):  # until the right ID is no longer among those tried
        net.skipped += WINDOW_SECONDS / 20
        seated.ping()  # or its link would close as silent
    client = net.client()
    assert {client.ask(f"/{1000 + n}").status for n in range(MAX_IDS)} == {404}
    assert client.ask(client.path).status == 429
    guest = net.join(Target(GAME_ID, "127.0.0.1", net.port))
    assert guest.failure.reason is Failure.TOO_MANY_TRIES
    assert seated.ping() == 204


@pytest.mark.parametrize(("network", "status"), [("11.0.0.0/24", 200), ("11.0.1.0/24", 403)])
def test_a_global_address_is_served_only_if_it_is_on_a_network_of_the_host(
    net, request, monkeypatch, network, status
):
    monkeypatch.setattr(server, "own_networks", lambda: [ip_network(network)])
    monkeypatch.setattr(web.BaseRequest, "remote", "::ffff:11.0.0.2")
    request.getfixturevalue("host")
    client = net.client()
    paths = client.path, "/page/x.svg"
    assert [client.ask(path).status for path in paths] == [status] * 2
    assert (client.ping() == 403) == (status == 403)


def test_a_flood_is_refused_and_spares_the_seated_phone(net, host, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BURST", 7)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    seated = join(net, host)  # in two requests
    assert [net.client().ask("/page/x.svg").status for _ in range(7)] == [200] * 5 + [429] * 2
    assert seated.ping() == 204


@pytest.mark.parametrize(
    "start",
    [
        b"",
        b"\x16\x03\x01 junk\r\n\r\n",
        b"GET /0042 HTTP/1.1\r\nHost: 127.",
        b"GET /0042 HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
        b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n",
        b"POST /0042/say?token=" + b"a" * 32 + b" HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        b"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{",
    ],
    ids=["silent", "junk", "half a head", "kept alive", "long line", "half a body"],
)
def test_a_connection_that_idles_or_talks_junk_is_dropped(net, host, monkeypatch, start):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.1)
    sock = dial(net)
    sock.sendall(start)
    with suppress(ConnectionResetError), sock.makefile("rb") as answer:
        answer.read()  # to the end, or else it times out
    assert net.client().ask("/0042").status == 200


def test_a_crowd_makes_room_for_a_newcomer_and_never_pushes_out_the_seat(net, host, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 4)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 2 * PATIENCE)
    monkeypatch.setattr(server, "MAX_STREAMS", 3)
    seated, silent = join(net, host), [dial(net) for _ in range(6)]
    assert silent[0].recv(1) == b""
    visitors = [net.client().listen() for _ in range(4)]
    assert [each.ping() for each in (seated, *visitors)] == [204, 409, 409, 204, 204]


def test_closing_says_so_and_frees_the_port(net, host):
    client = join(net, host)
    host.mode.close()
    assert list(client.events())[-1] == ("closed", "The host has closed the game.")
    assert host.connection.wait_closed(PATIENCE)
    with pytest.raises(ConnectionRefusedError):
        dial(net)


def test_the_page_is_served_on_the_chosen_interface_only(net, host):
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", net.client().address[1]), 2).close()


def test_without_a_port_for_the_page_there_is_no_url_and_play_by_id_goes_on(net, monkeypatch):
    def refuse(*_):
        raise PermissionError("not allowed")

    monkeypatch.setattr(listening, "listen_on_first_free", refuse)
    host = net.host()
    assert host.heard(Hosting)[0].url is None
    assert host.connection.page.problem == "The page for phones cannot be served (not allowed)."
    assert net.join().names == ["Ann", "Bob"]
