"""The things that make a sound. None carries a cell, so no sound tells the order of the marks."""

from enum import Enum

from game.engine import Rules, Side
from game.match.events import Event, Lifted, Moved, Slipped, Undone
from game.match.modes.mode import Alert
from game.match.modes.view import Ending
from game.ui.audio.effects import BELL, BLADE, BRASS, BUBBLE, REED, WOOD, Phrase


class Cue(Enum):
    """They share the music's key, so that none clashes with it."""

    # X is two quick, bright strokes. O is one low, round swoop.
    PLACE_X = Phrase(BLADE, "A4 E5", 0.24, length=0.16, step=0.055, bend=1.5)
    PLACE_O = Phrase(BUBBLE, "E4", 0.24, length=0.24, bend=-7)
    LEAVE = Phrase(WOOD, "E7 C7 A6 E6", 0.07, length=0.06, step=0.045, sparks=True)
    LIFT = Phrase(BUBBLE, "A5", 0.12, length=0.14, bend=-9)
    SLIP = Phrase(REED, "F4 E4 F4 E4", 0.16, length=0.07, step=0.06)
    REFUSE = Phrase(REED, "A3 A3", 0.16, length=0.08, step=0.1, bend=1)
    WIN = Phrase(BRASS, ". C5 E5 G5 E5+G5+C6", 0.3, length=0.55, step=0.1, echo=0.15)
    LOSE = Phrase(BRASS, ". E4 D4 C4 E3+A3", 0.22, length=0.55, step=0.15)
    TIE = Phrase(BELL, ". D5+G4 D5+G4", 0.2, length=0.45, step=0.17)
    CHAMPION = Phrase(
        BRASS, ". G4 C5 E5 G5 . F5+A5 . G5+B5 . C4+E5+G5+C6", 0.32, 0.7, step=0.11, echo=0.22
    )
    FOCUS = Phrase(WOOD, "E6", 0.05, length=0.05)
    CONFIRM = Phrase(BELL, "E5 A5", 0.13, length=0.16, step=0.055)
    BACK = Phrase(BELL, "E5 A4", 0.12, length=0.16, step=0.055)
    TICK = Phrase(WOOD, "A5", 0.13, length=0.07)
    UNDO = Phrase(BUBBLE, "G4 D4", 0.15, length=0.12, step=0.07, bend=6)
    HINT = Phrase(BELL, "A5 D6 E6", 0.13, length=0.28, step=0.06, echo=0.12)
    CONNECT = Phrase(BELL, "A4 E5 A5", 0.22, length=0.4, step=0.1, echo=0.14)
    DISCONNECT = Phrase(REED, "A4 E4 A3", 0.2, length=0.25, step=0.13)

    @property
    def is_news(self) -> bool:
        """Whether it must be heard even through a flurry of other cues."""
        return self in (Cue.WIN, Cue.LOSE, Cue.TIE, Cue.CHAMPION, Cue.CONNECT, Cue.DISCONNECT)


ENDING_CUES = {
    Ending.WON: Cue.WIN,
    Ending.CHAMPION: Cue.CHAMPION,
    Ending.LOST: Cue.LOSE,
    Ending.TIE: Cue.TIE,
}
ALERT_CUES = {
    Alert.CONNECTED: Cue.CONNECT,
    Alert.DISCONNECTED: Cue.DISCONNECT,
    Alert.OFFER: Cue.HINT,
}
_EVENT_CUES: dict[type[Event], Cue] = {Lifted: Cue.LIFT, Slipped: Cue.SLIP, Undone: Cue.UNDO}


def cues_for(event: Event, rules: Rules) -> list[Cue]:
    if isinstance(event, Moved):
        placed = Cue.PLACE_X if event.side is Side.X else Cue.PLACE_O
        return [placed, Cue.LEAVE] if event.vacated and rules.shows_oldest else [placed]
    return [cue] if (cue := _EVENT_CUES.get(type(event))) else []
