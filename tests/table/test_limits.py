"""A state fits in a line however full the room is, and nothing grows with the evening."""

import sqlite3
from contextlib import closing

import msgspec
import pytest

from game.ai.helper import MAX_SIGHT
from game.ai.opponent import best_moves
from game.engine import Side
from game.match.match import MAX_COUNT, MAX_KEPT_ROUNDS
from game.match.modes.mode import CommandId
from game.match.names import MAX_NAME, MAX_PLAYERS
from game.match.party import PartyFormat
from game.match.roster import MAX_PEOPLE
from game.net.protocol import messages as m
from game.storage import writer
from game.table.attendance import PATIENCE
from tests.table.evening import OPENER_WINS
from tests.table.network import Signal


def longest_name(number):
    """Of letters that take four bytes each."""
    return chr(0x20000 + number) * MAX_NAME


@pytest.mark.parametrize("format_", PartyFormat)
def test_the_largest_state_fits_in_a_line(evening, monkeypatch, format_):
    sizes, encode = [], m.encode

    def measure(number, message):
        if isinstance(message, m.State):
            sizes.append(len(encode(MAX_COUNT, message)))
        return encode(number, message)

    monkeypatch.setattr(m, "encode", measure)
    names = map(longest_name, range(100))
    evening.open_lobby(format_, None if format_ is PartyFormat.STAYS_ON else 1, clock=60)
    phones = [evening.phone(next(names), token=str(n)) for n in range(MAX_PEOPLE - 1)]
    copy, host, table = evening.copy(next(names)), evening.host, evening.table
    host.press("start")

    def replace_by_a_newcomer(player):
        table.roster.leave(player.id)
        phones.append(evening.phone(next(names), token=str(len(phones))))
        for each in table.roster.players:
            table.roster.set_sight(each.id, MAX_SIGHT)

    for _round in range(MAX_PLAYERS - 1):
        for key in (each.key for each in table.roster.here if table.may_guess(each)):
            table.press(key, CommandId.GUESS, "X")
        host.press("next")
        replace_by_a_newcomer(table.seats[Side.O])
    if table.state.is_running:
        host.press("finish")
    for id_ in table.format.players:
        replace_by_a_newcomer(table.roster[id_])
    for phone in phones:
        phone.signal = Signal.CUT
    evening.wait(PATIENCE + 1)
    assert copy.failure is None and len(copy.table.roster.here) == MAX_PEOPLE
    assert 6000 < max(sizes) < m.MAX_LINE_BYTES - 1000


def saved_bytes(store):
    writer.wait()
    with closing(sqlite3.connect(store.data_dir / "records.db")) as sql:
        return sql.execute("SELECT sum(length(game)) FROM saves").fetchone()[0]


@pytest.mark.parametrize("has_turnover", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_neither_the_state_nor_the_save_grows_with_the_evening(evening, has_turnover):
    table, sizes = evening.play_locally("ABCDEFGH", first_to=None).table, []
    rounds = MAX_KEPT_ROUNDS + 20 if has_turnover else 40
    for round_ in range(1, 2 * rounds + 1):
        evening.play(OPENER_WINS)
        if has_turnover:
            table.roster.leave(table.format.players[-1])
            table.roster.join(f"Guest {round_:04}")
        if round_ % rounds == 0:
            sent = len(msgspec.json.encode(table.state.public()))
            sizes.append((sent, saved_bytes(evening.host.store)))
    assert sizes[1] == pytest.approx(sizes[0], rel=0.02)


def test_a_round_that_outgrows_a_line_reaches_a_copy_that_comes_late(evening):
    match = evening.open_lobby(listed="AB").host.press("start").press("next").table.match
    while len(match.round.moves) <= m.MAX_LINE_BYTES:
        match.round = match.round.play(best_moves(match.position)[0] if match.round.moves else 5)
    assert evening.copy("C").table.match.round.moves == match.round.moves


def test_a_move_sends_each_device_one_update(evening, monkeypatch):
    evening.host_online(clock=10).phone("Bob")
    evening.copy("Cat")
    sent, encode = [], m.encode
    monkeypatch.setattr(m, "encode", lambda n, message: sent.append(message) or encode(n, message))
    evening.play("1")
    assert sum(isinstance(each, m.State) for each in sent) == 1
