import pytest

from game import i18n
from game.i18n import catalogues

RUSSIAN = r"""msgid ""
msgstr ""
"X-Own-Name: Русский\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && "
"n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"

msgid "{name} wins"
msgstr ""
"Побеждает "
"\"{name}\""

msgid "{count:,} day"
msgid_plural "{count:,} days"
msgstr[0] "{count:,} день"
msgstr[1] "{count:,} дня"
msgstr[2] "{count:,} дней"

msgctxt "thousands"
msgid ","
msgstr " "

#, fuzzy
msgid "Off"
msgstr "Выкл."

msgid "{name} gave up."
msgstr "{имя} сдаётся."

msgid "Join"
msgstr "Войти"

msgid "That cell is taken."
msgstr "Клетка занята."
"""


@pytest.fixture
def russian(monkeypatch):
    """A few messages in place of the real file, so that mending that breaks no test."""
    read = catalogues._read
    monkeypatch.setattr(catalogues, "_read", lambda code: RUSSIAN if code == "ru" else read(code))
    i18n.catalogue.cache_clear()
    yield
    i18n.catalogue.cache_clear()
