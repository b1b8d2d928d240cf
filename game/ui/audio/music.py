"""The music's arranger, and its main piece: a minute of slow synthwave in A minor, in a loop.

That has three verses of four chords: pads and a few notes, then a pulse, then a tune. Nothing is
loud or high, and each part rests for a while, so that it can play for a long time.
"""

from itertools import cycle
from typing import NamedTuple

from game.ui.audio.synth import Samples, Track, Voice, hiss

PEAK = 0.16
BEATS_A_CHORD = 8
ECHO = 0.75  # of a beat

PAD = Voice((1, 0.42, 0.22, 0.1, 0.05), attack=1.3, release=1.3)
BASS = Voice((1, 0.5, 0.22, 0.08), attack=0.012, release=0.08, ring=0.5, damping=2)
PLUCK = Voice((1, 0.4, 0.25, 0.12, 0.06), attack=0.006, release=0.15, ring=0.17, damping=4)
LEAD = Voice((1, 0.2, 0.12), attack=0.06, release=0.5, ring=1.3, damping=0.6)
KICK = Voice((1,), attack=0.005, release=0.08, ring=0.09)


class Piece(NamedTuple):
    tempo: int  # beats a minute
    lead: Voice
    # Each chord is its bass note and then the pad's four, with the tune over it, a note to a beat.
    verses: tuple[tuple[tuple[str, str], ...], ...]
    # For each verse, by half beats: which of the pad's notes is plucked, and when the bass plays.
    arpeggios: tuple[str, ...]
    bass_lines: tuple[str, ...]
    drum_chords: range


_VERSES = (
    (
        ("A2 G3 C4 E4 B4", ""),
        ("F2 A3 C4 E4 G4", ""),
        ("C2 G3 D4 E4 G4", ""),
        ("G2 G3 B3 D4 A4", ""),
    ),
    (
        ("A2 G3 C4 E4 A4", ""),
        ("F2 A3 C4 E4 G4", ""),
        ("D2 A3 C4 F4 A4", ""),
        ("E2 G3 B3 D4 G4", ". . . . . . B4 D5"),
    ),
    (
        ("F2 A3 C4 E4 A4", "E5 . . C5 A4 . . ."),
        ("G2 G3 B3 D4 G4", "D5 . . E5 B4 . . ."),
        ("A2 A3 C4 E4 G4", "C5 . . E5 G5 . E5 ."),
        ("E2 G3 B3 D4 A4", "D5 . . . B4 . . ."),
    ),
)
MAIN = Piece(
    96,
    LEAD,
    _VERSES,
    arpeggios=("0..2..3.....1...", "0.12.31.0.23.21.", "0..1..2.0..1..2."),
    bass_lines=("x.......", "x.xx.xx.", "x..x..x."),
    drum_chords=range(4, 11),
)


def compose(piece: Piece = MAIN) -> Samples:
    """It ends where it begins."""
    beat = 60 / piece.tempo
    chords = [(verse, *chord) for verse, four in enumerate(piece.verses) for chord in four]
    track = Track(len(chords) * BEATS_A_CHORD * beat)
    pads: dict[str, list[float]] = {}  # by note, so that each of these long ones is made once
    for index, (verse, chord, tune) in enumerate(chords):
        start = index * BEATS_A_CHORD * beat
        root, *notes = chord.split()
        for note in notes:
            pads.setdefault(note, []).append(start)
        _add_bass(track, beat, start, root, piece.bass_lines[verse])
        _add_arpeggio(track, beat, start, notes, piece.arpeggios[verse])
        _add_tune(track, beat, start, tune, piece.lead)
        if index in piece.drum_chords:
            _add_drums(track, beat, start)
    for (note, starts), side in zip(pads.items(), cycle((-1, 1))):
        _add_pad(track, beat, note, starts, side)
    return track.scaled_to(PEAK)


def _add_pad(track: Track, beat: float, note: str, starts: list[float], side: int) -> None:
    """The note twice, a little out of tune and far apart, which makes it shimmer."""
    for lean in (-1, 1):
        wave = PAD.sound(note, BEATS_A_CHORD * beat + PAD.release, detune=0.05 * lean)
        for start in starts:
            track.add(wave, start - PAD.attack / 2, 0.045, pan=0.75 * lean * side)


def _add_bass(track: Track, beat: float, start: float, root: str, line: str) -> None:
    hits = [step for step, mark in enumerate(line * 2) if mark == "x"]
    for step, following in zip(hits, [*hits[1:], 2 * BEATS_A_CHORD], strict=True):
        track.add(BASS.sound(root, (following - step) * beat / 2), start + step * beat / 2, 0.13)


def _add_arpeggio(track: Track, beat: float, start: float, notes: list[str], pattern: str) -> None:
    waves = [PLUCK.sound(note, beat, detune=12) for note in notes]
    for step, mark in enumerate(pattern):
        if mark != ".":
            level = 0.05 if step % 2 else 0.07
            track.add_with_echoes(waves[int(mark)], start + step * beat / 2, level, ECHO * beat)


def _add_tune(track: Track, beat: float, start: float, tune: str, lead: Voice) -> None:
    for step, note in enumerate(tune.split()):
        if note != ".":
            track.add_with_echoes(
                lead.sound(note, 2.5 * beat), start + step * beat, 0.075, ECHO * beat
            )


def _add_drums(track: Track, beat: float, start: float) -> None:
    kick, hat = KICK.sound("A1", 0.25, bend=14), hiss(0.08, ring=0.02)
    for step in range(BEATS_A_CHORD):
        if step % 2 == 0:
            track.add(kick, start + step * beat, 0.11)
        track.add(hat, start + (step + 0.5) * beat, 0.02, pan=0.3)
