"""The page in Chromium, against a scripted host. Its screenshots are left in build/phones/."""

import os
from contextlib import closing
from itertools import count

import pytest
from msgspec.structs import replace

from game.match.faces import Face
from game.match.names import clean_name
from game.net.phones.pages import Button, Change, Person
from game.net.phones.traffic import Join, Quit, Tap
from tests.desktop import eventually
from tests.namespaces import Network
from tests.phones.browser import SIZES, Browser, inside
from tests.phones.scripted import READY, RESIGN, RULES, ScriptedHost, moments

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

PAGES = moments(["Maya", "Tom", "Ana", "Raj", "Zoe"])
DOOR, TURN = PAGES["door"], PAGES["turn"]
_SHOWN = count(1)
LISTEN = """
    navigator.vibrate = undefined;
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
      window.audio = this.context;
      notes.push(Math.round(this.frequency.value));
      start.call(this, when);
    };
"""
HOLD_MESSAGES = """
    const real = fetch, held = [];
    window.fetch = () => new Promise((_, lose) => held.push(lose));
    window.loseHeldMessages = () => {
      window.fetch = real;
      held.forEach((lose) => lose());
    };
"""


@pytest.fixture(scope="module")
def chromium():
    with Network() as network:
        (computer,) = network.lan(1)
        with inside(computer), closing(Browser("chromium", os.environ)) as browser:
            yield browser


@pytest.fixture
def host(chromium):
    with closing(ScriptedHost()) as made:
        yield made


@pytest.fixture
def phone(chromium, host):
    host.page = DOOR
    chromium.resize(*SIZES[1])
    chromium.prefer({})
    chromium.driver.get(host.url)
    chromium.sees(DOOR.title)
    yield chromium
    chromium.run("localStorage.clear()")
    chromium.driver.get("about:blank")
    log = chromium.driver.get_log("browser")
    assert [entry for entry in log if entry["source"] != "network"] == []


def show(host, phone, page):
    """Returns once the phone has drawn it, which the spaces after the rules give away."""
    mark = RULES + " " * next(_SHOWN)
    host.page = replace(page, rules=mark)
    eventually(lambda: phone.find("#rules-text").get_property("textContent") == mark)


def sent(host, phone):
    """All that the host has had. Messages go up in order, so a last one shows that none is left."""
    phone.run("import('/page/link.js').then((link) => link.send({type: 'quit'}))")
    eventually(lambda: host.acts and isinstance(host.acts[-1], Quit))
    acts, host.acts = host.acts[:-1], []
    return [_gist(act) for act in acts]


def _gist(message):
    if isinstance(message, Join):
        return message.name, message.face
    return message.cell if isinstance(message, Tap) else message.command


def test_every_moment_fits_eight_long_names_at_three_sizes(host, phone):
    show(host, phone, TURN)  # so that the door forgets the names that it offered
    for name, page in moments(["W" * 11 + letter for letter in "ABCDEFGH"]).items():
        show(host, phone, page)
        for size in reversed(SIZES):
            phone.resize(*size)
            assert phone.misfits() == [], (name, size)
        phone.photograph(f"fullest-{name}")
    phone.press("open-menu")
    assert phone.misfits() == []


def test_every_moment_is_read_out_and_suits_each_preference(host, phone):
    moving = "return document.getAnimations().length"
    for name, page in PAGES.items():
        phone.prefer({"prefers-reduced-motion": "reduce"})
        show(host, phone, page)
        assert phone.run(moving) == 0, name
        assert page is DOOR or page.note in phone.spoken or page.headline in phone.spoken
        assert phone.violations() == [], name
        phone.press("open-rules")
        assert RULES in phone.find("dialog[open]").text
        phone.press("close")
    show(host, phone, PAGES["waiting"])
    phone.prefer({"prefers-contrast": "more"})
    assert phone.find(".card").value_of_css_property("background-color") == "rgba(0, 0, 0, 1)"
    phone.photograph("high-contrast")
    phone.prefer({"forced-colors": "active"})
    chosen, other = (phone.find(f"[data-guess='{side}']") for side in "XO")
    outlines = [each.value_of_css_property("outline-style") for each in (chosen, other)]
    assert outlines == ["solid", "none"]
    phone.photograph("forced-colours")


