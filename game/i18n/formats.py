"""Dates and places. Their forms are messages too, so a language needs only its one file."""

from datetime import date

from game.i18n.messages import NP_, _, pgettext

_MONTHS = (
    NP_("month, after a day", "January"),
    NP_("month, after a day", "February"),
    NP_("month, after a day", "March"),
    NP_("month, after a day", "April"),
    NP_("month, after a day", "May"),
    NP_("month, after a day", "June"),
    NP_("month, after a day", "July"),
    NP_("month, after a day", "August"),
    NP_("month, after a day", "September"),
    NP_("month, after a day", "October"),
    NP_("month, after a day", "November"),
    NP_("month, after a day", "December"),
)
_WEEKDAYS = (
    NP_("Monday, in one letter", "M"),
    NP_("Tuesday, in one letter", "T"),
    NP_("Wednesday, in one letter", "W"),
    NP_("Thursday, in one letter", "T"),
    NP_("Friday, in one letter", "F"),
    NP_("Saturday, in one letter", "S"),
    NP_("Sunday, in one letter", "S"),
)
_PLACES = {1: NP_("place", "1st"), 2: NP_("place", "2nd"), 3: NP_("place", "3rd")}


def day_and_month(day: date) -> str:
    # Translators: such as "25 December".
    return pgettext("date", "{day} {month}", day=day.day, month=_MONTHS[day.month - 1])


def full_date(day: date) -> str:
    year, month, of_month = f"{day:%Y %m %d}".split()
    # Translators: a date in digits, such as 2026-12-25.
    return pgettext("date", "{year}-{month}-{day}", year=year, month=month, day=of_month)


def weekday_initial(day: date) -> str:
    return _(_WEEKDAYS[day.weekday()])


def ordinal(place: int) -> str:
    """A place in a ranking, up to the 20th."""
    # Translators: from 4th on. Like 1st to 3rd, it is a place and not a person, so has no gender.
    return _(_PLACES[place]) if place in _PLACES else pgettext("place", "{place}th", place=place)
