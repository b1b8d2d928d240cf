"""The game among other windows, on other systems, and with odd devices."""

import ctypes
import re
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest

from game.engine import Rules
from game.match.events import RoundStarted
from game.net.events import Hosting
from game.ui import loop
from game.ui.desktop import clipboard, mixer, system
from game.ui.input.events import read_events
from tests.desktop import Desktop
from tests.ui.driver import CLASSIC_TIE

OPEN_THE_LOBBY = """
import sys, time
from tests.ui.driver import Driver

game = Driver(sys.argv[1])
game.click("online")
time.sleep(1)  # SDL does not wait for the program that it starts
game.close()
"""


@pytest.mark.parametrize("dragging_blocks", [False, True])
def test_a_pad_that_comes_and_goes_within_a_frame_costs_no_input(
    game, monkeypatch, dragging_blocks
):
    monkeypatch.setattr(system, "DRAGGING_BLOCKS", dragging_blocks)
    sdl = game.plug()._sdl
    for number in range(3):
        sdl.SDL_JoystickDetachVirtual(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 1))
        pygame.event.post(pygame.event.Event(pygame.USEREVENT, number=number))
    events = read_events()
    assert [event.number for event in events if event.type == pygame.USEREVENT] == [0, 1, 2]
    for event in events:
        game.app.handle(event)
    game.plug().press("a", "a", "a")
    assert game.moves == "5"


def test_an_idle_device_takes_no_seat_and_is_not_missed(game):
    wheel, pad = game.plug(), game.plug()
    pad.press("a", "a", "a", "left", "a")
    assert game.moves == "54"
    wheel.unplug()
    assert "Paused" not in game.text.title()


def test_a_pedal_that_trembles_at_the_end_of_its_travel_is_no_press(game, monkeypatch):
    monkeypatch.setattr("game.ui.input.gamepads.controller.is_controller", lambda index: False)
    sdl, focus = game.plug()._sdl, game.focus
    index = sdl.SDL_JoystickAttachVirtual(2, 3, 10, 0)  # a wheel
    for value in (32767, 32000, 32767):
        wheel = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        sdl.SDL_JoystickSetVirtualAxis(wheel, 1, ctypes.c_int16(value))
        sdl.SDL_JoystickClose(wheel)
        pygame.event.clear(pygame.JOYAXISMOTION, pump=False)  # a virtual axis is born centred
        game.pump()
    sdl.SDL_JoystickDetachVirtual(index)
    assert (game.focus, game.app.ui.devices.pads.count) == (focus, 0)


def test_no_clock_runs_while_the_window_is_minimised(game):
    game.change(turn_clock=3, local_rules=Rules.CLASSIC)
    game.click("local", "start")
    game.play(CLASSIC_TIE)
    heard = len(game.events)
    game.post(pygame.WINDOWMINIMIZED)
    game.wait(10)
    assert game.events[heard:] == []
    game.post(pygame.WINDOWRESTORED)
    assert "PAUSED" in game.text
    game.key("escape")
    game.wait(3)
    assert isinstance(game.events[-1], RoundStarted)


def may_sleep(game):
    game.wait(loop.STEP)
    return pygame.display.get_allow_screensaver()


def test_the_display_stays_awake_through_a_match_but_not_in_a_pause_or_a_menu(game):
    assert may_sleep(game)
    game.click("local", "start")
    assert not may_sleep(game)
    game.key("escape")
    assert may_sleep(game)
    game.key("escape")
    assert not may_sleep(game)
    game.play("14253")
    assert not may_sleep(game)
    game.key("m")
    assert may_sleep(game)


@pytest.mark.parametrize("way", [("local", "phones"), ("online", "create")])
def test_the_display_stays_awake_while_a_code_shows_unless_it_is_minimised(game, way):
    game.click(way[0])
    assert may_sleep(game)
    game.click(way[1])
    game.until(lambda: game.heard(Hosting))
    game.app.update(3600)
    assert not may_sleep(game)
    game.post(pygame.WINDOWMINIMIZED)
    assert may_sleep(game)


def test_a_gamepad_keeps_the_display_awake_in_a_menu_for_ten_minutes(game):
    pad = game.plug()
    game.key("f3")
    assert may_sleep(game)
    pad.press("down")
    game.app.update(595)
    assert not may_sleep(game)
    game.app.update(10)
    assert may_sleep(game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_junk_after_the_clipboards_nul_is_ignored(game, monkeypatch, encoding):
    held = "4821\0".encode(encoding) + b"\xff\xd8junk\0"
    monkeypatch.setattr(clipboard, "CLIPBOARD_ENCODING", encoding)
    monkeypatch.setattr(pygame, "scrap", SimpleNamespace(init=lambda: None, get=lambda _: held))
    assert clipboard.paste() == "4821"


def test_windows_opens_a_sound_device_that_is_there_and_waits_for_none_that_is_not(monkeypatch):
    monkeypatch.setattr(system, "MISSING_SOUND_DEVICE_BLOCKS", True)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    assert mixer.open_mixer(24_000, 512)
    assert pygame.mixer.get_init() == (24_000, -16, 2)
    pygame.mixer.quit()
    monkeypatch.setattr(mixer.audio, "get_audio_device_names", lambda is_capture: [])
    monkeypatch.setattr(pygame.mixer, "init", lambda *_, **__: pytest.fail("it would wait"))
    assert not mixer.open_mixer(24_000, 512)


def test_a_mac_is_prompted_with_keys_that_reach_the_game(launch, monkeypatch):
    game = launch(size=(1280, 720))
    monkeypatch.setattr(system, "IS_MAC", True)
    assert not re.search(r"\bF\d|Ctrl", game.text)
    for digit, screen in (("1", "How to Play"), ("2", "Records"), ("3", "Settings")):
        assert f"Cmd+{digit} {screen}" in game.text
        game.key(digit, mod=pygame.KMOD_LGUI)
        assert not game.is_on_main_screen
        game.key("escape")
    assert "Cmd+F Fullscreen" in game.text
    game.key("f", mod=pygame.KMOD_LGUI | pygame.KMOD_LCTRL)  # the system's own
    assert not game.app.window.fullscreen
    game.key("f", mod=pygame.KMOD_LGUI)
    assert game.app.window.fullscreen
    game.key("f", mod=pygame.KMOD_LGUI)


@pytest.mark.slow
@pytest.mark.parametrize("wish", [{}, {"SDL_ENABLE_SCREEN_KEYBOARD": "1"}])
def test_a_steam_decks_keyboard_opens_only_if_the_player_asks_for_it(tmp_path, wish):
    opener, opened = tmp_path / "xdg-open", tmp_path / "opened"  # SDL calls Steam by a URL
    opener.write_text(f'#!/bin/sh\necho "$1" >>"{opened}"\n')
    opener.chmod(0o755)
    opened.touch()
    with Desktop() as desktop:
        env = desktop.env | wish | {"SteamDeck": "1", "PATH": f"{tmp_path}:{desktop.env['PATH']}"}
        subprocess.run([sys.executable, "-c", OPEN_THE_LOBBY, tmp_path], env=env, check=True)
    assert ("steam://open/keyboard" in opened.read_text()) == bool(wish)
