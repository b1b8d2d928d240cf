"""A table that stops is saved as it stands, and its devices come back by themselves."""

import json
from contextlib import suppress
from random import Random

import pytest

from game.engine import Rules, Side
from game.match.events import MatchOver, Reason
from game.match.match import RECAP_SECONDS, Refused
from game.match.party import PartyFormat
from game.match.roster import Roster
from game.storage.store import Store
from tests.table.evening import KNOCKOUT, OPENER_WINS, duel, party
from tests.table.network import Signal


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


def test_each_phone_has_its_player_a_leaver_is_gone_and_the_round_waits(evening):
    ann, _bob, _cat, dan = party(evening, 4, clock=3)
    evening.play("14")
    dan.leave()
    ann.lock()
    evening.restart().wait(60)
    assert (evening.names, ann.unlock().view.my_turn) == (["Ann", "Bob", "Cat"], True)


def test_guests_who_leave_after_change_mode_do_not_change_the_saved_party(evening):
    ann, bob, cat = party(evening)
    evening.play(OPENER_WINS, "14").host.leave()
    for phone in (ann, bob, cat):
        phone.leave()
    evening.host.resume()
    assert (evening.seated, evening.match.round.moves) == (("Ann", "Cat"), (1, 4))
    assert (len(evening.host.history), cat.view.my_turn) == (1, True)


def test_the_devices_of_a_saved_party_come_back_to_the_next_lobby(evening):
    party(evening)
    evening.copy("Dan")
    evening.play("1").host.leave()
    assert evening.open_lobby().names == ["Ann", "Bob", "Cat", "Dan"]


@pytest.mark.parametrize("signal", [Signal.CUT, Signal.SILENT])
def test_two_who_quit_after_a_cut_link_record_nothing(evening, signal):
    host, bob = duel(evening)
    evening.play("14")
    bob.set_signal(signal)
    evening.wait(64)
    bob.leave()
    host.leave()
    assert (host.history, bob.history, host.store.saves.count()) == ([], [], 1)


def test_a_guest_who_quits_after_the_hosts_crash_records_nothing(evening):
    host, bob = duel(evening)
    evening.play("14")
    host.kill()
    evening.wait(20)
    bob.leave()
    host.resume()
    assert (bob.history, evening.match.round.moves, evening.table.is_in_play) == ([], (1, 4), True)


def test_a_move_that_was_chosen_before_the_crash_is_taken_back_and_not_played_after_it(evening):
    _host, bob = duel(evening)
    evening.play("1")
    bob.set_signal(Signal.SILENT).choose(5)
    evening.restart()
    bob.lock().unlock()
    assert evening.match.round.moves == bob.table.match.round.moves == (1,)


def test_the_recap_of_a_memory_round_waits_for_the_players_devices(evening):
    _ann, bob, _cat = party(evening, rules=Rules.MEMORY)
    evening.play("1425")
    bob.lock()
    evening.restart().wait(15)
    assert bob.unlock().view.board.is_recap
    assert evening.wait(RECAP_SECONDS).table.recap.round is None


def test_guesses_survive_and_an_undo_takes_back_what_they_scored(evening):
    cat = party(evening)[2].press("guess", "X")
    evening.play("14").restart().play("253")
    assert evening.table.state.guesses.right == {cat.player.id: 1}
    evening.restart().host.press("undo")
    guesses = evening.table.state.guesses
    assert (guesses.right, list(guesses.open)) == ({}, [cat.player.id])


@pytest.mark.parametrize("format_", PartyFormat)
@pytest.mark.parametrize("size", [3, pytest.param(8, marks=pytest.mark.slow)])
def test_a_kill_at_any_moment_loses_nothing(evening, format_, size):
    random, host = Random(size), evening.host
    evening.play_locally("ABCDEFGH"[:size], format_, rules=Rules.MEMORY, slip_limit=2).play("5")
    while evening.table.state.is_running:
        before = evening.table.format, evening.match.snapshot(), evening.names
        evening.restart().wait(RECAP_SECONDS)
        assert (evening.table.format, evening.match.snapshot(), evening.names) == before
        roster = evening.table.roster
        with suppress(Refused, ValueError):
            if random.random() < 0.05 and "undo" in host.offered:
                host.press("undo")
            elif not evening.called:
                host.choose(random.randint(1, 9))
            elif random.random() < 0.3:
                roster.join(random.choice("ABCXYZ"))
            elif random.random() < 0.3:
                roster.leave(random.choice(roster.players).id)
            else:
                host.press("next")
    assert host.heard[-1] == MatchOver(tuple(evening.standings))
    assert not host.store.take_notices()


@pytest.mark.parametrize("format_", PartyFormat)
@pytest.mark.parametrize(("becomes", "shown"), [("Al", "Al"), ("", "Player 1"), ("c", "Player 1")])
def test_a_saved_party_follows_a_corrected_name(evening, format_, becomes, shown):
    store = evening.host.store
    evening.play_locally("ABCD", format_).play(OPENER_WINS).host.leave()
    evening.play_locally("EF").play("5").host.leave()
    store.rename("A", becomes) if becomes else store.forget("A")
    two, saved = (each.table for each in store.saves.games())
    best, wins = saved.format.standings[0]
    assert [each.label for each in two.players] == ["E", "F"]
    assert (Roster(saved.everyone)[best].label, wins) == (shown, 1)


FIRST_VERSION = {
    **{"format": "continue", "version": 1, "mode": "local", "rules": "infinite", "moves": "14"},
    **{"first_to": 2, "score": {"X": 0, "O": 0}, "slips": {"X": 0, "O": 0}},
    **{"lifted": False, "assisted": False, "names": ["A", "B"]},
    "stays_on": {"players": ["A", "B", "C"], "first_to": 2},
}


def nested(depth):
    return {"x": nested(depth - 1), "o": f"N{depth}"} if depth else "A"


@pytest.mark.parametrize(
    "edit",
    [
        {"names": ["A", ""]},
        {"names": ["B", "C"]},
        {"stays_on": {"players": ["A"], "first_to": 2}},
        {"stays_on": {"players": ["A", "B", "A"], "first_to": 2}},
        {"stays_on": {"players": ["A", "B", "C"], "first_to": 2, "wins": {"C": 2}}},
        {"stays_on": None, "knockout": {"bracket": "A", "first_to": 2}},
        {"stays_on": None, "knockout": {"bracket": nested(4), "first_to": 2}},
        {"stays_on": None, "knockout": {"bracket": nested(700), "first_to": 2}},
    ],
)
def test_a_saved_party_that_cannot_go_on_is_set_aside(tmp_path, edit):
    path = tmp_path / "continue.json"
    path.write_text(json.dumps(FIRST_VERSION), encoding="utf-8")
    assert Store(tmp_path).saves.games()[0].is_party
    path.write_text(json.dumps(FIRST_VERSION | edit), encoding="utf-8")
    store = Store(tmp_path)
    assert store.saves.count() == 1
    assert "continue.json" in store.take_notices()[0]
