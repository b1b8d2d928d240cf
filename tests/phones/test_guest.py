"""What a phone is shown and may do in a hosted game, through every fault. No sockets."""

import pytest

from game.engine import Rules, Side
from game.match.events import Moved, Reason, RoundOver, Slipped
from game.match.match import RECAP_SECONDS, TIE_SECONDS
from game.net.events import Connected, Failure, Hosting, LinkLost, LinkRestored, OpponentLeft
from game.net.mode import OnlineMode
from game.net.online import Offer, Phase
from game.net.phones.online import MAX_WATCHERS
from game.net.protocol.hold import HOLD_SECONDS, WAKING_SECONDS
from game.net.protocol.link import SILENCE_SECONDS
from tests.net.simulation import act_at_random
from tests.phones.simulation import PhoneWorld

X_WINS = "2758913675421"


def seated(moves="", *args, **kwargs):
    world = PhoneWorld(*args, **kwargs)
    phone = world.phone()
    world.play(phone, moves)
    return world, world.host, phone


def test_opening_the_page_takes_no_seat_and_joining_does():
    world = PhoneWorld()
    assert world.heard(world.host, Hosting)[0].url == "http://10.0.0.5:27200/0042"
    phone = world.visitor()
    assert (phone.page["title"], phone.page["button"]) == ("Ann is waiting", "Join")
    assert world.host.phase is Phase.WAITING
    phone.say("join", name=" Zoe\u0308\u202e of the\nlong name")
    assert world.heard(world.host, Connected) == [Connected(Side.X)]
    assert world.host.seating.names == ("Ann", "Zoë of the l")
    assert world.visitor().page["button"] == "Watch"


def test_a_tap_is_on_both_boards_after_one_poll_and_so_is_the_hosts_move():
    world, host, phone = seated()
    host.choose(5)
    world.step()
    assert (phone.marks, phone.page["my_turn"]) == ("....X....", True)
    phone.tap(1)
    assert (host.match.round.moves, phone.marks) == ((5, 1), "O...X....")


@pytest.mark.parametrize(
    ("rules", "moves", "cell", "why"),
    [
        (Rules.INFINITE, "", 5, "It's not your turn yet."),
        (Rules.INFINITE, "5", 5, "That cell is taken."),
        (Rules.INFINITE, X_WINS[:7], 7, "That mark is leaving, but its cell isn't free yet."),
        (Rules.MEMORY, X_WINS[:7], 6, "First pick your oldest mark."),
        (Rules.CLASSIC, "14253", 9, "The round is over."),
    ],
)
def test_a_refused_tap_says_why_and_changes_nothing(rules, moves, cell, why):
    _, host, phone = seated(moves, rules)
    before = host.match.snapshot()
    phone.tap(cell)
    assert (phone.remarks, host.match.snapshot()) == ([why], before)


def test_a_tap_that_comes_twice_or_a_turn_late_is_dropped():
    world, host, phone = seated(X_WINS[:6], Rules.MEMORY)
    early = {"type": "tap", "id": "a", "cell": 7, "step": phone.page["step"]}
    world.play(phone, X_WINS[6])
    slip = {"type": "tap", "id": "b", "cell": 8, "step": phone.page["step"]}
    for message in (early, slip, slip):
        phone.send(message)
        world.step()
    assert (host.match.lifted, world.heard(host, Slipped)) == (None, [Slipped(Side.O, 8)])


def test_a_slip_is_explained_to_the_phone_that_made_it_until_its_next_pick():
    _, _, phone = seated(X_WINS[:7], Rules.MEMORY)
    phone.tap(8)
    assert phone.page["note"] == "A slip: that isn't your oldest mark. Pick again."
    phone.tap(7)
    assert phone.page["note"] == "Now pick an empty cell."


def test_in_memory_two_orders_of_the_same_marks_are_sent_alike():
    pages = []
    for moves in ("275891", "582791"):
        world, _, phone = seated(moves, Rules.MEMORY)
        pages.append((phone.page, world.phone("Cy").page))
    assert pages[0] == pages[1]
    assert seated("275891")[2].page != seated("582791")[2].page  # as Infinite's pulse must


