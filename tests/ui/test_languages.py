"""Every screen in every language: it fits, and nothing escapes translation.

TTT_LANGUAGES=de,pseudo narrows the walk through the screens to those languages.
"""

import gettext
import os
import re

import msgspec
import pygame
import pytest

from game import i18n
from game.match.faces import Face
from game.match.tips import Tips
from game.net.phones.views import Pages
from game.ui import language, theme
from game.ui.render.art import Art
from game.ui.render.fonts import Fonts
from game.ui.render.runs import split_runs
from tests.i18n.update import extract
from tests.ui.layout import faults
from tests.ui.tour import tour

PSEUDO = "pseudo"
LANGUAGES = os.getenv("TTT_LANGUAGES", ",".join([PSEUDO, *i18n.languages()[1:]])).split(",")
UNTRANSLATED = re.compile(
    "|".join(
        [
            r"\S*(://|@)\S*|\S+\.(ini|jsonl?|example|org|com|io)\b\S*",  # addresses and files
            r"\b(tic tac toe( infinite)?|infinite$|pseudo|english|español|português|brasil)\b",
            r"\b(français|deutsch|ann|bob|cat|ana|kim|lee|maya|raj|sam|tom|zoë|christopher|fan)\b",
            r"^(pseu…|abc|\[[0-9a-f:\]/]+)$",  # a language's code, a keyboard's page, IPv6
            r"\b(?P<letter>[a-z])(?P=letter)*\b",  # X, O, keys, initials and the tour's names
            *(rf"\b{each.name}\b" for each in Face),
        ]
    ),
    re.IGNORECASE,
)
NOT_FOR_READING = {"type", "id", "command", "previous", "next", "cue", "tone", "moment", "ending"}
NOT_FOR_READING |= {"row", "face", "faces", "mood", "untranslated"}


class Pseudo(gettext.NullTranslations):
    """Respells each extracted message in Cyrillic, so any Latin word that is left has escaped."""

    def __init__(self):
        super().__init__()
        self._known = {text for _, *texts in extract()[0] for text in texts}

    def gettext(self, message):
        def respell(found):
            return found[0] if found[0][0] == "{" else chr(0x430 + ord(found[0]) % 32)

        return re.sub(r"\{.*?\}|[a-zA-Z]", respell, message) if message in self._known else message

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@pytest.fixture
def pseudo(monkeypatch):
    made = Pseudo()
    monkeypatch.setattr(
        i18n.messages, "catalogue", lambda code: made if code == PSEUDO else i18n.catalogue(code)
    )


def escaped(texts):
    return [text for text in texts if re.search("[a-zA-Z]{2}", UNTRANSLATED.sub("", text))]


def words_of(page):
    if isinstance(page, dict):
        page = [value for name, value in page.items() if name not in NOT_FOR_READING]
    if isinstance(page, list | tuple):
        return [text for each in page for text in words_of(each)]
    return [page] if isinstance(page, str) else []


def phone_pages(game):
    """What the host's table would show to each phone at it, and to a newcomer."""
    table = getattr(game.app.scene.mode, "hosted", None)
    keys = ["newcomer", *(each.key for each in table.roster.here if each.key)] if table else []
    pages = [Pages(table).make(key, Tips()) for key in keys[:10]]
    return msgspec.json.decode(msgspec.json.encode(pages, enc_hook=i18n._))


@pytest.mark.slow
def test_every_screen_fits_in_every_language_and_nothing_escapes_translation(game, pseudo):
    arts, own = [Art(size, False) for size in ((1280, 720), (720, 1280))], game.app.screen.art
    found = {}  # each fault, with the first place where it was seen
    for name in tour(game):
        for code in LANGUAGES:
            with i18n.speaking(code):
                for game.app.screen.art in arts:
                    canvas = game.canvas
                    if code == PSEUDO:
                        game.app.ui.banners.draw(canvas)
                        texts = [each.text for each in canvas.labels] + words_of(phone_pages(game))
                        here = [f"{text!r} is not translated" for text in escaped(texts)]
                    else:
                        here = faults(canvas)
                    for fault in here:
                        found.setdefault(f"{code}: {fault}", f"{name} {canvas.art.size}")
        game.app.screen.art = own
    assert not found, "\n".join(f"{fault} ({place})" for fault, place in sorted(found.items()))


def test_a_language_applies_at_once_and_is_remembered(launch):
    game = launch()
    game.key("f3")
    game.click("language")
    assert all(i18n.language_names(code).own in game.text for code in i18n.languages())
    game.click("language de")
    assert i18n.language() == "de"
    i18n.set_screen_language("en")
    assert launch().settings.language == i18n.language() == "de"


@pytest.mark.parametrize(
    ("listed", "code"), [("nl:pt_BR:en", "pt"), ("zh_TW:en", "en"), ("zh_HK.UTF-8:zh:fr", "fr")]
)
def test_the_game_starts_in_the_systems_language(monkeypatch, listed, code):
    monkeypatch.setenv("LANGUAGE", listed)
    assert (language.apply_language("auto"), i18n.language()) == ([], code)


def test_with_no_font_for_chinese_the_game_says_so_in_english(monkeypatch):
    monkeypatch.setattr(language, "font_for", lambda *_: None)
    (notice,) = language.apply_language("zh")
    assert "no font for Simplified Chinese" in notice
    assert (i18n.language(), language.listed_name("zh")) == ("en", "Simplified Chinese")


def test_lines_break_where_each_language_allows():
    pygame.font.init()
    fonts, chinese = Fonts(1), "三子连线即胜。每方保留（最多）三子，最早的会消失！"  # noqa: RUF001
    for room in range(100, 400, 17):
        lines = fonts.wrap(chinese, theme.BODY, room)
        assert "".join(lines) == chinese
        assert not any(line[0] in "。），！" or line[-1] == "（" for line in lines)  # noqa: RUF001
        assert not any(
            line[0] == "?" for line in fonts.wrap("Et on y va\u202f? " * 4, theme.BODY, room)
        )
    assert [run.text for run in split_runs("va\u202f?", "any.ttf")] == ["va ?"]
