"""What Records calls the players, and what it says about a rivalry."""

from game.engine import Side
from game.i18n import N_, NP_, ngettext
from game.match.match import ModeName
from game.match.names import DEFAULT_NAMES, chosen, is_numbered
from game.match.records.rivalries import Ledger
from game.match.records.stored_round import Competitor, StoredRound
from game.match.wording import LEVEL_NAMES

_COMPUTERS = {level.value: name for level, name in LEVEL_NAMES.items()} | {"arcade": N_("Arcade")}
_ONLINE = {Side.X: NP_("player", "Host"), Side.O: NP_("player", "Guest")}


def shown_name(competitor: Competitor) -> str:
    """Still to be translated, where the game chose it."""
    name = competitor.name
    if competitor.is_computer:
        return _COMPUTERS.get(name.lower(), name)
    if is_numbered(name):
        return N_("Player {number}", number=name.split()[-1])
    # Translators: in place of a name that was removed from Records.
    return name or N_("Someone")


def shown_names(round_: StoredRound) -> list[str]:
    """X's and O's. Online, a player with no name is the host or the guest."""
    is_online = round_.mode is ModeName.ONLINE
    return [
        _ONLINE[side] if is_online and not chosen(each.name) else shown_name(each)
        for side, each in zip(Side, round_.players, strict=True)
    ]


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
    blanks = {"first": shown_name(first), "second": shown_name(second), "lost": lost}
    match won == lost, first == you, second == you, bool(tally.matches):
        case False, True, _, True:
            return ngettext(
                "You lead {second} by {count:,} match to {lost:,}.",
                "You lead {second} by {count:,} matches to {lost:,}.",
                won,
                **blanks,
            )
        case False, True, _, False:
            return ngettext(
                "You lead {second} by {count:,} round to {lost:,}.",
                "You lead {second} by {count:,} rounds to {lost:,}.",
                won,
                **blanks,
            )
        case False, _, True, True:
            return ngettext(
                "{first} leads you by {count:,} match to {lost:,}.",
                "{first} leads you by {count:,} matches to {lost:,}.",
                won,
                **blanks,
            )
        case False, _, True, False:
            return ngettext(
                "{first} leads you by {count:,} round to {lost:,}.",
                "{first} leads you by {count:,} rounds to {lost:,}.",
                won,
                **blanks,
            )
        case False, _, _, True:
            return ngettext(
                "{first} leads {second} by {count:,} match to {lost:,}.",
                "{first} leads {second} by {count:,} matches to {lost:,}.",
                won,
                **blanks,
            )
        case False, _, _, False:
            return ngettext(
                "{first} leads {second} by {count:,} round to {lost:,}.",
                "{first} leads {second} by {count:,} rounds to {lost:,}.",
                won,
                **blanks,
            )
        case True, True, _, True:
            return ngettext(
                "You and {second} are level, at {count:,} match each.",
                "You and {second} are level, at {count:,} matches each.",
                won,
                **blanks,
            )
        case True, True, _, False:
            return ngettext(
                "You and {second} are level, at {count:,} round each.",
                "You and {second} are level, at {count:,} rounds each.",
                won,
                **blanks,
            )
        case True, _, _, True:
            return ngettext(
                "{first} and {second} are level, at {count:,} match each.",
                "{first} and {second} are level, at {count:,} matches each.",
                won,
                **blanks,
            )
        case _:
            return ngettext(
                "{first} and {second} are level, at {count:,} round each.",
                "{first} and {second} are level, at {count:,} rounds each.",
                won,
                **blanks,
            )
