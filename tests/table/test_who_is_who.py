"""A device holds its player by its token, and only some newcomers have to be let in."""

import pytest

from game.engine import Rules, Side
from game.match.faces import Face
from game.match.match import RECAP_SECONDS, Refusal, Refused
from game.match.roster import MAX_PEOPLE, Role, Roster
from game.net.events import Failure
from game.net.protocol.messages import Order
from game.table.attendance import PATIENCE
from game.table.door import MAX_APPLICANTS
from tests.storage.copies import matches, standings
from tests.table.evening import KNOCKOUT, OPENER_WINS, STAYS_ON, Window, duel, party


def is_waiting(device):
    return device.key in device.evening.table.applicants


def test_the_first_phone_leads_until_it_has_been_away_for_long(evening):
    evening.open_lobby(listed=["Zed"])
    evening.copy("Cy")
    ann, bob = evening.phone("Ann"), evening.phone("Bob")
    assert (ann.buttons, bob.buttons, evening["Cy"].buttons) == (["start"], [], [])
    ann.lock()
    evening.wait(PATIENCE - 1)
    assert bob.buttons == []
    evening.wait(1)
    assert bob.buttons == ["start"]
    ann.unlock()
    assert (ann.buttons, bob.buttons) == (["start"], [])


def test_the_leader_chooses_and_a_knockout_gets_a_length_that_suits_it(evening):
    evening.open_lobby(first_to=3).phones("Ann", "Bob", "Cat")
    evening["Ann"].press("option", "party 1").press("option", "rules 1").press("start")
    assert (evening.match.rules, evening.match.first_to) == (Rules.MEMORY, 1)
    assert evening.table.format.depth == 1


def test_a_command_that_is_not_on_offer_to_a_device_does_nothing(evening):
    ann, bob, cat = party(evening)
    before = evening.table.state
    for command in (ann.command("remove", "Cat"), ann.command("helper_on", "Bob")):
        bob.run(command)
    cat.run(ann.command("resign"))
    assert evening.table.state == before


def test_no_name_is_a_new_player_even_while_an_unnamed_players_phone_is_locked(evening):
    evening.open_lobby().phone("", token="one").lock()
    evening.phone("", token="two")
    assert evening.names == ["Player 1", "Player 2"]


def test_in_the_lobby_a_listed_player_with_no_device_is_taken_at_once(evening):
    phone = evening.open_lobby(listed=["Ann", "Bob"]).phone("ann")
    copy = evening.copy("BOB")
    assert evening.names == [phone.player.name, copy.player.name] == ["Ann", "Bob"]


def test_once_play_has_begun_a_listed_player_is_taken_only_with_consent(evening):
    evening.open_lobby(listed=["Ann", "Bob"], rules=Rules.MEMORY).host.press("start")
    evening.play("1425").phone("ann").leave()
    assert (evening.names, evening.table.is_in_play) == (["Ann", "Bob"], True)
    phone = evening["ann"].join("ann")
    evening.host.press("admit")
    assert (phone.view.board.is_recap, phone.view.my_turn) == (True, False)
    evening.wait(RECAP_SECONDS)
    assert phone.view.my_turn


def test_a_locked_phones_player_is_handed_over_only_with_consent(evening):
    ann, bob, cat = party(evening, 3, KNOCKOUT)
    evening.play("1")
    bob.lock()
    new = evening.phone("bob")
    new.choose(5)
    assert (evening.match.round.moves, "admit" in cat.offered) == ((1,), False)
    ann.press("admit")
    assert (new.player.name, bob.unlock().player) == ("Bob", None)


def test_a_request_for_a_player_lapses_when_their_own_device_is_back(evening):
    ann, bob, _cat = party(evening)
    bob.lock()
    new = evening.phone("Bob", token="new")
    assert is_waiting(new)
    bob.unlock()
    assert ("admit" in ann.offered, is_waiting(new), new.player) == (False, False, None)


