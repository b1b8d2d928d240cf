"""The page in Chromium, against a scripted host. Its screenshots are left in build/phones/."""

import os
from contextlib import closing
from itertools import count

import pytest

from game.match.faces import Face
from game.match.names import clean_name
from tests.desktop import eventually
from tests.namespaces import Network
from tests.phones.browser import SIZES, ZOOMED, Browser, inside
from tests.phones.scripted import ScriptedHost, moments

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

LONG_NAMES = ["W" * 11 + letter for letter in "ABCDEFGH"]
# With those names, the least screens have to scroll.
TOO_FULL = {"door", "lobby", "overdue", "asked", "duel"}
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
GO_OFFLINE = """
    Object.defineProperty(navigator, "onLine", { value: false });
    const Real = EventSource;
    window.EventSource = function () { return new Real("/nowhere"); };
    window.fetch = () => Promise.reject();
    dispatchEvent(new Event("online"));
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


@pytest.fixture(scope="module")
def pages():
    return moments(["Maya", "Tom", "Ana", "Raj", "Zoe"])


@pytest.fixture
def host(chromium, pages):
    with closing(ScriptedHost(pages["door"])) as made:
        yield made


@pytest.fixture
def phone(chromium, host):
    chromium.resize(*SIZES[1])
    chromium.prefer({})
    chromium.speak("en")
    chromium.driver.get(host.url)
    chromium.sees(host.page["title"])
    yield chromium
    chromium.run("localStorage.clear()")
    chromium.driver.get("about:blank")
    log = chromium.driver.get_log("browser")
    assert [entry for entry in log if entry["source"] != "network"] == []


def show(host, phone, page, **changes):
    """Returns once the phone has drawn it, which the spaces after the rules give away."""
    mark = page["rules"] + " " * next(_SHOWN)
    host.page = page | changes | {"rules": mark}
    eventually(lambda: phone.find("#rules-text").get_property("textContent") == mark)


def sent(host, phone):
    """All that the host has had. Messages go up in order, so a last one shows that none is left."""
    phone.run("import('/page/link.js').then((link) => link.send({press: 'last'}))")
    eventually(lambda: host.acts and host.acts[-1].press == "last")
    acts, host.acts = host.acts[:-1], []
    return [_gist(act) for act in acts]


def _gist(order):
    return order.cell or order.press or (order.name, order.face)


def opens(phone, *ids):
    """Without the pause that keeps real taps apart."""
    for id_ in ids:
        phone.run("arguments[0].onclick()", phone.button(id_))


def test_every_moment_fits_eight_long_names_at_three_sizes(host, phone):
    fullest = moments(LONG_NAMES)
    for name, page in fullest.items():
        show(host, phone, page)
        for size in reversed(SIZES):
            phone.resize(*size)
            may_scroll = name in TOO_FULL and size != SIZES[1]
            assert (phone.unreachable() if may_scroll else phone.misfits()) == [], (name, size)
        phone.photograph(f"fullest-{name}")


@pytest.mark.parametrize("language", ["de", "ru"])
def test_every_button_can_be_reached_when_zoomed_in(host, phone, language):
    def reach(what):
        for size in (*ZOOMED, SIZES[0]):
            phone.resize(*size)
            assert phone.unreachable() == [], (what, size)

    phone.speak(language)
    phone.driver.refresh()
    fullest = moments(LONG_NAMES, language)
    for name, page in fullest.items():
        show(host, phone, page)
        reach(name)
    show(host, phone, fullest["asked"])  # the leader of 24
    for button in ("open-menu", "open-overview", "open-rules", "leave"):
        opens(phone, button)
        phone.run("document.querySelector('details').open = true")
        reach(button)
        opens(phone, "close")
    opens(phone, "you")
    reach("the name")


def test_every_moment_is_read_out_and_suits_each_preference(host, phone, pages):
    moving = "return document.getAnimations().length"
    phone.prefer({"prefers-reduced-motion": "reduce"})
    assert phone.violations() == []
    for name in ("turn", "up", "ready", "champion", "stopped", "asking", "lobby", "waiting"):
        page = pages[name]
        show(host, phone, page)
        assert phone.run(moving) == 0, name
        assert page["headline"] in phone.spoken, name
        assert phone.violations() == [], name
    for button, words in (("open-rules", "vanishes"), ("open-overview", "number 2 in line")):
        opens(phone, button)
        assert words in phone.find("dialog[open]").text
        assert phone.violations() == []
        opens(phone, "close")
    phone.prefer({"prefers-contrast": "more"})
    assert phone.find(".card").value_of_css_property("background-color") == "rgba(0, 0, 0, 1)"
    phone.photograph("high-contrast")
    phone.prefer({"forced-colors": "active"})
    chosen, other = (phone.find(f"[data-guess='{side}']") for side in "XO")
    outlines = [each.value_of_css_property("outline-style") for each in (chosen, other)]
    assert outlines == ["solid", "none"]
    phone.photograph("forced-colours")


def test_what_the_board_points_out_is_shown_and_said(host, phone, pages):
    show(host, phone, pages["won"])
    assert phone.find(".marked").accessible_name == "Top left, X. This cell decided the round"
    show(host, phone, pages["slips"])
    assert phone.cell(7).accessible_name == "Bottom left, O, number 3"
    number = "return getComputedStyle(arguments[0], '::after').content"
    assert phone.run(number, phone.cell(7)) == '"3"'
    stopped = pages["stopped"]
    show(host, phone, stopped, board=stopped["board"] | {"stop": None}, step=[0, 0])
    place = phone.cell(8).rect
    show(host, phone, stopped)
    assert phone.cell(3).accessible_name == "Top right, empty. Wins"
    assert "choose the same cell again" in phone.spoken
    assert phone.cell(8).rect == place
    phone.tap(8)
    assert sent(host, phone) == [8]


def test_the_oldest_mark_blinks_or_stands_still_when_asked(host, phone, pages):
    show(host, phone, pages["turn"])
    phone.settle()
    animations = "return document.getAnimations().map((each) => each.animationName)"
    assert phone.run(animations) == ["pulse"]
    phone.prefer({"prefers-reduced-motion": "reduce"})
    assert phone.run(animations) == []
    hourglass = "return getComputedStyle(document.querySelector('.pulsing'), '::after').maskImage"
    assert "hourglass.svg" in phone.run(hourglass)


def test_a_double_tap_counts_once_and_a_quick_tap_on_another_cell_counts(host, phone, pages):
    show(host, phone, pages["turn"])
    phone.tap_twice(phone.cell(1), between=lambda: not phone.has(".sent"))
    assert sent(host, phone) == [1]
    phone.tap_twice(phone.cell(8), lambda: phone.cell(3))
    assert sent(host, phone) == [8, 3]
    phone.tap_twice(phone.cell(1), gap=0.501, between=lambda: not phone.has(".sent"))
    assert sent(host, phone) == [1, 1]


def test_a_tap_shows_at_once_and_counts_once_while_the_link_stalls(host, phone, pages):
    show(host, phone, pages["turn"], buttons=pages["up"]["buttons"])
    with host.stalled():
        for _ in range(2):
            phone.tap(1)
            phone.press("ready")
            assert phone.has("[data-cell='1'].sent") and phone.has("#main-buttons .sent")
        phone.photograph("sent")
    eventually(lambda: not phone.has(".sent"))
    phone.tap(1)
    assert sent(host, phone) == [1, "ready", 1]


def test_the_second_of_two_taps_never_lands_on_what_the_first_uncovered(host, phone, pages):
    def is_playing():
        return phone.has("[data-cell]:enabled") and not phone.has("dialog[open]")

    host.answer = pages["turn"]
    phone.tap_twice(phone.button("join"), lambda: phone.cell(3), between=is_playing)
    phone.press("leave")
    phone.tap_twice(phone.button("close"), lambda: phone.cell(3), between=is_playing)
    show(host, phone, pages["won"])
    host.answer = pages["turn"]
    phone.tap_twice(phone.button("ready"), lambda: phone.button("leave"), between=is_playing)
    assert is_playing()
    phone.tap_twice(phone.button("leave"), lambda: phone.button("yes"))
    assert phone.has("dialog[open]")
    assert sent(host, phone) == [("", None), "ready"]


def test_a_button_keeps_its_place_and_its_meaning_under_a_thumb(host, phone, pages):
    places = []
    for name in ("won", "ready", "overdue"):  # Ready is pressed, and then Skip appears
        show(host, phone, pages[name])
        places.append([phone.find(f"[data-id={id_}]").rect for id_ in ("ready", "finish")])
    assert places[0] == places[1] == places[2]
    assert phone.has("[data-id=ready].is-done:disabled")
    show(host, phone, pages["up"])
    spot = phone.centre(phone.button("ready"))
    phone.finger(spot, "Pressed")
    show(host, phone, pages["up"], buttons=pages["champion"]["buttons"][:1])
    phone.run("document.elementFromPoint(...arguments).click()", *spot)  # as a touch screen does
    phone.finger(spot, "Released")
    assert sent(host, phone) == []


def test_a_question_stays_open_until_its_command_or_its_cost_changes(host, phone, pages):
    won, turn = pages["won"], pages["turn"]
    show(host, phone, won)
    opens(phone, "finish")
    show(host, phone, pages["overdue"])
    assert phone.find("dialog[open] #yes").text == "Finish"
    assert phone.violations() == []
    phone.press("yes")
    show(host, phone, won)
    skip = won["submenus"][1]["buttons"][0]["id"]
    remove = won["submenus"][0]["buttons"][-1]["id"]
    for person, button in ((2, skip), (1, remove), (None, "leave")):
        show(host, phone, won)
        if person:
            opens(phone, "open-menu")
            phone.find(f"details:nth-child({person}) summary").click()
        opens(phone, button)
        assert phone.has("#question[open]")
        show(host, phone, turn)
        assert not phone.has("dialog[open]"), button
    assert sent(host, phone) == ["finish"]


def test_the_name_field_shows_what_will_be_kept(host, phone):
    field, cut = phone.find("input"), "There is only room for 12 characters."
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


def test_a_name_is_offered_and_a_face_is_chosen_and_both_can_be_changed(host, phone, pages):
    door = pages["door"]
    (zoe,), faces = door["names"], [Face(each) for each in door["faces"]]
    show(host, phone, door, names=[zoe, zoe | {"name": "Tom"}])
    place = phone.button("join as Tom").rect
    show(host, phone, door, names=[zoe | {"name": "Tom"}])
    assert phone.button("join as Tom").rect == place
    phone.press("join as Tom")
    phone.tap_twice(phone.find("#next-face"))
    phone.press("join")
    show(host, phone, pages["lobby"])
    phone.choose("#you")
    assert phone.find("input").get_property("value") == "Maya"
    assert phone.violations() == []
    phone.type_name("May")
    phone.choose("#previous-face")
    phone.press("join")
    phone.sees("You lead")
    assert sent(host, phone) == [("Tom", None), ("Tom", faces[2]), ("May", faces[-1])]


def test_a_translated_stand_in_for_a_name_is_never_sent_as_a_name(host, phone, pages):
    unnamed = {"name": "Pessoa 2", "face": "guppy", "untranslated": "Player 2"}
    show(host, phone, pages["door"], names=[unnamed])
    phone.press("join as Player 2")
    show(host, phone, pages["lobby"], you=unnamed)
    phone.choose("#you")
    phone.press("join")
    phone.sees("You lead")
    assert [name for name, _ in sent(host, phone)] == ["Player 2", ""]


def test_a_phone_that_cannot_vibrate_hears_its_turn_and_its_call_after_a_lock(host, phone, pages):
    def heard(name, **changes):
        show(host, phone, pages[name], change=None, **changes)
        return tuple(eventually(lambda: phone.run("return notes.splice(0)")))

    phone.run(LISTEN)
    phone.press("join")
    turn = heard("turn")
    assert heard("turn", step=[99, 0]) == turn
    phone.driver.execute_async_script("audio.suspend().then(arguments[0])")
    others = [heard(name) for name in ("up", "won", "lost", "champion", "stopped", "end")]
    assert len({turn, *others}) == 7
    phone.press("open-menu", "sound")
    show(host, phone, pages["turn"])
    assert phone.run("return notes") == []


def test_a_phone_that_is_offline_never_says_that_the_host_has_gone(host, phone, pages):
    show(host, phone, pages["turn"])
    phone.run(GO_OFFLINE)
    phone.sees("This phone is offline")
    phone.run("const now = Date.now; Date.now = () => now() + 60000")
    phone.sees("No connection")
    assert "gone" not in phone.text.lower()


@pytest.mark.parametrize("path", ["0043", "", "0042/x"])
def test_an_old_or_wrong_link_says_what_to_do(host, phone, path):
    phone.driver.get(host.url.removesuffix("0042") + path)
    phone.sees("Scan the code on the big screen")
    assert not phone.find("input").is_displayed()
    assert phone.violations() == phone.misfits() == []
    phone.photograph("old-link")


def test_a_returning_phone_is_shown_the_face_that_its_name_had(host, phone, pages):
    you = pages["turn"]["you"] | {"face": pages["door"]["faces"][-1]}
    show(host, phone, pages["turn"], you=you)
    show(host, phone, pages["door"])
    phone.find("input").send_keys(you["name"])
    assert phone.find("#chooser").get_attribute("data-tone") == you["face"]


def test_a_result_stays_under_the_farewell_and_an_old_tap_is_dropped(host, phone, pages):
    show(host, phone, pages["champion"])
    phone.run(HOLD_MESSAGES)
    phone.press("rematch")
    host.close()
    phone.sees("The host has closed the game.")
    phone.sees("You win the party")
    assert not phone.has("#lines p")
    assert phone.misfits() == []
    phone.photograph("farewell")
    phone.run("loseHeldMessages()")
    with closing(ScriptedHost(pages["turn"])) as again:
        assert again.url == host.url
        show(again, phone, pages["champion"])
        assert "The host has closed the game." not in phone.text
        assert sent(again, phone) == []
