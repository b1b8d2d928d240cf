"""The wait for a missing opponent, and whether it was this end that was missing."""

from game.net.protocol.link import SILENCE_SECONDS, Clock

HOLD_SECONDS = 60.0
WAKING_SECONDS = 20.0  # the hold after oversleeping: time for the network to come back
SLEEP_SECONDS = 2.0  # a longer gap between two polls means that this end was asleep
RECOVERY_SECONDS = 1.0  # after a long sleep, for the network's thread to find its links dead


class Hold:
    """A sleep can fall between any two calls, so each reads `awake_time` before it decides."""

    def __init__(self, clock: Clock) -> None:
        self.overslept = False  # the opponent may have claimed the round while this end slept
        self._clock = clock
        self._now = self._in_touch_at = self._linked_at = self._recovered_at = clock()
        self._slept = self._began = self._length = 0.0

    def awake_time(self) -> float:
        """A clock that stands still during sleep. It must be read at every poll."""
        before, self._now = self._now, self._clock()
        if (gap := self._now - before) > SLEEP_SECONDS:
            self._slept += gap
            self._linked_at = self._now
            if gap >= SILENCE_SECONDS:
                self._recovered_at = self._now + RECOVERY_SECONDS
                if self.may_be_claimed:
                    self.overslept = True
                    self.begin()
        return self._now - self._slept

    @property
    def just_woke(self) -> bool:
        self.awake_time()
        return self._now < self._recovered_at

    @property
    def may_be_claimed(self) -> bool:
        """Whether the opponent's hold can have run out. They may have noticed the cut first."""
        self.awake_time()
        return self._now - self._in_touch_at >= HOLD_SECONDS - SILENCE_SECONDS

    @property
    def seconds_left(self) -> float:
        waited = self.awake_time() - self._began
        return max(0.0, self._length - waited)

    def begin(self) -> None:
        self._began = self.awake_time()
        self._length = WAKING_SECONDS if self.overslept else HOLD_SECONDS

    def link_is_up(self, *, new: bool = False) -> None:
        """Only a link that outlasts the silence limit proves that the opponent is there.

        On waking, an end is handed connections that were given up long ago.
        """
        self.awake_time()
        if new:
            self._linked_at = self._now
        elif self._now - self._linked_at > SILENCE_SECONDS + 1:
            self.overslept, self._in_touch_at = False, self._now

    def forget_absence(self) -> None:
        self.awake_time()
        self.overslept, self._in_touch_at = False, self._now
