"""A place on a plant, told along its stalk: a finger can follow that, and it is the same from every seat."""

from itertools import pairwise

from companion.games.fairy.messages import advice, narration
from companion.games.fairy.rules.plant import Plant, Tile
from companion.games.fairy.rules.state import State
from companion.games.fairy.view.words import name_tile
from companion.games.grid import OPPOSITE, Cell, step
from companion.words.message import Message

BESIDE = {-1: advice.LeftOf, 0: advice.StraightOn, 1: advice.RightOf}
TURNS = {-1: advice.TurnLeft(), 0: advice.GoStraight(), 1: advice.TurnRight()}


def where(state: State, owner: int, cell: Cell, tile: Tile, speaker: int | None = None) -> Message:
    """Where the tile joins the owner's plant. The `speaker` is a robot."""
    plant = state.plants[owner]
    host = _host(plant, cell, tile)
    just_laid = list(state.todays(owner))[-1:] == [host]
    return _told(plant, host, cell, name_tile(state, (owner, host), speaker), just_laid)


def where_on(plant: Plant, cell: Cell, tile: Tile) -> Message:
    """The same for a plant that is nobody's."""
    host = _host(plant, cell, tile)
    return _told(plant, host, cell, narration.TheTile(plant.tiles[host].name), just_laid=False)


def _host(plant: Plant, cell: Cell, tile: Tile) -> Cell:
    return next(step(cell, side) for side in tile.buds if (step(cell, side), OPPOSITE[side]) in plant.open_buds)


def _told(plant: Plant, host: Cell, cell: Cell, name: Message, just_laid: bool) -> Message:
    way = _way_to(plant, host)
    if len(way) == 1:
        return advice.AtItsBud(name)
    landmark = advice.JustLaid(name) if just_laid else advice.FromTheBase(name, len(way) - 1)
    only_bud = sum(at == host for at, _ in plant.open_buds) == 1
    place = advice.AtItsBud(landmark) if only_bud else BESIDE[_turn(way[-2], host, cell)](landmark)
    bends = ((before, at, after) for (before, at), (_, after) in pairwise(pairwise(way)))
    forks = tuple(TURNS[_turn(*bend)] for bend in bends if len(plant.tiles[bend[1]].buds) > 2)
    return advice.ByForks(place, forks) if forks and not just_laid else place


def _way_to(plant: Plant, goal: Cell) -> list[Cell]:
    """The shortest, from the base."""
    ways = [[cell] for cell in plant.body if plant.tiles[cell].kind == "base"]
    reached = {way[0] for way in ways}
    while (way := ways.pop(0))[-1] != goal:
        onward = [cell for cell in plant.body[way[-1]] if cell not in reached]
        reached.update(onward)
        ways += ([*way, cell] for cell in onward)
    return way


def _turn(before: Cell, at: Cell, after: Cell) -> int:
    """1 to the right, -1 to the left."""
    return (at[0] - before[0]) * (after[1] - at[1]) - (at[1] - before[1]) * (after[0] - at[0])
