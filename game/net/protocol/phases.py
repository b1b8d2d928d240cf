"""The phases of one end of a match, and the one table by which they change."""

from enum import Enum, auto


class Phase(Enum):
    CLAIMING = auto()  # host: making sure that nobody else has the ID
    SEARCHING = auto()  # guest
    WAITING = auto()  # host: O's seat is free, and the board is clear
    AWAITING_CONSENT = auto()  # guest: the seat is held, and the host is being asked
    PLAYING = auto()
    RECONNECTING = auto()
    OVERDUE = auto()  # the hold has run out: claim the round, or wait on
    ALONE = auto()  # the opponent has left, and a host can still be joined
    FAILED = auto()

    @property
    def is_seated(self) -> bool:
        """Whether there is an opponent, within reach or not."""
        return self is Phase.PLAYING or self in _AWAY


class Trigger(Enum):
    ID_CLAIMED = auto()
    TOLD_TO_WAIT = auto()
    SEATED = auto()
    LINK_LOST = auto()
    LINK_RESTORED = auto()
    HOLD_EXPIRED = auto()
    HOLD_RENEWED = auto()
    PARTED = auto()
    RESET = auto()
    FAILED = auto()


_AWAY = (Phase.RECONNECTING, Phase.OVERDUE)
_UNSEATED = (Phase.SEARCHING, Phase.AWAITING_CONSENT, Phase.WAITING, Phase.ALONE)

# For each trigger, the phases in which it applies, and where each leads.
TRANSITIONS: dict[Trigger, dict[Phase, Phase]] = {
    Trigger.ID_CLAIMED: {Phase.CLAIMING: Phase.WAITING},
    Trigger.TOLD_TO_WAIT: {Phase.SEARCHING: Phase.AWAITING_CONSENT},
    Trigger.SEATED: dict.fromkeys(_UNSEATED + _AWAY, Phase.PLAYING),
    Trigger.LINK_LOST: {Phase.PLAYING: Phase.RECONNECTING, Phase.AWAITING_CONSENT: Phase.SEARCHING},
    Trigger.LINK_RESTORED: dict.fromkeys(_AWAY, Phase.PLAYING),
    Trigger.HOLD_EXPIRED: {Phase.RECONNECTING: Phase.OVERDUE},
    Trigger.HOLD_RENEWED: {Phase.OVERDUE: Phase.RECONNECTING},
    Trigger.PARTED: dict.fromkeys(set(Phase) - {Phase.FAILED}, Phase.ALONE),
    Trigger.RESET: dict.fromkeys((Phase.WAITING, Phase.ALONE, *_AWAY), Phase.WAITING),
    Trigger.FAILED: dict.fromkeys(Phase, Phase.FAILED),
}