def test_the_deciding_cell_and_the_marks_order_are_shown_and_said(host, phone):
    show(host, phone, PAGES["won"])
    assert phone.find(".marked").accessible_name == "Bottom right, X. This cell decided the round"
    show(host, phone, PAGES["lost"])
    assert phone.cell(4).accessible_name == "Middle left, O, number 3"
    assert (
        phone.run("return getComputedStyle(arguments[0], '::after').content", phone.cell(4))
        == '"3"'
    )


def test_a_double_tap_counts_once_and_a_quick_tap_on_another_cell_counts(host, phone):
    show(host, phone, TURN)
    phone.tap_twice(phone.cell(1), between=lambda: not phone.has(".sent"))
    assert sent(host, phone) == [1]
    phone.tap_twice(phone.cell(8), lambda: phone.cell(3))
    assert sent(host, phone) == [8, 3]
    phone.tap_twice(phone.cell(1), gap=0.501, between=lambda: not phone.has(".sent"))
    assert sent(host, phone) == [1, 1]


def test_a_tap_shows_at_once_and_counts_once_while_the_link_stalls(host, phone):
    show(host, phone, replace(TURN, buttons=(READY,)))
    with host.stalled():
        for _ in range(2):
            phone.tap(1)
            phone.press("ready")
            assert phone.has("[data-cell='1'].sent") and phone.has("#main-button .sent")
        phone.photograph("sent")
    eventually(lambda: not phone.has(".sent"))
    phone.tap(1)
    assert sent(host, phone) == [1, "ready", 1]


def test_the_second_of_two_taps_never_lands_on_what_the_first_uncovered(host, phone):
    def is_playing():
        return phone.has("[data-cell]:enabled") and not phone.has("dialog[open]")

    host.answer = TURN
    phone.tap_twice(phone.button("join"), lambda: phone.cell(3), between=is_playing)
    phone.press("resign")
    phone.tap_twice(phone.button("close"), lambda: phone.cell(3), between=is_playing)
    show(host, phone, PAGES["won"])
    host.answer = TURN
    phone.tap_twice(phone.button("ready"), lambda: phone.button("resign"), between=is_playing)
    assert is_playing()
    phone.tap_twice(phone.button("resign"), lambda: phone.button("yes"))
    assert phone.has("dialog[open]")
    assert sent(host, phone) == [("", None), "ready"]


def test_a_button_keeps_its_meaning_under_a_thumb(host, phone):
    skip = PAGES["up"].buttons[1]
    show(host, phone, replace(PAGES["up"], buttons=(READY,)))
    place = phone.button("ready").rect
    show(host, phone, PAGES["up"])
    assert phone.button("ready").rect == place
    spot = phone.centre(phone.button("ready"))
    phone.finger(spot, "Pressed")
    show(host, phone, replace(PAGES["up"], buttons=(Button("finish", "Finish"), skip)))
    phone.run("document.elementFromPoint(...arguments).click()", *spot)  # as a touch screen does
    phone.finger(spot, "Released")
    assert sent(host, phone) == []


def test_a_question_stays_open_for_as_long_as_its_button_is_there(host, phone):
    show(host, phone, TURN)
    phone.press("resign")
    show(host, phone, replace(TURN, buttons=(READY, RESIGN)))
    assert phone.violations() == []
    phone.press("yes", "open-menu", "remove Tom")
    assert phone.find("dialog[open] #yes").text == "Remove Tom"
    show(host, phone, replace(TURN, menu=TURN.menu[2:]))
    assert not phone.has("dialog[open]")
    assert sent(host, phone) == ["resign"]


