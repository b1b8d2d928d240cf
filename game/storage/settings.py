"""What the player has chosen, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from game.ai.opponent import Level
from game.engine import Rules
from game.match.names import DEFAULT_NAMES, name_key, unused_name
from game.match.options import KNOCKOUT_LENGTH, USUAL_LENGTH
from game.match.party import PartyFormat
from game.match.terms import Opening, Terms
from game.storage import setting_types as types

DEFAULT_KEYS: Mapping[str, str] = MappingProxyType(
    {
        "up": "w",
        "left": "a",
        "down": "s",
        "right": "d",
        "choose": "space",
        "undo": "u",
        "hint": "h",
        "overlay": "l",
        "change_mode": "m",
        "reset": "r",
        "review": "v",
        "concede": "c",
    }
)

# As pygame names them. Digits, arrows, Enter, Tab and Esc have fixed jobs.
BINDABLE_KEYS = frozenset(
    {
        *"abcdefghijklmnopqrstuvwxyz",
        *"`-=[]\\;',./",
        *("space", "home", "end", "insert", "delete", "left shift", "right shift"),
    }
)


@dataclass(frozen=True)
class Settings:
    """A new setting is one more field here: its type says how it is read and written."""

    fullscreen: types.Switch = False
    window_size: types.Size = None
    window_position: types.Place = None
    window_maximised: types.Switch = False
    effects_volume: types.Volume = 80
    music_volume: types.Volume = 60
    x_name: types.Name = DEFAULT_NAMES[0]  # also yours against the computer and online
    o_name: types.Name = DEFAULT_NAMES[1]
    players: types.Players = ()  # on the couch. With none, the two above
    party: types.PartyChoice = PartyFormat.STAYS_ON
    reduced_motion: types.Switch = False
    high_contrast: types.Switch = False
    countdown: types.Switch = True
    turn_clock: types.Seconds = 0  # 0 is no clock
    local_rules: types.RulesChoice = Rules.INFINITE
    computer_rules: types.RulesChoice = Rules.MEMORY
    online_rules: types.RulesChoice = Rules.INFINITE
    level: types.LevelChoice = Level.ADAPTIVE
    first_to: types.FirstTo = USUAL_LENGTH
    knockout_first_to: types.FirstTo = KNOCKOUT_LENGTH
    start: types.StartChoice = Opening.EMPTY
    slip_limit: types.SlipLimit = None
    tutorial_seen: types.Switch = False
    internet: types.Switch = False
    broker: types.Broker = field(default="", repr=False)  # it may hold a password
    initials: types.Initials = "AAA"
    language: types.Language = types.AUTO
    keys: Mapping[str, str] = field(default_factory=lambda: DEFAULT_KEYS)

    @property
    def couch(self) -> tuple[str, ...]:
        """Who is listed for a local match. No two have one name."""
        x, o = self.x_name, self.o_name
        return self.players or (x, unused_name([x]) if name_key(x) == name_key(o) else o)

    def terms(self, rules: Rules, party: PartyFormat | None = None) -> Terms:
        return Terms(rules, getattr(self, length_setting(party)), self.start, self.slip_limit)


def length_setting(party: PartyFormat | None) -> str:
    """A knockout has a length of its own, since it is many matches."""
    return "knockout_first_to" if party is PartyFormat.KNOCKOUT else "first_to"
