"""The pile as a grid of coloured cells, and where a tile may lie on it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from companion.games.engine import Json
from companion.games.grid import Cell, neighbours, reading_order

COLOURS = ("red", "blue", "yellow", "white")
MARKS = {"red": "cross", "blue": "square", "yellow": "dots", "white": "ring"}
CORNER_STEPS = ((0, 0), (1, 0), (1, 1), (0, 1))

Pile = Mapping[Cell, str]
Corners = tuple[str, ...]  # four colours, clockwise from the top left


@dataclass(frozen=True)
class Placement:
    col: int  # of the top left corner
    row: int
    corners: Corners  # as laid
    overlap: int

    @property
    def cells(self) -> dict[Cell, str]:
        return dict(zip(footprint((self.col, self.row)), self.corners, strict=True))

    def to_json(self) -> Json:
        return {"col": self.col, "row": self.row, "corners": list(self.corners), "overlap": self.overlap}


def footprint(spot: Cell) -> list[Cell]:
    return [(spot[0] + right, spot[1] + down) for right, down in CORNER_STEPS]


def turns(tile: Corners) -> list[Corners]:
    """The different ways in which a tile can lie."""
    return list(dict.fromkeys(tile[start:] + tile[:start] for start in range(4)))


def counts(pile: Pile) -> dict[str, int]:
    showing = Counter(pile.values())
    return {colour: showing[colour] for colour in COLOURS}


def covering_spots(pile: Pile) -> list[Cell]:
    """Every place for a tile's top left corner from which it covers some of the pile."""
    return sorted({(col - right, row - down) for col, row in pile for right, down in CORNER_STEPS}, key=reading_order)


def open_spots(pile: Pile) -> list[Cell]:
    """The places for a tile that matches nothing: beside the pile, and covering none of it."""
    rim = {beside: "" for cell in pile for beside in neighbours(cell) if beside not in pile}
    return [spot for spot in covering_spots(rim) if not any(cell in pile for cell in footprint(spot))]


def matches(pile: Pile, tile: Corners) -> list[Placement]:
    """Every match of a tile in any quarter turn, those that cover most first."""
    return _matches(pile, [tile])


def _matches(pile: Pile, tiles: Sequence[Corners]) -> list[Placement]:
    spots = [(spot, tuple(map(pile.get, footprint(spot)))) for spot in covering_spots(pile)]
    found = [
        Placement(*spot, corners, 4 - under.count(None))
        for fitting in map(_fitting, tiles)
        for spot, under in spots
        for corners in fitting.get(under, ())
    ]
    return sorted(found, key=lambda placement: -placement.overlap)


@lru_cache(maxsize=256)
def _fitting(tile: Corners) -> dict[tuple[str | None, ...], list[Corners]]:
    """For whatever may lie under its corners, the ways in which the tile matches that."""
    ways: dict[tuple[str | None, ...], list[Corners]] = {}
    for corners in turns(tile):
        for under in product(*((colour, None) for colour in corners)):
            ways.setdefault(under, []).append(corners)
    return ways


def placements(pile: Pile, hand: tuple[Corners, ...]) -> list[Placement]:
    """The legal moves of a hand: its matches or, when it has none, the places beside the pile."""
    tiles = list(dict.fromkeys(min(turns(tile)) for tile in hand))
    found = _matches(pile, tiles)
    return found or [Placement(*spot, way, 0) for spot in open_spots(pile) for tile in tiles for way in turns(tile)]


def house_set() -> list[Corners]:
    different = {min(turns(corners)) for corners in product(COLOURS, repeat=4) if len(set(corners)) > 1}
    return [*sorted(different), ("red", "blue", "yellow", "white"), ("red", "white", "yellow", "blue")]


def to_table(pile: Pile) -> Json:
    """The game's fields of a `scan` line."""
    cells = [{"col": col, "row": row, "colour": pile[col, row]} for col, row in sorted(pile, key=reading_order)]
    return {"cells": cells, "counts": counts(pile)}
