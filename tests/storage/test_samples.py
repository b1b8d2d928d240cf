"""Files that each release wrote, which every later version must open."""

from datetime import date, datetime, timezone

from game.ai.opponent import Level
from game.engine import Rules, Side, read_round
from game.match.arcade import RunState
from game.match.events import Reason
from game.match.match import ModeName, Snapshot
from game.match.recording import SavedGame, Slot
from game.storage.progress import HighScore
from game.storage.settings import DEFAULT_KEYS, Settings
from game.storage.store import Store


def test_version_1_settings_open(v1):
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
        first_to=3,
        broker="mqtts://broker.example:8883",
        keys={**DEFAULT_KEYS, "undo": ";"},
    )


def test_a_version_1_history_opens(v1):
    rounds = Store(v1).history.load().rounds
    assert [(r.notation, r.mode, r.winner, r.reason, r.assisted) for r in rounds] == [
        ("2758913675421", ModeName.COMPUTER, Side.X, Reason.LINE, False),
        ("O:123546879", ModeName.LOCAL, None, Reason.FULL, False),
        ("2758", ModeName.ONLINE, Side.X, Reason.RESIGNED, False),
        ("14253", ModeName.COMPUTER, Side.X, Reason.LINE, True),
    ]
    assert rounds[2].when == datetime(2026, 3, 1, 18, 20, tzinfo=timezone.utc)
    assert rounds[2].opponent == "Zoë"


def test_a_version_1_saved_match_opens(v1):
    (v1 / "arcade.json").unlink()
    snapshot = Snapshot(read_round("O:51"), first_to=3, score=(1, 0), assisted=True)
    (saved,) = Store(v1).saves.games()
    assert saved == SavedGame(ModeName.COMPUTER, snapshot, Level.SHARP, round_id=saved.round_id)


def test_a_version_1_saved_run_opens(v1):
    round_ = read_round("275891", Rules.MEMORY)
    saved = Store(v1).saves.get(ModeName.ARCADE)
    assert saved.arcade.id == Store(v1).saves.get(ModeName.ARCADE).arcade.id != ""
    assert saved == SavedGame(
        ModeName.ARCADE,
        Snapshot(round_, score=(1, 1), slips=(2, 0), lifted=True),
        Level.ROOKIE,
        RunState(stage=2, lives=2, score=310, turn_ms=4200),
        round_id=saved.round_id,
    )


def test_version_1_scores_open(v1):
    assert Store(v1).progress.top_ten() == [
        HighScore("SAM", 9800, 8, date(2026, 3, 2)),
        HighScore("ZOE", 4210, 5, date(2026, 3, 1)),
    ]


def test_version_1_puzzles_open(v1):
    puzzles = Store(v1).progress.puzzles()
    assert (puzzles.streak, puzzles.best_streak) == (1, 2)
    assert set(puzzles.seen) == {512967, 21473, 21536, 138926}
    assert puzzles.dailies.on(date(2026, 3, 1)).solved


def test_a_history_with_round_ids_opens(v1_1):
    rounds = Store(v1_1).history.rounds()
    assert [(r.mode, r.notation) for r in rounds] == [
        (ModeName.LOCAL, "142596"),
        (ModeName.COMPUTER, "14253"),
    ]


def test_a_save_for_each_mode_opens(v1_1):
    store = Store(v1_1)
    local, computer = store.saves.get(ModeName.LOCAL), store.saves.get(ModeName.COMPUTER)
    assert local.snapshot == Snapshot(
        read_round("142596"), score=(0, 1), ended=(Side.O, Reason.LINE)
    )
    assert local.round_id == store.history.rounds()[0].round_id != ""
    assert (computer.snapshot.round, computer.opening_ceded) == (read_round("O:5"), True)


def test_a_saved_party_of_each_format_opens(v1_1):
    (queue,), (knockout,) = (Store(v1_1 / name).saves.games() for name in ("stays-on", "knockout"))
    queue, knockout = queue.couch, knockout.couch
    assert [[each.name for each in couch.seats] for couch in (queue, knockout)] == [
        ["Ann", "Cat"],
        ["Ann", "Bob"],
    ]
    assert (queue.tally.party.queue, knockout.tally.party.score) == (("Bob", "Dan"), (1, 0))
    assert knockout.tally.party.players == ("Ann", "Bob", "Cat", "Dan")


def test_names_matches_and_deals_open(v1_1):
    store = Store(v1_1 / "names")
    duel, party = store.history.load().matches
    assert (duel.last.names, duel.score, duel.last.decides) == (("Ann", "Bob"), (2, 1), True)
    assert party.standings == (("Zoë", 2), ("Ann", 0), ("", 0))
    assert store.names.recent() == ["Bob", "Zoë", "Ann"]
    assert (list(store.progress.deals().elements()), store.take_notices()) == ([(5, 2, 8, 4)], [])


def test_a_knockouts_places_open(v1_1):
    (party,) = Store(v1_1 / "knockout").history.load().matches
    assert (party.standings[0], party.last.places) == (("Ann", 2), (1, 2, 3, 3))


def test_the_saved_games_of_1_2_open(v1_2):
    store = Store(v1_2)
    saved = {game.slot: game for game in store.saves.games()}
    assert (set(saved), store.take_notices()) == (set(Slot), [])
    assert (saved[Slot.ARCADE].arcade.stage, saved[Slot.COMPUTER].level) == (2, Level.ADAPTIVE)
    assert saved[Slot.LOCAL].snapshot.ended == (Side.X, Reason.LINE)
    party = saved[Slot.PARTY].couch
    assert [each.name for each in party.everyone] == ["Ann", "Bob", "Zoë", "Dan"]
    assert (party.seats[0].phone, party.room.game_id) == ("5f1c0a9be37d4c22", "0042")
    assert (party.tally.party.pair, len(saved[Slot.PARTY].snapshot.rounds)) == (party.seated, 1)


def test_the_records_of_1_2_open_with_the_round_that_a_kill_held_back(v1_2):
    store = Store(v1_2)
    *_, duel, computer, party, last = store.history.load().matches
    assert (duel.last.names, duel.score, duel.last.match_winner) == (("Ann", "Bob"), (2, 1), Side.X)
    assert (computer.score, computer.assisted, len(party.standings)) == ((1, 0), True, 4)
    assert (last.last.names, len(Store(v1_2).history.rounds())) == (("Ann", "Zoë"), 8)
    assert store.progress.ratings(Rules.INFINITE).past == (900, 740)
    assert [(each.initials, each.won) for each in store.progress.top_ten()] == [("ANN", False)]
    assert (store.names.face_of("Bob"), store.settings.players) == ("toro", ("Ann", "Bob", "Zoë"))
    assert (len(store.progress.tips()), store.take_notices()) == (1, [])
