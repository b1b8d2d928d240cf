"""A real browser as a phone, on a host of a private network."""

import ctypes
import shutil
import time
from contextlib import contextmanager
from copy import copy
from pathlib import Path

from tests.desktop import eventually
from tests.namespaces import ROOT
from tests.programs import require, unavailable

ENGINES = ("chromium", "webkit")
SIZES = ((320, 480), (390, 844), (568, 270))  # the least upright, a usual one, the least sideways
ZOOMED = ((160, 240), (260, 562))  # the least at 200%, and a usual one at 150%
PICTURES = ROOT / "build" / "phones"
DOUBLE_TAP_SECONDS = 0.5
_AXE = ROOT / "tests/phones/tools/node_modules/axe-core/axe.min.js"
_CLONE_NEWNET = 0x40000000


@contextmanager
def inside(host):
    """This thread's sockets, and the programs that it starts, are on that host meanwhile."""
    setns = ctypes.CDLL(None).setns
    with (
        Path("/proc/thread-self/ns/net").open() as home,
        Path(f"/proc/{host.pid}/ns/net").open() as there,
    ):
        assert setns(there.fileno(), _CLONE_NEWNET) == 0
        try:
            yield
        finally:
            assert setns(home.fileno(), _CLONE_NEWNET) == 0


