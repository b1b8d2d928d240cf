"""The arcade's ten opponents: what each is called, and what it says in each mood."""

from enum import Enum
from typing import NamedTuple


class Mood(Enum):
    """How the round is going for an opponent. Its face has a layer of each name."""

    CALM = "calm"
    WORRIED = "worried"
    SMUG = "smug"
    GLEEFUL = "gleeful"
    BEATEN = "beaten"


class Character(NamedTuple):
    name: str
    greeting: str
    calm: str
    worried: str
    smug: str
    gleeful: str
    beaten: str

    def line(self, mood: Mood) -> str:
        return str(getattr(self, mood.value))


PIP = Character(
    "Pip",
    greeting="I sprouted this morning!",
    calm="Am I the round one?",
    worried="Is that bad? That looks bad.",
    smug="Ooh, I'm growing on you.",
    gleeful="I won? I won!",
    beaten="I need watering.",
)
GUPPY = Character(
    "Guppy",
    greeting="Hello! Have we met? Hello!",
    calm="Nice board. Is it new?",
    worried="I'm out of my depth.",
    smug="Oh, you forget things too?",
    gleeful="Hooray! What for?",
    beaten="I'll never forget th... Hello!",
)
RIVET = Character(
    "Rivet",
    greeting="I have read half the manual.",
    calm="Computing. Please hold.",
    worried="Warning. Warning.",
    smug="User error detected.",
    gleeful="Ha. Ha. Ha. End of laugh.",
    beaten="Is this under warranty?",
)
JINX = Character(
    "Jinx",
    greeting="I knock things off boards.",
    calm="Which came first, again?",
    worried="Get off my tail.",
    smug="Bad luck. That was me.",
    gleeful="I have nine lives. You?",
    beaten="I meant to do that.",
)
TORO = Character(
    "Toro",
    greeting="I only run in straight lines.",
    calm="Go on. Wave the cape.",
    worried="Stand still, will you!",
    smug="Now I charge.",
    gleeful="Trampled!",
    beaten="Who put that wall there?",
)
WISP = Character(
    "Wisp",
    greeting="I was somebody's oldest mark.",
    calm="We all fade in the end.",
    worried="You can see through me?",
    smug="That move will haunt you.",
    gleeful="Boo.",
    beaten="Not again...",
)
SAGE = Character(
    "Sage",
    greeting="I stayed up all night for this.",
    calm="Show your working.",
    worried="Who taught you that? Who?",
    smug="A common mistake.",
    gleeful="Class dismissed.",
    beaten="Full marks. How vexing.",
)
TUSK = Character(
    "Tusk",
    greeting="One of us never forgets.",
    calm="I recall every move.",
    worried="Was that a mouse?",
    smug="I shall remember that one.",
    gleeful="Sound the trumpet!",
    beaten="Let us forget this.",
)
MARROW = Character(
    "Marrow",
    greeting="One wrong move is all I ask.",
    calm="I can wait. I have waited.",
    worried="I feel it in my bones.",
    smug="There it was.",
    gleeful="Kneel.",
    beaten="Take the crown. It itches.",
)
AEON = Character(
    "Aeon",
    greeting="I have seen every game end.",
    calm="This has all happened before.",
    worried="This has not happened before.",
    smug="And so it goes round.",
    gleeful="Again. For ever.",
    beaten="So that is an ending.",
)
LAST_WORDS = "Round and round, and you found the way out."  # Aeon's, at the ending
