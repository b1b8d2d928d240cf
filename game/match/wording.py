"""The names and one-line explanations that the modes and the screens share."""

from collections.abc import Mapping
from enum import Enum, auto

from game.ai.causes import Cause, cause_of
from game.ai.helper import Stop
from game.ai.opponent import Level
from game.engine import Rules, Side
from game.i18n import N_, NP_, _, ngettext
from game.match.awards import Award, AwardKind
from game.match.events import Reason, RoundOver
from game.match.match import Match, Refusal
from game.match.party import PartyFormat

RULES = {
    Rules.INFINITE: N_("You keep three marks. Place a fourth, and your oldest vanishes."),
    Rules.MEMORY: N_("You keep three marks. Remember which is your oldest, and move it."),
    Rules.CLASSIC: N_("Marks stay. A full board with no line is a tie."),
}
LEVELS = {
    Level.ROOKIE: N_("Often forgets to block."),
    Level.CASUAL: N_("Usually blocks, but makes no plans."),
    Level.SHARP: N_("Looks two moves ahead."),
    Level.EXPERT: N_("Looks four moves ahead."),
    Level.PERFECT: N_("Never makes a mistake. You will need the first move."),
    Level.ADAPTIVE: N_("Keeps up with you: stronger after a win, gentler after a loss."),
}
DEALT_AGAINST_PERFECT = N_("With dealt first moves, nobody can beat Perfect.")
HELPER = N_("The helper warns a player before a bad move. It helps more after each lost round.")
PARTY_FORMATS = {PartyFormat.STAYS_ON: N_("Winner stays on"), PartyFormat.KNOCKOUT: N_("Knockout")}
REFUSALS = {
    Refusal.NOT_YOUR_TURN: N_("It's not your turn yet."),
    Refusal.TAKEN: N_("That cell is taken."),
    Refusal.LEAVING: N_("That mark is leaving, but its cell isn't free yet."),
    Refusal.PICK_FIRST: N_("First pick your oldest mark."),
    Refusal.NO_CONNECTION: N_("There is no connection to the host."),
    Refusal.OFF_SCRIPT: N_("That move is allowed, but for now play on the star."),
    Refusal.DEALING: N_("Wait for the deal."),
    Refusal.RECAP: N_("Watch the last moves first."),
    Refusal.PAUSED: N_("The game is paused."),
    Refusal.WATCHING: N_("You are watching."),
    Refusal.NOTHING_TO_UNDO: N_("There is nothing to undo."),
}
STAGES = (N_("Final"), N_("Semi-final"), N_("Quarter-final"))

_RULES_NAMES = {
    Rules.INFINITE: NP_("rules", "Infinite"),
    Rules.MEMORY: NP_("rules", "Memory"),
    Rules.CLASSIC: NP_("rules", "Classic"),
}
_RULES_IN_FULL = {
    Rules.INFINITE: N_(
        "Three in a row wins. You keep three marks: place a fourth, and your oldest "
        "vanishes first. It blinks to warn you, and you can't play on it."
    ),
    Rules.MEMORY: N_(
        "Three in a row wins. You keep three marks: after that, pick your oldest and "
        "move it. Nothing shows which one it is."
    ),
    Rules.CLASSIC: N_("Three in a row wins. Marks stay, and a full board with no line is a tie."),
}
LEVEL_NAMES = {
    Level.ROOKIE: NP_("level", "Rookie"),
    Level.CASUAL: NP_("level", "Casual"),
    Level.SHARP: NP_("level", "Sharp"),
    Level.EXPERT: NP_("level", "Expert"),
    Level.PERFECT: NP_("level", "Perfect"),
    Level.ADAPTIVE: NP_("level", "Adaptive"),
}


class Won(Enum):
    ROUND = auto()
    MATCH = auto()
    STAGE = auto()  # one match of a knockout
    PARTY = auto()


