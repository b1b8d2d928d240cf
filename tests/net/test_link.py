import pytest

from game.net.protocol.link import (
    MAX_WRITE_BYTES,
    MESSAGES_A_SECOND,
    MESSAGES_BEFORE_STATE,
    Closed,
    Link,
    Received,
)
from game.net.protocol.messages import (
    MAX_CELLS,
    MAX_LINE_BYTES,
    VERSION,
    Hello,
    Moves,
    Order,
    Ping,
    decode,
    encode,
)
from game.net.rate_limits import MAX_IDS, MAX_SOURCES, WINDOW_SECONDS, IdRateLimit
from tests.net.simulation import World
from tests.table.network import Clock

HELLO = Hello(VERSION, "0042", "0" * 32)
MOVE = Order((1, 0), cell=5)


class Caller:
    """A link that someone has dialled into, with a record of all that it does."""

    def __init__(self, greet=True):
        self.time = Clock()
        self.written, self.sizes, self.traffic = [], [], []
        self.link = Link(self, self.traffic.append, self.time, dialled=False)
        if greet:
            self.link.feed(encode(0, HELLO))

    def write(self, data):
        self.sizes.append(len(data))
        self.written += [decode(line)[1] for line in data.splitlines()]

    def close(self):
        self.written.append("closed")

    def wait_until(self, seconds):
        while self.time.now < seconds:
            self.time.now += 0.25
            self.link.tick()

    @property
    def messages(self):
        return [traffic.message for traffic in self.traffic if isinstance(traffic, Received)]


def test_messages_can_arrive_a_byte_at_a_time():
    caller = Caller(greet=False)
    for byte in encode(0, HELLO) + encode(1, MOVE):
        caller.link.feed(bytes([byte]))
    assert caller.messages == [HELLO, MOVE]


def test_a_repeated_message_counts_once_and_a_missing_one_closes_the_link():
    caller = Caller()
    caller.link.feed(encode(1, MOVE) * 2 + encode(3, MOVE) + encode(2, MOVE))
    assert caller.messages == [HELLO, MOVE]
    assert caller.traffic[-1] == Closed(caller.link)


def test_an_idle_link_pings_and_gives_up_after_nine_silent_seconds():
    caller = Caller()
    caller.wait_until(8.75)
    assert caller.written == [Ping()] * 3
    caller.wait_until(9)
    assert caller.written[-1] == "closed"


def test_a_caller_has_five_seconds_to_finish_a_greeting_and_is_never_reported():
    caller = Caller(greet=False)
    caller.wait_until(4.75)
    caller.link.feed(encode(0, HELLO)[:-1])
    assert caller.link.is_open
    caller.wait_until(5)
    assert (caller.written, caller.traffic) == (["closed"], [])


def test_a_caller_must_greet_first():
    caller = Caller(greet=False)
    caller.link.feed(encode(0, Ping()))
    assert not caller.link.is_open


def test_a_caller_may_say_little_until_they_are_sent_a_state():
    unseated, world = Caller(), World()
    guest = world.join()
    link = world.links[guest]
    for number in range(1, MESSAGES_BEFORE_STATE + 1):
        assert unseated.link.is_open
        unseated.link.feed(encode(number, MOVE))
        world.forge(guest, guest, MOVE)
    assert (unseated.link.is_open, link.is_open) == (False, True)


def test_messages_share_a_write_for_as_long_as_it_fits_a_brokers_packet():
    caller, long = Caller(), Moves(0, "1" * MAX_CELLS)
    caller.link.send(*[long] * 5)
    assert caller.written == [long] * 5
    assert len(caller.sizes) == 3 and max(caller.sizes) <= MAX_WRITE_BYTES


@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_a_line_may_be_eight_kibibytes_and_no_more(ending):
    for excess, survives in ((0, True), (1, False)):
        caller = Caller()
        caller.link.feed(encode(1, MOVE).strip().ljust(MAX_LINE_BYTES + excess) + ending)
        assert caller.link.is_open is survives


def test_a_steady_stream_is_no_flood_but_a_burst_is():
    caller = Caller()
    for number in range(1, 5000):
        caller.time.now += 1 / MESSAGES_A_SECOND
        caller.link.feed(encode(number, Ping()))
    assert caller.link.is_open
    caller.link.feed(encode(0, Ping()) * (MESSAGES_A_SECOND + 1))
    assert not caller.link.is_open


def test_an_address_may_try_thirty_ids_a_minute_and_repeats_are_free():
    time = Clock()
    limit = IdRateLimit(time)
    assert all(limit.allows("a", f"{n % MAX_IDS:04}") for n in range(10 * MAX_IDS))
    assert not limit.allows("a", "9999")
    assert limit.allows("a", "0000")
    assert limit.allows("b", "9999")
    time.now += WINDOW_SECONDS
    assert limit.allows("a", "9999")


def test_the_limit_forgets_the_quietest_address_when_there_are_too_many():
    limit = IdRateLimit(Clock())
    for source in ("quiet", "busy"):
        for n in range(MAX_IDS):
            limit.allows(source, f"{n:04}")
    for n in range(MAX_SOURCES):
        limit.allows(str(n), "0000")
        assert not limit.allows("busy", "9999")
    assert limit.allows("quiet", "9999")
