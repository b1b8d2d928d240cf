"""The stack of scenes. It opens what they ask for, and starts and closes the modes on show."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.i18n import N_
from game.match.modes.mode import Mode, Request
from game.ui.controls import Choice
from game.ui.requests import confirm
from game.ui.scenes.scene import Scene

if TYPE_CHECKING:
    from game.storage.recorder import Recorder


class Router:
    def __init__(
        self,
        build: Callable[[Request], Scene],
        record: Callable[[Mode], Recorder | None],
        arrived: Callable[[bool], None],
    ) -> None:
        """`arrived` hears of each new top scene, and whether more than a dialog has gone."""
        self.scenes: list[Scene] = []
        self.running = True
        self._build = build
        self._record = record
        self._arrived = arrived
        self._recorders: dict[Mode, Recorder | None] = {}
        self._leave_question: Scene | None = None

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def open(self, request: Request) -> None:
        self._show(self.scenes, self._build(request))

    def replace(self, request: Request) -> None:
        self._show(self.scenes[:-1], self._build(request))

    def back(self) -> None:
        self.return_to(self.scenes[-2])

    def is_over_main_screen(self, scene: object) -> bool:
        return scene in self.scenes[1:2]

    def home(self) -> None:
        self.return_to(self.scenes[0])

    def change_mode(self) -> None:
        warning = self._leave_warning
        if warning and self.scene is not self._leave_question:
            ask = confirm(N_("Leave the game?"), warning, Choice("leave", N_("Leave"), self.home))
            self.open(replace(ask, holds=lambda: self._leave_warning == warning))
            self._leave_question = self.scene
        else:
            self.home()

    def quit(self) -> None:
        self.running = False

    def return_to(self, scene: Scene) -> None:
        if scene is not self.scene:
            below = self.scenes[: self.scenes.index(scene)]
            self._show(below, scene, is_new=not self._is_in_sight(scene))

    def update(self, seconds: float, in_sight: bool) -> None:
        """While the window is out of sight, all stands still but a mode that runs in real time."""
        for scene in self.scenes[:-1]:
            if scene in self.scenes and scene.update_behind(seconds, self._is_in_sight(scene)):
                self.return_to(scene)
        if in_sight or (self.scene.mode and self.scene.mode.realtime):
            self.scene.update(seconds)
        else:
            self.scene.update_behind(seconds, in_sight=False)

    @property
    def _leave_warning(self) -> str:
        return next(filter(None, (scene.leave_warning for scene in self.scenes)), "")

    def _is_in_sight(self, scene: Scene) -> bool:
        return all(above.is_dialog for above in self.scenes[self.scenes.index(scene) + 1 :])

    def _show(self, below: list[Scene], top: Scene, is_new: bool = True) -> None:
        before, self.scenes[:] = list(self.scenes), [*below, top]
        for scene in reversed(before):
            if scene not in self.scenes:
                scene.leave()
        for mode in self._recorders.keys() - {scene.mode for scene in self.scenes}:
            mode.close()
            recorder = self._recorders.pop(mode)
            if recorder and mode.match.result is None:  # with its clock as it now stands
                recorder.save()
        if top.mode and top.mode not in self._recorders:
            self._recorders[top.mode] = self._record(top.mode)
            top.mode.start()
        for scene in self.scenes:
            scene.hover, scene.is_covered = None, scene is not top
        top.enter()
        self._arrived(is_new)
