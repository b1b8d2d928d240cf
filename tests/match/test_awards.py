from functools import cache
from itertools import count
from random import Random

import pytest

from game.ai.opponent import Level, Opponent, best_moves
from game.engine import Round, Rules, Side, read_round
from game.match.awards import Award, AwardKind, Played, awards
from game.match.events import Reason, RoundOver

TRAP, ESCAPE, MEMORY, GUESSER = AwardKind
EVERYONE = ("ann", "bob", "cat", "dan")
PERFECT = "2758913675421"
ESCAPED = "142596"  # X misses 3, and O completes the middle row


def played(round_, players=("ann", "bob"), slips=(0, 0), assisted=False, dealt=0, forfeit=None):
    round_ = read_round(round_) if isinstance(round_, str) else round_
    winner, reason = forfeit or (round_.position.winner, Reason.LINE)
    return Played(RoundOver(round_, winner, reason, dealt), players, slips, assisted)


def even_round(plies, rules=Rules.MEMORY, **more):
    round_ = Round.of(rules, moves=[5])
    while len(round_.moves) < plies:
        round_ = round_.play(best_moves(round_.position)[0])
    return played(round_, forfeit=(Side.X, Reason.TIME), **more)


def test_a_trap_counts_from_where_the_win_was_forced_but_not_from_the_deal():
    assert awards([played(PERFECT)], {}, EVERYONE) == (Award(TRAP, "ann", 7, 0, 0),)
    assert awards([played(PERFECT, dealt=4)], {}, EVERYONE) == (Award(TRAP, "ann", 5, 0, 4),)


def test_assisted_rounds_unfinished_traps_and_players_who_are_not_eligible_earn_nothing():
    resigned = played(PERFECT[:-1], forfeit=(Side.X, Reason.RESIGNED))
    assert awards([played(PERFECT, assisted=True), resigned], {}, EVERYONE) == ()
    assert awards([played(PERFECT)], {"ann": 5}, ["bob"]) == ()
    assert awards([], {}, EVERYONE) == ()


def test_an_escape_needs_the_danger_to_have_passed():
    assert awards([played(ESCAPED)], {}, EVERYONE) == (Award(ESCAPE, "bob", 1, 0, 4),)
    assert awards([played("1425", forfeit=(Side.O, Reason.LEFT))], {}, EVERYONE) == ()


def test_iron_memory_takes_ten_picks_and_no_slip():
    short, long = even_round(13), even_round(18)  # X picks 4 and 6 times, and O 3 and 6
    assert awards([short, long], {}, EVERYONE) == (Award(MEMORY, "ann", 10, 1, 6),)
    assert awards([short, long, even_round(7, slips=(1, 0))], {}, EVERYONE) == ()
    assert awards([short, long._replace(assisted=True)], {}, EVERYONE) == ()
    assert awards([even_round(40, Rules.INFINITE)], {}, EVERYONE) == ()


def test_a_runner_up_inherits_nothing_but_a_tie_is_shared_out():
    def kinds(guesses):
        return [award[:2] for award in awards([played(PERFECT)], guesses, EVERYONE)]

    assert kinds({"cat": 1}) == kinds({"ann": 3, "cat": 2}) == [(TRAP, "ann")]
    assert kinds({"ann": 2, "cat": 2}) == [(TRAP, "ann"), (GUESSER, "cat")]


def test_there_are_three_at_most():
    rounds = [played(PERFECT), played(ESCAPED), even_round(25, players=("cat", "ann"))]
    given = [award[:2] for award in awards(rounds, {"dan": 9}, EVERYONE)]
    assert given == [(TRAP, "ann"), (ESCAPE, "bob"), (MEMORY, "cat")]


@cache
def wins_within(position, moves):
    """By a plain search, which owes nothing to the solver."""
    cells = position.legal_moves if moves else ()
    return any(is_won_within(position.play(cell), moves - 1) for cell in cells)


def is_won_within(after, moves):
    """For the side that has just moved."""
    if after.is_over:
        return after.winner is not None
    return all(wins_within(after.play(cell), moves) for cell in after.legal_moves)


def plain_feats(round_, dealt):
    """The winner's traps and escapes, as sets of (count, ply)."""
    turns = list(enumerate(round_.positions()))[dealt:-1]
    depths = {ply: next((n for n in range(10) if wins_within(at, n)), 0) for ply, at in turns}
    own = [ply for ply, at in turns if at.to_move is round_.position.winner]
    traps = {
        (min(depths[ply], left), ply)
        for left, ply in zip(count(1), reversed(own))
        if all(is_won_within(round_.after(later + 1).position, 8) for later in own[-left:])
    }
    return traps, {(depths[ply], ply) for ply in depths if ply not in own and depths[ply] in (1, 2)}


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.CLASSIC])
def test_a_plain_search_agrees_on_traps_and_escapes(rules):
    random, seen = Random(1), set()
    for _ in range(300):
        round_, dealt = Round.of(rules, random.choice(list(Side))), random.choice([0, 4])
        opponent = Opponent(random.choice([Level.ROOKIE, Level.CASUAL, Level.SHARP]), random)
        while not round_.position.is_over:
            round_ = round_.play(opponent.choose(round_.position))
        if round_.position.winner is None:
            continue
        traps, escapes = plain_feats(round_, dealt)
        given = awards([played(round_, dealt=dealt)], {}, EVERYONE)
        kind = TRAP if max(traps)[0] >= 3 else ESCAPE if escapes else None
        assert [award.kind for award in given] == ([kind] if kind else [])
        for award in given:
            feats, best = (traps, max) if kind is TRAP else (escapes, min)
            assert (award.count, award.ply) in feats and award.count == best(feats)[0]
            assert award.player == ("ann" if round_.position.winner is Side.X else "bob")
        seen.add(kind)
    assert seen == {TRAP, ESCAPE, None}
