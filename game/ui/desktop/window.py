"""The window: where it opens, fullscreen, its title, and whether the display may sleep."""

import math
import warnings
from typing import ClassVar, NamedTuple, cast

import pygame
from pygame._sdl2 import video

from game.i18n import _
from game.ui import theme
from game.ui.desktop import system
from game.ui.svg import load_svg

_SHARE_OF_MONITOR = 0.8
_ICON_PIXELS = 128
_PROBE_SIZE = (320, 200)
_SETTLE_SECONDS = 0.25

Pair = tuple[int, int]


class NoDisplay(Exception):
    """There is nowhere to show a window."""


class Placement(NamedTuple):
    """The size and the position are those that it has when neither maximised nor fullscreen."""

    size: Pair | None = None
    position: Pair | None = None
    maximised: bool = False


class Window:
    # pygame hands this object out with events, but keeps no reference to it, so it must not die.
    _native: ClassVar[video.Window]

    def __init__(self, size: Pair | None, fullscreen: bool, last: Placement | None = None) -> None:
        """Opens as it was `last` left, as far as that fits. A `size` is taken as it is."""
        system.configure_sdl()
        try:
            pygame.display.init()
        except pygame.error as error:
            raise NoDisplay(str(error)) from None
        pygame.font.init()
        pygame.display.set_caption(theme.TITLE)
        pygame.display.set_icon(load_svg("icon", _ICON_PIXELS))
        pygame.display.set_allow_screensaver(True)
        self.fullscreen = False
        self._restored = self._in_front = self._awake = self._calling = False
        self._until_settled: float | None = None
        self._placement = self._open(size, last or Placement())
        self._native.show()
        self._move_back()  # again, for only now does SDL know the height of the title bar
        if fullscreen:
            self.toggle_fullscreen()
        elif self._placement.maximised:
            self._native.maximize()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def placement(self) -> Placement:
        self._note_placement()
        return self._placement

    def toggle_fullscreen(self) -> None:
        """Borderless, on the monitor that the window is on.

        `set_mode` would change the primary monitor's video mode instead, in pygame.
        """
        self._note_placement()
        self.fullscreen, self._restored = not self.fullscreen, False
        if self.fullscreen:
            self._native.set_fullscreen(desktop=True)
        else:
            self._native.set_windowed()
            if self._placement.maximised:  # SDL undid that, and the old position is lost with it
                self._move_back()
                self._native.maximize()

    def handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWFOCUSLOST:
                self._in_front = event.type == pygame.WINDOWFOCUSGAINED
            case pygame.WINDOWMAXIMIZED if not self.fullscreen:
                self._placement, self._restored = self._placement._replace(maximised=True), False
            case pygame.WINDOWRESTORED if not self.fullscreen:
                self._restored = True
            case pygame.WINDOWMOVED | pygame.WINDOWSIZECHANGED:
                # The news that this was a maximising may be yet to come.
                self._until_settled = _SETTLE_SECONDS

    def update(self, seconds: float) -> None:
        if self._until_settled is not None:
            self._until_settled -= seconds
            if self._until_settled <= 0:
                self._until_settled = None
                self._note_placement()

    def keep_awake(self, awake: bool) -> None:
        if awake != self._awake:
            self._awake = awake
            pygame.display.set_allow_screensaver(not awake)

    def call_player(self, wanted: bool) -> None:
        """While the player is `wanted` and is in another window, the title says so."""
        calling = wanted and not self._in_front
        if calling != self._calling:
            self._calling = calling
            # Translators: the window's title, while the player is in another window.
            title = _("Your turn - {game}", game=theme.TITLE) if calling else theme.TITLE
            pygame.display.set_caption(title)

    def _open(self, size: Pair | None, last: Placement) -> Placement:
        """Makes the window, hidden as yet, and says where it belongs."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # pygame-ce deprecates the one way that both have
            pygame.display.set_mode(_PROBE_SIZE, pygame.RESIZABLE | pygame.HIDDEN)
            Window._native = video.Window.from_display_module()
        was_at = pygame.Rect(last.position or (0, 0), last.size or (1, 1))
        monitor = max(self._monitors(), key=lambda each: math.prod(each.clip(was_at).size))
        area = _centred(size, monitor) if size else _fit(last, monitor)
        self._native.size, self._native.position = area.size, area.topleft
        return Placement(area.size, area.topleft, last.maximised and not size)

    def _move_back(self) -> None:
        assert self._placement.position
        self._native.position = self._placement.position

    def _monitors(self) -> list[pygame.Rect]:
        """pygame tells only their sizes. Centring the window on each shows where it lies."""
        monitors = []
        for index, size in enumerate(pygame.display.get_desktop_sizes()):
            self._native.position = (video.WINDOWPOS_CENTERED | index,) * 2
            monitors.append(_centred(size, self._area()))
        return monitors

    def _area(self) -> pygame.Rect:
        return pygame.Rect(cast(Pair, self._native.position), cast(Pair, self._native.size))

    def _note_placement(self) -> None:
        area, last = self._area(), self._placement
        # A maximised window is "restored" from the taskbar too, and then keeps its size.
        shrunk = self._restored and area.size == last.size
        if not self.fullscreen and (shrunk or not last.maximised):
            self._placement = Placement(area.size, area.topleft)


def _fit(last: Placement, monitor: pygame.Rect) -> pygame.Rect:
    """The window as it was left, moved onto the monitor. If it is too big, a new one."""
    if not last.size or last.size[0] > monitor.width or last.size[1] > monitor.height:
        scale = _SHARE_OF_MONITOR * min(monitor.width / 16, monitor.height / 9)
        return _centred((round(16 * scale), round(9 * scale)), monitor)
    if last.position and monitor.colliderect(last.position, last.size):
        return pygame.Rect(last.position, last.size).clamp(monitor)
    return _centred(last.size, monitor)


def _centred(size: Pair, on: pygame.Rect) -> pygame.Rect:
    area = pygame.Rect((0, 0), size)
    area.center = on.center
    return area
