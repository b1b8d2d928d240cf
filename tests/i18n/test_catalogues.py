"""Every language's file is whole, up to date and sound."""

import polib
import pytest

from game import i18n
from game.assets import locale_folder
from tests.i18n.update import blanks, extract, forms, key

FILES = sorted(path.name for path in locale_folder().glob("*.po"))


def faults(entry, plural_forms):
    texts = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if entry.fuzzy:
        yield "is fuzzy"
    if entry.msgid_plural and sorted(entry.msgstr_plural) != list(range(plural_forms)):
        yield f"needs {plural_forms} forms"
    if not all(texts):
        yield "is not translated"
    elif any(blanks(text) != blanks(entry.msgid_plural or entry.msgid) for text in texts):
        yield "has other blanks than the English"
    elif any(text.count("{") != text.count("}") for text in texts):
        yield "has a stray brace"


def test_every_marked_message_can_be_extracted():
    messages, wrong = extract()
    assert (None, "Settings", "") in messages
    assert wrong == []


@pytest.mark.parametrize("name", FILES)
def test_a_file_translates_the_games_messages_and_no_others(name):
    po, messages = polib.pofile(str(locale_folder() / name)), extract()[0].keys()
    has = set(map(key, po))
    found = [f"{each} is missing" for each in messages - has]
    found += [f"{each} is stale" for each in has - messages]
    found += [f"{each.msgid!r} {fault}" for each in po for fault in faults(each, forms(po))]
    assert not found, "\n".join(found)
    assert po.metadata["X-Own-Name"] == i18n.language_names(name[:-3]).own

    ours = i18n.catalogue(name[:-3])  # the game reads the file as gettext's tools do
    for each in po:
        if each.msgid_plural:
            said = {ours.ngettext(each.msgid, each.msgid_plural, n) for n in range(30)}
            assert said == set(each.msgstr_plural.values())
        elif each.msgctxt:
            assert ours.pgettext(each.msgctxt, each.msgid) == each.msgstr
        else:
            assert ours.gettext(each.msgid) == each.msgstr
