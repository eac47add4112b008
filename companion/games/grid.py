"""Square grids seen from above: `col` grows to the right and `row` downward."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

Cell = tuple[int, int]  # col, row
Node = TypeVar("Node")

SIDES = "NESW"
STEPS: dict[str, Cell] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}


def step(cell: Cell, side: str) -> Cell:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    col, row = cell
    return (col, row - 1), (col + 1, row), (col, row + 1), (col - 1, row)


def turn_cell(cell: Cell, quarters: int = 1) -> Cell:
    """Clockwise about the origin."""
    col, row = cell
    for _ in range(quarters % 4):
        col, row = -row, col
    return col, row


@lru_cache(maxsize=256)
def turn_sides(sides: str, quarters: int = 1) -> str:
    """Clockwise, and in the order NESW."""
    return "".join(side for index, side in enumerate(SIDES) if SIDES[(index - quarters) % 4] in sides)


def reading_order(cell: Cell) -> tuple[int, int]:
    return cell[1], cell[0]


def reachable(starts: Iterable[Node], links: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(starts)
    frontier = list(found)
    while frontier:
        for node in links(frontier.pop()):
            if node not in found:
                found.add(node)
                frontier.append(node)
    return found
