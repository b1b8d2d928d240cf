"""Every screen, at every size: all is inside the window, apart, legible and within reach."""

import sys
from inspect import isclass

import pygame
import pytest

from game.ui import theme
from game.ui.render.art import Art
from game.ui.render.canvas import Canvas
from game.ui.theme import Ink
from tests.ui.driver import SIZES
from tests.ui.layout import faults, under_a_notice
from tests.ui.tour import LONGEST_NAMES, all_scenes, tour

LONGEST_KEYS = {"undo": "left shift", "hint": "right shift", "change_mode": "delete"}


@pytest.mark.slow
@pytest.mark.parametrize("longest", [False, True], ids=["plain", "longest names"])
def test_every_screen_is_whole_and_legible_at_every_size_and_offers_change_mode(game, longest):
    if longest:
        game.change(**LONGEST_NAMES)
    sizes = SIZES if longest else [(1280, 720), (720, 1280)]  # short names fit where long ones do
    arts, own = [Art(size, False) for size in sizes], game.app.screen.art
    found, screens = [], set()
    for name in tour(game):
        screens.add(type(game.app.scene))
        for game.app.screen.art in arts:
            canvas = game.canvas
            here = [*faults(canvas), *under_a_notice(canvas, "The disk is full. " * 7)]
            found += [f"{name} {canvas.art.size}: {fault}" for fault in here]
        game.app.screen.art = own
        ids = {control.id.removeprefix("strip:") for control in canvas.controls}
        assert ("change_mode" in ids) != name.startswith("main"), name
        assert all(is_legible(label.ink) for label in canvas.labels), name
    assert not found
    assert screens == all_scenes()


def test_the_strip_still_fits_with_the_longest_key_names(game):
    game.change(keys=dict(game.settings.keys) | LONGEST_KEYS)
    game.click("local", "start")
    assert not list(faults(game.canvas))


def reachable(game, moves):
    """The controls that the focus can get to from where it is, by real presses."""
    scene = game.app.scene
    start = game.canvas.control(game.focus)
    seen, waiting = {start.id}, [start]
    while waiting:
        control = waiting.pop()
        for name, move in moves.items():
            sideways, rolls = name in ("left", "right"), control.id.startswith("initial")
            if (sideways and control.adjust) or (rolls and name in ("up", "down")):
                continue  # these change a value
            scene.focus_on(control)
            move()
            if scene.focus not in seen:
                seen.add(scene.focus)
                waiting.append(game.canvas.control(scene.focus))
    scene.focus_on(start)
    return seen


@pytest.mark.slow
@pytest.mark.parametrize(("size", "by_pad"), [((640, 480), True), ((720, 1280), False)])
def test_every_control_is_reached_by_mouse_by_keyboard_and_by_gamepad(launch, size, by_pad):
    """Keys and pads move the focus by the same code, so each walks one of the two layouts."""
    game = launch(size=size)
    pad = game.plug()
    directions = ("up", "down", "left", "right")
    keys = {name: lambda name=name: game.key(name) for name in (*directions, "tab")}
    buttons = {name: lambda name=name: pad.press(name) for name in (*directions, "rightshoulder")}
    for screen in tour(game):
        moves = buttons if by_pad else keys
        moves["rightshoulder" if by_pad else "tab"]()  # the strip follows the device
        assert reachable(game, moves) == {c.id for c in game.canvas.controls}, screen
        game.key("tab", mod=pygame.KMOD_SHIFT)
        canvas = game.canvas
        for control in canvas.controls:
            pixel = canvas.to_pixels(control.box.x, control.box.y)
            assert canvas.control_at(*canvas.to_units(pixel)) is control, screen


@pytest.mark.parametrize("size", SIZES)
def test_the_board_is_centred_in_the_window(launch, size):
    game = launch(size=size)
    game.click("local", "start")
    assert game.pixel_of("cell 5") == (size[0] // 2, size[1] // 2)


def luminance(colour):
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in (channel / 255 for channel in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def is_legible(ink):
    """Whether it has a contrast of 4.5 on anything that it can lie on, in both palettes."""
    return all(
        (luminance(palette[ink]) + 0.05) / (luminance(palette[ground]) + 0.05) >= 4.5
        for palette in (theme.NEON, theme.HIGH_CONTRAST)
        for ground in (Ink.CENTRE, Ink.PANEL, Ink.PANEL_LIT)
    )


@pytest.mark.slow
def test_every_frame_of_a_boards_animations_can_be_baked_at_any_size(game):
    game.click("local", "start")
    for height in (*range(64, 720, 23), 720, 1080):
        canvas = Canvas(Art((height * 16 // 9, height), high_contrast=height % 2 == 1))
        for draw in game.app.scene.coming():
            draw(canvas)
        assert any(sprite.rect for sprite in canvas.sprites), height


def test_no_scene_imports_another_screen():
    screens = all_scenes()
    for name in {screen.__module__ for screen in screens}:
        known = [each for each in vars(sys.modules[name]).values() if isclass(each)]
        assert {each.__module__ for each in known if each in screens} == {name}
