"""Sees that a build opens a window and serves the page for phones. It needs no package.

python bundle/try_out.py dist/ttt-infinite/ttt-infinite
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from tempfile import TemporaryDirectory
from threading import Timer
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

PATIENCE = 120  # seconds. A system may scan a new program before it lets it start.


def main(program: list[str]) -> None:
    env = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
    with TemporaryDirectory(ignore_cleanup_errors=True) as data:
        options = ["--host", "--interface", "127.0.0.1", "--events", "--data-dir", data]
        # With a pipe for its errors, a build that fails prints why, and opens no dialog.
        pipe, merged = subprocess.PIPE, subprocess.STDOUT
        with subprocess.Popen([*program, *options], env=env, stdout=pipe, stderr=merged) as game:
            watchdog = Timer(PATIENCE, game.kill)
            watchdog.start()
            try:
                fetch_page(wait_for_window_and_url(game.stdout or ()))
            finally:
                watchdog.cancel()
                game.kill()
    print("It opened a window and served the page.")


def wait_for_window_and_url(lines: Iterable[bytes]) -> str:
    is_ready, url = False, ""
    for line in lines:
        print(line.decode("ascii", "backslashreplace").rstrip(), flush=True)
        event = json.loads(line) if line.startswith(b"{") else {}
        is_ready = is_ready or event.get("event") == "ready"
        url = url or event.get("url", "")
        if is_ready and url:
            return url
    sys.exit("It served no page." if is_ready else "It opened no window.")


def fetch_page(url: str) -> None:
    """And the files that it names. Any answer but a success raises an error."""
    browser = build_opener(ProxyHandler({}))
    page = browser.open(url, timeout=PATIENCE).read().decode()
    if not (links := re.findall(r'(?:href|src)="(/[^"]+)"', page)):
        sys.exit("The page names no script or style.")
    for link in links:
        print(f"{link}: {len(browser.open(urljoin(url, link), timeout=PATIENCE).read())} bytes")


if __name__ == "__main__":
    main(sys.argv[1:])
