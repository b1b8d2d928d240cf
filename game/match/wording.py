"""The names and one-line explanations that the modes and the screens share."""

from enum import Enum, auto

from game.ai.causes import Cause
from game.ai.opponent import Level
from game.engine import Rules
from game.match.awards import Award, AwardKind
from game.match.events import Reason
from game.match.match import Match, Refusal
from game.match.party import PartyFormat

RULES = {
    Rules.INFINITE: "You keep three marks. Place a fourth, and your oldest vanishes.",
    Rules.MEMORY: "You keep three marks. Remember which is your oldest, and move it.",
    Rules.CLASSIC: "Marks stay. A full board with no line is a tie.",
}
LEVELS = {
    Level.ROOKIE: "Often forgets to block.",
    Level.CASUAL: "Usually blocks, but makes no plans.",
    Level.SHARP: "Looks two moves ahead.",
    Level.EXPERT: "Looks four moves ahead.",
    Level.PERFECT: "Never makes a mistake. You will need the first move.",
    Level.ADAPTIVE: "Keeps up with you: stronger after a win, gentler after a loss.",
}
DEALT_AGAINST_PERFECT = "With dealt first moves, nobody can beat Perfect."
PARTY_FORMATS = {PartyFormat.STAYS_ON: "Winner stays on", PartyFormat.KNOCKOUT: "Knockout"}
REFUSALS = {
    Refusal.NOT_YOUR_TURN: "It's not your turn yet.",
    Refusal.TAKEN: "That cell is taken.",
    Refusal.LEAVING: "That mark is leaving, but its cell isn't free yet.",
    Refusal.PICK_FIRST: "First pick your oldest mark.",
    Refusal.NO_OPPONENT: "Wait for your opponent to connect.",
    Refusal.OFF_SCRIPT: "In a match you could. For now, play on the star.",
    Refusal.DEALING: "Wait for the deal.",
    Refusal.RECAP: "Watch the last moves first.",
    Refusal.PAUSED: "The game is paused.",
    Refusal.WATCHING: "You are watching.",
    Refusal.NOTHING_TO_UNDO: "There is nothing to undo.",
}
STAGES = ("Final", "Semi-final", "Quarter-final")

_RULES_NAMES = {Rules.INFINITE: "Infinite", Rules.MEMORY: "Memory", Rules.CLASSIC: "Classic"}
_RULES_IN_FULL = {
    Rules.INFINITE: "Three in a row wins. You keep three marks: place a fourth, and your oldest "
    "vanishes first. It blinks to warn you.",
    Rules.MEMORY: "Three in a row wins. You keep three marks: after that, pick your oldest and "
    "move it. Nothing shows which one it is.",
    Rules.CLASSIC: "Three in a row wins. Marks stay, and a full board with no line is a tie.",
}
_LEVEL_NAMES = {
    Level.ROOKIE: "Rookie",
    Level.CASUAL: "Casual",
    Level.SHARP: "Sharp",
    Level.EXPERT: "Expert",
    Level.PERFECT: "Perfect",
    Level.ADAPTIVE: "Adaptive",
}
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


class Won(Enum):
    ROUND = auto()
    MATCH = auto()
    STAGE = auto()  # one match of a knockout
    PARTY = auto()


# Each is said of someone else, and then to the player.
_WINS = {
    Won.ROUND: ("{name} wins", "You win"),
    Won.MATCH: ("{name} wins the match", "You win the match"),
    Won.STAGE: ("{name} goes through", "You go through"),
    Won.PARTY: ("{name} wins the party", "You win the party"),
}
_LOSSES: dict[Cause | Reason, tuple[str, str]] = {
    Cause.MISSED_WIN: ("{name} missed a win.", "You missed a win."),
    Cause.BLOCKER_LEFT: ("{name}'s blocker had to leave.", "Your blocker had to leave."),
    Cause.DOUBLE_THREAT: ("{name} couldn't block two lines.", "You couldn't block two lines."),
    Cause.MISSED_BLOCK: ("{name} missed the block.", "You missed the block."),
    Reason.RESIGNED: ("{name} gave up.", "You gave up."),
    Reason.LEFT: ("{name} left the round.", "You left the round."),
    Reason.TIME: ("{name} ran out of time.", "You ran out of time."),
    Reason.SLIPS: ("{name} slipped once too often.", "You slipped once too often."),
}


def wins(name: str, is_you: bool, what: Won) -> str:
    return _WINS[what][is_you].format(name=name)


def why_lost(why: Cause | Reason, name: str, is_you: bool) -> str:
    return _LOSSES[why][is_you].format(name=name)


def skipped(name: str, by: str | None) -> str:
    return f"{by} skipped {name}." if by else f"{name} was skipped."


def award(earned: Award) -> tuple[str, str]:
    """Its title, and what it is for."""
    count = earned.count
    match earned.kind:
        case AwardKind.BEST_TRAP:
            return "Best Trap", f"Forced a win in {count} moves"
        case AwardKind.GREAT_ESCAPE:
            return "Great Escape", "Was about to lose, and won"
        case AwardKind.IRON_MEMORY:
            return "Iron Memory", f"{count} picks, and no slip"
        case AwardKind.BEST_GUESSER:
            return "Best Guesser", f"Picked {count} winners"


def rules_name(rules: Rules) -> str:
    return _RULES_NAMES[rules]


def rules_in_full(rules: Rules) -> str:
    return _RULES_IN_FULL[rules]


def taking_over(own: int, theirs: int) -> str:
    return f"You take over a match that has begun. You have {own}, and your opponent {theirs}."


def level_name(level: Level) -> str:
    return _LEVEL_NAMES[level]


def ordinal(place: int) -> str:
    return _ORDINALS[place - 1]


def in_line(place: int) -> str:
    return "You play the winner." if place == 1 else f"You are number {place} in line."


def slip(match: Match) -> str:
    """What to tell the mover, who has just slipped."""
    if match.slips[match.to_move] + 1 == match.slip_limit:
        return "A slip: that isn't your oldest mark. One more loses."
    return "A slip: that isn't your oldest mark. Pick again."


def match_length(first_to: int | None) -> str:
    return f"First to {first_to}" if first_to else "Endless"
