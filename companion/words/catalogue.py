"""A message's English text, and its translations. `pybabel extract` finds the texts by the three marks here."""

import gettext
from functools import cache
from pathlib import Path
from typing import NamedTuple

ENGLISH = "en"
DOMAIN = "companion"
LOCALES = Path(__file__).parent / "locales"  # LANGUAGE/LC_MESSAGES/companion.mo


class Text(NamedTuple):
    singular: str
    plural: str = ""
    counted: str = ""  # the argument that chooses the plural form
    context: str = ""

    def translated(self, language: str, count: int = 1) -> str:
        catalogue = _catalogue(language)
        if self.plural:
            return catalogue.ngettext(self.singular, self.plural, abs(count))
        return catalogue.pgettext(self.context, self.singular) if self.context else catalogue.gettext(self.singular)


def N_(text: str) -> Text:
    return Text(text)


def Nn_(singular: str, plural: str, by: str = "count") -> Text:
    return Text(singular, plural, by)


def Np_(context: str, text: str) -> Text:
    """For English that is the same in two places where other languages may differ."""
    return Text(text, context=context)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [language], fallback=True)
