"""Takes the waiting events from pygame."""

from contextlib import suppress

import pygame

from game.ui.desktop import system


def read_events() -> list[pygame.event.Event]:
    events = []
    if system.DRAGGING_BLOCKS:
        # `pump` would hold the GIL all through the drag, and so stop the thread that keeps an
        # online match alive. `wait` lets go of it.
        events += _take_one()
    else:
        pygame.event.pump()
    while pygame.event.peek(pygame.JOYDEVICEREMOVED, pump=False):
        events += _take_one()  # singly, so that an event that raises takes no others with it
    return events + pygame.event.get(pump=False)


def _take_one() -> list[pygame.event.Event]:
    # pygame raises on the removal of a gamepad that came and went between two reads.
    with suppress(SystemError, KeyError):
        event = pygame.event.wait(1)
        if event.type != pygame.NOEVENT:
            return [event]
    return []
