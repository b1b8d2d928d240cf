"""The party formats: worked examples, and whole evenings with arrivals and departures."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from game.engine import Side
from game.match.names import read_players, unused_name, write_players
from game.match.party.bracket import Pairing, height
from game.match.party.knockout import Knockout
from game.match.party.stays_on import StaysOn

X, O = Side  # noqa: E741
NAMES = "ABCDEFGH"


def stays_on(players, first_to=None):
    return StaysOn(tuple(players), first_to)


def knockout(players, first_to=1):
    return Knockout.of(players, first_to)


def after(party, *winners):
    for winner in winners:
        party = party.after(winner)
    return party


def test_the_challenger_takes_the_losers_side_and_opens():
    party = stays_on("ABCD").after(X)
    assert (party.pair, party.opener(X), party.queue) == (("A", "C"), O, ("D", "B"))
    party = party.after(O)
    assert (party.pair, party.opener(X), party.queue) == (("D", "C"), X, ("B", "A"))
    assert party.standings == (("A", 1), ("C", 1), ("B", 0), ("D", 0))


def test_one_who_leaves_and_comes_back_keeps_their_wins_and_queues_again():
    party = stays_on("ABC", 3).after(X).leave("A")
    assert (party.pair, party.opener(X)) == (("B", "C"), X)
    party = party.join("A")
    assert (party.queue, party.standings[0]) == (("A",), ("A", 1))


def test_byes_go_to_those_listed_last_and_lie_in_both_halves():
    assert knockout("ABC").bracket == Pairing(Pairing("A", "B"), "C")
    halves = Pairing(Pairing("A", "B"), "E"), Pairing(Pairing("C", "D"), "F")
    assert knockout("ABCDEF").bracket == Pairing(*halves)


def test_a_knockouts_standings_go_by_how_far_each_got():
    party = after(knockout("ABC", 2), X, O, X, X, O, O)
    assert party.standings == (("C", 2), ("A", 3), ("B", 1))


def test_a_latecomer_meets_whoever_had_a_bye():
    party = knockout("ABC").after(X).join("D")
    assert (party.pair, party.depth) == (("C", "D"), 1)
    assert party.after(O).join("E") == party.after(O)
    assert party.call_up().join("E") == party.call_up()


def test_leaving_in_mid_match_is_a_walkover_also_in_the_final():
    party = knockout("ABC", 2).after(X).leave("A")
    assert (party.pair, party.depth) == (("B", "C"), 0)
    assert party.leave("C").winner == "B"
    assert party.join("A") == party


def evening(party, random, churn):
    """Yields the party before each round, and the side that wins it."""
    newcomers = (f"N{number}" for number in count())
    for _ in range(1000):
        while random.random() < churn:
            newcomer, leaver = (
                random.choice([next(newcomers), *NAMES]),
                random.choice(party.players),
            )
            if random.random() >= 0.5:
                party = party if party.leave(leaver).winner else party.leave(leaver)
            elif newcomer not in party.players and len(party.players) < 8:
                party = party.join(newcomer)
        assert party.winner is None
        assert 2 <= len(party.players) == len(set(party.players)) <= 8
        assert len(set(party.pair) & set(party.players)) == 2
        winner = random.choice([X, O])
        yield party, winner
        party = party.after(winner)
        if party.winner:
            assert party.standings[0][0] == party.winner
            assert sorted(name for name, _ in party.standings) == sorted(party.players)
            return
    pytest.fail("the party never ended")


def evenings(begin, size):
    for seed in range(60):
        random = Random(seed)
        party = begin(NAMES[:size], random.randint(1, 4))
        assert party.pair == ("A", "B")
        yield list(evening(party, random, churn=seed % 3 / 4))


@pytest.mark.parametrize("size", range(3, 9))
def test_winner_stays_on_skips_nobody_and_ends_with_one_winner(size):
    for rounds in evenings(stays_on, size):
        wins = Counter()
        for party, side in rounds:
            winner, loser = party.pair if side is X else reversed(party.pair)
            wins[winner] += 1
            then = party.after(side)
            challenger, *rest = (*party.queue, loser)
            yet_to_play = [name for name in party.queue if name not in party.wins]
            if wins[winner] + 1 == party.first_to and len(yet_to_play) >= 2:
                assert then.players[2:] == (*party.queue[2:], loser, winner)
                assert (set(then.pair), then.opener(X)) == (set(party.queue[:2]), X)
            else:
                assert (set(then.pair), list(then.queue)) == ({winner, challenger}, rest)
            assert all(wins[name] == won for name, won in then.standings)
        assert [name for name in wins if wins[name] >= then.first_to] == [then.winner]


@pytest.mark.parametrize("size", range(3, 9))
def test_arriving_or_leaving_changes_nobody_elses_place_in_the_queue(size):
    for rounds in evenings(stays_on, size):
        for party, _ in rounds[:5]:
            if len(party.players) < 8:
                assert party.join("Z").players == (*party.players, "Z")
            for name in party.players if party.queue else ():
                then = party.leave(name)
                called = party.queue[:1] if name in party.pair else ()
                assert set(then.pair) == {*party.pair, *called} - {name}
                assert then.queue == tuple(n for n in party.queue if n not in (name, *called))


@pytest.mark.parametrize("size", range(3, 9))
def test_a_knockout_ends_when_all_but_one_have_lost_a_match(size):
    for rounds in evenings(knockout, size):
        won, out, unfinished = Counter(), set(), set()
        for party, side in rounds:
            assert height(party.bracket) <= 3
            assert out.isdisjoint(party.pair)
            assert unfinished in (set(), set(party.pair)) or not unfinished <= set(party.players)
            winner, loser = party.pair if side is X else reversed(party.pair)
            won[winner, loser] += 1
            unfinished = {winner, loser}
            if won[winner, loser] == party.first_to:
                out.add(loser)
                unfinished = set()
        end = party.after(side)
        assert set(end.players) - out == {end.winner}
        assert end.standings[1][0] == loser or party.depth


@pytest.mark.parametrize(
    "text",
    ["Ann,Zoë", " Ann , Zoe\u0308, ", "Ann\uff0cZoë", '"Ann", "Zoë"', "Ann,,\u200bZoë\n"],
)
def test_a_list_of_names_is_read_as_people_type_it(text):
    assert read_players(text) == ("Ann", "Zoë")


def test_any_names_are_written_and_read_back():
    names = ("Lee, Jo", '"Q"', 'a"b', "山、川", "#1; x")
    assert read_players(write_players(names)) == names


def test_one_who_gives_no_name_gets_a_number_that_is_free():
    assert unused_name(["Ann", "player 3"]) == "Player 4"
