"""What players type to meet: Game IDs, addresses and broker URLs. Nothing here opens a socket."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass, field
from urllib.parse import unquote

from game.i18n import N_, NN_

ID_DIGITS = 4
MAX_CHARACTERS = 1000  # of anything that is typed or pasted

_BROKER_PORTS = {"mqtt": 1883, "mqtts": 8883, "wss": 443}
_WRAPPING = " \"'`<>\u2018\u2019\u201c\u201d"
_SENTENCE_END = _WRAPPING + ".,;!?)*\u3002"
_HOST_AND_PORT = re.compile(r"(?:\[(?P<v6>[^\]]*)\]|(?P<name>[^:\[\]]*?))\s*(?::\s*(?P<port>.*))?")
# Words or punctuation around a number, as in "Game ID: 4821." A letter that touches it is a typo.
_NUMBER_IN_TEXT = re.compile(r"(?:\D*(?:[\W_]|id))?(\d(?:.*\d)?)(?:[\W_]\D*)?", re.IGNORECASE)
_PAGE_ADDRESS = re.compile(
    r"(?P<address>(?:\[[^\s\[\]]+\]|[\w.-]+):[0-9]+)/(?P<id>[0-9]{4})(?![0-9A-Za-z])"
)
_LABEL = re.compile(r"(?!-)[a-z0-9_-]{1,63}(?<!-)")


class AddressError(ValueError):
    """Text that cannot be used. The message says why, and never repeats a password."""


@dataclass(frozen=True)
class Target:
    """The game to join. With no `host` it is searched for, and with no `port` that is asked for."""

    game_id: str
    host: str | None = None
    port: int | None = None


@dataclass(frozen=True)
class Broker:
    """An MQTT broker. Make one with `parse_broker`."""

    scheme: str
    host: str  # safe to show
    port: int
    path: str = field(default="", repr=False)  # some services put a token there
    user: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.scheme}://{write_address(self.host, self.port)}"


# Earlier releases know only the first.
PUBLIC_BROKERS = (
    Broker("mqtts", "test.mosquitto.org", 8886),
    Broker("mqtts", "broker.emqx.io", 8883),
)


def write_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def parse_game_id(text: str) -> str:
    """Four ASCII digits, from digits of any script with spaces or dashes between them."""
    text = _tidy(text)
    number = found[1] if (found := _NUMBER_IN_TEXT.fullmatch(text)) else text
    digits = [c for c in number if not c.isspace() and not _is_dash(c)]
    if stray := next((c for c in digits if not c.isdecimal()), None):
        raise AddressError(
            N_("A Game ID is 4 digits, and {character} is not a digit.", character=repr(stray))
        )
    if len(digits) != ID_DIGITS:
        # Translators: {typed} is how many digits were typed.
        raise AddressError(N_("A Game ID is 4 digits, not {typed}.", typed=len(digits)))
    return "".join(str(int(digit)) for digit in digits)


def parse_target(text: str) -> Target:
    """Reads `ID`, `ID@ADDRESS` or `ID@ADDRESS:PORT`, or any text with the phones' link in it."""
    if page := _PAGE_ADDRESS.search(_tidy(text)):
        return Target(page["id"], _parse_host_and_port(page["address"])[0])
    if "://" in text:
        raise AddressError(N_("The link should end in a port and a Game ID, such as :27200/0042."))
    game_id, at, address = _tidy(text).partition("@")
    if not at:
        return Target(parse_game_id(game_id))
    return Target(parse_game_id(game_id), *_parse_host_and_port(address.rstrip(_SENTENCE_END)))


def parse_interface(text: str) -> str:
    """An IP address in its usual spelling. Whether this machine has it is found out on use."""
    plain = _tidy(text).removeprefix("[").removesuffix("]")
    try:
        address = ipaddress.ip_address(plain)
    except ValueError:
        raise AddressError(
            N_(
                "{text} is not an IP address, such as 192.168.1.20 or 127.0.0.1.",
                text=repr(plain[:50]),
            )
        ) from None
    return _one_machine(address)


