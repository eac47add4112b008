"""Quick answers, for each game and for dice."""

from companion.games import NAMES, load
from companion.games.common.wording import listed
from companion.games.interface.answers import Answer, Fact, Verdict, unsure
from companion.games.interface.equipment import Reader
from companion.vision import dice
from companion.vision.reading import Reading

SUBJECTS = (*NAMES, "dice")


def reader_of(subject: str) -> Reader:
    return dice if subject == "dice" else load(subject).equipment.reader


def answer(subject: str, reading: Reading) -> Answer:
    return _throw(reading) if subject == "dice" else load(subject).equipment.answer(reading)


def _throw(reading: Reading) -> Answer:
    thrown = reading.table["dice"]
    facts = [Fact(f"Dice that show {face}", thrown.count(face)) for face in range(1, 7)]
    if reading.status != "ok":
        return unsure(reading.why, facts)
    proof = [{"outline": die.outline.tolist(), "face": die.label} for die in reading.of_kind("die")]
    return Answer(
        [Verdict(listed(map(str, thrown)), f"That makes {sum(thrown)}." * (len(thrown) > 1))], facts, {"dice": proof}
    )
