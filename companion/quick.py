"""Quick answers, for each game and for dice."""

from companion.games import NAMES, load
from companion.games.answers import Answer, Fact, Verdict, unsure
from companion.games.equipment import Reader
from companion.games.wording import listed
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
