"""Laying square tiles and cards of any artwork, and making up artwork for sets that we have never seen."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.staging import paint
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.paint import Colour, Sprite
from companion.vision.arrays import Array

FACE = 96  # pixels across a made-up face
CARDBOARD = (120, 140, 155)


def lay_tile(
    canvas: Canvas, sprite: Sprite, pose: Pose, size: float, thickness: float = 1.8, side: Colour = CARDBOARD
) -> None:
    corners = pose.rectangle(size, size)
    canvas.lay(sprite, corners, thickness, side=side)
    canvas.mark("tile", corners, thickness)


def lay_grid(
    canvas: Canvas,
    faces: Mapping[tuple[int, int], Sprite],
    pose: Pose,
    size: float,
    *,
    gap: float = 0.03,
    crooked: float = 1.0,
    seed: int = 0,
    thickness: float = 1.8,
    side: Colour = CARDBOARD,
) -> None:
    """Tiles by (col, row), place (0, 0) at `pose`. With one `seed`, each place is always crooked in the same way."""
    laid = []
    for (col, row), sprite in faces.items():
        slip = np.random.default_rng([seed, col + 999, row + 999]).uniform(-1, 1, 3) * crooked
        x, y = (np.array([col, row]) * (1 + gap) + slip[:2] * 0.02) * size
        laid.append((sprite, pose.moved(x, y, slip[2] * 2)))
    eye = canvas.camera.position
    for sprite, where in sorted(laid, key=lambda tile: -np.hypot(tile[1].x - eye[0], tile[1].y - eye[1])):
        lay_tile(canvas, sprite, where, size, thickness, side)


def lay_card(canvas: Canvas, sprite: Sprite, pose: Pose, width: float, kind: str = "card", lift: float = 0.0) -> None:
    corners = pose.rectangle(width, width * sprite.shape[0] / sprite.shape[1])
    canvas.lay(sprite, corners, lift=lift, side=(200, 200, 200))
    canvas.mark(kind, corners, lift)


def rod(canvas: Canvas, pose: Pose, face: Array, radii: Array, gloss: float, roundness: float = 1.0) -> Sprite:
    """Shades `face` as a rod lying along its x axis, with a radius (0 to 1) for each column."""
    across = np.linspace(-1.05, 1.05, len(face), dtype=np.float32)[:, None] / np.maximum(radii, 1e-3).astype(np.float32)
    slope: Array = np.clip(across, -1, 1)
    slope = np.sign(slope) * np.abs(slope) ** (1 / roundness)
    sun = canvas.sun.direction
    facing = slope * float(Pose(turn=-pose.turn).place(sun[:2])[1]) + np.sqrt(1 - slope**2) * float(sun[2])
    lit = paint.scaled(face, (0.5 + 0.6 * np.maximum(facing, 0)).astype(np.float32))
    shine = (gloss * 255 * np.maximum(facing / facing.max(), 0) ** 24).astype(np.uint8)
    cover = np.clip((1 - np.abs(across)) * radii * len(face) / 2 + 0.5, 0, 1)
    return np.dstack([cv2.add(lit, cv2.merge([shine] * 3)), (255 * cover).astype(np.uint8)])
