"""Random tables of Grow Fairy Kingdoms."""

import numpy as np
from numpy.random import Generator

from calibration.styles.dice import any_die, black_die
from calibration.training.boxes import any_back
from calibration.training.boxes.plants import any_printing
from companion.games.fairy.film.scenes import TILE
from companion.staging import paint, pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.dice import lay_dice

_STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

_KINDS = ("stem", "leaf", "thorn", "flower", "golden_leaf", "golden_thorn", "golden_flower", "rot", "caterpillar")

_SHARES = (0.38, 0.16, 0.18, 0.14, 0.02, 0.02, 0.02, 0.04, 0.04)


def any_plant(rng: Generator, count: int) -> dict[tuple[int, int], tuple[str, str]]:
    """Up to `count` tiles of the house shapes, all joined to a base at (0, 0)."""
    tiles = {(0, 0): ("base", "N")}
    while len(tiles) < count:
        open_buds = [
            ((col + _STEPS[side][0], row + _STEPS[side][1]), "NESW"["NESW".index(side) - 2])
            for (col, row), (_, buds) in tiles.items()
            for side in buds
            if (col + _STEPS[side][0], row + _STEPS[side][1]) not in tiles
        ]
        if not open_buds:
            break
        place, joint = open_buds[rng.integers(len(open_buds))]
        kind = str(rng.choice(_KINDS, p=_SHARES))
        others = rng.permutation([side for side in "NESW" if side != joint])
        buds = {joint, *others[: rng.choice([1, 2, 2, 3]) if kind == "stem" else 1]}
        if kind.startswith("golden"):
            buds = {joint, "NESW"["NESW".index(joint) - 2]}
        elif kind in ("rot", "caterpillar"):
            if len(open_buds) == 1:
                continue
            buds = {joint}
        tiles[place] = (kind, "".join(side for side in "NESW" if side in buds))
    return tiles


def practice(canvas: Canvas, rng: Generator) -> None:
    """A table to train on."""
    most = int(np.clip((canvas.camera.span / TILE) ** 2 / 2.5, 5, 30))
    style = any_printing(rng)()
    side = paint.shade((255, 255, 255), rng.uniform(0.05, 0.6)) if rng.random() < 0.6 else pieces.CARDBOARD
    thickness, gap = rng.uniform(0.3, 2.5), rng.uniform(0.2, 0.6) if rng.random() < 0.1 else rng.uniform(0, 0.07)
    faces = {place: style(*tile) for place, tile in any_plant(rng, int(rng.integers(3, most))).items()}
    pose = Pose(turn=rng.uniform(0, 360)).moved(*-np.mean(list(faces), axis=0) * TILE + rng.normal(0, TILE * 0.7, 2))
    seed, crooked = int(rng.integers(9999)), rng.uniform(0, 0.7) + min(gap, 0.15) * 14
    if rng.random() < 0.2:  # as a small child lays them
        gap, crooked = rng.uniform(0.03, 0.18), rng.uniform(2.5, 6)
    pieces.lay_grid(canvas, faces, pose, TILE, gap=gap, crooked=crooked, seed=seed, thickness=thickness, side=side)
    if rng.random() < 0.25:  # an attacker's marker, whose corner touches a tile
        east, south = np.multiply(list(faces)[-1], TILE * (1 + gap))
        target = pose.moved(east, south, 90 * int(rng.integers(4)))
        marker = target.moved(TILE * rng.uniform(1.1, 1.25), rng.normal(0, 5), rng.normal(45, 8))
        if all(np.hypot(marker.x - x, marker.y - y) > TILE for x, y, _ in canvas.taken):
            pieces.lay_tile(canvas, any_back(rng, 64, 64), marker, TILE, thickness, side)
    for _ in range(rng.integers(0, 3)):
        if where := canvas.free_pose(rng, TILE * 0.75):
            loose = any_back(rng, 64, 64) if rng.random() < 0.65 else style("leaf", "NE")
            pieces.lay_tile(canvas, loose, where, TILE, rng.choice([thickness, 10]), side)
    die = black_die(rng) if rng.random() < 0.2 else any_die(rng)
    for _ in range(rng.integers(0, 4)):
        if where := canvas.free_pose(rng, die.size * 0.75):
            lay_dice(canvas, [(int(rng.integers(1, 7)), where, die)])
