"""Practice tables with the square tiles of other games, so that the finder learns tiles and not plants."""

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.tiles import any_places
from calibration.training import gallery
from calibration.training.boxes import KINDS, tiles
from companion.games.fairy.film.scenes import TILE
from companion.staging import paint, pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.pieces import FACE

_SQUARE = 40  # pixels across a square of a printed board
_BOARD = 11  # squares


def lay_board(canvas: Canvas, rng: Generator, pose: Pose, pitch: float) -> None:
    """Ruled to fit the tiles, with framed and numbered squares that are no tiles."""
    ground = paint.paper(rng) if rng.random() < 0.7 else paint.any_colour(rng)
    face, rule, frame, ink = paint.blank(*(_SQUARE * _BOARD,) * 2, ground), *(paint.vivid(rng) for _ in range(3))
    face[::_SQUARE] = face[:, ::_SQUARE] = rule
    figure = gallery.lettering(str(rng.integers(1, 4)), int(rng.integers(len(gallery.fonts()))), ink)
    inset, line, turn = int(rng.integers(1, 4)), int(rng.integers(1, 5)), rng.choice([0, 45])
    square = paint.blank(_SQUARE, _SQUARE, paint.shade(ground, rng.uniform(1, 1.1)))
    cv2.rectangle(square, (inset, inset), (_SQUARE - 1 - inset,) * 2, frame, line)
    gallery.stamp(square, figure, (_SQUARE / 2, _SQUARE / 2), _SQUARE * rng.uniform(0.45, 0.7), turn)
    for left, top in rng.integers(0, _BOARD, (rng.integers(5, 60), 2)) * _SQUARE:
        face[top : top + _SQUARE, left : left + _SQUARE] = np.rot90(square, int(rng.integers(4)))
    taken = [*canvas.taken]
    canvas.lay(paint.cut_out(face), pose.rectangle(pitch * _BOARD, pitch * _BOARD), 0.1)
    canvas.taken = taken


def lay_tray(canvas: Canvas, rng: Generator, pose: Pose, size: tuple[float, float], colour: paint.Colour) -> None:
    """Its floor, which shows where a tile is missing, may have the tiles' own colour."""
    floor = paint.shade(colour, rng.uniform(0.5, 1.2)) if rng.random() < 0.6 else paint.any_colour(rng)
    rim = rng.uniform(0, 0.5) * TILE
    canvas.lay(paint.cut_out(paint.blank(8, 8, paint.any_colour(rng))), pose.rectangle(*np.add(size, rim)), 1)
    canvas.lay(paint.cut_out(paint.blank(32, 32, floor)), pose.rectangle(*size), 1)


def practice(canvas: Canvas, rng: Generator) -> None:
    most, on_board = int(np.clip((canvas.camera.span / TILE) ** 2 / 2.2, 5, 28)), rng.random() < 0.18
    box = tiles.symbol_tiles(rng) if on_board else tiles.any_set(rng)
    looks = [np.ascontiguousarray(np.rot90(box.draw(kind % KINDS), int(rng.integers(4)))) for kind in range(KINDS + 3)]
    places, full = any_places(rng, int(rng.integers(3, most)), 0.2), rng.random() < 0.45 and not on_board
    across, down = rng.integers(3, 7, 2)
    if full:
        places = [(col, row) for col in range(across) for row in range(down) if rng.random() < 0.92 or not col + row]
    gap = rng.uniform(0.15, 0.6) if rng.random() < 0.08 else 0.07 * rng.random() ** 2.5
    pitch, colour = TILE * (1 + gap), tuple(looks[0][FACE // 2, 3, :3] * 1.0)
    pose = Pose(turn=rng.uniform(0, 360)).moved(*-np.mean(places, axis=0) * pitch + rng.normal(0, TILE * 0.7, 2))
    if on_board:
        lay_board(canvas, rng, pose, pitch)
    elif full and rng.random() < 0.4:
        middle = pose.moved((across - 1) * pitch / 2, (down - 1) * pitch / 2)
        lay_tray(canvas, rng, middle, (across * pitch, down * pitch), colour)
    pieces.lay_grid(
        canvas,
        {place: looks[rng.integers(len(looks))] for place in places},
        pose,
        TILE,
        gap=gap,
        crooked=rng.uniform(0, 0.7) + min(gap, 0.15) * 14,
        seed=int(rng.integers(9999)),
        thickness=rng.uniform(1, 14 if on_board or rng.random() < 0.3 else 3),
        side=paint.shade(colour, rng.uniform(0.5, 1)) if rng.random() < 0.7 else pieces.CARDBOARD,
    )
