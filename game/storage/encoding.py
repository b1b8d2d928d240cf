"""Bytes into text, for files that any editor may have saved."""

import codecs
import json


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# An error handler for `decode`. A library that guesses the encoding misreads some short names.
OR_WINDOWS_1252 = "or_windows_1252"
codecs.register_error(OR_WINDOWS_1252, _as_windows_1252)


def to_text(data: bytes) -> str:
    """Reads UTF-8 or UTF-16, and takes any bytes that don't fit it for Windows-1252."""
    return data.decode(json.detect_encoding(data), OR_WINDOWS_1252)


def encoding_of(start: bytes) -> str:
    """For adding to a file: UTF-8, or UTF-16 with the byte order that the file has."""
    name = json.detect_encoding(start)
    if name == "utf-16":
        return "utf-16-le" if start.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    # One damaged byte can look like UTF-16, so the next characters have to agree.
    return name if "16" in name and name == json.detect_encoding(start[4:]) else "utf-8"
