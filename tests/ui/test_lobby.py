"""The lobby and its phones, in the whole game. The phones are HTTP clients on loopback."""

import socket
from threading import Thread

import pytest

from game.match.events import RoundStarted
from game.net.events import Hosting
from game.net.phones import listening
from game.net.transport import interfaces
from tests.phones.client import Client
from tests.ui.driver import LOOPBACK, PATIENCE


class Phone(Client):
    """It keeps the last page that it was sent."""

    def __init__(self, game, token=None):
        game.until(lambda: game.heard(Hosting))
        super().__init__(game.heard(Hosting)[-1].url)
        self.game, self.page, self.token = game, {}, token or self.token
        Thread(target=self._follow, args=(self.listen().events(),), daemon=True).start()
        game.until(lambda: self.page)

    def _follow(self, events):
        for name, data in events:
            if name == "ping":
                self.say("pong")
            self.page = data if name == "page" else self.page

    def join(self, name):
        self.say("join", name=name)
        self.game.until(lambda: self.page["type"] == "play")
        return self

    def press(self, command):
        self.game.until(lambda: command in [each["id"] for each in self.page["buttons"]])
        self.say("press", command=command, step=self.page["step"])


@pytest.fixture(autouse=True)
def _ports_of_their_own(monkeypatch):
    monkeypatch.setattr(listening, "PAGE_PORTS", ())


def lobby(game, *names):
    game.click("local", "phones")
    return [Phone(game).join(name) for name in names]


def test_nothing_listens_until_phones_are_asked_for_nor_after_they_are_sent_away(game):
    game.click("local")
    assert game.app.ui.couch.room is None
    game.click("phones")
    game.until(lambda: game.heard(Hosting))
    (hosting,), room = game.heard(Hosting), game.app.ui.couch.room
    assert hosting.url.removeprefix("http://") in game.text
    socket.create_connection((LOOPBACK, hosting.port)).close()
    game.key("escape")
    assert room.wait_closed(PATIENCE)
    with socket.socket() as probe:
        assert probe.connect_ex((LOOPBACK, hosting.port)) != 0


def test_names_from_an_earlier_launch_are_offered_and_todays_are_seated(game):
    game.change(players=("Old", "Older"))
    game.click("local", "add")
    game.type("New")
    game.click("done", "phones")
    assert [each.name for each in game.app.ui.couch.evening.roster.players] == ["New"]
    assert [each["name"] for each in Phone(game).page["names"]] == ["New", "Old", "Older"]


def test_enter_starts_once_two_are_in(game):
    lobby(game, "Ann")
    game.key("return")
    assert not game.heard(RoundStarted)
    Phone(game).join("Bob")
    game.key("return")
    assert game.heard(RoundStarted)[-1].names == ("Ann", "Bob")


def test_the_leader_takes_the_big_screen_from_the_lobby_through_a_pause_and_back(game):
    game.change(first_to=1)
    ann, _ = lobby(game, "Ann", "Bob")
    ann.press("start")
    game.until(lambda: game.heard(RoundStarted))
    game.key("escape")
    ann.press("resume")
    game.until(lambda: game.app.scene.mode)
    game.play("14253")
    ann.press("lobby")
    game.until(lambda: game.app.scene.is_lobby and ann.page["moment"] == "lobby")


def test_continue_brings_the_phones_back_and_no_file_holds_a_token(launch, tmp_path):
    game = launch()
    ann, *others = lobby(game, "Ann", "Bob", "Cat")
    ann.press("start")
    game.until(lambda: game.heard(RoundStarted))
    url, game = game.heard(Hosting)[0].url, launch()
    for path in tmp_path.glob("*.*"):
        assert all(each.token.encode() not in path.read_bytes() for each in (ann, *others))
    game.key("return")
    game.until("whose phone is away")
    again = Phone(game, ann.token)
    assert (game.heard(Hosting)[0].url, again.page["my_turn"]) == (url, True)


def test_a_player_who_is_removed_on_the_big_screen_is_told_why(game):
    (ann,) = lobby(game, "Ann")
    game.click("player 1", "remove", "yes")
    game.until(lambda: ann.page["type"] == "join")
    assert ann.page["note"] == "You were removed on the big screen."


def test_the_code_follows_the_address_and_says_when_there_is_no_network(game, monkeypatch):
    addresses = []
    monkeypatch.setattr(interfaces, "FOLLOW_SECONDS", 0.01)
    monkeypatch.setattr(interfaces, "own_addresses", lambda _: list(addresses))
    game.click("local", "phones")
    game.until("not on a network")
    for addresses[:] in (["192.168.1.20"], ["10.0.0.7"]):
        game.until(f"{addresses[0]}:")


def test_the_loop_idles_with_phones_until_one_of_them_does_something(game):
    ann, _ = lobby(game, "Ann", "Bob")
    game.key("return")
    game.until(lambda: game.app.painter.refresh() or (game.app.idle_for and ann.page["my_turn"]))
    ann.say("pong")
    assert not game.app.has_mail
    ann.say("tap", cell=5, step=ann.page["step"])
    assert game.app.has_mail
