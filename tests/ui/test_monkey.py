"""Random input through every screen. The network is confined to loopback, and has no broker."""

from contextlib import suppress
from functools import partial
from itertools import product
from random import Random

import pygame
import pytest

from game.arcade.mode import EndRun, ShowEnding
from game.engine import Rules
from game.match.match import Refused
from game.match.recording import RunState
from game.net.address import Target
from game.net.options import Options
from game.storage.settings import DEFAULT_KEYS
from game.table.commands import commands
from game.ui import tables
from tests.ui import others
from tests.ui.driver import LOOPBACK, PERFECT_ROUND
from tests.ui.tour import all_scenes, tour

INPUTS = 12_000
KEYS = [
    *"123456789wasduhlvrc",
    *("up", "down", "left", "right", "tab") * 3,
    *("return", "space") * 4,
    *("escape", "backspace", "page up", "page down", "f1", "f2", "f3", "kp0", "kp5", "kp9"),
]
BUTTONS = ["a", "a", "b", "x", "y", "start", "leftshoulder", "up", "down", "left", "right"]
TEXTS = [
    "",
    "0042",
    PERFECT_ROUND,
    "O:51",
    "\0\u200b",
    "é😀\n漢",
    "9" * 5000,
    "1@[",
    "mqtt://a:b@c",
]
SIZES = [(640, 480), (333, 777), (500, 500), (801, 333), (40, 30), (720, 405)]
WINDOW_EVENTS = [
    pygame.WINDOWFOCUSLOST,
    pygame.WINDOWFOCUSGAINED,
    pygame.WINDOWMINIMIZED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWEXPOSED,
]


class Monkey:
    def __init__(self, game, random):
        self.game, self.random = game, random
        self.pads = [game.plug()]
        self.deeds = {
            self.press_key: 400,
            self.click_control: 180,
            self.press_button: 150,
            self.point_anywhere: 120,
            self.let_time_pass: 80,
            self.type_or_paste: 40,
            self.tilt_stick: 20,
            self.window_event: 6,
            self.change_mode: 2,
            self.resize: 1,
            self.plug_or_unplug: 1,
        }

    def act(self):
        self.random.choices(list(self.deeds), list(self.deeds.values()))[0]()

    def press_key(self):
        self.game.key(self.random.choice(KEYS))

    def click_control(self):
        canvas = self.game.canvas
        box = self.random.choice(
            canvas.controls[: self.random.choice([-4, None])] or canvas.controls
        ).box
        pixel = canvas.to_pixels(self.random.uniform(box.left, box.right), box.y)
        self.game.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)

    def press_button(self):
        self.random.choice(self.pads).press(self.random.choice(BUTTONS))

    def point_anywhere(self):
        pos = [self.random.randrange(-9, side + 9) for side in self.game.app.screen.art.size]
        kind = self.random.choice(
            [pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL]
        )
        button, y = self.random.randint(1, 5), self.random.randint(-1, 1)
        self.game.post(kind, pos=pos, rel=(1, 0), button=button, y=y)

    def let_time_pass(self):
        self.game.wait(self.random.choice([0.02, 0.1, 0.7]))

    def type_or_paste(self):
        if self.random.random() < 0.5:
            self.game.post(pygame.TEXTINPUT, text=self.random.choice(TEXTS))
        else:
            self.game.key(self.random.choice("cv"), mod=pygame.KMOD_CTRL)

    def tilt_stick(self):
        self.random.choice(self.pads).tilt(
            self.random.randrange(6), self.random.choice([-1, 0, 0, 1])
        )

    def window_event(self):
        self.game.post(self.random.choice(WINDOW_EVENTS))

    def change_mode(self):
        self.game.key("m")

    def resize(self):
        self.game.resize(self.random.choice(SIZES))

    def plug_or_unplug(self):
        if len(self.pads) > 1:
            self.pads.pop(self.random.randrange(2)).unplug()
        else:
            self.pads.append(self.game.plug())


