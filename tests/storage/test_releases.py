"""Both releases, run on one folder with today's game. Each opens what the other left."""

import pytest

from game.engine import write_round
from game.match.match import ModeName
from game.match.party import PartyFormat
from game.storage.store import Store
from tests.storage.copies import Copy
from tests.storage.releases import COMMITS, Release
from tests.storage.test_one_record import clear_stage

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=COMMITS)
def release(request, tmp_path_factory):
    return Release.unpack(request.param, tmp_path_factory.mktemp("release"))


def test_a_folder_that_a_release_made_opens_whole_and_play_goes_on(release, tmp_path):
    with release.playing(tmp_path, "--level", "sharp"):
        pass
    with release.playing(tmp_path, "--mode", "local", "--first-to", "2") as press:
        press("14253", until="round_over")
    game = Copy(tmp_path)
    assert game.store.settings.level.value == "sharp"
    assert [stored.notation for stored in game.store.history.rounds()] == ["14253"]

    game.resume().press("undo").play("96").win("O")
    found = Store(tmp_path).history.load()
    assert [stored.notation for stored in found.rounds] == ["142596", "O:14253"]
    assert [(match.score, match.last.decides) for match in found.matches] == [((0, 2), True)]
    assert (Store(tmp_path).saves.games(), game.store.take_notices()) == ([], [])


@pytest.mark.parametrize("release", ["1.1"], indirect=True)
@pytest.mark.parametrize("party", PartyFormat)
def test_a_party_that_a_release_began_goes_on_as_one(release, tmp_path, party):
    options = "--players", "Ann,Bob,Cat", "--party", party.value, "--first-to", "2"
    with release.playing(tmp_path, "--mode", "local", *options) as press:
        press("14253", until="round_over")
    Copy(tmp_path).resume().win("X")
    (match,) = Store(tmp_path).history.load().matches
    assert (len(match.rounds), match.standings[0], len(match.standings)) == (2, ("Ann", 2), 3)


def test_a_release_destroys_nothing_in_a_folder_of_today(release, tmp_path):
    run = clear_stage(Copy(tmp_path).arcade())
    run.store.end_run(run.mode.run.state, "ANN")
    clear_stage(Copy(tmp_path).arcade())
    Copy(tmp_path).computer().win("X").press("next").play("5")
    Copy(tmp_path).couch("Ann", "Bbo").win("X").press("undo")
    Copy(tmp_path).couch("Ann", "Bbo", "Cat", party=PartyFormat.KNOCKOUT).win("X")
    store = Store(tmp_path)
    store.names.remember_face("Ann", "pip")
    store.rename("Bbo", "Bob")
    games, rounds, scores = store.saves.games(), store.history.rounds(), store.progress.top_ten()
    assert len(games) == 4

    printed, complaints = release.history(tmp_path)
    assert set(printed) == {stored.notation for stored in rounds}
    assert ["level" in each for each in complaints] == [True] * (release.version == "1.0")
    with release.playing(tmp_path, "--mode", "local") as press:
        press("14253", until="round_over")
    with release.playing(tmp_path, "--mode", "computer") as press:
        press("9", until="moved")

    store = Store(tmp_path)
    assert store.saves.games()[-4:] == games
    assert write_round(store.saves.get(ModeName.COMPUTER).snapshot.round).startswith("9")
    assert (store.history.rounds()[:-1], store.progress.top_ten()) == (rounds, scores)
    assert (store.names.face_of("Ann"), store.take_notices()) == ("pip", [])
    assert not list(tmp_path.glob("*unreadable*"))
