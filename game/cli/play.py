"""The game itself: wires the window, the store and the event stream to the loop."""

from __future__ import annotations

import argparse
import os
import signal
import sys
from typing import TYPE_CHECKING

from game.cli.failure import CommandFailed
from game.match.match import Match, Mode
from game.storage.store import Store

if TYPE_CHECKING:
    from game.ui.app import App


def run(args: argparse.Namespace) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # standard output is the event stream's
    # pygame would import this if it could, which is slow and prints a warning. It can do without.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
    from game.ui import loop
    from game.ui.app import App, Launch
    from game.ui.desktop.window import NoDisplay, Placement, Window

    store = Store(args.data_dir)
    settings = store.settings
    wants_window = args.windowed or args.size is not None
    fullscreen = args.fullscreen or (settings.fullscreen and not wants_window)
    last = Placement(settings.window_size, settings.window_position, settings.window_maximised)
    try:
        window = Window(args.size, fullscreen, last)
    except NoDisplay as error:
        raise CommandFailed(f"there is no display to open a window on ({error})") from None

    launch = Launch(args.seed, args.mute, args.interface, args.broker)
    if args.events:
        from game.cli import stream

        launch = launch._replace(listener=stream.print_event)
    app = App(window, store, launch)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: app.quit())
    try:
        match = _open_first_scene(app, args)
        app.draw()
        if args.events:
            stream.print_ready()
        if match:  # only now, so that `ready` is the stream's first line
            match.start()
        loop.run(app)
    finally:
        app.close()
    return 0


def _open_first_scene(app: App, args: argparse.Namespace) -> Match | None:
    """Goes where the arguments say. Returns an offline match, which has yet to be started."""
    if args.mode:
        from game.ui.scenes.offline import OfflineScene

        level = args.level if args.mode is Mode.COMPUTER else None
        scene = OfflineScene(app, args.rules, args.first_to, level)
        app.push(scene)
        return scene.match
    if args.join or args.host is not None:
        from game.ui.scenes.connecting import host_game, join_game
        from game.ui.scenes.lobby import LobbyScene

        app.push(LobbyScene(app))
        if args.join:
            join_game(app, args.join)
        else:
            host_game(app, args.rules, args.first_to, args.host or None)
    elif args.given:  # with no mode, they fill in the set-up cards
        choices = {name: getattr(args, name) for name in args.given}
        if rules := choices.pop("rules", None):
            choices.update(local_rules=rules, computer_rules=rules, online_rules=rules)
        app.change(**choices)
    return None