@pytest.fixture
def confined(monkeypatch):
    """Whatever the monkey types or switches on, it reaches nothing but loopback."""
    dial = tables.dial
    with others.closed_port() as port:
        monkeypatch.setattr(tables, "Options", lambda *_: Options(LOOPBACK))
        monkeypatch.setattr(
            tables,
            "dial",
            lambda target, given: dial(Target(target.game_id, LOOPBACK, port), given),
        )
        yield


def assert_matches_a_full_redraw(game, screen):
    app = game.app
    app.screen.rebake()
    app.screen.update(1)  # past any transition
    app.draw()
    whole = app.painter.picture()
    shown = app.window.surface
    whole = whole.subsurface(shown.get_rect())
    same = pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(whole, "RGB")
    assert same, screen


@pytest.mark.slow
def test_random_input_crashes_nothing_and_meets_no_dead_end(launch, confined, monkeypatch):
    random = Random(4)
    monkeypatch.setattr("game.ui.desktop.clipboard.paste", lambda: random.choice(TEXTS))
    game = launch()
    monkey, visited = Monkey(game, random), set()
    for count in range(1, INPUTS + 1):
        monkey.act()
        visited.add(type(game.app.scene))
        if count % 100 == 0:
            game.app.draw()
        if count % 100 == 50:
            assert_matches_a_full_redraw(game, game.app.scene)
        if count % 250 == 0:
            game.app.screen.rebake()
            for _ in range(2):  # a live online round asks first
                if not game.is_on_main_screen:
                    is_prompt = game.canvas.control("strip:change_mode")  # not in the pause menu
                    game.click("strip:change_mode" if is_prompt else "change_mode")
            assert game.is_on_main_screen
            if count % 2000 == 0:
                game.change(keys=DEFAULT_KEYS)
                end = random.choice((EndRun, ShowEnding))  # too deep for a monkey
                game.app.router.open(end(RunState(score=count), ""))
    assert visited == all_scenes()


@pytest.mark.slow
@pytest.mark.parametrize("is_host", [True, False], ids=["host", "copy"])
def test_random_input_at_a_table_leaves_both_ends_agreed(game, monkeypatch, is_host):
    random = Random(5)
    monkeypatch.setattr("game.ui.desktop.clipboard.paste", lambda: random.choice(TEXTS))
    monkeypatch.setattr(tables, "Options", lambda *_: Options(LOOPBACK))
    monkey, moves = Monkey(game, random), 0
    for rules, phones in product(Rules, ((), ("Cat",), ("Cat", "Dan"))):
        game.app.router.home()
        game.resize(SIZES[0])
        game.post(pygame.WINDOWRESTORED)
        game.change(keys=DEFAULT_KEYS, turn_clock=0, online_rules=rules, first_to=2)
        other = (
            others.create(game) if is_host else others.OtherHost(game, "Bob", None, rules, 2).call()
        )
        mode, hosts = game.mode, game.table if is_host else other.table
        others.Phones(hosts, *phones)
        for _ in range(300):
            monkey.act()
            if all(
                scene.mode is not mode for scene in game.app.router.scenes
            ) or not other.table.viewer(other.key):
                break
            for key in phones:
                _go_on(hosts, key, random)
            _go_on(other.table, other.key, random)
            game.until(partial(agree, mode, other))
        moves += len(other.match.round.moves)
        game.app.router.home()
        other.close()
    assert moves > 10


def _go_on(table, key, random):
    for command in commands(table, key)[:1]:
        if command.id in ("ready", "rematch", "guess", "start", "party"):
            command.run()
    with suppress(Refused):
        table.choose(key, random.randint(1, 9))


def agree(mode, other):
    other.poll()
    is_out = other.end.failure or not mode.connection or mode.connection.failure
    return is_out or (mode.match.round, mode.match.score) == (other.match.round, other.match.score)


@pytest.mark.slow
def test_partial_redraws_match_a_full_redraw_through_the_animations_of_every_screen(game):
    for screen in tour(game):
        assert_matches_a_full_redraw(game, screen)
    game.click("local", "infinite", "start")
    for cell in PERFECT_ROUND:
        game.key(cell)
        for _ in range(12):
            game.wait(0.04)
            assert_matches_a_full_redraw(game, cell)
