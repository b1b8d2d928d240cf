"""Real browsers as the controllers of a party in the game's real window, on a private network.

The evening's screenshots are left in build/phones/.
"""

import pytest

from tests.desktop import eventually, game_command
from tests.phones.browser import PICTURES, SIZES
from tests.phones.test_browsers import Home
from tests.programs import require

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

OPENER_WINS, OPENER_LOSES = "14253", "142596"


class Party(Home):
    def launch(self, *options):
        command = game_command(self.folder, "--size", "1280x720", *options)
        self.game = self.computer.start(*command, env=self.desktop.env)
        return self.game

    def open_lobby(self, *options):
        self.url = self.launch("--phones", *options).expect("hosting")["url"]
        assert eventually(self.scan) == self.url

    def begins(self, *names):
        """The next round is between these two, and the first opens."""
        started = self.game.expect("round_started")
        seated = [started["x"], started["o"]]
        assert tuple(seated if started["starter"] == "X" else seated[::-1]) == names

    def moves(self, cells, *movers):
        for ply, cell in enumerate(cells):
            movers[ply % 2](cell)
            assert self.game.expect("moved")["cell"] == int(cell)

    def photograph(self, scene, **phones):
        require("import")
        for name, phone in phones.items():
            phone.photograph(f"evening-{scene}-{name}")
        window = PICTURES / f"evening-{scene}-window.png"
        self.desktop.run("import", "-window", self.desktop.window(), window)


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as made:
        yield made


def test_five_phones_play_an_evening_with_nobody_at_the_computer(party):
    maya = party.phone("chromium")
    tom, ana, raj, zoe = (maya.another() for _ in range(4))
    party.open_lobby("--first-to", "2")
    for phone, name in ((maya, "Maya"), (tom, "Tom"), (ana, "Ana"), (raj, "Raj")):
        phone.join(party.url, name)
    maya.choose(".stepper:last-child .next")
    raj.sees("First to 3")
    party.photograph("1-lobby", maya=maya, raj=raj)

    # The second tap on Start would land on Maya's board.
    maya.tap_twice(
        maya.button("start"), lambda: maya.cell(9), between=lambda: maya.has("[data-cell]:enabled")
    )
    party.begins("Maya", "Tom")
    ana.choose("[data-guess='O']")
    raj.choose("[data-guess='X']")
    party.moves("14", maya.tap, tom.tap)

    # A latecomer stops nobody.
    zoe.driver.get(party.url)
    zoe.type_name("Zoe")
    zoe.choose("#next-face")
    party.photograph("2-playing", zoe=zoe, maya=maya, raj=raj)
    zoe.press("join")
    zoe.sees("number 3 in line")

    # Ana's phone is locked when she is called, and the round waits for her.
    ana.set_hidden(True)
    party.moves("253", maya.tap, tom.tap)
    maya.press("ready")
    tom.sees("Waiting for Ana, whose phone is away.")
    raj.choose("[data-guess='X']")
    ana.set_hidden(False)
    ana.sees("You're up")
    party.photograph("3-called", ana=ana, maya=maya, tom=tom, raj=raj)
    assert len(party.game.all("round_started")) == 1
    ana.press("ready")
    party.begins("Ana", "Maya")

    # The game is closed in mid-round. Continue is the one key of the evening.
    party.moves("14", ana.tap, maya.tap)
    party.game.process.terminate()
    party.game.finish()
    ana.sees("The host has gone")
    ana.photograph("evening-4-closed-ana")
    party.launch().expect("ready")
    party.desktop.key("Return")
    assert party.game.expect("hosting")["url"] == party.url
    ana.sees("Your turn")
    eventually(lambda: ana.marks.count(".") == 7)
    party.moves("2596", ana.tap, maya.tap)

    # Raj goes home from the board, which gives Maya her third win.
    raj.press("ready")
    maya.press("ready")
    party.begins("Raj", "Maya")
    party.moves("5", raj.tap)
    raj.press("leave")
    party.photograph("5-leaving", raj=raj, zoe=zoe)
    raj.press("yes")
    assert party.game.expect("round_over")["reason"] == "left"
    assert party.game.expect("match_over")["winner"] == "Maya"
    raj.button("join")
    maya.sees("You win the party")
    zoe.sees("Maya wins the party")
    party.photograph("6-podium", maya=maya, tom=tom, zoe=zoe)
    assert maya.has("[data-ending='champion']") and not tom.has("[data-ending='champion']")
    assert "Tom" in tom.find("[aria-current='true']").text

    maya.press("next")
    started = party.game.expect("round_started")
    assert {started["x"], started["o"]} <= {"Maya", "Tom", "Ana", "Zoe"}


def test_two_phones_and_the_keyboard_play_a_party_through_a_drop(party):
    ann, cat = party.phone("chromium"), party.phone("webkit")
    party.open_lobby("--players", "Ann,Bob", "--first-to", "2")
    ann.driver.get(party.url)
    ann.press("join as Ann")
    ann.sees("You lead")
    cat.join(party.url, "<b>Cat</b>")
    ann.sees("<b>Cat</b>")
    party.desktop.key("Return")
    party.begins("Ann", "Bob")

    cat.sees("You play the winner")
    cat.touch(9)
    cat.sees("You are watching.")
    party.moves(OPENER_WINS, ann.tap, party.desktop.key)
    cat.sees("You're up")
    cat.press("ready")
    ann.press("ready")
    party.begins("<b>Cat</b>", "Ann")
    party.moves(OPENER_LOSES[:2], cat.tap, ann.tap)

    cat.driver.get("about:blank")
    party.moves(OPENER_LOSES[2:4], party.desktop.key, ann.tap)
    cat.driver.get(party.url)
    party.moves(OPENER_LOSES[4:], cat.tap, ann.tap)
    assert party.game.expect("match_over")["winner"] == "Ann"
    cat.sees("Ann wins the party")
    ann.press("next")
    assert party.game.expect("round_started")["x"] != "Ann"


def test_a_party_of_eight_long_names_fits_the_leaders_phone(party):
    names = ["W" * 11 + letter for letter in "ABCDEFGH"]
    phone = party.phone("chromium")

    def fits(words):
        phone.sees(words)
        for size in SIZES:
            phone.resize(*size)
            assert phone.misfits() == [], (words, size)

    party.open_lobby("--players", ",".join(names), "--first-to", "2")
    phone.join(party.url, names[0])
    fits("You lead")
    phone.press("start")
    fits("Your turn")
    party.moves(OPENER_WINS, phone.tap, party.desktop.key)
    fits("Ready")
    phone.press("ready")
    party.begins(names[2], names[0])
    party.moves(OPENER_LOSES, party.desktop.key, phone.tap)
    fits("Rematch")
