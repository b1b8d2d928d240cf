"""What each player of an online match sees and can do, with no window and no sockets."""

import pytest

from game.match.modes.mode import Alert, News, Place
from game.net.mode import OnlineMode, WaitOnline
from game.net.protocol.hold import HOLD_SECONDS, WAKING_SECONDS
from tests.net.simulation import World

X_WINS = "14253"


def seated(moves="", first_to=None):
    world = World(first_to=first_to)
    guest = world.join()
    ann, bob = OnlineMode(lambda: world.host), OnlineMode(lambda: guest)
    world.play(guest, moves)
    return world, ann, bob


def labels(mode):
    return [command.label for command in mode.commands() if command.place is not Place.PEOPLE]


def press(mode, command_id):
    next(command for command in mode.commands() if command.id == command_id).run()


def test_a_host_has_no_board_until_a_guest_comes():
    world = World()
    ann = OnlineMode(lambda: world.host)
    assert ann.update(0) == [WaitOnline(ann)]
    world.join()
    assert News(alert=Alert.CONNECTED) in ann.update(0)
    assert (ann.has_board, ann.view().headline, labels(ann)) == (True, "Your turn", ["Give Up"])


def test_each_sees_the_others_offer_and_the_same_offer_begins_a_round():
    world, ann, bob = seated(X_WINS)
    press(bob, "next")
    press(ann, "reset")
    world.wait()
    assert ann.view().note == "Bob wants the next round, and you want to reset the game."
    assert bob.view().note == "Ann wants to reset the game, and you want the next round."
    press(ann, "next")
    world.wait()
    assert (ann.view().headline, bob.view().headline) == ("Bob to move", "Your turn")


@pytest.mark.parametrize("offers", [("next", "reset"), ("reset", "next")])
def test_rematch_against_reset_game_starts_a_new_match(offers):
    world, ann, bob = seated(X_WINS, first_to=1)
    press(ann, offers[0])
    world.wait()
    assert bob.view().result.news == "Ann wants a rematch."
    press(bob, offers[1])
    world.wait()
    assert ann.match.snapshot() == bob.match.snapshot()
    assert ann.view().in_play and bob.view().in_play and not any(ann.match.score.values())


def test_the_host_is_asked_before_a_held_seat_is_given_away():
    world, ann, bob = seated("5")
    world.crash(bob.online)
    cy = world.join("Cy")
    assert ann.view().note == "Cy asks to take over Bob's seat."
    assert labels(ann) == ["Give the Seat", "Refuse"]
    press(ann, "admit")
    world.wait()
    assert (ann.view().headline, cy.match.round.moves) == ("Cy to move", (5,))


def test_an_overdue_opponents_round_can_be_claimed_or_waited_for():
    world, ann, bob = seated("5")
    world.crash(bob.online)
    world.wait()
    assert (ann.view().headline, labels(ann)) == ("Reconnecting…", [])
    world.wait(HOLD_SECONDS)
    assert labels(ann) == ["Keep Waiting", "Claim the Round"]
    assert not ann.view().leave_warning
    press(ann, "wait")
    assert ann.view().note.endswith("held for 60 s.")
    world.wait(HOLD_SECONDS + 1)
    press(ann, "claim")
    assert ann.view().note.startswith("Bob has left, so the round is yours.")


def test_when_the_loser_drops_at_the_winning_move_the_headline_is_the_win():
    world, ann, bob = seated(X_WINS[:-1])
    ann.choose(int(X_WINS[-1]))
    world.crash(bob.online)
    world.wait()
    assert (ann.view().headline, ann.view().note[:23]) == ("You win", "The connection is lost.")


def test_a_player_who_slept_through_the_hold_is_told_why_the_round_is_lost():
    world, ann, bob = seated("5")
    world.put_to_sleep(ann.online, 75, suspended=True)
    world.wait(72)
    press(bob, "claim")
    world.wait(4 + WAKING_SECONDS)
    assert ann.view().headline == "Bob wins"
    assert ann.view().note.startswith("You were away too long.")
