"""One reading of the pile, put into the game's own grid and checked against the picture before it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from companion.games.fyra.referee.pictures import Comparison
from companion.games.fyra.rules.pile import Pile
from companion.games.grid import Cell
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.registration import Pose, drift, poses, square, unit
from companion.vision.arrays import Array
from companion.vision.reading import Piece

UNMOVED_BONUS = 3.5  # cells that another pose must agree on in addition, to outweigh one that leaves the pile in place
LEAST_AGREEMENT = 0.5  # of the smaller of the two piles; below this it is another pile
FEWEST_COMPARED = 4  # cells
MOST_HIDDEN_CORNERS = 3  # low corners that one more tile may hide, behind it or in its shadow


@dataclass(frozen=True, eq=False)
class ObservedPile:
    """The pile as the camera saw it."""

    observation: Observation
    grid: Array  # from the state's cells to the picture
    cells: Pile
    unseen: frozenset[Cell] = frozenset()  # under an arm or beyond the picture, and taken to be as they were
    doubts: dict[Cell, Piece] = field(default_factory=dict)
    guessed: frozenset[Cell] = frozenset()  # taken in doubt, now or earlier
    revised: dict[Cell, str | None] = field(default_factory=dict)  # earlier guesses, as a sure reading now has them
    comparison: Comparison | None = None
    overlooked: frozenset[Cell] = frozenset()  # not read, though the picture is unchanged

    def outline(self, cell: Cell, side: int = 1) -> Array:
        return square(self.grid, cell, side)

    def near_arm(self, cell: Cell, cells_away: float) -> bool:
        return self.observation.covered(self.outline(cell), cells_away * unit(self.grid, cell))

    def compared_with(self, earlier: "ObservedPile") -> Comparison | None:
        """None between photos from two places: a pile with height never looks the same from both."""
        both = (self.cells.keys() & earlier.cells.keys()) - self.unseen - earlier.unseen
        if len(both) < FEWEST_COMPARED:
            return None
        comparison = Comparison(earlier.observation.picture, earlier.grid, self.observation.picture, self.grid, both)
        return None if comparison.moved and not self.observation.lies_over(earlier.observation) else comparison


def pile_pieces(observation: Observation) -> dict[Cell, Piece]:
    return {(p.place[0], p.place[1]): p for p in observation.reading.of_kind("cell") if p.grid == 0}


def observe_first(observation: Observation) -> ObservedPile:
    """A pile that nothing is known of: the reading's grid becomes the game's."""
    pieces = pile_pieces(observation)
    doubts = {cell: piece for cell, piece in pieces.items() if piece.doubt}
    return ObservedPile(
        observation,
        observation.reading.grids[0],
        {cell: piece.label for cell, piece in pieces.items()},
        doubts=doubts,
        guessed=frozenset(doubts),
    )


def observe_next(
    observation: Observation, known: Pile, earlier: ObservedPile | None, pinned: Collection[Cell] = ()
) -> ObservedPile | None:
    """None if this does not look like the `known` pile at all. `pinned` cells are of tiles that lie under others."""
    read = pile_pieces(observation)
    pose = _pose(observation, {cell: piece.label for cell, piece in read.items()}, known, earlier)
    if pose is None:
        return None
    grid = pose.grid(observation.reading.grids[0])
    pieces = {pose(cell): piece for cell, piece in read.items()}
    plain = {cell for cell, piece in pieces.items() if piece.label == known.get(cell) and not piece.doubt}
    outlines = {cell: square(grid, cell) for cell in known.keys() - plain}
    unseen = frozenset(
        cell
        for cell, outline in outlines.items()
        if observation.covered(outline) or (cell not in pieces and not observation.in_picture(outline))
    )
    cells = {cell: piece.label for cell, piece in pieces.items()} | {cell: known[cell] for cell in unseen}
    sunken = (known.keys() - cells.keys()) & set(pinned)
    if len(sunken - (earlier.overlooked if earlier else set())) <= MOST_HIDDEN_CORNERS:
        cells |= {cell: known[cell] for cell in sunken}
    comparison = ObservedPile(observation, grid, cells, unseen).compared_with(earlier) if earlier else None
    guessed = earlier.guessed if earlier else frozenset()
    revised: dict[Cell, str | None] = {}
    for cell in [cell for cell in cells.keys() | known.keys() if cells.get(cell) != known.get(cell)]:
        piece = pieces.get(cell)
        # The picture outranks the reader: what has not changed is still what it was.
        trusted = comparison is not None and earlier is not None and cell not in earlier.unseen
        same_picture = trusted and comparison is not None and not comparison.changed(cell)
        torn = piece is not None and bool(piece.doubt) and piece.rival == known.get(cell) and not trusted
        sure_addition = piece is not None and not piece.doubt and cell not in known
        if (same_picture and not sure_addition) or torn:
            if piece and not piece.doubt and cell in guessed:
                revised[cell] = piece.label
            elif cell in known:
                cells[cell] = known[cell]
            else:
                del cells[cell]
    doubts = {cell: piece for cell, piece in pieces.items() if piece.doubt and cell in cells and cell not in known}
    if observation.reading.status == "ok":
        revised |= dict.fromkeys((guessed & known.keys()) - pieces.keys() - unseen)
    cells = {cell: colour for cell, colour in cells.items() if revised.get(cell, colour)}
    guessed, overlooked = (guessed - revised.keys()) | doubts.keys(), cells.keys() - pieces.keys() - unseen
    return ObservedPile(
        observation, grid, cells, unseen, doubts, frozenset(guessed), revised, comparison, frozenset(overlooked)
    )


def _pose(observation: Observation, read: Pile, known: Pile, earlier: ObservedPile | None) -> Pose | None:
    def fit_score(candidate: tuple[Pose, int]) -> float:
        pose, agreeing = candidate
        if earlier is None:
            return agreeing
        moved = drift(pose.grid(observation.reading.grids[0]), earlier.grid, known)
        return agreeing - UNMOVED_BONUS * min(moved, 1) * observation.lies_over(earlier.observation) - moved / 100

    candidates = poses(read, known, slack=int(UNMOVED_BONUS))
    if not candidates:
        return None
    pose, agreeing = max(candidates, key=fit_score)
    return pose if agreeing >= LEAST_AGREEMENT * min(len(read), len(known)) else None
