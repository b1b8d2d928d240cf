"""Time at the host's table: the clock and the deal wait for devices, and patience runs out."""

from collections.abc import Mapping

from game.match.modes.mode import Context
from game.match.party.state import Stage, Step
from game.match.referee import Referee
from game.match.roster import Player
from game.table.attendance import PATIENCE, Attendance, Contact
from game.table.table import Presence, Table

RETURN_SECONDS = 3.0  # the least that is on the turn clock when a device comes back
_LAST_SECOND = 1.0  # of a turn: it passes only while the mover's device is being heard from
_USUAL_DELAY = 1.0  # seconds for which a turn can be on its way before other screens are told


class Timekeeper:
    """It keeps the table's `presence` up to date."""

    def __init__(self, table: Table, context: Context) -> None:
        self.referee = Referee(table.match, {})
        self.attendance = Attendance(table.roster)
        self.waited = 0.0  # at this step
        self._table = table
        self._context = context
        self._step: Step | None = None
        self._is_paused = False

    def update(self, seconds: float, contacts: Mapping[str, Contact], is_covered: bool) -> None:
        """Play Locally pauses while its board is covered, and Play Online goes on."""
        table, referee = self._table, self.referee
        self._is_paused = is_covered and not table.is_online
        self.attendance.update(seconds, contacts)
        referee.set_timers(False, self._context.preferences().turn_clock or None)
        self.look()
        if self._is_paused:
            return
        self.waited += seconds
        mover, left = table.mover, table.clock_left
        if mover and left is not None and table.is_away(mover):
            referee.set_clock(max(left, RETURN_SECONDS))
        if table.state.stage is Stage.ROUND and not self._must_wait(seconds):
            referee.update(seconds)
        self.look()

    def look(self) -> None:
        table, attendance = self._table, self.attendance
        if self._step != table.state.step:
            self._step, self.waited = table.state.step, 0.0
        leader, is_late = attendance.first_phone, self.waited >= _USUAL_DELAY
        behind = [each for each in self._behind if is_late or attendance.is_away(each)]
        overdue = [each for each in behind if self._has_kept_us_waiting(each)]
        if self.waited >= PATIENCE:
            overdue += table.unready
        is_held = bool(behind) or self._is_paused or table.recap.running
        table.presence = Presence(
            leader=table.state.host or (leader.id if leader else ""),
            away=tuple(each.id for each in table.roster.here if attendance.is_away(each)),
            behind=tuple(each.id for each in behind),
            overdue=tuple(each.id for each in overdue),
            is_open=table.state.address is not None,
            is_paused=self._is_paused,
            is_recapping=table.recap.running,
            turn_seconds=round(self.referee.turn_seconds or 0),
            is_ticking=table.clock_left is not None and not is_held,
        )

    @property
    def _behind(self) -> list[Player]:
        """The mover, if their device lacks the turn. Both have to watch a Memory deal or recap."""
        table, match = self._table, self._table.match
        is_shown = table.recap.running or (match.next_dealt and match.rules.must_pick)
        due = table.seats.values() if is_shown else filter(None, [table.mover])
        return [each for each in due if not self.attendance.has_seen(each, table.state.step)]

    def _has_kept_us_waiting(self, player: Player) -> bool:
        """Counted from when their turn began, or from when they went away if that was later."""
        attendance = self.attendance
        away_for = attendance.away_for(player) if attendance.is_away(player) else self.waited
        return min(self.waited, away_for) >= PATIENCE

    def _must_wait(self, seconds: float) -> bool:
        """A device can lose its signal unnoticed, so time never runs out on one that is silent."""
        table, mover, left = self._table, self._table.mover, self._table.clock_left
        is_ending = (
            left is not None and not table.recap.running and left - seconds < _LAST_SECOND / 2
        )
        is_silent = mover is not None and self.attendance.quiet_for(mover) > _LAST_SECOND
        return bool(self._behind) or (is_ending and is_silent)
