"""Dealt starts and the slip limit."""

from collections import Counter
from random import Random

import pytest

from game.ai.deals import Dealer, images, verdicts
from game.ai.opponent import Level, Opponent
from game.engine import Outcome, Round, Rules, Side, evaluate
from game.match.events import Moved, Reason, RoundOver, RoundStarted, Slipped
from game.match.match import Refusal, Refused
from game.match.referee import DEAL_SECONDS, Referee
from game.match.terms import Opening, Terms
from game.storage.store import Store


def refereed(terms, computers=None, **timers):
    match, events = terms.match(Dealer(Random(0))), []
    referee = Referee(match, computers or {}, **timers)
    match.listen(events.append)
    match.start()
    return referee, events


def deal_out(referee):
    for _ in range(4):
        referee.update(DEAL_SECONDS)


def test_the_deals_are_as_many_as_an_independent_solution_counts():
    wins = Counter(v.plies for v in verdicts().values() if v.outcome is not Outcome.LOSS)
    assert (wins[None], wins[5], wins[7]) == (46, 52, 27)
    assert sum(wins[plies] for plies in (9, 11, 13, 15)) == 15


def test_every_even_deal_comes_once_before_any_comes_again_also_across_launches(tmp_path):
    dealt = []
    for launch in range(4):
        store = Store(tmp_path)
        dealer = Dealer(Random(launch), store.deals, store.record_deal)
        dealt += [dealer() for _ in range(23)]
    assert {evaluate(Round.of(moves=deal).position).outcome for deal in dealt} == {Outcome.DRAW}
    kinds = [min(images(deal)) for deal in dealt]
    assert len(set(kinds[:46])) == len(set(kinds[46:])) == 46


def test_a_deal_is_played_a_move_at_a_time_and_nobody_moves_or_is_timed_meanwhile():
    referee, events = refereed(Terms(Rules.INFINITE, start=Opening.DEALT), turn_seconds=3)
    assert events == [RoundStarted(Side.X, Rules.INFINITE, dealt=4)]
    with pytest.raises(Refused) as refusal:
        referee.choose(5)
    assert (refusal.value.why, referee.clock_left) == (Refusal.DEALING, None)
    deal_out(referee)
    assert [event.cell for event in events if isinstance(event, Moved)] == list(referee.match.deal)
    assert (referee.clock_left, referee.can_undo) == (3, False)


def test_undo_stops_at_the_deal_and_the_computer_never_takes_over_a_dealt_opening():
    computer = {Side.O: Opponent(Level.ROOKIE, Random(0))}
    referee, _ = refereed(Terms(Rules.INFINITE, start=Opening.DEALT), computer, countdown=True)
    assert not referee.can_cede_opening
    deal_out(referee)
    referee.choose(referee.match.position.legal_moves[0])
    referee.update(1)
    referee.undo()
    referee.undo()
    assert referee.match.round.moves == referee.match.deal


def test_an_option_is_left_out_where_it_cannot_apply():
    classic = Terms(Rules.CLASSIC, None, Opening.DEALT, 3).match(Dealer(Random(0)))
    classic.start()
    assert (classic.deal, classic.slip_limit) == ((), None)


def test_the_slip_that_reaches_the_limit_loses_the_round_and_an_undo_gives_it_back():
    referee, events = refereed(Terms(Rules.MEMORY, slip_limit=2))
    match = referee.match
    for cell in (2, 7, 5, 8, 9, 1, 5):
        referee.choose(cell)
    assert match.result is None
    referee.choose(9)
    assert events[-2:] == [Slipped(Side.X, 9), RoundOver(match.round, Side.O, Reason.SLIPS)]
    referee.undo()
    assert (len(match.round.moves), match.slips[Side.X], match.score[Side.O]) == (6, 1, 0)


def test_a_match_keeps_the_rounds_that_stand_and_its_loser_opens_the_rematch():
    referee, _ = refereed(Terms(Rules.INFINITE, first_to=1))
    match = referee.match
    for cell in (1, 4, 2, 5, 3):
        referee.choose(cell)
    referee.undo()
    assert match.rounds == ()
    referee.choose(3)
    assert [played.result for played in match.rounds] == [match.result]
    match.rematch()
    assert (match.rounds, match.to_move, sum(match.score.values())) == ((), Side.O, 0)