def test_only_the_phone_that_took_the_seat_can_move_or_resign():
    world, host, phone = seated("5")
    step = phone.page["step"]
    for other in (world.visitor(), world.phone("Bob")):
        other.say("tap", cell=1, step=other.page.get("step", step))
        other.say("press", command="resign", step=other.page.get("step", step))
        other.say("press", command="sit", step=other.page.get("step", step))
        assert phone.token not in str(other.page)
    assert (host.match.round.moves, host.match.result, host.phase) == ((5,), None, Phase.PLAYING)


def test_whoever_comes_first_is_o():
    world, _, _ = seated()
    assert world.join("Cy").failure.reason is Failure.FULL
    world = PhoneWorld()
    world.join("Cy")
    assert world.phone().page["caption"].startswith("Watching")


def test_of_two_who_join_at_once_the_second_watches():
    world = PhoneWorld()
    phones = world.visitor(), world.visitor()
    for phone, name in zip(phones, ("Bob", "Cy"), strict=True):
        phone.send({"type": "join", "name": name})
    world.step()
    assert (world.host.opponent_name, len(world.host.watchers)) == ("Bob", 1)


def test_sixteen_can_watch_and_the_host_sees_how_many():
    world, host, _ = seated("5")
    watchers = [world.phone() for _ in range(MAX_WATCHERS)]
    assert {watcher.marks for watcher in watchers} == {"....X...."}
    assert OnlineMode(lambda: host).view().captions[1] == "ID 0042 · 16 watching"
    late = world.phone()
    assert late.remarks == ["This game is full: 16 are watching already."]
    watchers[0].lock()
    assert len(host.watchers) == MAX_WATCHERS - 1
    late.say("join", name="")
    assert (late.marks, len(host.room.phones)) == ("....X....", 1 + MAX_WATCHERS)


def test_the_same_offer_begins_a_round_and_a_tie_clears_itself():
    world, host, phone = seated("14253", Rules.CLASSIC)
    host.offer(Offer.NEXT_ROUND)
    world.step()
    assert phone.page["note"] == "Ann wants the next round."
    phone.press("next")
    world.play(phone, "513746829")
    assert (phone.page["ending"], phone.page["cards"][0]["score"]) == ("tie", 1)
    world.wait(TIE_SECONDS + 0.1)
    assert phone.marks == "." * 9


def test_the_clock_runs_out_on_a_phone_but_not_while_it_is_out_of_reach():
    world, host, phone = seated("5", turn_seconds=8)
    assert phone.page["cards"][1]["clock"] == 8
    phone.is_silent = True
    world.wait(SILENCE_SECONDS + 20)
    assert (host.phase, host.match.result) == (Phase.RECONNECTING, None)
    phone.open()
    assert phone.page["cards"][1]["clock"] == 3
    world.wait(3.5)
    assert (host.match.result.reason, phone.page["note"]) == (Reason.TIME, "You ran out of time.")


@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.MEMORY])
def test_a_phone_that_is_locked_at_every_move_comes_back_to_the_same_board(rules):
    world, host, phone = seated("", rules)
    for cell in X_WINS:
        world.play(phone, cell)
        page = phone.page
        phone.lock()
        world.wait(3)
        phone.open()
        assert phone.page == page
    assert "".join(str(move.cell) for move in world.heard(host, Moved)) == X_WINS
    assert len(world.heard(host, LinkLost)) == len(world.heard(host, LinkRestored)) == len(X_WINS)


def test_the_win_stands_when_the_loser_drops_at_the_winning_move():
    world, host, phone = seated("1425")
    phone.is_silent = True
    host.choose(3)
    world.wait(SILENCE_SECONDS + 1)
    phone.open()
    assert (phone.page["headline"], len(world.heard(host, RoundOver))) == ("Ann wins", 1)


