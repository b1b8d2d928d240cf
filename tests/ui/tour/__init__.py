"""A walk through every screen, as a player would reach it. It stops at each, and names it."""

from importlib import import_module
from inspect import isclass
from pkgutil import walk_packages

from game.ui import scenes
from game.ui.scenes.scene import Scene
from tests.ui.tour import arcade, local, menus, online, records, training

_PARTS = (menus, local, training, arcade, online, records)
LONGEST_NAMES = {"x_name": "W" * 12, "o_name": "M" * 12}


def all_scenes():
    """Every kind of screen there is, so that a new one cannot be left out of a test."""
    modules = [import_module(m.name) for m in walk_packages(scenes.__path__, f"{scenes.__name__}.")]
    classes = {value for module in modules for value in vars(module).values() if isclass(value)}
    kinds = {kind for kind in classes if issubclass(kind, Scene)} - {Scene}
    return {kind for kind in kinds if not kind.__subclasses__()}  # the others are only bases


def tour(game):
    for leg in (leg for part in _PARTS for leg in part.LEGS):
        yield from leg(game)
        game.wait(7)  # for any notice to go
        game.app.router.home()
    yield "main-continue"
