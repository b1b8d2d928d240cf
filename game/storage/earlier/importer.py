"""Reads an earlier release's files into the database, and then moves them out of the way.

The database notes what it has read, in the same transaction. So a file that is still there after a
kill, or that the earlier release has added to since, has nothing imported twice.
"""

import io
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from sqlite3 import Connection

import msgspec

from game.ai.opponent import Level
from game.i18n import N_, NN_
from game.match.match import ModeName
from game.match.names import clean_name
from game.storage import disk, players, progress, rounds, saves, scores
from game.storage.earlier import KEPT_IN, SAVES, find, formats
from game.storage.earlier.formats import Fields, RoundLine, convert, moment, parse
from game.storage.earlier.history import History, Names
from game.storage.earlier.saves import OldSave, read_save
from game.storage.notices import FileNotices, NewerVersion
from game.storage.system import retry_if_busy
from game.training.daily import DailyResult


class Importer:
    def __init__(self, folder: Path, owner: str, notices: FileNotices) -> None:
        """Ratings, puzzles and tips were everybody's, so they go to the `owner`."""
        self._owner = owner
        self.share = 0.0  # of the history that has been read
        self._folder = folder
        self._notices = notices
        self._done: list[Path] = []
        self._rated: set[str] = set()

    def run(self, sql: Connection, only: Collection[str] = ()) -> None:
        """Imports all of the files or, if one can't be opened, none."""
        self._done, self._rated, files = [], set(), {}
        for path in find(self._folder):
            try:
                if path.name in only or not only:
                    files[path] = retry_if_busy(path.read_bytes)
            except OSError as error:
                self._notices.cannot_read(path, error)
                return
        names = Names()
        history = History(sql, names, self._owner)
        readers: dict[str, Callable[[Fields], object]] = {
            "names": names.add,
            "history": lambda fields: history.add(RoundLine.read(fields)),
            "scores": lambda fields: self._add_score(sql, convert(fields, formats.ScoreLine)),
            "puzzles": lambda fields: self._add_puzzle(sql, fields),
            "ratings": lambda fields: self._add_rating(sql, convert(fields, formats.RatingLine)),
            "deals": lambda fields: scores.add_deal(sql, convert(fields, formats.DealLine).deal),
            "tips": lambda fields: self._add_tip(sql, convert(fields, formats.TipLine)),
        }
        in_order = sorted(files, key=lambda path: path.name in SAVES and path.stat().st_mtime_ns)
        for path in in_order:
            data = files.pop(path)
            known = _known_bytes(sql, path, data)
            try:
                if path.name in SAVES and known < max(1, len(data)):
                    self._read_save(sql, history, path)
                elif path.suffix == ".jsonl":
                    history.lines += data[:known].count(b'"moves"')
                    self._read_lines(path, data, known, readers[path.stem])
            except NewerVersion as error:
                self._notices.cannot_read(path, error)
                continue
            row = path.name, len(data), sha256(data).hexdigest()
            sql.execute("INSERT INTO imports VALUES (?, ?, ?)", row)
            self._done.append(path)
        history.count_streak()
        names.save(sql)

    def move_files(self) -> None:
        for path in self._done:
            kept = self._folder / KEPT_IN
            kept.mkdir(exist_ok=True)
            names = (kept / (f"{path.name}.{n}" if n > 1 else path.name) for n in count(1))
            with suppress(FileNotFoundError):  # another copy of the game has moved it
                disk.rename(path, next(name for name in names if not name.exists()))
        disk.remove(self._folder / ".lock")

    def _read_lines(
        self, path: Path, data: bytes, known: int, add: Callable[[Fields], object]
    ) -> None:
        """All but the first `known` bytes."""
        encoding = json.detect_encoding(data)
        if "16" not in encoding or "16" not in json.detect_encoding(data[4:]):  # it may be damage
            encoding = "utf-8"
        head = data[:256].decode(encoding, "replace")
        if formats.version_in(head.partition("}")[0]) > 1:
            raise NewerVersion(path)
        skipped = sum(1 for _ in io.TextIOWrapper(io.BytesIO(data[:known]), encoding, "replace"))
        file, damaged = io.BytesIO(data), []
        for number, text in enumerate(io.TextIOWrapper(file, encoding, "replace"), start=1):
            self.share = file.tell() / len(data) if path.stem == "history" else self.share
            text = text.strip("\ufeff\0 \t\n")  # a power cut can leave a run of NULs
            try:
                if text and number > skipped:
                    _add_line(parse(text), number, add)
            except ValueError as error:
                damaged.append((number, str(error)))
        if damaged:
            self._notices.add(_name_damage(path, *damaged[0], more=len(damaged) - 1))

    def _read_save(self, sql: Connection, history: History, path: Path) -> None:
        try:
            text = disk.to_text(disk.read_small(path))
            if formats.version_in(text) > 2:
                raise NewerVersion(path)
            file = parse(text)
            msgspec.json.encode(file)  # raises a `ValueError` for text that could not be saved
            save = read_save(file)
        except (ValueError, RecursionError) as error:
            self._notices.cannot_read(path, error, kept_as=f"{KEPT_IN}/{path.name}")
            return
        if line := save.unrecorded:
            history.add(line)
            if line.mode is ModeName.LOCAL:
                history.names.add({"used": list(line.everyone or line.names)})
            is_rated = line.level is Level.ADAPTIVE and not (line.assisted or line.undone)
            if is_rated and line.round_id not in self._rated:
                progress.rate(sql, self._owner_id(sql), line.rules, line.winner is line.side)
        self._add_game(sql, save, history.keys)

    def _add_game(self, sql: Connection, save: OldSave, keys: dict[str, str]) -> None:
        if (game := save.game) is None:
            return
        owner, match = "" if game.table else self._owner, game.snapshot.id
        round_id = keys.get(game.round_id, game.round_id)
        saves.put(sql, msgspec.structs.replace(game, owner=owner, round_id=round_id))
        query = """SELECT id, moves FROM rounds WHERE in_match
            AND match = (SELECT id FROM matches WHERE key = ?) ORDER BY id DESC"""
        stored = sql.execute(query, [match]).fetchall()
        for (id_, moves), past in zip(stored, reversed(save.rounds), strict=False):
            if moves == past.moves:  # awards need what only the save knew of its rounds
                sql.execute(
                    "UPDATE rounds SET (x_seat, o_seat, x_slips, o_slips) = (?, ?, ?, ?)"
                    " WHERE id = ?",
                    [*past.players, *past.slips, id_],
                )
        if run := game.arcade:
            rounds.set_run(sql, match, run.stage, run.score)
            for (score,) in sql.execute("SELECT score FROM scores WHERE run = ?", [run.id]):
                saves.end_run(sql, run.id, score)  # a kill came between its score and its save

    def _owner_id(self, sql: Connection) -> int:
        return players.find_or_add(sql, self._owner)

    def _add_score(self, sql: Connection, line: formats.ScoreLine) -> None:
        initials, day = clean_name(line.initials)[:3], moment(line.date).date()
        entry = scores.HighScore(
            initials, line.score, line.stage, day, line.won, line.run_id or None
        )
        scores.add_score(sql, None, entry)

    def _add_puzzle(self, sql: Connection, fields: Fields) -> None:
        player = self._owner_id(sql)
        if "daily" not in fields:
            attempt = convert(fields, formats.PuzzleLine)
            progress.add_puzzle(sql, player, attempt.puzzle, attempt.solved)
            return
        line = convert(fields, formats.DailyLine)
        day = moment(line.daily).date()
        before, after = progress.daily(sql, player, day), DailyResult(solved=True)
        if line.result == "shown":
            after = before.given_up()
        elif line.result in ("missed", "solved"):
            after = before.after(line.result == "solved")
        progress.set_daily(sql, player, day, after)

    def _add_rating(self, sql: Connection, line: formats.RatingLine) -> None:
        progress.add_rating(sql, self._owner_id(sql), line.rules, line.rating)
        self._rated.add(line.round_id)

    def _add_tip(self, sql: Connection, line: formats.TipLine) -> None:
        progress.add_tip(sql, self._owner_id(sql), line.tip)


def _known_bytes(sql: Connection, path: Path, data: bytes) -> int:
    """How much of the file's start has been imported before."""
    earlier = sql.execute("SELECT size, sha256 FROM imports WHERE file = ?", [path.name])
    sizes = (size for size, digest in earlier if sha256(data[:size]).hexdigest() == digest)
    return int(max(sizes, default=0))


def _add_line(fields: Fields, number: int, add: Callable[[Fields], object]) -> None:
    try:
        add(fields)
    except ValueError:
        is_header = "version" in fields and (number == 1 or "format" in fields)
        if not is_header:  # of which files that were joined together have several
            raise


def _name_damage(path: Path, line: int, cause: str, more: int) -> str:
    blanks = {"file": path.name, "line": line, "cause": cause}
    if not more:
        return N_("{file}: skipped damaged line {line} ({cause}).", **blanks)
    return NN_(
        "{file}: skipped damaged line {line} ({cause}) and {count:,} more.",
        "{file}: skipped damaged line {line} ({cause}) and {count:,} more.",
        more,
        **blanks,
    )
