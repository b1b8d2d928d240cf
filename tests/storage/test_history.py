import json
import threading
import time
from datetime import datetime, timezone

import pytest

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.match.events import Reason
from game.match.match import ModeName
from game.match.recording import Seating
from game.match.records.rivalries import ScoreCard
from game.match.records.stored_round import Competitor
from game.storage import fields, history_line
from game.storage.store import Store

X_WINS, O_WINS, PERFECT, TIE = "14253", "O:14253", "2758913675421", "123546879"
SAMPLE = [PERFECT, f"O:{TIE}", "2758", X_WINS]


def notations(store):
    return [stored.notation for stored in store.history.load().rounds]


def edit_line(folder, number, edit):
    path = folder / "history.jsonl"
    lines = path.read_bytes().split(b"\n")
    lines[number - 1] = edit(lines[number - 1])
    path.write_bytes(b"\n".join(lines))
    return path.read_bytes()


def test_a_round_comes_back_as_it_was_played(tmp_path, played):
    match = played("O:275", Rules.MEMORY)
    match.forfeit(Side.X, Reason.LEFT)
    before = datetime.now(timezone.utc).replace(microsecond=0)
    Store(tmp_path).history.add(match, Seating(ModeName.ONLINE, Side.O, opponent='"version": 9'))
    (stored,) = in_the_background(Store(tmp_path).history).rounds
    assert (stored.round, stored.winner, stored.reason) == (match.round, Side.O, Reason.LEFT)
    assert (stored.mode, stored.side, stored.opponent) == (ModeName.ONLINE, Side.O, '"version": 9')
    assert stored.when >= before


def in_the_background(history):
    deadline = time.monotonic() + 30
    while history.records is None:
        assert time.monotonic() < deadline
        time.sleep(0.001)
    return history.records


@pytest.fixture
def decoded(monkeypatch):
    """Each line that any store reads."""
    lines, parse = [], fields.parse
    monkeypatch.setattr(fields, "parse", lambda text: lines.append(text) or parse(text))
    return lines


def test_no_line_of_any_file_is_read_twice(tmp_path, played, decoded):
    store, other = Store(tmp_path), Store(tmp_path)
    records = in_the_background(store.history)
    for number in range(5):
        other.history.add(played(O_WINS), Seating(ModeName.LOCAL), f"theirs {number}")
        store.history.add(played(X_WINS), Seating(ModeName.LOCAL), f"ours {number}")
        store.names.remember(f"Guest {number}")
        store.progress.rate_round(Rules.INFINITE, True, f"ours {number}")
    assert store.history.records is records
    assert [stored.notation for stored in records.rounds] == [O_WINS, X_WINS] * 5
    assert len(decoded) == len(set(decoded))


def test_a_round_that_ends_while_the_history_is_read_waits_for_nothing(v1, played, monkeypatch):
    go_on, decode = threading.Event(), history_line.decode
    monkeypatch.setattr(history_line, "decode", lambda line: go_on.wait(30) and decode(line))
    history = Store(v1).history
    assert history.records is None
    history.add(played(O_WINS), Seating(ModeName.LOCAL))
    assert history.records is None
    go_on.set()
    assert [stored.notation for stored in in_the_background(history).rounds] == [*SAMPLE, O_WINS]


@pytest.mark.parametrize("kept", [0, 2, 4])
def test_a_history_that_is_edited_while_the_game_runs_is_read_again(v1, played, kept):
    store, path = Store(v1), v1 / "history.jsonl"
    assert notations(store) == SAMPLE
    header, *lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([header, *lines[::-1][:kept]]))
    store.history.add(played(O_WINS), Seating(ModeName.LOCAL))
    found = [stored.notation for stored in in_the_background(store.history).rounds]
    assert (found, store.take_notices()) == ([*SAMPLE[::-1][:kept], O_WINS], [])


