"""What every scene is handed: the store, sound, banners and the way to other screens."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from game.ai.deals import Dealer
from game.i18n import N_
from game.match.events import Listener
from game.match.modes.mode import Context, News
from game.match.modes.requests import CopyText
from game.match.names import MAX_NAME, chosen, name_key
from game.match.tips import Tips
from game.storage.setting_types import WINDOW_SIDES
from game.storage.settings import Settings
from game.storage.store import Store
from game.ui.audio.cues import ALERT_CUES, Cue
from game.ui.audio.speaker import Speaker
from game.ui.controls import Choice
from game.ui.desktop import clipboard
from game.ui.input.devices import Devices
from game.ui.input.intents import Action, KeyboardMode
from game.ui.language import apply_language
from game.ui.requests import EnterText, Navigator
from game.ui.screen import Screen
from game.ui.widgets.banners import Banners

if TYPE_CHECKING:
    from game.net.address import Broker
    from game.ui.tables import Tables


class Launch(NamedTuple):
    """What the command line decides for this run only."""

    seed: int | None = None
    muted: bool = False
    interface: str | None = None
    brokers: tuple[Broker, ...] = ()
    listener: Listener = lambda event: None
    language: str | None = None


class Services:
    def __init__(
        self,
        nav: Navigator,
        store: Store,
        screen: Screen,
        banners: Banners,
        wake: Callable[[], None],
        launch: Launch,
    ) -> None:
        self.nav = nav
        self.store = store
        self.screen = screen
        self.banners = banners
        self.wake = wake  # for a change on the screen that no input caused
        self.launch = launch
        self.speaker = Speaker(launch.muted)
        self.random = Random(launch.seed)
        self.devices = Devices()
        dealer = Dealer(self.random, store.deals, store.record_deal)
        self.context = Context(
            lambda: store.settings,
            self.random,
            dealer,
            lambda name, rules: store.progress(name).ratings(rules),
            store.players.face_of,
            store.records.who_leads,
            store.players.sight_of,
            store.players.remember_sight,
        )
        self._tips: dict[str, Tips] = {}
        self.speak(launch.language or store.settings.language)

    @cached_property
    def tables(self) -> Tables:
        """Loaded after the first frame, unless the command line asks for more than the title."""
        from game.ui.tables import Tables

        given = self.launch.interface, self.launch.brokers, self.launch.listener
        return Tables(self.store, self.context, *given, self.banners.add)

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def tips(self) -> Tips:
        """Those of the player of "Your name"."""
        if (name := self.settings.x_name) not in self._tips:
            progress = self.store.progress(name)
            self._tips[name] = Tips(progress.tips(), progress.record_tip)
        return self._tips[name]

    def who_plays(self) -> EnterText:
        """Asks whose games against the computer, arcade runs and puzzles the next ones are."""
        name = chosen(self.settings.x_name)
        others = [each for each in self.store.players.recent() if name_key(each) != name_key(name)]
        # Translators: a button: play without giving a name.
        no_name = Choice("remove", N_("No Name"), partial(self._play_as, "")) if name else None
        return EnterText(N_("Who plays?"), name, MAX_NAME, self._play_as, str, others, no_name)

    def _play_as(self, name: str) -> None:
        self.store.players.remember(name, self.settings.x_name)
        self.change(x_name=name)

    def change(self, **changes: Any) -> None:
        """Applies settings at once, and remembers them."""
        self.store.change(**changes)
        if "language" in changes:
            self.speak(self.settings.language)
        self.speaker.set_volumes(self.settings.effects_volume, self.settings.music_volume)
        self.screen.rebake(self.settings.high_contrast)

    def speak(self, language: str) -> None:
        self.language = language  # as chosen, in Settings or on the command line
        self.banners.add(*apply_language(language))

    def sound(self, cue: Cue) -> None:
        self.speaker.play(cue)

    def announce(self, news: News, shows_text: bool) -> None:
        self.wake()
        if news.alert:
            self.sound(ALERT_CUES[news.alert])
        if news.text and shows_text:
            self.banners.answer(news.text)

    def caption(self, action: Action, listening: KeyboardMode = KeyboardMode.SHORTCUTS) -> str:
        """The action's key or button, on the device that was used last."""
        return self.devices.caption(action, self.settings.keys, listening)

    def copy(self, request: CopyText) -> None:
        if clipboard.copy(request.text):
            self.banners.answer(request.confirmation)
        else:
            self.banners.answer(N_("There is no clipboard to copy to."))

    @property
    def fullscreen(self) -> bool:
        return self.screen.window.fullscreen

    def toggle_fullscreen(self) -> None:
        self.screen.window.toggle_fullscreen()
        self.screen.invalidate()
        self.screen.rebake()
        self.remember_window()

    def remember_window(self) -> None:
        size, position, maximised = self.screen.window.placement
        now = {
            "fullscreen": self.fullscreen,
            "window_size": size and tuple(max(side, WINDOW_SIDES.start) for side in size),
            "window_position": position,
            "window_maximised": maximised,
        }
        if any(getattr(self.settings, name) != value for name, value in now.items()):
            self.store.change(**now)
