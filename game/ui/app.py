"""The running game: it joins the window, the scenes and the store, and runs a frame's parts."""

from __future__ import annotations

import math
from importlib import import_module
from typing import TYPE_CHECKING

import pygame

from game.i18n import N_
from game.match.modes.mode import Mode, Request
from game.storage.store import Store
from game.ui import theme
from game.ui.desktop.window import Window
from game.ui.importing import show_import
from game.ui.input.intents import Action, Click, Intent, PadLost, PickCell, Press
from game.ui.painter import Painter
from game.ui.requests import Page
from game.ui.router import Router
from game.ui.scenes.menus.title import TitleScene
from game.ui.scenes.scene import Scene
from game.ui.screen import Screen
from game.ui.services import Launch, Services
from game.ui.widgets.banners import Banners

if TYPE_CHECKING:
    from game.storage.recorder import Recorder

_DOUBLE_CLICK_REACH = 6  # pixels
_AWAKE_SECONDS = 600  # after a gamepad was used, which the system doesn't count as input


class App:
    def __init__(self, window: Window, store: Store, launch: Launch) -> None:
        self.window = window
        self.store = store
        self.screen = Screen(window, store.settings.high_contrast)
        self.router = Router(self._build, self._record, self._arrive)
        self.painter = Painter(self.screen, self.router.scenes, banners := Banners())
        self.ui = Services(self.router, store, self.screen, banners, self.painter.wake, launch)
        self._started = False
        self._awake_left = 0.0
        self._clicked, self._double_click_left = (0, 0), 0.0
        show_import(self.screen, store)
        self.router.open(Page.TITLE)

    @property
    def scene(self) -> Scene:
        return self.router.scene

    @property
    def has_mail(self) -> bool:
        """Whether another device has done something, which is input with no event."""
        return any(scene.mode and scene.mode.has_mail for scene in self.router.scenes)

    def finish_starting(self) -> None:
        """What can wait until the first frame is on the screen."""
        self._started, ui = True, self.ui
        for module in ("game.ui.routes", "game.ui.tables", "game.storage.recorder"):
            import_module(module)  # every other screen and mode: now, so that no click waits
        ui.devices.listen(self.scene.listening)
        ui.devices.pads.open()
        ui.speaker.set_volumes(ui.settings.effects_volume, ui.settings.music_volume)
        ui.speaker.start()

    def close(self) -> None:
        self.router.home()
        self.ui.remember_window()
        self.store.close()
        self.ui.speaker.close()
        self.ui.tables.close()

    # For the router

    def _build(self, request: Request) -> Scene:
        if request is Page.TITLE:
            return TitleScene(self.ui)
        from game.ui.routes import scene_for

        return scene_for(request, self.ui)

    def _record(self, mode: Mode) -> Recorder | None:
        from game.storage.recorder import Recorder

        return mode.seating and Recorder(mode, self.store, self.ui.launch.listener, mode.resumed)

    def _arrive(self, is_new: bool) -> None:
        self.painter.wake()
        if is_new and self._started and not self.ui.settings.reduced_motion:
            self.screen.fade_in()
        self.ui.speaker.track = next(filter(None, (each.music for each in self.router.scenes)), "")
        self.ui.devices.listen(self.scene.listening)

    # The three parts of a frame

    def handle(self, event: pygame.event.Event) -> None:
        self.window.handle(event)
        match event.type:
            case pygame.QUIT:
                self.router.quit()
            case pygame.AUDIODEVICEREMOVED if event.which:  # 0 is one that was not in use
                self.ui.speaker.lose_device()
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
                self.painter.wake()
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
        self.ui.banners.add(*self.store.take_notices())
        self.router.update(seconds, in_sight=not self.screen.minimised)
        if not self.screen.minimised:
            self.ui.banners.update(seconds)
        self.ui.speaker.update(seconds)
        self.window.update(seconds)
        self._awake_left -= seconds
        modes = (scene.mode for scene in self.router.scenes if scene.mode)
        is_shared = any(mode.realtime or mode.code_url for mode in modes)
        in_use = self.scene.mode or is_shared or self._awake_left > 0
        self.window.keep_awake(bool(in_use) and not self.screen.minimised)
        self.window.call_player(any(scene.awaits_player for scene in self.router.scenes))

    def draw(self) -> None:
        self.painter.draw()

    def _act(self, intent: Intent) -> None:
        self.painter.wake()
        if isinstance(intent, Press | Click | PickCell):
            self.ui.banners.hurry()
        if isinstance(intent, Press) and intent.pad is not None:
            self._awake_left = _AWAKE_SECONDS
        if isinstance(intent, PadLost):
            self.scene.interrupt(N_("A gamepad was unplugged."))
        elif isinstance(intent, Press) and Action.FULLSCREEN in intent.actions:
            self.ui.toggle_fullscreen()
        elif isinstance(intent, Click):
            self._click(intent)
        else:
            self.scene.handle(intent)

    def _click(self, click: Click) -> None:
        """The second half of a double click must not land on whatever the first put there."""
        if (
            self._double_click_left > 0
            and math.dist(click.pixel, self._clicked) < _DOUBLE_CLICK_REACH
        ):
            return
        self.screen.rebake()  # to hit what lies there at the window's present size
        target = self._target_of(click)
        self.scene.handle(click)
        self._clicked = click.pixel
        self._double_click_left = 0 if self._target_of(click) == target else theme.DOUBLE_PRESS

    def _target_of(self, click: Click) -> tuple[Scene, str | None]:
        canvas = self.scene.lay_out()
        control = canvas.control_at(*canvas.to_units(click.pixel))
        return self.scene, control and control.id
