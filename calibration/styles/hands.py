"""Hands modelled in the round, in any pose, skin tone and sleeve. The demo's flat arms teach a network too little."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging import paint
from companion.staging.arms import LENGTH, WIDTH
from companion.staging.paint import Colour, Sprite
from companion.vision.arrays import Array

SKIN_TONES = {  # BGR, in good light
    "very light": (196, 208, 240),
    "light": (160, 184, 228),
    "medium": (118, 152, 204),
    "tan": (86, 118, 168),
    "brown": (58, 80, 122),
    "dark": (36, 44, 66),
}
_POSES = 400
_WRIST = 195  # millimetres behind the tip of a stretched finger
_FINGERS = ((-31, 88, 88), (-10, 93, 98), (11, 89, 91), (30, 80, 72))  # the knuckle, aside and ahead, and the length
_BONES = (0.45, 0.31, 0.24)
Bone = tuple[Array, Array, float, float]  # from, to, and the radius at each end


@dataclass(frozen=True, eq=False)
class Hand:
    sprite: Sprite
    size: float


def _skeleton(rng: Generator) -> tuple[list[Bone], list[Array]]:
    """The bones and the fingertips, about the wrist: x across, y ahead, z up."""
    grip, spread, plump = rng.random() ** 1.3, rng.random() ** 2, rng.uniform(0.88, 1.15)
    pointing, bones, tips = rng.random() < 0.4, list[Bone](), []
    for index, (aside, ahead, length) in enumerate(_FINGERS):
        curl = rng.uniform(0, 0.35) if pointing and index == 0 else np.clip(grip + rng.normal(0, 0.13), 0, 1.1)
        joint, pitch, heading = np.array([aside, ahead, 0.0]), 0.0, (index - 1.3) * 0.24 * spread + rng.normal(0, 0.03)
        bones.append((np.array([aside * 0.5, 12.0, -2]), joint, 17 * plump, 12 * plump))
        for order, share in enumerate(_BONES):
            pitch += curl * (0.95, 1.25, 0.7)[order]
            way = np.array([np.sin(heading) * np.cos(pitch), np.cos(heading) * np.cos(pitch), -np.sin(pitch)])
            bones.append((joint, joint + way * length * share, (10.2 - order) * plump, (9.2 - order) * plump))
            joint = bones[-1][1]
        tips += [joint - way * 3] if pitch < 1.3 else []
    joint, heading = np.array([-16, 16, -6.0]), -rng.uniform(0.45, 1.0)
    for length, radius in ((46, 17), (33, 12), (28, 10.5)):
        way = np.array([np.sin(heading), np.cos(heading), -0.25])
        bones.append((joint, joint + way * length, radius * plump, (radius * 0.55 + 3.5) * plump))
        joint, heading = bones[-1][1], heading + rng.uniform(0, 0.5)
    roll, yaw = rng.normal(0, 0.55), rng.normal(0, 0.16)
    turn = cv2.Rodrigues(np.array([0, 0, yaw]))[0] @ cv2.Rodrigues(np.array([0, roll, 0]))[0]
    bones = [(turn @ start, turn @ end, first, last) for start, end, first, last in bones]
    for x in (-7, 7):
        bones.append((np.array([x, 0, -4.0]), np.array([x, -200, -4.0]), 20 * plump, 34 * plump))
        bones.append((np.array([x, -200, -4.0]), np.array([x, -LENGTH, -4.0]), 34 * plump, 42 * plump))
    return bones, [turn @ tip for tip in (*tips, joint)]


@lru_cache(maxsize=_POSES)
def _relief(pose: int) -> tuple[Array, Array, Array]:
    """The height of the skin, where there is any, and where the nails are."""
    bones, tips = _skeleton(np.random.default_rng(pose))
    height, nails = np.full((LENGTH, WIDTH), -90, np.float32), np.zeros((LENGTH, WIDTH), np.uint8)
    origin = np.array([WIDTH / 2 + 6, _WRIST - 185 + max(end[1] + radius for _, end, _, radius in bones)])
    origin[1] = min(origin[1], _WRIST + 10)
    for start, end, first, last in bones:
        ends = origin + np.array([start[:2], end[:2]]) * (1, -1)
        room = max(first, last) + 1
        (left, top), (right, bottom) = np.clip([ends.min(0) - room, ends.max(0) + room], 0, (WIDTH, LENGTH)).astype(int)
        y, x = np.mgrid[top:bottom, left:right].astype(np.float32)
        x, y, along = x - ends[0, 0], y - ends[0, 1], ends[1] - ends[0]
        share = np.clip((x * along[0] + y * along[1]) / (along @ along + 1), 0, 1)
        rise = (first + (last - first) * share) ** 2 - (x - share * along[0]) ** 2 - (y - share * along[1]) ** 2
        top_side = np.where(rise > 0, start[2] + (end[2] - start[2]) * share + np.sqrt(np.abs(rise)), -90)
        np.maximum(height[top:bottom, left:right], top_side, out=height[top:bottom, left:right])
    for tip in tips:
        paint.disc(nails, origin + tip[:2] * (1, -1), 4.6, (255,))
    return height, cv2.GaussianBlur((height > -90).astype(np.uint8) * 255, (3, 3), 0), nails


def _lit(rng: Generator, height: Array) -> tuple[Array, Array]:
    """How much light each point gives back, and how much it shines."""
    down, across = np.gradient(cv2.GaussianBlur(height, (0, 0), rng.uniform(1.2, 2.6)))
    east, south = rng.normal(0, 0.7, 2).tolist()
    facing = (1 - across * east - down * south) / np.sqrt((1 + across**2 + down**2) * (1 + east**2 + south**2))
    hollows = np.clip((cv2.blur(height, (11, 11)) - height) / 14, 0, 0.5)
    ambient, facing = rng.uniform(0.35, 0.85), np.maximum(facing, 0)
    return (ambient + (1.08 - ambient) * facing) * (1 - hollows), facing**14


def _sleeve(rng: Generator, cuff: int) -> Sprite:
    colour, size = paint.any_colour(rng), (WIDTH, LENGTH)
    cloth, style, rows = paint.blank(*size, colour), rng.random(), np.arange(LENGTH)
    if style < 0.25:
        cloth[rows % (pitch := rng.integers(6, 50)) < pitch * rng.uniform(0.2, 0.6)] = paint.any_colour(rng)
    if 0.15 < style < 0.35:
        cloth[:, np.arange(WIDTH) % rng.integers(5, 30) < 4] = paint.any_colour(rng)
    cloth[cuff : cuff + rng.integers(0, 40)] = paint.shade(colour, rng.uniform(0.6, 1.3))
    half = rng.uniform(30, 46) + rng.uniform(8, 22) * np.clip((rows - cuff) / 200, 0, 1) + cuff / 40
    half = half + 2.5 * paint.clouds(rng, (1, LENGTH), (1, 22))[:, 0]
    across = (np.arange(WIDTH) - WIDTH / 2 - 6) / half[:, None]
    height = np.sqrt(np.maximum(1 - across**2, 0)) * 40 + rng.uniform(1, 7) * paint.clouds(rng, size, (5, 30))
    cloth = paint.mottled(rng, paint.scaled(cloth, _lit(rng, height.astype(np.float32))[0]), rng.uniform(0, 0.1), 150)
    worn = (np.abs(across) < 1) & (rows[:, None] > cuff + across * rng.normal(0, 9))
    return np.dstack([cloth, worn.astype(np.uint8) * 255])


def any_skin(rng: Generator) -> Colour:
    tones, place = np.array(list(SKIN_TONES.values()), float), rng.uniform(-0.3, len(SKIN_TONES) - 0.7)
    return tuple(float(np.interp(place, range(len(tones)), channel)) for channel in tones.T)


def any_hand(rng: Generator, skin: Colour | None = None) -> Hand:
    """A child's or an adult's, left or right, with the fingertips at the top."""
    skin = tuple(np.multiply(skin or any_skin(rng), np.exp(rng.normal(0, 0.035, 3) + rng.normal(0, 0.06))))
    height, cover, nails = _relief(int(rng.integers(_POSES)))
    face, size = paint.blank(WIDTH, LENGTH, skin), (WIDTH, LENGTH)
    flush = np.clip(rng.uniform(0, 0.2) * (paint.clouds(rng, size, (6, 24)) + 0.5), 0, 1)
    face = cv2.blendLinear(face, paint.blank(*size, tuple(np.multiply(skin, (0.8, 0.72, 1)))), 1 - flush, flush)
    face[nails > 127] = paint.vivid(rng) if rng.random() < 0.1 else paint.blend(skin, (185, 185, 230), rng.random() / 2)
    if rng.random() < 0.15:  # a watch or a bracelet
        face[(top := rng.integers(190, 230)) : top + rng.integers(5, 24)] = paint.any_colour(rng)
    light, shine = _lit(rng, height + rng.uniform(0, 0.7) * paint.clouds(rng, size, (30, 70)))
    face = paint.mottled(rng, paint.scaled(face, light), rng.uniform(0, 0.05), 120)
    sprite = np.dstack([cv2.add(face, cv2.merge([(shine * 50 * rng.random() ** 2).astype(np.uint8)] * 3)), cover])
    if rng.random() < 0.6:
        sleeve = _sleeve(rng, int(rng.triangular(150, 210, 460)))
        cv2.copyTo(sleeve, sleeve[..., 3].copy(), sprite)
    return Hand(np.ascontiguousarray(sprite[:, :: rng.choice([-1, 1])]), rng.uniform(0.62, 1.08))
