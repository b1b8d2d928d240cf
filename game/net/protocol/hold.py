"""The wait for a missing opponent, and whether it was this end that was missing."""

from game.net.protocol.link import SILENCE_SECONDS, Clock

HOLD_SECONDS = 60.0
WAKING_SECONDS = 20.0  # the hold after oversleeping: time for the network to come back
SLEEP_SECONDS = 2.0  # a longer gap between two polls means that this end was asleep
RECOVERY_SECONDS = 1.0  # after a long sleep, for the network's thread to find its links dead


class Hold:
    def __init__(self, clock: Clock) -> None:
        self.overslept = False  # the opponent may have claimed the round while this end slept
        self._clock = clock
        self._slept = 0.0
        self._read_at = self._in_touch_at = self._linked_at = self._recovered_at = clock()
        self._ends_at = 0.0  # in awake time

    def awake_time(self) -> float:
        """A clock that stands still during sleep. It must be read at every poll."""
        now = self._clock()
        gap, self._read_at = now - self._read_at, now
        if gap > SLEEP_SECONDS:
            self._slept += gap
            self._linked_at = now
            if gap >= SILENCE_SECONDS:
                self._recovered_at = now + RECOVERY_SECONDS
                if self.may_be_claimed:
                    self.overslept, self._ends_at = True, now - self._slept + WAKING_SECONDS
        return now - self._slept

    @property
    def just_woke(self) -> bool:
        self.awake_time()
        return self._clock() < self._recovered_at

    @property
    def may_be_claimed(self) -> bool:
        """Whether the opponent's hold can have run out. They may have noticed the cut first."""
        return self._clock() - self._in_touch_at >= HOLD_SECONDS - SILENCE_SECONDS

    @property
    def seconds_left(self) -> float:
        now = self.awake_time()
        return max(0.0, self._ends_at - now)

    def begin(self) -> None:
        self._ends_at = self.awake_time() + (WAKING_SECONDS if self.overslept else HOLD_SECONDS)

    def link_is_up(self, *, new: bool = False) -> None:
        """A link proves that the opponent is there only once it has outlasted the silence limit:
        on waking, an end is handed calls that were given up long ago."""
        if new:
            self._linked_at = self._clock()
        elif self._clock() - self._linked_at > SILENCE_SECONDS + 1:
            self.forget_absence()

    def forget_absence(self) -> None:
        self.awake_time()
        self.overslept, self._in_touch_at = False, self._clock()
