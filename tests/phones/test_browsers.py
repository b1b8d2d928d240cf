"""Chromium and WebKit play at the game's real window, from another host of a private network."""

from contextlib import ExitStack
from random import Random

import pytest

from game.ai.opponent import Level, Opponent
from game.engine import Round, Rules
from tests.desktop import eventually
from tests.namespaces import Network
from tests.phones.browser import ENGINES
from tests.phones.home import Computer, Phones
from tests.phones.scripted import LONG_ROUND
from tests.table.evening import OPENER_LOSES, OPENER_WINS, TIE

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

NOTE_THE_BOARDS = """
    window.boards = new Set();
    const note = () => boards.add(`${document.querySelectorAll(".mark").length} `
        + document.querySelector(".clock").textContent);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
"""


class Home(ExitStack):
    """Ann's computer and some phones, on one Wi-Fi."""

    def __init__(self, folder):
        super().__init__()
        computer, self.handset = self.enter_context(Network()).lan(2)
        self.ann = self.enter_context(Computer(computer, folder, "Ann"))
        self.phone = self.enter_context(Phones(self.handset)).open
        self.url = None

    def host(self, *options):
        game = self.ann.launch(*options)
        self.url = self.ann.scanned()
        return game

    def moves(self, cells, *movers):
        for ply, cell in enumerate(cells):
            movers[ply % 2].tap(cell)
            assert self.ann.game.expect("moved")["cell"] == int(cell)

    def play(self, phone, cells, rules=Rules.INFINITE, before=""):
        """X by the window's keys, and O by taps. Both boards are compared after each move."""
        round_ = Round.of(rules, moves=map(int, before))
        for cell in map(int, cells):
            mover = phone if len(round_.moves) % 2 else self.ann
            if rules.must_pick and round_.position.oldest:
                mover.tap(round_.position.oldest)
            self.moves([cell], mover)
            round_ = round_.play(cell)
            eventually(lambda now=round_: phone.marks == marks(now))


def marks(round_):
    owners = map(round_.position.owner, range(1, 10))
    return "".join(owner.value if owner else "." for owner in owners)


@pytest.fixture
def home(tmp_path):
    with Home(tmp_path) as made:
        yield made


@pytest.mark.parametrize("engine", ENGINES)
def test_a_phone_scans_the_window_and_plays_each_of_the_rules(home, engine):
    phone = home.phone(engine)
    for rules, cells, ending in (
        (Rules.INFINITE, LONG_ROUND, "Ann wins"),
        (Rules.MEMORY, LONG_ROUND, "Ann wins"),
        (Rules.CLASSIC, TIE, "tie"),
    ):
        game = home.host("--host", "--rules", rules.value)
        phone.join(home.url, "Zoë")
        assert game.expect("connected")["side"] == "X"
        assert game.expect("round_started")["o"] == "Zoë"
        phone.touch(5)
        phone.sees("It's not your turn yet.")
        home.play(phone, cells[:7], rules)
        pulsing = phone.run("return document.querySelector('.pulsing')?.dataset.cell ?? null")
        assert pulsing == ("7" if rules is Rules.INFINITE else None)
        home.play(phone, cells[7:], rules, before=cells[:7])
        assert game.expect("round_over")["moves"] == cells
        eventually(lambda ending=ending: ending in phone.spoken)
        game.process.terminate()
        phone.sees("The host has closed the game.")
        game.finish()


@pytest.mark.parametrize("engine", ENGINES)
def test_a_phone_comes_back_to_its_seat_and_no_move_is_lost_or_doubled(home, engine):
    phone, game = home.phone(engine), home.host("--host")
    phone.join(home.url, "Bob")
    home.play(phone, "1")

    phone.driver.refresh()
    phone.sees("Your turn")
    home.play(phone, "4", before="1")

    phone.set_hidden(True)
    game.expect("link_lost")
    phone.set_hidden(False)
    game.expect("link_restored")
    home.play(phone, "2", before="14")

    home.ann.host.lose(100)
    phone.tap(5)  # into the dead link
    game.expect("link_lost")
    phone.sees("Reconnecting")
    home.ann.host.lose(0)
    game.expect("link_restored")
    assert game.expect("moved")["cell"] == 5
    home.play(phone, "96", before="1425")
    assert game.expect("round_over")["moves"] == OPENER_LOSES
    phone.sees("You win")

    phone.press("leave", "yes")
    game.expect("opponent_left")
    phone.driver.refresh()
    eventually(lambda: phone.find("input").get_property("value") == "Bob")

    phone.press("join")
    phone.sees("Ann to move")
    game.process.kill()
    phone.sees("Reconnecting")


