"""The page's side of the conversation, over real HTTP and with no browser."""

import json
import secrets
from contextlib import closing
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

    def say(self, kind, **fields):
        return self.post(json.dumps({"type": kind, **fields}))

    def listen(self):
        connection = self.connect()
        connection.request("GET", f"{self.path}/events?token={self.token}")
        self._stream = connection.getresponse()
        return self

    def events(self):
        """Each event's name and data, until the stream ends."""
        while name := self._stream.readline():
            data, _ = self._stream.readline(), self._stream.readline()
            yield name.decode().split()[1], json.loads(data.removeprefix(b"data: "))
