"""Names in any script, input methods, and words on the board."""

import plistlib
import subprocess
import sys
from pathlib import Path

import numpy as np
import pygame
import pygame.freetype
import pytest

from game import i18n
from game.assets import font_path
from game.ui import theme
from game.ui.desktop import system_fonts, system_language
from game.ui.input.input_method import place_candidates
from game.ui.render.fonts import Fonts
from game.ui.render.runs import split_runs
from game.ui.widgets.arena import arena
from game.ui.widgets.board import cell_box
from tests.programs import unavailable

OWN = str(font_path(theme.MENU.weight))
NO_FONT_HAS = "\U0001b170"  # Nushu


@pytest.fixture
def ink(game):
    """The opacity of each pixel of a rendered text, by column and row, and its middle row."""

    def render(text):
        image, middle = Fonts(1).render(text, theme.MENU, (255, 255, 255))
        return pygame.surfarray.array_alpha(image), middle

    return render


def needs_font(text):
    if not all(system_fonts.font_for(character, OWN) for character in text):
        unavailable(f"needs a font that has {text!a}")


def shape(pixels):
    """The inked part, as something to compare."""
    return pixels[np.ix_(pixels.any(axis=1), pixels.any(axis=0))].tolist()


@pytest.mark.parametrize("name", ["山川", "한글", "λξกข", "Жяשל", "कमAb"])
def test_each_letter_of_a_name_is_drawn_as_itself(ink, name):
    needs_font(name)
    letters = [ink(letter)[0] for letter in name]
    shapes = [shape(each) for each in (*letters, ink(NO_FONT_HAS)[0])]
    assert all(shapes.count(each) == 1 for each in shapes)
    whole = int(ink(name)[0].sum())
    assert whole == pytest.approx(sum(int(each.sum()) for each in letters), rel=0.1)


def test_latin_letters_keep_the_games_font_beside_others(ink):
    needs_font("山")
    first, second = split_runs("Zoë 山川", OWN)
    assert (first.text, first.font, second.text) == ("Zoë ", OWN, "山川")


@pytest.mark.parametrize(
    ("screen", "system", "region"),
    [("zh", "ja", "SC"), ("en", "en", "SC"), ("en", "ja_JP", "JP"), ("en", "zh_TW:en", "TC")],
)
def test_chinese_characters_have_the_shapes_that_the_player_knows(
    ink, monkeypatch, screen, system, region
):
    if not (path := pygame.font.match_font("notosanscjksc")):
        unavailable("needs the font Noto Sans CJK")
    monkeypatch.setenv("LANGUAGE", system)
    monkeypatch.setattr(system_fonts, "_home_region", system_fonts._home_region.__wrapped__)
    i18n.set_screen_language(screen)
    pygame.freetype.init()
    faces = [pygame.freetype.Font(path, theme.MENU.size, font_index=n) for n in range(4)]
    for character in "直骨":
        drawn = np.array(shape(ink(character)[0]))
        errors = {face.name.split()[-1]: unlikeness(drawn, face, character) for face in faces}
        assert errors[region] == min(errors.values()) < max(errors.values())


def unlikeness(drawn, face, character):
    image, _ = face.render(character, "white")
    scaled = pygame.transform.smoothscale(image, drawn.shape)
    return np.abs(pygame.surfarray.array_alpha(scaled) - drawn).sum()


def test_chinese_is_whole_and_on_the_baseline_of_the_latin_beside_it(ink):
    needs_font("国")
    (latin, middle), (chinese, _) = ink("É"), ink("国")
    rows = np.flatnonzero(chinese.any(axis=0))
    assert rows[-1] == pytest.approx(np.flatnonzero(latin.any(axis=0))[-1], abs=4)
    assert rows.mean() == pytest.approx(middle, abs=3)


