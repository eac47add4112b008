"""The teaching photo that goes with a film whose artwork is not ours."""

import math
from collections.abc import Mapping

import cv2

from companion.staging import pieces
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.film.stage import Stage
from companion.staging.lamps import Lamp
from companion.staging.paint import Sprite
from companion.vision.arrays import Picture

SIZE = (1920, 1440)
SPACING = 1.45  # pieces from one's middle to the next


def lesson(stage: Stage, faces: Mapping[str, Sprite], width: float) -> tuple[Picture, str]:
    """One of each face in rows, on the film's table but under another lamp, and the text of the labels."""
    labels = list(faces)
    height = width * faces[labels[0]].shape[0] / faces[labels[0]].shape[1]
    across = math.ceil(math.sqrt(len(labels) * height / width * SIZE[0] / SIZE[1]))
    rows = [labels[start : start + across] for start in range(0, len(labels), across)]
    span = max((across + 1) * width, (len(rows) + 1) * height * SIZE[0] / SIZE[1]) * SPACING
    canvas = Canvas(Camera(SIZE, span, tilt=5), stage.table)
    for row, names in enumerate(rows):
        for col, name in enumerate(names):
            x, y = (col - (across - 1) / 2) * width * SPACING, (row - (len(rows) - 1) / 2) * height * SPACING
            pieces.lay_card(canvas, faces[name], Pose(x, y, (row * 3 + col * 5) % 7 - 3), width)
    return cv2.GaussianBlur(Lamp().shine(canvas.picture), (3, 3), 0.6), "\n".join(map(" ".join, rows))
