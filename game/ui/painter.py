"""Gathers the scenes' sprites for the screen, and decides how often to ask for them.

Describing a scene is most of what a quiet frame would cost. So it is done at every step only
after `wake`, and for as long as each description differs from the last. At rest it is done a few
times a second, or once a second if the scenes are idle, and when a countdown is due. In between,
only sprites with a `Fade` change.

It also decides when pictures are baked. What is on show comes first, and what the top scene says
is coming gets a little time after each frame.
"""

import math
from collections.abc import Sequence
from itertools import chain

import pygame

from game.ui.render.canvas import Canvas, Drawing
from game.ui.render.compositor import Sprite, painted
from game.ui.scenes.scene import Scene
from game.ui.screen import Screen
from game.ui.widgets.banners import Banners

_AT_REST_SECONDS = 0.25  # between descriptions
_IDLE_SECONDS = 1.0  # the same, while the scenes only wait for input
_AFTER_A_CHANGE_SECONDS = 0.1  # the slow end of a movement can stay on one pixel for a few steps
_BEHIND_A_DIALOG = 0.16

_Layers = tuple[list[Sprite], list[Sprite], list[Sprite]]  # backdrop, behind a dialog, top scene


class Painter:
    def __init__(self, screen: Screen, scenes: Sequence[Scene], banners: Banners) -> None:
        """`scenes` is the live stack, with the top last."""
        self._screen = screen
        self._scenes = scenes
        self._banners = banners
        self._behind = self._front = Canvas(screen.art)
        self._awake_left = 0.0
        self._until_stale = 0.0
        self._coming: list[Drawing] = []
        self._situation: object = None  # in which the top scene listed what is coming

    @property
    def idle_for(self) -> float:
        """For how many seconds the loop can put off its updates, unless there is input."""
        if self._awake_left > 0 or not self._scenes_are_idle:
            return 0.0
        if self._screen.minimised:
            return _IDLE_SECONDS
        return 0.0 if self._coming or self._screen.art.has_backlog else max(0.0, self._until_stale)

    @property
    def _scenes_are_idle(self) -> bool:
        return all(scene.is_idle for scene in self._scenes)

    def wake(self, seconds: float = 0.5) -> None:
        """Something has happened. Whatever starts to move within this time is drawn to its end."""
        self._awake_left = max(self._awake_left, seconds)

    def update(self, seconds: float) -> None:
        self._awake_left -= seconds
        self._until_stale -= seconds
        self._screen.update(seconds)
        if not self._screen.is_steady:
            self.wake(_AFTER_A_CHANGE_SECONDS)

    def refresh(self) -> None:
        """Brings the window up to date with as little work as will do."""
        if self._screen.minimised:
            return
        art = self._screen.art
        art.limit(1 if self._scenes[-1].allows_late_pictures else math.inf)
        if self._awake_left > 0 or self._until_stale <= 0:
            self.draw()
        else:
            self.show_fades()
        if self._screen.is_steady and not art.is_behind:
            self._bake_ahead()

    def show_fades(self, since_update: float = 0) -> None:
        if (self._front.fades or self._behind.fades) and not self._screen.minimised:
            self._screen.show(*self._last_described(since_update))

    def draw(self) -> None:
        """Describes the scenes afresh, and shows them."""
        expected, described = self._last_described(), self._describe()
        if described != expected or self._screen.art.is_behind:
            self.wake(_AFTER_A_CHANGE_SECONDS)
        rest = _IDLE_SECONDS if self._scenes_are_idle else _AT_REST_SECONDS
        self._until_stale = min(rest, self._front.good_for, self._behind.good_for)
        self._screen.show(*described)

    def picture(self) -> pygame.Surface:
        """The whole screen, painted from nothing and apart from the window."""
        return painted(self._screen.art.size, list(chain(*self._describe())))

    def _describe(self) -> _Layers:
        self._behind = Canvas(self._screen.art)
        if self._scenes[-1].is_dialog:
            next(s for s in reversed(self._scenes) if not s.is_dialog).draw(self._behind)
        self._front = self._scenes[-1].lay_out()
        self._banners.draw(self._front)
        return self._last_described()

    def _last_described(self, since_update: float = 0) -> _Layers:
        behind = self._behind.sprites_now()  # a scene that is idle and covered is paused
        dimmed = [s._replace(alpha=round(s.alpha * _BEHIND_A_DIALOG)) for s in behind]
        return self._front.backdrop, dimmed, self._front.sprites_now(since_update)

    def _bake_ahead(self) -> None:
        scene, art = self._scenes[-1], self._screen.art
        match = scene.mode and scene.mode.match
        situation = scene, art, match and (match.boards, match.result)
        if situation != self._situation:
            self._situation, self._coming = situation, scene.coming()
        elif self._coming:
            art.limit(0)  # so all that is drawn goes into the backlog
            self._coming.pop(0)(Canvas(art))
            art.limit(math.inf)
        else:
            art.work_on_backlog()