# Each is said of someone else, and then to the player.
_WINS = {
    Won.ROUND: (N_("{name} wins"), N_("You win")),
    Won.MATCH: (N_("{name} wins the match"), N_("You win the match")),
    Won.STAGE: (N_("{name} goes through"), N_("You go through")),
    Won.PARTY: (N_("{name} wins the party"), N_("You win the party")),
}
_LOSSES: dict[Cause | Reason, tuple[str, str]] = {
    Cause.MISSED_WIN: (N_("{name} missed a win."), N_("You missed a win.")),
    Cause.BLOCKER_LEFT: (
        N_("{name}'s blocking mark had to leave."),
        N_("Your blocking mark had to leave."),
    ),
    Cause.WRONG_LINE: (
        N_("{name} blocked the wrong line: its oldest mark was leaving."),
        N_("You blocked the wrong line: its oldest mark was leaving."),
    ),
    Cause.DOUBLE_THREAT: (
        N_("{name} couldn't block two lines at once."),
        N_("You couldn't block two lines at once."),
    ),
    Cause.MISSED_BLOCK: (N_("{name} missed the block."), N_("You missed the block.")),
    Reason.RESIGNED: (N_("{name} gave up."), N_("You gave up.")),
    Reason.LEFT: (N_("{name} left the round."), N_("You left the round.")),
    Reason.TIME: (N_("{name} ran out of time."), N_("You ran out of time.")),
    Reason.SLIPS: (N_("{name} made too many slips."), N_("You made too many slips.")),
}


def wins(name: str, is_you: bool, what: Won) -> str:
    return _(_WINS[what][is_you], name=name)


def account(result: RoundOver, names: Mapping[Side, str], you: Side | None) -> str:
    """Why a round was lost. The board, a phone and Review all open with this."""
    assert result.winner
    loser = result.winner.other
    why = cause_of(result.round)[0] if result.reason is Reason.LINE else result.reason
    return why_lost(why, names[loser], loser is you)


def why_lost(why: Cause | Reason, name: str, is_you: bool) -> str:
    return _(_LOSSES[why][is_you], name=name)


def why_stopped(stop: Stop) -> str:
    """To the player whose move the helper has stopped."""
    if stop.threat is None:
        return _("Look again: you can make three in a row right now!")
    if stop.moves == 1:
        return _("If you play there, they can make three in a row.")
    return ngettext(
        "If you play there, they can trap you and win in {count} move.",
        "If you play there, they can trap you and win in {count} moves.",
        stop.moves,
    )


def award(earned: Award) -> tuple[str, str]:
    """Its title, and what it is for."""
    count = earned.count
    match earned.kind:
        case AwardKind.BEST_TRAP:
            return _("Best Trap"), ngettext(
                "Forced a win in {count} move", "Forced a win in {count} moves", count
            )
        case AwardKind.GREAT_ESCAPE:
            return _("Great Escape"), _("Was about to lose, and won")
        case AwardKind.BEST_DEFENCE:
            # Translators: a saving move is the only one that doesn't lose.
            return _("Best Defence"), ngettext(
                "Made {count} saving move", "Made {count} saving moves", count
            )
        case AwardKind.IRON_MEMORY:
            return _("Iron Memory"), ngettext(
                "{count} pick, and no slip", "{count} picks, and no slip", count
            )
        case AwardKind.BEST_GUESSER:
            return _("Best Guesser"), ngettext(
                "Picked {count} winner", "Picked {count} winners", count
            )


def rules_name(rules: Rules) -> str:
    return _(_RULES_NAMES[rules])


def rules_in_full(rules: Rules) -> str:
    return _(_RULES_IN_FULL[rules])


def level_name(level: Level) -> str:
    return _(LEVEL_NAMES[level])


def slip(match: Match) -> str:
    """What to tell the mover, who has just slipped."""
    if match.slips[match.to_move] + 1 == match.slip_limit:
        return N_("A slip: that isn't your oldest mark. One more loses.")
    return N_("A slip: that isn't your oldest mark. Pick again.")


def match_length(first_to: int | None) -> str:
    if first_to is None:
        return _("Endless")
    # Translators: the length of a match, which the first to win this many rounds wins.
    return ngettext("First to {count}", "First to {count}", first_to)
