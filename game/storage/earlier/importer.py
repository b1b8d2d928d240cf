"""Reads an earlier release's files into the database, and then moves them out of the way.

The database notes what it has read, in the same transaction. So a file that is still there after a
kill, or that the earlier release has added to since, has nothing imported twice.
"""

from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from msgspec import ValidationError

from game.ai.opponent import Level
from game.i18n import N_, NN_, NP_
from game.match.match import ModeName
from game.match.names import clean_name
from game.match.tips import Tip
from game.storage import disk, progress, scores
from game.storage.earlier import KEPT_IN, SAVES, find, formats
from game.storage.earlier.formats import Fields, NameLine, RoundLine, convert, moment, parse
from game.storage.earlier.history import History
from game.storage.earlier.saves import add_save, read_save
from game.storage.notices import FileNotices, NewerVersion
from game.training.daily import DailyResult

_LAST_LIST_VERSION, _LAST_SAVE_VERSION = 1, 2


class Importer:
    def __init__(self, folder: Path, owner: str, notices: FileNotices) -> None:
        """Ratings, puzzles and tips were everybody's, so they go to the `owner`."""
        self.share = 0.0  # of the history that has been read
        self._owner = owner
        self._folder = folder
        self._notices = notices
        self._done: list[Path] = []
        self._rated: set[str] = set()  # the ids of rounds

    def run(self, sql: Connection, only: Collection[str] = ()) -> None:
        """Imports all of the files or, if one can't be opened, none."""
        self._done, self._rated, files = [], set(), {}
        for path in find(self._folder):
            try:
                if path.name in only or not only:
                    files[path] = disk.retry_if_busy(path.read_bytes)
            except OSError as error:
                self._notices.cannot_read(path, error)
                return
        history = History(sql, self._owner)
        for path in sorted(files, key=lambda path: path.name in SAVES and path.stat().st_mtime_ns):
            data = files.pop(path)
            known = _known_bytes(sql, path, data)
            try:
                if path.suffix == ".jsonl":
                    self._read_lines(sql, history, path, data, known)
                elif path.name in SAVES and not 0 < known == len(data):
                    self._read_save(sql, history, path, data)
            except NewerVersion as error:
                self._notices.cannot_read(path, error)
                continue
            row = path.name, len(data), sha256(data).hexdigest()
            sql.execute("INSERT INTO imports VALUES (?, ?, ?)", row)
            self._done.append(path)
        history.finish()

    def move_files(self) -> None:
        for path in self._done:
            kept = self._folder / KEPT_IN
            kept.mkdir(exist_ok=True)
            names = (kept / (f"{path.name}.{n}" if n > 1 else path.name) for n in count(1))
            with suppress(FileNotFoundError):  # another copy of the game has moved it
                disk.rename(path, next(name for name in names if not name.exists()))
        disk.remove(self._folder / ".lock")

    def _read_lines(
        self, sql: Connection, history: History, path: Path, data: bytes, known: int
    ) -> None:
        """All but the first `known` bytes."""
        skipped, lines, damaged = len(_lines(data[:known])), _lines(data), []
        history.lines += data[:known].count(b'"moves"')
        for number, text in enumerate(lines[skipped:], start=skipped + 1):
            self.share = number / len(lines) if path.stem == "history" else self.share
            try:
                if text and not _is_header(fields := parse(text), path, number):
                    self._add_line(sql, history, path.stem, fields)
            except ValueError as error:
                damaged.append((number, str(error)))
        if damaged:
            self._notices.add(_name_damage(path, *damaged[0], more=len(damaged) - 1))

    def _add_line(self, sql: Connection, history: History, file: str, fields: Fields) -> None:
        match file:
            case "names":
                history.names.add(convert(fields, NameLine))
            case "history":
                history.add(convert(fields, RoundLine))
            case "scores":
                _add_score(sql, convert(fields, formats.ScoreLine))
            case "puzzles" if "daily" in fields:
                _add_daily(sql, self._owner, convert(fields, formats.DailyLine))
            case "puzzles":
                attempt = convert(fields, formats.PuzzleLine)
                progress.add_puzzle(sql, self._owner, attempt.puzzle, attempt.solved)
            case "ratings":
                line = convert(fields, formats.RatingLine)
                progress.add_rating(sql, self._owner, line.rules, line.rating)
                self._rated.add(line.round_id)
            case "deals":
                scores.add_deal(sql, convert(fields, formats.DealLine).deal)
            case "tips":
                progress.add_tip(sql, self._owner, convert(fields.get("tip"), Tip))

    def _read_save(self, sql: Connection, history: History, path: Path, data: bytes) -> None:
        try:
            file = parse(disk.to_text(data))
            if convert(file.get("version", 0), int) > _LAST_SAVE_VERSION:
                raise NewerVersion(path)
            save = read_save(file)
            if file.get("unrecorded"):  # a result that a kill kept out of the history
                self._add_unrecorded(sql, history, convert(file["unrecorded"], RoundLine))
        except (ValueError, ValidationError) as error:
            self._notices.cannot_read(path, error, kept_as=f"{KEPT_IN}/{path.name}")
        except (LookupError, TypeError, AttributeError, RecursionError):
            cause = ValueError(NP_("cause", "a part of it is missing or damaged"))
            self._notices.cannot_read(path, cause, kept_as=f"{KEPT_IN}/{path.name}")
        else:
            if save:
                round_id = save.game.round_id
                add_save(sql, save, self._owner, history.keys.get(round_id, round_id))

    def _add_unrecorded(self, sql: Connection, history: History, line: RoundLine) -> None:
        history.add(line)
        if line.mode is ModeName.LOCAL:
            history.names.add(NameLine(used=list(line.everyone or line.names)))
        is_rated = line.level is Level.ADAPTIVE and not (line.assisted or line.undone)
        if is_rated and line.round_id not in self._rated:
            progress.rate(sql, self._owner, line.rules, line.winner is line.side)


def _known_bytes(sql: Connection, path: Path, data: bytes) -> int:
    """How much of the file's start has been imported before."""
    earlier = sql.execute("SELECT size, sha256 FROM imports WHERE file = ?", [path.name])
    sizes = (size for size, digest in earlier if sha256(data[:size]).hexdigest() == digest)
    return int(max(sizes, default=0))


def _lines(data: bytes) -> list[str]:
    """A power cut can leave a run of NULs."""
    text = disk.to_text(data.lstrip(b"\0"), errors="replace")
    return [line.strip("\ufeff\0 \t") for line in text.splitlines()]


def _is_header(fields: Fields, path: Path, number: int) -> bool:
    """Files that were joined together have several."""
    if number == 1 and convert(fields.get("version", 0), int) > _LAST_LIST_VERSION:
        raise NewerVersion(path)
    return "format" in fields


def _add_score(sql: Connection, line: formats.ScoreLine) -> None:
    initials, day = clean_name(line.initials)[:3], moment(line.date).date()
    entry = scores.HighScore(initials, line.score, line.stage, day, line.won, line.run_id or None)
    scores.add_score(sql, None, entry)


def _add_daily(sql: Connection, owner: str, line: formats.DailyLine) -> None:
    day = moment(line.daily).date()
    before, after = progress.daily(sql, owner, day), DailyResult(solved=True)
    if line.result == "shown":
        after = before.given_up()
    elif line.result in ("missed", "solved"):
        after = before.after(line.result == "solved")
    progress.set_daily(sql, owner, day, after)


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
