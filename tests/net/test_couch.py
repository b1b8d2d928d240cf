"""Phones as controllers, with the room's traffic stood in for. tests/phones has the real page."""

from random import Random

import pytest

from game.ai.deals import Dealer
from game.engine import Rules, Side
from game.match.modes.mode import Context
from game.match.modes.party import STANDINGS_AFTER
from game.match.modes.resume import couch
from game.match.names import DEFAULT_NAMES
from game.match.party import PartyFormat
from game.match.roster import Roster
from game.match.terms import Terms
from game.net.couch.controllers import MAX_PHONES, Controllers
from game.net.couch.match import SKIP_AFTER
from game.net.web.pages import Door
from game.net.web.room import Join, Phone, Press, Quit, Tap
from game.storage.settings import Settings


class Couch:
    """Both the room of the controllers, and the game around them."""

    def __init__(self):
        self.players, self.mode, self.is_attended = DEFAULT_NAMES, None, True
        self.phones, self.acts, self.post, self.news = [], [], [], []
        roster = Roster(lambda: self.players, lambda new: setattr(self, "players", new))
        self.controllers = Controllers(self, roster)

    def poll(self):
        acts, self.acts = self.acts, []
        return acts

    def show(self, page_for):
        for phone in self.phones:
            phone.page = page_for(phone)

    def do(self, *acts, seconds=0.0):
        self.acts += acts
        self.news += self.controllers.update(seconds, self.mode, self.is_attended)

    def join(self, *names):
        for name in names:
            self.phones.append(phone := Phone(f"token {len(self.phones)}", self.post))
            phone.is_present = True
            self.do(Join(phone, name))
        return self.phones[-len(names) :]

    def start(self, format_=PartyFormat.STAYS_ON):
        context = Context(Settings, Random(0), Dealer(Random(0)))
        self.mode = couch(Terms(Rules.INFINITE, 2), self.players, format_, context)
        self.mode.start()
        self.do()

    def play(self, cells):
        """On the game's own screen."""
        for cell in cells:
            self.mode.choose(int(cell))
        self.do()


@pytest.fixture
def room():
    return Couch()


def buttons(phone):
    return [button.label for button in phone.page.buttons]


def test_phones_take_the_nameless_seats_first_and_then_lengthen_the_list(room):
    ann, *_ = room.join("Ann", "", "Cat", "")
    assert room.players == ("Ann", "Player 2", "Cat", "Player 4")
    assert "Ann" in ann.page.headline


def test_a_name_is_refused_while_its_phone_is_there_and_handed_over_once_it_is_not(room):
    ann, twin = room.join("Ann", "ANN")
    assert not twin.is_member
    assert b"Ann is playing already" in room.post[-1][1]
    ann.is_present = False
    room.do(Join(twin, "ann"))
    assert (ann.is_member, twin.is_member, room.players[0]) == (False, True, "Ann")


def test_a_ninth_watches_until_a_seat_is_free_and_the_room_has_a_limit(room):
    first, *_, ninth = room.join(*"ABCDEFGHI")
    assert "room for 8" in ninth.page.note
    room.do(Quit(first))
    assert room.players == tuple("BCDEFGHI")
    *_, last, one_too_many = room.join(*map(str, range(MAX_PHONES - 7)))
    assert last.is_member
    assert one_too_many.page == Door("Every seat is taken", button="Watch")


def test_a_phone_moves_on_its_turn_only_and_mixes_with_the_shared_controls(room):
    ann, bob, cat = room.join("Ann", "Bob", "Cat")
    room.start()
    assert [phone.page.my_turn for phone in room.phones] == [True, False, False]
    assert (bob.page.note, cat.page.note) == ("You are O.", "You play the winner.")
    room.do(Tap(bob, 1), Tap(cat, 2), Tap(ann, 5), Tap(ann, 3))
    room.play("9")
    assert room.mode.match.round.moves == (5, 9)
    assert cat.page.board.marks[4] is Side.X
    assert cat.page.standings == (("Ann", 0), ("Bob", 0), ("Cat", 0))


def test_a_pause_holds_the_phones_too(room):
    (ann,) = room.join("Ann")
    room.start()
    room.is_attended = False
    room.do(Tap(ann, 5))
    assert (ann.page.headline, room.mode.match.round.moves) == ("Paused", ())


def test_those_who_are_up_start_their_round_once_the_standings_have_been_seen(room):
    ann, bob, cat = room.join("Ann", "Bob", "Cat")
    room.start()
    room.play("14253")
    assert (buttons(cat), cat.page.note, bob.page.ending) == ([], "You are up next.", "lost")
    room.do(Press(bob, "next"), Press(cat, "reset"), seconds=STANDINGS_AFTER)
    assert (buttons(bob), buttons(cat)) == ([], ["Next Round"])
    ann.is_present = cat.is_present = False
    room.do(Press(bob, "next"))
    assert (room.mode.seating.names, room.mode.match.result) == (("Ann", "Cat"), None)


def test_a_phone_that_drops_is_missed_once_and_its_turn_can_be_skipped(room):
    ann, bob, _ = room.join("Ann", "Bob", "Cat")
    room.start()
    ann.is_present = False
    room.do(Press(bob, "skip"), seconds=SKIP_AFTER - 1)
    assert room.mode.match.result is None
    room.do(seconds=1)
    assert room.news == ["Ann's phone is away. The move can be made here."]
    assert buttons(bob) == ["Skip Ann"]
    room.do(Press(bob, "skip"))
    assert room.mode.party.pair == ("Cat", "Bob")


@pytest.mark.parametrize("format_", PartyFormat)
def test_arrivals_and_departures_wait_for_the_break(room, format_):
    *_, cat = room.join("Ann", "Bob", "Cat")
    room.start(format_)
    (dan,) = room.join("Dan")
    room.do(Quit(cat))
    assert dan.page.note == "You join after this round."
    assert room.mode.party.players == ("Ann", "Bob", "Cat")
    room.play("14253")
    assert set(room.mode.party.players) == {"Ann", "Bob", "Dan"}


def test_a_player_who_is_removed_on_the_big_screen_is_not_put_back(room):
    *_, cat = room.join("Ann", "Bob", "Cat")
    room.start()
    room.play("14253")
    room.mode.leave("Cat")
    room.do()
    room.do()
    assert (room.mode.party.players, type(cat.page)) == (("Ann", "Bob"), Door)


def test_one_who_watches_a_match_for_two_is_listed_for_the_next(room):
    room.join("Ann", "Bob")
    room.start()
    (cat,) = room.join("Cat")
    assert "watching" in cat.page.note
    room.mode = None
    room.do()
    assert room.players == ("Ann", "Bob", "Cat")
