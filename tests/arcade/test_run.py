from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from benchmarks.arcade import PLAYERS, play_run
from game.ai.deals import images
from game.ai.opponent import FIXED_LEVELS, best_moves
from game.arcade.run import LIFE_POINTS, PAR, Run, points_for
from game.arcade.stages import STAGES, VariedOpponent
from game.engine import Outcome, Round, Rules, Side, evaluate, evaluate_moves, read_round
from game.match.events import Reason
from game.match.faces import Mood
from game.match.match import RECAP_SECONDS, Refusal, Refused, Snapshot
from game.match.recording import RunState


def started(seed=0, saved=None):
    run = Run(Random(seed), saved)
    run.start()
    return run


def at_stage(number, seed=0):
    """A run with its deal played."""
    lost = Snapshot(Round.of(STAGES[number - 1].rules), ended=(Side.O, Reason.TIME))
    run = started(seed, (RunState(number, settled=True), lost))
    run.advance()
    wait(run)
    return run


def wait(run):
    while not (run.match.result or run.referee.person_to_move):
        run.update(0.6)


def time_out(run):
    wait(run)
    run.update(run.stage.turn_seconds)


def worst_move(position):
    verdicts = evaluate_moves(position)
    return min(verdicts, key=lambda cell: verdicts[cell].rank)


def win_stage(run):
    while run.match.result is None:
        if run.referee.person_to_move and not run.referee.recap.running:
            position = run.match.position
            run.choose(position.oldest if run.match.must_pick else best_moves(position)[0])
        run.update(0.25)


def total(parts):
    return sum(points for _, points in parts)


def test_stages_climb_every_level_as_the_clock_shrinks():
    assert list(dict.fromkeys(stage.level for stage in STAGES)) == list(FIXED_LEVELS)
    assert [stage.number for stage in STAGES] == list(range(1, 11))
    assert [stage.turn_seconds for stage in STAGES] == [20, 18, 16, 14, 12, 11, 10, 10, 10, 10]


@pytest.mark.parametrize("seed", range(5))
def test_best_play_wins_every_stage(seed):
    run, earned = started(seed), 0
    for stage in STAGES:
        wait(run)
        assert run.match.slip_limit == stage.slip_limit
        assert (run.stage, run.match.rules, run.match.to_move) == (stage, stage.rules, Side.X)
        assert (run.referee.clock_left, run.is_over) == (stage.turn_seconds, False)
        win_stage(run)
        earned += total(run.stage_points)
        run.advance()
    assert (run.is_won, run.is_over, run.state.lives, run.state.score) == (True, True, 4, earned)


def test_three_losses_end_the_run_and_earn_nothing():
    run = started()
    for lives in (2, 1, 0):
        time_out(run)
        assert (run.match.result.reason, run.stage_points) == (Reason.TIME, [])
        assert run.state == RunState(stage=1, lives=lives, score=0, settled=True)
        run.advance()
    assert (run.is_over, run.is_won) == (True, False)


def test_a_live_stage_cannot_be_skipped_and_the_computer_never_opens():
    run = started()
    wait(run)
    run.update(6)
    assert run.match.round.moves == run.match.deal
    run.choose(best_moves(run.match.position)[0])
    run.update(1)
    run.advance()
    assert (len(run.match.round.moves), run.stage.number) == (6, 1)


def test_points_come_in_parts_that_grow_with_the_stage():
    perfect = read_round("2758913675421", Rules.MEMORY)
    assert points_for(STAGES[1], perfect, slips=2) == [
        ("Stage clear {points}", 200),
        ("Quick win {points}", 200),
        ("Best moves {points}", 140),
        ("Slips {points}", -100),
    ]
    assert total(points_for(STAGES[1], perfect, slips=99)) == 0


def test_playing_on_never_adds_points():
    random, round_ = Random(1), Round.of().play(5)
    points = []
    for _ in range(2 * PAR):  # best moves all, since a level round has no better
        points.append(total(points_for(STAGES[0], round_, slips=0)))
        for _ in Side:
            round_ = round_.play(random.choice(best_moves(round_.position)))
    assert points == sorted(points, reverse=True) and points[0] > points[-1]


def test_a_slip_in_a_memory_stage_costs_points():
    round_ = read_round("275891", Rules.MEMORY)
    run = started(saved=(RunState(stage=2), Snapshot(round_)))
    run.update(RECAP_SECONDS)
    run.choose(5)
    win_stage(run)
    assert ("Slips {points}", -50) in run.stage_points


