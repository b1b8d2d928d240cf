"""What the player has chosen, as one immutable value."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from game.ai.opponent import Level
from game.engine import Rules
from game.match.names import MAX_NAME, legible

MAX_TURN_CLOCK = 600
WINDOW_SIDES = range(100, 16_385)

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
    fullscreen: bool = False
    window_size: tuple[int, int] | None = None
    window_position: tuple[int, int] | None = None
    window_maximised: bool = False
    effects_volume: int = 80
    music_volume: int = 60
    x_name: str = "Player 1"  # also the player's name against the computer and online
    o_name: str = "Player 2"
    reduced_motion: bool = False
    high_contrast: bool = False
    countdown: bool = True
    turn_clock: int = 0  # seconds, or 0 for no clock
    local_rules: Rules = Rules.INFINITE
    computer_rules: Rules = Rules.MEMORY
    online_rules: Rules = Rules.INFINITE
    level: Level = Level.CASUAL
    first_to: int | None = None
    tutorial_seen: bool = False
    internet: bool = False
    broker: str = field(default="", repr=False)  # a URL, which may hold a password
    initials: str = "AAA"
    keys: Mapping[str, str] = field(default_factory=lambda: DEFAULT_KEYS)


def clean_name(text: str) -> str:
    """At most `MAX_NAME` printable characters, singly spaced. It may be empty."""
    return unicodedata.normalize("NFC", legible(text))[:MAX_NAME].rstrip()
