"""A player is one person, through renames at the table and in Records, until they are forgotten."""

import shutil
from datetime import date

import pytest
from msgspec.structs import replace

from game.ai.puzzles import daily_puzzle
from game.engine import Rules, Side
from game.match.faces import Face
from game.match.match import ModeName
from game.match.party.state import BoardState, Update
from game.match.recording import PartyStanding, Seating
from game.match.records import Competitor, ScoreCard
from game.match.roster import Player
from game.match.tips import Tip
from game.storage import writer
from game.storage.store import Step, Store
from game.training.daily import DailyResult
from tests.storage.conftest import SAMPLES
from tests.storage.copies import ALL, OPENER_WINS, Copy, cards, finished, matches, online, rate

DAY = date(2026, 3, 1)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def wins(folder):
    return {name: card.rounds_won for name, card in cards(folder).items()}


def files_with(name, folder):
    writer.wait()
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if name.lower().encode() in path.read_bytes().lower()]


def test_a_face_and_a_sight_are_remembered_with_a_name(tmp_path, store):
    store.players.remember_face("Ann", Face.PIP)
    store.players.remember_face("Player 2", Face.SAGE)
    store.players.remember_sight("Ann", 0)
    players = Store(tmp_path).players
    assert [players.face_of(name) for name in ("ANN", "Bob", "Player 2")] == [Face.PIP, None, None]
    assert ([players.sight_of(name) for name in ("ANN", "Bob")], players.recent()) == ([0, 2], [])


def test_a_guests_records_has_the_faces_of_the_table_unless_it_knew_others(store):
    store.players.remember_face("Cat", Face.WISP)
    faces = {"Ann": Face.SAGE, "Bob": Face.TORO, "Cat": Face.PIP, "Dan": Face.RIVET}
    people = [Player(f"id of {name}", name, face) for name, face in faces.items()]
    party = tuple(PartyStanding(each, 0) for each in people)
    store.record(finished(OPENER_WINS, Seating(ModeName.ONLINE, people[:2], Side.X, party=party)))
    assert {name: store.players.face_of(name) for name in faces} == faces | {"Cat": Face.WISP}


def test_a_face_follows_a_rename_unless_the_new_name_has_one(store):
    for name, face in {"Ann": "pip", "Bbo": "toro", "Anne": "sage"}.items():
        store.players.remember_face(name, Face(face))
    store.rename("Bbo", "Bob"), store.rename("Anne", "Ann")
    faces = [store.players.face_of(name) for name in ("Ann", "Anne", "Bob", "Bbo")]
    assert faces == [Face.PIP, None, Face.TORO, None]


def test_names_are_offered_again_latest_first_without_the_defaults(tmp_path, store):
    for names in (("Ann", "Bob"), ("Player 1", "Cy"), ("Di", "ann")):
        Copy(tmp_path).couch(*names).win("XX")
    assert store.players.recent() == ["Di", "Ann", "Cy", "Bob"]


def test_puzzles_and_tips_are_each_one_players(store):
    mia, other = store.progress("Mia"), store.progress()
    for solved in (True, True, False, True):
        mia.record_puzzle(daily_puzzle(DAY), solved)
    mia.record_daily(DAY, DailyResult(2, solved=True))
    mia.record_daily(DAY, DailyResult(3))
    mia.record_tip(Tip.BLINK)
    assert (mia.puzzles().streak, mia.puzzles().best_streak, mia.tips()) == (1, 2, [Tip.BLINK])
    assert (mia.dailies().on(DAY), other.dailies().on(DAY)) == ((2, True, False), DailyResult())
    assert (other.puzzles().best_streak, other.tips()) == (0, [])


def test_a_merge_adds_the_results_and_keeps_the_rating_that_rests_on_more(tmp_path, store):
    for name, results, rules in (
        ("Anm", "11", Rules.INFINITE),
        ("Ann", "0", Rules.INFINITE),
        ("Ann", "1", Rules.MEMORY),
    ):
        store.change(x_name=name)
        rate(store, results, rules)
    Copy(tmp_path).couch("Anm", "Ann", "Bob", first_to=1).win("X")
    store.change(x_name="anm")
    store.rename("Anm", " Ann ")
    assert cards(tmp_path) == {"Ann": ScoreCard(4, 2, 0, 1, 1)}
    assert [store.progress().ratings(rules).now for rules in (Rules.INFINITE, Rules.MEMORY)] == [
        1188,
        1060,
    ]
    assert [rival.label for rival, _ in store.records.rivals(Competitor("Ann"), ALL)] == [
        "Adaptive"
    ]


def test_two_names_can_be_swapped_and_a_letter_case_corrected(tmp_path, store):
    Copy(tmp_path).couch("Ann", "Bob").win("X")
    for change in (("Ann", "T"), ("Bob", "ann"), ("T", "Bob"), ("ann", "Ann")):
        store.rename(*change)
    assert wins(tmp_path) == {"Bob": 1, "Ann": 0}