@pytest.mark.parametrize("finish", [win_stage, time_out])
def test_resuming_from_any_event_neither_dodges_a_loss_nor_pays_twice(finish):
    run, saves = started(), []
    run.match.listen(lambda _: saves.append((run.state, run.match.snapshot())))
    finish(run)
    outcome = run.state
    run.advance()
    assert any(snapshot.ended for _, snapshot in saves)
    for state, snapshot in saves:
        resumed = started(saved=(state, snapshot))
        assert (resumed.state, resumed.match.snapshot()) == (state, snapshot)
        if snapshot.ended:
            assert state == outcome
            resumed.advance()
            assert resumed.state == run.state


def test_quitting_does_not_wind_the_clock_back():
    run = started()
    wait(run)
    run.update(12.5)
    assert started(saved=(run.state, run.match.snapshot())).referee.clock_left == 7.5


def test_the_count_in_comes_before_the_deal_and_takes_no_move_and_no_time():
    run = started()
    for beat in (3, 2, 1):
        assert (round(run.count_in), run.match.round.moves) == (beat, ())
        with pytest.raises(Refused) as refusal:
            run.choose(5)
        assert refusal.value.why is Refusal.DEALING
        run.update(0.6)
    wait(run)
    assert (run.count_in, run.referee.clock_left) == (0, 20)


def can_force(position, moves):
    """By a plain search, which owes nothing to the solver."""
    if position.is_over or (position.to_move is Side.X and not moves):
        return position.winner is Side.X
    if position.to_move is Side.X:
        return any(can_force(position.play(cell), moves - 1) for cell in position.legal_moves)
    return all(can_force(position.play(cell), moves) for cell in position.legal_moves)


def beats_every_defence(position, moves):
    """Follows the solver's moves against every reply."""
    position = position.play(best_moves(position)[0])
    replies = map(position.play, position.legal_moves)
    return position.is_over or (
        moves > 1 and all(not at.is_over and beats_every_defence(at, moves - 1) for at in replies)
    )


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.character.name)
def test_every_deal_can_be_won_and_is_as_deep_as_its_stage_says(stage):
    assert len({min(images(deal)) for deal in stage.deals()}) == len(stage.deals()) > 20
    for deal in stage.deals():
        verdicts = {evaluate(Round.of(stage.rules, moves=each).position) for each in images(deal)}
        (verdict,) = verdicts
        assert verdict.outcome is Outcome.WIN and verdict.own_moves in stage.depths
        position = Round.of(stage.rules, moves=deal).position
        assert position.to_move is Side.X and beats_every_defence(position, verdict.own_moves)


def test_a_plain_search_agrees_on_the_first_stages_depth():
    for deal in STAGES[0].deals():
        position = Round.of(moves=deal).position
        assert can_force(position, 3) and not can_force(position, 2)


def test_the_wins_get_deeper_up_the_ladder():
    for lower, higher in pairwise(STAGES):
        assert min(lower.depths) <= min(higher.depths) and max(lower.depths) <= max(higher.depths)
    assert [stage.depths for stage in STAGES[-4:]] == [(5, 6), (5, 6), (5, 6, 7), (5, 6, 7)]


def test_a_stage_that_is_tried_again_gets_another_deal():
    for seed in range(60):
        run = at_stage(5, seed)
        first = run.match.deal
        time_out(run)
        run.advance()
        assert run.match.deal not in images(first)


@pytest.mark.parametrize("stage", STAGES[-3::2], ids=lambda stage: stage.character.name)
def test_a_late_opponent_varies_its_defence_but_gives_up_one_move_at_most(stage):
    opponent, varied = VariedOpponent(stage, Random(0)), 0
    for deal in stage.deals()[::8]:
        position = Round.of(moves=deal).position
        while not (position := position.play(best_moves(position)[0])).is_over:
            verdicts, longest = evaluate_moves(position), evaluate(position).plies
            replies = {opponent.choose(position) for _ in range(6)}
            assert all(
                verdicts[cell].plies >= min(longest, max(longest - 2, 4)) for cell in replies
            )
            varied += len({verdicts[cell].plies for cell in replies}) > 1
            position = position.play(best_moves(position)[0])
    assert varied


def clears(number, line, seeds):
    """In how many tries a line of moves clears a stage. A move that isn't legal ends the try."""
    count = 0
    for seed in seeds:
        run = at_stage(number, seed)
        for cell in line:
            if cell not in run.match.position.legal_moves:
                break
            run.match.play(Side.X, cell)
            wait(run)
        count += run.stage_cleared
    return count


