"""One plant on its own grid: what is joined, what it scores, and what can be pruned."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.games.engine import Json, Malformed
from companion.games.fairy.messages import KIND_NAMES, rulings
from companion.games.grid import OPPOSITE, SIDES, Cell, neighbours, reachable, reading_order, step, turn_sides
from companion.words.message import Message

GOLDEN = ("golden_leaf", "golden_thorn", "golden_flower")
PESTS = ("rot", "caterpillar")
KINDS = ("base", "stem", "leaf", "thorn", "flower", *GOLDEN, *PESTS)
POINTS = {"flower": 1, "golden_flower": 2}
THORNS = {"base": 1, "thorn": 1, "golden_thorn": 2}


@dataclass(frozen=True, order=True)
class Tile:
    kind: str
    buds: str  # sides, in the order NESW

    @property
    def label(self) -> str:
        return f"{self.kind}:{self.buds}"

    @property
    def name(self) -> Message:
        return KIND_NAMES[self.kind]

    @property
    def is_pest(self) -> bool:
        return self.kind in PESTS

    def turned(self, quarters: int) -> "Tile":
        return Tile(self.kind, turn_sides(self.buds, quarters))

    def turns(self) -> list["Tile"]:
        return [Tile(self.kind, buds) for buds in sorted({turn_sides(self.buds, quarters) for quarters in range(4)})]


@dataclass(frozen=True)
class Plant:
    """The tiles that lie on a plant's grid, pests and cut-off tiles among them."""

    tiles: Mapping[Cell, Tile]

    def with_tile(self, cell: Cell, tile: Tile) -> "Plant":
        return Plant({**self.tiles, cell: tile})

    def without(self, *cells: Cell) -> "Plant":
        return Plant({cell: tile for cell, tile in self.tiles.items() if cell not in cells})

    def joined(self, cell: Cell) -> list[Cell]:
        return [
            beyond
            for side in self.tiles[cell].buds
            if (beyond := step(cell, side)) in self.tiles and OPPOSITE[side] in self.tiles[beyond].buds
        ]

    @cached_property
    def body(self) -> Mapping[Cell, list[Cell]]:
        """The base and the plant tiles that hang on it, each with those of them that it is joined to."""
        links = {
            cell: [beyond for beyond in self.joined(cell) if not self.tiles[beyond].is_pest]
            for cell, tile in self.tiles.items()
            if not tile.is_pest
        }
        bases = [cell for cell in links if self.tiles[cell].kind == "base"]
        return {cell: links[cell] for cell in sorted(reachable(bases, links.__getitem__), key=reading_order)}

    @cached_property
    def pests(self) -> list[Cell]:
        """Those that are joined to the plant."""
        pests = sorted((cell for cell, tile in self.tiles.items() if tile.is_pest), key=reading_order)
        return [cell for cell in pests if any(host in self.body for host in self.joined(cell))]

    @cached_property
    def cut_off(self) -> list[Cell]:
        return sorted(self.tiles.keys() - self.body.keys() - set(self.pests), key=reading_order)

    @cached_property
    def open_buds(self) -> list[tuple[Cell, str]]:
        """Each as its tile and its side."""
        return [
            (cell, side) for cell in self.body for side in self.tiles[cell].buds if step(cell, side) not in self.tiles
        ]

    @cached_property
    def ends(self) -> list[Cell]:
        return [cell for cell, links in self.body.items() if len(links) == 1 and self.tiles[cell].kind != "base"]

    @cached_property
    def victory_branches(self) -> list[list[Cell]]:
        """Each as its three tiles, from the end inward."""
        return [branch for end in self.ends if (branch := self._branch_from(end))]

    @cached_property
    def points(self) -> int:
        return sum(POINTS.get(self.tiles[cell].kind, 0) for cell in self.body) + len(self.victory_branches)

    @cached_property
    def thorns(self) -> int:
        return sum(THORNS.get(self.tiles[cell].kind, 0) for cell in self.body)

    @property
    def flower_tiles(self) -> int:
        return sum(self.tiles[cell].kind in POINTS for cell in self.body)

    def pests_on(self, cell: Cell, kind: str) -> list[Cell]:
        return [beyond for beyond in self.joined(cell) if self.tiles[beyond].kind == kind]

    def targets(self, joined_only: bool = False) -> dict[Cell, int]:
        """What a rival may attack, each with the least roll that prunes it."""
        cells = [end for end in self.ends if not self.pests_on(end, "rot")] + self.pests
        return {cell: self.needs(cell, joined_only) for cell in cells}

    def needs(self, cell: Cell, joined_only: bool = False) -> int:
        near = self.joined(cell) if joined_only else neighbours(cell)
        shields = {self.tiles[beside].kind for beside in near if beside in self.body}
        if self.tiles[cell].kind in ("leaf", "golden_leaf") or "golden_leaf" in shields:
            return 6
        return 5 if "leaf" in shields else 4

    def pruned(self, cell: Cell) -> "Plant":
        """A caterpillar on a pruned end goes with it."""
        return self.without(cell, *self.pests_on(cell, "caterpillar"))

    def takes(self, cell: Cell, tile: Tile) -> bool:
        """Whether the tile, lying as it is, would join an open bud there."""
        return any((step(cell, side), OPPOSITE[side]) in self.open_buds for side in tile.buds)

    def places_for(self, tile: Tile) -> list[tuple[Cell, Tile]]:
        """Every place and quarter turn in which the tile joins an open bud."""
        found = {
            (step(cell, side), way)
            for cell, side in self.open_buds
            for way in tile.turns()
            if OPPOSITE[side] in way.buds
        }
        return sorted(found)

    def to_json(self) -> Json:
        """One of the `plants` of a `scan` line."""
        tiles = [tile_json(cell, self.tiles[cell]) for cell in sorted(self.tiles, key=reading_order)]
        return {"tiles": tiles, "points": self.points, "thorns": self.thorns}

    def _branch_from(self, end: Cell) -> list[Cell]:
        branch = [end]
        while len(branch) < 3:
            inward = next(cell for cell in self.body[branch[-1]] if cell not in branch)
            if self.tiles[inward].kind == "base" or len(self.body[inward]) != 2:
                return []
            branch.append(inward)
        return [] if any(self.pests_on(cell, "rot") for cell in branch) else branch


