"""Whatever moves is drawn at every step of the loop, and whatever rests costs next to nothing."""

import math
import os
import subprocess
import sys
from itertools import count, pairwise
from random import Random
from unittest.mock import Mock

import pygame
import pytest

from game.engine import Round, Rules, Side
from game.match.events import Moved
from game.match.modes.view import Board, Card
from game.ui import loop, theme
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.render import art
from game.ui.render.canvas import Canvas
from game.ui.render.compositor import Compositor, Sprite
from game.ui.scenes.playing.result import LINE_SECONDS
from game.ui.screen import Screen
from game.ui.theme import STEP, Ink
from game.ui.widgets.banners import Banners
from game.ui.widgets.board import BoardView
from game.ui.widgets.card import draw_card
from game.ui.widgets.demonstration import Demonstration
from game.ui.widgets.sparks import draw_fireworks
from tests.ui.driver import ENVIRONMENT
from tests.ui.tour.steps import start

BOARD, CARD = Box(0, 0, 480, 480), Box(0, 0, 200, 330)
SIX_MARKS = (2, 7, 5, 8, 9, 1)


class Rig:
    """A painter on a real window, and one scene, which draws whatever a test gives it."""

    is_dialog = is_idle = allows_late_pictures = False
    mode = None

    def __init__(self, window, repaints):
        self.draw, self.coming = lambda canvas: None, list
        self.time, self.descriptions = 0.0, 0
        self.view, self.banners = BoardView(), Banners()
        self.moving = [self.view, self.banners]
        self.screen = Screen(window, high_contrast=False)
        self.painter = Painter(self.screen, [self], self.banners)
        self._repaints = repaints

    def lay_out(self):
        self.descriptions += 1
        canvas = Canvas(self.screen.art)
        self.draw(canvas)
        return canvas

    def show(self, moves, rules=Rules.INFINITE, still=False, show_oldest=True):
        position = Round.of(rules=rules, moves=moves).position
        shown = Board(position, blinking=position.oldest if show_oldest else None)
        self.draw = lambda canvas: self.view.draw(canvas, BOARD, shown, still)

    def step(self):
        """Returns the areas that were repainted."""
        self._repaints.clear()
        self.update(STEP)
        self.painter.refresh()
        return self._repaints.copy()

    def update(self, seconds):
        self.time += seconds
        self.painter.update(seconds)
        for each in self.moving:
            each.update(seconds)

    def run(self, seconds):
        return [self.step() for _ in range(round(seconds / STEP))]

    def rest(self):
        self.run(1)
        self.time, self.descriptions = 0.0, 0

    def changes(self, seconds):
        """For each step, whether the window's pixels changed."""
        pictures = [self.pixels()]
        for _ in range(round(seconds / STEP)):
            self.step()
            pictures.append(self.pixels())
        return [before != after for before, after in pairwise(pictures)]

    def pixels(self):
        return hash(self.screen.window.surface.get_buffer().raw)


@pytest.fixture
def rig(launch, monkeypatch):
    window, repaints = launch(size=(1280, 720)).app.window, []
    monkeypatch.setattr(pygame.display, "update", repaints.extend)
    return Rig(window, repaints)


def test_a_still_screen_repaints_nothing_and_is_seldom_described(rig):
    rig.show((2, 7, 5))
    rig.rest()
    assert not any(rig.run(2))
    assert rig.descriptions <= 8


def test_reduced_motion_holds_the_oldest_mark_still(rig):
    rig.show(SIX_MARKS, still=True)
    rig.rest()
    assert not any(rig.run(theme.PULSE))


def test_the_pulse_is_drawn_at_every_step_without_describing_the_scene(rig):
    rig.show(SIX_MARKS)
    rig.run(theme.PULSE)
    rig.descriptions, greens = 0, []
    for _ in range(round(theme.PULSE / 2 / STEP)):
        assert all(area.height < 720 / 4 for area in rig.step())
        greens.append(rig.screen.window.surface.get_at((640, 200)).g)  # where the X crosses
    falls = [before - after for before, after in pairwise(greens)]
    assert all(fall > 0 for fall in falls[3:-3])  # a cosine is flat at its ends
    assert max(falls) <= 6
    assert len(set(greens)) >= 44
    assert rig.descriptions <= 4


