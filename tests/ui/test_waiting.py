"""The waiting room: the ID, the phones' code, and what can be changed there."""

import subprocess
import sys
from contextlib import closing

import pygame
import pytest

from game.engine import Rules
from game.match.events import MatchOver, RoundStarted
from game.net.events import Hosting
from game.net.transport import interfaces
from game.ui.scenes.setup.lobby import ADVICE, ADVICE_SECONDS
from tests.phones.client import Client
from tests.programs import require
from tests.ui.layout import under_a_notice
from tests.ui.others import OtherGuest, hosted


def create(game):
    game.click("online", "create")
    return hosted(game)


def scan(game, folder):
    require("zbarimg")
    game.wait(0.3)
    game.app.draw()
    pygame.image.save(game.app.window.surface, folder / "window.png")
    command = ["zbarimg", "-q", "--raw", folder / "window.png"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def test_the_id_is_on_the_first_frame(game):
    game.click("online")
    game.find("create").press()
    first = game.text
    assert " ".join(hosted(game).game_id) in first


@pytest.mark.slow
def test_each_address_has_a_code_that_can_be_read_in_the_smallest_window(
    game, tmp_path, monkeypatch
):
    monkeypatch.setattr(interfaces, "own_addresses", lambda _: ["192.168.178.120", "fd00::20"])
    url = create(game).url
    assert url.startswith("http://192.168.178.120:")
    assert scan(game, tmp_path) == url
    game.click("address")
    assert scan(game, tmp_path) == url.replace("192.168.178.120", "[fd00::20]")


@pytest.mark.slow
def test_a_latecomer_can_scan_the_code_in_the_list_of_players(game, tmp_path):
    url = create(game).url
    OtherGuest(game).play("5")
    game.key("escape")
    game.click("players")
    assert scan(game, tmp_path) == url


def test_what_is_changed_while_waiting_reaches_the_guest_and_is_remembered(game):
    create(game)
    game.click("option first_to", "option first_to", across=-0.45)
    game.click("option rules", "more", "option start", "option slip_limit", "start", "x_name")
    game.type("Ann")
    game.key("return")
    guest = OtherGuest(game)
    game.until("THE DEAL")
    game.until(lambda: guest.match.deal)
    match = guest.match
    assert (match.rules, match.first_to, match.slip_limit) == (Rules.MEMORY, 1, 3)
    assert (guest.table.leader.name, len(game.heard(Hosting))) == ("Ann", 1)
    assert (game.settings.online_rules, game.settings.x_name) == (Rules.MEMORY, "Ann")
    guest.press("resign")
    game.until(lambda: game.heard(MatchOver))
    assert game.heard(RoundStarted)[0].names == ("Ann", "Bob")
    assert game.heard(MatchOver)[0].standings == (("Ann", 1), ("Bob", 0))
    (stored,) = game.app.store.records.history()
    assert [each.name for each in stored.players] == ["Ann", "Bob"]


def test_the_hosts_typing_is_kept_when_a_guest_joins(game):
    create(game)
    game.click("x_name")
    game.type("An")
    OtherGuest(game)
    game.wait(1)
    game.type("n")
    game.key("return")
    game.until("YOUR TURN")
    assert game.heard(RoundStarted)[0].names == ("Ann", "Bob")


def test_the_host_is_told_what_to_check_until_a_phone_finds_the_page(game):
    url = create(game).url
    game.app.scene.update(ADVICE_SECONDS)
    with closing(Client(url)) as phone:
        assert ADVICE in game.text
        phone.listen()
        game.until("A phone has found it")
        game.until(lambda: ADVICE not in game.text)
        phone.order(name="Bob")
        game.until("YOUR TURN")


def test_if_the_page_cannot_be_served_the_screen_says_so_and_the_id_works(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "game.net.phones.server", None)
    create(game)
    game.until("cannot be served")
    OtherGuest(game).play("5")


@pytest.mark.parametrize("size", [(640, 480), (720, 1280)])
def test_an_offer_that_comes_during_review_covers_nothing(launch, size):
    game = launch(size=size)
    create(game)
    guest = OtherGuest(game)
    guest.play("14253")
    game.key("v")
    guest.press("ready")
    game.until("round is waiting for you")
    assert not under_a_notice(game.canvas, "The next round is waiting for you.")


def test_a_host_with_no_name_is_you_on_the_result_screen(game):
    game.change(first_to=1)
    create(game)
    OtherGuest(game).play("14253")
    game.until("You lead Bob by 1 match to 0.")


def test_a_long_notice_with_no_free_place_is_shown_a_line_at_a_time(launch):
    game = launch(size=(640, 480))
    create(game)
    game.app.ui.banners.add(f"First {'and so on ' * 14}last.")
    assert ("First and" in game.text, "on last." in game.text) == (True, False)
    game.wait(4)
    assert ("First and" in game.text, "on last." in game.text) == (False, True)
