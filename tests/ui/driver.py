"""The whole game in this process, on SDL's dummy display, played through real pygame events."""

import ctypes
import os
import time
from collections import deque
from pathlib import Path

import pygame

from game.storage import writer
from game.storage.store import Store
from game.ui import loop
from game.ui.app import App
from game.ui.desktop.window import Window
from game.ui.services import Launch
from tests.programs import unavailable

ENVIRONMENT = {
    "LANGUAGE": "en",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
}
LOOPBACK = "127.0.0.1"
SIZES = ((640, 480), (1280, 720), (1920, 1080), (3440, 1440), (3840, 2160), (720, 1280))
PATIENCE = 30  # seconds, spent only by a test that is failing
PERFECT_ROUND = "2758913675421"
SIX_MARKS = PERFECT_ROUND[:6]
CLASSIC_TIE = "513746829"


def key_codes(name):
    """The key code and the scancode of a key, by pygame's name for it, on a US keyboard."""
    if name.startswith("kp"):
        return getattr(pygame, f"K_KP{name[2]}"), getattr(pygame, f"KSCAN_KP_{name[2]}")
    return pygame.key.key_code(name), getattr(pygame, f"KSCAN_{name.upper()}", 0)


class Driver:
    def __init__(self, data_dir, size=(640, 480), seed=1, brokers=()):
        self.events = []
        self.sounds = deque(maxlen=100)
        self.others = []  # copies of the game at the same table
        self._pads = []
        launch = Launch(seed, True, LOOPBACK, brokers, self.events.append)
        self.app = App(Window(size, fullscreen=False), Store(Path(data_dir)), launch)
        self.app.ui.speaker.play = self.sounds.append
        pygame.event.clear()
        self.app.draw()
        self.app.finish_starting()
        self.wait(loop.STEP)

    def close(self):
        for pad in self._pads:
            pad.unplug()
        self.app.close()
        for other in self.others:
            other.close()
            other.end.wait_closed()
        pygame.event.clear()

    # Looking

    @property
    def canvas(self):
        writer.wait()
        return self.app.scene.lay_out()

    @property
    def text(self):
        canvas = self.canvas
        self.app.ui.banners.draw(canvas)
        return " ".join(label.text for label in canvas.labels)

    @property
    def focus(self):
        return self.canvas.focus

    @property
    def mode(self):
        return next(scene.mode for scene in reversed(self.app.router.scenes) if scene.mode)

    @property
    def table(self):
        return self.mode.table

    @property
    def match(self):
        return self.mode.match

    @property
    def view(self):
        writer.wait()
        return self.mode.view()

    @property
    def settings(self):
        return self.app.store.settings

    @property
    def moves(self):
        return "".join(map(str, self.match.round.moves))

    @property
    def is_on_main_screen(self):
        return self.canvas.control("local") is not None

    def find(self, id_):
        canvas = self.canvas
        found = canvas.control(id_)
        assert found, f"no {id_!r} among {[each.id for each in canvas.controls]}: {self.text}"
        return found

    def label_of(self, control):
        box = self.find(control).box
        within = (each for each in self.canvas.labels if box.contains(each.box.x, each.box.y))
        return " ".join(each.text for each in within)

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def picture(self, control=None):
        """The window's pixels, or those of one control."""
        self.app.draw()
        pixels = pygame.surfarray.array3d(self.app.window.surface)
        if control is None:
            return pixels
        canvas = self.canvas
        box = self.find(control).box
        left, top = canvas.to_pixels(box.left, box.top)
        right, bottom = canvas.to_pixels(box.right, box.bottom)
        return pixels[left:right, top:bottom]

    # Doing

    def change(self, **settings):
        self.app.ui.change(**settings)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))
        self.pump()

    def pump(self):
        for event in pygame.event.get():
            self.app.handle(event)

    def key(self, *names, mod=0):
        for name in names:
            self.strike(*key_codes(name), mod, " " if name == "space" else name * (len(name) == 1))

    def strike(self, key, scancode, mod=0, text=""):
        self.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=text)
        if text and not mod & pygame.KMOD_CTRL:
            self.post(pygame.TEXTINPUT, text=text)
        self.post(pygame.KEYUP, key=key, scancode=scancode, mod=mod)

    def type(self, text):
        for character in text:
            is_plain = character.isascii() and character.isalnum()
            self.strike(*key_codes(character.lower()) if is_plain else (0, 0), text=character)

    def pixel_of(self, control, across=0.0):
        box = self.find(control).box
        return self.canvas.to_pixels(box.x + across * box.width, box.y)

    def hover(self, control, across=0.0):
        self.post(pygame.MOUSEMOTION, pos=self.pixel_of(control, across), rel=(1, 1))

    def click(self, *controls, button=pygame.BUTTON_LEFT, across=0.0):
        for control in controls:
            self.post(
                pygame.MOUSEBUTTONDOWN, pos=(-9, -9), button=button
            )  # so it is no double click
            self.hover(control, across)
            pixel = self.pixel_of(control, across)
            self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
            self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)

    def play(self, cells):
        """Makes whole moves by the number row, picking the oldest mark first where that is due."""
        for cell in cells:
            if self.match.must_pick:
                self.key(str(self.match.position.oldest))
            self.key(str(cell))

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def plug(self):
        self._pads.append(VirtualPad(self))
        return self._pads[-1]

    def wait(self, seconds):
        """Lets game time pass, at once. What is being saved would have been by then."""
        writer.wait()
        for _ in range(round(seconds / loop.STEP)):
            self.app.update(loop.STEP)

    def until(self, condition):
        """Waits in real time, for a thread or the network."""
        deadline = time.monotonic() + PATIENCE
        while not (condition in self.text if isinstance(condition, str) else condition()):
            assert time.monotonic() < deadline, f"waited for {condition}, and saw: {self.text}"
            self.app.update(loop.STEP)
            for other in self.others:
                other.poll()
            time.sleep(0.002)


def _sdl():
    """The very SDL library that pygame has loaded, or None where it cannot be found."""
    maps = Path("/proc/self/maps")
    lines = maps.read_text().splitlines() if maps.exists() else []
    paths = [line.split(maxsplit=5)[-1] for line in lines if "libSDL2-2" in line]
    return ctypes.CDLL(paths[0]) if paths else None


class VirtualPad:
    """A gamepad that SDL itself reports, so both its controller and its joystick events come."""

    def __init__(self, driver):
        self._driver, self._sdl = driver, _sdl()
        if self._sdl is None:
            unavailable("needs Linux, to find SDL's virtual gamepads")
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        index = self._sdl.SDL_JoystickAttachVirtual(1, 6, 15, 1)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index))
        self._id = self._sdl.SDL_JoystickInstanceID(self._handle)
        driver.pump()

    def press(self, *names):
        for name in names:
            self.hold(name, True)
            self.hold(name, False)

    def hold(self, name, down):
        is_direction = name in ("up", "down", "left", "right")
        button = getattr(pygame, f"CONTROLLER_BUTTON_{'DPAD_' * is_direction}{name.upper()}")
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, button, int(down))
        self._driver.pump()

    def tilt(self, axis, share):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, ctypes.c_int16(int(share * 32767)))
        self._driver.pump()

    def unplug(self):
        for index in range(self._sdl.SDL_NumJoysticks()):
            if self._sdl.SDL_JoystickGetDeviceInstanceID(index) == self._id:
                self._sdl.SDL_JoystickDetachVirtual(index)
        self._driver.pump()


def use_dummy_display():
    """For a script. Tests get this from a fixture, which undoes it again."""
    os.environ.update(ENVIRONMENT)
