"""What a data folder shows, as plain values. frozen/ has the same from its own release."""

import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from game.ai.opponent import best_moves
from game.ai.rating import RATED_RULES
from game.engine import Side, write_round
from game.match.records import Competitor
from game.storage import writer
from tests.storage.copies import ALL, Copy, standings

ROOT = Path(__file__).parents[2]


def history(store):
    writer.wait()
    command = [sys.executable, "-m", "game", "history", "--json", "--data-dir", store.data_dir]
    options = {"capture_output": True, "text": True, "check": True, "timeout": 60}
    lines = subprocess.run(command, cwd=ROOT, env=os.environ | {"TZ": "UTC"}, **options).stdout
    return lines.splitlines()


def players(store):
    def rivals(player):
        return {rival.label: list(card) for rival, card in store.records.rivals(player, ALL)}

    people = store.records.people(ALL)
    return [[player.recorded_name, list(card), rivals(player)] for player, card in people]


def matches(store):
    return [
        [
            match.last.mode.value,
            len(store.records.rounds_of(match)),
            match.is_decided,
            match.assisted,
            [list(each) for each in standings(match)] or list(match.last.score),
        ]
        for match in store.records.matches(ALL)
    ]


def progress(store, name=None):
    """Without a name, here and below, it is that of the player of "Your name"."""
    form = store.records.form(Competitor.called(name or store.settings.x_name))
    return [form.streak, form.best_streak, *form.best_moves, *form.slips]


def ratings(store, name=None):
    return [list(store.progress(name).ratings(rules).past) for rules in RATED_RULES]


def puzzles(store, name=None):
    tries, days = store.progress(name).puzzles(), store.progress(name).dailies()
    return [
        tries.streak,
        tries.best_streak,
        sorted(map(list, tries.seen.items())),
        [list(days.on(date(2026, 3, day))) for day in (1, 2, 3, 4)],
    ]


def tips(store, name=None):
    return sorted(tip.value for tip in store.progress(name).tips())


def scores(store):
    return [[*entry[:3], entry.day.isoformat(), entry.won] for entry in store.top_ten()]


def deals(store):
    return sorted(map(list, store.deals()))


def names(store):
    faces = [(name, store.players.face_of(name)) for name in store.players.recent()]
    return [[name, face.value if face else ""] for name, face in faces]


def saves(store):
    """Each as it is continued, and after one more round. Each is played on a copy of the folder."""
    count, states = store.saves.count(), []
    store.close()
    for index in range(count):
        with TemporaryDirectory() as folder:
            game = Copy(Path(shutil.copytree(store.data_dir, folder, dirs_exist_ok=True)))
            states.append([_state(game.resume(index)), _state(_play_a_round(game))])
            game.close()
            assert game.store.take_notices() == []
    return states


def own_progress(store):
    return [
        [name, store.players.sight_of(name)]
        + [part(store, name) for part in (progress, ratings, puzzles, tips)]
        for name, _card, _rivals in players(store)
    ]


def tables(store):
    """Where each saved table is opened again, and who is at it."""

    def person(each):
        return [each.recorded_name, each.face.value, each.device.value, each.key, each.sight]

    return [
        [msgspec.to_builtins(game.table.address), [person(each) for each in game.table.everyone]]
        for game in store.saves.games()
        if game.table
    ]


def settings(store):
    now = store.settings
    return [now.x_name, list(now.players), now.music_volume, now.level.value, now.keys["undo"]]


_SINCE_1 = history, players, matches, progress, ratings, puzzles, tips, scores, deals, names, saves
PARTS = {part.__name__: part for part in (*_SINCE_1, own_progress, tables, settings)}


def _state(game):
    match, seating, run = game.match, game.mode.seating, game.mode.resumed.arcade
    run = run and game.mode.run.state
    return [
        seating.level.value if seating.level else [name.title() for name in seating.names],
        match.rules.value,
        write_round(match.round),
        list(match.snapshot().score),
        match.first_to,
        match.assisted,
        run and [run.stage, run.lives, run.score],
    ]


def _play_a_round(game):
    match = (game.press("next") if game.match.result else game).match
    while not match.result and len(match.round.moves) < 40:
        choices = best_moves(match.position) if match.to_move is Side.X else ()
        game.play([match.next_dealt or (*choices, min(match.position.legal_moves))[0]])
    return game
