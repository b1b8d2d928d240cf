"""The running game: a stack of scenes, and the services that they share."""

from __future__ import annotations

import math
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame

from game.match.events import Listener
from game.storage.settings import WINDOW_SIDES, Settings
from game.storage.store import Store
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.audio.speaker import Speaker
from game.ui.desktop.window import Window
from game.ui.input.devices import Devices
from game.ui.input.intents import Action, Click, Intent, PadLost, PickCell, Press
from game.ui.painter import Painter
from game.ui.scenes.scene import Scene
from game.ui.scenes.title import TitleScene
from game.ui.screen import Screen
from game.ui.widgets.notices import Notices

if TYPE_CHECKING:
    from game.net.address import Broker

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
        self.random = Random(launch.seed)
        self.screen = Screen(window, self.settings.high_contrast)
        self.devices = Devices()
        self.speaker = Speaker(launch.muted)
        self.notices = Notices()
        self.internet = self.settings.internet or launch.broker is not None
        self.running = True
        self.at_exit: Callable[[], object] = lambda: None  # what a scene that has left still owes
        self._started = False
        self._clicked, self._double_click_left = (0, 0), 0.0
        self.scenes: list[Scene] = [TitleScene(self)]
        self.painter = Painter(self.screen, self.scenes, self.notices)
        self.scene.enter()

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def settings(self) -> Settings:
        return self.store.settings

    def finish_starting(self) -> None:
        """What can wait until the first frame is on the screen."""
        self._started = True
        self.devices.listen(self.scene.listening)
        self.devices.pads.open()
        self.speaker.set_volumes(self.settings.effects_volume, self.settings.music_volume)
        self.speaker.start()

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        self.return_to(self.scenes[0])
        self._remember_window()
        self.speaker.close()
        self.at_exit()

    # Going places

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self._arrive()

    def pop(self) -> None:
        self.return_to(self.scenes[-2])

    def replace(self, scene: Scene) -> None:
        self.scenes.pop().leave()
        self.push(scene)

    def return_to(self, scene: Scene) -> None:
        if self.scene is not scene:
            only_dialogs = all(s.is_dialog for s in self.scenes[self.scenes.index(scene) + 1 :])
            while self.scene is not scene:
                self.scenes.pop().leave()
            self._arrive(fade=not only_dialogs)

    def change_mode(self) -> None:
        """Goes to the main screen, unless a scene on the way wants to ask first."""
        if all(scene.may_leave() for scene in self.scenes[:0:-1]):
            self.return_to(self.scenes[0])

    def _arrive(self, fade: bool = True) -> None:
        self.wake()
        if fade and self._started and not self.settings.reduced_motion:
            self.screen.fade_in()
        self.scene.enter()
        self.devices.listen(self.scene.listening)

    # Services

    def change(self, **changes: Any) -> None:
        """Applies settings at once, and remembers them."""
        self.store.change(**changes)
        self.speaker.set_volumes(self.settings.effects_volume, self.settings.music_volume)
        self.screen.rebake(self.settings.high_contrast)

    def toggle_fullscreen(self) -> None:
        self.window.toggle_fullscreen()
        self.screen.invalidate()
        self.screen.rebake()
        self._remember_window()

    def sound(self, cue: Cue) -> None:
        self.speaker.play(cue)

    def wake(self, seconds: float = 1.0) -> None:
        self.painter.wake(seconds)

    def caption(self, action: Action) -> str:
        return self.devices.caption(action, self.settings.keys, self.scene.listening)

    def _remember_window(self) -> None:
        size, position, maximised = self.window.placement
        now = {
            "fullscreen": self.window.fullscreen,
            "window_size": size and tuple(max(side, WINDOW_SIDES.start) for side in size),
            "window_position": position,
            "window_maximised": maximised,
        }
        if any(getattr(self.settings, name) != value for name, value in now.items()):
            self.store.change(**now)

    # The three parts of a frame

    def handle(self, event: pygame.event.Event) -> None:
        self.window.handle(event)
        match event.type:
            case pygame.QUIT:
                self.quit()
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
                self.wake()
            case _:
                intent = self.devices.translate(event, self.settings.keys, self.scene.listening)
                if intent is not None:
                    self._act(intent)

    def update(self, seconds: float) -> None:
        self._double_click_left -= seconds
        self.painter.update(seconds)
        if repeated := self.devices.update(seconds):
            self._act(repeated)
        for scene in self.scenes[:-1]:
            scene.update_behind(seconds)
        self.notices.add(*self.store.take_notices())
        if self.screen.minimised:  # as if covered: all stands still but an online match
            self.scene.update_behind(seconds)
        else:
            self.scene.update(seconds)
            self.notices.update(seconds)
        self.window.update(seconds)
        self.window.keep_awake(self.scene.is_live and not self.screen.minimised)
        self.window.call_player(any(scene.awaits_player for scene in self.scenes))

    def draw(self) -> None:
        self.painter.draw()

    def _act(self, intent: Intent) -> None:
        self.wake()
        if isinstance(intent, Press | Click | PickCell):
            self.notices.hurry()
        if isinstance(intent, PadLost):
            self.scene.interrupt("A gamepad was unplugged.")
        elif isinstance(intent, Press) and Action.FULLSCREEN in intent.actions:
            self.toggle_fullscreen()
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
