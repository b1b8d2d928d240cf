"""A table that stops is saved as it stands, and its devices come back by themselves."""

from game.engine import Side
from game.match.events import Reason
from tests.table.evening import KNOCKOUT, OPENER_WINS


def test_a_knockout_of_phones_and_copies_survives_the_hosts_crash_in_the_final(evening):
    evening.host_online(KNOCKOUT, 1).phones("Ann", "Bob")
    cat, dan = evening.copy("Cat"), evening.copy("Dan", is_far=True)
    evening.host.press("start")
    evening.play(OPENER_WINS, OPENER_WINS, OPENER_WINS, "142")
    final = evening.seated
    evening.restart()
    assert (evening.seated, evening.match.round.moves) == (final, (1, 4, 2))
    assert cat.table.match.round.moves == dan.table.match.round.moves == (1, 4, 2)
    evening.play("53")
    assert evening.standings[0][0] == final[0]
    assert evening.host.history == [(OPENER_WINS, Side.X, Reason.LINE)] * 4
    assert (len(cat.history), len(dan.history)) == (2, 1)
