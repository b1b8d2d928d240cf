"""The host removes a guest who plays from a game of their own."""

import secrets

import pytest

from game.engine import Side
from game.match.events import Reason, RoundOver
from game.net import online
from game.net.events import Failure
from game.net.online import Phase
from tests.net.simulation import World


def outcomes(events):
    return [(each.winner, each.reason) for each in events if isinstance(each, RoundOver)]


@pytest.mark.parametrize(
    ("moves", "outcome"), [("51", (Side.X, Reason.LEFT)), ("142596", (Side.O, Reason.LINE))]
)
def test_a_removed_guest_has_the_same_one_result_as_the_host(moves, outcome):
    world = World()
    guest = world.join()
    world.play(guest, moves)
    world.host.remove()
    world.wait(90)
    assert outcomes(world.events[world.host]) == outcomes(world.events[guest]) == [outcome]
    assert world.host.phase is Phase.ALONE and not guest.phase.is_seated
    assert guest.failure.message == "The host removed you from this game."


def another_game(monkeypatch):
    monkeypatch.setattr(online, "_THIS_GAME", secrets.token_hex(online.GAME_DIGITS // 2))


@pytest.mark.parametrize("is_released", [False, True], ids=["renamed", "with a new token"])
def test_a_removed_game_cannot_join_again_and_another_can(direct, quick, monkeypatch, is_released):
    host, guest = direct.host(), direct.join()
    direct.reach(Phase.PLAYING, host, guest)
    host.remove()
    direct.until(lambda: not guest.phase.is_seated)
    assert outcomes(direct.events[guest]) == [(Side.X, Reason.LEFT)]
    if is_released:  # whose tokens have nothing in common
        another_game(monkeypatch)
    again = direct.join(name="Bob" if is_released else "Robert")
    assert (again.failure.reason, host.phase) == (Failure.DECLINED, Phase.ALONE)
    another_game(monkeypatch)
    direct.reach(Phase.PLAYING, host, direct.join(name="Cy"))
