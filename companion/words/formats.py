"""Lists and numbers as a language writes them. Babel is loaded when it is first needed."""

from collections.abc import Sequence
from typing import Literal

from companion.words.catalogue import ENGLISH

LIST_STYLES: dict[str, Literal["standard", "or"]] = {"": "standard", "or": "or"}


def listed(items: Sequence[str], style: str, language: str) -> str:
    if style == "commas" or len(items) < 2:
        return ", ".join(items)
    from babel.lists import format_list

    locale = "en_GB" if language == ENGLISH else language  # no comma before the last "and"
    return format_list(items, LIST_STYLES[style], locale)


def own_name(language: str) -> str:
    from babel import Locale

    return (Locale.parse(language).display_name or language).capitalize()


def decimal(number: float, spec: str, language: str) -> str:
    if language == ENGLISH:
        return format(number, spec)
    from babel.numbers import get_decimal_symbol, get_group_symbol

    signs = {".": get_decimal_symbol(language), ",": get_group_symbol(language)}
    return "".join(signs.get(sign, sign) for sign in format(number, spec))