def test_a_mark_draws_itself_in_at_every_step(rig):
    for moves, side in (((5,), Side.X), ((5, 1), Side.O)):
        rig.rest()
        rig.show(moves)
        rig.view.hear(Moved(side, moves[-1], None))
        rig.painter.wake()
        assert all(rig.changes(theme.DRAW_IN))


def test_the_strike_grows_at_every_step(rig):
    rig.show((1, 4, 2, 5, 3))
    rig.view.hear(Moved(Side.X, 3, None))
    rig.run(theme.DRAW_IN)  # so that only the strike is moving
    assert all(rig.changes(theme.STRIKE / 3))


def test_sparks_fly_at_every_step(rig):
    rig.show((*SIX_MARKS, 3), show_oldest=False)
    rig.view.hear(Moved(Side.X, 3, 2))
    assert all(rig.changes(theme.SPARKS))


def test_a_picked_mark_travels_at_every_step(rig):
    rig.show((*SIX_MARKS, 4), Rules.MEMORY, show_oldest=False)
    rig.view.hear(Moved(Side.X, 4, 2))
    assert all(rig.changes(0.9 * theme.TRAVEL))


def test_a_refused_mark_shakes_at_every_step(rig):
    rig.show((5,))
    rig.view.shake(5)
    assert all(rig.changes(0.7 * theme.SHAKE))


def test_a_score_rolls_at_every_step(rig):
    rig.draw = lambda canvas: draw_card(canvas, CARD, Card(Side.X, "Ann", 1), rig.time)
    assert all(rig.changes(0.8 * theme.SCORE_TICK))


def test_a_screen_fades_in_at_every_step(rig):
    rig.show((5,))
    rig.rest()
    rig.screen.fade_in()
    assert all(rig.changes(0.8 * theme.TRANSITION))


def test_a_long_animation_is_drawn_to_its_end_after_one_wake(rig):
    rig.rest()
    rig.draw = lambda canvas: draw_fireworks(canvas, Ink.X, rig.time)
    rig.painter.wake()
    assert all(rig.run(theme.CELEBRATION - STEP))
    rig.run(0.5)
    rig.descriptions = 0
    rig.run(1)
    assert rig.descriptions <= 4


def test_news_that_wakes_nobody_is_shown_soon(rig):
    rig.rest()
    rig.banners.add("The disk is full.")
    assert any(rig.run(0.3))


def test_a_clocks_digits_change_on_the_very_step(rig):
    def left():
        return 5.13 - rig.time

    rig.draw = lambda canvas: draw_card(
        canvas, CARD, Card(Side.X, "Ann", 0, clock=left()), math.inf
    )
    rig.step()
    while left() > STEP:
        shown = math.ceil(left())
        assert bool(rig.step()) == (math.ceil(left()) != shown)
    assert rig.descriptions < 60


def test_the_demonstration_is_never_behind(rig):
    demonstration = Demonstration(Random(1), rig.painter.wake)
    rig.moving.append(demonstration)
    rig.draw = lambda canvas: demonstration.draw(canvas, BOARD, still=False)
    for _ in range(round(8 / STEP)):
        rig.step()
        assert rig.screen.sprites[1:] == rig.lay_out().sprites


