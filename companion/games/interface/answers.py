"""A quick answer: what one picture settles, with no game, names or set-up."""

from typing import Any

from msgspec import Struct

CANT_TELL = "Can't tell"


class Verdict(Struct):
    word: str  # shown huge
    detail: str = ""


class Fact(Struct):
    """One thing that the answer rests on, and that the family can put right."""

    label: str
    value: bool | int


class Answer(Struct):
    verdicts: list[Verdict]
    facts: list[Fact]
    proof: dict[str, Any] = {}  # for the game's own page to draw; its points are pixels of the picture
    sure: bool = True


def unsure(why: str, facts: list[Fact]) -> Answer:
    return Answer([Verdict(CANT_TELL, why)], facts, sure=False)