def in_drawn_order(sentence, name):
    """Capitals stand for Hebrew letters, which an editor would show in another order."""
    hebrew = str.maketrans("ABCDEF", "\u05d0\u05d1\u05d2\u05d3\u05d4\u05d5")
    back = {new: old for old, new in hebrew.items()}
    line = i18n._(sentence, name=name.translate(hebrew)) if sentence else name.translate(hebrew)
    return "".join(run.text for run in split_runs(line, OWN)).translate(back)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("AB CD", "DC BA"),
        ("AB-CD", "DC-BA"),
        ("A'B.", ".B'A"),
        ("AB 12", "12 BA"),
        ("AB 1.5 CD", "DC 1.5 BA"),
        ("AB (CD)", "(DC) BA"),
        ("AB (jo)!", "!(jo) BA"),
        ("jo AB (CD)", "jo (DC) BA"),
        ("jo AB 7", "jo 7 BA"),
        ("A\u05b8B\u05bc\u05b4C", "CB\u05bc\u05b4A\u05b8"),
        ("AB👩\u200d💻🇫🇷", "🇫🇷👩\u200d💻BA"),
        ("\u0639\u0644 \u0661\u0662", "\u0661\u0662 \u0644\u0639"),
    ],
    ids=ascii,
)
def test_a_right_to_left_name_has_a_browsers_order_alone_and_in_a_sentence(game, name, drawn):
    assert in_drawn_order("", name) == drawn
    assert in_drawn_order("{name} 3, you 2.", name) == f"{drawn} 3, you 2."


def test_arabic_letters_join(ink):
    needs_font("محد")
    assert np.trim_zeros(ink("محمد")[0].any(axis=1)).all()


