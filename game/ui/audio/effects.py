"""The voices of the sound effects, and how a phrase for one becomes samples."""

from dataclasses import dataclass

from game.ui.audio.synth import Samples, Track, Voice, hiss

BLADE = Voice((1, 0.55, 0.4, 0.3, 0.22, 0.16, 0.1), ring=0.06, damping=5)
BUBBLE = Voice((1, 0.14, 0.03), attack=0.01, ring=0.09)
BELL = Voice((1, 0.3, 0, 0.16), ring=0.16, release=0.12, damping=3)
BRASS = Voice((1, 0.6, 0.4, 0.25, 0.15, 0.08), attack=0.012, ring=0.4, release=0.25, damping=1.5)
REED = Voice((1, 0, 0.35, 0, 0.15), attack=0.008, ring=0.12)
WOOD = Voice((1, 0.1, 0.2), attack=0.002, ring=0.014, release=0.015)


@dataclass(frozen=True)
class Phrase:
    """Notes at even steps. A "+" joins notes into a chord, and a "." rests."""

    voice: Voice
    notes: str
    peak: float  # as a share of full scale
    length: float  # of each note, in seconds
    step: float = 0.0
    bend: float = 0.0
    echo: float = 0.0
    sparks: bool = False


_WORKING_LEVEL = 0.15  # leaves room for notes to pile up before the phrase is scaled


def synthesise(phrase: Phrase) -> Samples:
    chords = phrase.notes.split()
    seconds = (len(chords) - 1) * phrase.step + phrase.length + 2 * phrase.echo
    track = Track(seconds + 0.002)  # so that no rounding wraps the last note round
    for index, chord in enumerate(chords):
        for note in chord.split("+") if chord != "." else ():
            wave = phrase.voice.sound(note, phrase.length, bend=phrase.bend)
            if phrase.echo:
                track.add_with_echoes(wave, index * phrase.step, _WORKING_LEVEL, phrase.echo)
            else:
                track.add(wave, index * phrase.step, _WORKING_LEVEL)
    if phrase.sparks:
        track.add(hiss(seconds, ring=seconds / 2), 0, _WORKING_LEVEL / 2)
    return track.scaled_to(phrase.peak)
