"""The arcade's music tracks: one for each opponent, and one for the ending.

All keep to the white keys, as the cues do, and get their moods from the note that they rest on.
"""

from game.ui.audio.music import LEAD, Piece
from game.ui.audio.synth import Voice

WHISTLE = Voice((1, 0.06), attack=0.02, release=0.1, ring=0.3)
MARIMBA = Voice((1, 0, 0, 0.3), attack=0.005, release=0.1, ring=0.16, damping=6)
SQUARE = Voice((1, 0, 0.33, 0, 0.2, 0, 0.14), attack=0.008, release=0.06, ring=0.16)
REED = Voice((1, 0.1, 0.5, 0.05, 0.25), attack=0.03, release=0.15, ring=0.35)
HORN = Voice((1, 0.7, 0.5, 0.3, 0.2, 0.1), attack=0.03, release=0.2, ring=0.6, damping=1)
GLASS = Voice((1, 0, 0.08), attack=0.3, release=0.5, ring=1.6)
HARPSICHORD = Voice((1, 0.8, 0.5, 0.5, 0.3, 0.2), attack=0.005, release=0.1, ring=0.2, damping=2)
ORGAN = Voice((1, 0.7, 0, 0.5, 0, 0, 0, 0.25), attack=0.04, release=0.2, ring=0.9)

_CHORDS = {
    "C": "C2 G3 C4 E4 G4",
    "Dm": "D2 A3 D4 F4 A4",
    "Em": "E2 G3 B3 E4 G4",
    "F": "F2 A3 C4 F4 A4",
    "G": "G2 G3 B3 D4 G4",
    "Am": "A2 A3 C4 E4 A4",
    "Bdim": "B1 B3 D4 F4 A4",
}


def _track(tempo: int, lead: Voice, chords: str, tune: str, arpeggio: str, bass: str) -> Piece:
    """Four chords under a tune, which is barred by "|", and then the same four while it rests."""
    voiced = [_CHORDS[name] for name in chords.split()]
    sung = tuple(zip(voiced, tune.split("|"), strict=True))
    rest = tuple((chord, "") for chord in voiced)
    drums = range(8) if tempo >= 100 else range(0)
    return Piece(tempo, lead, (sung, rest), ("", arpeggio), (bass, bass), drums)


TRACKS = {
    "Pip": _track(
        104,
        WHISTLE,
        "C F C G",
        "C5 E5 G5 . E5 G5 C6 . | A5 . F5 A5 G5 . . . | E5 G5 E5 C5 D5 E5 . . | D5 . G4 B4 D5 . . .",
        "0.1.2.3.0.1.2.3.",
        "x...x...",
    ),
    "Guppy": _track(
        92,
        MARIMBA,
        "F G F C",
        "F5 A5 B5 A5 . . F5 . | G5 B5 D6 . . . . . | F5 A5 B5 A5 . . F5 . | . . E5 . . . G5 .",
        "0123....0123....",
        "x..x....",
    ),
    "Rivet": _track(
        116,
        SQUARE,
        "Dm Dm G G",
        "D5 D5 A4 D5 . D5 F5 . | D5 D5 A4 D5 . C5 A4 . "
        "| G4 G4 D5 G4 . G4 B4 . | D5 . D5 . G5 . . .",
        "0303030312121212",
        "x.x.x.x.",
    ),
    "Jinx": _track(
        108,
        REED,
        "Am Dm Am Em",
        "A4 . C5 . E5 F5 E5 . | . D5 . A4 F5 E5 D5 . | C5 . A4 . E5 . A5 . | G5 F5 E5 . B4 . . .",
        ".0.2.1.3.0.2..1.",
        "x..x..x.",
    ),
    "Toro": _track(
        126,
        HORN,
        "Em F G F",
        "E5 . . E5 F5 E5 B4 . | F5 . . F5 G5 F5 C5 . | G5 . A5 G5 F5 . D5 . | F5 G5 F5 . E5 . . .",
        "0.000.0.1.111.2.",
        "x.xxx.x.",
    ),
    "Wisp": _track(
        76,
        GLASS,
        "Am F Bdim Em",
        "E5 . A5 . B5 . . . | C6 . B5 . F5 . . . | D5 . F5 . B5 . . . | G5 . . . E5 . . .",
        "3.....2.....1...",
        "x.......",
    ),
    "Sage": _track(
        112,
        HARPSICHORD,
        "Am Dm G C",
        "A5 E5 C5 E5 A4 C5 E5 G5 | F5 D5 A4 D5 F5 A5 G5 F5 "
        "| G5 D5 B4 D5 G4 B4 D5 F5 | E5 C5 G4 C5 E5 D5 C5 B4",
        "0123210301232103",
        "x.x.x.x.",
    ),
    "Tusk": _track(
        100,
        HORN,
        "Dm C Dm Am",
        "D4 . . A3 D4 . F4 . | E4 . . C4 G3 . . . | D4 . . F4 A4 . G4 F4 | E4 . . . A3 . . .",
        "0...1...0...2.1.",
        "x...x..x",
    ),
    "Marrow": _track(
        132,
        MARIMBA,
        "Bdim Em Bdim F",
        "B4 F5 B4 F5 D5 F5 B5 . | G5 E5 B4 E5 G5 F5 E5 . "
        "| B4 F5 B4 F5 D5 F5 B5 . | A5 F5 C5 F5 B4 . B4 .",
        "0.20.20.1.31.31.",
        "xx.xx.x.",
    ),
    "Aeon": _track(
        140,
        ORGAN,
        "Am F Dm Em",
        "A4 . E5 . A5 . B5 C6 | A5 . . F5 C5 . E5 F5 | D5 . A5 . D6 . C6 A5 | B5 . . G5 E5 . B4 .",
        "0123012301233210",
        "xxxxxxxx",
    ),
    "Ending": _track(
        100,
        LEAD,
        "F G C C",
        "A4 . C5 . F5 . E5 F5 | G5 . D5 . B4 . D5 G5 | E5 . G5 . C6 . . . | G5 E5 D5 . C5 . . .",
        "0.12.31.0.23.21.",
        "x..x..x.",
    ),
}
