"""A whole evening, with nothing made up: three homes, three windows, two phones and a broker.

The screenshots from each end are left in build/evening/.
"""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.desktop import eventually
from tests.namespaces import ROOT, Network
from tests.net.mosquitto import Mosquitto
from tests.phones.home import Computer, Phones
from tests.table.evening import OPENER_LOSES, OPENER_WINS

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

PICTURES = ROOT / "build" / "evening"


class Friends(ExitStack):
    """Ann hosts. Bob and Dee are in the room with phones, and Cy and Eve are at home."""

    def __init__(self, folder):
        super().__init__()
        server, here, handset, *away = self.enter_context(Network()).homes((2, 1, 1))
        mosquitto = self.enter_context(Mosquitto(folder, server))
        self.broker = "--broker", mosquitto.url("mqtts")
        trust = {"SSL_CERT_FILE": str(mosquitto.certificate)}
        self.windows = {
            name: self.enter_context(Computer(host, folder, name, **trust))
            for name, host in zip(("Ann", "Cy", "Eve"), (here, *away), strict=True)
        }
        bob = self.enter_context(Phones(handset)).open()
        self.phones = {"Bob": bob, "Dee": bob.another()}
        self.devices = self.windows | self.phones
        shutil.rmtree(PICTURES, ignore_errors=True)
        PICTURES.mkdir(parents=True)

    def hear(self, kind):
        """What all three windows print next of that kind, which must be the same."""
        first, *others = (each.game.expect(kind) for each in self.windows.values())
        assert others == [first, first]
        return first

    def begin(self, window, phone, watcher):
        """A window takes no key just after a result, so Enter is pressed until it has counted."""
        awaited = f"Waiting for {phone} to press Ready."
        eventually(
            lambda: self.windows[window].tap("Return") or awaited in self.phones[watcher].text
        )
        self.phones[phone].press("ready")
        started = self.hear("round_started")
        assert {started["x"], started["o"]} == {window, phone}

    def play(self, cells, *names):
        for ply, cell in enumerate(cells):
            self.devices[names[ply % 2]].tap(cell)
            assert self.hear("moved")["cell"] == int(cell)

    def photograph(self, scene):
        for name, device in (self.phones | self.windows).items():
            device.photograph(f"{scene}-{name}", PICTURES)

    def history(self, name):
        command = sys.executable, "-m", "game", "history", "--json", "--data-dir"
        printed = subprocess.check_output([*command, self.windows[name].folder], cwd=ROOT)
        rounds = map(json.loads, printed.splitlines())
        return [(*each["names"], each["moves"], each["winner"]) for each in rounds]


@pytest.fixture
def friends(tmp_path):
    with Friends(tmp_path) as made:
        yield made


def test_five_friends_in_three_homes_play_a_knockout_through_the_hosts_crash(friends):
    (ann, cy, eve), (bob, dee) = friends.windows.values(), friends.phones.values()
    hosting = ann.launch("--host", "--party", "knockout", *friends.broker).expect("hosting")
    for phone, name, copy in ((bob, "Bob", cy), (dee, "Dee", eve)):
        phone.join(hosting["url"], name)
        copy.launch("--join", hosting["id"], *friends.broker).expect("connected")
    bob.sees("Eve")
    friends.photograph("1-lobby")
    ann.tap("Return")

    dee.choose("[data-guess='X']")
    dee.sees("After 1 match, you play Eve.")
    friends.photograph("2-called")
    cy.desktop.key("Right", "Return")  # a guess for O
    friends.begin("Ann", "Bob", watcher="Dee")
    friends.play(OPENER_LOSES, "Ann", "Bob")
    dee.sees("You guessed wrong")

    bob.choose("[data-guess='O']")
    friends.photograph("3-break")
    cy.desktop.key("Right", "Return")
    friends.begin("Eve", "Dee", watcher="Bob")
    friends.play(OPENER_LOSES, "Dee", "Eve")
    bob.sees("You guessed right")
    friends.begin("Cy", "Bob", watcher="Dee")
    friends.play(OPENER_WINS, "Bob", "Cy")

    dee.sees("The final: Bob and Eve")
    dee.choose("[data-guess='O']")
    dee.press("open-overview")
    friends.photograph("4-final")
    dee.press("close")
    friends.begin("Eve", "Bob", watcher="Dee")
    friends.play(OPENER_LOSES[:3], "Bob", "Eve")
    friends.photograph("5-playing")

    ann.game.process.kill()
    ann.game.finish()
    ann.launch(*friends.broker).expect("ready")
    for copy in (cy, eve):
        copy.game.expect("link_lost")
    bob.sees("Reconnecting")
    friends.photograph("6-crashed")
    ann.tap("Return")  # Continue
    assert ann.game.expect("hosting") == hosting
    for copy in (cy, eve):
        copy.game.expect("link_restored")
    for phone in (bob, dee):
        phone.sees("Eve to move")
        assert phone.marks == "XX.O....."
    friends.photograph("7-continued")

    friends.play(OPENER_LOSES[3:], "Eve", "Bob")
    assert friends.hear("match_over")["winner"] == "Eve"
    dee.sees("Eve wins the party")
    dee.sees("Your score is 1 of 2.")
    assert dee.find("#awards li:last-child").text.split("\n")[:2] == ["Best Guesser", "Cy"]
    rounds = [
        ("Ann", "Bob", OPENER_LOSES, "O"),
        ("Dee", "Eve", OPENER_LOSES, "O"),
        ("Bob", "Cy", OPENER_WINS, "X"),
        ("Bob", "Eve", OPENER_LOSES, "O"),
    ]
    assert friends.history("Ann") == rounds
    for name in ("Cy", "Eve"):
        assert friends.history(name) == [each for each in rounds if name in each]
    friends.photograph("8-podium")
