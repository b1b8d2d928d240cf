"""A real browser as a phone, on a host of a private network."""

import ctypes
import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.desktop import eventually
from tests.namespaces import ROOT
from tests.programs import require, unavailable

ENGINES = ("chromium", "webkit")
SIZES = ((320, 480), (390, 844), (568, 270))  # the least upright, a usual one, the least sideways
_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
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
        self.driver = _start(engine, env)
        if engine == "chromium":
            self.resize(*SIZES[1])

    def close(self):
        self.driver.quit()

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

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

    def press(self, label):
        """Of buttons with one label, the last is the one in a dialog."""

        def shown():
            buttons = self.driver.find_elements("xpath", f"//button[.='{label}']")
            return [button for button in buttons if button.is_displayed()]

        eventually(shown)[-1].click()

    def join(self, url, name, button="Join"):
        self.driver.get(url)
        self.find("input").clear()
        self.find("input").send_keys(name)
        self.press(button)
        eventually(lambda: self.find("#screen").is_displayed())

    def tap(self, cell):
        button = self.find(f"[data-cell='{cell}']")
        eventually(button.is_enabled)
        button.click()

    def touch(self, cell):
        """A finger on the cell, whether or not it is enabled."""
        self.find(f"[data-cell='{cell}']").click()

    def keys(self, *keys):
        from selenium.webdriver import ActionChains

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
            unavailable("needs axe-core: run npm ci")
        self.run(_AXE.read_text(encoding="utf-8"))
        found = self.driver.execute_async_script("axe.run().then(r => arguments[0](r.violations))")
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

    def misfits(self):
        """What sticks out of the screen or of its own box, and buttons too small for a thumb."""
        return self.run("""
            const shown = [...document.querySelectorAll('main *, dialog *')]
              .filter((each) => each.offsetParent && !each.matches('.mark, .name, .logo'));
            return shown.filter((each) => {
              const box = each.getBoundingClientRect();
              return box.left < 0 || box.top < 0 || box.right > innerWidth + 1
                || box.bottom > innerHeight + 1
                || (each.clientWidth && each.scrollWidth > each.clientWidth + 4)
                || (each.matches('button') && Math.min(box.width, box.height) < 43.5);
            }).map((each) => each.outerHTML.slice(0, 80));
        """)
