"""Keys and sealed boxes for a link over a broker, where anyone can read and write. No I/O here.

    guest -> host   knock    Box(guest's key for this link, host's key): a will's digest
    host -> guest   answer   the same Box: two fresh keys, and a will's digest
    both ways       frames   SecretBox, under that direction's key

The host draws new keys for every knock, so a recorded link cannot be played to it again. Within a
link, the messages' numbers expose a repeat.
"""

from dataclasses import dataclass
from hashlib import sha256

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey
from nacl.secret import SecretBox
from nacl.utils import random

_KEY = SecretBox.KEY_SIZE
_DIGEST = sha256().digest_size


def will_digest(will: bytes) -> bytes:
    """Lets a peer recognise our will when the broker publishes it, but not forge it."""
    return sha256(will).digest()


@dataclass(frozen=True)
class Channel:
    """A key for each direction, so that a frame cannot be turned on its sender."""

    outgoing: SecretBox
    incoming: SecretBox
    their_will: bytes  # its digest

    def seal(self, data: bytes) -> bytes:
        return bytes(self.outgoing.encrypt(data))

    def unseal(self, frame: bytes) -> bytes | None:
        """None for anything that the other end did not seal."""
        try:
            return self.incoming.decrypt(frame)
        except CryptoError:
            return None


class Keys:
    """A key pair. `public`, in hexadecimal, also names its owner in topics."""

    def __init__(self, secret: bytes | None = None) -> None:
        """The same 32-byte `secret` gives the same pair. With none, the pair is a fresh one."""
        self._private = PrivateKey(secret) if secret else PrivateKey.generate()
        self.public = bytes(self._private.public_key).hex()

    def knock(self, host: str, will: bytes) -> bytes | None:
        """None if `host` is not a usable key."""
        try:
            return bytes(self._box(host).encrypt(will_digest(will)))
        except (CryptoError, ValueError):
            return None

    def answer(self, guest: str, knock: bytes, will: bytes) -> tuple[bytes, Channel] | None:
        """The host's reply to a knock, and its end of the link."""
        their_will = self._open(guest, knock, _DIGEST)
        if their_will is None:
            return None
        up, down = random(_KEY), random(_KEY)
        reply = self._box(guest).encrypt(up + down + will_digest(will))
        return bytes(reply), Channel(SecretBox(down), SecretBox(up), their_will)

    def accept(self, host: str, answer: bytes) -> Channel | None:
        """The guest's end of the link, if the answer really is that host's."""
        content = self._open(host, answer, 2 * _KEY + _DIGEST)
        if content is None:
            return None
        up, down, their_will = content[:_KEY], content[_KEY : 2 * _KEY], content[2 * _KEY :]
        return Channel(SecretBox(up), SecretBox(down), their_will)

    def _open(self, peer: str, sealed: bytes, size: int) -> bytes | None:
        try:
            content = self._box(peer).decrypt(sealed)
        except (CryptoError, ValueError):
            return None
        return content if len(content) == size else None

    def _box(self, peer: str) -> Box:
        return Box(self._private, PublicKey(bytes.fromhex(peer)))