def test_the_name_field_shows_what_will_be_kept(host, phone):
    field, cut = phone.find("input"), "A name has room for 12 characters."
    for typed, shown in (
        ("Christopher Adams", "Christopher "),
        ("  Zoe\u0308\u200b \u00a0Lee", "Zoë Lee"),
        ("🦊" * 13, "🦊" * 12),
        ("Astronaut 👩\u200d🚀", "Astronaut "),
        ("Sky 👩\u200d🚀", "Sky 👩\u200d🚀"),
    ):
        field.clear()
        field.click()
        phone.driver.execute_cdp_cmd("Input.insertText", {"text": typed})
        assert field.get_property("value") == shown
        assert shown.rstrip() == clean_name(typed)
        assert (cut in phone.text) == (len(typed) > 12)
    field.clear()
    field.click()
    composing = {"text": "yamadatarousan", "selectionStart": 14, "selectionEnd": 14}
    phone.driver.execute_cdp_cmd("Input.imeSetComposition", composing)
    assert field.get_property("value") == "yamadatarousan"
    phone.driver.execute_cdp_cmd("Input.insertText", {"text": "山田太郎さん"})
    assert field.get_property("value") == "山田太郎さん"
    assert cut not in phone.text
    phone.press("join")
    assert sent(host, phone) == [("山田太郎さん", None)]


def test_a_name_is_offered_and_a_face_is_chosen_and_both_can_be_changed(host, phone):
    place = phone.button("join as Tom").rect
    show(host, phone, replace(DOOR, names=DOOR.names[1:]))
    assert phone.button("join as Tom").rect == place
    phone.press("join as Tom")
    phone.tap_twice(phone.find("#next-face"))
    phone.press("join")
    show(host, phone, PAGES["lobby"])
    phone.choose("#you")
    assert phone.find("input").get_property("value") == "Maya"
    assert phone.violations() == []
    phone.type_name("May")
    phone.choose("#previous-face")
    phone.press("join")
    phone.sees("You lead")
    assert sent(host, phone) == [("Tom", None), ("Tom", Face.GUPPY), ("May", Face.AEON)]


def test_a_translated_stand_in_for_a_name_is_never_sent_as_a_name(host, phone):
    unnamed = Person("Pessoa 2", Face.GUPPY, untranslated="Player 2")
    show(host, phone, replace(DOOR, names=(unnamed,)))
    phone.press("join as Player 2")
    show(host, phone, replace(PAGES["lobby"], you=unnamed))
    phone.choose("#you")
    phone.press("join")
    phone.sees("You lead")
    assert [name for name, _ in sent(host, phone)] == ["Player 2", ""]


def test_a_phone_that_cannot_vibrate_hears_its_turn_and_its_call_even_after_a_lock(host, phone):
    def heard(page):
        show(host, phone, page)
        return tuple(eventually(lambda: phone.run("return notes.splice(0)")))

    phone.run(LISTEN)
    phone.press("join")
    turn = heard(TURN)
    assert heard(replace(TURN, step=(1, 0))) == turn
    phone.driver.execute_async_script("audio.suspend().then(arguments[0])")
    others = [heard(PAGES[name]) for name in ("up", "won", "lost", "end", "champion")]
    assert len({turn, *others}) == 6
    phone.choose("#sound")
    show(host, phone, replace(TURN, change=Change(1, "place_o", "O plays centre.", 5)))
    assert phone.run("return notes") == []


def test_a_phone_that_cannot_join_is_offered_no_form(host, phone):
    show(host, phone, replace(DOOR, button="", note="The host removed you."))
    phone.sees("The host removed you.")
    assert not phone.find("#join").is_displayed()


@pytest.mark.parametrize("path", ["0043", "", "0042/x"])
def test_an_old_or_wrong_link_says_what_to_do(host, phone, path):
    phone.driver.get(host.url.removesuffix("0042") + path)
    phone.sees("Scan the code on the big screen")
    assert not phone.find("input").is_displayed()
    assert phone.violations() == phone.misfits() == []
    phone.photograph("old-link")


def test_a_result_stays_under_the_farewell_and_an_old_tap_is_dropped(host, phone):
    show(host, phone, replace(PAGES["champion"], buttons=(READY,)))
    phone.run(HOLD_MESSAGES)
    phone.press("ready")
    host.close("Ann has left.")
    phone.sees("Ann has left.")
    phone.sees("Champion")
    assert phone.misfits() == []
    phone.photograph("farewell")
    phone.run("loseHeldMessages()")
    with closing(ScriptedHost()) as again:
        assert again.url == host.url
        show(again, phone, replace(TURN, buttons=(READY,)))
        assert "Ann has left." not in phone.text
        assert sent(again, phone) == []
