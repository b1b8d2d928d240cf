"""Names as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.match.names import MAX_NAME, clean_name, name_key, read_players, write_players

CODER = "👩\u200d💻"
FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PERSIAN = "علی\u200cمحمد"
NEWEST_EMOJI = "\U0001fae9"
AWKWARD = st.text(
    "Ae ,'\"\u201c\u201d\u2019\u0301\u200b\u200c\u200d\ufe0f\u3164\n👩🏽🇫", max_size=20
)


@pytest.mark.parametrize(
    "name", [f"Ann {CODER}", FAMILY, SCOTLAND, PERSIAN, "\u2764\ufe0f", NEWEST_EMOJI], ids=ascii
)
def test_emoji_and_joiners_are_kept_as_typed(name):
    assert clean_name(f"\u200d {name}\u200e\u202e\n") == name
    assert read_players(f"{name}, Bob") == (name, "Bob")


@pytest.mark.parametrize(
    "last", [CODER, FAMILY, SCOTLAND, "🇫🇷", "👍🏽", "1\ufe0f\u20e3", "कि"], ids=ascii
)
def test_a_long_name_is_never_cut_inside_a_character(last):
    start = "A" * (MAX_NAME - len(last))
    assert clean_name(start + last + last) == start + last
    assert clean_name(f"A{start}{last}") == f"A{start}"


@pytest.mark.parametrize(
    "unseen",
    ["\u3164", "\uffa0", "\u115f\u1160", "\u2800 \u2800", "\ufe0f", "\u200d", "\u034f"],
    ids=ascii,
)
def test_what_does_not_show_is_no_name_and_makes_no_new_one(unseen):
    assert clean_name(unseen) == ""
    assert name_key(clean_name(f"Ann{unseen}")) == name_key(clean_name(f"{unseen}ann")) == "ann"
    with pytest.raises(ValueError, match="playing already"):
        read_players(f"Ann, Ann{unseen}")


def test_a_name_is_the_same_after_an_earlier_release_has_dropped_its_joiners():
    for name in (CODER, PERSIAN, SCOTLAND):
        assert name_key("".join(filter(str.isprintable, name))) == name_key(name)


@pytest.mark.parametrize(
    "text",
    [
        "'Ann', 'Bob'",
        "'Ann',Bob",
        "\u2018Ann\u2019, \u2018Bob\u2019",
        "\u201cAnn\u201d, \u201cBob\u201d,",
        "\u201eAnn\u201c, \u00ab\u00a0Bob\u00a0\u00bb",
        '"Ann\u201d, \u201cBob\u201d',
        "'Ann, Bob'",
        "\u201cAnn, Bob\u201d",
        "\"'Ann', 'Bob'\"",
    ],
    ids=ascii,
)
def test_names_may_stand_in_any_quotes(text):
    assert read_players(text) == ("Ann", "Bob")


def test_quotes_protect_a_comma_and_an_apostrophe_is_no_quote():
    assert read_players("'Lee, Jo', 'O'Brien', D\u2019Arcy") == (
        "Lee, Jo",
        "O'Brien",
        "D\u2019Arcy",
    )
    assert read_players("Jonas', 't Hart") == ("Jonas'", "'t Hart")


@settings(derandomize=True)
@given(st.lists(AWKWARD.map(clean_name).filter(bool), min_size=2, max_size=4, unique_by=name_key))
def test_clean_names_stay_as_they_are_and_are_read_back(names):
    assert list(map(clean_name, names)) == names
    assert read_players(write_players(names)) == tuple(names)
