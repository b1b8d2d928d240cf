"""All that passes between a room and its server, which is on another thread."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from game.i18n import _
from game.match.faces import Face
from game.net.protocol.messages import Cell

_Word = Annotated[str, Meta(max_length=64)]


class Message(Struct, frozen=True, kw_only=True, tag=str.lower):
    """From a page. It sends one at a time, and again with the same `id` if no answer came."""

    id: _Word = ""


class Pong(Message, frozen=True):
    step: tuple[int, int] | None = None  # the last `Seen`, in case that was lost


class Seen(Message, frozen=True):
    """The page shows a new step. A turn's clock waits for this."""

    step: tuple[int, int]


class Join(Message, frozen=True):
    name: str
    face: Face | None = None


class Tap(Message, frozen=True):
    cell: Cell
    step: tuple[int, int]  # of the screen that was tapped


class PressButton(Message, frozen=True, tag="press"):
    command: _Word
    step: tuple[int, int]


class Quit(Message, frozen=True):
    step: tuple[int, int] | None = None


read_message = msgspec.json.Decoder(Pong | Seen | Join | Tap | PressButton | Quit).decode


@dataclass(frozen=True)
class Listening:
    port: int
    addresses: list[str]  # the likeliest to work first. Sent again whenever they change


@dataclass(frozen=True)
class Presence:
    """A page has opened a stream, or the last of a phone's streams has closed."""

    token: str
    is_present: bool
    language: str | None = None  # the browser's, if the game has it


@dataclass(frozen=True)
class Said:
    token: str
    message: Message


Report = Listening | Presence | Said


class Stream(NamedTuple):
    token: str
    write: Callable[[bytes | None], None]  # None ends it


class Streams:
    """The open event streams, oldest first. Only the server's thread touches them."""

    def __init__(self) -> None:
        self.open: list[Stream] = []
        self.members: frozenset[str] = frozenset()  # the tokens that never make room for others

    def of(self, token: str) -> list[Stream]:
        return [stream for stream in self.open if stream.token == token]

    def deliver(self, members: frozenset[str], post: Iterable[tuple[str, bytes | None]]) -> None:
        self.members = members
        for token, data in post:
            for stream in self.of(token):
                stream.write(data)


def event(name: str, data: object) -> bytes:
    """One server-sent event. Any `Text` in it is put into the language being spoken."""
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data, enc_hook=_))