def test_a_deal_and_the_clock_wait_for_a_phone_whose_packets_are_lost(home):
    with (home.ann.folder / "settings.ini").open("a") as settings:
        settings.write("turn_clock = 15\n")
    phone = home.phone()
    game = home.host("--phones", "--players", "Ann,Bob", "--rules", "memory", "--start", "dealt")
    phone.join(home.url, "Ann")
    phone.press("start", "ready")
    game.expect("round_started")
    home.handset.lose(100)
    phone.sees("Reconnecting")  # after twice as long as a deal takes
    assert len(game.all("moved")) < 4
    phone.run(NOTE_THE_BOARDS)
    home.handset.lose(0)
    phone.sees("Your turn")
    boards = phone.run("return [...boards]")
    assert next(board for board in boards if board.startswith("4")) == "4 15"
    assert {board[0] for board in boards} >= {str(count) for count in range(2, 5)}


def test_a_party_in_two_browsers_is_run_from_a_phone_and_continued(home):
    ann, cat = map(home.phone, ENGINES)
    game = home.host("--phones", "--players", "Ann,Bob", "--first-to", "2")
    ann.driver.get(home.url)
    ann.press("join as Ann")
    cat.join(home.url, "<img src=x>")
    ann.sees("<img src=x>")
    assert ann.run("return document.images.length") == 0
    ann.choose(".stepper:last-child .next")
    cat.sees("First to 3")
    ann.press("start", "ready")
    cat.sees("You play the winner")
    cat.choose("[data-guess='O']")
    cat.touch(9)
    cat.sees("You are watching.")
    cat.set_hidden(True)
    home.moves(OPENER_WINS, ann, home.ann)
    ann.press("ready")
    ann.sees("whose phone is away")
    cat.set_hidden(False)
    cat.sees("You guessed wrong")
    cat.press("ready")
    home.moves("14", cat, ann)

    game.process.terminate()
    game.finish()
    ann.sees("The host has gone")
    game = home.ann.launch()
    game.expect("ready")
    home.ann.desktop.key("Return")
    assert game.expect("hosting")["url"] == home.url
    cat.sees("Your turn")
    cat.driver.get("about:blank")
    home.moves("25", home.ann, ann)  # the big screen stands in for a phone
    cat.driver.get(home.url)
    cat.sees("Your turn")
    cat.press("leave", "yes")
    assert game.expect("round_over")["reason"] == "left"
    cat.button("join")
    ann.press("ready")
    ann.press("open-menu", "resign", "yes")
    assert game.expect("round_over")["reason"] == "resigned"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_round_is_played_by_keys_and_read_out_and_axe_finds_nothing(home, engine):
    enter, tab, left = "\ue007", "\ue004", "\ue012"
    phone, game = home.phone(engine), home.host("--host")
    phone.driver.get(home.url)
    phone.sees("Join the game")
    assert phone.violations() == []
    phone.keys(tab, tab, tab, "Bob", enter)  # past the two arrows of the face
    game.expect("connected")
    for x, o in (("1", [left, enter]), ("2", ["5"]), ("9", [tab, enter])):
        phone.sees("Ann to move")
        home.ann.tap(x)
        phone.sees("Your turn")
        assert phone.violations() == []
        phone.keys(*o)
    assert game.expect("round_over")["moves"] == OPENER_LOSES
    said = "O plays: middle right. You win. Ann missed a win. Ann 0. Bob 1."
    eventually(lambda: said in phone.spoken)
    assert phone.find("[data-cell='9']").get_attribute("aria-label") == "Bottom right, X"
    assert phone.violations() == []


def test_a_phone_plays_the_bot_from_a_deal_and_loses_on_slips(home):
    phone = home.phone("chromium")
    options = "--rules memory --start dealt --slip-limit 1 --level perfect --delay 0 --rounds 1"
    game = home.ann.launch_bot("--host", *options.split())
    phone.join(game.expect("hosting")["url"], "Bob")
    assert game.expect("round_started")["dealt"] == 4
    cells = [game.expect("moved")["cell"] for _ in range(5)]
    position = Round.of(Rules.MEMORY, moves=cells).position
    phone.tap(Opponent(Level.PERFECT, Random(1)).choose(position))
    bots_cell = [game.expect("moved")["cell"] for _ in range(2)][1]
    eventually(lambda: phone.marks[bots_cell - 1] == "X")
    phone.sees("Your turn")
    phone.sees("Slips left: 1")
    phone.tap(cells[3])
    assert game.expect("round_over")["reason"] == "slips"
    phone.sees("You made too many slips.")
    assert game.finish() == 0