def test_a_phone_that_was_away_too_long_is_told_and_can_join_again():
    world, host, phone = seated("5")
    phone.lock()
    world.wait(HOLD_SECONDS + 1)
    host.claim()
    phone.open()
    assert phone.page["note"].startswith("The host stopped waiting")
    phone.say("join", name="Bob")
    assert ([each["score"] for each in phone.page["cards"]], phone.marks) == ([1, 0], "." * 9)


def test_a_phone_whose_seat_was_given_away_is_told_so_and_can_watch():
    world, host, phone = seated("5")
    phone.lock()
    world.phone("Cy").press("sit")
    host.answer_seat_request(True)
    world.step()
    phone.open()
    told = "While you were away, your seat went to someone else."
    assert (phone.page["note"], phone.page["button"]) == (told, "Watch")


def test_a_tap_counts_though_the_phone_is_locked_in_the_same_frame():
    _, host, phone = seated("5")
    phone.send({"type": "tap", "id": "a", "cell": 1, "step": phone.page["step"]})
    phone.lock()
    assert host.match.round.moves == (5, 1)


def test_a_phone_that_leaves_and_closes_the_page_in_one_frame_has_left():
    _, host, phone = seated("5")
    phone.send({"type": "quit", "id": "a"})
    phone.lock()
    assert host.phase is Phase.ALONE


def test_a_host_that_sleeps_keeps_its_phone_and_its_clock():
    world, host, phone = seated("5", turn_seconds=20)
    phone.is_silent = True
    world.put_to_sleep(host, 75)
    world.wait(75.5)
    phone.lock()
    phone.open()
    world.wait(2)
    phone.tap(1)
    assert host.match.round.moves == (5, 1)


def test_a_host_that_slept_through_the_hold_loses_and_the_phone_is_told_so():
    world, host, phone = seated("5")
    phone.lock()
    world.put_to_sleep(host, 75)
    world.wait(76 + WAKING_SECONDS)
    phone.open()
    assert host.match.result.winner is Side.O
    assert phone.page["note"] == "The host was away, so the round is yours."


@pytest.mark.parametrize("consents", [True, False])
def test_the_host_is_asked_before_another_phone_gets_a_held_seat(consents):
    world, host, phone = seated(X_WINS[:7], Rules.MEMORY)
    board = phone.marks
    phone.lock()
    assert world.visitor().page["button"] == "Watch"
    other = world.phone("Cy")
    assert (other.marks, host.seat_request) == (board, None)
    other.press("sit")
    assert (other.page["headline"], host.seat_request) == ("Asking the host", "Cy")
    host.answer_seat_request(consents)
    world.step()
    if consents:
        assert (other.page["headline"], other.page["my_turn"]) == ("The last moves", False)
        world.wait(RECAP_SECONDS + 1)
    else:
        assert other.remarks == ["The host did not give you the seat."]
    assert (other.marks, other.page["my_turn"]) == (board, consents)
    phone.open()
    assert phone.page.get("my_turn", False) is not consents


def test_leaving_loses_the_round_at_once_and_frees_the_seat_for_a_watcher():
    world, host, phone = seated("5")
    watcher = world.phone("Cy")
    phone.say("quit")
    assert (host.match.result.reason, len(world.heard(host, OpponentLeft))) == (Reason.LEFT, 1)
    assert (phone.page["type"], watcher.page["aside"]) == ("join", "The seat is free.")
    watcher.press("sit")
    assert (host.opponent_name, len(host.watchers), watcher.page["my_turn"]) == ("Cy", 0, True)


def test_when_the_host_leaves_every_phone_is_told_and_the_player_has_won():
    world, host, phone = seated("5")
    others = world.phone(), world.visitor()
    host.close()
    assert (phone.page["headline"], phone.page["ending"]) == ("You win", "won")
    assert phone.page["note"] == "Ann left the round."
    assert {each.farewell for each in (phone, *others)} == {"Ann has left. The game is closed."}


def test_every_message_is_acknowledged_even_one_that_comes_twice_or_late():
    world, _, phone = seated("5")
    for _ in range(2):
        phone.send({"type": "tap", "id": "late", "cell": 1, "step": [9, 9]})
        world.step()
    assert phone.acks[-2:] == ["late", "late"]


