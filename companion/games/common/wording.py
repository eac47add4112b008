"""English for the texts that are not messages yet."""

from collections.abc import Iterable


def some(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)
