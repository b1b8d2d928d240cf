"""Bytes into text, for files that any editor may have saved."""

import codecs
import json
import math

from charset_normalizer import from_bytes


def encoding_of(start: bytes) -> str:
    """UTF-8, or UTF-16 with its byte order, so that what is written back matches the rest."""
    name = json.detect_encoding(start)
    if name == "utf-16":
        return "utf-16-le" if start.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    # One damaged byte can look like UTF-16, so the next characters have to agree.
    return name if "16" in name and name == json.detect_encoding(start[4:]) else "utf-8"


def narrow(data: bytes) -> bytes:
    """UTF-16 as UTF-8, and other text as it is. Raises `ValueError`."""
    encoding = encoding_of(data)
    data = data if encoding == "utf-8" else data.decode(encoding).encode()
    if b"\0" in data:
        raise ValueError("not a text file")
    return data


def to_text(data: bytes) -> str:
    """Reads UTF-8 or Windows-1252. Valid UTF-8 always wins, however odd a name looks in it."""
    readings = from_bytes(
        data, cp_isolation=["utf_8", "cp1252"], threshold=math.inf, preemptive_behaviour=False
    )
    best = max(readings, key=lambda reading: reading.multi_byte_usage, default=None)
    return data.decode(errors="replace") if best is None else str(best)
