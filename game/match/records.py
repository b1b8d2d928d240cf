"""What Records calls the players, and what it says about a rivalry or an unfinished game."""

from typing import NamedTuple

from game.ai.opponent import Level
from game.i18n import N_, _, ngettext, pgettext
from game.match import wording
from game.match.faces import Face
from game.match.names import chosen, name_key, number_in, numbered_name
from game.match.recording import SavedGame

# Translators: stands alone on the player's card, and is never put into a sentence.
YOU = N_("You")


class Competitor(NamedTuple):
    """A person or one of the computer's levels. With no field set, someone who is not known."""

    name: str = ""
    number: int = 0  # of a person who gave no name
    level: Level | None = None
    face: Face | None = None  # the one that is remembered with the name

    @classmethod
    def called(cls, recorded_name: str) -> "Competitor":
        return cls(chosen(recorded_name), number_in(recorded_name))

    @property
    def recorded_name(self) -> str:
        return numbered_name(self.number) if self.number else self.name

    @property
    def key(self) -> str:
        return name_key(self.recorded_name)

    @property
    def label(self) -> str:
        """Still to be translated, where the game chose it."""
        if self.level:
            return wording.LEVEL_NAMES[self.level]
        if self.number:
            return N_("Player {number}", number=self.number)
        # Translators: in place of a name that was removed from Records.
        return self.name or N_("Someone")


class ScoreCard(NamedTuple):
    rounds_won: int = 0
    rounds_lost: int = 0
    ties: int = 0
    matches_won: int = 0
    matches_lost: int = 0

    @property
    def rounds(self) -> int:
        return self.rounds_won + self.rounds_lost + self.ties

    @property
    def matches(self) -> int:
        return self.matches_won + self.matches_lost

    @property
    def lead(self) -> tuple[int, int]:
        """Won and lost, as a rivalry is told: in matches once there is one, and else in rounds."""
        if self.matches:
            return self.matches_won, self.matches_lost
        return self.rounds_won, self.rounds_lost


def describe_run(stage: int, points: int | None) -> str:
    if points is None:
        return _("Stage {number}", number=stage)
    return ngettext(
        "Stage {stage}, {count:,} point", "Stage {stage}, {count:,} points", points, stage=stage
    )


def describe_save(saved: SavedGame) -> str:
    """Who plays, and how it stands."""
    if saved.arcade:
        parts = [_("Arcade"), describe_run(saved.arcade.stage, saved.arcade.score)]
        return " · ".join(filter(None, (chosen(saved.owner), *parts)))
    rules, (x, o) = wording.rules_name(saved.snapshot.round.rules), saved.snapshot.score
    who, party = pgettext("kind of match", "Local"), ""
    if saved.level:
        # Translators: {level} is the computer's level, such as Rookie, used as its name.
        who = _("Against {level}", level=wording.level_name(saved.level))
    elif saved.table and (saved.is_party or any(each.name for each in saved.table.seats)):
        first, second = (each.label for each in saved.table.seats)
        who = _("{first} and {second}", first=first, second=second)
    if saved.table and saved.is_party:
        party = ngettext("A party of {count}", "A party of {count}", len(saved.table.players))
    score = pgettext("score", "{x} to {o}", x=x, o=o) if (x or o) and not party else ""
    return " · ".join(filter(None, (party or chosen(saved.owner), who, rules, score)))


def who_leads(tally: ScoreCard, first: Competitor, second: Competitor, is_you: bool = False) -> str:
    """From `first`'s results, who may be the reader. Empty for two who have never met."""
    if not tally.rounds:
        return ""
    (won, lost), you_lead, you_trail = tally.lead, is_you, False
    if won < lost:
        won, lost, first, second, you_lead, you_trail = lost, won, second, first, False, is_you
    blanks = {"first": first.label, "second": second.label, "lost": lost}
    match won == lost, you_lead, you_trail, bool(tally.matches):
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