def test_a_line_that_another_copy_is_still_writing_is_read_once_it_is_whole(v1):
    store, path = Store(v1), v1 / "history.jsonl"
    whole = path.read_bytes()
    path.write_bytes(whole[:-40])
    assert notations(store) == SAMPLE[:-1]
    with path.open("ab") as file:
        file.write(whole[-40:])
    assert notations(store) == SAMPLE


def test_a_round_in_play_cannot_be_recorded(tmp_path, played):
    with pytest.raises(ValueError, match="not over"):
        Store(tmp_path).history.add(played("12"), Seating(ModeName.LOCAL, None))


def test_no_history_adds_up_to_nothing(tmp_path):
    records = Store(tmp_path).history.load()
    assert (len(records.rounds), records.matches, records.form.best_streak) == (0, [], 0)
    form = records.form
    assert (form.best_moves.overall, form.slips.overall, form.slips.trend) == (None, None, [])


def test_rounds_of_version_1_count_for_the_default_names(v1, played):
    history = Store(v1).history
    history.add(played(O_WINS, Rules.CLASSIC), Seating(ModeName.LOCAL, None))
    ledger = history.load().ledger
    assert dict(ledger.rivals(Competitor("Player 1"))) == {
        Competitor("Player 2"): ScoreCard(rounds_lost=1, ties=1),
        Competitor("Rookie", is_computer=True): ScoreCard(rounds_won=1),
        Competitor("Perfect", is_computer=True): ScoreCard(rounds_won=1),
        Competitor("Zoë"): ScoreCard(rounds_lost=1),
    }
    assert [player.name for player, _ in ledger.people()] == ["Player 1", "Player 2", "Zoë"]


@pytest.mark.parametrize("notation", [PERFECT, f"O:{PERFECT}"])
@pytest.mark.parametrize("side", [None, *Side])
@pytest.mark.parametrize("dealt", [3, 4, 7, 13])
def test_dealt_moves_are_nobodys(tmp_path, played, notation, side, dealt):
    match = played(notation, Rules.MEMORY)
    match.deal = match.round.moves[:dealt]
    history = Store(tmp_path).history
    history.add(match, Seating(ModeName.ONLINE if side else ModeName.LOCAL, side))
    (stored,) = history.rounds()
    before = list(match.round.positions())[dealt:13]
    own = [position for position in before if side in (None, position.to_move)]
    assert stored.moves_made == stored.best_moves == len(own)
    assert stored.picks == sum(position.oldest is not None for position in own)


def test_a_streak_counts_unassisted_wins_and_ignores_local_play(tmp_path, played):
    history = Store(tmp_path).history
    helped = played(X_WINS)
    helped.assist()
    for match in [*[played(X_WINS)] * 3, played(O_WINS), played(X_WINS), helped, played(X_WINS)]:
        history.add(match, Seating(ModeName.COMPUTER, Side.X, Level.ROOKIE))
    history.add(played(O_WINS), Seating(ModeName.LOCAL, None))
    records = history.load()
    assert (records.form.streak, records.form.best_streak) == (2, 3)


def test_the_shares_count_only_the_player_s_own_moves(tmp_path, played):
    history = Store(tmp_path).history
    match = played(PERFECT, Rules.MEMORY)  # seven moves by X, the last four with a pick
    match.slips.update({Side.X: 1, Side.O: 5})
    history.add(match, Seating(ModeName.ONLINE, Side.X))
    history.add(played(O_WINS), Seating(ModeName.ONLINE, Side.O))  # a corner is not best
    records = history.load()
    assert (records.form.slips.overall, records.form.slips.trend) == (1 / 5, [1 / 5])
    assert (records.form.best_moves.overall, records.form.best_moves.trend) == (9 / 10, [1, 2 / 3])


def test_a_trend_has_thirty_points_at_most(tmp_path, played):
    history = Store(tmp_path).history
    for notation in [X_WINS] * 45 + [PERFECT] * 45:
        history.add(played(notation), Seating(ModeName.COMPUTER, Side.X, Level.SHARP))
    records = history.load()
    assert records.form.best_moves.trend == [2 / 3] * 15 + [1] * 15
    assert [stored.notation for stored in records.rounds[44:46]] == [X_WINS, PERFECT]


