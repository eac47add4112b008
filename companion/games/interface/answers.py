"""A quick answer: what one picture settles, with no game, names or set-up."""

from typing import Literal

from msgspec import Struct, field

from companion.games.common import messages as shared
from companion.words.encoding import NO_MESSAGE
from companion.words.message import Message

Point = list[float]  # x and y, in pixels of the picture
Outline = list[Point]


class Verdict(Struct):
    word: Message  # shown huge
    detail: Message = NO_MESSAGE
    tone: Literal["", "yes", "no", "unsure"] = ""


class Fact(Struct):
    """One thing that the answer rests on, and that the family can put right."""

    label: Message
    value: bool | int


class Proof(Struct):
    """For a game's own page to draw. A game adds its fields, and names the type in `Equipment.proof_type`."""


class Answer(Struct):
    verdicts: list[Verdict]
    facts: list[Fact]
    proof: Proof = field(default_factory=Proof)
    sure: bool = True


def unsure(why: Message, facts: list[Fact], proof: Proof | None = None) -> Answer:
    return Answer([Verdict(shared.CantTell(), why, "unsure")], facts, proof or Proof(), sure=False)
