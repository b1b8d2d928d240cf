"""The running game: it joins the window, the scenes and the store, and runs a frame's parts."""

import math
from typing import NamedTuple

import pygame

from game.match.events import Listener
from game.match.modes.mode import Mode, Request
from game.match.recording import Recordable
from game.net.address import Broker
from game.storage.recorder import Recorder
from game.storage.store import Store
from game.ui import theme
from game.ui.audio.speaker import Speaker
from game.ui.desktop.window import Window
from game.ui.input.intents import Action, Click, Intent, PadLost, PickCell, Press
from game.ui.painter import Painter
from game.ui.requests import Page
from game.ui.router import Router
from game.ui.routes import scene_for
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.screen import Screen
from game.ui.services import Services

_DOUBLE_CLICK_REACH = 6  # pixels


class Launch(NamedTuple):
    """What the command line decides for this run only."""

    seed: int | None = None
    muted: bool = False
    interface: str | None = None
    broker: Broker | None = None
    listener: Listener = lambda event: None


class App:
    def __init__(self, window: Window, store: Store, launch: Launch) -> None:
        self.window = window
        self.store = store
        self.launch = launch
        self.screen = Screen(window, store.settings.high_contrast)
        self.router = Router(self._build, self._record, self._arrive)
        speaker = Speaker(launch.muted)
        self.ui = Services(
            self.router,
            store,
            self.screen,
            speaker,
            self._wake,
            launch.seed,
            launch.interface,
            launch.listener,
        )
        self.painter = Painter(self.screen, self.router.scenes, self.ui.notices)
        self.connector = Connector(self.ui, launch.interface, launch.broker, launch.listener)
        self._started = False
        self._clicked, self._double_click_left = (0, 0), 0.0
        self.router.open(Page.TITLE)

    @property
    def scene(self) -> Scene:
        return self.router.scene

    @property
    def idle_for(self) -> float:
        """Phones can act at any moment, with no input event to end the wait."""
        return 0.0 if self.ui.phones.controllers else self.painter.idle_for

    def finish_starting(self) -> None:
        """What can wait until the first frame is on the screen."""
        self._started, ui = True, self.ui
        ui.devices.listen(self.scene.listening)
        ui.devices.pads.open()
        ui.speaker.set_volumes(ui.settings.effects_volume, ui.settings.music_volume)
        ui.speaker.start()
        self.store.load_in_background()

    def close(self) -> None:
        self.router.home()
        self.ui.remember_window()
        self.store.close()
        self.ui.speaker.close()
        self.ui.phones.close()
        self.connector.close()
        self.ui.phones.wait_closed()

    # For the router

    def _build(self, request: Request) -> Scene:
        return scene_for(request, self.ui, self.store, self.connector)

    def _record(self, mode: Mode) -> Recorder | None:
        if isinstance(mode, Recordable):
            return Recorder(mode, self.store, self.launch.listener, mode.resumed)
        return None

    def _arrive(self, is_new: bool) -> None:
        self._wake()
        if is_new and self._started and not self.ui.settings.reduced_motion:
            self.screen.fade_in()
        self.ui.speaker.track = next(filter(None, (each.music for each in self.router.scenes)), "")
        self.ui.devices.listen(self.scene.listening)

    def _wake(self) -> None:
        self.painter.wake()

    # The three parts of a frame

    def handle(self, event: pygame.event.Event) -> None:
        self.window.handle(event)
        match event.type:
            case pygame.QUIT:
                self.router.quit()
            case pygame.WINDOWMINIMIZED | pygame.WINDOWHIDDEN:
                self.screen.minimised = True
                if event.type == pygame.WINDOWMINIMIZED:
                    self.scene.interrupt("")
            case (
                pygame.WINDOWRESTORED
                | pygame.WINDOWMAXIMIZED
                | pygame.WINDOWSHOWN
                | pygame.WINDOWEXPOSED
                | pygame.WINDOWSIZECHANGED
            ):
                self.screen.minimised = False
                self.screen.invalidate()
                self._wake()
            case _:
                intent = self.ui.devices.translate(
                    event, self.ui.settings.keys, self.scene.listening
                )
                if intent is not None:
                    self._act(intent)

    def update(self, seconds: float) -> None:
        self._double_click_left -= seconds
        self.painter.update(seconds)
        if repeated := self.ui.devices.update(seconds):
            self._act(repeated)
        self.ui.notices.add(*self.store.take_notices())
        self.router.update(seconds, in_sight=not self.screen.minimised)
        if self.ui.phones.controllers:
            self._serve_phones(seconds)
        if not self.screen.minimised:
            self.ui.notices.update(seconds)
        self.ui.speaker.update(seconds)
        self.window.update(seconds)
        self.window.keep_awake(self.scene.is_live and not self.screen.minimised)
        self.window.call_player(any(scene.awaits_player for scene in self.router.scenes))

    def draw(self) -> None:
        self.painter.draw()

    def _serve_phones(self, seconds: float) -> None:
        mode, modes = self.scene.mode, [scene.mode for scene in self.router.scenes]
        is_attended = (
            self.scene.is_live or (mode and mode.match.result)
        ) and not self.screen.minimised
        for news in self.ui.phones.update(seconds, modes, mode if is_attended else None):
            self.ui.notices.answer(news)
            self._wake()

    def _act(self, intent: Intent) -> None:
        self._wake()
        if isinstance(intent, Press | Click | PickCell):
            self.ui.notices.hurry()
        if isinstance(intent, PadLost):
            self.scene.interrupt("A gamepad was unplugged.")
        elif isinstance(intent, Press) and Action.FULLSCREEN in intent.actions:
            self.ui.toggle_fullscreen()
        elif isinstance(intent, Click):
            self._click(intent)
        else:
            self.scene.handle(intent)

    def _click(self, click: Click) -> None:
        """The second half of a double click must not land on the screen that the first opened."""
        if (
            self._double_click_left > 0
            and math.dist(click.pixel, self._clicked) < _DOUBLE_CLICK_REACH
        ):
            return
        self.screen.rebake()  # to hit what lies there at the window's present size
        scene = self.scene
        scene.handle(click)
        self._clicked = click.pixel
        self._double_click_left = 0 if self.scene is scene else theme.DOUBLE_PRESS
