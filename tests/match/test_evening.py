"""People come and go, lock their phones and guess, and the party goes on. No sockets."""

import pytest

from game.engine import Rules, Side
from game.match.events import Reason
from game.match.faces import Face
from game.match.match import RECAP_SECONDS, TIE_SECONDS, Refusal, Refused
from game.match.modes.view import Ending
from game.match.party import PartyFormat
from game.match.party.attendance import PATIENCE
from game.match.roster import Roster
from game.match.tips import Tips
from game.net.phones.views import play_page
from tests.match.living_room import OPENER_LOSES, OPENER_WINS, LivingRoom

STAYS_ON, KNOCKOUT = PartyFormat
FIVE = ("Ann", "Bob", "Cat", "Dan", "Eve")


def party(count=3, *args, **kwargs):
    return LivingRoom(*args, **kwargs).join(*FIVE[:count]).press("Ann", "start")


# Who is who


def test_the_first_phone_leads_until_it_has_been_away_for_long():
    room = LivingRoom(listed=["Zed"]).join("Ann", "Bob")
    assert (room.buttons("Ann"), room.commands("Bob")) == (["start"], [])
    room.lock("Ann")
    room.wait(PATIENCE - 1)
    assert room.commands("Bob") == []
    room.wait(1)
    assert room.buttons("Bob") == ["start"]
    room.unlock("Ann")
    assert (room.buttons("Ann"), room.commands("Bob")) == (["start"], [])


def test_the_leader_chooses_and_a_knockout_gets_a_length_that_suits_it():
    room = LivingRoom(first_to=3).join("Ann", "Bob", "Cat")
    room.press("Ann", "option", "party 1").press("Ann", "option", "rules 1").press("Ann", "start")
    assert (room.match.rules, room.match.first_to) == (Rules.MEMORY, 1)
    assert room.view("Cat").captions[0] == "Semi-final"


def test_no_name_is_a_new_player_even_while_an_unnamed_players_phone_is_locked():
    room = LivingRoom().join("", phone="one")
    room.lock("one")
    assert room.join("", phone="two").names == ["Player 1", "Player 2"]


def test_a_listed_player_with_no_phone_is_taken_at_once():
    room = LivingRoom(listed=["Ann", "Bob"]).join("ann", phone="new")
    assert (room.names, room.view("new").you.name) == (["Ann", "Bob"], "Ann")


def test_a_locked_phones_player_is_handed_over_only_with_consent():
    room = party(3, KNOCKOUT)
    room.lock("Bob")
    room.join("bob", phone="new").leave("new")
    assert room.names == ["Ann", "Bob", "Cat"]
    room.join("bob", phone="new")
    with pytest.raises(Refused):
        room.evening.choose("new", 5)
    assert "admit" not in room.buttons("Cat")
    room.press("Ann", "admit", "Bob")
    assert (room.view("new").you.name, room.evening.is_known("Bob")) == ("Bob", False)


def test_one_who_takes_over_a_seat_in_memory_is_first_shown_the_last_moves():
    room = LivingRoom(listed=["Ann", "Bob"], rules=Rules.MEMORY).join("Cat").press("Cat", "start")
    assert room.rounds("1425").join("Ann").view("Ann").board.is_recap
    room.wait(RECAP_SECONDS)
    assert room.view("Ann").my_turn


def test_a_request_for_a_player_lapses_when_their_own_phone_is_back():
    room = party()
    room.lock("Bob")
    room.join("Bob", phone="new").unlock("Bob")
    assert (room.buttons("Ann"), room.evening.is_known("new")) == ([], False)


def test_two_long_names_that_are_cut_alike_are_two_players():
    room = LivingRoom().join("Christopher Adams", "Christopher Allen")
    assert room.names == ["Christopher", "Christophe 2"]
    assert room.remark == "Christopher is here already, so you are Christophe 2."
    room.lock("Christopher Adams")
    room.join("Christopher Abel").press("Christopher Abel", "join")
    assert room.names[2] == "Christophe 3"


def test_a_phone_keeps_its_player_and_their_wins_through_a_rename():
    room = party().rounds(OPENER_WINS)
    room.evening.arrive("Ann", "Annie", Face.AEON)
    card = room.view("Ann").panels[0]
    assert (card.name, card.face, card.score) == ("Annie", Face.AEON, 1)
    with pytest.raises(ValueError, match="bob is playing already"):
        room.evening.arrive("Ann", "bob", None)


