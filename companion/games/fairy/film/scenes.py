"""Generated Grow Fairy Kingdoms tables."""

from collections.abc import Mapping

from companion.games.fairy.film.style import Style
from companion.staging import pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas

TILE = 40.0  # millimetres
GAP = 0.03  # between tiles, as a share of one
Tiles = Mapping[tuple[int, int], tuple[str, str]]  # kind and buds by (col, row)


def lay_plant(canvas: Canvas, tiles: Tiles, style: Style, pose: Pose, seed: int = 0, crooked: float = 1.0) -> None:
    """The middle of place (0, 0) at `pose`. With one `seed`, a tile in a given place always lies in the same way."""
    faces = {place: style(*tile) for place, tile in tiles.items()}
    pieces.lay_grid(canvas, faces, pose, TILE, gap=GAP, crooked=crooked, seed=seed)
