"""The game itself: wires the window, the store and the event stream to the loop."""

import argparse
import signal
from dataclasses import replace
from functools import partial

from game.cli import stream
from game.cli.failure import CommandFailed
from game.match.events import Event
from game.match.match import ModeName
from game.match.modes.requests import Play
from game.storage.settings import length_setting
from game.storage.store import Store
from game.training.computer import ComputerMode
from game.ui import loop
from game.ui.app import App
from game.ui.desktop.window import NoDisplay, Placement, Window
from game.ui.requests import Page
from game.ui.services import Launch


def run(args: argparse.Namespace) -> int:
    store = Store(args.data_dir)
    settings = store.settings
    wants_window = args.windowed or args.size is not None
    fullscreen = args.fullscreen or (settings.fullscreen and not wants_window)
    last = Placement(settings.window_size, settings.window_position, settings.window_maximised)
    try:
        window = Window(args.size, fullscreen, last)
    except NoDisplay as error:
        raise CommandFailed(f"there is no display to open a window on ({error})") from None

    events = _Events(args.events, store)
    launch = Launch(args.seed, args.mute, args.interface, args.brokers, events.hear, args.language)
    app = App(window, store, launch)
    for number in signal.valid_signals():
        if signal.getsignal(number) is signal.default_int_handler:  # finish the frame first
            signal.signal(number, lambda *_: app.router.quit())
    try:
        _open_first_scene(app, args)
        app.draw()
        events.ready()
        loop.run(app)
    finally:
        app.close()
    return 0


class _Events:
    """Holds events back until the first frame, so that `ready` is the stream's first line.

    Each also waits until what it tells of has been saved.
    """

    def __init__(self, wanted: bool, store: Store) -> None:
        self._store = store
        self._wanted = wanted
        self._held: list[Event] | None = []

    def hear(self, event: Event) -> None:
        if self._held is not None:
            self._held.append(event)
        elif self._wanted:
            self._store.after_saving(partial(stream.print_event, event))

    def ready(self) -> None:
        held, self._held = self._held or [], None
        if self._wanted:
            stream.print_ready()
        for event in held:
            self.hear(event)


def _open_first_scene(app: App, args: argparse.Namespace) -> None:
    ui = app.ui
    if args.phones or args.mode is ModeName.LOCAL:
        names = args.players or (() if args.phones else replace(ui.settings, players=()).couch)
        roster = ui.tables.roster_of(names, args.helpers)
        open_table = ui.tables.open_lobby if args.phones else ui.tables.play_locally
        ui.nav.open(open_table(roster.players, args.terms, args.party))
    elif args.mode:
        ui.nav.open(Play(ComputerMode(args.terms, args.level, ui.context)))
    elif args.join:
        ui.nav.open(Page.ONLINE)
        ui.nav.open(ui.tables.join(args.join))
    elif args.host is not None:
        ui.nav.open(Page.ONLINE)
        party = args.party if "party" in args.given else None
        ui.nav.open(ui.tables.host(args.terms, party, args.host or None))
    elif args.given:  # with no mode, they fill in the set-up cards
        choices = {name: getattr(args, name) for name in args.given}
        if rules := choices.pop("rules", None):
            choices.update(local_rules=rules, computer_rules=rules, online_rules=rules)
        if "first_to" in choices:
            choices[length_setting(choices.get("party"))] = choices.pop("first_to")
        ui.change(**choices)