@pytest.mark.parametrize("before", ["Mai", "Player 1", "mia"])
def test_a_name_that_is_corrected_at_the_table_leaves_one_person(tmp_path, store, before):
    Copy(tmp_path).couch(before, "Bob", first_to=2).win("XX").rename(before, "Mia").win("X")
    assert cards(tmp_path)["Mia"] == ScoreCard(3, matches_won=1)
    assert (wins(tmp_path), store.players.recent()) == ({"Mia": 3, "Bob": 0}, ["Mia", "Bob"])


def test_a_guest_who_first_took_another_players_name_takes_only_their_own_rounds(tmp_path, store):
    store.change(x_name="Ann")
    rate(store, "11")
    Copy(tmp_path).couch("Ann", "Bob").win("X").rename("Ann", "Anna").win("X")
    assert wins(tmp_path) == {"Ann": 2, "Anna": 2, "Bob": 0}
    assert store.progress("Ann").ratings(Rules.INFINITE).rounds == 2


def test_a_table_that_has_not_heard_of_a_rename_or_a_forget_does_not_undo_it(tmp_path, store):
    game = Copy(tmp_path).couch("Annabel", "Bbo").win("O")
    store.rename("Bbo", "Bob"), store.forget("Annabel")
    game.win("O").close()
    assert (wins(tmp_path), store.players.recent()) == ({"Bob": 2}, ["Bob"])
    assert Copy(tmp_path).resume().mode.seating.names == ("Player 1", "Bob")
    assert files_with("Annabel", tmp_path) == []


def test_the_results_that_a_host_keeps_for_another_copy_name_nobody(tmp_path, store):
    saved = Copy(tmp_path).couch("Ann", "Bob").win("X").mode.saved()
    owed = {saved.table.seated[1]: (Update(saved.table, BoardState(Side.X)),)}
    store.commit(Step(game=replace(saved, table=replace(saved.table, owed=owed))))
    assert store.saves.latest().table.owed == owed
    store.forget("Ann")
    assert files_with('"Ann"', tmp_path) == []


def test_an_online_guest_who_drops_their_name_has_none_after_continue(store):
    saved = replace(
        Copy(store.data_dir).couch("Ann", "Bob").play("5").mode.saved(), mode=ModeName.ONLINE
    )
    ann, bob = saved.table.everyone
    table = replace(saved.table, everyone=(ann, replace(bob, name="")))
    store.commit(Step(game=replace(saved, table=table)))
    assert [each.name for each in store.saves.latest().table.everyone] == ["Ann", ""]


def test_a_forgotten_players_name_starts_afresh(tmp_path, store):
    Copy(tmp_path).couch("Ann", "Bob", first_to=2).win("XOO")
    store.forget("Bob")
    assert (cards(tmp_path), store.players.recent()) == ({"Ann": ScoreCard(1, 2, 0, 0, 1)}, ["Ann"])
    assert matches(tmp_path)[0].last.players[1].label == "Someone"
    Copy(tmp_path).couch("Ann", "Bob").win("O")
    assert wins(tmp_path) == {"Ann": 1, "Bob": 1}


@pytest.mark.parametrize(("sample", "name"), [("v1.2-evening", "Mia"), ("v1.1/stays-on", "Cat")])
def test_forget_erases_the_name_from_every_file_while_the_game_runs(tmp_path, sample, name):
    shutil.copytree(SAMPLES / sample, tmp_path, dirs_exist_ok=True)
    (tmp_path / "settings.ini.unreadable-1").write_text(name)
    Store(tmp_path).close()
    game = Copy(tmp_path)
    store, name, other = game.store, "Zebedee", name
    store.rename(other, name)
    store.change(x_name=name, players=(name, "Bob"), initials="ZEB")
    store.record(finished(OPENER_WINS, online(name, name.upper())))
    store.end_run(game.arcade().clear_stage().mode.run.state, name, "ZEB")
    game.couch(name, "Bob", "Eve").win("XO"), game.computer().win("X").close()
    rounds, saves = len(store.records.history()), store.saves.count()
    assert {"records.db", "backup.db", "settings.ini"} <= set(files_with(name, tmp_path))
    store.forget(name)
    assert (files_with("Zeb", tmp_path), store.old_files()) == ([], [])
    assert (len(store.records.history()), store.saves.count()) == (rounds, saves)
    assert (tmp_path / "backup.db").exists() and store.take_notices() == []


def test_forget_erases_a_name_that_an_imported_score_has_as_its_initials(v1_2):
    store = Store(v1_2)
    store.forget("Ann")
    assert (files_with("Ann", v1_2), [each.score for each in store.top_ten()]) == ([], [320])
