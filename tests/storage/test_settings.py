import dataclasses
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.ai.opponent import Level
from game.engine import Rules
from game.match.names import clean_name
from game.match.party import PartyFormat
from game.match.terms import Opening
from game.storage import writer
from game.storage.ini import Ini
from game.storage.settings import BINDABLE_KEYS, DEFAULT_KEYS, Settings
from game.storage.store import Store

EVERYTHING_CHANGED = Settings(
    **dict.fromkeys(["fullscreen", "reduced_motion", "high_contrast", "tutorial_seen"], True),
    window_size=(800, 600),
    window_position=(-1280, 40),
    window_maximised=True,
    effects_volume=0,
    music_volume=100,
    x_name="Zoë",
    o_name="100% 'O'",
    players=("Lee, Jo", '"Q" #1', "山川"),
    party=PartyFormat.KNOCKOUT,
    countdown=False,
    turn_clock=30,
    language="pt",
    local_rules=Rules.CLASSIC,
    computer_rules=Rules.INFINITE,
    online_rules=Rules.MEMORY,
    level=Level.PERFECT,
    first_to=5,
    knockout_first_to=2,
    start=Opening.DEALT,
    slip_limit=3,
    internet=True,
    broker="mqtts://me:p%40ss#;=@broker.example:8883",
    initials="Z 9",
    keys={**DEFAULT_KEYS, "up": "s", "down": "w", "overlay": "left shift"},
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


def saved(path):
    writer.wait()
    return path.read_bytes()


def open_with(folder, text):
    (folder / "settings.ini").write_text(text, encoding="utf-8")
    return Store(folder)


def test_a_first_launch_has_the_defaults_and_writes_nothing(tmp_path):
    store = Store(tmp_path / "new")
    assert (store.settings, store.take_notices()) == (Settings(), [])
    assert store.saves.games() == []
    assert not (tmp_path / "new").exists()


def test_the_settings_of_1_0_open(v1):
    store = Store(v1)
    assert store.take_notices() == []
    assert store.settings == Settings(
        window_size=(1280, 720),
        effects_volume=70,
        music_volume=0,
        x_name="Zoë #1",
        o_name="Sam",
        high_contrast=True,
        turn_clock=15,
        level=Level.SHARP,
        broker="mqtts://broker.example:8883",
        keys={**DEFAULT_KEYS, "undo": ";"},
    )


def test_every_setting_is_remembered(tmp_path):
    changes = vars(EVERYTHING_CHANGED)
    assert all(value != getattr(Settings(), name) for name, value in changes.items())
    Store(tmp_path).change(**changes)
    store = Store(tmp_path)
    assert (store.settings, store.take_notices()) == (EVERYTHING_CHANGED, [])
    store.change(**vars(Settings()))
    assert Store(tmp_path).settings == Settings()


@given(st.text(st.sampled_from("a é#;%\"'=:[]\\\u201c\u201d") | st.characters(), max_size=14))
@example('"a" ; "b"')
@example("; x")
@example("aÅ☃1山")
def test_any_name_survives_also_beside_a_comment(text):
    with tempfile.TemporaryDirectory() as folder:
        store = open_with(Path(folder), 'x_name = Old  # it\'s "me"\n')
        store.change(x_name=text)
        store.close()
        assert Store(Path(folder)).settings.x_name == (clean_name(text) or "Player 1")


def test_a_name_is_short_printable_and_singly_spaced():
    assert clean_name("  Ann\0\u200b \t Lee\n") == "Ann Lee"
    assert clean_name("Zoe\u0308 the great") == "Zoë the grea"


def test_every_bindable_key_survives(tmp_path):
    for key in sorted(BINDABLE_KEYS - set(DEFAULT_KEYS.values())):
        Store(tmp_path).change(keys={**DEFAULT_KEYS, "undo": key})
        assert Store(tmp_path).settings.keys["undo"] == key


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_an_editor_s_encoding_and_line_ends_change_nothing(v1, encoding, newline):
    expected, path = Store(v1).settings, v1 / "settings.ini"
    path.write_bytes(path.read_text("utf-8").replace("\n", newline).encode(encoding))
    store = Store(v1)
    store.change(internet=True)
    assert Store(v1).settings == dataclasses.replace(expected, internet=True)
    assert store.take_notices() == []


def test_values_are_read_as_people_write_them(tmp_path):
    store = open_with(
        tmp_path,
        "FullScreen: ON\n  Music Volume=55 % ; quieter\nlevel = 'SHARP'\nturn-clock = 15s\n"
        "window_size = 800 X 600\nx_name = Fan #1\n[ KEYS ] # mine\nUndo = Left Shift\nhint = ;",
    )
    assert store.take_notices() == []
    assert store.settings == Settings(
        fullscreen=True,
        music_volume=55,
        level=Level.SHARP,
        turn_clock=15,
        window_size=(800, 600),
        x_name="Fan #1",
        keys={**DEFAULT_KEYS, "undo": "left shift", "hint": ";"},
    )


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("'Ann', 'Bob'", "'Ann', 'Bob'"),
        ("\u2018Ann\u2019 , \u2018Bob\u2019  # us", "\u2018Ann\u2019 , \u2018Bob\u2019"),
        ("\u201cAnn\u201d\uff0c\u201cBob\u201d", "\u201cAnn\u201d\uff0c\u201cBob\u201d"),
        ('"Ann", "Bob"', '"Ann", "Bob"'),
        ("'Ann, O'Neil'", "Ann, O'Neil"),
    ],
)
def test_only_quotes_around_a_whole_value_are_taken_off(written, value):
    (entry,) = Ini(f"players = {written}").entries()
    assert entry.value == value


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("fullscreen", "maybe"),
        ("music_volume", "101"),
        ("music_volume", "0.5"),
        ("turn_clock", "-1"),
        ("first_to", "0"),
        ("window_size", "0x0"),
        ("level", "godlike"),
        ("x_name", ""),
        ("x_name", "Thirteen long"),
        ("initials", "ABCD"),
        ("broker", "http://broker.example"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_is_kept(tmp_path, name, value):
    store = open_with(tmp_path, f"{name} = {value}\no_name = Sam\n")
    assert store.settings == Settings(o_name="Sam")
    (notice,) = store.take_notices()
    assert name in notice
    assert store.take_notices() == []


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("undo = escape", ["undo"]),
        ("undo = h", ["undo"]),
        ("undo = z\nhint = z", ["undo", "hint"]),
        ("undo = w\nhint = u", ["undo", "hint"]),
    ],
)
def test_a_reserved_or_shared_key_falls_back(tmp_path, lines, named):
    store = open_with(tmp_path, f"[keys]\n{lines}\nreset = q")
    assert store.settings.keys == {**DEFAULT_KEYS, "reset": "q"}
    assert [notice.split()[4] for notice in store.take_notices()] == named


