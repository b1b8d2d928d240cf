"""The samples themselves, and what SDL's disk driver records of a real speaker."""

import os
import subprocess
import sys
import textwrap
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from game.arcade.stages import STAGES
from game.ui.audio import effects, music
from game.ui.audio.cues import Cue
from game.ui.audio.speaker import Speaker
from game.ui.audio.synth import FULL_SCALE, RATE, Track, Voice, peak_of
from game.ui.audio.tracks import TRACKS

ROOT = Path(__file__).parents[2]
PRELUDE = """
import os, sys, time
from game.ui.audio.cues import Cue
from game.ui.audio.speaker import Speaker

speaker = None

def until(condition):
    while not condition():
        time.sleep(0.005)
        speaker.update(0.005)

def record(seconds):
    path = os.environ["SDL_DISKAUDIOFILE"]
    size = os.path.getsize(path) + seconds * 96_000
    until(lambda: os.path.getsize(path) >= size)

def is_sounding():
    with open(os.environ["SDL_DISKAUDIOFILE"], "rb") as file:
        return any(file.read()[-4000:])

def started(effects, music):
    global speaker
    speaker = Speaker()
    speaker.set_volumes(effects, music)
    speaker.start()
    until(lambda: speaker.ready)
    return speaker
"""


@pytest.fixture(scope="module")
def loop():
    return music.compose()


@pytest.fixture
def tape(tmp_path):
    return tmp_path / "sound.raw"


def perform(script, tape, driver="disk"):
    """Runs a script in a process of its own, since SDL's drivers belong to the process."""
    if sys.platform == "win32" and "is_sounding" in script:
        pytest.skip("on Windows, SDL lets nobody read a file that it is writing")
    settings = {"SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(tape)}
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + textwrap.dedent(script)],
        cwd=ROOT,
        env=os.environ | settings | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout.strip()


def heard(script, tape):
    perform(script, tape)
    return np.fromfile(tape, dtype=np.int16).reshape(-1, 2)


def trimmed(samples):
    sounding = np.flatnonzero(samples.any(axis=1))
    return samples[sounding[0] : sounding[-1] + 1]


def sharpest_corner(samples):
    """A high-order difference all but erases tones, and leaves a jump about as tall as it was."""
    padded = np.pad(samples / FULL_SCALE, ((20, 20), (0, 0)))
    return np.abs(np.diff(padded, n=16, axis=0)).max() / 6435


def mean_pitch(samples):
    power = np.abs(np.fft.rfft(samples[:, 0])) ** 2
    return np.average(np.fft.rfftfreq(len(samples), 1 / RATE), weights=power)


def test_a_note_is_in_tune():
    wave = Voice((1,)).sound("A4", 1.0)
    assert np.abs(np.fft.rfft(wave)).argmax() == 440


def test_the_measure_of_clicks_tells_a_cut_from_a_tone():
    track = Track(0.2)
    track.add(Voice((1,)).sound("A4", 0.2), at=0, level=0.1)
    assert sharpest_corner(track.samples) < 0.001
    assert sharpest_corner(track.samples[: track.samples[:, 0].argmax()]) > 0.09


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_audible_and_begins_and_ends_in_silence(cue):
    samples = effects.synthesise(cue.value)
    assert 0.04 < peak_of(samples) <= cue.value.peak
    assert not samples[[0, -1]].any()
    assert cue.value.sparks or sharpest_corner(samples) < 0.001  # sparks are noise


def test_no_two_cues_are_alike():
    sounds = [effects.synthesise(cue.value)[:, 0].astype(float) for cue in Cue]
    spectra = [np.fft.rfft(sound / np.linalg.norm(sound), 4 * RATE) for sound in sounds]
    likeness = [np.fft.irfft(a * b.conj()).max() for a, b in combinations(spectra, 2)]
    assert max(likeness) < 0.85


def test_x_sounds_an_octave_brighter_than_o():
    x, o = (mean_pitch(effects.synthesise(cue.value)) for cue in (Cue.PLACE_X, Cue.PLACE_O))
    assert x > 2 * o


def test_the_music_is_quiet_and_never_falls_silent(loop):
    loudness = (loop / FULL_SCALE).reshape(-1, RATE).std(axis=1)
    assert peak_of(loop) <= music.PEAK
    assert 0.01 < loudness.min() < loudness.max() < 0.05


def test_the_music_has_no_seam(loop):
    join = np.concatenate([loop[-RATE:], loop[:RATE]]) * np.hanning(2 * RATE)[:, np.newaxis]
    assert sharpest_corner(join) < 0.0005


def test_all_the_sound_fits_in_seven_megabytes(loop):
    assert loop.nbytes + sum(effects.synthesise(cue.value).nbytes for cue in Cue) < 7_000_000


