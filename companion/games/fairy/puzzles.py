"""Join three given tiles to a small plant, for the most points. It takes all three."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from companion.games.common.events import parse
from companion.games.engine import Json
from companion.games.fairy.counting import tally
from companion.games.fairy.messages import advice, challenges
from companion.games.fairy.rules.events import ShownTile, read_plant
from companion.games.fairy.rules.plant import GOLDEN, Plant, Tile, from_label, house_set, seedling
from companion.games.fairy.view.places import where_on
from companion.games.grid import SIDES, Cell, turn_cell
from companion.games.interface.hints import GridMark, Hint
from companion.games.interface.puzzles import Attempt
from companion.words.message import Message

LEVELS = range(1, 4)
TILES = 3
GROWN_A_LEVEL = 2  # tiles of the plant that is set up
MOST_BUDS = 4  # which keeps the proof quick
RARE = {1: 0.6, 2: 0.3, 3: 0.3}  # by level: of the ways to lay the tiles, the most that may reach the goal
Way = tuple[tuple[Cell, Tile], ...]


def make(level: int, seed: int) -> Json:
    rng, plain = Random(f"{level} {seed}"), [t for t in house_set() if not t.is_pest and t.kind not in GOLDEN]
    while True:
        box = sorted(plain, key=lambda _: rng.random())
        plant, tiles = seedling(), box[:TILES]
        for tile in box[TILES:][: level * GROWN_A_LEVEL]:
            if places := plant.places_for(tile):
                plant = plant.with_tile(*places[int(rng.random() * len(places))])
        if not 2 <= len(plant.open_buds) <= MOST_BUDS or sum(len(tile.buds) for tile in tiles) > 2 * TILES + 1:
            continue
        whole, short = tally(plant, tiles)
        if (best := max(whole, default=0)) > short and whole[best] <= RARE[level] * whole.total():
            return {"plants": [{"tiles": plant.to_json()["tiles"]}], "tiles": [t.label for t in tiles], "points": best}


def describe(puzzle: Json) -> list[Message]:
    tiles = tuple(
        challenges.TileAt(tile.label, col, row) for (col, row), tile in _plant(puzzle["plants"][0]).tiles.items()
    )
    return [challenges.ThePlant(tiles), challenges.JoinThese(tuple(puzzle["tiles"]), puzzle["points"])]


def begin(level: int, seed: int) -> Attempt:
    puzzle = make(level, seed)
    return Attempt(puzzle, challenges.SetUp(), pieces=tuple(puzzle["tiles"]))


def follow(attempt: Attempt, table: Json) -> Attempt:
    start, goal = _rooted(_plant(attempt.puzzle["plants"][0])), attempt.puzzle["points"]
    plants = {index: _plant(shown) for index, shown in enumerate(table["plants"])}
    index = next((index for index, plant in plants.items() if start.items() <= _rooted(plant).items()), None)
    attempt = replace(attempt, differences=())
    if index is None and not plants:
        return attempt
    if index is None:
        index = max(plants, key=lambda at: len(start.items() & _rooted(plants[at]).items()))
        wrong = {cell: tile for cell, tile in start.items() if _rooted(plants[index]).get(cell) != tile}
        words: Message = challenges.NotYet(len(wrong), tuple(tile.name for tile in wrong.values()))
        marks = tuple(
            GridMark(cell, "lay", plant=index, art=tile.label) for cell, tile in _unrooted(wrong, plants[index]).items()
        )
        return replace(attempt, words=challenges.LeaveFirstTiles() if attempt.tables else words, differences=marks)
    plant, given = plants[index], Counter(min(from_label(label).turns()) for label in attempt.pieces)
    laid = Counter(min(tile.turns()) for cell, tile in _rooted(plant).items() if cell not in start)
    added = _unrooted({cell: tile for cell, tile in _rooted(plant).items() if cell not in start}, plant)
    if laid and attempt.stage == "setting":
        return replace(attempt, words=challenges.PlantFirst(), differences=_to_lift(added, index))
    attempt = replace(attempt, stage="solving", tables=(table,), hint=None)
    if laid - given or plant.cut_off:
        stray = [cell for cell, tile in added.items() if min(tile.turns()) in laid - given or cell in plant.cut_off]
        return replace(attempt, words=challenges.OnlyThree(), differences=_to_lift(stray, index))
    if plant.points >= goal:
        return replace(attempt, stage="solved", words=challenges.Solved(goal))
    way = next((way for way, points in _ways(plant, list((given - laid).elements())) if points >= goal), None)
    if way is None:
        hint = Hint(challenges.TileMisplaced(), challenges.TakeNewTilesOff())
        so_far = challenges.OutOfReach(plant.points, goal)
        return replace(attempt, words=so_far, hint=hint)
    (cell, tile), left = way[0], TILES - laid.total()
    marks = (GridMark(cell, "lay", plant=index, art=tile.label),)
    words = challenges.TilesToGo(left) if laid else challenges.Ready(goal)
    move = advice.LayThere(tile.name, where_on(plant, cell, tile))
    return replace(attempt, words=words, hint=Hint(challenges.TryKind(tile.name), move, (), marks))


def _to_lift(cells: Iterable[Cell], plant: int) -> tuple[GridMark, ...]:
    return tuple(GridMark(cell, "lift", plant=plant) for cell in cells)


def _ways(plant: Plant, tiles: Sequence[Tile]) -> Iterator[tuple[Way, int]]:
    """Every way to lay some of the tiles, with the points that it gives."""
    seen = set[frozenset[tuple[Cell, Tile]]]()
    waiting: list[tuple[Plant, tuple[Tile, ...], Way]] = [(plant, tuple(tiles), ())]
    while waiting:
        grown, left, way = waiting.pop()
        yield way, grown.points
        for at, tile in enumerate(left):
            for place in grown.places_for(tile):
                if (laid := frozenset((*way, place))) not in seen:
                    seen.add(laid)
                    waiting.append((grown.with_tile(*place), left[:at] + left[at + 1 :], (*way, place)))


def _plant(shown: Json) -> Plant:
    return read_plant(parse(shown["tiles"], tuple[ShownTile, ...]))


def _rooted(plant: Plant) -> dict[Cell, Tile]:
    """With the base at the origin, and its bud to the north."""
    (left, top), quarters = _root(plant)
    return {turn_cell((col - left, row - top), -quarters): t.turned(-quarters) for (col, row), t in plant.tiles.items()}


def _unrooted(tiles: Mapping[Cell, Tile], plant: Plant) -> dict[Cell, Tile]:
    """Back on this plant's own grid."""
    (left, top), quarters = _root(plant)
    turned = ((turn_cell(cell, quarters), tile.turned(quarters)) for cell, tile in tiles.items())
    return {(col + left, row + top): tile for (col, row), tile in turned}


def _root(plant: Plant) -> tuple[Cell, int]:
    cell, base = next((cell, tile) for cell, tile in plant.tiles.items() if tile.kind == "base")
    return cell, SIDES.index(base.buds[0])
