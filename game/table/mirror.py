"""A table as another copy of the game has it. It follows the host's, and decides nothing.

It works out the match's events from the difference between two states, so the animations, the
recorder and the event stream work as they do at the host. Every move is played on its own engine.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from game.engine import Round, Rules, Side
from game.match.events import TableChanged
from game.match.faces import Face
from game.match.match import Match, Refused, Snapshot, result_fits
from game.match.modes.mode import CommandId
from game.match.names import MAX_PLAYERS, MIN_PLAYERS, clean_name
from game.match.party import Knockout
from game.match.party.state import BoardState, Stage, Step, TableState, Update
from game.match.recap import Recap
from game.match.roster import MAX_PEOPLE, Player, Role, Roster
from game.match.terms import Terms
from game.table.boards import board_state, played_round, shared_plies
from game.table.table import Presence, Table

OWN = "own"  # the key by which this copy knows itself
_MOST_REPLAYED = 100  # moves or slips. More than these arrive all at once, with no events


class Mirror(Table):
    def __init__(self, ask: Callable[..., object]) -> None:
        """`ask` sends the host an order: a step, and then its other fields by name."""
        self.state = TableState((), Terms(Rules.INFINITE), None)
        self.presence = Presence()
        self.roster = Roster()
        self.match = Match(Rules.INFINITE)
        self.match.judges = False
        self.recap = Recap(self.match)
        self.applicants = {}
        self.hosts_step: Step | None = None  # the latest that has come
        self._ask = ask
        self._own_id = ""
        self._clock: float | None = None

    @property
    def clock_left(self) -> float | None:
        return self._clock if self.mover else None

    def update(self, seconds: float, is_linked: bool) -> None:
        self.recap.update(seconds)
        if self._clock and self.presence.is_ticking and is_linked:
            self._clock = max(0.0, self._clock - seconds)

    def choose(self, key: str, cell: int) -> None:
        """Shows the move at once. Only the host can say that it has ended the round."""
        step = self.state.step
        super().choose(key, cell)
        if self.state.step == step:
            self._count_act()
        self._ask(step, cell=cell)

    def press(self, key: str, id_: CommandId, target: str = "") -> None:
        self._ask(self.state.step, press=f"{id_.value} {target}".strip())

    def viewer(self, key: str) -> Player | None:
        """Also once they have left, so that the result which that brings about is theirs."""
        return self.roster.everyone.get(self._own_id if key == OWN else self.state.host)

    def rename(self, id_: str, text: str, face: Face | None = None) -> None:
        Roster(self.roster.everyone.values()).rename(id_, text)  # raises what the host would
        self._ask(self.state.step, name=text, face=face)

    def adopt(
        self, update: Update, own_id: str, is_ahead: bool = False, is_missed: bool = False
    ) -> None:
        """For a state that has been checked. Raises `ValueError` for a round that cannot be.

        `is_ahead` means that the host has yet to hear of a cell that was chosen here. A result
        that `is_missed` is played out even if it is the first that this copy sees.
        """
        before, (state, board) = self.state, (update.table, update.board)
        is_first, self.hosts_step = self.hosts_step is None and not is_missed, state.step
        gone = (each for each in self.roster.everyone.values() if state.match == before.match)
        in_rounds = {id_ for played in self.match.rounds for id_ in played.players}
        everyone = {p.id: replace(p, role=Role.GONE, key="") for p in gone if p.id in in_rounds}
        for each in state.everyone:
            everyone.pop(each.id, None)
            everyone[each.id] = replace(each, key=OWN if each.id == own_id else "")
        self.roster.everyone, self.state, self._own_id = everyone, state, own_id
        self.match.players = state.pair
        if is_ahead and (state.match, state.step[0]) == (before.match, before.step[0]):
            self.state = replace(state, step=before.step, stopped=before.stopped)
        else:
            try:
                self._follow_round(before, board, is_first)
            except Refused as refusal:
                raise ValueError(f"an illegal move: {refusal}") from None
        self.match.announce(TableChanged())

    def adopt_presence(self, presence: Presence, clock_left: float | None) -> None:
        ids = {*presence.away, *presence.behind, *presence.overdue}
        if not ids <= self.roster.everyone.keys():
            raise ValueError("someone is awaited who is not at the table")
        if presence.is_recapping and not (self.presence.is_recapping or self.recap.running):
            self.recap.start()
        self.presence, self._clock = presence, clock_left

    def adopt_rounds(self, rounds: Sequence[tuple[BoardState, Sequence[Player]]]) -> None:
        """Those of a match that is over, which this copy may not all have seen."""
        self.match.rounds = ()
        for board, (x, o) in rounds:
            self.match.rounds += (played_round(board, self.match.rules, (x.id, o.id)),)
            for player in (x, o):
                gone = replace(player, name=clean_name(player.name), role=Role.GONE, key="")
                self.roster.everyone.setdefault(player.id, gone)

    def _follow_round(self, before: TableState, board: BoardState, is_first: bool) -> None:
        state, match = self.state, self.match
        has_round = state.stage is Stage.ROUND or board.reason is not None
        if has_round and state.stage is Stage.LOBBY:
            raise ValueError("the lobby has no round")
        is_under_way = len(board.moves) > len(board.deal) or board.reason is not None
        if is_first and is_under_way:
            match.restore(self._snapshot(board))
            return
        if is_first or state.match != before.match or (not has_round and match.round.moves):
            match.restore(self._snapshot(BoardState(Side.X)))
        if has_round and (state.match, state.round) != (before.match, before.round):
            deal = self._snapshot(BoardState(board.starter, deal=board.deal)).deal
            match.dealer = lambda: deal
            match.start(board.starter, _score_before(board))
        self._follow_moves(board)
        if board.assisted:
            match.assist()
        if board.reason and not match.result:
            match.score = dict(zip(Side, _score_before(board), strict=True))
            match.end(board.winner, board.reason)

    def _follow_moves(self, board: BoardState) -> None:
        match, own = self.match, board_state(self.match)
        agreed = shared_plies(own.moves, board.moves)
        has_other_result = own.reason and (own.winner, own.reason) != (board.winner, board.reason)
        if agreed < len(own.moves) or has_other_result:
            match.go_back(match.round.after(agreed))
        if max(len(board.moves) - agreed, sum(board.slips) - sum(own.slips)) > _MOST_REPLAYED:
            live = replace(board, winner=None, reason=None, moves=board.moves[:-1], lifted=False)
            match.restore(self._snapshot(live))
        for side, slips in zip(Side, board.slips, strict=True):
            for _slip in range(slips - match.slips[side]):
                match.slip(side, self.state.slipped)
            match.slips[side] = slips
        for cell in board.moves[len(match.round.moves) :]:
            match.play(match.to_move, int(cell))
        if not result_fits(match.position, board.winner, board.reason):
            raise ValueError("the result doesn't fit the moves")
        if board.lifted and match.must_pick and (oldest := match.position.oldest):
            match.choose(match.to_move, oldest)
        match.lifted = match.lifted if board.lifted else None

    @property
    def _match_id(self) -> str:
        """Not the host's own, since two copies may share a data folder."""
        return f"{self.state.match} {self._own_id}"

    def _snapshot(self, board: BoardState) -> Snapshot:
        state, rules = self.state, self.state.terms.rules
        round_ = Round.of(rules, board.starter, map(int, board.moves))
        if not result_fits(round_.position, board.winner, board.reason):
            raise ValueError("the result doesn't fit the moves")
        return Snapshot(
            round_,
            state.format.first_to if state.format else None,
            board.score,
            board.slips,
            board.lifted,
            board.assisted,
            ended=(board.winner, board.reason) if board.reason else None,
            deal=Round.of(rules, board.starter, map(int, board.deal)).moves,
            slip_limit=state.terms.slip_limit if rules.must_pick else None,
            rounds=self.match.rounds if self.match.id == self._match_id else (),
            id=self._match_id,
        )


