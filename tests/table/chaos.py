"""A seeded evening in which anything happens at any moment, and the rules that must hold in it."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from game.engine import Rules
from game.match.events import Lifted, Moved, Reason, RoundOver, Slipped, Undone
from game.match.match import Refused
from game.match.modes.mode import CommandId
from game.match.party.knockout import Knockout
from game.match.party.state import Stage
from game.match.roster import MAX_PEOPLE, Device, HandedOver, Joined, Left, Role
from game.match.terms import Opening
from game.net.events import Failure
from game.net.protocol.messages import Order
from game.table.attendance import PATIENCE
from game.table.boards import board_state
from game.table.commands import commands
from tests.table.evening import KNOCKOUT, STAYS_ON, Evening, Phone, Window
from tests.table.network import Signal

NAMES = ("Ann", "ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Ivy", "Host", "", "", "Player 2")
ONWARD = {"start", "ready", "next", "keep", "skip", "pass", "rematch", "lobby"}
LEADERS_OWN = {"start", "option", "finish", "lobby", "party", "admit", "refuse", "remove"}
MOST_COPIES = 7
STEPS = 40


def is_subsequence(some, of):
    rest = iter(of)
    return all(each in rest for each in some)


class Umpire:
    """Holds all that happens at the host's table against what the devices have asked for."""

    def __init__(self, evening):
        self.evening = evening
        self.asked = set()  # (key, step, cell) and (key, turn, command)
        self.leaving = set()  # keys
        self.bad_since = {}  # by key
        self.results = defaultdict(list)  # by copy: those of its own player
        self.seen = Counter()  # what the evening has come to, so that no check is idle
        self._pressing = None
        self._places = {}

    def watch(self, table):
        self.table, press = table, table.press
        table.match.listen(self._hear_match)
        table.roster.listen(self._hear_roster)
        self._devices = {each.id: each.device for each in table.roster.here}

        def checked_press(key, id_, target=""):
            self._check_press(key, id_.value, target)
            self._pressing = id_
            try:
                return press(key, id_, target)
            finally:
                self._pressing = None

        table.press = checked_press

    def _check_press(self, key, id_, target):
        table, turn = self.table, self.table.state.step[0]
        self.seen[id_] += 1
        if not key:
            return
        names = {f"{id_} {target}".strip(), *["rematch"] * (id_ == "ready")}
        turns = (turn, turn - 1) if id_ == "guess" else (turn,)
        was_asked = any((key, when, name) in self.asked for when in turns for name in names)
        assert was_asked, "a stale press counted"
        player = table.roster.holding(key)
        if player.id != table.presence.leader:
            assert id_ not in LEADERS_OWN, "someone acted for the leader"
            if id_ in ("skip", "pass"):
                assert table.timekeeper.waited >= PATIENCE, "someone was skipped too soon"

    def _hear_match(self, event):
        table, match = self.table, self.table.match
        is_dealt = isinstance(event, Moved) and not match.is_begun
        if isinstance(event, Moved | Lifted | Slipped) and not is_dealt:
            mover, (turn, acts) = table.seats[event.side], table.state.step
            stands_in = mover.device is Device.PHONE and not table.is_online
            keys = (mover.key, "") if stands_in else (mover.key,)
            was_asked = any((key, (turn, acts - 1), event.cell) in self.asked for key in keys)
            assert was_asked, "a move was made that the mover had not chosen then"
        if isinstance(event, Undone):
            self.seen["undo"] += 1
            self._places.clear()
        if isinstance(event, RoundOver):
            self.seen[event.reason.value] += 1
            for player in table.seats.values():
                if player.device is Device.COPY:
                    self.results[player.key].append((event.winner, event.reason))
            if event.reason is Reason.TIME:
                now = self.evening.clock.now
                since = self.bad_since.get(table.seats[event.winner.other].key, now)
                assert now - since < 2, "being away cost a round"

    def _hear_roster(self, event):
        player, state = event.player, self.table.state
        was_let_in = self._pressing is CommandId.ADMIT
        if isinstance(event, HandedOver):
            is_free = state.stage is Stage.LOBBY and self._devices[player.id] is Device.SCREEN
            assert was_let_in or is_free, "a player was taken without consent"
        elif isinstance(event, Left):
            was_removed = self._pressing is CommandId.REMOVE
            assert was_removed or player.key in self.leaving, "someone left for another"
        elif isinstance(event, Joined) and player.id not in self._devices:
            assert was_let_in or not state.is_guarded, "someone came in unasked after a removal"
        self._devices = {each.id: each.device for each in self.table.roster.here}

    def check(self):
        table, state = self.table, self.table.state
        self.seen["full room"] += len(table.roster.here) == MAX_PEOPLE
        self.seen["podium"] += state.stage is Stage.PODIUM
        assert len(table.roster.here) <= MAX_PEOPLE, "the room is overfull"
        if state.is_running:
            in_it = (*table.format.players, *(state.seated if table.is_in_play else ()))
            assert all(table.roster[id_].role is Role.PLAYING for id_ in in_it), "a leaver plays"
        if isinstance(state.format, Knockout) and table.match.rounds:
            for (id_, _wins), place in zip(
                table.format.standings, table.format.places, strict=True
            ):
                if (state.match, id_) in self._places or id_ not in table.format.contenders:
                    decided = self._places.setdefault((state.match, id_), place)
                    assert decided == place, "a decided place changed"

    def check_histories(self):
        hosts = self.evening.host.history
        for copy in self.evening.copies:
            self.seen["recorded at a copy"] += len(history := copy.history)
            assert is_subsequence(history, hosts), "two histories disagree"

    def check_nothing_was_missed(self, copy):
        own = [(winner, reason) for _moves, winner, reason in copy.history]
        assert is_subsequence(self.results[copy.key], own), "a copy lacks a result"


