"""Finds the game's messages, and brings every file in assets/locale up to date with them.

python -m tests.i18n.update [--check]

With --check it writes nothing, and only lists the calls whose message it cannot read.
"""

import ast
import json
import re
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path

import polib

from game.assets import locale_folder, page_path
from game.net.phones.page_language import WORD

ROOT = Path(__file__).parent.parent.parent
# What each function's first arguments are.
_MARKERS = {
    **dict.fromkeys(("_", "N_"), ("msgid",)),
    **dict.fromkeys(("pgettext", "NP_"), ("msgctxt", "msgid")),
    **dict.fromkeys(("ngettext", "NN_"), ("msgid", "msgid_plural")),
}


def blanks(text):
    return set(re.findall(r"\{[^{}]*\}", text))


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(po):
    return int(re.search(r"nplurals=(\d)", po.metadata["Plural-Forms"])[1])


@cache
def extract():
    """The messages by `key`, and what is wrong with any call."""
    found, faults = {}, []

    def add(path, comment, **fields):
        entry = polib.POEntry(**fields)
        entry = found.setdefault(key(entry), entry)
        if (place := (path.relative_to(ROOT).as_posix(), "")) not in entry.occurrences:
            entry.occurrences.append(place)  # with no line number, which would change too often
        if comment not in entry.comment:
            entry.comment = f"{entry.comment} {comment}".strip()
        entry.flags = ["python-brace-format"] if blanks(entry.msgid + entry.msgid_plural) else []

    for path in sorted((ROOT / "game").rglob("*.py"), key=Path.as_posix):
        source = path.read_text(encoding="utf-8")
        lines = source.split("\n")
        for call, is_at_import in _calls(ast.parse(source)) if "game.i18n" in source else ():
            names, where = _MARKERS[call.func.id], f"{path.relative_to(ROOT)}:{call.lineno}"
            given = call.args[: len(names)]
            if is_at_import and not call.func.id.startswith("N"):
                faults.append(f"{where} translates at import. Mark it with N_, NP_ or NN_.")
            if all(isinstance(each, ast.Constant) for each in given):
                fields = {name: each.value for name, each in zip(names, given, strict=True)}
                add(path, _comment(lines[: call.lineno - 1]), **fields)
            elif path.parent.name != "i18n" and (call.func.id != "_" or _is_pieced(given[0])):
                faults.append(f"{where} needs a plain string as its message.")
    for path in page_path("").glob("words.js"):
        for line in WORD.finditer(path.read_text(encoding="utf-8")):
            add(path, f"On a phone: {line['key']}.", msgid=json.loads(line["text"]))
    plurals = {(context, text) for context, text, plural in found if plural}
    faults += [
        f"{k[1]!r} is also a plural's singular." for k in found if not k[2] and k[:2] in plurals
    ]
    return found, faults


def _calls(node, is_at_import=True):
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _MARKERS:
        yield node, is_at_import
    for child in ast.iter_child_nodes(node):
        is_later = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        yield from _calls(child, is_at_import and not (is_later and child is not node.args))


def _is_pieced(node):
    if isinstance(node, ast.IfExp):
        return any(
            isinstance(each, ast.Constant | ast.JoinedStr) for each in (node.body, node.orelse)
        )
    return isinstance(node, ast.JoinedStr | ast.BinOp)


def _comment(lines_above):
    comments = takewhile(lambda line: line.startswith("#"), map(str.strip, reversed(lines_above)))
    return " ".join(line[2:] for line in reversed(list(comments))).partition("Translators: ")[2]


def update(path):
    """Keeps each translation whose English is unchanged, and drops the rest."""
    old, new = polib.pofile(str(path)), polib.POFile(wrapwidth=100)
    new.header, new.metadata = old.header, old.metadata
    known = {key(entry): entry for entry in old}
    for each, message in extract()[0].items():
        entry = known.get(each) or polib.POEntry(
            msgctxt=message.msgctxt,
            msgid=message.msgid,
            msgid_plural=message.msgid_plural,
            msgstr_plural=dict.fromkeys(range(forms(old)), "") if message.msgid_plural else {},
        )
        entry.occurrences, entry.comment = message.occurrences, message.comment
        entry.flags, entry.obsolete = ["fuzzy"] * entry.fuzzy + message.flags, False
        new.append(entry)
    new.save(str(path), newline="\n")
    return f"{path.name}: {len(new) - len(new.translated_entries())} of {len(new)} to translate"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        print(*map(update, sorted(locale_folder().glob("*.po"))), sep="\n")
    sys.exit("\n".join(extract()[1]) or 0)