def test_faces_differ_and_come_in_a_fixed_order_unless_one_is_remembered():
    assert [each.face for each in Roster.of("ABC").players] == list(Face)[:3]
    roster = Roster.of(["Player 1", "Ann"], {"Ann": Face.JINX, "Bob": Face.TORO}.get)
    assert [each.face for each in roster.players] == [Face.TORO, Face.JINX]
    assert roster.join("Cat", Face.JINX).face is Face.SAGE
    roster.rename(roster.named("Cat").id, "Bob")
    assert [each.face for each in roster.players] == [Face.SAGE, Face.JINX, Face.TORO]


def test_a_ninth_watches_and_guesses_and_takes_the_first_free_place():
    room = LivingRoom().join(*"ABCDEFGHI").press("A", "start").press("I", "guess", "X")
    assert room.view("I").aside == "Every place is taken. You play when one comes free."
    room.leave("C")
    assert (room.names[-1], room.view("I").aside) == ("I", "You are number 6 in line.")
    with pytest.raises(ValueError, match="room for 16"):
        room.join(*"JKLMNOPQR")


# Being called up, and locked phones


def test_a_phone_moves_on_its_turn_only():
    room = party()
    for phone, why in (("Bob", Refusal.NOT_YOUR_TURN), ("Cat", Refusal.WATCHING)):
        with pytest.raises(Refused) as refusal:
            room.evening.choose(phone, 1)
        assert refusal.value.why is why
    room.evening.choose("Ann", 5)
    assert [room.view(phone).my_turn for phone in FIVE[:3]] == [False, True, False]


def test_the_round_begins_when_both_have_pressed_ready_and_everyone_is_told_who_is_awaited():
    room = party(clock=3).rounds(OPENER_WINS)
    assert (room.view("Cat").party.is_called, room.view("Cat").note) == (True, "You play Ann.")
    assert room.view("Bob").party.awaited == "Waiting for Ann and Cat to press Ready."
    room.lock("Cat")
    room.press("Ann", "ready").wait(60)
    assert room.view("Bob").party.awaited == "Waiting for Cat, whose phone is away."
    room.unlock("Cat")
    room.press("Cat", "ready")
    assert (room.seated, room.match.result, room.view("Cat").my_turn) == (
        ("Ann", "Cat"),
        None,
        True,
    )


def test_the_leader_starts_a_round_between_two_who_have_no_phones():
    room = LivingRoom(listed=["Xa", "Xb", "Xc"]).join("Ann").press("Ann", "start")
    room.rounds(OPENER_WINS).wait(60)
    assert room.press("Ann", "next").seated == ("Xa", "Xc")
    room.wait(PATIENCE)
    assert room.press("Ann", "skip", "Xc").match.result.winner is Side.X


def test_with_no_queue_one_who_is_passed_over_loses_nothing():
    room = party(2, STAYS_ON, 3).rounds(OPENER_WINS)
    room.press("Ann", "skip", "Bob")
    assert (room.match.result, room.play.party.score) == (None, (1, 0))


def test_a_latecomer_does_not_part_the_two_who_are_called_up():
    room = party(5, KNOCKOUT, 1).rounds(OPENER_WINS)
    called = room.play.called
    room.join("Zed")
    assert room.play.called == called
    assert room.evening.roster.named("Zed").id in room.play.party.players


def test_a_phone_is_not_told_that_it_is_waited_for_and_keeps_its_number_with_a_new_face():
    room = party(2, STAYS_ON, 3).join("", phone="third").rounds(OPENER_WINS)
    assert room.view("Ann").party.awaited == ""
    assert room.view("Bob").party.awaited == "Waiting for Ann and Player 3 to press Ready."
    room.evening.arrive("third", "", room.evening.roster.free_faces()[-1])
    assert room.names == ["Ann", "Bob", "Player 3"]


def test_each_phone_is_told_what_the_round_meant_for_it():
    room = party(3, KNOCKOUT, 1)
    (x, o), (waiting,) = room.seated, set(room.names) - set(room.seated)
    room.press(waiting, "guess", "X").rounds(OPENER_WINS)
    assert room.view(waiting).party.guess_score == "You guessed right! Your score is 1 of 1."
    assert (room.view(waiting).captions[0], room.view(x).captions[0]) == ("Final", "Semi-final")
    assert (room.view(o).headline, room.view(x).aside) == ("You're out", f"You play {waiting}.")
    assert room.rounds(OPENER_WINS).view(x).note == ""


@pytest.mark.parametrize("format_", PartyFormat)
def test_one_who_is_not_ready_can_be_passed_over_after_a_while(format_):
    room = party(4, format_, 1 if format_ is KNOCKOUT else 2).rounds(OPENER_WINS)
    assert "skip" not in room.buttons("Bob")
    room.wait(PATIENCE)
    room.press("Bob", "skip", "Cat")
    if format_ is STAYS_ON:
        assert [each.label for each in room.play.called] == ["Ann", "Dan"]
        assert (len(room.match.rounds), room.evening.news[-1]()) == (1, "Bob skipped Cat.")
    else:
        assert room.view("Cat").aside == "You are out. Your place: 3rd"
        assert room.evening.mode.view().note == "Bob skipped Cat."


