"""What touches several files is stopped at each of its writes, by a kill or by a full disk."""

import errno
import shutil
from contextlib import suppress
from itertools import count

import pytest

from game.engine import Rules
from game.match.match import ModeName
from game.match.recording import Slot
from game.storage import disk, json_lines
from game.storage.store import Store
from tests.storage.copies import Copy
from tests.storage.test_one_record import clear_stage


class Killed(BaseException):
    pass


FULL = OSError(errno.ENOSPC, "No space left on device")
WRITES = (disk, "rename"), (json_lines, "_append"), (disk, "remove")
MISHAPS = {
    "kill": (Killed(), WRITES),
    "full disk": (FULL, WRITES[:2]),
    "no room for lines": (FULL, WRITES[1:2]),
    "no room for files": (FULL, WRITES[:1]),
}


@pytest.fixture(params=MISHAPS)
def interrupted(request, tmp_path, monkeypatch):
    """Yields a folder for each write at which `act` can be stopped, and one where it was not.

    `prepare` is given a copy of the game on a fresh folder, and `act` what that returns.
    """
    error, writes = MISHAPS[request.param]
    monkeypatch.setattr("os.fsync", lambda _: None)

    def folders(prepare, act):
        for allowed in count():
            folder, calls = tmp_path / "data", count()
            shutil.rmtree(folder, ignore_errors=True)
            game = prepare(Copy(folder))

            def limited(write, calls=calls, allowed=allowed):
                def run(*arguments):
                    if next(calls) >= allowed:
                        raise error
                    write(*arguments)

                return run

            with monkeypatch.context() as patch, suppress(Killed):
                for module, name in writes:
                    patch.setattr(module, name, limited(getattr(module, name)))
                act(game)
                game.store.close()
            yield folder
            if next(calls) <= allowed:
                return

    return folders


@pytest.mark.parametrize("first_to", [None, 1])
def test_a_round_is_in_the_history_and_the_rating_or_still_to_be_played(interrupted, first_to):
    outcomes = set()
    for folder in interrupted(
        lambda game: game.computer(first_to=first_to).play("1425"), lambda game: game.play("3")
    ):
        game = Copy(folder)
        was_ended = bool(game.store.history.rounds())
        outcomes.add(was_ended)
        saved = game.store.saves.get(ModeName.COMPUTER)
        if saved and not saved.snapshot.ended:
            game.resume().play("3")
        store = Store(folder)
        assert [stored.notation for stored in store.history.rounds()] == ["14253"]
        assert store.progress.ratings(Rules.INFINITE).past == (900, 1060)
        assert (len(store.saves.games()), store.take_notices()) == (first_to is None, [])
    assert True in outcomes


@pytest.mark.parametrize("interrupted", ["kill", "no room for lines"], indirect=True)
@pytest.mark.parametrize("act", [lambda g: g.press("undo"), lambda g: g.win("O")])
def test_after_a_launch_the_history_has_just_the_results_that_continue_has(interrupted, act):
    for folder in interrupted(lambda game: game.couch("Ann", "Bob").win("X"), act):
        store = Store(folder)
        assert len(store.history.rounds()) == sum(store.saves.games()[0].snapshot.score)


def test_a_run_stays_until_its_score_is_safe_and_is_then_gone(interrupted):
    listed = []
    for folder in interrupted(
        lambda game: clear_stage(game.arcade()),
        lambda game: game.store.end_run(game.mode.run.state, "ANN"),
    ):
        store = Store(folder)
        listed.append(len(store.progress.top_ten()))
        assert listed[-1] + len(store.saves.games()) == 1
    assert listed[-1] == 1


def test_a_match_that_grows_into_a_party_is_offered_once(interrupted):
    for folder in interrupted(
        lambda game: game.couch("Ann", "Bob").win("X"), lambda game: game.roster.join("Cat")
    ):
        assert len(Store(folder).saves.games()) == 1


def test_a_rename_is_made_everywhere_or_nowhere(interrupted):
    def prepare(game):
        game.store.change(x_name="Bbo", players=("Ann", "Bbo"))
        return game.couch("Ann", "Bbo", "Cat").win("X").couch("Bbo", "Dan").play("5")

    outcomes = []
    for folder in interrupted(prepare, lambda game: game.store.rename("Bbo", "Bob")):
        in_the_history = Store(folder).history.rounds()[0].names[1]
        store = Store(folder)
        saved = {game.slot: game.couch for game in store.saves.games()}
        names = {
            in_the_history,
            store.settings.x_name,
            store.settings.players[1],
            saved[Slot.PARTY].everyone[1].name,
            saved[Slot.LOCAL].everyone[0].name,
        }
        outcomes.append(names)
        assert names in ({"Bbo"}, {"Bob"})
        assert not (folder / "renaming.json").exists()
    assert (outcomes[0], outcomes[-1]) == ({"Bbo"}, {"Bob"})


def test_a_rename_that_the_disk_refuses_says_so_and_changes_nothing(tmp_path, monkeypatch):
    def refuse(*_):
        raise FULL

    store = Copy(tmp_path).couch("Ann", "Bbo").win("X").store
    with monkeypatch.context() as patch:
        patch.setattr(json_lines, "_append", refuse)
        store.rename("Bbo", "Bob")
    assert "unchanged" in store.take_notices()[-1]
    store.close()
    assert store.history.rounds()[0].names == Store(tmp_path).history.rounds()[0].names
    assert store.history.rounds()[0].names == ("Ann", "Bbo")
