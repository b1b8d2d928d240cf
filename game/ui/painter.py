"""Decides when a frame is drawn, and gathers its sprites from the scenes."""

from collections.abc import Iterator, Sequence

from game.ui.canvas import Canvas
from game.ui.scenes.scene import Scene
from game.ui.screen import Screen
from game.ui.sprites.compositor import Sprite
from game.ui.widgets.notices import Notices

_CALM_FRAME_SECONDS = 0.08
_BEHIND_A_DIALOG = 0.16


class Painter:
    def __init__(self, screen: Screen, scenes: Sequence[Scene], notices: Notices) -> None:
        """`scenes` is the live stack, with the top last."""
        self._screen = screen
        self._scenes = scenes
        self._notices = notices
        self._rehearsing: object = None
        self._rehearsal: Iterator[None] = iter(())
        self._lively_left = 0.0
        self._since_frame = 0.0

    @property
    def frame_due(self) -> bool:
        due = self._lively_left > 0 or self._since_frame >= _CALM_FRAME_SECONDS
        return due and not self._screen.minimised

    def wake(self, seconds: float = 1.0) -> None:
        """Asks for every frame to be drawn for a while."""
        self._lively_left = max(self._lively_left, seconds)

    def update(self, seconds: float) -> None:
        self._lively_left -= seconds
        self._since_frame += seconds
        self._screen.update(seconds)
        if self._screen.is_steady:
            self._rehearse()

    def draw(self) -> None:
        self._screen.show(*self.sprites())
        self._since_frame = 0.0

    def sprites(self) -> tuple[list[Sprite], list[Sprite]]:
        """Those of the scene behind a dialog, dimmed, and those of the scene on top."""
        behind = []
        if self._scenes[-1].is_dialog:
            canvas = Canvas(self._screen.art)
            next(s for s in reversed(self._scenes) if not s.is_dialog).draw(canvas)
            behind = [s._replace(alpha=round(s.alpha * _BEHIND_A_DIALOG)) for s in canvas.sprites]
        canvas = self._scenes[-1].lay_out()
        self._notices.draw(canvas)
        return behind, canvas.sprites

    def _rehearse(self) -> None:
        scene, art = self._scenes[-1], self._screen.art
        if self._rehearsing != (scene, art):
            self._rehearsing, self._rehearsal = (scene, art), scene.rehearse(Canvas(art))
        next(self._rehearsal, None)
