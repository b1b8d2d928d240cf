"""Imports history.jsonl and names.jsonl, whose renames applied to the history as it was read."""

from collections import Counter, defaultdict
from secrets import token_hex
from sqlite3 import Connection

from game.arcade.stages import STAGES
from game.engine import Side
from game.i18n import NP_
from game.match.events import RoundOver, places_by
from game.match.faces import Face
from game.match.match import ModeName, replay
from game.match.names import chosen, clean_name, name_key, number_in
from game.match.recording import FinishedRound, PartyStanding, Seating
from game.match.roster import Player
from game.storage import players, rounds
from game.storage.earlier.formats import NameLine, RoundLine, moment
from game.storage.progress import CHARTED_ROUNDS
from game.storage.records import local_time

_FORGOTTEN = "(someone who was forgotten)"  # too long to be a name. The import ends by erasing it


class Names:
    def __init__(self) -> None:
        self._renames: list[NameLine] = []
        self._recent: list[str] = []  # latest first
        self._faces: dict[str, Face] = {}  # by name

    def add(self, line: NameLine) -> None:
        name = clean_name(line.name)
        if line.face:
            self._faces[name] = Face(line.face)
        elif line.becomes is None:
            self._recent[:0] = map(clean_name, line.used)
        elif not name:
            raise ValueError(NP_("cause", "no name"))
        else:
            line.date, becomes = moment(line.date).isoformat(), clean_name(line.becomes)
            self._renames.append(line)
            others = [each for each in self._recent if name_key(each) != name_key(name)]
            self._recent = [becomes, *others] if others != self._recent else others
            for spelling in [each for each in self._faces if name_key(each) == name_key(name)]:
                self._faces.setdefault(becomes, self._faces.pop(spelling))

    def today(self, name: str, date: str, line_number: int) -> str:
        """Each rename acts on what the renames before it have left."""
        for rename in self._renames:
            is_theirs = line_number <= rename.rounds and name_key(name) == name_key(rename.name)
            if is_theirs and local_time(date) <= local_time(rename.date):
                name = rename.becomes or ""
        return clean_name(name) or _FORGOTTEN

    def save(self, sql: Connection) -> None:
        players.offer_again(sql, dict.fromkeys(self._recent))
        for name, face in self._faces.items():
            players.set_face(sql, name, face)
        players.forget(sql, _FORGOTTEN)


class History:
    """The streak and the charts were everybody's, so they go to the `owner`."""

    def __init__(self, sql: Connection, owner: str) -> None:
        self.names = Names()
        self.keys: dict[str, str] = {}  # of the rounds that had no id, by what stood in for one
        self.lines = 0
        self._sql = sql
        self._owner = owner
        self._last_group: tuple[object, str] = (None, "")
        self._results: dict[str, dict[str, tuple[Side | None, Player, Player]]] = defaultdict(dict)
        (self._rounds_before,) = sql.execute("SELECT ifnull(max(id), 0) FROM rounds").fetchone()

    def add(self, line: RoundLine) -> None:
        when, round_ = moment(line.date), replay(line.moves, line.rules, line.winner, line.reason)
        line.date = when.isoformat()
        line.level = None if line.mode in (ModeName.LOCAL, ModeName.ONLINE) else line.level
        self.lines += 1
        key = self.keys.get(line.round_id, line.round_id)
        if not key:
            key = self.keys[f"{line.mode.value} {line.moves}"] = token_hex(8)
        if line.undone:
            rounds.take_back(self._sql, key)
            return
        pair = self._player(line, Side.X), self._player(line, Side.O)
        match = line.match_id or self._match_for(line, pair)
        if not line.score:  # versions 1.0 and 1.1 stored neither the score nor a party's wins
            self._results[match][key] = line.winner, *pair
            wins = Counter(winner for winner, _x, _o in self._results[match].values())
            line.score = wins[Side.X], wins[Side.O]
        party = None if line.party is None else self._standings(match, line)
        champion = (line.champion or line.winner) if line.decides else None
        seating = Seating(line.mode, pair, line.side, line.level, party, champion)
        result = RoundOver(round_, line.winner, line.reason, line.dealt)
        finished = FinishedRound(
            key, match, result, seating, line.score, slips=(line.slips, 0), assisted=line.assisted
        )
        if rounds.add(self._sql, finished, when).is_new and rounds.is_for_streak(seating):
            rounds.add_to_streak(self._sql, players.find_or_add(self._sql, self._owner), finished)
        if line.mode is ModeName.ARCADE:  # no line says which score it led to
            stage = line.score[0] + (line.winner is not Side.X)
            rounds.set_run(self._sql, match, min(stage, len(STAGES)), None)

    def finish(self) -> None:
        """Judging moves is slow, so it is only done for the rounds that the charts will show."""
        charted = self._sql.execute(
            """SELECT id, moves, rules, winner, reason, dealt, side, x_slips + o_slips FROM rounds
                WHERE id > ? AND in_history AND NOT assisted ORDER BY id DESC LIMIT ?""",
            [self._rounds_before, CHARTED_ROUNDS],
        )
        for id_, *outcome, side, slips in charted.fetchall():
            owner = players.find_or_add(self._sql, self._owner)
            counts = rounds.judge(rounds.outcome(*outcome), [Side(side)] if side else list(Side))
            rounds.add_form(self._sql, id_, owner, None, *counts, slips)
        self.names.save(self._sql)

    def _player(self, line: RoundLine, side: Side) -> Player:
        name = line.names[side is Side.O]
        if line.level and side is not line.side:
            return Player("", name)
        if line.mode is ModeName.ONLINE and side is not line.side:
            return self._person(line.opponent or "", line, rank=1)  # a guest, unlike our Player 1
        return self._person(name, line)

    def _person(self, name: str, line: RoundLine, rank: int = 0) -> Player:
        name = self.names.today(name, line.date, self.lines)
        return Player("", chosen(name), number=number_in(name), rank=rank)

    def _match_for(self, line: RoundLine, pair: tuple[Player, Player]) -> str:
        """Version 1.0 kept no matches. A day's rounds in a row with one opponent stand for one."""
        level = line.level if line.mode is not ModeName.ARCADE else None
        people = pair[line.side is Side.O] if line.level else pair
        group = line.mode, line.rules, line.side, level, line.date[:10], people
        if group != self._last_group[0]:
            self._last_group = group, token_hex(6)
        return self._last_group[1]

    def _standings(self, match: str, line: RoundLine) -> tuple[PartyStanding, ...]:
        table = line.party or tuple(zip(line.everyone, line.wins, strict=False))
        rows = [(self._person(name, line), wins) for name, wins in table]
        if not rows:
            won: Counter[Player] = Counter()
            for winner, x, o in self._results[match].values():
                won.update({x: int(winner is Side.X), o: int(winner is Side.O)})
            rows = list(won.items())
        places = line.places
        if len(places) != len(rows):
            places = places_by([-wins for _player, wins in rows])
        return tuple(
            PartyStanding(player, wins, place if line.party else None)
            for (player, wins), place in zip(rows, places, strict=True)
        )
