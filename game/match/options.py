"""The choices for a match, as the set-up screens and the leader's phone offer them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from game.engine import Rules
from game.i18n import _, pgettext
from game.match import wording
from game.match.party import PartyFormat
from game.match.terms import USUAL_SLIP_LIMIT, Opening, Terms

USUAL_LENGTH = 3
KNOCKOUT_LENGTH = 1  # seven matches to three would take an hour

_LENGTHS = (1, 2, 3, 5, 7, 10)
_CLOCKS = (0, 3, 5, 10, 15, 20, 30, 60)


class Option(NamedTuple):
    setting: str  # its name in `Settings`
    label: str
    values: dict[Any, str]
    current: object
    about: str = ""
    is_usual: bool = True  # it has its default value

    def target(self, value: object) -> str:
        """Names one of its values, for a command that chooses it."""
        return f"{self.setting} {list(self.values).index(value)}"

    def stepped(self, by: int) -> Any:
        """The next value or the last, going round."""
        values = list(self.values)
        return values[(values.index(self.current) + by) % len(values)]


def rules_option(rules: Rules) -> Option:
    names = {each: wording.rules_name(each) for each in Rules}
    return Option("rules", _("Rules"), names, rules, _(wording.RULES[rules]))


def length_option(terms: Terms, party: PartyFormat | None = None) -> Option:
    """A value that was set by hand, or on the command line, joins the usual ones."""
    is_knockout = party is PartyFormat.KNOCKOUT
    first_to = terms.first_to or (KNOCKOUT_LENGTH if is_knockout else None)
    lengths = [*sorted({*_LENGTHS, first_to or 1}), *[None] * (not is_knockout)]
    about = _("Win this many rounds to win the match.")
    if first_to is None:
        about = _("Play for as long as you like.")
    elif party is PartyFormat.STAYS_ON:
        about = _("Win this many rounds to win the party.")
    values = {each: wording.match_length(each) for each in lengths}
    return Option("first_to", _("Length"), values, first_to, about)


def party_option(party: PartyFormat | None, offers_duel: bool = False) -> Option:
    """None is a match for two, which the first guest starts."""
    about = {
        None: _("The first friend to join plays you."),
        PartyFormat.STAYS_ON: _("The loser goes to the back of the queue."),
        PartyFormat.KNOCKOUT: _("Lose a match, and you are out."),
    }
    values: dict[PartyFormat | None, str] = {None: _("Match for two")} if offers_duel else {}
    values |= {each: _(name) for each, name in wording.PARTY_FORMATS.items()}
    return Option("party", _("Format"), values, party, about[party])


def chosen(options: Iterable[Option], target: str) -> dict[str, Any]:
    """The setting and the value that an option's `target` names."""
    values = ((each, value) for each in options for value in each.values)
    return {each.setting: value for each, value in values if each.target(value) == target}


def more_options(terms: Terms) -> list[Option]:
    """Those that apply to the rules."""
    shown = []
    if terms.rules.marks_leave:
        starts = {Opening.EMPTY: pgettext("first moves", "Your own"), Opening.DEALT: _("Dealt")}
        about = _("Dealt: the first four moves are made for you, so no opening can be learned.")
        is_usual = terms.start is Opening.EMPTY
        shown.append(Option("start", _("First moves"), starts, terms.start, about, is_usual))
    if terms.rules.must_pick:
        limit = terms.slip_limit
        limits = {n: str(n or _("Off")) for n in (None, USUAL_SLIP_LIMIT, 2, 1, limit)}
        about = _("Picking the wrong mark this often loses the round.")
        shown.append(Option("slip_limit", _("Slip limit"), limits, limit, about, limit is None))
    return shown


def turn_clock(seconds: int) -> Option:
    # Translators: "s" is short for seconds.
    clocks = {
        n: _("{seconds} s", seconds=n) if n else _("Off") for n in sorted({*_CLOCKS, seconds})
    }
    about = _("Run out of time and you lose the round.")
    return Option("turn_clock", _("Turn clock"), clocks, seconds, about, not seconds)


def length_for(
    party: PartyFormat | None, was: PartyFormat | None, first_to: int | None
) -> int | None:
    """The length that goes with a change of format: the usual one of each follows it."""
    before, after = (
        KNOCKOUT_LENGTH if each is PartyFormat.KNOCKOUT else USUAL_LENGTH for each in (was, party)
    )
    return after if first_to == before else first_to