@pytest.mark.slow
@pytest.mark.parametrize("number", [7, 8, 9, 10])
def test_no_line_that_has_cleared_a_late_stage_clears_it_in_more_than_a_tenth_of_tries(number):
    lines = Counter()
    for seed in range(200):
        win_stage(run := at_stage(number, seed))
        lines[run.match.round.moves[len(run.match.deal) :: 2]] += 1
    for line, _ in lines.most_common(3):
        assert 0 < clears(number, line, range(200)) <= 20


@pytest.mark.parametrize("line", [(2, 5, 7, 1, 9, 6, 3), (2, 5, 9, 3, 7, 4, 1)])
def test_the_lines_that_beat_the_empty_board_do_not_clear_the_arcade(line):
    assert clears(9, line, range(50)) <= 5


@pytest.mark.slow
def test_skill_decides_who_clears_the_ladder():
    weak, fair, strong = (sum(play_run(p, seed).is_won for seed in range(50)) for p in PLAYERS)
    assert weak < 15 < fair < 35 < strong < 50


@pytest.mark.parametrize("lives", [1, 3])
def test_winning_stage_seven_earns_a_life_once(lives):
    run = at_stage(7)
    run = started(saved=(replace(run.state, lives=lives), run.match.snapshot()))
    win_stage(run)
    assert started(saved=(run.state, run.match.snapshot())).state.lives == lives + 1
    run.advance()
    time_out(run)
    assert (run.state.stage, run.state.hearts) == (8, (lives, 3))


def test_dealt_moves_earn_nothing_and_cost_nothing():
    perfect = read_round("2758913675421")
    assert dict(points_for(STAGES[0], perfect, slips=0, dealt=4)) == {
        "Stage clear {points}": 100,
        "Quick win {points}": 20 * (PAR - 5),
        "Best moves {points}": 10 * 5,
    }
    for seed in range(10):
        win_stage(run := at_stage(1, seed))
        own_moves = (len(run.match.round.moves) - 3) // 2
        assert dict(run.stage_points)["Best moves {points}"] == 10 * own_moves


@pytest.mark.parametrize("lives", [1, 4])
def test_lives_left_score_once_and_only_at_the_end(lives):
    for number, bonus in ((9, None), (10, lives * LIFE_POINTS)):
        run = at_stage(number)
        run = started(saved=(replace(run.state, lives=lives), run.match.snapshot()))
        win_stage(run)
        assert dict(run.stage_points).get("Lives left {points}") == bonus
        assert started(saved=(run.state, run.match.snapshot())).state.score == total(
            run.stage_points
        )


@pytest.mark.parametrize(("number", "is_lost"), [(4, False), (6, True), (8, True), (10, True)])
def test_three_slips_lose_a_late_memory_stage(number, is_lost):
    run = at_stage(number)
    while not run.match.must_pick:
        run.choose(best_moves(run.match.position)[0])
        wait(run)
    for _ in range(3):
        run.choose(run.match.position.cells(Side.X)[-1])
    assert (run.match.result and run.match.result.reason) == (Reason.SLIPS if is_lost else None)
    assert run.state.lives == 3 - is_lost


@pytest.mark.parametrize("number", [7, 8, 9, 10])
def test_a_taken_cell_is_no_slip(number):
    run = at_stage(number)
    if run.match.must_pick:
        run.choose(run.match.position.oldest)
    for cell in run.match.deal:
        with pytest.raises(Refused):
            run.choose(cell)
    assert (run.match.slips[Side.X], run.match.result) == (0, None)


def test_the_opponents_mood_follows_the_round():
    run, moods = at_stage(10), []
    run.match.listen(lambda _: moods.append(run.mood))
    run.choose(run.match.position.cells(Side.X)[-1])
    win_stage(run)
    assert list(dict.fromkeys(moods)) == [Mood.SMUG, Mood.CALM, Mood.WORRIED, Mood.BEATEN]
    run = at_stage(9)
    assert (run.mood, run.is_hopeless) == (Mood.CALM, False)
    run.choose(worst_move(run.match.position))
    assert (run.mood, run.is_hopeless) == (Mood.SMUG, True)
    time_out(run)
    assert (run.mood, run.is_hopeless) == (Mood.GLEEFUL, False)


def test_a_run_keeps_an_id_of_its_own_and_is_won_only_after_the_last_stage():
    run = started()
    first = run.state
    assert first.id != started().state.id
    for stage in STAGES:
        win_stage(run)
        assert (run.state.id, run.state.won) == (first.id, stage is STAGES[-1])
        run.advance()
