"""Names in any script, input methods, and words on the board."""

import numpy as np
import pygame
import pytest

from game.assets import font_path
from game.ui import theme
from game.ui.desktop import system_fonts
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


def test_right_to_left_words_are_turned_round_and_arabic_joins(ink):
    needs_font("אبمحد")
    assert "".join(run.text for run in split_runs("Al אב גד 7", OWN)) == "Al דג בא 7"
    inked = ink("محمد")[0].any(axis=1)
    assert np.trim_zeros(inked).all()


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


def test_an_id_that_is_still_being_composed_can_be_joined_by_mouse(game):
    game.click("online", "game_id")
    game.post(pygame.TEXTEDITING, text="\uff10\uff10\uff14\uff12", start=4, length=0)
    game.click("join")
    assert game.app.scene.mode.online.game_id == "0042"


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
