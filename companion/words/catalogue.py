"""A message's English text, and its translations. `update` finds the texts by the three marks here."""

import gettext
import io
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

ENGLISH = "en"
LOCALES = Path(__file__).parent / "locales"  # LANGUAGE.po, read as it is, so that nothing has to be built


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
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, read(language))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(file.stem for file in LOCALES.glob("*.po"))


def read(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (LOCALES / f"{language}.po").open("rb") as file:
        translated = read_po(file, language, abort_invalid=True)
    translated.fuzzy = False  # or its header, with the rule for plurals, would be left out
    return translated


def for_pages(entry: "Message") -> bool:
    return any(file.endswith(".js") for file, _ in entry.locations)


@cache
def page_words(language: str) -> dict[str, Any]:
    """For `words.js`. The pages may not run a catalogue's rule for plurals, so they get its answers up to 199."""
    if language == ENGLISH:
        return {"texts": {}, "plurals": []}
    translated, texts = read(language), {}
    for entry in translated:
        if for_pages(entry) and entry.string and not entry.fuzzy:
            key = entry.id[0] if entry.pluralizable else entry.id
            texts[f"{entry.context}\x04{key}" if entry.context else key] = entry.string
    return {"texts": texts, "plurals": list(map(gettext.c2py(translated.plural_expr), range(200)))}
