from collections import Counter
from functools import cache
from random import Random

import pytest

from game.ai.opponent import Level, Opponent, best_moves
from game.engine import Round, Rules, Side, read_round
from game.match.awards import Award, AwardKind, Played, awards
from game.match.events import Reason, RoundOver

TRAP, ESCAPE, DEFENCE, MEMORY, GUESSER = AwardKind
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


def given(rounds, guesses=None):
    return {award.kind: award.players for award in awards(rounds, guesses or {}, EVERYONE)}


def test_a_trap_counts_from_where_the_win_was_forced_but_not_from_the_deal():
    assert awards([played(PERFECT)], {}, EVERYONE) == (Award(TRAP, ("ann",), 7, 0, 0),)
    assert awards([played(PERFECT, dealt=4)], {}, EVERYONE) == (Award(TRAP, ("ann",), 5, 0, 4),)


def test_assisted_rounds_unfinished_traps_and_players_who_are_not_eligible_earn_nothing():
    resigned = played(PERFECT[:-1], forfeit=(Side.X, Reason.RESIGNED))
    assert awards([played(PERFECT, assisted=True)], {}, EVERYONE) == ()
    assert TRAP not in given([resigned])
    assert awards([played(PERFECT)], {"ann": 5}, ["bob"]) == ()
    assert awards([], {}, EVERYONE) == ()


def test_an_escape_needs_the_danger_to_have_passed():
    assert awards([played(ESCAPED)], {}, EVERYONE) == (Award(ESCAPE, ("bob",), 1, 0, 4),)
    assert awards([played("1425", forfeit=(Side.O, Reason.LEFT))], {}, EVERYONE) == ()


def test_a_win_is_no_trap_if_the_defence_could_have_held_longer():
    assert given([played("25193")]) == {}


def test_the_loser_can_have_the_best_defence():
    held = even_round(13, Rules.INFINITE)  # which O then loses on time
    assert given([held]) == {DEFENCE: ("bob",)}
    assert given([held._replace(assisted=True)]) == {}


def test_iron_memory_takes_ten_picks_and_no_slip():
    short, long = even_round(13), even_round(18)  # X picks 4 and 6 times, and O 3 and 6
    assert Award(MEMORY, ("ann",), 10, 1, 6) in awards([short, long], {}, EVERYONE)
    assert MEMORY not in given([short, long, even_round(7, slips=(1, 0))])
    assert MEMORY not in given([short, long._replace(assisted=True)])
    assert MEMORY not in given([even_round(40, Rules.INFINITE)])


def test_a_runner_up_inherits_nothing():
    for guesses in ({"cat": 1}, {"ann": 3, "cat": 2}):
        assert GUESSER not in given([played(PERFECT)], guesses)


def test_players_who_are_level_share_an_award_and_nobody_has_two():
    assert given([], dict.fromkeys(EVERYONE[:3], 2)) == {GUESSER: EVERYONE[:3]}
    rounds = [played(PERFECT), played(PERFECT, players=("bob", "ann"))]
    assert given(rounds, dict.fromkeys(EVERYONE, 2))[GUESSER] == ("cat", "dan")


def test_there_are_three_at_most():
    rounds = [played(PERFECT), played(ESCAPED), even_round(25, players=("cat", "ann"))]
    assert len(given(rounds, {"dan": 9})) == 3 and GUESSER not in given(rounds, {"dan": 9})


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


def depth(position):
    """The moves in which the side to move can force a win, or 0."""
    return next((moves for moves in range(10) if wins_within(position, moves)), 0)


def plain_feats(round_, dealt):
    """Every feat in a round that was won, as {kind: [(count, side)]}."""
    turns = list(zip(round_.positions(), round_.moves, strict=False))[dealt:]
    winner, trap = round_.position.winner, 0
    for at, _cell in reversed(turns):
        if at.to_move is winner:
            if depth(at) != trap + 1:
                break
            trap += 1
        elif not all(0 < depth(at.play(each)) <= trap for each in at.legal_moves):
            break  # another defence would have lasted longer
    escapes = [(depth(at), winner) for at, _ in turns if at.to_move is not winner]
    saves = Counter(
        at.to_move
        for at, cell in turns
        if len(at.legal_moves) > 1
        and [each for each in at.legal_moves if not depth(at.play(each))] == [cell]
    )
    return {
        TRAP: [(trap, winner)] * (trap >= 3),
        ESCAPE: sorted(each for each in set(escapes) if each[0] in (1, 2))[:1],
        DEFENCE: [(n, side) for side, n in saves.items() if n == max(3, *saves.values())],
    }


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.CLASSIC])
def test_a_plain_search_agrees_on_traps_escapes_and_defences(rules):
    random, seen = Random(1), set()
    for _ in range(80):
        round_, dealt = Round.of(rules, random.choice(list(Side))), random.choice([0, 4])
        opponent = Opponent(random.choice([Level.ROOKIE, Level.CASUAL, Level.SHARP]), random)
        while not round_.position.is_over:
            round_ = round_.play(opponent.choose(round_.position))
        if round_.position.winner is None:
            continue
        feats, sides = plain_feats(round_, dealt), {"ann": Side.X, "bob": Side.O}
        result = awards([played(round_, dealt=dealt)], {}, EVERYONE)
        for kind, players, count, _index, _ply in result:
            assert all((count, sides[each]) in feats[kind] for each in players), round_.moves
            seen.add((kind, sides[players[0]] is round_.position.winner))
        deserving = {side for each in feats.values() for _, side in each}
        assert {sides[each] for award in result for each in award.players} == deserving
        assert TRAP in [award.kind for award in result] or not feats[TRAP]
    assert seen >= {(TRAP, True), (ESCAPE, True)}
    assert (DEFENCE, False) in seen or rules is Rules.CLASSIC
