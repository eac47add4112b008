"""Practice tables with the square tiles of other games, so that the finder learns tiles and not plants."""

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.tiles import any_places, picture_tiles, symbol_tiles
from calibration.training import photographs
from companion.games.fairy.film.scenes import TILE
from companion.staging import paint, pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.paint import Sprite
from companion.staging.pieces import FACE

_SQUARE = 40  # pixels across a square of a printed board
_BOARD = 11  # squares
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)


def _plain_symbols(rng: Generator, count: int) -> list[Sprite]:
    """Discs, squares, stars and rosettes, upright and bold, mostly on black."""
    ground = paint.shade((255, 255, 255), rng.uniform(0.04, 0.25)) if rng.random() < 0.7 else paint.any_colour(rng)
    radius, rounding, faces = FACE * rng.uniform(0.3, 0.43), rng.uniform(0, 0.1), []
    for _ in range(count):
        points, style = int(rng.choice([4, 4, 4, 6, 8])), rng.integers(4)
        angles = (_ANGLES, _ANGLES[::12], _ANGLES[:: 24 // points], _ANGLES)[style]
        reach = 1 - (0, 0, rng.uniform(0.5, 0.7), rng.uniform(0.3, 0.6))[style] * np.sin(angles * points / 2) ** 2
        turn = rng.choice([0, np.pi / 4])
        reach *= radius * (1.2 if turn and style in (1, 2) and points == 4 else 1)
        face = paint.mottled(rng, paint.blank(FACE, FACE, ground), rng.uniform(0, 0.15), 30)
        shape = reach[:, None] * np.stack([np.cos(angles + turn), np.sin(angles + turn)], 1)
        paint.polygon(face, shape + FACE / 2 + rng.normal(0, 1.5, 2), paint.against(rng, ground))
        faces.append(paint.cut_out(face, rounding))
    return faces


def _landscapes(rng: Generator, count: int) -> list[Sprite]:
    """A few kinds of ground, each with small things standing on it."""
    grounds, rim, faces = [paint.any_colour(rng) for _ in range(5)], rng.uniform(0.5, 0.95), []
    for _ in range(count):
        ground = grounds[rng.integers(len(grounds))]
        face = paint.mottled(rng, paint.blank(FACE, FACE, ground), rng.uniform(0.02, 0.22), int(rng.integers(4, 24)))
        for _ in range(rng.integers(0, 4)):
            paint.motif(rng, face, rng.uniform(0.15, 0.85, 2) * FACE, rng.uniform(5, 26), paint.any_colour(rng))
        cv2.rectangle(face, (0, 0), (FACE - 1, FACE - 1), paint.shade(ground, rim), 2)
        faces.append(paint.cut_out(face, 0.03))
    return faces


def _countryside(rng: Generator, count: int) -> list[Sprite]:
    """Fields, towns and roads that run out to the edges and join up, so that only a thin seam parts two tiles."""
    field, town = (paint.blank(FACE, FACE, paint.any_colour(rng)) for _ in range(2))
    road, seam, faces = paint.any_colour(rng), rng.uniform(0.5, 1), []
    middles = np.array([(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]) * FACE
    for _ in range(count):
        face = cv2.addWeighted(field, 0.75, photographs.any_crop(rng, FACE), 0.25, 0)
        built = np.zeros((FACE, FACE), np.uint8)
        for middle, what in zip(middles, rng.integers(3, size=4), strict=True):
            if what == 1:
                paint.line(face, [middle, middle / 2 + FACE / 4 + rng.normal(0, 7, 2), (FACE / 2,) * 2], road, 7)
            elif what == 2:
                paint.disc(built, middle * 1.3 - FACE * 0.15, FACE * 0.52, (255,))
        cv2.copyTo(paint.mottled(rng, town, 0.25, 24), built, face)
        cv2.rectangle(face, (0, 0), (FACE - 1, FACE - 1), paint.shade(cv2.mean(face)[:3], seam), 1)
        faces.append(paint.cut_out(face, 0.02))
    return faces


def _photographs(rng: Generator, count: int) -> list[Sprite]:
    return [paint.cut_out(photographs.any_crop(rng, FACE), 0.03) for _ in range(count)]


def _lay_board(canvas: Canvas, rng: Generator, pose: Pose, pitch: float) -> None:
    """Ruled to fit the tiles, with framed and numbered squares that are no tiles."""
    ground = paint.paper(rng) if rng.random() < 0.7 else paint.any_colour(rng)
    face, rule, frame, ink = paint.blank(*(_SQUARE * _BOARD,) * 2, ground), *(paint.vivid(rng) for _ in range(3))
    face[::_SQUARE] = face[:, ::_SQUARE] = rule
    for corner in rng.integers(0, _BOARD, (rng.integers(5, 45), 2)) * _SQUARE:
        cv2.rectangle(face, (corner + 2).tolist(), (corner + _SQUARE - 2).tolist(), frame, 3)
        square = face[corner[1] : corner[1] + _SQUARE, corner[0] : corner[0] + _SQUARE]
        paint.write(rng, square, str(rng.integers(1, 4)), (_SQUARE / 2, _SQUARE / 2), _SQUARE * 0.5, ink)
    taken = [*canvas.taken]
    canvas.lay(paint.cut_out(face), pose.rectangle(pitch * _BOARD, pitch * _BOARD), 0.1)
    canvas.taken = taken


def practice(canvas: Canvas, rng: Generator) -> None:
    most, style = int(np.clip((canvas.camera.span / TILE) ** 2 / 2.2, 5, 28)), rng.random()
    sets = (_plain_symbols, symbol_tiles, picture_tiles, _photographs, _landscapes, _countryside)
    draw = sets[np.digitize(style, (0.33, 0.43, 0.48, 0.6, 0.82))]
    looks, places = draw(rng, 10), any_places(rng, int(rng.integers(3, most)), 0.2)
    if rng.random() < (0.7 if draw in (_landscapes, _countryside) else 0.1):
        across, down = rng.integers(3, 7, 2)
        places = [(col, row) for col in range(across) for row in range(down)]
    gap = rng.uniform(0.2, 0.6) if rng.random() < 0.06 else 0.07 * rng.random() ** 2
    pose = Pose(turn=rng.uniform(0, 360)).moved(*-np.mean(places, axis=0) * TILE + rng.normal(0, TILE * 0.7, 2))
    if style < 0.43 and rng.random() < 0.35:
        _lay_board(canvas, rng, pose, TILE * (1 + gap))
    side = tuple(looks[0][FACE // 2, 3, :3] * rng.uniform(0.5, 1)) if rng.random() < 0.7 else pieces.CARDBOARD
    pieces.lay_grid(
        canvas,
        {place: looks[rng.integers(len(looks))] for place in places},
        pose,
        TILE,
        gap=gap,
        crooked=rng.uniform(0, 0.7) + min(gap, 0.15) * 14,
        seed=int(rng.integers(9999)),
        thickness=rng.uniform(1, 14 if style < 0.43 else 4),
        side=side,
    )
