"""What Records says about a rivalry."""

from game.match.names import DEFAULT_NAMES
from game.match.records.rivalries import Ledger
from game.match.records.stored_round import Competitor

NAMELESS = "Someone"  # shown for an empty name

# Each for one round, for rounds, for one match and for matches.
_LEADS = (
    "{first} leads {second} by 1 round to {lost:,}.",
    "{first} leads {second} by {won:,} rounds to {lost:,}.",
    "{first} leads {second} by 1 match to {lost:,}.",
    "{first} leads {second} by {won:,} matches to {lost:,}.",
)
_YOU_LEAD = (
    "You lead {second} by 1 round to {lost:,}.",
    "You lead {second} by {won:,} rounds to {lost:,}.",
    "You lead {second} by 1 match to {lost:,}.",
    "You lead {second} by {won:,} matches to {lost:,}.",
)
_LEADS_YOU = (
    "{first} leads you by 1 round to {lost:,}.",
    "{first} leads you by {won:,} rounds to {lost:,}.",
    "{first} leads you by 1 match to {lost:,}.",
    "{first} leads you by {won:,} matches to {lost:,}.",
)
_LEVEL = (
    "{first} and {second} are level, at 1 round each.",
    "{first} and {second} are level, at {won:,} rounds each.",
    "{first} and {second} are level, at 1 match each.",
    "{first} and {second} are level, at {won:,} matches each.",
)
_YOU_ARE_LEVEL = (
    "You and {second} are level, at 1 round each.",
    "You and {second} are level, at {won:,} rounds each.",
    "You and {second} are level, at 1 match each.",
    "You and {second} are level, at {won:,} matches each.",
)


def who_leads(
    ledger: Ledger, first: Competitor, second: Competitor, reader: Competitor | None = None
) -> str:
    """Empty for two who have never met. A `reader` who has chosen no name is "you"."""
    tally = ledger.between(first, second)
    you = reader if reader and reader.name in DEFAULT_NAMES else None
    won, lost = tally.lead
    if not tally.rounds:
        return ""
    if won < lost or (won == lost and second == you):
        return who_leads(ledger, second, first, reader)
    if won == lost:
        forms = _YOU_ARE_LEVEL if first == you else _LEVEL
    else:
        forms = _YOU_LEAD if first == you else _LEADS_YOU if second == you else _LEADS
    sentence = forms[2 * bool(tally.matches) + (won != 1)]
    return sentence.format(first=first.name, second=second.name, won=won, lost=lost)
