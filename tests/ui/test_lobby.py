"""The lobby and its phones, in the whole game. The phones are HTTP clients on loopback."""

import socket
from threading import Thread

import pytest

from game.match.events import RoundStarted
from game.net.events import Hosting
from game.net.phones import listening
from game.net.transport import interfaces
from game.ui.controls import Kind
from tests.phones.client import Client
from tests.ui.driver import LOOPBACK, PATIENCE
from tests.ui.layout import faults
from tests.ui.others import Phones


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
            self.page = data if name == "page" else self.page

    def join(self, name):
        self.order(name=name)
        self.game.until(lambda: self.page["type"] == "play")
        return self

    def press(self, command):
        self.game.until(lambda: command in [each["id"] for each in self.page["buttons"]])
        self.order(press=command, step=self.page["step"])


@pytest.fixture(autouse=True)
def _ports_of_their_own(monkeypatch):
    monkeypatch.setattr(listening, "PAGE_PORTS", ())


def lobby(game, *names):
    game.click("local", "phones")
    return [Phone(game).join(name) for name in names]


def begin(game, leader, other):
    for phone, command in ((leader, "start"), (leader, "ready"), (other, "ready")):
        phone.press(command)
    game.until(lambda: game.heard(RoundStarted))


def test_nothing_listens_after_the_phones_are_sent_away(game):
    game.click("local", "phones")
    game.until(lambda: game.heard(Hosting))
    (hosting,), host = game.heard(Hosting), game.mode.connection
    assert hosting.url.removeprefix("http://") in game.text
    socket.create_connection((LOOPBACK, hosting.port)).close()
    game.key("escape")
    assert host.wait_closed(PATIENCE)
    with socket.socket() as probe:
        assert probe.connect_ex((LOOPBACK, hosting.port)) != 0


def test_only_todays_names_are_seated_and_shown_to_whoever_scans_the_code(game):
    game.change(players=("Old", "Older"))
    game.click("local", "add")
    game.type("New")
    game.click("done", "phones")
    assert [each.name for each in game.table.roster.players] == ["New"]
    assert [each["name"] for each in Phone(game).page["names"]] == ["New"]


def test_enter_starts_once_two_are_in_and_waits_for_no_phone(game):
    lobby(game, "Ann")
    game.key("return")
    assert "You need two players" in game.text
    Phone(game).join("Bob")
    for _ in range(2):
        game.key("return")
        game.wait(0.7)
    assert game.heard(RoundStarted)[-1].names == ("Ann", "Bob")


def test_the_leader_takes_the_big_screen_from_the_lobby_through_a_pause_and_back(game):
    game.change(first_to=1)
    ann, bob = lobby(game, "Ann", "Bob")
    begin(game, ann, bob)
    game.key("escape")
    ann.press("resume")
    game.until(lambda: game.app.scene.mode)
    game.play("14253")
    ann.press("lobby")
    game.until(lambda: game.canvas.control("player 2") and ann.page["moment"] == "lobby")


def test_continue_brings_the_phones_back_and_no_file_holds_a_token(launch, tmp_path):
    game = launch()
    ann, *others = lobby(game, "Ann", "Bob", "Cat")
    begin(game, ann, others[0])
    url, game = game.heard(Hosting)[0].url, launch()
    for path in tmp_path.glob("*.*"):
        assert all(each.token.encode() not in path.read_bytes() for each in (ann, *others))
    game.key("return")
    game.until("whose phone is away")
    again = Phone(game, ann.token)
    game.until(lambda: again.page.get("my_turn"))
    assert game.heard(Hosting)[0].url == url


def test_the_lobby_offers_the_saved_party_by_its_players_and_their_phones_come_back(launch):
    game = launch()
    ann, bob, _cat = lobby(game, "Ann", "Bob", "Cat")
    begin(game, ann, bob)
    game.play("14")
    game = launch()
    game.click("local", "phones")
    assert "unfinished game of Ann, Bob, Cat." in game.text
    Phone(game, ann.token)
    game.until(lambda: game.table.roster.named("Ann"))
    game.click("continue")
    assert (game.moves, game.table.roster.named("Ann").key != "") == ("14", True)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_between_rounds_the_screen_says_who_is_awaited_and_why(launch, size):
    game = launch(size=size)
    game.click("local", "phones")
    room = Phones(game.table, "Ann", "Christopher", "Cat")
    game.click("start")
    game.wait(0.1)
    assert "Waiting for Ann and Christopher to press Ready." in game.text
    room.here.remove("Christopher")
    game.wait(0.1)
    assert "Waiting for Christopher, whose phone is away." in game.text


def test_a_newcomer_is_let_in_from_the_board_by_gamepad(game):
    game.click("local", "phones")
    room = Phones(game.table, "Ann", "Bob", "Cat")
    game.click("start")
    game.wait(0.7)
    game.key("return")
    room.here.remove("Ann")
    game.wait(0.1)
    room.join("Ann", "new")
    assert game.label_of("admit new") == "Let Ann In"
    game.plug().press("x", "down", "a")
    assert game.table.roster.named("Ann").key == "new"


def test_a_player_who_is_removed_on_the_big_screen_is_told_why(game):
    (ann,) = lobby(game, "Ann")
    game.click("player 1", "remove", "yes")
    game.until(lambda: ann.page["type"] == "join")
    assert "removed" in ann.page["note"]


def test_the_code_follows_the_address_and_says_when_there_is_no_network(game, monkeypatch):
    addresses = []
    monkeypatch.setattr(interfaces, "FOLLOW_SECONDS", 0.01)
    monkeypatch.setattr(interfaces, "own_addresses", lambda _: list(addresses))
    game.click("local", "phones")
    game.until("not on a network")
    for addresses[:] in (["192.168.1.20"], ["10.0.0.7"]):
        game.until(f"{addresses[0]}:")


def test_the_loop_idles_with_phones_until_one_of_them_does_something(game):
    ann, bob = lobby(game, "Ann", "Bob")
    begin(game, ann, bob)
    game.until(
        lambda: game.app.painter.refresh() or (game.app.painter.idle_for and ann.page["my_turn"])
    )
    ann.ping()
    assert not game.app.has_mail
    ann.order(cell=5, step=ann.page["step"])
    assert game.app.has_mail


@pytest.mark.parametrize("others", [(), ("Cat",), ("Cat", "Dan", "Eve", "Fay")])
def test_skip_comes_and_goes_without_moving_ready_or_swallowing_a_press(game, others):
    def buttons():
        return {c.id: c.box for c in game.canvas.controls if c.kind is Kind.BOARD_BUTTON}

    game.click("online", "create", *["option party"] * bool(others))
    game.until(lambda: game.heard(Hosting))  # the code for phones takes room from the buttons
    phones = Phones(game.table, "W" * 12, *others)
    game.wait(0.7)
    if others:
        game.click("start")
    else:
        for cell in "14253":
            game.table.choose(game.table.mover.key, int(cell))
    game.wait(1)
    before = buttons()
    game.wait(21)
    assert "Skip" in game.text
    assert before.items() <= buttons().items()
    assert not list(faults(game.canvas))
    phones.press("W" * 12, "ready")
    game.wait(0.1)
    game.click("ready")
    assert game.view.in_play
