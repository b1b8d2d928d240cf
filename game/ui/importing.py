"""Shows how far the import of an earlier release's files has come, if it takes a while."""

import time

import pygame

from game.i18n import _
from game.storage.store import Store
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.screen import Screen
from game.ui.theme import Ink

QUIET_SECONDS = 0.3  # a shorter import shows nothing
_BAR = Box(0, 30, 480, 10)


def show_import(screen: Screen, store: Store) -> None:
    """Returns when it is done. Input waits in pygame's queue."""
    began = time.monotonic()
    while store.imported_share and store.is_busy:
        time.sleep(0.03)
        pygame.event.pump()
        if time.monotonic() - began > QUIET_SECONDS:
            screen.rebake()
            canvas, width = Canvas(screen.art), max(2, round(_BAR.width * store.imported_share()))
            canvas.text(_("Bringing over your earlier games…"), 0, -20)
            canvas.frame(_BAR._replace(width=_BAR.width + 24, height=_BAR.height + 20))
            canvas.block(_BAR._replace(x=_BAR.left + width / 2, width=width), Ink.X)
            screen.invalidate()
            screen.show(canvas.backdrop, [], canvas.sprites_now())
