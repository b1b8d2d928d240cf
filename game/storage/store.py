"""Everything that the game keeps in its data folder. Trouble with the disk becomes a notice."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from game.ai.deals import Deal
from game.match.names import clean_name, name_key, renamed
from game.match.recording import FinishedRound, RunState, SavedGame
from game.storage import disk, earlier, players, rounds, saves, scores, writer
from game.storage.database import Database
from game.storage.location import default_data_dir
from game.storage.notices import FileNotices
from game.storage.progress import Progress
from game.storage.records import Records
from game.storage.scores import HighScore
from game.storage.settings import Settings
from game.storage.settings_file import SettingsFile


class Step(NamedTuple):
    """All that one event of a match changes. It is saved as one transaction."""

    before: SavedGame | None = None  # what this copy of the game saved last
    game: SavedGame | None = None  # None if there is nothing left to continue
    was_played: bool = True  # or else the save only changes if no other copy has changed it
    finished: FinishedRound | None = None
    undone: str = ""  # the id of a round whose result was taken back


class Store:
    """Opening it makes no file or folder, unless an earlier release's files have to be imported."""

    def __init__(self, data_dir: Path | None) -> None:
        writer.wait()
        self.data_dir = data_dir or default_data_dir()
        self._notices = FileNotices()
        self._settings_file = SettingsFile(self.data_dir, self._notices)
        self.settings = self._settings_file.load()
        self._database = Database(self.data_dir, self._notices)
        self.players = players.Players(self._database)
        self.saves = saves.Saves(self._database)
        self.records = Records(self._database)
        self.imported_share: Callable[[], float] | None = None  # if there is an import
        if earlier.find(self.data_dir):
            self._import_earlier_files()

    @property
    def is_busy(self) -> bool:
        """Whether a read would have to wait for a write."""
        return writer.is_busy()

    def progress(self, name: str | None = None) -> Progress:
        """By default, that of the player of "Your name"."""
        return Progress(self._database, name or self.settings.x_name)

    def change(self, **changes: Any) -> None:
        """Applies and saves new values for fields of `Settings`. A blank name is the default."""
        for name in changes.keys() & {"x_name", "o_name"}:
            changes[name] = clean_name(changes[name]) or getattr(Settings, name)
        before, self.settings = self.settings, replace(self.settings, **changes)
        if self.settings != before:
            save = partial(self._settings_file.save, before, self.settings)
            self._database.write(lambda sql: save())  # whose lock keeps other copies out

    def commit(self, step: Step) -> None:
        self._retry_settings()
        self._database.write(partial(_commit, step=step, now=datetime.now().astimezone()))

    def record(self, finished: FinishedRound) -> None:
        """For a round that no recorder has heard. The same id again is still one round."""
        self.commit(Step(finished=finished))

    def after_saving(self, announce: Callable[[], object]) -> None:
        """Calls it on another thread, once a kill can no longer lose what has happened so far."""
        writer.submit(announce)

    def top_ten(self) -> list[HighScore]:
        return self._database.read(scores.top_ten)

    def end_run(self, run: RunState, owner: str, initials: str = "") -> None:
        """Deletes the saved run. With `initials`, it goes into the top ten."""
        entry = HighScore(initials, run.score, run.stage, date.today(), run.won, run.id or None)

        def end(sql: Connection) -> None:
            if initials:
                scores.add_score(sql, players.find_or_add(sql, owner), entry)
            saves.end_run(sql, run.id, run.score)

        self._database.write(end)

    def deals(self) -> list[Deal]:
        return self._database.read(scores.deals)

    def record_deal(self, deal: Deal) -> None:
        self._database.write(partial(scores.add_deal, deal=deal))

    def rename(self, name: str, becomes: str) -> None:
        """Everywhere at once. If another player has the new name, the two become one."""
        self._rename_in_settings(name, becomes)
        self._database.write(partial(players.rename, name=name, becomes=clean_name(becomes)))

    def forget(self, name: str) -> None:
        """Erases the name from every file, and deletes the `old_files`, which may also hold it."""
        self._rename_in_settings(name, "")
        if name_key(name)[:1] == name_key(self.settings.initials)[:1]:
            self.change(initials=Settings.initials)
        self._database.write(partial(players.forget, name=name), then=self._erase_traces)

    def old_files(self) -> list[Path]:
        """Those that were imported or set aside. The game never reads them again."""
        patterns = earlier.KEPT_IN, f"*.{disk.SET_ASIDE}-*"
        return [path for pattern in patterns for path in self.data_dir.glob(pattern)]

    def take_notices(self) -> list[str]:
        """The sentences that the player has not been shown yet."""
        return self._notices.take()

    def close(self) -> None:
        """Tries once more to save whatever the disk has refused, and renews the backup."""
        self._retry_settings()
        self._database.close()

    def _retry_settings(self) -> None:
        if self._settings_file.has_unsaved:
            self._database.write(lambda sql: self._settings_file.save(self.settings, self.settings))

    def _import_earlier_files(self) -> None:
        from game.storage.earlier.importer import Importer  # most launches never need it

        importer = Importer(self.data_dir, self.settings.x_name, self._notices)
        self.imported_share = lambda: importer.share
        self._database.write(importer.run, then=lambda sql: importer.move_files())

    def _rename_in_settings(self, name: str, becomes: str) -> None:
        settings = {"x_name": self.settings.x_name, "o_name": self.settings.o_name}
        theirs = [key for key, each in settings.items() if name_key(each) == name_key(name)]
        listed = renamed(self.settings.players, name, clean_name(becomes))
        self.change(players=listed, **dict.fromkeys(theirs, becomes))

    def _erase_traces(self, sql: Connection) -> None:
        for path in self.old_files():
            (shutil.rmtree if path.is_dir() else disk.remove)(path)
        self._database.erase_traces(sql)


def _commit(sql: Connection, step: Step, now: datetime) -> None:
    before, game = step.before, step.game
    if step.undone:
        rounds.take_back(sql, step.undone)
    if step.finished:
        rounds.record(sql, step.finished, now)
    if before and not (game and game.snapshot.id == before.snapshot.id):
        is_over = step.finished is not None
        saves.delete(sql, before.snapshot.id, None if is_over else before.revision)
    if game and step.was_played:
        saves.put(sql, game)
    elif game and before:
        saves.update(sql, game, before.revision)
