"""Which phones are connected, and so who leads. A phone is known by the hash of its token."""

from collections.abc import Mapping

from game.match.roster import Player, Roster

PATIENCE = 20.0  # seconds that a party waits for someone before it can go on without them


class Attendance:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._quiet: Mapping[str, float] = {}
        self._away: dict[str, float] = {}

    def update(self, seconds: float, connected: Mapping[str, float]) -> None:
        """`connected` has each phone that is, with the seconds since it was last heard from."""
        self._quiet = connected
        away = (each.phone for each in self._roster.here if self.is_away(each))
        self._away = {
            phone: self._away[phone] + seconds if phone in self._away else 0.0 for phone in away
        }

    def is_away(self, player: Player) -> bool:
        """False for one who has no phone."""
        return bool(player.phone) and player.phone not in self._quiet

    def away_for(self, player: Player) -> float:
        return self._away.get(player.phone, 0.0)

    def quiet_for(self, player: Player) -> float:
        return self._quiet.get(player.phone, 0.0)

    @property
    def leader(self) -> Player | None:
        """The phone that joined first, of those that have not been away for long."""
        near = (p for p in self._roster.here if p.phone and self.away_for(p) < PATIENCE)
        return min(near, key=lambda player: player.phone_rank, default=None)