def test_a_round_too_long_to_paste_is_still_kept(tmp_path, played):
    match = played("")
    for cell in (1, 2, 3, 4, 5, 6, 9) * 1430:
        match.play(match.to_move, cell)
    match.forfeit(Side.O, Reason.RESIGNED)
    Store(tmp_path).history.add(match, Seating(ModeName.LOCAL, None))
    assert Store(tmp_path).history.load().rounds[-1].round == match.round


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda line: line[:40], "not a JSON object"),
        (lambda line: b"\xff\xfe\x81" + line, "not a JSON object"),
        (lambda line: b"[" * 100_000, "not a JSON object"),
        (lambda line: line.replace(b"O:123", b"O:113"), "move 2: cell 1 is taken"),
        (lambda line: line.replace(b"O:123", b"O:1?3"), "moves"),
        (lambda line: line.replace(b'"full"', b'"line"'), "result"),
        (lambda line: line.replace(b'"local"', b"[]"), "mode"),
        (lambda line: line.replace(b"2026-03", b"2026-13"), "date"),
        (lambda line: line.replace(b'"slips": 0', b'"slips": NaN'), "slips"),
    ],
)
def test_a_damaged_line_is_named_skipped_and_kept(v1, played, edit, cause):
    damaged = edit_line(v1, 3, edit)
    store = Store(v1)
    store.history.add(played(O_WINS), Seating(ModeName.LOCAL, None))
    assert notations(store) == [PERFECT, "2758", X_WINS, O_WINS]
    (notice,) = store.take_notices()
    assert "line 3" in notice and cause in notice
    assert (v1 / "history.jsonl").read_bytes().startswith(damaged)


@pytest.mark.parametrize("version", [1, 2])
def test_a_round_with_a_version_key_is_read(v1, version):
    edit_line(v1, 2, lambda line: b'{"version": %d, ' % version + line[1:])
    store = Store(v1)
    assert (notations(store), store.take_notices()) == (SAMPLE, [])


@pytest.mark.parametrize("name", ["history", "scores", "puzzles"])
def test_any_other_line_with_a_version_key_gets_a_notice(v1, name):
    with (v1 / f"{name}.jsonl").open("a") as file:
        file.write('{"version": 1, "moves": "5"}\n')
    store = Store(v1)
    store.history.load(), store.progress.top_ten(), store.progress.puzzles()
    assert [name in notice for notice in store.take_notices()] == [True]


@pytest.mark.parametrize(("start", "end"), [(0, 1), (1, 2), (2, 3), (0, 30)])
def test_a_damaged_header_loses_no_round(v1, start, end):
    edit_line(v1, 1, lambda line: line[:start] + bytes(end - start) + line[end:])
    assert notations(Store(v1)) == SAMPLE


def test_a_header_may_have_more_fields(v1):
    edit_line(v1, 1, lambda line: line.replace(b"}", b', "note": "mine"}'))
    store = Store(v1)
    assert (notations(store), store.take_notices()) == (SAMPLE, [])


def test_a_line_written_by_hand_needs_no_checksum(v1):
    line = {"date": "1969-12-31", "mode": "Local", "rules": "infinite ", "moves": O_WINS}
    line |= {"winner": "o", "reason": "line", "assisted": False, "slips": 0.0}
    edit_line(v1, 2, lambda _: json.dumps(line).encode())
    store = Store(v1)
    assert (notations(store), store.take_notices()) == ([O_WINS, *SAMPLE[1:]], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_torn_in_its_last_line_takes_more_rounds(v1, played, encoding):
    path = v1 / "history.jsonl"
    whole = path.read_text().replace("\n", "\r\n").encode(encoding)
    for cut in [0, *range(6, 25), 150]:
        path.write_bytes(whole[: len(whole) - cut])
        Store(v1).history.add(played(O_WINS), Seating(ModeName.LOCAL, None))
        assert notations(Store(v1)) == [*(SAMPLE[:-1] if cut else SAMPLE), O_WINS]
