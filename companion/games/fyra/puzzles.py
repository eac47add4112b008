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
from companion.games.grid import turn_cell
from companion.games.interface.hints import Hint
from companion.games.interface.puzzles import Attempt
from companion.words.message import Message

LEVELS = range(1, 4)
TILES_A_LEVEL = 4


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
    return Attempt({}, challenges.SetUp(2 + level * TILES_A_LEVEL))


def follow(attempt: Attempt, table: Json) -> Attempt:
    pile, tiles = _pile(table), _tiles(table)
    if attempt.stage == "solving":
        was, had = _pile(attempt.tables[0]), _tiles(attempt.tables[0])
        fits = [fit for tile in had - tiles for fit in matches(was, tile)]
        made = next((fit for fit in fits if _shape({**was, **fit.cells}) == _shape(pile)), None)
        best = max(fit.overlap for tile in had for fit in matches(was, tile))
        if made and made.overlap == best:
            return replace(attempt, stage="solved", words=challenges.Found(best))
        if made:
            return attempt.with_words(challenges.CouldCoverMore(made.overlap, best))
        if had - tiles and _shape(pile) != _shape(was):
            return attempt.with_words(challenges.TakeTileBack())
        if had - tiles and not tiles - had:  # it is in the hand
            return attempt
    if not (fits := [fit for tile in tiles for fit in matches(pile, tile)]):
        return Attempt({}, challenges.NoneFits() if tiles else attempt.words)
    fit = max(fits, key=lambda fit: fit.overlap)
    goal = challenges.MatchAllFour() if fit.overlap == 4 else challenges.CoverMost(fit.overlap)
    hint = Hint(challenges.TryTheTile(colour_names(fit.corners)), describe_place(pile, fit), marks=marks_of(fit))
    puzzle, pieces = {"cells": table["cells"], "tile": list(fit.corners)}, tuple(map("-".join, tiles))
    return Attempt(puzzle, goal, "solving", (table,), pieces, hint)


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