def test_a_request_lapses_even_in_the_frame_in_which_its_player_is_removed(evening):
    ann, _bob, cat = party(evening)
    cat.lock()
    new = evening.phone("Cat", token="new")
    admit = ann.command("admit")
    evening.host.command("remove", "Cat").run()
    ann.run(admit)
    assert (evening.names, new.player) == (["Ann", "Bob"], None)


def test_a_name_that_is_in_use_gets_a_number(evening):
    evening.open_lobby().phones("Christopher Adams", "Christopher Allen")
    assert evening.names == ["Christopher", "Christophe 2"]
    assert "Christophe 2" in evening["Christopher Allen"].remarks[-1]
    evening["Christopher Adams"].lock()
    third = evening.phone("Christopher Abel")
    assert third.send(Order(third.step, press="join")).player.name == "Christophe 3"


def test_a_guest_with_the_hosts_name_gets_a_number(evening):
    evening.host_online().copy("host")
    assert evening.seated == ("Host", "host 2")


def test_two_copies_that_join_in_one_frame_under_one_name_are_two_players(evening, monkeypatch):
    evening.host_online(STAYS_ON)
    with monkeypatch.context() as paused:
        paused.setattr(Window, "carry", lambda self: False)
        evening.copy("Bot", called="one")
        evening.copy("Bot", called="two")
    assert evening.wait().names == ["Host", "Bot", "Bot 2"]


@pytest.mark.parametrize("device", ["phone", "copy"])
def test_a_device_keeps_its_player_and_their_wins_through_a_rename(evening, device):
    evening.open_lobby()
    mai = getattr(evening, device)("Mai")
    evening.phones("Bob", "Cat").host.press("start")
    evening.play(OPENER_WINS)
    if device == "phone":
        mai.join("Mia", Face.AEON).join("bob")
    else:
        mai.table.rename(mai.player.id, "Mia", Face.AEON)
        with pytest.raises(ValueError, match="bob is playing already"):
            mai.table.rename(mai.player.id, "bob")
    evening.wait()
    assert (evening.standings[0], mai.player.face) == (("Mia", 1), Face.AEON)


def test_a_name_that_is_corrected_between_rounds_is_one_person_in_records(evening):
    ann, _bob = party(evening, 2, first_to=3)
    evening.play(OPENER_WINS)
    ann.join("Anna")
    evening.play(OPENER_WINS)
    people = evening.host.store.records.people(range(10))
    assert sorted(each.recorded_name for each, _card in people) == ["Anna", "Bob"]


def test_a_leaver_keeps_their_name_and_their_wins_while_the_party_runs(evening):
    ann, bob, *_others = party(evening, 4, first_to=5)
    evening.play(OPENER_WINS)
    ann.leave()
    assert (bob.join("Ann").player.name, evening.phone("ann").player.name) == ("Bob", "ann 2")
    ann.join("Ann")
    assert evening.standings[0] == ("Ann", 1)


def test_faces_differ_and_come_in_a_fixed_order_unless_one_is_remembered():
    assert [each.face for each in Roster.of("ABC").players] == list(Face)[:3]
    roster = Roster.of(["Player 1", "Ann"], {"Ann": Face.JINX, "Bob": Face.TORO}.get)
    assert [each.face for each in roster.players] == [Face.TORO, Face.JINX]
    assert roster.join("Cat", Face.JINX).face is Face.SAGE
    roster.rename(roster.named("Cat").id, "Bob")
    assert [each.face for each in roster.players] == [Face.SAGE, Face.JINX, Face.TORO]


def test_a_ninth_watches_and_guesses_and_takes_the_first_free_place(evening):
    evening.open_lobby().phones(*"ABCDEFGHI")["A"].press("start")
    ninth = evening["I"].press("guess", "X")
    assert (ninth.player.role, len(evening.table.state.guesses.open)) == (Role.WATCHING, 1)
    evening["C"].leave()
    assert evening.table.format.queue[-1] == ninth.player.id


