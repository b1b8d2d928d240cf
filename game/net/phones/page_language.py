"""Puts the page's own files into a phone's language."""

import html
import json
import re

from game.i18n import _, best_language, language, language_names

# A line of the table in words.js.
WORD = re.compile(r'^(?P<start>  (?P<key>\w+): )(?P<text>".*"),', re.MULTILINE)
_NO_SCRIPT = re.compile("(?<=<noscript>).*(?=</noscript>)")
_BLANK = re.compile(r"\{\w*\}")
_CYRILLIC = re.compile("[\u0400-\u04ff]")


def browser_language(accept_language: str) -> str | None:
    """The first of the browser's languages that the game has. Browsers list the best first."""
    return best_language(each.partition(";")[0] for each in accept_language.split(","))


def translate_page(page: str) -> str:
    page = page.replace('<html lang="en">', f'<html lang="{language().replace("_", "-")}">')
    return _NO_SCRIPT.sub(lambda found: html.escape(_("This page needs JavaScript.")), page)


def translate_words(script: str) -> str:
    def translate(line: re.Match[str]) -> str:
        english = json.loads(line["text"])
        is_sound = set(_BLANK.findall(_(english))) <= set(_BLANK.findall(english))
        text = _(english) if is_sound else english
        return f"{line['start']}{json.dumps(text, ensure_ascii=False)},"

    return WORD.sub(translate, script)


def needs_cyrillic() -> bool:
    return bool(_CYRILLIC.search(language_names(language()).own))
