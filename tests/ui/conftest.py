from types import SimpleNamespace

import pygame
import pytest

from game.ui.desktop import system
from tests.ui.driver import ENVIRONMENT, Driver


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Starts the game. A second call closes the first and reopens it on the same files."""
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    if system.IS_WINDOWS:  # where the dummy display has no clipboard
        held = {}
        scrap = SimpleNamespace(init=lambda: None, put=held.__setitem__, get=held.get)
        monkeypatch.setattr(pygame, "scrap", scrap)
    running = []

    def start(**options):
        if running:
            running.pop().close()
        running.append(Driver(tmp_path, **options))
        return running[0]

    yield start
    if running:
        running.pop().close()


@pytest.fixture
def game(launch):
    return launch()