def test_after_a_match_reset_on_the_phone_and_rematch_on_the_host_start_the_next():
    world, host, phone = seated("14253", Rules.INFINITE, 1)
    assert (phone.page["moment"], phone.page["star"]["name"]) == ("end", "Ann")
    phone.press("reset")
    host.offer(Offer.NEXT_ROUND)
    world.step()
    assert (phone.marks, host.match.score[Side.X]) == ("." * 9, 0)


def test_one_who_takes_a_free_seat_is_told_the_score_before_and_after():
    world, _, phone = seated("14253")
    phone.say("quit")
    told = "You take over a match that has begun. You have 0, and your opponent 1."
    assert (world.visitor().page["note"], world.phone("Cy").page["note"]) == (told, told)


def test_the_host_removes_the_guest_or_a_watcher_who_cannot_come_back():
    world, host, phone = seated("5")
    watcher = world.phone("Cy")
    mode, (watchers_key,) = OnlineMode(lambda: host), host.watchers
    for key, page in (("remove", phone), (f"remove {watchers_key}", watcher)):
        assert mode.view().pausable  # so the host can reach the menu
        next(each for each in mode.commands() if each.key == key).run()
        world.step()
        page.lock()
        page.open()
        page.say("join", name="Other")
        assert (page.page["type"], page.page["note"]) == ("join", page.remarks[-1])
        assert page.remarks[-1] == "The host removed you from this game."
        assert page.page["button"] == ""
    assert mode.view().note == "You removed Bob. Someone else can take over."
    assert (host.match.result.winner, host.phase, host.watchers) == (Side.X, Phase.ALONE, {})
    assert world.phone("Bob").page["type"] == "play"


def test_a_loss_on_slips_shows_the_order_of_the_marks_on_the_phone_too():
    _, _, phone = seated(X_WINS[:7], Rules.MEMORY, slip_limit=1)
    assert set(phone.page["board"]["numbers"]) == {None}
    phone.tap(8)
    assert phone.page["board"]["numbers"] == [3, None, 3, None, 1, None, 1, 2, 2]


def test_a_phone_is_taught_the_twist_for_three_rounds_and_has_the_rules_on_every_page():
    world, host, phone = seated()
    notes = []
    for _ in range(4):
        world.play(phone, X_WINS[:6])
        notes.append(phone.page["note"][:21])
        world.play(phone, X_WINS[6:])
        host.offer(Offer.NEXT_ROUND)
        phone.press("next")
    assert notes == ["The blinking mark is "] * 3 + [""]
    assert "vanishes" in world.visitor().page["rules"] == world.phone().page["rules"]


def test_an_unnamed_host_goes_by_one_word():
    world = PhoneWorld()
    world.host.name = "Player 1"
    assert world.visitor().page["title"] == "Host is waiting"
    phone = world.phone("")
    assert [each["person"]["name"] for each in phone.page["cards"]] == ["Host", "Guest"]
    world.host.close()
    assert phone.farewell == "Host has left. The game is closed."


@pytest.mark.parametrize("seed", range(6))
def test_the_phone_shows_the_hosts_board_and_score_whatever_both_do(seed):
    terms = {"dealt": seed > 2, "slip_limit": 2}
    world, host, phone = seated("", list(Rules)[seed % 3], None, 3, seed, **terms)
    random = world.random
    for _ in range(600):
        act_at_random(host, random)
        if random.random() < 0.05:
            phone.lock()
            world.wait(random.uniform(0, 2))
            phone.open()
        elif phone.page["buttons"] and random.random() < (0.5 if phone.page["ending"] else 0.01):
            phone.press(phone.page["buttons"][0]["id"])
        else:
            phone.tap(random.randint(1, 9))
        if not host.match.next_dealt and phone.page["headline"] != "The deal":
            owners = map(host.match.position.owner, range(1, 10))
            assert phone.marks == "".join(owner.value if owner else "." for owner in owners)
        assert [each["score"] for each in phone.page["cards"]] == [*host.match.score.values()]
    assert len(world.heard(host, RoundOver)) > 3