def test_only_right_to_left_text_loads_the_library_for_it():
    script = f"""
import sys
from game.ui.render.runs import split_runs
split_runs("Zo\\xeb \\u0416", {OWN!r})
assert "bidi" not in sys.modules
split_runs("\\u05d0", {OWN!r})
assert "bidi" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)


def test_a_non_joiner_parts_the_two_letters_that_it_stands_between(ink):
    needs_font("علیمحمد")
    assert shape(ink("علی\u200cمحمد")[0]) == shape(ink("علی محمد")[0]) != shape(ink("علیمحمد")[0])


@pytest.mark.parametrize("unseen", ["\ufe0f", "\u200d", "\u3164", "\U000e0067"], ids=ascii)
def test_what_should_not_show_draws_no_box(ink, unseen):
    assert shape(ink(f"Ann{unseen}")[0]) == shape(ink("Ann")[0])


@pytest.mark.parametrize("emoji", ["😀", "👩\u200d💻", "👍🏽", "⭐", "\u2764\ufe0f"], ids=ascii)
@pytest.mark.parametrize("unit", [2 / 3, 3])
def test_an_emoji_is_one_picture_in_colour_and_the_size_of_the_text(game, emoji, unit):
    needs_font("🦊")
    fonts = Fonts(unit)
    image, middle = fonts.render(emoji, theme.MENU, (255, 255, 255))
    inked, pixels = image.get_bounding_rect(128), theme.MENU.size * unit
    red, _, blue, _ = pygame.transform.average_color(image, inked)
    assert abs(red - blue) > 5
    assert 0.8 * pixels < max(inked.size) < 1.3 * pixels
    assert inked.centery == pytest.approx(middle, abs=0.15 * pixels)
    assert image.get_width() == pytest.approx(fonts.width(emoji, theme.MENU) * unit)


def test_an_emoji_is_typed_in_parts_erased_whole_and_never_cut(game):
    game.click("strip:settings", "x_name")
    game.type("Ann👩\u200d💻👩\u200d💻")
    game.key("backspace")
    game.post(pygame.TEXTINPUT, text="👨\u200d👩\u200d👧\u200d👦")
    game.key("return")
    assert game.settings.x_name == "Ann👩\u200d💻"


def test_latin_text_is_exactly_the_fonts_own_and_lists_no_system_fonts(launch, ink, monkeypatch):
    system_fonts.font_for.cache_clear()
    monkeypatch.setattr(system_fonts, "_installed", lambda: pytest.fail("fonts were listed"))
    game = launch()
    game.click("local", "start")
    game.picture()
    text = "Zoë · Åsa…"
    plain = pygame.font.Font(OWN, theme.MENU.size).render(text, True, "white")
    assert shape(ink(text)[0]) == shape(pygame.surfarray.array_alpha(plain))


@pytest.mark.parametrize("mark", ["\u0301", "\u0323", "\u0e49"])
def test_a_pile_of_marks_stays_in_its_box_and_moves_no_letter(ink, mark):
    (plain, middle), (piled, piled_middle) = ink("Hé ก"), ink("Hé ก" + mark * 11)
    assert (piled.shape[1], piled_middle) == (plain.shape[1], middle)
    assert np.array_equal(piled[:20], plain[:20])


def test_thais_two_marks_over_a_letter_are_whole(ink):
    assert not ink("น้ำที่")[0][:, 0].any()


@pytest.mark.parametrize("way", [("strip:settings", "x_name"), ("online", "game_id")])
def test_a_composition_shows_until_it_is_confirmed_and_takes_the_keys_meanwhile(game, way):
    game.click(*way)
    scene = game.app.scene
    game.type("7")
    game.post(pygame.TEXTEDITING, text="やま", start=2, length=0)
    game.key("backspace", "escape", "return")
    assert game.app.scene is scene
    assert "7やま" in game.text
    game.post(pygame.TEXTINPUT, text="山")
    assert "7山" in game.text.split()
    game.post(pygame.TEXTEDITING, text="か", start=1, length=0)
    game.post(pygame.TEXTEDITING, text="", start=0, length=0)
    game.key("backspace")
    assert "か" not in game.text
    assert "山" not in game.text


@pytest.mark.parametrize(("typed", "keys", "name"), [("", (), "수"), ("민", ("key 0 0",), "민1수")])
def test_a_composition_is_kept_when_the_mouse_confirms_the_field(game, typed, keys, name):
    game.click("strip:settings", "x_name")
    game.type(typed)
    game.post(pygame.TEXTEDITING, text="수", start=1, length=0)
    game.click(*keys, "done")
    assert game.settings.x_name == name


def test_the_input_method_is_told_of_the_field_whenever_sdl_may_have_forgotten(game):
    def times_told():
        game.wait(0.5)
        game.picture()
        return place_candidates.cache_info().misses  # since it was last made to forget

    for _ in range(2):
        game.click("strip:settings", "x_name")
        assert times_told() == 1
        game.key("escape")
        assert times_told() == 0
        game.key("escape")
    game.click("strip:settings", "x_name")
    game.app.handle(pygame.event.Event(pygame.WINDOWFOCUSGAINED))
    assert place_candidates.cache_info().misses == 0
    assert times_told() == 1


def test_an_id_that_is_still_being_composed_can_be_joined_by_mouse(game):
    game.click("online", "game_id")
    game.post(pygame.TEXTEDITING, text="\uff10\uff10\uff14\uff12", start=4, length=0)
    game.click("join")
    assert game.mode.connection.game_id == "0042"


def test_a_composition_that_is_left_behind_frees_the_keys(game):
    game.click("strip:settings", "x_name")
    game.post(pygame.TEXTEDITING, text="や", start=1, length=0)
    game.click("strip:back")
    game.key("escape")
    assert game.is_on_main_screen


@pytest.mark.parametrize("size", [(640, 480), (720, 1280)])
def test_each_label_lies_well_inside_its_cell(launch, size):
    game = launch(size=size)
    game.change(first_to=None)
    game.click("local", "start")
    game.play("51")
    game.key("l")
    canvas, tags = game.canvas, game.view.board.tags
    assert len(tags) == 7
    for cell, text, _ in tags:
        box = cell_box(arena(canvas).board, cell)
        (label,) = (each for each in canvas.labels if each.box.overlaps(box))
        assert label.text == text
        assert min(box.bottom - label.box.bottom, label.box.left - box.left) >= 14


def test_a_macs_languages_are_read_from_its_preferences(tmp_path, monkeypatch):
    monkeypatch.setattr(system_language.Path, "home", lambda: tmp_path)
    assert system_language._from_macos() == []
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["pt-BR", "en"]}, fmt=plistlib.FMT_BINARY))
    assert system_language._from_macos() == ["pt-BR", "en"]