def _score_before(board: BoardState) -> tuple[int, int]:
    x, o = board.score
    return max(0, x - (board.winner is Side.X)), max(0, o - (board.winner is Side.O))


def check_state(state: TableState, own_id: str) -> None:
    """Raises `ValueError`. The host may be any program, and must not be able to break a screen."""
    if not (_are_people_sound(state, own_id) and _is_stage_sound(state)):
        raise ValueError("the players don't fit the table")


def _are_people_sound(state: TableState, own_id: str) -> bool:
    ids, guesses = {each.id for each in state.everyone}, state.guesses
    return (
        ids >= state.named | {own_id, *state.ready, *guesses.open, *guesses.last}
        and len(ids) == len(state.everyone) <= 2 * MAX_PEOPLE
        and all(id_ and id_.isprintable() for id_ in ids)
        and state.match.isprintable()
        and all(each.name == clean_name(each.name) for each in state.everyone)
    )


def _is_stage_sound(state: TableState) -> bool:
    format_, stage = state.format, state.stage
    if format_ is None:
        return stage is Stage.LOBBY and not (state.seated or state.called or state.restart)
    if isinstance(format_, Knockout) and not format_.is_sound:
        return False
    is_calling = stage is Stage.CALL_UP or (state.restart and not state.is_party)
    keeps_its_pair = stage is Stage.ROUND or not state.is_party
    return (
        1 <= len(set(format_.players)) == len(format_.players) <= MAX_PLAYERS
        and len(set(state.seated)) == len(state.seated) == MIN_PLAYERS
        and (format_.winner in format_.players if stage is Stage.PODIUM else not format_.winner)
        and state.called == (format_.pair if is_calling else ())
        and (not keeps_its_pair or state.seated == format_.pair)
        and stage is not Stage.LOBBY
    )
