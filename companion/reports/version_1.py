"""Version 1 named each fact of a quick answer in English. A name that is not known is kept as it is."""

import re
from collections.abc import Callable
from typing import Any

from companion.games.common import messages as shared
from companion.games.fairy.messages import verdicts as fairy
from companion.games.fyra.messages import COLOUR_NAMES
from companion.games.matchstix.messages import verdicts as matchstix
from companion.games.refused.messages import verdicts as refused
from companion.games.refused.rules.cards import name_of
from companion.words.message import Message, Verbatim

_LABELS: dict[str, Callable[..., Message]] = {
    r"Dice that show (\d)": lambda face: shared.DiceThatShow(int(face)),
    r"(Red|Blue|Yellow|White)": lambda colour: shared.Label(COLOUR_NAMES[colour.lower()]),
    r"The plant: points": fairy.ThePlantsPoints,
    r"The plant: thorns": fairy.ThePlantsThorns,
    r"Plant (\d+): points": lambda number: fairy.PointsOfPlant(int(number)),
    r"Plant (\d+): thorns": lambda number: fairy.ThornsOfPlant(int(number)),
    r"The card matches": matchstix.TheCardMatches,
    r"Card (\d+), from the left matches": lambda number: matchstix.NumberedCardMatches(int(number)),
    r"Cards face up": refused.CardsFaceUp,
    r"One is (.+)": lambda label: refused.OneIs(name_of(label)),
}


def upgraded(mistake: Any) -> Any:
    """With messages for labels, as in version 2."""
    sides = ("read", "true") if mistake["type"] == "answer" else ()
    return mistake | {side: [fact | {"label": _meaning(fact["label"])} for fact in mistake[side]] for side in sides}


def _meaning(label: str) -> Message:
    for pattern, message in _LABELS.items():
        if found := re.fullmatch(pattern, label):
            return message(*found.groups())
    return Verbatim(label)
