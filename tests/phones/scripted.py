"""The game's own server on loopback, showing whatever page a test gives it."""

import threading
from contextlib import contextmanager

from msgspec.structs import replace

from game.engine import Side
from game.match.characters import Mood
from game.match.faces import Face
from game.net.phones import pages
from game.net.phones.pages import Button, Person, PlayPage
from game.net.phones.room import Room
from tests.desktop import eventually

RULES = "Three in a row wins. You keep three marks: place a fourth, and your oldest vanishes."
READY = Button("ready", "Ready")
RESIGN = Button("resign", "Resign", ("Resign this round?", "Your opponent wins it."))


class ScriptedHost:
    def __init__(self):
        self.page = pages.JoinPage("Join the party", rules=RULES)
        self.acts = []
        self.answer = None  # the page to show after the next act
        self._lock = threading.RLock()
        self._is_closed = threading.Event()
        self._room = Room("127.0.0.1")
        self._room.open("0042")
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        self.url = eventually(lambda: self._room.urls)[0]

    def _run(self):
        while not self._is_closed.wait(0.02):
            with self._lock:
                for _, act in self._room.poll():
                    self.acts.append(act)
                    self.page, self.answer = self.answer or self.page, None
                for phone in self._room.phones:
                    phone.is_member = True
                self._room.show(lambda _: self.page)

    @contextmanager
    def stalled(self):
        """Messages are taken meanwhile, but nothing comes of them yet."""
        with self._lock:
            yield

    def close(self, farewell="The game is closed."):
        if not self._is_closed.is_set():
            self._is_closed.set()
            self._thread.join()
            self._room.close(farewell)
            assert self._room.wait_closed(30)


def board(marks=".........", **fields):
    plain = pages.PageBoard(
        tuple(None if mark == "." else Side(mark) for mark in marks),
        None,
        None,
        (),
        None,
        (None,) * 9,
    )
    return replace(plain, **fields)


def moments(names):
    """Each kind of page at its fullest, by name, for a party of these players."""
    people = [Person(name, face) for name, face in zip(names, Face, strict=False)]
    you, rival, *_ = people
    glad, beaten = replace(you, mood=Mood.GLEEFUL), replace(rival, mood=Mood.BEATEN)
    skip = Button("skip", f"Skip {rival.name}", (f"Skip {rival.name}?", "It loses the round."))
    menu = tuple(replace(skip, id=f"remove {n}", label=f"Remove {n}") for n in names)
    page = PlayPage("board", "", you=you, faces=tuple(Face)[8:], menu=menu, rules=RULES)
    cards = (
        pages.PageCard(Side.X, you, 2, True, (2, 3), "Slips left: 2", 12),
        pages.PageCard(
            Side.O, replace(rival, is_away=True), 1, False, (1, 3), "Slips left: 3", None
        ),
    )
    turn = replace(page, headline="Your turn", tone="x", note=f"Match point for {rival.name}.")
    turn = replace(turn, caption="Infinite · First to 3", cards=cards, my_turn=True)
    turn = replace(turn, board=board("XO.OX.OX.", pulsing=8), buttons=(RESIGN,))
    won = replace(turn, headline="You win", note=f"{rival.name}'s blocking mark had to leave.")
    awaited = f"Waiting for {rival.name}, whose phone is away."
    won = replace(won, my_turn=False, ending="won", aside=awaited, buttons=(READY, skip))
    won = replace(won, board=board("XO.OX.O.X", lines=((1, 5, 9),), marked=9))
    won = replace(won, cards=tuple(replace(card, clock=None) for card in cards))
    numbers = (1, 2, None, 3, 2, None, 1, 3, None)
    lost = replace(won, headline=f"{rival.name} wins", tone="o", note="You ran out of slips.")
    lost = replace(lost, ending="lost", board=board("XO.OX.OX.", numbers=numbers))
    guesses = tuple(
        pages.Guess(side, person, f"guess {side.value}", side is Side.X)
        for side, person in zip(Side, people[1:], strict=False)
    )
    waiting = replace(won, headline=f"{rival.name} wins", ending=None, guesses=guesses)
    waiting = replace(
        waiting, aside=f"You are number 2 in line.\n{awaited}", buttons=(RESIGN, skip)
    )
    lobby = replace(
        page, moment="lobby", headline="You lead", tone="o", note="Start when all are in."
    )
    choices = {"Format": "Winner stays on", "Rules": "Infinite", "Length": "First to 3"}
    lobby = replace(
        lobby,
        people=(replace(you, is_leader=True), replace(rival, is_away=True), *people[2:]),
        steppers=tuple(pages.Stepper(k, v, f"{k} -", f"{k} +") for k, v in choices.items()),
        buttons=(Button("start", "Start"),),
    )
    up = replace(page, moment="up", headline="You're up", note=f"You play {rival.name}.", star=you)
    up = replace(up, aside="You are O, and you open.", buttons=(READY, skip))
    places = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
    rows = [
        pages.Row(*row, 8 - n, n == 0) for n, row in enumerate(zip(places, people, strict=False))
    ]
    awards = (
        pages.Honour("Best Trap", "A forced win in 4 moves.", you),
        pages.Honour("Great Escape", "Won from 1 move down.", beaten),
        pages.Honour("Best Guesser", "4 of 5 guessed right.", people[2]),
    )
    champion = replace(page, moment="end", headline="Champion", star=glad, ending="champion")
    champion = replace(champion, standings=tuple(rows), awards=awards)
    champion = replace(champion, buttons=(Button("next", "Rematch"), Button("lobby", "New Game")))
    end = replace(champion, headline=f"{you.name} wins the party", note="You came 2nd.", you=rival)
    end = replace(end, ending=None, standings=tuple(replace(r, is_you=r is rows[1]) for r in rows))
    end = replace(end, aside=f"{you.name} can start a rematch.", buttons=())
    duel = replace(champion, headline="You win the match", board=won.board, standings=rows[:2])
    door = pages.JoinPage(
        "Join the party", "3 are in.", "Join", RULES, tuple(Face)[4:], (you, rival)
    )
    return {
        "door": door,
        "lobby": lobby,
        "up": up,
        "turn": turn,
        "won": won,
        "lost": lost,
        "waiting": waiting,
        "end": end,
        "champion": champion,
        "duel": duel,
    }
