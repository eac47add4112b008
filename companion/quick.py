"""Quick answers, for each game and for dice."""

from collections.abc import Mapping

from msgspec import Struct

from companion.games import BOXED, load
from companion.games.common import messages as shared
from companion.games.interface.answers import Answer, Fact, Outline, Proof, Verdict, unsure
from companion.games.interface.equipment import Reader
from companion.vision import dice
from companion.vision.reading import Reading
from companion.words.message import NOTHING

SUBJECTS = (*BOXED, "dice")


def reader_of(subject: str) -> Reader:
    return dice if subject == "dice" else load(subject).equipment.reader


def answer(subject: str, reading: Reading, house_rules: Mapping[str, str | int] | None = None) -> Answer:
    if subject == "dice":
        return _throw(reading)
    equipment = load(subject).equipment
    by_rules = equipment.answer_by_rules
    return by_rules(reading, house_rules) if by_rules and house_rules else equipment.answer(reading)


class ProvedDie(Struct):
    outline: Outline
    face: str


class DiceProof(Proof):
    dice: list[ProvedDie]


def proof_type(subject: str) -> type[Proof]:
    return DiceProof if subject == "dice" else load(subject).equipment.proof_type


def _throw(reading: Reading) -> Answer:
    thrown = reading.table["dice"]
    facts = [Fact(shared.DiceThatShow(face), thrown.count(face)) for face in range(1, 7)]
    if reading.status != "ok":
        return unsure(reading.why, facts)
    proof = DiceProof([ProvedDie(die.outline.tolist(), die.label) for die in reading.of_kind("die")])
    total = shared.DiceTotal(sum(thrown)) if len(thrown) > 1 else NOTHING
    return Answer([Verdict(shared.Faces(tuple(thrown)), total)], facts, proof)
