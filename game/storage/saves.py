"""The unfinished games that Continue resumes, each replaced at every move.

There are four slots, each a file: a match for two, a party, the computer and the arcade. The files
of earlier releases have other names, so that those releases never write over today's games. A game
in one of theirs is offered too, until its slot is next saved to. But the arcade offers one run
only, so an earlier release's run waits until today's has ended.
"""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from game.match.match import ModeName
from game.match.recording import SavedGame, Slot
from game.match.records.stored_round import StoredRound
from game.storage import disk, fields, first_saves, save_file
from game.storage.encoding import to_text
from game.storage.folder import Folder
from game.storage.notices import NewerVersion
from game.storage.save_file import Save, SaveEncoder


class Saves:
    def __init__(self, folder: Folder, after: Collection[Path]) -> None:
        """No save is changed while one of the files in `after` has lines that are unsaved."""
        self._folder = folder
        self._after = after
        self._slots = {slot: folder.path / f"save-{slot.value}.json" for slot in Slot}
        self._old_paths = [folder.path / name for name in first_saves.FILE_NAMES]
        self.paths = [*self._slots.values(), *self._old_paths]
        self._encoder = SaveEncoder()
        self._decoded: dict[Path, tuple[bytes, Save]] = {}  # what each file held last
        self._unsaved: dict[Path, Save] = {}  # oldest first

    def games(self) -> list[SavedGame]:
        """The one that was played last comes first."""
        games: dict[object, SavedGame] = {}
        for path in [*reversed(self._unsaved), *sorted(self.paths, key=_changed_at, reverse=True)]:
            if (game := self._load(path).game) and not self._must_wait(game):
                games.setdefault(game.snapshot.id or path, game)  # a kill can leave it in two files
        return list(games.values())

    def get(self, mode: ModeName) -> SavedGame | None:
        """Of a party and a match for two, the one that was played last."""
        return next((game for game in self.games() if game.mode is mode), None)

    def holds(self, slot: Slot, game: SavedGame | None) -> bool:
        """Whether the slot is as a copy of the game left it, with this game or with none."""
        held = self._load(self._slots[slot]).game
        if held == game:
            return True
        return any(self._load(path).game == game for path in self._old_files(slot))

    def save(self, game: SavedGame, unrecorded: StoredRound | None = None) -> None:
        self._put(game.slot, Save(game, unrecorded))

    def clear(self, slot: Slot, unrecorded: StoredRound | None = None) -> None:
        self._put(slot, Save(None, unrecorded))

    def vacate(self, slot: Slot, moved_to: Slot) -> None:
        """Clears the slot once its game is safe in the other."""
        self._write_soon(self._slots[slot], Save(), after=[self._slots[moved_to]])

    def finish_recording(self, record: Callable[[StoredRound], object]) -> None:
        """Hands over each result that a kill or a full disk has kept out of the history."""
        for slot, path in self._slots.items():
            game, unrecorded = self._load(path)
            if unrecorded:
                record(unrecorded)
                self._put(slot, Save(game))

    def rewrite(self, change: Callable[[SavedGame], SavedGame]) -> None:
        """Changes each game where it is. That doesn't count as playing it."""
        for path in self.paths:
            save = self._load(path)
            if save.game and (changed := change(save.game)) != save.game:
                self._write_soon(path, save._replace(game=changed), self._after, _changed_at(path))

    def _put(self, slot: Slot, save: Save) -> None:
        path, old_files = self._slots[slot], self._old_files(slot)
        self._write_soon(path, save, self._after)
        for old in old_files:
            self._write_soon(old, Save(), after=[path])

    def _old_files(self, slot: Slot) -> list[Path]:
        games = {path: self._load(path).game for path in self._old_paths}
        return [
            path
            for path, game in games.items()
            if game and game.slot is slot and not self._must_wait(game)
        ]

    def _must_wait(self, game: SavedGame) -> bool:
        held = game.arcade and self._load(self._slots[Slot.ARCADE]).game
        return bool(game.arcade and held and held.arcade and held.arcade.id != game.arcade.id)

    def _write_soon(self, path: Path, save: Save, after: Collection[Path], when: int = 0) -> None:
        self._unsaved.pop(path, None)
        self._unsaved[path] = save
        self._folder.write(path, partial(self._write, path, when), after)

    def _write(self, path: Path, when: int) -> None:
        self._read_or_set_aside(path)
        save = self._unsaved[path]
        if any(save):
            data = self._encoder.encode(save)
            disk.replace(path, data, durable=False)  # waiting at every move would drop frames
            self._decoded[path] = data, save
            if when:
                os.utime(path, ns=(when, when))
        else:
            disk.remove(path)
        del self._unsaved[path]

    def _load(self, path: Path) -> Save:
        if path in self._unsaved:
            return self._unsaved[path]
        try:
            return self._read(path)
        except NewerVersion as error:
            self._folder.notices.add(str(error))
        except OSError as error:
            self._folder.notices.cannot_read(path, error)
        except ValueError:
            self._folder.try_now(path, partial(self._read_or_set_aside, path))
        return Save()

    def _read_or_set_aside(self, path: Path) -> None:
        """With the folder locked, since another copy may be about to replace the file."""
        try:
            self._read(path)
        except ValueError as error:
            disk.set_aside(path, error, self._folder.notices)

    def _read(self, path: Path) -> Save:
        """Raises `NewerVersion`, `ValueError` or `OSError`."""
        data = disk.read_small(path)
        if path not in self._decoded or self._decoded[path][0] != data:
            self._decoded[path] = data, _decode(to_text(data), path)
        return self._decoded[path][1]


def _decode(text: str, path: Path) -> Save:
    if not text.strip():
        return Save()
    if fields.version_in(text) > save_file.VERSION:
        raise NewerVersion(path)
    file = fields.parse(text)
    msgspec.json.encode(file)  # raises a `ValueError` for text that could not be saved again
    return save_file.decode(file) if "game" in file else Save(first_saves.migrate(file))


def _changed_at(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0