def brokers_from_setting(url: str) -> tuple[Broker, ...]:
    """The player's own broker, or the public ones if the setting is empty."""
    return (parse_broker(url),) if url else PUBLIC_BROKERS


def parse_broker(url: str) -> Broker:
    """Reads `SCHEME://[USER[:PASSWORD]@]HOST[:PORT][/PATH]`."""
    _check_length(url)
    scheme, _slashes, rest = url.partition("://")
    scheme = _tidy(scheme).lower()
    if scheme not in _BROKER_PORTS:
        raise AddressError(N_("A server's address starts with mqtt://, mqtts:// or wss://."))
    # Splitting at the last @ keeps a password with a bare / or # out of the server's name.
    login, _at, location = rest.rpartition("@")
    address, _slash, path = _tidy(location).partition("/")
    host, port = _parse_host_and_port(address)
    if path and scheme != "wss":
        raise AddressError(N_("Only a wss:// address has a path after the server's name."))
    if not re.fullmatch("[!-~]*", path):
        raise AddressError(N_("The path in the address cannot hold spaces or accented letters."))
    user, colon, password = (unquote(part) for part in login.partition(":"))
    if not (user + password).isprintable():
        raise AddressError(N_("The server's user name or password holds an invisible character."))
    if password and not user:
        raise AddressError(N_("The server's address has a password but no user name."))
    return Broker(
        scheme,
        host,
        port or _BROKER_PORTS[scheme],
        f"/{path or 'mqtt'}" if scheme == "wss" else "",
        user or None,
        password if colon else None,
    )


def _parse_host_and_port(text: str) -> tuple[str, int | None]:
    """Its errors quote nothing, because a mistyped broker URL can put a password here."""
    parts = _HOST_AND_PORT.fullmatch(text.strip())
    if parts is None or ":" in (parts["port"] or ""):
        raise AddressError(
            N_("Write ADDRESS or ADDRESS:PORT, with an IPv6 address in brackets: [fd00::1]:27183.")
        )
    host = _parse_name(parts["name"]) if parts["v6"] is None else _parse_ipv6(parts["v6"])
    if (port := parts["port"]) is None:
        return host, None
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise AddressError(N_("The port must be a number from 1 to 65535."))
    return host, int(port)


def _parse_ipv6(text: str) -> str:
    try:
        address = ipaddress.IPv6Address(text.strip())
    except ValueError:
        raise AddressError(N_("What is in the brackets is not an IPv6 address.")) from None
    if not re.fullmatch(r"[\w.-]*", address.scope_id or "", re.ASCII):
        raise AddressError(N_("What follows the % is not the name of a network interface."))
    return _one_machine(address)


def _parse_name(text: str) -> str:
    name = "".join("-" if _is_dash(c) else c for c in text).lower().removesuffix(".")
    if not name:
        raise AddressError(N_("The address is missing."))
    if re.fullmatch(r"[\d., ]+", name):
        try:
            address = ipaddress.IPv4Address(name)
        except ValueError:
            raise AddressError(
                N_("An IPv4 address is four numbers from 0 to 255, with dots and no leading zeros.")
            ) from None
        return _one_machine(address)
    try:
        name = name.encode("idna").decode("ascii")
    except UnicodeError:
        name = ""
    if len(name) > 253 or not all(map(_LABEL.fullmatch, name.split("."))):
        raise AddressError(N_("A host name is made of letters, digits and dashes, joined by dots."))
    return name


def _one_machine(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> str:
    if address.is_unspecified or address.is_multicast:
        raise AddressError(N_("That is not the address of a single machine."))
    return str(address)


def _tidy(text: str) -> str:
    """Undoes what pasting adds: wide forms, invisible marks, line ends and quotes."""
    _check_length(text)
    plain = unicodedata.normalize("NFKC", text)
    visible = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    return " ".join(visible.split()).strip(_WRAPPING)


def _check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise AddressError(
            NN_(
                "The text is longer than {count:,} character.",
                "The text is longer than {count:,} characters.",
                MAX_CHARACTERS,
            )
        )


def _is_dash(character: str) -> bool:
    return character == "\u2212" or unicodedata.category(character) == "Pd"
