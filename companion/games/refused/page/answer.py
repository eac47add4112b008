"""Which cards lie face up."""

from companion.games.common import messages as shared
from companion.games.interface.answers import Answer, Fact, Verdict, unsure
from companion.games.refused.messages import verdicts
from companion.games.refused.rules.cards import name_of
from companion.games.refused.view import look
from companion.vision.reading import Reading


def answer(reading: Reading) -> Answer:
    labels = [card["label"] for card in reading.table["cards"]]
    facts = [
        Fact(verdicts.CardsFaceUp(), len(labels)),
        *(Fact(verdicts.OneIs(name_of(label)), True) for label in dict.fromkeys(labels)),
    ]
    if reading.status != "ok":
        return unsure(reading.why, facts)
    return Answer([Verdict(shared.Cards(len(labels)), look(reading.table).summary)], facts)