def test_the_clock_stands_while_the_movers_phone_is_away_and_then_they_can_be_skipped():
    room = party(clock=5)
    room.wait(4)
    room.lock("Ann")
    room.wait(PATIENCE - 1)
    for view in (room.view("Cat"), room.evening.mode.view()):
        assert view.note == "Waiting for Ann, whose phone is away. The clock has stopped."
    assert (room.buttons("Cat"), room.view("Cat").panels[0].clock) == ([], 3)
    room.wait(1)
    result = room.press("Cat", "skip", "Ann").match.result
    assert (result.winner, result.reason) == (Side.O, Reason.LEFT)


def test_time_does_not_run_out_on_a_phone_that_has_gone_silent():
    room = party(clock=3)
    for room.connected["Ann"] in range(8):
        room.wait(1)
    assert room.match.result is None
    room.unlock("Ann")
    room.wait(1)
    assert room.match.result.reason is Reason.TIME


def test_while_the_big_screen_shows_something_else_only_the_leader_can_bring_the_party_back():
    room = party()
    room.evening.is_attended = False
    with pytest.raises(Refused):
        room.evening.choose("Ann", 5)
    assert (room.view("Ann").headline, room.buttons("Ann")) == ("Paused", ["resume"])
    assert room.commands("Bob") == []


# Coming and going


@pytest.mark.parametrize("format_", PartyFormat)
def test_leaving_at_the_board_asks_and_loses_the_round_and_play_goes_on(format_):
    room = party(3, format_).rounds("1")
    assert room.view("Bob").leave_warning.startswith("You lose this round")
    room.leave("Bob")
    assert (room.match.result.winner, room.match.result.reason) == (Side.X, Reason.LEFT)
    assert room.press("Ann", "ready").press("Cat", "ready").seated == ("Ann", "Cat")


@pytest.mark.parametrize("format_", PartyFormat)
@pytest.mark.parametrize("rounds", [("1",), (OPENER_WINS,)], ids=["in a round", "in a break"])
def test_with_one_player_left_the_game_ends(format_, rounds):
    room = party(2, format_).rounds(*rounds)
    room.leave("Ann")
    view = room.view("Bob")
    assert (view.headline, view.ending) == ("You win the match", Ending.CHAMPION)
    assert (view.result.news, room.buttons("Bob")) == ("Ann has left.", ["lobby"])


def test_a_leaver_during_a_tie_is_not_seated_again():
    room = party(rules=Rules.CLASSIC).rounds("513746829")
    room.leave("Bob")
    room.wait(TIE_SECONDS)
    assert room.press("Ann", "ready").press("Cat", "ready").seated == ("Ann", "Cat")


def test_leaving_or_joining_on_the_podium_changes_the_rematch_and_not_the_podium():
    room = party(3, STAYS_ON, 1).rounds(OPENER_WINS)
    podium = [(each.player.name, each.place) for each in room.view("Ann").result.standings]
    room.leave("Bob")
    room.join("Dan")
    assert [(each.player.name, each.place) for each in room.view("Ann").result.standings] == podium
    assert room.view("Dan").aside == "You play in the next game."
    assert room.press("Ann", "next").seated == ("Dan", "Cat")


def test_one_who_joins_in_the_last_semi_final_is_told_truly_and_is_in_the_rematch():
    room = party(4, KNOCKOUT, 1).rounds(OPENER_WINS, "1").join("Eve")
    assert room.view("Eve").aside == "You play in the next game."
    room.rounds("4253", OPENER_WINS).press("Ann", "next")
    assert len(room.play.party.players) == 5


def test_what_has_been_played_keeps_its_place_in_the_bracket():
    room = party(5, KNOCKOUT, 1).rounds(OPENER_WINS).join("Fay")
    room.leave("Cat")
    room.rounds(OPENER_LOSES, OPENER_LOSES, OPENER_WINS)
    places = {each.player.name: each.place for each in room.view("Ann").result.standings}
    assert places == {"Fay": 1, "Eve": 2, "Ann": 3, "Dan": 3, "Bob": 5}


def test_a_latecomer_turns_a_match_for_two_into_a_party_and_stops_nobody():
    room = party(2).rounds("14").join("Cat")
    assert (room.view("Cat").aside, room.view("Ann").my_turn) == ("You play the winner.", True)
    assert room.rounds("253", "").seated == ("Ann", "Cat")


