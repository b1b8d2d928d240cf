"""Translating now and later, on the big screen and on phones."""

import json

import pytest

from game import i18n
from game.i18n import N_, NN_, _, ngettext, speaking, translated
from game.net.phones.page_language import browser_language, translate_page, translate_words
from game.storage.setting_types import read_language
from tests.table.evening import Evening

pytestmark = pytest.mark.usefixtures("russian")


def test_plurals_and_large_numbers_follow_the_language():
    def days():
        return [ngettext("{count:,} day", "{count:,} days", n) for n in (1, 22, 5000)]

    with speaking("ru"):
        assert days() == ["1 день", "22 дня", "5 000 дней"]
    assert days() == ["1 day", "22 days", "5,000 days"]


def test_an_error_is_english_until_it_is_translated():
    i18n.set_screen_language("ru")
    text = str(ValueError(N_("{name} wins", name="{Ann}")))
    assert json.dumps(text) == '"{Ann} wins"'
    assert translated(text) == 'Побеждает "{Ann}"'
    assert _(NN_("{count:,} day", "{count:,} days", 2)) == "2 дня"
    assert translated("Join") == "Join"  # a player's own words


def test_a_fuzzy_or_broken_translation_gives_english():
    with speaking("ru"):
        assert (_("Off"), _("{name} gave up.", name="Ann")) == ("Off", "Ann gave up.")


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("nl,pt-BR;q=0.9,en;q=0.8", "pt"),
        ("zh-Hans-CN", "zh"),
        ("zh-Hans-HK,en", "zh"),
        ("zh,en", "zh"),
        ("zh-TW,en", "en"),
        ("zh-TW,zh;q=0.9,en-US;q=0.8", "en"),
        ("zh-Hant-CN,zh-HK,zh-MO,de", "de"),
        ("zh-TW,zh-CN,en", "zh"),
        ("zh-TW,ja", "zh"),
        ("ja, *;q=0.5", None),
        ("", None),
    ],
)
def test_a_phone_gets_the_first_of_its_languages_that_the_game_has(header, code):
    assert browser_language(header) == code


def test_the_setting_reads_a_language_as_people_write_it():
    assert [*map(read_language, ("Auto", "pt-BR", "DE", "ru_RU.UTF-8"))] == [
        "auto",
        "pt",
        "de",
        "ru",
    ]
    with pytest.raises(ValueError, match="languages"):
        read_language("../de")


def test_the_pages_own_files_are_translated():
    with speaking("ru"):
        assert translate_page('<html lang="en">') == '<html lang="ru">'
        assert translate_words('  join: "Join",\n') == '  join: "Войти",\n'
        assert translate_words('  a: "{name} gave up.",') == '  a: "{name} gave up.",'


def test_a_phone_is_answered_in_its_own_language_or_else_the_big_screens(tmp_path):
    with Evening(tmp_path) as evening:
        phone = evening.host_online().phone("Bob")
        evening.play("5")
        phone.choose(5)
        i18n.set_screen_language("ru")
        phone.choose(5)
        assert phone.heard["language"] == ["ru"]  # it is told to fetch the page's own words again
        phone.language = "en"
        phone.lock().unlock().choose(5)
    assert phone.remarks == ["That cell is taken.", "Клетка занята.", "That cell is taken."]
