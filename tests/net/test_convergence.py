"""Whatever the network does, both ends finish with the same match."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import Rules
from game.match.events import Moved, Restored, RoundOver, RoundStarted, Undone
from game.net.online import Phase
from tests.net.simulation import Weather, World, act_at_random

X_WINS = "2758913675421"


def story(world, session):
    """Each round's moves and result, as told by the events alone."""
    rounds = []
    for event in world.events[session]:
        if isinstance(event, RoundStarted):
            rounds.append([event.starter])
        elif isinstance(event, Moved):
            rounds[-1].append(event.cell)
        elif isinstance(event, RoundOver):
            rounds[-1].append((event.winner, event.reason))
        elif isinstance(event, Undone):
            del rounds[-1][1 + len(event.round.moves) :]
    return rounds


def assert_agreed(world, guest):
    host = world.host
    assert host.phase is guest.phase is Phase.PLAYING
    assert story(world, host) == story(world, guest)
    assert host.match.round == guest.match.round
    assert host.match.score == guest.match.score
    assert (host.my_offer, host.their_offer) == (guest.their_offer, guest.my_offer)
    assert len(world.heard(guest, Restored)) == 1  # on taking the seat, and never again


@pytest.mark.slow
@settings(max_examples=150)
@given(
    seed=st.integers(0, 2**32),
    rules=st.sampled_from(Rules),
    first_to=st.sampled_from([None, 2]),
    turn_seconds=st.sampled_from([None, 2]),
    weather=st.builds(
        Weather,
        loss=st.sampled_from([0, 0.02, 0.15]),
        duplication=st.sampled_from([0, 0.3]),
        splitting=st.sampled_from([0, 0.5]),
        delay=st.sampled_from([0, 0.2, 1]),
    ),
    cuts=st.sampled_from([0, 0.01, 0.1]),
    options=st.sampled_from([{}, {"dealt": True}, {"dealt": True, "slip_limit": 2}]),
)
def test_both_ends_agree_after_any_weather(
    seed, rules, first_to, turn_seconds, weather, cuts, options
):
    world = World(rules, first_to, turn_seconds, seed, **options)
    guest, random = world.join(), world.random
    world.weather = weather
    for _ in range(800):
        for session in (world.host, guest):
            if random.random() < 0.7:
                act_at_random(session, random)
        if random.random() < cuts:
            world.cut(guest)
        if random.random() < (0.02 if weather.silent else 0.002):
            weather.silent = not weather.silent
        world.step()
    world.weather = Weather()
    world.wait(25)
    assert_agreed(world, guest)


@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.MEMORY])
@pytest.mark.parametrize("arrives", [True, False])
def test_a_cut_at_any_move_loses_nothing_and_doubles_nothing(rules, arrives):
    for ply, cell in enumerate(X_WINS):
        world = World(rules)
        guest = world.join()
        world.play(guest, X_WINS[:ply])
        world.weather.silent = not arrives
        world.play(guest, cell)
        world.cut(guest)
        world.weather.silent = False
        world.wait()
        world.play(guest, X_WINS[ply + 1 :])
        assert_agreed(world, guest)
        assert [event.cell for event in world.heard(guest, Moved)] == list(map(int, X_WINS))


@pytest.mark.parametrize("steps", range(5))
def test_a_cut_at_any_point_of_the_greeting_still_seats_the_guest_once(steps):
    for seed in range(10):
        world = World(seed=seed)
        world.weather = Weather(delay=0.15, splitting=1)
        guest = world.join(wait=0.05 * (steps + 1))
        world.cut(guest)
        world.wait(2)
        assert_agreed(world, guest)
        assert len(story(world, guest)) == 1