@pytest.mark.slow
def test_each_opponent_has_a_track_of_its_own_that_is_quiet_and_has_no_seam():
    assert list(TRACKS) == [*(stage.character.name for stage in STAGES), "Ending"]
    assert len({piece.verses for piece in TRACKS.values()}) == len(TRACKS)
    for name, piece in TRACKS.items():
        assert all(len(tune.split()) == music.BEATS_A_CHORD for _, tune in piece.verses[0]), name
        samples = music.compose(piece)
        assert peak_of(samples) <= music.PEAK and samples.nbytes < 5_000_000
        assert 0.015 < (samples / FULL_SCALE).std() < 0.05, name
        join = np.concatenate([samples[-200:], samples[:200]]) * np.hanning(400)[:, np.newaxis]
        assert sharpest_corner(join) < 0.0005, name


@pytest.mark.slow
def test_the_music_changes_track_and_comes_back_without_a_click(tape):
    script = """
        speaker = started(0, 100)
        until(is_sounding)
        for names in (["Pip", "Aeon", "Wisp"], [""]):
            for speaker.track in names:
                speaker.update(0.005)
            record(0.5)
            until(is_sounding)
            record(2)
        speaker.close()
    """
    recording = heard(script, tape)
    assert sharpest_corner(recording) < 0.02
    for piece in (TRACKS["Wisp"], music.MAIN):  # at full volume, once it has faded in
        assert music.compose(piece)[RATE : RATE + 500].tobytes() in recording.tobytes()


def test_a_cue_reaches_the_device_unchanged_and_the_same_every_time(tape):
    script = """
        speaker = started(100, 0)
        for _ in range(2):
            speaker.play(Cue.PLACE_O)
            record(0.5)
        speaker.close()
    """
    recording = trimmed(heard(script, tape))
    expected = trimmed(effects.synthesise(Cue.PLACE_O.value))
    assert len(recording) > 2 * len(expected)
    assert np.array_equal(recording[: len(expected)], expected)
    assert np.array_equal(recording[-len(expected) :], expected)


def test_the_effects_volume_scales_a_cue_and_zero_silences_it(tape):
    script = """
        speaker = started(0, 0)
        speaker.play(Cue.WIN)
        record(0.2)
        speaker.set_volumes(25, 0)
        speaker.play(Cue.PLACE_X)
        record(0.4)
        speaker.close()
    """
    recording = trimmed(heard(script, tape))
    assert len(recording) <= len(effects.synthesise(Cue.PLACE_X.value))
    assert peak_of(recording) == pytest.approx(0.24 / 8, rel=0.05)


@pytest.mark.slow
def test_the_music_follows_its_own_volume_without_a_click(tape):
    script = """
        speaker = started(0, 0)
        for _ in range(2):
            speaker.set_volumes(0, 100)
            until(is_sounding)
            record(0.4)
            speaker.set_volumes(0, 0)
            until(lambda: not is_sounding())
        speaker.close()
    """
    recording = heard(script, tape)
    assert peak_of(recording) > 0.02
    assert sharpest_corner(recording) < 0.02


@pytest.mark.slow
def test_a_flurry_of_cues_over_the_music_neither_clips_nor_cuts_any_off(tape):
    script = """
        speaker = started(100, 100)
        until(is_sounding)
        record(0.4)
        for cue in Cue:
            if cue is not Cue.LEAVE:  # its sparks are noise, which would hide a click
                for _ in range(12):
                    speaker.play(cue)
                record(0.05)
        record(1.6)
        speaker.close()
    """
    recording = heard(script, tape)
    assert 0.4 < peak_of(recording) < 0.99
    assert sharpest_corner(recording) < 0.02


def test_a_win_is_heard_through_a_flurry(tape):
    script = """
        speaker = started(100, 0)
        for cue in [Cue.PLACE_X] * 20 + [Cue.FOCUS] * 20 + [Cue.WIN]:
            speaker.play(cue)
        record(1.0)
        speaker.close()
    """
    assert peak_of(trimmed(heard(script, tape))[RATE // 3 :]) > 0.15


def test_a_muted_speaker_opens_no_device(tape):
    script = """
        speaker = Speaker(muted=True)
        speaker.start()
        speaker.play(Cue.WIN)
        speaker.close()
        print(speaker.problem)
    """
    assert "--mute" in perform(script, tape)
    assert not tape.exists()


@pytest.mark.parametrize("driver", ["no such driver", "disk"])
def test_with_no_driver_or_no_device_the_game_plays_on(tmp_path, driver):
    script = """
        speaker = Speaker()
        speaker.start()
        speaker.play(Cue.WIN)
        speaker.set_volumes(50, 50)
        speaker.update(1)
        print(speaker.ready, speaker.problem)
        speaker.close()
    """
    said = perform(script, tmp_path / "absent" / "sound.raw", driver)
    assert said == "False Silent: no sound device could be opened."


def test_settings_says_why_the_game_is_silent(game, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    game.app.ui.speaker = Speaker()
    game.app.ui.speaker.start()
    game.key("f3")
    assert "no sound device" in game.text
    for row in ("effects_volume", "music_volume"):
        game.hover(row)
        assert "no sound device" in game.text


def test_closing_frees_the_device_for_the_next_speaker(tape):
    script = """
        started(100, 0).close()
        speaker = started(100, 0)
        speaker.play(Cue.TICK)
        record(0.2)
        speaker.close()
    """
    assert heard(script, tape).any()