def seedling() -> Plant:
    return Plant({(0, 0): Tile("base", "N")})


def chance(needs: int, dice: int) -> float:
    """That at least one of so many dice shows `needs` or more."""
    return 1 - ((needs - 1) / 6) ** dice


def house_set() -> list[Tile]:
    """The 92 play tiles. The six bases are `Tile("base", "N")`."""
    amounts = {
        **{"stem:NS": 6, "stem:ES": 6, "stem:ESW": 16, "stem:NESW": 6},
        **{"leaf:NS": 8, "leaf:ES": 8, "thorn:NS": 10, "thorn:ES": 10, "flower:NS": 6, "flower:ES": 6},
        **{"rot:S": 4, "caterpillar:S": 3, "golden_leaf:NS": 1, "golden_thorn:NS": 1, "golden_flower:NS": 1},
    }
    return [from_label(label) for label, amount in amounts.items() for _ in range(amount)]


def read_tile(kind: str, buds: object) -> Tile:
    """Any kind may have any buds: the boxed game's may differ from the house set's."""
    if kind not in KINDS:
        raise Malformed(rulings.BadKind(", ".join(KINDS)))
    if not isinstance(buds, str) or not buds or not set(buds.upper()) <= set(SIDES):
        raise Malformed(rulings.BadBuds())
    return Tile(kind, turn_sides(buds.upper(), 0))


def from_label(label: str) -> Tile:
    kind, _, buds = label.partition(":")
    return read_tile(kind, buds)


def tile_json(cell: Cell, tile: Tile) -> Json:
    return {"col": cell[0], "row": cell[1], "kind": tile.kind, "buds": tile.buds}
