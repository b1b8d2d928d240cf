"""The names and one-line explanations that the modes and the screens share."""

from game.ai.opponent import Level
from game.engine import Rules
from game.match.events import Reason
from game.match.match import Match, Refusal
from game.match.party import PartyFormat

RULES = {
    Rules.INFINITE: "Three marks each. Your oldest blinks, then makes way.",
    Rules.MEMORY: "Nothing blinks. Remember your oldest mark, and move it.",
    Rules.CLASSIC: "Marks stay. A full board with no line is a tie.",
}
LEVELS = {
    Level.ROOKIE: "Often overlooks a threat.",
    Level.CASUAL: "Blocks most threats, but makes no plans.",
    Level.SHARP: "Looks two moves ahead.",
    Level.EXPERT: "Looks four moves ahead, and misses nothing near.",
    Level.PERFECT: "Never errs. You will need the first move.",
    Level.ADAPTIVE: "Keeps up with you: stronger after a win, gentler after a loss.",
}
DEALT_AGAINST_PERFECT = "Against Perfect, an even start can be held but not won."
WATCH_THE_RECAP = "Watch the last moves first."
PARTY_FORMATS = {PartyFormat.STAYS_ON: "Winner stays on", PartyFormat.KNOCKOUT: "Knockout"}
REFUSALS = {
    Refusal.NOT_YOUR_TURN: "It's not your turn yet.",
    Refusal.TAKEN: "That cell is taken.",
    Refusal.LEAVING: "That mark is leaving, but its cell isn't free yet.",
    Refusal.PICK_FIRST: "First pick your oldest mark.",
    Refusal.NO_OPPONENT: "Wait for your opponent to connect.",
    Refusal.OFF_SCRIPT: "In a match you could. For now, play on the star.",
    Refusal.DEALING: "Wait for the deal.",
    Refusal.NOTHING_TO_UNDO: "There is nothing to undo.",
}
FORFEITS = {
    Reason.RESIGNED: "{} resigned.",
    Reason.LEFT: "{} left in mid-round.",
    Reason.TIME: "{} ran out of time.",
    Reason.SLIPS: "{} slipped once too often.",
}
LINES = {
    (1, 2, 3): "the top row",
    (4, 5, 6): "the middle row",
    (7, 8, 9): "the bottom row",
    (1, 4, 7): "the left column",
    (2, 5, 8): "the middle column",
    (3, 6, 9): "the right column",
    (1, 5, 9): "the falling diagonal",
    (3, 5, 7): "the rising diagonal",
}


def slip(match: Match, cell: int | None = None) -> str:
    """What to tell the mover, who has just slipped."""
    if match.slips[match.to_move] + 1 == match.slip_limit:
        return "A slip: that isn't your oldest mark. One more loses."
    return "A slip: that isn't your oldest mark. Pick again."


def match_length(first_to: int | None) -> str:
    return f"First to {first_to}" if first_to else "Endless"