class RealLoop:
    """Runs `loop.run` on a rig, by a clock that moves only while the loop sleeps."""

    def __init__(self, rig, monkeypatch, seconds, press_at=math.inf):
        self.now = 0.0
        self.reads, self.updates, self.repaints, self.presses = [], [], [], []
        self._rig, self._seconds, self._press_at = rig, seconds, press_at
        monkeypatch.setattr(loop, "time", Mock(perf_counter=lambda: self.now, sleep=self._sleep))
        monkeypatch.setattr(loop, "read_events", self._read)
        monkeypatch.setattr(pygame.display, "update", lambda _: self.repaints.append(self.now))
        rig.moving.append(Mock(update=lambda _: self.updates.append(self.now)))
        self._app = Mock(
            painter=rig.painter, update=rig.update, handle=self._handle, has_mail=False
        )
        loop.run(self._app)

    def _sleep(self, seconds):
        self.now += seconds + 1e-6
        self._app.router.running = self.now < self._seconds

    def _read(self):
        self.reads.append(self.now)
        return ["a press"] if self.now >= self._press_at and not self.presses else []

    def _handle(self, event):
        self.presses.append((self.now, self._rig.time))
        self._rig.show((5,))
        self._rig.painter.wake()


def test_an_idle_loop_reads_input_at_every_step_and_answers_at_once(rig, monkeypatch):
    rig.is_idle = True
    rig.rest()
    run = RealLoop(rig, monkeypatch, seconds=3.7, press_at=3.69)
    assert max(after - before for before, after in pairwise(run.reads)) < 1.01 * STEP
    [(pressed, game_time)] = run.presses
    assert run.repaints == [pressed]
    assert game_time == pytest.approx(pressed, abs=STEP)
    assert rig.descriptions <= 6


def test_an_idle_loop_changes_a_clocks_digits_on_time(rig, monkeypatch):
    rig.is_idle = True
    card = Card(Side.X, "Ann", 0)
    rig.draw = lambda canvas: draw_card(canvas, CARD, card._replace(clock=9.4 - rig.time), math.inf)
    run = RealLoop(rig, monkeypatch, seconds=4)
    assert run.repaints[1:] == pytest.approx([0.4, 1.4, 2.4, 3.4], abs=2 * STEP)


def test_an_idle_scenes_pulse_keeps_every_step(rig, monkeypatch):
    rig.is_idle = True
    rig.show(SIX_MARKS)
    rig.rest()
    greens, show = [], rig.screen.show

    def show_and_look(*layers):
        show(*layers)
        greens.append(rig.screen.window.surface.get_at((640, 200)).g)  # where the X crosses

    rig.screen.show = show_and_look
    run = RealLoop(rig, monkeypatch, theme.PULSE)
    assert len(run.repaints) >= 88  # of 96: the rest are turns
    assert max(abs(after - before) for before, after in pairwise(greens)) <= 6
    assert len(run.updates) <= 3


def test_a_scene_that_is_not_idle_gets_each_update_on_time(rig, monkeypatch):
    rig.rest()
    assert len(set(RealLoop(rig, monkeypatch, seconds=2).updates)) == pytest.approx(120, abs=1)


@pytest.fixture
def bakes(monkeypatch):
    """Has an entry for each step of baking, which takes two frames' shares of time."""
    steps, take_step = [], art.Art._take_step

    def slowly(self, key):
        steps.append(key)
        take_step(self, key)
        return 2 * self._share

    monkeypatch.setattr(art.Art, "_take_step", slowly)
    return steps


def frames_of_a_win(game, bakes, seconds):
    """After each frame, the steps of baking that it took, and whether the screen is whole."""
    game.play("1425")
    game.wait(4)
    game.app.draw()
    for draw in game.app.scene.coming():
        draw(Canvas(game.app.screen.art))
    game.play("3")
    for _ in range(round(seconds / STEP)):
        bakes.clear()
        loop.frame(game.app)
        steps = len(bakes)
        yield steps, not game.app.screen.art.is_behind


def test_a_rounds_end_is_baked_over_its_animation_and_ends_whole(game, bakes):
    start(game)
    steps, is_whole = zip(*frames_of_a_win(game, bakes, theme.STRIKE), strict=True)
    assert max(steps) == 1
    assert (is_whole[1], is_whole[-1]) == (False, True)
    shown = pygame.image.tobytes(game.app.window.surface, "RGB")
    assert shown == pygame.image.tobytes(game.app.painter.picture(), "RGB")


