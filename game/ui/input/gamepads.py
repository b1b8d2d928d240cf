"""Gamepads to intents, with pads plugged and unplugged at any time."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from game.ui.input.intents import Action, Intent, PadLost, Press


class PadButton(NamedTuple):
    caption: str
    mapped: int  # on a pad that SDL knows
    plain: int  # the usual number on one that it doesn't
    actions: tuple[Action, ...]


_BUTTONS = (
    PadButton("A", pygame.CONTROLLER_BUTTON_A, 0, (Action.CHOOSE,)),
    PadButton("B", pygame.CONTROLLER_BUTTON_B, 1, (Action.BACK,)),
    PadButton(
        "X",
        pygame.CONTROLLER_BUTTON_X,
        2,
        (Action.UNDO, Action.HELP, Action.ERASE, Action.PAGE_UP),
    ),
    PadButton(
        "Y",
        pygame.CONTROLLER_BUTTON_Y,
        3,
        (Action.HINT, Action.REVIEW, Action.RECORDS, Action.PAGE_DOWN),
    ),
    PadButton("LB", pygame.CONTROLLER_BUTTON_LEFTSHOULDER, 4, (Action.PREVIOUS,)),
    PadButton("RB", pygame.CONTROLLER_BUTTON_RIGHTSHOULDER, 5, (Action.NEXT,)),
    PadButton("Select", pygame.CONTROLLER_BUTTON_BACK, 6, (Action.CHANGE_MODE,)),
    PadButton("Start", pygame.CONTROLLER_BUTTON_START, 7, (Action.PAUSE, Action.SETTINGS)),
    PadButton("RS", pygame.CONTROLLER_BUTTON_RIGHTSTICK, 9, (Action.OVERLAY,)),
    PadButton("", pygame.CONTROLLER_BUTTON_DPAD_UP, -1, (Action.UP,)),
    PadButton("", pygame.CONTROLLER_BUTTON_DPAD_DOWN, -1, (Action.DOWN,)),
    PadButton("", pygame.CONTROLLER_BUTTON_DPAD_LEFT, -1, (Action.LEFT,)),
    PadButton("", pygame.CONTROLLER_BUTTON_DPAD_RIGHT, -1, (Action.RIGHT,)),
)
_MAPPED = {button.mapped: button.actions for button in _BUTTONS}
_PLAIN = {button.plain: button.actions for button in _BUTTONS}
_CAPTIONS = {action: button.caption for button in _BUTTONS for action in button.actions}
_AXES = ((Action.LEFT, Action.RIGHT), (Action.UP, Action.DOWN))
_HAT = {(0, 1): Action.UP, (0, -1): Action.DOWN, (-1, 0): Action.LEFT, (1, 0): Action.RIGHT}

# A stick must come most of the way back before it counts again, or it chatters at the edge.
_PUSHED, _RELEASED = 0.6, 0.35
_AXIS_RANGE = 32767


def caption(action: Action) -> str:
    return _CAPTIONS.get(action, "")


class Released(NamedTuple):
    """A button or a stick was let go."""


class _Pad:
    def __init__(self, index: int) -> None:
        self.joystick = pygame.joystick.Joystick(index)
        self.id = self.joystick.get_instance_id()
        self.controller = controller.Controller(index) if controller.is_controller(index) else None
        self.pushed_axis: int | None = None
        self.centred_axes: set[int] = set()  # a pedal rests at one end, and is no stick


class Gamepads:
    """A device gets a seat by being used, so one that only lies there takes nobody's."""

    def __init__(self) -> None:
        self._plugged: dict[int, _Pad] = {}  # by SDL's instance ID
        # An unplugged pad leaves a gap for the next one, so that nobody changes sides.
        self._seats: list[_Pad | None] = []

    def open(self) -> None:
        """Pads that are already plugged in then announce themselves like new ones."""
        pygame.joystick.init()
        controller.init()

    @property
    def count(self) -> int:
        """How many have a seat."""
        return len(self._seated())

    def translate(self, event: pygame.event.Event) -> Intent | Released | None:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error, RuntimeError):  # unplugged again already
                new = _Pad(event.device_index)
                self._plugged.setdefault(new.id, new)
            return None
        pad = self._plugged.get(getattr(event, "instance_id", -1))
        if pad is None:
            return None
        if event.type == pygame.JOYDEVICEREMOVED:
            return self._unplug(pad)
        # A mapped pad reports each press twice: as a controller and as a joystick.
        meaning = _as_controller(pad, event) if pad.controller else _as_joystick(pad, event)
        if meaning is None or isinstance(meaning, Released):
            return meaning
        if pad not in self._seats:
            self._seat(pad)
        return Press(meaning, self._seated().index(pad))

    def _seated(self) -> list[_Pad]:
        return [pad for pad in self._seats if pad]

    def _seat(self, pad: _Pad) -> None:
        if None in self._seats:
            self._seats[self._seats.index(None)] = pad
        else:
            self._seats.append(pad)

    def _unplug(self, pad: _Pad) -> PadLost | None:
        del self._plugged[pad.id]
        if pad not in self._seats:
            return None
        self._seats[self._seats.index(pad)] = None
        return PadLost()


_Meaning = tuple[Action, ...] | Released | None


def _as_controller(pad: _Pad, event: pygame.event.Event) -> _Meaning:
    if event.type == pygame.CONTROLLERBUTTONDOWN:
        return _MAPPED.get(event.button)
    if event.type == pygame.CONTROLLERAXISMOTION:
        return _stick(pad, event.axis, event.value / _AXIS_RANGE)
    return Released() if event.type == pygame.CONTROLLERBUTTONUP else None


def _as_joystick(pad: _Pad, event: pygame.event.Event) -> _Meaning:
    if event.type == pygame.JOYBUTTONDOWN:
        return _PLAIN.get(event.button)
    if event.type == pygame.JOYAXISMOTION:
        return _stick(pad, event.axis, event.value)
    if event.type == pygame.JOYHATMOTION:
        return (_HAT[event.value],) if event.value in _HAT else Released()
    return Released() if event.type == pygame.JOYBUTTONUP else None


def _stick(pad: _Pad, axis: int, value: float) -> _Meaning:
    if axis >= len(_AXES):
        return None
    if abs(value) < _RELEASED:
        pad.centred_axes.add(axis)
        if pad.pushed_axis == axis:
            pad.pushed_axis = None
            return Released()
    elif abs(value) > _PUSHED and pad.pushed_axis is None and axis in pad.centred_axes:
        pad.pushed_axis = axis
        return (_AXES[axis][value > 0],)
    return None
