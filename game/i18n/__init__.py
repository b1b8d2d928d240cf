"""The game's languages. docs/translating.md says how a message is marked and translated."""

from game.i18n.catalogues import ENGLISH, best_language, catalogue, language_names, languages
from game.i18n.formats import day_and_month, full_date, ordinal, weekday_initial
from game.i18n.messages import (
    N_,
    NN_,
    NP_,
    Text,
    _,
    language,
    ngettext,
    number,
    pgettext,
    screen_language,
    set_screen_language,
    speaking,
    translated,
)