def test_the_leader_removes_a_player_and_everyone_learns_who_did():
    room = party().press("Ann", "remove", "Cat")
    assert (room.names, room.evening.removed["Cat"].name) == (["Ann", "Bob"], "Ann")
    assert room.evening.news[-1]() == "Ann removed Cat."


def test_an_endless_party_is_finished_at_a_break_and_has_its_podium():
    room = party(3, STAYS_ON, None).rounds(OPENER_WINS, OPENER_WINS)
    assert "finish" not in room.buttons("Bob")
    standings = room.press("Ann", "finish").view("Bob").result.standings
    assert [(p.name, wins, at) for p, wins, at in standings] == [
        ("Ann", 1, 1),
        ("Cat", 1, 2),
        ("Bob", 0, 3),
    ]


def test_after_a_restart_each_phone_has_its_player_a_leaver_is_gone_and_the_round_waits():
    room = party(4, clock=3).rounds("14")
    room.leave("Dan")
    room.restart()
    room.wait(60)
    room.unlock("Ann")
    assert (room.names, room.view("Ann").my_turn) == (["Ann", "Bob", "Cat"], True)


# Guesses


def backers(room):
    cards = room.evening.mode.view().panels
    return [[(each.player.name, each.was_right) for each in card.backers] for card in cards]


def test_those_who_wait_guess_until_each_side_has_moved_twice():
    room = party(4).press("Cat", "guess", "O").rounds("142").press("Cat", "guess", "X")
    assert "guess" not in [each.id for each in room.commands("Ann")]
    room.press("Dan", "guess", "O").rounds("5")
    assert (room.commands("Cat"), room.view("Cat").party.contenders) == ([], ())
    assert backers(room) == [[("Cat", None)], [("Dan", None)]]
    assert backers(room.rounds("3")) == [[("Cat", True)], [("Dan", False)]]


def test_guesses_survive_a_restart_and_an_undo_takes_back_what_they_scored():
    room = party().press("Cat", "guess", "X").rounds("14")
    room.restart()
    room.wait(10)
    assert list(room.rounds("253").play.guesses.right.values()) == [1]
    room.restart()
    room.play.referee.undo()
    assert (room.play.guesses.right, backers(room)) == ({}, [[("Cat", None)], []])


def test_an_undo_after_a_tie_takes_back_no_guess():
    room = party(rules=Rules.CLASSIC).rounds("513746829")
    room.wait(TIE_SECONDS)
    room.press("Cat", "guess", "O").rounds("5").play.referee.undo()
    assert backers(room) == [[], [("Cat", None)]]


def test_a_knocked_out_player_can_be_the_best_guesser_and_it_changes_no_place():
    room = party(4, KNOCKOUT, 1).rounds(OPENER_WINS)
    for _ in range(2):
        room.press("Bob", "guess", "X").rounds(OPENER_WINS)
    result = room.view("Bob").result
    assert [(p.title, each.name) for p in result.prizes for each in p.players] == [
        ("Best Guesser", "Bob")
    ]
    assert [each.place for each in result.standings if each.player.name == "Bob"] == [3]


def test_the_awards_stand_whoever_leaves_or_returns_on_the_podium():
    room = party(4, STAYS_ON, 2).rounds(OPENER_LOSES)
    room.leave("Bob")
    room.rounds(OPENER_LOSES, OPENER_LOSES, OPENER_WINS, OPENER_LOSES)
    prizes = room.view("Ann").result.prizes
    assert prizes and all(each.name != "Bob" for prize in prizes for each in prize.players)
    assert room.join("Bob").view("Ann").result.prizes == prizes


def test_a_rematch_begins_with_those_who_never_had_a_turn():
    room = party(5, STAYS_ON, 2).rounds(OPENER_WINS, OPENER_LOSES)
    assert room.press("Ann", "next").seated == ("Dan", "Eve")


def test_a_phone_that_has_guessed_is_told_its_score_and_who_is_awaited():
    room = party(4).press("Dan", "guess", "X").rounds(OPENER_WINS)
    room.lock("Cat")
    page = play_page(room.view("Dan"), [], Tips(), ())
    assert page.aside.splitlines() == [
        "You guessed right! Your score is 1 of 1.",
        "Waiting for Cat, whose phone is away.",
    ]


def test_a_phone_that_shows_the_next_two_names_their_stage():
    room = party(4, KNOCKOUT, 1).rounds(OPENER_WINS, OPENER_WINS)
    assert {room.view(name).captions[0] for name in ("Ann", "Bob", "Dan")} == {"Final"}
