"""Someone at a real window, who knows the game only by its keys, its board and its event stream."""

import json
import subprocess
import sys
import time

from tests.desktop import Desktop, eventually
from tests.namespaces import PATIENCE, ROOT

WINE = ROOT / ".ci" / "wine"
ROUND = "2758913675421"
RESULT_SECONDS = 3  # a result ignores keys at first, so that a hurried one cannot skip it


class Player(Desktop):
    """`program` is the command that starts the game on `host`. Its files go into `folder`."""

    def __init__(self, host, folder, *program):
        super().__init__()
        self.host, self.folder = host, folder
        self._program = ["env", f"--chdir={folder}", *program]

    def command(self, *arguments):
        return self.host.command(*self._program, *arguments)

    def ask(self, *arguments, typed=""):
        """Runs a command to its end."""
        options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
        return subprocess.run(self.command(*arguments), input=typed, env=self.env, **options)

    def open(self, *arguments):
        options = ["--events", "--data-dir", "data", "--size", "960x540", *arguments]
        game = self.host.start(*self._program, *options, env=self.env)
        game.expect("ready")
        # Under Wine, a window is active for a moment before it takes the keyboard.
        eventually(lambda: self.window() == self.run("xdotool", "getwindowfocus").strip())
        return game

    def close_window(self, game):
        self.run("wmctrl", "-c", ":ACTIVE:")
        assert game.finish() == 0

    def history(self):
        lines = self.ask("history", "--json", "--data-dir", "data").stdout.splitlines()
        return [json.loads(line)["moves"] for line in lines]

    def play_both_sides(self, game, cells):
        """By the mouse and the keys in turn."""
        for ply, cell in enumerate(cells):
            (self.key if ply % 2 else self.click_cell)(cell)
            assert game.expect("moved")["cell"] == int(cell)

    def play_online(self, game, rounds):
        """Takes the first free cell each time, and returns the rounds as they ended."""
        side = game.expect("connected")["side"]
        for number in range(rounds):
            if number:
                time.sleep(RESULT_SECONDS)
                self.key("Return")
            event, free = game.expect("round_started"), set(range(1, 10))
            is_our_turn = event["starter"] == side
            while event["event"] != "round_over":
                if is_our_turn:
                    self.key(min(free))
                event = game.expect("moved", "round_over")
                free ^= {event.get("cell"), event.get("vacated")} - {None}
                is_our_turn = not is_our_turn
        return game.all("round_over")


def start_bot(host, *arguments, env=None):
    """An opponent on Linux, from the source, who wins every round in a few moves."""
    bot = [sys.executable, "-m", "game", "bot", "--level", "perfect", "--delay", "0.1"]
    return host.start(*bot, *arguments, env=env)
