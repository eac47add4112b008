"""Compares two tables, as `scan` gives them. A grid's origin and quarter turn are free, and so is each list's order."""

from collections.abc import Callable
from typing import Any

from companion.games.engine import Json
from companion.games.grid import turn_cell, turn_sides
from companion.games.matchstix.rules.layout import between, pattern


def differences(expected: Json, found: Json) -> list[str]:
    """The fields of `expected` that `found` has wrong."""
    return [
        field
        for field, normal in NORMAL_FORMS.items()
        if field in expected and (field not in found or normal(expected[field]) != normal(found[field]))
    ]


def places(table: Json) -> list[list[tuple[int, int]]]:
    """Where pieces lie on each of its grids."""
    if "sticks" in table:
        return [[(x, y) for stick in table["sticks"] for x, y in stick]]
    grids = [plant["tiles"] for plant in table["plants"]] if "plants" in table else [table.get("cells", [])]
    return [[(cell["col"], cell["row"]) for cell in cells] for cells in grids]


def _grid(cells: list[Json]) -> list[tuple[Any, ...]]:
    return min(_turned(cells, quarters) for quarters in range(4))


def _turned(cells: list[Json], quarters: int) -> list[tuple[Any, ...]]:
    places = [turn_cell((cell["col"], cell["row"]), quarters) for cell in cells]
    left, top = min(places, default=(0, 0))
    names = [cell.get("colour") or cell.get("label") or cell["kind"] for cell in cells]
    buds = [turn_sides(cell.get("buds", ""), quarters) for cell in cells]
    return sorted((col - left, row - top, *rest) for (col, row), *rest in zip(places, names, buds, strict=True))


def _sticks(sticks: list[Any]) -> tuple[Any, ...]:
    return tuple(pattern([between(tuple(start), tuple(end)) for start, end in sticks])) if sticks else ()


def _card(card: Json) -> Any:
    return (card["label"], card.get("player", -1)) if "label" in card else (_sticks(card["sticks"]), card["matches"])


NORMAL_FORMS: dict[str, Callable[[Any], Any]] = {
    "cells": _grid,
    "counts": dict,
    "sticks": _sticks,
    "spare": int,
    "cards": lambda cards: sorted(map(_card, cards)),
    "plants": lambda plants: sorted((_grid(plant["tiles"]), plant["points"], plant["thorns"]) for plant in plants),
    "dice": sorted,
}
