"""How many whole tables are read right, and whether the confidence is honest."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product

from calibration.validation.tables import LEVELS, SETS, table
from companion.reports.tables import differences
from companion.scripting.pictures import reader_for

_BANDS = (0, 0.5, 0.9, 0.99, 1)  # of confidence


@cache
def _judged(name: str, level: str, number: int) -> tuple[str, float, bool]:
    """The status, the confidence, and whether the table is exactly right."""
    picture, pack, answer = table(name, level, number)
    reading = reader_for(name.partition("-")[0]).read(picture, pack)
    return reading.status, reading.confidence, not differences(answer, reading.table)


def outcome(name: str, level: str, number: int) -> str:
    status, _, right = _judged(name, level, number)
    return "unsure" if status != "ok" else "right" if right else "wrong"


def tables(numbers: range) -> Iterator[list[str]]:
    yield ["right, unsure, wrong", *LEVELS]
    for name in SETS:
        tallies = (Counter(outcome(name, level, number) for number in numbers) for level in LEVELS)
        yield [name, *(f"{counts['right']}, {counts['unsure']}, {counts['wrong']}" for counts in tallies)]


def confidence(numbers: range) -> Iterator[list[str]]:
    yield ["confidence", "readings", "exactly right"]
    judged = [_judged(*which) for which in product(SETS, LEVELS, numbers)]
    for low, high in pairwise(_BANDS):
        rights = [right for status, sure, right in judged if status != "empty" and low < sure <= high]
        yield [f"{low:.0%} to {high:.0%}", str(len(rights)), str(sum(rights))]
