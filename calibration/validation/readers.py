"""How many whole tables are read right, and what each fallback round the finder adds to that."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from unittest.mock import patch

from calibration.validation.tables import LEVELS, SETS, table
from companion.games import load
from companion.reports.tables import differences
from companion.vision import tiles
from companion.vision.geometry import Pyramid
from companion.vision.reading import Reading

_STICKS, _PLANTS = "companion.games.matchstix.reader.", "companion.games.fairy.reader."


def _untouched(pyramid: Pyramid, *_: object) -> object:
    return pyramid.levels[0]


# For each: the set that it serves, the function that does it, and a stand-in that does nothing.
FALLBACKS: dict[str, tuple[str, str, Callable[..., Any]]] = {
    "wiping the cloth away": ("matchstix", _STICKS + "redrawing.without_cloth", _untouched),
    "dividing a run of sticks": ("matchstix", _STICKS + "alike.from_runs", lambda *_: None),
    "strokes in one ink": ("matchstix", _STICKS + "card_ink.in_one_ink", lambda _, strokes, digits: strokes),
    "motifs of the cloth": ("fairy", _PLANTS + "cloth_motifs.among", lambda _: set()),
    "bases among dice": ("fairy", _PLANTS + "lone_bases.among_dice", lambda *_: None),
    "following stalks": ("fairy", _PLANTS + "stalks.goes_on", lambda *_: False),
    "searching the whole table": ("fairy", "companion.vision.taught.sweep", lambda *_: None),
}


def reading_of(name: str, level: str, number: int) -> Reading:
    game, (picture, pack, _) = name.partition("-")[0], table(name, level, number)
    return tiles.read(picture, pack) if game == "tiles" else load(game).equipment.reader.read(picture, pack)


def outcome(name: str, level: str, number: int) -> str:
    reading, answer = reading_of(name, level, number), table(name, level, number)[2]
    return "unsure" if reading.status != "ok" else "wrong" if differences(answer, reading.table) else "right"


def _tally(name: str, levels: Iterable[str], numbers: range) -> str:
    counts = Counter(outcome(name, level, number) for level in levels for number in numbers)
    return f"{counts['right']}, {counts['unsure']}, {counts['wrong']}"


def tables(numbers: range) -> Iterator[list[str]]:
    yield ["right, unsure, wrong", *LEVELS]
    for name in SETS:
        yield [name, *(_tally(name, [level], numbers) for level in LEVELS)]


def fallbacks(numbers: range) -> Iterator[list[str]]:
    yield ["right, unsure, wrong", "with it", "without"]
    usual = {name: _tally(name, LEVELS, numbers) for name in {name for name, _, _ in FALLBACKS.values()}}
    for title, (name, function, stand_in) in FALLBACKS.items():
        with patch(function, stand_in):
            yield [f"{name}: {title}", usual[name], _tally(name, LEVELS, numbers)]
