"""Chromium and WebKit play against the game's real window, from another host of a private network.

The page's screenshots are left in build/phones/.
"""

import subprocess
import sys
from contextlib import ExitStack, closing
from random import Random

import pytest

from game.ai.opponent import Level, Opponent
from game.engine import Round, Rules
from tests.desktop import Desktop, eventually, game_command
from tests.namespaces import Network
from tests.phones.browser import ENGINES, SIZES, Browser, inside
from tests.programs import require

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

O_WINS = "142596"
LONG_ROUND = "2758913675421"  # X wins, after marks have left
TIE = "513746829"


class Home(ExitStack):
    """A computer and a phone on one Wi-Fi."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.computer, self.handset = self.enter_context(Network()).lan(2)
        self.desktop = self.enter_context(Desktop())
        self._phone_display = self.enter_context(Desktop())  # so that WebKit never takes the keys
        self.enter_context(inside(self.handset))
        self.game = self.url = None

    def phone(self, engine):
        return self.enter_context(closing(Browser(engine, self._phone_display.env)))

    def host(self, *options, settings=""):
        (self.folder / "settings.ini").write_text(f"[settings]\nx_name = Ann\n{settings}\n")
        command = game_command(self.folder, "--host", "--size", "1280x720", *options)
        return self._start(command)

    def host_bot(self, *options):
        return self._start([sys.executable, "-m", "game", "bot", "--host", *options])

    def _start(self, command):
        self.game = self.computer.start(*command, env=self.desktop.env)
        self.url = self.game.expect("hosting")["url"]
        return self.game

    def scan(self):
        """What a camera reads from the window."""
        require("import", "zbarimg")
        picture = self.folder / "window.png"
        self.desktop.run("import", "-window", self.desktop.window(), picture)
        read = subprocess.run(["zbarimg", "-q", "--raw", picture], capture_output=True, text=True)
        return read.stdout.strip()

    def play(self, phone, cells, rules=Rules.INFINITE, before=""):
        """X by the window's keys, and O by taps. Both boards are compared after each move."""
        round_ = Round.of(rules, moves=map(int, before))
        for cell in map(int, cells):
            move = phone.tap if len(round_.moves) % 2 else self.desktop.key
            if rules.must_pick and round_.position.oldest:
                move(round_.position.oldest)
            move(cell)
            assert self.game.expect("moved")["cell"] == cell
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
        game = home.host("--rules", rules.value)
        assert eventually(home.scan) == home.url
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
        phone.sees("Ann has left. The game is closed.")
        game.finish()


@pytest.mark.parametrize("engine", ENGINES)
def test_a_phone_comes_back_to_its_seat_and_no_move_is_lost_or_doubled(home, engine):
    phone, game = home.phone(engine), home.host()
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

    home.computer.lose(100)
    phone.tap(5)  # into the dead link
    game.expect("link_lost")
    phone.sees("Reconnecting")
    home.computer.lose(0)
    game.expect("link_restored")
    assert game.expect("moved")["cell"] == 5
    home.play(phone, "96", before="1425")
    assert game.expect("round_over")["moves"] == O_WINS
    phone.sees("You win")

    phone.press("leave")
    game.expect("opponent_left")
    phone.driver.refresh()
    eventually(lambda: phone.find("input").get_property("value") == "Bob")

    phone.press("join")
    phone.sees("Your turn")
    game.process.kill()
    phone.sees("Reconnecting")
    phone.run("const now = Date.now; Date.now = () => now() + 60000")
    phone.sees("The host has gone")


@pytest.mark.parametrize("engines", [ENGINES, ENGINES[::-1]], ids="-".join)
def test_a_second_phone_watches_and_takes_the_seat_when_it_is_free(home, engines):
    player, watcher = map(home.phone, engines)
    game = home.host()
    player.join(home.url, "<img src=x>")
    watcher.join(home.url, "Cy")
    watcher.sees("Watching")
    home.play(player, "1")
    eventually(lambda: watcher.marks == "X........")
    watcher.sees("<img src=x> to move")
    assert watcher.run("return document.images.length") == 0
    watcher.touch(5)
    watcher.sees("You are watching.")

    player.press("resign", "yes")
    assert game.expect("round_over")["reason"] == "resigned"
    player.press("next")
    player.sees("Waiting for Ann to agree.")
    player.press("leave")
    watcher.press("sit")
    assert game.expect("round_started")["o"] == "Cy"
    watcher.tap(5)
    assert game.expect("moved") == {"event": "moved", "side": "O", "cell": 5, "vacated": None}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_round_is_played_by_keys_and_read_out_and_axe_finds_nothing(home, engine):
    enter, tab, left = "\ue007", "\ue004", "\ue012"
    phone, game = home.phone(engine), home.host()
    phone.driver.get(home.url)
    phone.sees("Ann is waiting")
    assert phone.violations() == []
    phone.keys(tab, "Bob", enter)
    game.expect("connected")
    for x, o in (("1", [left, enter]), ("2", ["5"]), ("9", [tab, enter])):
        phone.sees("Ann to move")
        home.desktop.key(x)
        phone.sees("Your turn")
        assert phone.violations() == []
        phone.keys(*o)
    assert game.expect("round_over")["moves"] == O_WINS
    said = "O plays: middle right. You win. Ann missed a win. Ann 0. Bob 1."
    eventually(lambda: said in phone.spoken)
    assert phone.find("[data-cell='9']").get_attribute("aria-label") == "Bottom right, X"
    assert phone.violations() == []


def test_a_phone_plays_the_bot_from_a_deal_and_loses_on_slips(home):
    phone = home.phone("chromium")
    options = "--rules memory --start dealt --slip-limit 1 --level perfect --delay 0 --rounds 1"
    game = home.host_bot(*options.split())
    phone.join(home.url, "Bob")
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
    phone.sees("Perfect Bot wins")
    assert game.finish() == 0


def test_the_page_fits_three_phones_and_stands_still_when_asked(home):
    phone = home.phone("chromium")
    home.host("--first-to", "1", settings="turn_clock = 60")

    def look(name):
        for width, height in SIZES:
            phone.resize(width, height)
            phone.photograph(f"online-{name}-{width}x{height}")
            assert phone.misfits() == [], (name, width, height)

    phone.driver.get(home.url)
    phone.sees("Ann is waiting")
    look("door")
    phone.join(home.url, "W" * 12)
    home.play(phone, LONG_ROUND[:7])
    look("playing")
    animations = "return document.getAnimations().map((each) => each.animationName)"
    assert phone.run(animations) == ["pulse"]
    phone.prefer({"prefers-reduced-motion": "reduce"})
    assert phone.run(animations) == []
    hourglass = "return getComputedStyle(document.querySelector('.pulsing'), '::after').maskImage"
    assert "hourglass.svg" in phone.run(hourglass)
    phone.press("resign")
    look("question")
    phone.press("close")
    home.play(phone, LONG_ROUND[7:], before=LONG_ROUND[:7])
    phone.sees("wins the match")
    look("result")
    bright = "return [...document.querySelectorAll('[data-cell]:not(.dimmed)')].length"
    assert phone.run(bright) == 3
    assert phone.driver.get_log("browser") == []