def test_a_full_room_says_so_however_a_newcomer_asks(evening):
    evening.open_lobby().phones(*(f"N{n}" for n in range(MAX_PEOPLE)))
    assert "only room for 24" in evening.phone("Zed").remarks[-1]
    assert evening.copy("Zoe").failure is Failure.FULL
    evening["N5"].lock()
    other = evening.phone("N5", token="other")
    other.send(Order(other.step, press="join"))
    assert ("only room for 24" in other.remarks[-1], other.player) == (True, None)


def test_only_a_few_can_wait_to_be_let_in(evening):
    party(evening)[0].press("remove", "Cat")
    evening.phones(*(f"N{n}" for n in range(MAX_APPLICANTS)))
    last = evening.phone("Zed")
    assert (len(evening.table.applicants), is_waiting(last)) == (MAX_APPLICANTS, False)
    assert "Try again" in last.remarks[-1]


def test_a_third_copy_watches_a_match_for_two_and_plays_in_a_party(evening):
    host, _bob = duel(evening)
    cat = evening.play("14").copy("Cat")
    assert (cat.table.match.round.moves, "guess" in cat.offered) == ((1, 4), True)
    with pytest.raises(Refused) as refusal:
        cat.choose(5)
    assert refusal.value.why is Refusal.WATCHING
    evening.play("253")
    assert (cat.history, evening.called) == ([], ("Host", "Bob"))
    host.press("party")
    assert evening.called == ("Cat", "Host")


def test_through_a_broker_a_newcomer_is_let_in_only_once_play_has_begun(evening):
    evening.host_online(STAYS_ON).copy("Bob", is_far=True)
    evening.host.press("start")
    near, far, stranger = evening.copy("Cat"), *(evening.copy(n, is_far=True) for n in "DE")
    assert (near.player.name, is_waiting(far)) == ("Cat", True)
    evening.host.press("admit", far.key).press("refuse", stranger.key)
    assert (far.player.name, stranger.failure) == ("D", Failure.DECLINED)


def test_removing_an_unnamed_guest_bars_no_other(evening):
    evening.host_online(STAYS_ON)
    one, two = (evening.copy("", called=name, is_far=True) for name in ("one", "two"))
    evening.host.press("remove", one.player.id)
    two.lock().unlock()
    three = evening.copy("", called="three", is_far=True)
    evening.host.press("admit")
    assert (one.failure, two.failure, three.failure) == (Failure.DECLINED, None, None)
    assert len(evening.names) == 3


@pytest.mark.parametrize("is_locked", [False, True])
def test_after_a_removal_everyone_new_has_to_be_let_in_also_after_continue(evening, is_locked):
    ann, _bob, cat = party(evening)
    if is_locked:
        cat.lock()
    ann.press("remove", "Cat")
    assert evening.table.state.ousted.by == ann.player.id
    evening.restart()
    private_tab = evening.phone("Cat", token="private")
    assert is_waiting(private_tab) and is_waiting(cat.unlock().join("Cat"))
    assert evening.names == ["Ann", "Bob"]


def test_a_restarted_copy_asks_for_its_player_and_is_let_in(evening):
    host, bob = duel(evening)
    evening.play("1")
    bob.kill()
    evening.wait()
    assert is_waiting(bob.join())
    host.press("admit")
    evening.play("4253")
    assert (bob.history, evening.match.result.winner) == (host.history, Side.X)


def test_an_online_guest_who_gives_up_their_name_has_none_after_continue(evening):
    bob = evening.host_online().phone("Bob")
    evening.play("1")
    bob.join("")
    assert evening.restart().names == ["Host", "Player 2"]


def test_a_copy_that_watches_the_final_records_the_party_under_todays_names(evening):
    ann = evening.open_lobby(KNOCKOUT, 1).phone("Ann")
    bob = evening.copy("Bob")
    evening.phone("Cat")
    ann.press("start")
    evening.play(OPENER_WINS)
    bob.table.rename(bob.player.id, "Rob")
    ann.join("Anna")
    evening.play(OPENER_WINS)
    (match,) = matches(bob.store.data_dir)
    assert standings(match) == [("Anna", 2), ("Cat", 0), ("Rob", 0)]
