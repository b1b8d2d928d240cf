"""Everything that the game keeps in its data folder. Trouble with the disk becomes a notice.

What touches several files is written in an order that a kill can stop at any point. Opening the
store finishes it.
"""

from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from game.ai.opponent import Level
from game.i18n import N_
from game.match.arcade import RunState
from game.match.match import ModeName
from game.match.names import clean_name, name_key, renamed
from game.match.recording import SavedGame, Slot
from game.match.records.stored_round import StoredRound
from game.match.roster import Role, Roster
from game.storage import disk, fields
from game.storage.background import Background
from game.storage.encoding import to_text
from game.storage.folder import Folder
from game.storage.history import History
from game.storage.location import default_data_dir
from game.storage.names import NameChange
from game.storage.progress import Progress
from game.storage.saves import Saves
from game.storage.settings import Settings
from game.storage.settings_file import SettingsFile


class Store:
    """Opening it reads only the small files, and makes no file or folder."""

    def __init__(self, data_dir: Path | None) -> None:
        self.data_dir = data_dir or default_data_dir()
        self._folder = Folder(self.data_dir)
        self._renaming = self.data_dir / "renaming.json"
        self._settings_file = SettingsFile(self._folder)
        self.settings = self._settings_file.load()
        self.history = History(self._folder)
        self.names = self.history.names
        self.progress = Progress(self._folder)
        results = self.history.file, self.progress.ratings_file, self.progress.scores_file
        self.saves = Saves(self._folder, after=[file.path for file in results])
        self._finish_what_was_begun()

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

    def record(self, stored: StoredRound) -> None:
        """Adds a result to the history and the rating. Adding it twice does no harm."""
        self.history.append(stored)
        if stored.level is Level.ADAPTIVE and not (stored.assisted or stored.undone):
            self.progress.rate_round(stored.rules, stored.winner is stored.side, stored.round_id)
        if stored.mode is ModeName.LOCAL:
            self.names.remember(*stored.everyone or stored.names)

    def end_run(self, run: RunState, initials: str | None = None) -> int | None:
        """Clears the saved run. With `initials`, it is entered first, and its rank returned."""
        rank = None
        if initials:
            rank = self.progress.add_high_score(initials, run.score, run.stage, run.won, run.id)
        self._clear_run(run.id, run.score)
        return rank

    def rename(self, name: str, becomes: str) -> None:
        """Changes a player's name everywhere or, if the disk refuses, nowhere.

        An empty name forgets them. The line in names.jsonl is what makes the change, and
        renaming.json, which is written first, stands until the other files have followed.
        """
        change = self.history.renaming(name, becomes)
        note = partial(disk.replace, self._renaming, msgspec.json.encode(change), durable=True)
        if self._folder.try_now(self._renaming, note):
            self.names.try_renaming(change)
        if not self._finish_renaming(change):
            self._folder.notices.repeat(N_("The name is unchanged, since it could not be saved."))
        self.history.refresh()

    def take_notices(self) -> list[str]:
        """The sentences that the player has not been shown yet."""
        return self._folder.notices.take()

    def close(self) -> None:
        """Tries once more to save whatever the disk has refused."""
        self._folder.retry()

    def _finish_what_was_begun(self) -> None:
        self.saves.finish_recording(self.record)
        saved = self.saves.get(ModeName.ARCADE)
        if listed := saved and saved.arcade and self.progress.score_of(saved.arcade.id):
            self._clear_run(listed.run_id, listed.score)
        try:
            if note := disk.read_small(self._renaming):
                self._finish_renaming(fields.convert(fields.parse(to_text(note)), NameChange))
        except (ValueError, OSError) as error:
            self._folder.notices.cannot_read(self._renaming, error)

    def _clear_run(self, run_id: str, score: int) -> None:
        """Unless another copy of the game has saved another run, or taken this one further."""
        saved = self.saves.get(ModeName.ARCADE)
        if saved and saved.arcade and saved.arcade.id == run_id and saved.arcade.score <= score:
            self.saves.clear(Slot.ARCADE)

    def _finish_renaming(self, change: NameChange) -> bool:
        """Returns whether names.jsonl has the change, without which nothing else is changed."""
        name, becomes, is_made = change.name, change.becomes, change in self.names.renames()
        if is_made:
            settings = {"x_name": self.settings.x_name, "o_name": self.settings.o_name}
            theirs = [key for key, each in settings.items() if name_key(each) == name_key(name)]
            players = renamed(self.settings.players, name, becomes)
            self.change(players=players, **dict.fromkeys(theirs, becomes))
            self.saves.rewrite(partial(_with_name, name=name, becomes=becomes))
        others = [self._settings_file.path, *self.saves.paths]
        self._folder.write(self._renaming, partial(disk.remove, self._renaming), after=others)
        return is_made


def _with_name(game: SavedGame, name: str, becomes: str) -> SavedGame:
    """A player whose new name is empty, or another player's, gets a number."""
    if game.couch is None:
        return game
    roster = Roster(game.couch.everyone)
    if player := roster.named(name):
        roster.rename(player.id, "" if roster.named(becomes) not in (None, player) else becomes)
    everyone = tuple(
        msgspec.structs.replace(each, name=becomes)
        if each.role is Role.GONE and name_key(each.name) == name_key(name)
        else each
        for each in roster.everyone.values()
    )
    return msgspec.structs.replace(
        game, couch=msgspec.structs.replace(game.couch, everyone=everyone)
    )
