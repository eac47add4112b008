"""Count colours."""

from companion.games.common.wording import listed
from companion.games.fyra.rules.pile import COLOURS
from companion.games.fyra.view import describe_counts
from companion.games.interface.answers import Answer, Fact, Verdict, unsure
from companion.vision.reading import Reading


def answer(reading: Reading) -> Answer:
    counts = reading.table["counts"]
    facts = [Fact(colour.capitalize(), counts[colour]) for colour in COLOURS]
    if reading.status != "ok":
        return unsure(reading.why, facts)
    leaders = [colour for colour in COLOURS if counts[colour] == min(counts.values())]
    word = f"{listed(leaders).capitalize()} {'leads' if len(leaders) == 1 else 'lead'}"
    cells = [cell for cell in reading.pieces if cell.grid == 0]
    colours = [
        {"colour": colour, "count": counts[colour], "cells": [c.outline.tolist() for c in cells if c.label == colour]}
        for colour in COLOURS
    ]
    return Answer([Verdict(word, f"{describe_counts(counts)} Fewest is best.")], facts, {"colours": colours})