class Chaos(Evening):
    def run(self, seed):
        """Returns a count of what happened."""
        self.random, self.umpire = Random(seed), Umpire(self)
        self._earlier = []  # what has been sent, or was about to be: (device, step, wish)
        self._open(seed)
        acts = {
            self._arrive: 3,
            self._rename: 1,
            self._leave: 1.5,
            self._change_signal: 4,
            self._let_time_pass: 4,
            self._press: 7,
            self._ask_a_question: 1.5,
            self._send_again: 4,
            self._press_anothers_button: 2,
            self._tap: 3,
            self._play_on: 7,
            self._restart_host: 1.5,
            self._restart_copy: 1,
            self._cover_the_board: 0.5,
            self._go_on: 1,
        }
        for act in self.random.choices(list(acts), list(acts.values()), k=STEPS):
            act()
            self.wait()
            self._check()
        self._go_on()
        self._end()
        return self.umpire.seen

    def _open(self, seed):
        choice = self.random.choice
        terms = {
            "first_to": choice([None, 1, 2, 3]),
            "rules": choice(list(Rules)),
            "clock": choice([0, 5]),
            "start": choice([Opening.EMPTY, Opening.EMPTY, Opening.DEALT]),
            "slip_limit": choice([None, 2]),
        }
        if seed % 2:
            self.host_online(choice([None, None, STAYS_ON, KNOCKOUT]), **terms)
        else:
            self.open_lobby(choice([STAYS_ON, KNOCKOUT]), listed=["Ivy"] * choice([0, 1]), **terms)
        self.umpire.watch(self.table)
        is_full = seed % 15 == 0
        for _ in range(MAX_PEOPLE + 1 if is_full else choice([1, 2, 2, 3, 4, 5])):
            self._bring_a_device()
        if "start" in self.host.offered:
            self.host.press("start")

    @property
    def _guests(self):
        """Those who have the page open, or are at the table in their own window."""
        devices = self.devices.values()
        return [d for d in devices if isinstance(d, Phone) or (d.mode and not d.failure)]

    @property
    def _seated(self):
        return [d for d in self._guests if isinstance(d, Phone) or d.mode.connection.is_seated]

    @property
    def _game(self):
        """All that Continue has to bring back. A name comes back as Records spells it."""
        people = [(p.id, p.key, p.name.lower(), p.role, p.sight) for p in self.table.roster.here]
        return people, self.table.format, self.table.state.guesses, self.match.snapshot()

    def _any(self, devices):
        return self.random.choice(devices) if devices else None

    def _send(self, device, step, wish):
        """A cell or a command's key, whether or not the device's screen would allow it."""
        is_cell = isinstance(wish, int)
        self.umpire.asked.add((device.key, step if is_cell else step[0], wish))
        self._earlier.append((device, step, wish))
        order = Order(step, **{"cell" if is_cell else "press": wish})
        if isinstance(device, Phone):
            device.send(order)
        elif device.connection:
            device.connection.links[0].send(order)
            self.wait()

    def _do(self, device, wish):
        """A cell or a command, on the device's own screen."""
        step, is_cell = device.step, isinstance(wish, int)
        name = wish if is_cell else wish.key
        self.umpire.asked.add((device.key, step if is_cell else step[0], name))
        if device is not self.host:
            self._earlier.append((device, step, name))
        with suppress(Refused):
            device.choose(wish) if is_cell else device.run(wish)

    # What can happen

    def _bring_a_device(self):
        name, called = self.random.choice(NAMES), str(len(self.devices))
        if len(self.copies) < MOST_COPIES and self.random.random() < 0.45:
            self.copy(name, called, is_far=self.random.random() < 0.4)
        else:
            self.phone(name, called)

    def _arrive(self):
        phone = self._any([d for d in self._guests if isinstance(d, Phone) and not d.player])
        if phone and self.random.random() < 0.6:
            phone.join(self.random.choice(NAMES))
        else:
            self._bring_a_device()

    def _rename(self):
        device, name = self._any([d for d in self._seated if d.player]), self.random.choice(NAMES)
        if isinstance(device, Phone):
            device.join(name)
        elif device:
            with suppress(ValueError):
                device.table.rename(device.table.viewer(device.mode.key).id, name)

    def _leave(self):
        if device := self._any(self._guests):
            self.umpire.leaving.add(device.key)
            device.leave()
            if isinstance(device, Window) and device.signal is not Signal.GOOD:
                self.umpire.results.pop(device.key, None)

    def _change_signal(self):
        bad = [each for each in self.devices.values() if each.signal is not Signal.GOOD]
        if bad and self.random.random() < 0.5:
            device = self._any(bad)
            del self.umpire.bad_since[device.key]
            device.unlock()
            return
        awaited = [d for d in self._guests if d.player and self.table.is_awaited(d.key)]
        if device := self._any(self._guests + awaited * 3):
            self.umpire.bad_since.setdefault(device.key, self.clock.now)
            device.set_signal(self.random.choice([Signal.SLOW, Signal.SILENT, Signal.CUT]))

    def _let_time_pass(self):
        self.wait(self.random.choice([0.5, 1, 3, 6, 12, 21]))

    def _press(self):
        device = self._any([self.host, self.host, *self._seated])
        offered = device.commands
        urgent = [each for each in offered if each.id in {*ONWARD, "admit", "undo", "guess"}]
        if command := self._any(urgent if urgent and self.random.random() < 0.6 else offered):
            self._do(device, command)

    def _ask_a_question(self):
        """It stays open, and is answered at any later moment."""
        asking = [(d, each.key) for d in self._seated for each in d.commands if each.question]
        if asking:
            device, command = self._any(asking)
            self._earlier += [(device, device.step, command)] * 3

    def _send_again(self):
        for _ in range(3 if self._earlier else 0):
            self._send(*self._any(self._earlier[-25:]))

    def _press_anothers_button(self):
        others = [each.key for each in commands(self.table, "")]
        if device := self._any(self._guests):
            self._send(device, self.table.state.step, self._any([*others, "join", "skip", "?"]))

    def _tap(self):
        device, cell = self._any([self.host, *self._seated]), self.random.randint(1, 9)
        if device is self.host or self.random.random() < 0.5:
            self._do(device, cell)
        else:
            self._send(device, self.table.state.step, cell)

    def _play_on(self):
        """Those who are awaited do their part, for a while."""
        for _ in range(self.random.choice([2, 6, 14])):
            for player in filter(None, (self.table.mover, *self.table.called)):
                device = self.device_of(player)
                if device and device in (self.host, *self._seated):
                    self._move_on(device, {"ready", "next"})
            if self.match.next_dealt or self.table.recap.running:
                self.wait(1)

    def _move_on(self, device, ids):
        table = self.table if isinstance(device, Phone) else device.table
        key = device.key if isinstance(device, Phone) else device.mode.key
        position = table.match.position
        if table.mover and table.acts_for(key, table.mover) and not position.is_over:
            wins = [cell for cell in position.legal_moves if position.play(cell).is_over]
            cell = self._any(wins or position.legal_moves)
            self._do(device, position.oldest if table.match.must_pick else cell)
        elif onward := [each for each in device.commands if each.id in ids and not each.is_done]:
            self._do(device, onward[0])

    def _restart_host(self):
        if not self.host.mode.saved():
            return
        before = self._game
        signals = {each: each.signal for each in self.devices.values()}
        if self.table.can_be_continued and self.random.random() < 0.5:
            self.host.leave()
        else:
            self.host.kill()
        self.wait(self.random.choice([0, 3]))
        for each in signals:
            each.signal = Signal.CUT
        self.host.resume()
        assert self._game == before, "Continue changed the game"
        self.umpire.watch(self.table)
        self.umpire.seen["continue"] += 1
        for each, signal in signals.items():
            each.signal = signal

    def _restart_copy(self):
        if copy := self._any(self.copies):
            self.umpire.bad_since.setdefault(copy.key, self.clock.now)
            copy.kill()
            self.wait()
            copy.signal = Signal.GOOD
            copy.join()

    def _cover_the_board(self):
        self.host.is_covered = not self.host.is_covered

    # What must hold

    def _go_on(self):
        """With nobody at the big screen in Play Locally, and with no leader if someone is away."""
        self.host.is_covered = False
        table = self.wait().table
        before = table.state.step, table.state.ready
        for _ in range(6):
            near = [d for d in self._seated if d.signal is Signal.GOOD and d.player]
            awaited = [*filter(None, [table.mover]), *table.unready]
            players = [d for d in near if d.player.role is Role.PLAYING]
            if table.state.is_running and awaited and all(map(table.is_away, awaited)) and players:
                devices = players[-1:]
            elif not table.is_online and any(isinstance(each, Phone) for each in near):
                devices = near
            else:
                devices = [*near, self.host]
            for device in devices:
                if (table.state.step, table.state.ready) == before:
                    self._move_on(device, ONWARD)
            is_alone = table.state.stage is Stage.LOBBY and len(table.roster.players) < 2
            if is_alone or (table.state.step, table.state.ready) != before:
                return
            self.wait(8)
        raise AssertionError("the game is stuck")

    def _check(self):
        self.umpire.check()
        for copy in self.copies:
            assert not (copy.mode and copy.failure is Failure.PROTOCOL), "a copy refused its host"
        for device in (self.host, *self._seated):
            if isinstance(device, Window) or device.player:
                assert device.view.headline and isinstance(device.commands, list)
        if self.random.random() < 0.1:
            self.umpire.check_histories()

    def _end(self):
        """Once every signal is good again, each copy has the host's table and all its results."""
        self.host.is_covered = True
        self.umpire.bad_since.clear()
        for device in self.devices.values():
            device.lock().unlock()
        self.wait(10)
        self.umpire.check_histories()
        for copy in self.copies:
            if copy in self._seated and copy.player:
                assert copy.table.state == self.table.state.public(), "a copy is out of step"
                assert board_state(copy.table.match) == board_state(self.match), "a board differs"
                self.umpire.check_nothing_was_missed(copy)
