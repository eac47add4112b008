"""Count colours."""

from msgspec import Struct

from companion.games.common import messages as shared
from companion.games.fyra.messages import COLOUR_NAMES, colour_names, verdicts
from companion.games.fyra.rules.pile import COLOURS
from companion.games.fyra.view.words import describe_counts
from companion.games.interface.answers import Answer, Fact, Outline, Proof, Verdict, unsure
from companion.vision.reading import Reading
from companion.words.message import sentences


class CountedColour(Struct):
    colour: str
    count: int
    cells: list[Outline]


class CountProof(Proof):
    colours: list[CountedColour]


def answer(reading: Reading) -> Answer:
    counts = reading.table["counts"]
    facts = [Fact(shared.Label(COLOUR_NAMES[colour]), counts[colour]) for colour in COLOURS]
    if reading.status != "ok":
        return unsure(reading.why, facts)
    leaders = [colour for colour in COLOURS if counts[colour] == min(counts.values())]
    word = (verdicts.Leads if len(leaders) == 1 else verdicts.ShareLead)(colour_names(leaders))
    cells = [cell for cell in reading.pieces if cell.grid == 0]
    colours = [
        CountedColour(colour, counts[colour], [cell.outline.tolist() for cell in cells if cell.label == colour])
        for colour in COLOURS
    ]
    return Answer(
        [Verdict(word, sentences(describe_counts(counts), verdicts.FewestIsBest()))], facts, CountProof(colours)
    )
