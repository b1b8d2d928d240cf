"""The page's side of the conversation, over real HTTP and with no browser."""

import json
import secrets
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.namespaces import PATIENCE


class Client:
    def __init__(self, url):
        parts = urlsplit(url)
        self.address, self.path = (parts.hostname, parts.port), parts.path
        self.token = secrets.token_hex(16)
        self._stream = None

    def close(self):
        if self._stream:
            self._stream.close()

    def connect(self):
        return HTTPConnection(*self.address, timeout=PATIENCE)

    def ask(self, path, method="GET", body=None, **headers):
        """Returns the response, with its `body` read."""
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
        return response

    def post(self, body, **headers):
        headers = {"Content-Type": "application/json"} | headers
        return self.ask(f"{self.path}/say?token={self.token}", "POST", body, **headers).status

    def ping(self):
        return self.post('{"type": "ping"}')

    def order(self, step=(0, 0), **wish):
        return self.post(json.dumps({"type": "order", "step": step, **wish}))

    def listen(self):
        connection = self.connect()
        connection.request("GET", f"{self.path}/events?token={self.token}")
        self._stream = connection.getresponse()
        return self

    def events(self):
        """The name and data of all that it is shown, until the stream ends. It keeps pinging."""
        pinged_at = time.monotonic()
        for line in self._stream:
            if time.monotonic() - pinged_at > 1:
                pinged_at = time.monotonic()
                with suppress(ConnectionError):  # it may cross the game's closing
                    self.ping()
            if line.strip() and "name" in (message := json.loads(line.removeprefix(b"data: "))):
                yield message["name"], message["data"]
