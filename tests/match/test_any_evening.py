"""Thousands of seeded evenings, in which anything happens at any moment."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from game.engine import Rules
from game.match.couch import commands
from game.match.couch.evening import Evening
from game.match.couch.play import CouchPlay
from game.match.events import Reason
from game.match.match import Refused
from game.match.party import PartyFormat
from game.match.party.attendance import Attendance
from game.match.party.knockout import Knockout
from game.match.roster import Role
from tests.match.living_room import OPENER_LOSES, OPENER_WINS, LivingRoom

PHONES = "abcdefghij"
NAMES = ("Ann", "ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "", "", "Player 2")
ONWARD = {"start", "ready", "next", "skip"}
STEPS = 30


class Chaos(LivingRoom):
    def __init__(self, seed):
        self.random = random = Random(seed)
        super().__init__(
            list(PartyFormat)[seed % 2],
            random.choice([None, 1, 2]),
            listed=["Ivy"] * (seed % 5 == 0),
            clock=random.choice([0, 5]),
            rules=random.choice(list(Rules)),
        )
        self.left = set()  # ids
        self.places = {}  # by id, in the present knockout
        for phone in PHONES[: random.randint(2, 6)]:
            self.arrive(phone)
        self.press("a", "start") if "start" in self.buttons("a") else None

    @property
    def members(self):
        return [phone for phone in self.connected if self.evening.is_known(phone)]

    @property
    def holders(self):
        return {each.phone: each.id for each in self.evening.roster.here if each.phone}

    @property
    def values(self):
        """What never changes, and so need not be copied."""
        players = self.evening.roster.everyone.values()
        mode = self.evening.mode
        return [
            *players,
            *((self.play.state, self.match.round, *self.match.rounds) if mode else ()),
        ]

    def step(self):
        random, phone = self.random, self.random.choice(PHONES)
        member = random.choice(self.members or [None])
        match random.choices(range(9), (4, 2, 3, 3, 3, 6, 3, 5, 1))[0]:
            case 0:
                self.arrive(phone)
            case 1 if member:
                self.left.add(self.holders.get(member))
                self.leave(member)
            case 2 if member:
                self.lock(member)
            case 3:
                self.unlock(phone)
            case 4:
                self.let_time_pass(random.choice([1, 6, 10, 21]))
            case 5 if member and (offered := self.commands(member)):
                onward = [each for each in offered if each.id in ONWARD]
                self.press_any(
                    random.choice(onward if onward and random.random() < 0.7 else offered)
                )
            case 6 if member:
                self.tap(member, random.randint(1, 9))
            case 7 if self.evening.mode and not self.play.is_over:
                with suppress(Refused):
                    self.rounds(random.choice([OPENER_WINS, OPENER_LOSES, "513746829"]))
            case 8 if self.evening.mode and not self.play.is_over:
                before = self.holders, self.play.party
                self.restart()
                assert (self.holders, self.play.party) == before, "a restart changed the party"
        self.wait()

    def arrive(self, phone):
        before = self.holders
        self.unlock(phone)
        with suppress(ValueError):
            self.evening.arrive(phone, self.random.choice(NAMES), None)
        self.left.discard(self.holders.get(phone))
        assert before.items() <= self.holders.items(), "someone moved for another"

    def press_any(self, command):
        if command.id == "remove":
            self.left.add(command.target)
        self.run(command)
        if command.id == "join":
            self.left -= set(self.holders.values())

    def tap(self, phone, cell):
        mode = self.evening.mode
        before, mover = (mode and (self.match.changes, self.play.mover)) or (0, None)
        with suppress(Refused):
            self.evening.choose(phone, cell)
        if mode and self.match.changes != before:
            assert mover.phone == phone, "someone moved for another"

    def let_time_pass(self, seconds):
        mover = self.evening.mode and self.play.mover
        self.wait(seconds)
        if mover and mover.phone and mover.phone not in self.connected:
            result = self.match.result
            assert not (result and result.reason is Reason.TIME), "a lock cost a round"

    def check(self):
        members = self.members
        if members and self.random.random() < 0.1:  # every view can be made
            self.view(self.random.choice(members))
            self.evening.mode and self.evening.mode.view()
        here = [phone for phone in members if phone in self.holders]
        if here and len(self.names) > 1 and not self.can_go_on(here):
            shared = {id(each): each for each in (self.random, self.context, *self.values)}
            later, board = deepcopy(self, shared), self.evening.mode and self.match.boards
            for _ in range(4):
                later.wait(10)
                if later.can_go_on(here) or (board and later.match.boards != board):
                    break
            else:
                raise AssertionError("the party is stuck")
        if self.evening.mode:
            self.check_seats()
            self.check_places()

    def can_go_on(self, phones):
        mover = self.evening.mode and self.play.mover
        if mover and mover.phone in phones and not self.play.referee.recap.running:
            return True
        return any(each.id in ONWARD for phone in phones for each in self.commands(phone))

    def check_seats(self):
        play, roster = self.play, self.evening.roster
        assert all(roster[id_].role is Role.GONE for id_ in self.left - {None}), "a leaver is back"
        if not play.is_over:
            assert self.left.isdisjoint(play.party.players), "a leaver is seated"
            assert play.match.result or self.left.isdisjoint(play.state.seated), (
                "a leaver is seated"
            )

    def check_places(self):
        party = self.play.party
        if not (isinstance(party, Knockout) and self.match.rounds):
            self.places = {}
            return
        for (id_, _), place in zip(party.standings, party.places, strict=True):
            if id_ in self.places or id_ not in party.contenders:
                assert self.places.setdefault(id_, place) == place, "a decided place changed"


def play_evenings(seeds):
    """Returns how many reached a podium."""
    podiums = 0
    for seed in seeds:
        evening, has_ended = Chaos(seed), False
        for _ in range(STEPS):
            evening.step()
            evening.check()
            has_ended |= bool(evening.evening.mode and evening.play.is_over)
        podiums += has_ended
    return podiums


def test_a_few_evenings_always_go_on_and_are_fair():
    assert play_evenings(range(30)) > 7


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 2000, 500))
def test_thousands_of_evenings_always_go_on_and_are_fair(first):
    assert play_evenings(range(first, first + 500)) > 125


def anyone_moves(self, phone, cell):
    self.mode.choose(cell) if self.mode else None


def any_phone_takes_a_name(self, phone, text, face):
    listed = self.roster.named(text)
    if not self.roster.holding(phone):
        self.roster.hand_over(listed.id, phone) if listed else self.roster.join(text, face, phone)


@pytest.mark.parametrize(
    ("owner", "name", "without_the_rule", "fault"),
    [
        (commands, "skips", lambda play, viewer: [], "stuck"),
        (Attendance, "away_for", lambda self, player: 0, "stuck"),
        (Evening, "choose", anyone_moves, "moved for another"),
        (Evening, "arrive", any_phone_takes_a_name, "moved for another"),
        (CouchPlay, "_leavers", lambda self, party: [], "leaver is seated"),
        (CouchPlay, "_holds_clock", lambda self, seconds: False, "lock cost a round"),
        (Knockout, "_settled", lambda self: {*self.seated}, "decided place changed"),
    ],
    ids=["skipping", "the lead passes on", "turns", "consent", "leaving", "the clock", "places"],
)
@pytest.mark.slow
def test_the_evenings_fail_with_any_one_rule_taken_out(
    monkeypatch, owner, name, without_the_rule, fault
):
    monkeypatch.setattr(owner, name, without_the_rule)
    with pytest.raises(AssertionError, match=fault):
        play_evenings(range(2000))
