"""Imports history.jsonl and names.jsonl, whose renames applied to the history as it was read."""

from collections import Counter, defaultdict
from secrets import token_hex
from sqlite3 import Connection

from game.arcade.stages import STAGES
from game.engine import Side
from game.match.events import places_by
from game.match.faces import Face
from game.match.match import ModeName
from game.match.names import chosen, clean_name, name_key
from game.storage import players, rounds
from game.storage.earlier.formats import FaceLine, Fields, RenameLine, RoundLine, UsedLine, convert
from game.storage.records import local_time


class Names:
    def __init__(self) -> None:
        self.renames: list[RenameLine] = []
        self._recent: dict[str, str] = {}  # by `name_key`, latest last
        self._faces: dict[str, tuple[str, str]] = {}  # likewise, with the name

    def add(self, fields: Fields) -> None:
        if "face" in fields:
            line = convert(fields, FaceLine)
            name = clean_name(line.name)
            self._faces[name_key(name)] = name, line.face.strip().lower()
        elif "used" in fields:
            used = convert(fields, UsedLine).used
            self._use(*[used] if isinstance(used, str) else reversed(used))
        else:
            self.renames.append(rename := convert(fields, RenameLine))
            if self._recent.pop(name_key(rename.name), None):
                self._use(rename.becomes)
            if known := self._faces.pop(name_key(rename.name), None):
                self._faces.setdefault(name_key(rename.becomes), (rename.becomes, known[1]))

    def today(self, name: str, line: RoundLine, number: int) -> str:
        """Each rename acts on what the renames before it have left."""
        name = clean_name(name)
        for rename in self.renames:
            is_earlier = rename.rounds is None or number <= rename.rounds
            if is_earlier and name_key(name) == name_key(rename.name):
                name = rename.becomes if local_time(line.date) <= local_time(rename.date) else name
        return name

    def save(self, sql: Connection) -> None:
        players.offer_again(sql, reversed(self._recent.values()))
        for name, face in self._faces.values():
            if chosen(name) and face in [each.value for each in Face]:
                player = players.find_or_add(sql, name)
                sql.execute("UPDATE players SET face = ? WHERE id = ?", [face, player])

    def _use(self, *names: str) -> None:
        for name in map(clean_name, names):
            self._recent.pop(name_key(name), None)
            self._recent[name_key(name)] = name


class History:
    """The streak and the charts were everybody's, so they go to the `owner`."""

    def __init__(self, sql: Connection, names: Names, owner: str) -> None:
        self.keys: dict[str, str] = {}  # of the rounds that had no id, by what stood in for one
        self.lines = 0
        self._sql = sql
        self.names = names
        self._owner = owner
        self._last_group: tuple[object, str] = (None, "")
        self._winners: dict[str, dict[str, tuple[Side | None, str]]] = defaultdict(dict)
        self._entrants: dict[str, dict[str, None]] = defaultdict(dict)
        (self._rounds_before,) = sql.execute("SELECT ifnull(max(id), 0) FROM rounds").fetchone()

    def add(self, line: RoundLine) -> None:
        self.lines += 1
        x, o = (self._today(name, line) for name in line.names)
        key = self.keys.get(line.round_id, line.round_id)
        if not key:
            key = self.keys[f"{line.mode.value} {line.moves}"] = token_hex(8)
        if line.undone:
            rounds.take_back(self._sql, key)
            return
        match = line.match_id or self._match_for(line, (x, o))
        score = line.score or self._count_score(match, key, line, (x, o))
        party = None if line.party is None else self._standings(match, line)
        added = rounds.add(self._sql, match, self._row(line, key, (x, o), score), party)
        if added.in_history and not line.assisted:
            rounds.add_form(self._sql, added.id, self._owner_id, None, *line.form)
        if line.mode is ModeName.ARCADE:  # no line says which score it led to
            stage = score[0] + (line.winner is not Side.X)
            rounds.set_run(self._sql, match, min(stage, len(STAGES)), None)

    def count_streak(self) -> None:
        results = self._sql.execute(
            """SELECT winner IS side, assisted FROM rounds
                WHERE id > ? AND in_history AND side IS NOT NULL AND mode != 'retry' ORDER BY id""",
            [self._rounds_before],
        )
        for won, assisted in results:
            rounds.add_to_streak(self._sql, self._owner_id, won, assisted)

    @property
    def _owner_id(self) -> int:
        return players.find_or_add(self._sql, self._owner)

    def _today(self, name: str, line: RoundLine) -> str:
        return self.names.today(name, line, self.lines)

    def _player(self, name: str) -> int | None:
        return players.find_or_add(self._sql, name) if name else None

    def _match_for(self, line: RoundLine, names: tuple[str, str]) -> str:
        """Version 1.0 kept no matches. A day's rounds in a row with one opponent stand for one."""
        level = line.level if line.mode is not ModeName.ARCADE else None
        people = [
            name
            for side, name in zip(Side, names, strict=True)
            if not line.level or side is line.side
        ]
        group = line.mode, line.rules, line.side, level, line.date[:10], people
        if group != self._last_group[0]:
            self._last_group = group, token_hex(6)
        return self._last_group[1]

    def _count_score(
        self, match: str, key: str, line: RoundLine, names: tuple[str, str]
    ) -> tuple[int, int]:
        """Versions 1.0 and 1.1 stored neither the score nor a party's wins."""
        self._winners[match][key] = line.winner, names[line.winner is Side.O]
        self._entrants[match] |= dict.fromkeys(names)
        wins = Counter(winner for winner, _name in self._winners[match].values())
        return wins[Side.X], wins[Side.O]

    def _standings(self, match: str, line: RoundLine) -> list[rounds.Standing]:
        table = line.party or tuple(zip(line.everyone, line.wins, strict=False))
        rows = [(self._today(name, line), wins) for name, wins in table]
        if not rows:
            won = Counter(name for winner, name in self._winners[match].values() if winner)
            rows = [(name, won[name]) for name in self._entrants[match]]
        places = line.places
        if len(places) != len(rows):
            places = places_by([-wins for _name, wins in rows])
        return [
            rounds.Standing(self._player(name), None, wins, place if line.party else None)
            for (name, wins), place in zip(rows, places, strict=True)
        ]

    def _row(
        self, line: RoundLine, key: str, names: tuple[str, str], score: tuple[int, int]
    ) -> rounds.Row:
        other = line.side is not Side.O  # the opponent's index in `names`
        level = line.level if line.mode not in (ModeName.LOCAL, ModeName.ONLINE) else None
        ids = [None if level and n == other else self._player(names[n]) for n in (0, 1)]
        alias = line.opponent if names == line.names and not names[other] else ""
        if level:
            alias = line.names[other]
            ids[other] = (
                players.computer(self._sql, level) if line.mode is not ModeName.ARCADE else None
            )
        champion = (line.champion or line.winner) if line.decides and line.party is None else None
        return rounds.Row(
            key,
            line.date,
            line.mode.value,
            line.rules.value,
            level and level.value,
            line.side and line.side.value,
            ids[0],
            ids[1],
            None,
            None,
            alias,
            line.moves,
            line.dealt,
            line.winner and line.winner.value,
            line.reason.value,
            line.assisted,
            0,
            0,
            *score,
            champion and champion.value,
            bool(champion and rounds.is_walkover(line.reason.value, score, champion)),
        )
