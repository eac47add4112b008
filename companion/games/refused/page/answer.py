"""Which cards lie face up."""

from companion.games.common.wording import some
from companion.games.interface.answers import Answer, Fact, Verdict, unsure
from companion.games.refused.view import look
from companion.vision.reading import Reading


def answer(reading: Reading) -> Answer:
    labels = [card["label"] for card in reading.table["cards"]]
    facts = [Fact("Cards face up", len(labels)), *(Fact(f"One is {label}", True) for label in dict.fromkeys(labels))]
    if reading.status != "ok":
        return unsure(reading.why, facts)
    return Answer([Verdict(some(len(labels), "card"), look(reading.table)["summary"])], facts)