def test_the_broker_s_password_is_never_repeated(tmp_path):
    store = open_with(tmp_path, "broker = mqt://me:hunter2@host\nhunter2 = 1\nme hunter2\n")
    notices = store.take_notices()
    assert len(notices) == 3
    store.change(broker="mqtt://me:hunter2@host")
    assert "hunter2" not in f"{notices} {store.settings}"


@posix_only
def test_the_file_becomes_private_and_a_link_to_it_stays_a_link(tmp_path):
    real = tmp_path / "dotfile"
    real.write_text("internet = no\n")
    (tmp_path / "settings.ini").symlink_to(real)
    Store(tmp_path).change(internet=True)
    assert (saved(real), real.stat().st_mode & 0o777) == (b"internet = yes\n", 0o600)


def test_saving_keeps_all_that_a_person_wrote(tmp_path):
    text = "; mine\nlevel = godlike\nmusic_volume = 5  # hush\nfuture = 1\nscribble\n"
    open_with(tmp_path, text).change(music_volume=9)
    assert saved(tmp_path / "settings.ini").decode().replace("\r", "") == text.replace("5", "9")


@pytest.mark.parametrize("heading", ["[keys]\nundo = z", "[other]"])
def test_a_setting_appended_under_another_heading_can_be_changed(tmp_path, heading):
    store = open_with(tmp_path, f"[settings]\ninternet = no\n{heading}\ninternet = yes\n")
    assert store.settings.internet
    store.change(internet=False)
    assert not Store(tmp_path).settings.internet


def test_a_value_in_another_encoding_is_named_and_its_bytes_are_kept(tmp_path):
    path = tmp_path / "settings.ini"
    mixed = "# café\ninitials = ÉA\n".encode("cp1252") + "x_name = Zoë\n".encode()
    path.write_bytes(mixed + b"o_name = Sam\n")
    store = Store(tmp_path)
    store.change(o_name="山川")
    assert saved(path) == mixed + "o_name = 山川\n".encode()
    assert Store(tmp_path).settings == Settings(x_name="Zoë", o_name="山川")
    assert store.take_notices() == ["settings.ini: line 2 is not in UTF-8, and was skipped."]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_save_changes_no_other_line_and_is_in_utf_8(tmp_path, mark, encoding):
    path = tmp_path / "settings.ini"
    text = mark + "music_volume = 5\r\n# é  \n\tx_name=Zoë \r\r\n\n  "
    path.write_bytes(text.encode(encoding))
    Store(tmp_path).change(music_volume=9)
    assert saved(path) == text.removeprefix(mark).replace("5", "9").encode()


def test_a_setting_is_added_after_a_last_line_with_no_end(tmp_path):
    open_with(tmp_path, "x_name = Ann").change(internet=True)
    assert saved(tmp_path / "settings.ini") == b"x_name = Ann\ninternet = yes\n"


def test_two_copies_keep_each_other_s_changes(tmp_path):
    first, second = Store(tmp_path), Store(tmp_path)
    first.change(x_name="Ann", keys={**DEFAULT_KEYS, "undo": "z"})
    second.change(o_name="Sam", keys={**DEFAULT_KEYS, "hint": "q"})
    keys = {**DEFAULT_KEYS, "undo": "z", "hint": "q"}
    assert Store(tmp_path).settings == Settings(x_name="Ann", o_name="Sam", keys=keys)


def test_each_unreadable_file_is_set_aside_under_its_own_name(tmp_path):
    for number, junk in enumerate([b"\x89PNG\r\n\0\0\0\x0d", b"dear diary", b"#" * 2_000_000], 1):
        (tmp_path / "settings.ini").write_bytes(junk)
        store = Store(tmp_path)
        store.change(internet=True)
        store.close()
        aside = f"settings.ini.unreadable-{number}"
        assert (tmp_path / aside).read_bytes() == junk
        assert [aside in notice for notice in store.take_notices()] == [True]
        assert Store(tmp_path).settings == Settings(internet=True)


def test_a_newer_file_is_used_as_far_as_it_is_understood(tmp_path):
    store = open_with(tmp_path, "version = 2\nx_name = Ann\nlevel = cosmic\n")
    assert store.settings == Settings(x_name="Ann")
    assert ["newer version" in notice for notice in store.take_notices()] == [True]
