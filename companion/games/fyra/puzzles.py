"""With the pile and the tiles that are on the table, find the place where a tile covers most."""

from collections import Counter
from dataclasses import replace
from random import Random

from companion.games.common.events import parse
from companion.games.engine import Json
from companion.games.fyra.hints import marks_of
from companion.games.fyra.messages import challenges, colour_names
from companion.games.fyra.rules.events import ShownCell, read_pile
from companion.games.fyra.rules.pile import Corners, Pile, Placement, house_set, matches, to_table, turns
from companion.games.fyra.view.words import describe_pile, describe_place
from companion.games.grid import Cell, turn_cell
from companion.games.interface.hints import GridMark, Hint
from companion.games.interface.puzzles import Attempt
from companion.words.message import Message

LEVELS = range(1, 4)
TILES_A_LEVEL = 4  # of a printed puzzle
CORNERS_A_LEVEL = 4  # of a pile that the family makes, beyond the first two tiles


def make(level: int, seed: int) -> Json:
    """A pile on which the tile matches all four corners in just one place."""
    rng, box = Random(f"{level} {seed}"), house_set()
    while True:
        tiles = sorted(box, key=lambda _: rng.random())
        pile = Placement(0, 0, tiles.pop(), 0).cells | Placement(2, 0, tiles.pop(), 0).cells
        for _ in range(level * TILES_A_LEVEL):
            if fits := [fit for fit in matches(pile, tiles.pop()) if fit.overlap < 4]:
                pile |= fits[int(rng.random() * len(fits))].cells
        for tile in tiles:
            if [fit.overlap for fit in matches(pile, tile)].count(4) == 1:
                return {"cells": to_table(pile)["cells"], "tile": list(tile)}


def describe(puzzle: Json) -> list[Message]:
    return [describe_pile(_pile(puzzle)), challenges.WhereFour(colour_names(puzzle["tile"]))]


def begin(level: int, seed: int) -> Attempt:
    """The table sets the puzzle, so a larger pile is a harder one."""
    return Attempt({}, challenges.SetUp(_least_corners(level)), level=level)


def follow(attempt: Attempt, table: Json) -> Attempt:
    pile, tiles = _pile(table), _tiles(table)
    attempt = replace(attempt, differences=(), asks_where=False)
    if attempt.stage == "solving" and (judged := _judged(attempt, table)):
        return judged
    fits = [fit for tile in tiles for fit in matches(pile, tile)]
    if pile and len(pile) < (least := _least_corners(attempt.level)):
        return Attempt({}, challenges.PileTooSmall(len(pile), least), level=attempt.level)
    if not fits:
        afresh = begin(attempt.level, 0)
        return afresh.with_words(challenges.NoneFits()) if pile and tiles else afresh
    fit = max(fits, key=lambda fit: fit.overlap)
    goal = challenges.MatchAllFour() if fit.overlap == 4 else challenges.CoverMost(fit.overlap)
    hint = Hint(challenges.TryTheTile(colour_names(fit.corners)), describe_place(pile, fit), marks=marks_of(fit))
    puzzle, pieces = {"cells": table["cells"], "tile": list(fit.corners)}, tuple(map("-".join, tiles))
    return Attempt(puzzle, goal, "solving", (table,), pieces, hint, level=attempt.level)


def _least_corners(level: int) -> int:
    return 8 + level * CORNERS_A_LEVEL


def _judged(attempt: Attempt, table: Json) -> Attempt | None:
    """None if no tile has been played: the table then sets a puzzle afresh."""
    was, had, pile, tiles = _pile(attempt.tables[0]), _tiles(attempt.tables[0]), _pile(table), _tiles(table)
    best, gone = max(fit.overlap for tile in had for fit in matches(was, tile)), had - tiles
    if not gone:
        return None
    if _shape(pile) == _shape(was):  # the tile is in the hand, or on four corners that look just like it
        if tiles - had:
            return None
        if best < 4:
            return attempt
        covered = {cell for tile in gone for fit in matches(pile, tile) if fit.overlap == 4 for cell in fit.cells}
        if "pointed" in table and tuple(table["pointed"]) in covered:
            return replace(attempt, stage="solved", words=challenges.Found(best))
        return replace(
            attempt, words=challenges.NotThere() if "pointed" in table else challenges.Where(), asks_where=True
        )
    fits = [fit for tile in gone for fit in matches(was, tile)]
    made = next((fit for fit in fits if _shape({**was, **fit.cells}) == _shape(pile)), None)
    if made and made.overlap == best:
        return replace(attempt, stage="solved", words=challenges.Found(best))
    words = challenges.CouldCoverMore(made.overlap, best) if made else challenges.TakeTileBack()
    return replace(attempt, words=words, differences=tuple(GridMark(cell, "lift") for cell in _new_cells(was, pile)))


def _new_cells(was: Pile, pile: Pile) -> list[Cell]:
    """Those of the pile that the earlier one lacks, when that is turned and shifted to fit best."""
    votes = Counter(
        (quarters, col - x, row - y)
        for quarters in range(4)
        for (x, y), earlier in ((turn_cell(cell, quarters), colour) for cell, colour in was.items())
        for (col, row), colour in pile.items()
        if colour == earlier
    )
    quarters, right, down = max(votes, key=votes.__getitem__, default=(0, 0, 0))
    return [cell for cell in pile if was.get(turn_cell((cell[0] - right, cell[1] - down), -quarters)) != pile[cell]]


def _pile(table: Json) -> Pile:
    return read_pile(parse(table["cells"], tuple[ShownCell, ...]))


def _tiles(table: Json) -> Counter[Corners]:
    return Counter(min(turns(tuple(tile))) for tile in table["loose"])


def _shape(pile: Pile) -> list[tuple[int, int, str]]:
    """The same however the pile lies on its grid."""

    def spelt(quarters: int) -> list[tuple[int, int, str]]:
        cells = sorted((*turn_cell(cell, quarters), colour) for cell, colour in pile.items())
        return [(col - cells[0][0], row - cells[0][1], colour) for col, row, colour in cells]

    return min(map(spelt, range(4)))
