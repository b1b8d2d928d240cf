"""Everything that the game keeps in its data folder. Trouble with the disk becomes a notice."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
from platformdirs import user_data_path

from game.match.arcade import RunState
from game.match.match import ModeName
from game.match.names import clean_name, name_key, renamed
from game.match.recording import SavedGame
from game.match.roster import Roster
from game.storage.background import Background
from game.storage.folder import Folder
from game.storage.history import History
from game.storage.progress import Progress
from game.storage.saves import Saves
from game.storage.settings import Settings
from game.storage.settings_file import SettingsFile


class Store:
    """Opening it reads only the settings, and makes no file or folder."""

    def __init__(self, data_dir: Path | None) -> None:
        self.data_dir = data_dir or default_data_dir()
        self._folder = Folder(self.data_dir)
        self._settings_file = SettingsFile(self._folder)
        self.settings = self._settings_file.load()
        self.history = History(self._folder)
        self.names = self.history.names
        self.saves = Saves(self.data_dir, self._folder.notices)
        self.progress = Progress(self._folder)

    def load_in_background(self) -> None:
        """Reads the files that grow with every round, so that no click has to wait for one."""
        progress = self.progress
        files = progress.ratings_file, progress.deals_file, progress.puzzles_file
        Background(lambda _: import_module("filelock"), *(file.load for file in files))
        self.history.refresh()

    def change(self, **changes: Any) -> None:
        """Applies and saves new values for fields of `Settings`. A blank name is the default."""
        for name in changes.keys() & {"x_name", "o_name"}:
            changes[name] = clean_name(changes[name]) or getattr(Settings, name)
        before, self.settings = self.settings, replace(self.settings, **changes)
        self._settings_file.save(before, self.settings)

    def rename(self, name: str, becomes: str) -> None:
        """Corrects a player's name everywhere. An empty one forgets them."""
        becomes = clean_name(becomes)
        self.names.rename(self.history.renaming(name, becomes))
        self.history.refresh()
        for setting in ("x_name", "o_name"):
            if name_key(getattr(self.settings, setting)) == name_key(name):
                self.change(**{setting: becomes})
        self.change(players=renamed(self.settings.players, name, becomes))
        games = self.saves.games()[::-1]
        corrected = [_with_name(game, name, becomes) for game in games]
        if corrected != games:
            for game in corrected:  # all, and oldest first, so that Continue keeps its order
                self.saves.save(game)

    def end_run(self, run: RunState, initials: str | None = None) -> int | None:
        """Clears the saved run. With `initials`, it is entered first, and its rank returned."""
        rank = self.progress.add_high_score(initials, run.score, run.stage) if initials else None
        self.saves.clear(ModeName.ARCADE)
        return rank

    def take_notices(self) -> list[str]:
        """The sentences that the player has not been shown yet."""
        return self._folder.notices.take()

    def close(self) -> None:
        """Tries once more to save whatever the disk has refused."""
        self._folder.retry()
        self.saves.flush()


def _with_name(game: SavedGame, name: str, becomes: str) -> SavedGame:
    if game.couch is None:
        return game
    roster = Roster(game.couch.everyone)
    if player := roster.named(name):
        roster.rename(player.id, "" if roster.named(becomes) not in (None, player) else becomes)
    everyone = tuple(roster.everyone.values())
    return replace(game, couch=msgspec.structs.replace(game.couch, everyone=everyone))


def default_data_dir() -> Path:
    return user_data_path("ttt-infinite", appauthor=False)
