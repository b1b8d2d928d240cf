"""What a phone is sent, and what comes of its messages, through every fault. No sockets."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from game.engine import Rules, Side
from game.i18n import translated
from game.match.events import Moved, Reason, Slipped
from game.match.match import RECAP_SECONDS, TIE_SECONDS, Refused
from game.match.roster import MAX_PEOPLE
from game.match.terms import Opening
from game.match.tips import Tips
from game.net.events import LinkLost, LinkRestored
from game.net.phones.phones import LEAVE
from game.net.phones.views import Pages
from game.net.protocol.link import SILENCE_SECONDS
from game.net.protocol.messages import Order
from game.table.attendance import PATIENCE
from tests.phones.scripted import LONG_ROUND
from tests.table.evening import KNOCKOUT, OPENER_LOSES, OPENER_WINS, STAYS_ON, TIE, Evening
from tests.table.network import Signal

NAMES = "Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"


def seated(evening, moves="", **terms):
    """The phone of Bob, who is O against the host."""
    phone = evening.host_online(**terms).phone("Bob")
    play(evening, moves)
    return phone


def party(evening, count, format_=STAYS_ON, **terms):
    evening.open_lobby(format_, **terms).phones(*NAMES[:count])
    evening["Ann"].press("start")
    return [evening[name] for name in NAMES[:count]]


def play(evening, cells):
    """In Memory, with the right picks."""
    for cell in cells:
        oldest = evening.match.must_pick and evening.match.position.oldest
        evening.play(f"{oldest or ''}{cell}")


def marks(phone):
    return "".join(mark or "." for mark in phone.page["board"]["marks"])


def lines(phone):
    return {each["text"]: each["tone"] for each in phone.page["lines"]}


def buttons(phone):
    return [(each["label"], each["row"], each["is_done"]) for each in phone.page["buttons"]]


def news(phone):
    return [text for texts in phone.heard["news"] for text in texts]


def section(phone, title):
    (found,) = (each for each in phone.page["sections"] if each["title"] == title)
    return [[row["person"]["name"] for row in rows] for rows in found["lists"]]


def heard(evening, kind):
    return [each for each in evening.host.heard if isinstance(each, kind)]


# Joining


def test_opening_the_page_takes_no_seat_and_joining_does(evening):
    phone = evening.host_online().phone(token="first")
    assert (phone.page["button"], evening.names) == ("Join", ["Host"])
    phone.join(" Zoe\u0308\u202e of the\nlong name")
    assert evening.seated == ("Host", "Zoë of the l")
    assert evening.phone(token="second").page["button"] == "Watch"


def test_the_terms_are_on_the_join_page_and_in_the_lobby(evening):
    evening.open_lobby(KNOCKOUT, 2, rules=Rules.MEMORY, slip_limit=3, clock=15).phones("Ann", "Bob")
    terms = "Knockout · Memory · First to 2 · Slip limit: 3 · Turn clock: 15 s"
    assert evening.phone(token="new").page["terms"] == evening["Bob"].page["caption"] == terms
    page = evening["Ann"].page
    assert " · ".join([*(each["value"] for each in page["steppers"]), page["caption"]]) == terms


def test_a_ninth_phone_is_told_that_it_watches_and_is_listed(evening):
    ninth = evening.open_lobby().phones(*NAMES).phone("Ivy")
    assert (ninth.page["headline"], len(ninth.page["people"])) == ("You're watching", 8)
    assert "Watching: Ivy" in lines(evening["Ann"])
    assert section(evening["Ann"].press("start"), "Watching") == [["Ivy"]]


def test_in_a_full_room_someone_else_is_told_that_there_is_no_room(evening):
    ann, bob, *_ = party(evening, 8)
    evening.phones(*(f"Guest {n}" for n in range(MAX_PEOPLE - 8)))
    bob.lock()
    late = evening.phone("Bob", token="late")
    assert (late.page["headline"], late.page["you"]) == ("Waiting to be let in", None)
    late.send(Order(late.step, press=late.page["buttons"][0]["id"]))
    assert late.remarks == ["There is only room for 24 people."]
    assert buttons(ann)[-1] == ("Let Bob In", "urgent", False)
    assert [len(each["buttons"]) for each in ann.page["submenus"]] == [3] + [2] * 6 + [1] * 16


@pytest.mark.parametrize("consents", [True, False])
def test_another_phone_gets_a_player_only_if_it_is_let_in(evening, consents):
    phone = seated(evening, LONG_ROUND[:7], rules=Rules.MEMORY)
    board = marks(phone)
    phone.lock()
    other = evening.phone("Bob", token="other")
    assert other.page["board"] is None
    evening.host.press("admit" if consents else "refuse")
    phone.unlock()
    if consents:
        assert (other.page["headline"], other.page["my_turn"]) == ("The last moves", False)
        evening.wait(RECAP_SECONDS + 1)
        assert phone.page["note"] == "While you were away, another device took over your player."
    else:
        assert other.page["note"] == "You were not let in."
    holder = other if consents else phone
    assert (marks(holder), holder.page["my_turn"]) == (board, True)


def test_someone_else_joins_with_a_number_and_anyone_can_change_their_name(evening):
    seated(evening, "5").lock()
    other = evening.phone("Bob", token="other")
    other.send(Order(other.step, press="join"))
    assert other.remarks == ["Bob is here already, so you are Bob 2."]
    assert other.join("Host").remarks[-1] == "Host is playing already."
    assert other.join("Cy").page["you"]["name"] == "Cy"


def test_of_two_who_join_at_once_the_second_watches(evening):
    first, second = evening.host_online().phone(token="a"), evening.phone(token="b")
    first.link.receive(Order((0, 0), name="Bob"))
    second.join("Cy")
    assert (evening.seated, second.page["is_at_board"]) == (("Host", "Bob"), False)


# Playing


@pytest.mark.parametrize(
    ("rules", "moves", "cell", "why"),
    [
        (Rules.INFINITE, "", 5, "It's not your turn yet."),
        (Rules.INFINITE, "5", 5, "That cell is taken."),
        (Rules.INFINITE, LONG_ROUND[:7], 7, "That mark is leaving, but its cell isn't free yet."),
        (Rules.MEMORY, LONG_ROUND[:7], 6, "First pick your oldest mark."),
        (Rules.CLASSIC, OPENER_WINS, 9, "The round is over."),
    ],
)
def test_a_refused_tap_says_why_and_changes_nothing(evening, rules, moves, cell, why):
    phone = seated(evening, moves, rules=rules)
    before = evening.match.snapshot()
    phone.choose(cell)
    assert (phone.remarks, evening.match.snapshot()) == ([why], before)


def test_a_tap_that_comes_twice_or_a_turn_late_is_acknowledged_and_dropped(evening):
    phone = seated(evening, LONG_ROUND[:6], rules=Rules.MEMORY)
    early = Order(phone.step, cell=7, id=1)
    play(evening, LONG_ROUND[6])
    slip = Order(phone.step, cell=8, id=2)
    for message in (early, slip, slip):
        phone.send(message)
    assert (evening.match.lifted, heard(evening, Slipped)) == (None, [Slipped(Side.O, 8)])
    assert phone.heard["ack"][-3:] == [1, 2, 2]
    assert phone.page["note"] == "A slip: that isn't your oldest mark. Pick again."
    phone.choose(7)
    assert phone.page["note"] == "Now pick an empty cell."


def test_only_the_phone_that_holds_the_player_can_move_or_resign(evening):
    phone = seated(evening, "5")
    for other in (evening.phone(token="visitor"), evening.phone("Bob", token="namesake")):
        other.send(Order(phone.step, cell=1)).send(Order(phone.step, press="resign"))
        assert phone.key not in str(other.page)
    assert (evening.match.round.moves, evening.match.result) == ((5,), None)


def test_in_memory_two_orders_of_the_same_marks_are_sent_alike(tmp_path):
    def pages(moves, rules):
        with Evening(tmp_path / f"{moves} {rules}") as evening:
            phone, watcher = seated(evening, moves, rules=rules), evening.phone("Cy")
            evening.host.press("helper_on", "Host")  # whose turn it is
            return phone.page, watcher.page

    assert pages("275891", Rules.MEMORY) == pages("582791", Rules.MEMORY)
    assert pages("275891", Rules.INFINITE) != pages("582791", Rules.INFINITE)  # as the blink must


def test_a_loss_on_slips_shows_the_order_of_the_marks(evening):
    phone = seated(evening, LONG_ROUND[:7], rules=Rules.MEMORY, slip_limit=1)
    assert set(phone.page["board"]["numbers"]) == {None}
    phone.choose(8)
    assert phone.page["board"]["numbers"] == [3, None, 3, None, 1, None, 1, 2, 2]


def test_a_phone_is_taught_the_twist_for_three_rounds(evening):
    phone, notes = seated(evening, first_to=None), []
    for _ in range(4):
        play(evening, LONG_ROUND[:6])
        notes.append(phone.page["note"][:21])
        play(evening, LONG_ROUND[6:])
    assert notes == ["The blinking mark is "] * 3 + [""]
    assert "vanishes" in evening.phone(token="new").page["rules"] == phone.page["rules"]


def test_a_tie_clears_itself(evening):
    phone = seated(evening, TIE, rules=Rules.CLASSIC)
    assert phone.page["ending"] == "tie"
    evening.wait(TIE_SECONDS + 0.1)
    assert marks(phone) == "." * 9


def test_the_helper_shows_its_stop_and_its_blink_to_its_own_player_only(evening):
    ann, bob, cat = party(evening, 3, rules=Rules.MEMORY)
    ann.press("helper_on", "Ann")
    assert cat.page["cards"][0]["person"]["has_helper"]
    evening.play("14259")
    assert (ann.page["board"]["stop"]["pair"], marks(ann)[8]) == ([1, 2], ".")
    assert ann.page["note"] == "Look again: you can make three in a row right now!"
    evening.play("97")
    assert [each.page["board"]["pulsing"] for each in (ann, bob, cat)] == [1, None, None]
    evening.play("18")
    stop = ann.page["board"]["stop"]
    assert (stop["move"]["cell"], stop["reply"]["tag"], stop["line"]) == (8, "Wins", [3, 5, 7])
    assert bob.page["board"]["stop"] is cat.page["board"]["stop"] is None


# Between rounds


def test_every_phone_has_the_boards_account_whatever_is_pressed(evening):
    ann, bob, cat, dan = party(evening, 4, first_to=3)
    evening.play("39725")
    account = evening.host.view.note
    assert account == "Bob missed the block."
    assert (cat.page["moment"], account in lines(cat)) == ("up", True)
    assert buttons(ann) == [("Ready", "main", False)]
    ann.press("ready")
    assert buttons(ann) == [("Ready", "main", True)]
    assert "Waiting for Cat to press Ready." in lines(ann)
    assert [each.page["note"] for each in (ann, dan)] == [account] * 2
    assert bob.page["note"] == "You missed the block."


def test_rematch_stays_pressed_and_hides_no_account(evening):
    phone = seated(evening, "39725", first_to=1)
    assert (phone.page["moment"], phone.page["star"]["name"]) == ("end", "Host")
    phone.press("rematch")
    assert buttons(phone)[0] == ("Rematch", "main", True)
    assert phone.page["note"] == "You missed the block."
    assert "Helper for Bob" in [label for label, *_ in buttons(phone)]
    evening.get_ready()
    assert (marks(phone), evening.match.score[Side.X]) == ("." * 9, 0)


def test_a_guess_is_told_in_its_colour_when_up_next_and_on_the_podium(evening):
    _ann, _bob, cat, dan, eve = party(evening, 5, KNOCKOUT, first_to=1)
    dan.press("guess", "O")
    evening.play(OPENER_WINS)
    assert dan.page["moment"] == "up"
    assert lines(dan)["You guessed wrong. Your score is 0 of 1."] == "alert"
    evening.play(OPENER_WINS, OPENER_WINS)
    assert any(text.startswith("The final") for text in lines(eve))
    eve.press("guess", "X")
    evening.play(OPENER_WINS)
    assert lines(eve)["You guessed right! Your score is 1 of 1."] == "good"
    assert "Your right guesses: 0 of 1." in lines(dan)
    assert not any("guess" in text for text in lines(cat))


def test_one_who_waits_has_the_bracket_and_knows_when_and_against_whom(evening):
    *_, cat, _, _ = party(evening, 5, KNOCKOUT, first_to=1)
    assert section(cat, "Semi-final") == [["?", "Cat"], ["Dan", "Eve"]]
    assert "After 2 matches, you play Ann or Bob." in lines(cat)
    evening.play(OPENER_LOSES)
    assert section(cat, "Semi-final")[0] == ["Bob", "Cat"]
    (played,) = cat.page["sections"][0]["lists"]
    assert [(row["wins"], row["is_out"]) for row in played] == [(0, True), (1, False)]


def test_the_queue_is_listed_and_one_who_never_played_has_no_place(evening):
    ann, *_, dan = party(evening, 4, first_to=None)
    evening.play(OPENER_WINS)
    assert section(dan, "Queue") == [["Dan", "Bob"]]
    ann.press("finish")
    rows = [(row["place"], row["wins"]) for row in dan.page["standings"]]
    assert rows == [("1st", 1), ("2nd", 0), ("", None), ("", None)]


def test_a_removal_is_told_calls_the_next_up_and_a_new_leader_knows(evening):
    ann, bob, cat, dan, _ = party(evening, 5)
    evening.play("5")
    evening.host.press("remove", "Ann")
    assert ann.page["note"] == "You were removed from this game."
    assert news(dan) == ["Ann was removed."]
    assert news(bob) == ["Ann was removed.", "You lead the game now."]
    assert cat.page["headline"] == "You're up"
    assert ann.join("Ann").page["headline"] == "Waiting to be let in"
    cat.lock()
    bob.lock()
    evening.wait(PATIENCE + 1)
    assert news(dan)[-1] == "You lead the game now."


# Coming and going


@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.MEMORY])
def test_a_phone_that_is_locked_at_every_move_comes_back_to_the_same_page(evening, rules):
    phone = seated(evening, rules=rules)
    for cell in LONG_ROUND:
        play(evening, cell)
        page = phone.page
        phone.lock()
        evening.wait(3)
        assert phone.unlock().page == page
    assert "".join(str(move.cell) for move in heard(evening, Moved)) == LONG_ROUND
    assert len(heard(evening, LinkLost)) == len(heard(evening, LinkRestored)) == len(LONG_ROUND)


def test_the_clock_waits_for_a_turn_to_arrive_and_never_runs_out_on_a_silent_phone(evening):
    phone = seated(evening, clock=15).set_signal(Signal.SILENT)
    evening.play("5").wait(12)
    assert phone.unlock().page["cards"][1]["clock"] == 15
    evening.wait(11)
    phone.set_signal(Signal.SILENT)
    evening.wait(SILENCE_SECONDS + 100)
    assert phone.unlock().page["cards"][1]["clock"] == 3
    evening.wait(3.5)
    assert (evening.match.result.reason, phone.page["note"]) == (
        Reason.TIME,
        "You ran out of time.",
    )


def test_a_deal_in_memory_waits_through_silent_loss(evening):
    phone = seated(evening, rules=Rules.MEMORY, start=Opening.DEALT).set_signal(Signal.SILENT)
    evening.wait(12)
    assert phone.unlock().page["headline"] == "The deal"
    assert marks(phone).count(".") >= 8


def test_the_win_stands_when_the_loser_drops_at_the_winning_move(evening):
    phone = seated(evening, "1425").set_signal(Signal.SILENT)
    evening.play("3").wait(SILENCE_SECONDS + 1)
    assert (phone.unlock().page["headline"], len(evening.host.history)) == ("Host wins", 1)


def test_a_tap_or_a_leave_counts_though_the_page_closes_in_the_same_frame(evening):
    phone = seated(evening, "5")
    for wish in ({"cell": 1}, {"press": LEAVE}):
        phone.link.receive(Order(phone.step, **wish))
        phone.link.close()
        evening.wait()
    assert (evening.match.round.moves, evening.match.result.reason) == ((5, 1), Reason.LEFT)


def test_what_was_sent_before_a_continue_changes_nothing(evening):
    _ann, bob, _cat = party(evening, 3)
    step = evening.play("5")["Bob"].step
    evening.restart()
    bob.send(Order(step, cell=1)).send(Order(step, press=LEAVE))
    assert (evening.match.round.moves, bob.page["my_turn"]) == ((5,), True)
    assert bob.leave().page["type"] == "join"


def test_when_the_host_leaves_every_phone_is_told_who_won(evening):
    phone = seated(evening, "5")
    watchers = [evening.phone(f"Guest {n}") for n in range(16)]
    evening.host.leave()
    assert (phone.page["ending"], phone.page["note"]) == ("champion", "Host has left.")
    assert {each.page["headline"] for each in watchers} == {"Bob wins the match"}
    assert {each.heard["closed"][0] for each in watchers} == {"The host has closed the game."}


def test_in_a_crowd_a_move_is_at_the_board_in_one_frame_and_everywhere_in_two(evening):
    evening.host_online().phones("Bob", *(f"Guest {n}" for n in range(16)))
    evening.host.mode.choose(5)
    reached = []
    for _ in range(2):
        evening.host.frame(0)
        reached.append([name for name, phone in evening.devices.items() if phone.carry()])
    assert ("Bob" in reached[0], len(reached[0]), len(reached[1])) == (True, 9, 8)


@pytest.mark.parametrize("seed", range(6))
def test_no_page_is_ever_out_of_date_whatever_anyone_does(evening, seed):
    random, start = Random(seed), Opening.DEALT if seed > 2 else Opening.EMPTY
    rules, format_ = list(Rules)[seed % 3], (STAYS_ON, KNOCKOUT)[seed % 2]
    phones, rounds = party(evening, 5, format_, rules=rules, start=start, clock=5), set()
    for _ in range(150):
        phone, chance = random.choice(phones), random.random()
        if chance < 0.05:
            phone.lock().evening.wait(random.uniform(0, 2))
            phone.unlock()
        elif chance < 0.15 and (offered := [c for c in phone.commands if c.id != "remove"]):
            phone.run(random.choice(offered))
        elif evening.table.mover:
            with suppress(Refused):
                evening.host.choose(random.randint(1, 9))
        else:
            evening.get_ready().wait(0.5)
            if {"start", "rematch"} & set(evening.host.buttons):
                evening.host.run(evening.host.commands[0])
        fresh = replace(Pages(evening.table).make(phone.key, Tips()), note="")
        assert json.decode(json.encode(fresh, enc_hook=translated)) == phone.page | {"note": ""}
        rounds.add(evening.table.state.round)
    assert len(rounds) > 3