def _start(engine, env):
    try:
        from selenium import webdriver
    except ImportError:
        unavailable("needs selenium")
    env = {name: value for name, value in env.items() if "proxy" not in name.lower()}
    if engine == "chromium":
        require("chromium", "chromedriver")
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu"):
            options.add_argument(argument)
        options.enable_bidi = True  # for `another`
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        service = webdriver.ChromeService(shutil.which("chromedriver"), env=env)
        return webdriver.Chrome(options, service)
    require("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    env |= {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(options, service)


class Browser:
    def __init__(self, engine, env):
        self.engine = engine
        self._driver = _start(engine, env)
        self._window = self._driver.current_window_handle
        self._in_front = [self._window]  # shared with each `another`
        self._tapped_at = 0.0
        if engine == "chromium":
            self.resize(*SIZES[1])

    def another(self):
        """A further phone in the same Chromium, with storage and connections of its own."""
        profile = self.driver.browser.create_user_context()
        phone = copy(self)
        phone._window = self.driver.browsing_context.create("window", user_context=profile)
        phone.resize(*SIZES[1])
        return phone

    @property
    def driver(self):
        if self._in_front != [self._window]:
            self._driver.switch_to.window(self._window)
            self._in_front[:] = [self._window]
        return self._driver

    def close(self):
        self._driver.quit()

    def prefer(self, features):
        """Sets the phone's preferences, such as {"prefers-contrast": "more"}."""
        listed = [{"name": name, "value": value} for name, value in features.items()]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": listed})

    def speak(self, language):
        """For the pages that it loads from now on."""
        agent = {"userAgent": self.run("return navigator.userAgent"), "acceptLanguage": language}
        self.driver.execute_cdp_cmd("Emulation.setUserAgentOverride", agent)

    def settle(self):
        """Waits for the font and the faces, and skips to the end of whatever is moving."""
        is_loaded = """return document.fonts.status === 'loaded'
            && !document.querySelector('.face[data-look]:empty')"""
        eventually(lambda: self.run(is_loaded))
        self.run(
            "for (const a of document.getAnimations()) a.animationName === 'pulse' || a.finish()"
        )

    def photograph(self, name, folder=PICTURES):
        self.settle()
        folder.mkdir(parents=True, exist_ok=True)
        assert self.driver.save_screenshot(folder / f"{name}.png")

    def resize(self, width, height):
        self._width = width
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def has(self, selector):
        return self.run("return document.querySelector(arguments[0]) !== null", selector)

    @property
    def text(self):
        return self.run("return document.querySelector('main:not([hidden])').innerText")

    @property
    def marks(self):
        """The board as it is drawn, such as "X...O...."."""
        tone = "cell.querySelector('.mark:not(.leaving)')?.dataset.tone ?? '.'"
        script = f"return [...document.querySelectorAll('[data-cell]')].map(cell => {tone})"
        return "".join(self.run(script)).upper()

    @property
    def spoken(self):
        return self.run("return document.getElementById('spoken').textContent")

    def sees(self, words):
        try:
            eventually(lambda: words.lower() in self.text.lower())
        except AssertionError:
            raise AssertionError(f"no {words!r} in {self.text!r}") from None

    def button(self, id_):
        """Waits for it, by its `id` or `data-id`."""
        script = """return [...document.querySelectorAll('button:enabled')].find((each) =>
            each.offsetParent && [each.id, each.dataset.id].includes(arguments[0])) ?? null"""
        try:
            return eventually(lambda: self.run(script, id_))
        except AssertionError:
            raise AssertionError(f"no button {id_!r} in {self.text!r}") from None

    def cell(self, cell):
        return self.find(f"[data-cell='{cell}']")

    @contextmanager
    def _new_tap(self):
        """Long enough after the last that the two are no double tap."""
        time.sleep(max(0, self._tapped_at + DOUBLE_TAP_SECONDS - time.time()))
        yield
        self._tapped_at = time.time()

    def click(self, element):
        with self._new_tap():
            element.click()

    def press(self, *ids):
        for id_ in ids:
            self.click(self.button(id_))

    def choose(self, selector):
        eventually(lambda: self.has(f"{selector}:enabled"))
        self.click(self.find(selector))

    def type_name(self, name):
        """Once the page's script has run, since that fills an empty field with the last name."""
        eventually(lambda: self.has("#join:not(:empty)"))
        self.find("input").clear()
        self.find("input").send_keys(name)

    def join(self, url, name):
        self.driver.get(url)
        self.type_name(name)
        self.press("join")
        eventually(lambda: self.has("#play:not([hidden])"))

    def tap(self, cell):
        self.choose(f"[data-cell='{cell}']")

    def touch(self, cell):
        """A finger on the cell, whether or not it is enabled."""
        self.click(self.cell(cell))

    def centre(self, element):
        box = element.rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def finger(self, spot, *moves, at=None):
        """In Chromium, "Pressed" or "Released". The page is told that it was at the time `at`."""
        for move in moves:
            event = {"type": f"mouse{move}", "x": spot[0], "y": spot[1], "clickCount": 1}
            event |= {"button": "left", "timestamp": at or time.time()}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def tap_twice(self, first, second=None, gap=0.2, between=None):
        """On one spot, unless `second` finds another button. The second tap waits for `between`,
        but for the page it comes `gap` seconds after the first, however busy the machine is."""
        spot = self.centre(first)
        with self._new_tap():
            start = time.time()
            self.finger(spot, "Pressed", "Released", at=start)
            eventually(lambda: time.time() > start + gap and (not between or between()))
            spot = self.centre(second()) if second else spot
            self.finger(spot, "Pressed", "Released", at=start + gap)

    def keys(self, *keys):
        from selenium.webdriver import ActionChains

        with self._new_tap():
            ActionChains(self.driver).send_keys(*keys).perform()

    def set_hidden(self, is_hidden):
        """What a page is told when the phone is locked, or another app comes to the front."""
        self.run(
            "Object.defineProperty(document, 'hidden', {value: arguments[0], configurable: true});"
            "document.dispatchEvent(new Event('visibilitychange'))",
            is_hidden,
        )

    def violations(self):
        """Whatever axe-core finds, of any weight."""
        if not _AXE.exists():
            unavailable("needs axe-core: run npm ci in tests/phones/tools")
        self.settle()
        if not self.run("return 'axe' in window"):
            self.run(_AXE.read_text(encoding="utf-8"))
        found = self.driver.execute_async_script("axe.run().then(r => arguments[0](r.violations))")
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

    def unreachable(self):
        """The controls that no scrolling up or down brings whole under a finger."""
        self.settle()
        return self.run(
            """
            const within = document.querySelector('dialog[open]') ?? document;
            return [...within.querySelectorAll('button:enabled, input, summary')].filter((each) => {
              if (!each.checkVisibility()) return false;
              each.scrollIntoView({ block: 'center' });
              const { left, right, top, bottom, width, height } = each.getBoundingClientRect();
              const found = document.elementFromPoint(left + width / 2, top + height / 2);
              return left < 0 || right > arguments[0] + 1 || top < -1 || bottom > innerHeight + 1
                || !each.contains(found) || each.scrollWidth > each.clientWidth + 4
                || Math.min(width, height) < 43.5;
            }).map((each) => each.outerHTML.slice(0, 80));
        """,
            self._width,
        )

    def misfits(self):
        """What sticks out of the screen or its box, what overlaps, and buttons that are small."""
        self.settle()
        return self.run("""
            const mayOverflow = '.mark, .logo, .portrait, #you .name, .scrolls *, #news';
            const shown = [...document.querySelectorAll('main, main *, footer *, dialog *')]
              .filter((each) => each.offsetParent && each.clientHeight > 1)
              .filter((each) => !each.matches(mayOverflow));
            const covers = (one, other) => {
              const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
              return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
            };
            const parts = shown.filter((e) => e.matches('main > *, .card > :not(.icon, .side)'));
            const overlaps = (each) => parts.includes(each) && parts.some((other) =>
              other !== each && other.parentNode === each.parentNode && covers(each, other));
            return shown.filter((each) => {
              const box = each.getBoundingClientRect();
              const holdsOthers = each.matches('main, #stage, #people, .card, ol li');
              return box.left < 0 || box.top < 0 || box.right > innerWidth + 1
                || box.bottom > innerHeight + 1 || overlaps(each)
                || each.scrollWidth > each.clientWidth + 4
                || (holdsOthers && each.scrollHeight > each.clientHeight + 2)
                || (each.matches('button:enabled') && Math.min(box.width, box.height) < 43.5);
            }).map((each) => each.outerHTML.slice(0, 80));
        """)
