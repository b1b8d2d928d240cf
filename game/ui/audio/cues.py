"""The things that make a sound. None carries a cell, so no sound tells the order of the marks."""

from enum import Enum, auto

from game.engine import Rules, Side
from game.match.events import Event, Lifted, Moved, Slipped, Undone
from game.match.modes.mode import Alert
from game.match.modes.view import Ending


class Cue(Enum):
    PLACE_X = auto()
    PLACE_O = auto()
    LEAVE = auto()
    LIFT = auto()
    SLIP = auto()
    REFUSE = auto()
    WIN = auto()
    LOSE = auto()
    TIE = auto()
    CHAMPION = auto()
    FOCUS = auto()
    CONFIRM = auto()
    BACK = auto()
    TICK = auto()
    UNDO = auto()
    HINT = auto()
    CONNECT = auto()
    DISCONNECT = auto()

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