def test_a_picture_that_comes_late_repaints_only_its_own_place(rig, bakes):
    rig.rest()
    rig.allows_late_pictures = True
    rig.draw = lambda canvas: [canvas.text(word, 0, 0) for word in ("one", "two", "three")]
    rig.painter.wake()
    steps = rig.run(3 * STEP)
    assert all(areas and areas[0].width < 100 for areas in steps)


def test_with_reduced_motion_a_rounds_end_is_whole_at_once(game, bakes):
    start(game, reduced_motion=True)
    assert all(is_whole for _, is_whole in frames_of_a_win(game, bakes, theme.STRIKE))


def test_the_result_screen_is_whole_from_its_first_frame_however_slow_baking_is(game, bakes):
    start(game, first_to=1)
    for _, is_whole in frames_of_a_win(game, bakes, LINE_SECONDS + 0.1):
        assert is_whole or not game.app.scene.result.is_shown(game.view)
    assert game.canvas.control("round 1")


def test_what_is_coming_takes_a_share_at_each_step_and_is_then_ready(rig, bakes):
    pictures = rig.screen.art

    def draw(canvas):
        bands = [pictures.rays(0, Ink.X, band) for band in range(art.RAY_BANDS)]
        return *bands, pictures.face("jinx", "calm", 99, Ink.X)

    rig.coming, rig.is_idle, rig.allows_late_pictures = lambda: [draw], True, True
    rig.run(2 * STEP)
    for number in count():
        assert len(bakes) == number
        if not pictures.has_backlog:
            break
        assert not rig.painter.idle_for
        rig.step()
    assert len(bakes) > 20
    pictures.limit(0)
    assert all(picture.area for picture in draw(None))


LAUNCH = """
import pkgutil, sys
from game.cli import main, play

def check(app):
    early = [name for name in sys.modules if name.startswith(("game.ui.scenes.", "game.net."))]
    assert "hashlib" not in sys.modules  # which `secrets` would bring, and is slow to load
    print(*sorted(early))
    app.finish_starting()
    seldom = "game.ui.alert", "game.ui.render.right_to_left"
    found = pkgutil.walk_packages(sys.modules["game.ui"].__path__, "game.ui.")
    print(*{each.name for each in found} - {*sys.modules, *seldom})

play.loop.run = check
main.main(["--mute", "--data-dir", sys.argv[1]])
"""


@pytest.mark.slow
def test_the_title_is_shown_first_and_every_other_screen_is_loaded_before_any_click(tmp_path):
    command = [sys.executable, "-c", LAUNCH, str(tmp_path)]
    output = subprocess.check_output(command, env=os.environ | ENVIRONMENT, text=True)
    early, missing = output.splitlines()
    assert [name.removeprefix("game.") for name in early.split()] == [
        "net.address",
        "net.events",
        "ui.scenes.menus",
        "ui.scenes.menus.title",
        "ui.scenes.scene",
    ]
    assert missing == ""


def test_repainting_what_differs_gives_the_same_pixels_as_painting_it_all():
    random, images = Random(1), [pygame.Surface((9, 14), pygame.SRCALPHA) for _ in range(4)]
    for image in images:
        image.fill([random.randrange(60, 256) for _ in "rgba"])
    backdrop, shown, whole = (pygame.Surface((40, 40), depth=32) for _ in range(3))
    compositor, lowest, sprites = Compositor(), Sprite(backdrop, 0, 0, 255), []
    for _ in range(500):
        new = Sprite(random.choice(images), *random.sample(range(-9, 40), 2), random.randrange(256))
        sprites = random.sample(sprites, len(sprites)) if random.random() < 0.1 else sprites.copy()
        start = random.randint(0, len(sprites))
        sprites[start : start + random.randint(0, 2)] = [new] * random.randint(0, 2)
        compositor.paint(shown, [lowest, *sprites])
        Compositor().paint(whole, [lowest, *sprites])
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(whole, "RGB")
