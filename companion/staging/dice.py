"""Six-sided dice, ray-traced: a cube with its corners taken off by a sphere."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging import paint
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas, Window
from companion.staging.paint import Colour
from companion.vision.arrays import Array
from companion.vision.geometry import rotation

_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
_PIPS = {1: [(0, 0)], 2: _CORNERS[:2], 3: [*_CORNERS[:2], (0, 0)], 4: _CORNERS, 5: [*_CORNERS, (0, 0)]}
_PIPS[6] = [*_CORNERS, (-1, 0), (1, 0)]
_SMALL = 40  # pixels across, below which a die is traced at double size for smooth edges


@dataclass(frozen=True)
class DieStyle:
    body: Colour = (235, 240, 242)
    pips: Colour = (25, 25, 25)
    size: float = 16.0  # millimetres
    ball: float = 1.5  # radius of the sphere, in half sides: 1.41 is very round and 1.73 sharp
    pip_radius: float = 0.19
    pip_spacing: float = 0.52
    ace: float = 1.0  # how much larger the single pip is
    red: tuple[int, ...] = ()  # faces whose pips are red
    gloss: float = 0.3
    marbling: float = 0.0
    ambient: float = 0.6
    clearness: float = 0.0  # how strongly the pips of the far faces show through
    bevel: int = 15  # an odd power: the higher, the narrower the rounding of the edges
    glow: float = 0.0  # how much lighter, or darker, the edges are than the faces
    speckle: float = 0.0


def lay_dice(canvas: Canvas, dice: list[tuple[int, Pose, DieStyle]]) -> None:
    """Each die is its top face, its place and its look."""
    camera, shown = canvas.camera, []
    for value, pose, style in sorted(dice, key=lambda die: -np.hypot(*(camera.position[:2] - (die[1].x, die[1].y)))):
        base, top = pose.rectangle(style.size, style.size), style.size
        canvas.taken.append((pose.x, pose.y, style.size * 0.72))
        canvas.mark("die", base, top, str(value))
        inner = pose.rectangle(style.size * 0.88, style.size * 0.88)
        shadow = camera.project(np.vstack([inner, inner + np.array(canvas.sun.reach) * top * 0.9]))
        blur = 0.5 + top * canvas.sun.softness * camera.scale * 0.4
        if window := canvas.window(shadow, 2 + 3 * blur):
            mask = np.zeros_like(canvas.hands[window])
            hull = cv2.convexHull((shadow - (window[1].start, window[0].start)).astype(np.float32))
            paint.polygon(mask, hull, (255,))
            canvas.darken(window, mask, blur)
        shown.append(
            (value, pose, style, canvas.window(np.vstack([camera.project(base), camera.project(base, top)]), 1))
        )
    for value, pose, style, window in shown:
        if window:
            canvas.paste(window, _trace(canvas, window, value, pose, style))


def _trace(canvas: Canvas, window: Window, value: int, pose: Pose, style: DieStyle) -> Array:
    camera, (rows, cols) = canvas.camera, window
    size, fine = (cols.stop - cols.start, rows.stop - rows.start), 2 if style.size * camera.scale < _SMALL else 1
    y, x = (np.indices((size[1] * fine, size[0] * fine), np.float32) + 0.5) / fine - 0.5
    to_die = np.eye(3)
    to_die[:2, :2] = rotation(-pose.turn)
    pixels = np.stack([x.ravel() + cols.start, y.ravel() + rows.start, np.ones(x.size)])
    rays = to_die @ np.linalg.inv(camera.matrix[:, :3]) @ pixels + 1e-12
    rays /= np.linalg.norm(rays, axis=0)
    eye = (to_die @ (camera.position - (pose.x, pose.y, style.size / 2)) / (style.size / 2))[:, None]

    enter, leave = ((-np.sign(rays) - eye) / rays).max(axis=0), ((np.sign(rays) - eye) / rays).min(axis=0)
    closest = -(rays * eye).sum(axis=0)
    chord = np.sqrt(np.maximum(style.ball**2 - (eye**2).sum() + closest**2, 0))
    distance = np.maximum(enter, closest - chord)
    hit = distance < np.minimum(leave, closest + chord)
    rays = rays[:, hit].astype(np.float32)
    points = (eye + rays * distance[hit]).astype(np.float32)
    rounded = np.sign(points) * np.abs(points) ** style.bevel
    normals = np.where(enter[hit] >= distance[hit], rounded, points * (1 + points * points))
    normals /= np.linalg.norm(normals, axis=0)

    rng = np.random.default_rng(int(abs(pose.turn) * 1000))
    colour, dents = _surface(rng, points, value, style, edge=1.5 / (style.size * camera.scale * fine / 2))
    normals = normals + dents
    normals /= np.linalg.norm(normals, axis=0)
    sun = (to_die @ canvas.sun.direction).astype(np.float32)
    halfway = sun[:, None] - rays
    shine = np.maximum((normals * halfway).sum(axis=0) / np.linalg.norm(halfway, axis=0), 0) ** 60
    shine += _reflections(rng, rays, normals)
    light = style.ambient * (0.85 + 0.15 * normals[2]) + (1.15 - style.ambient) * np.maximum(sun @ normals, 0)
    layer = np.zeros((x.size, 4), np.uint8)
    layer[hit, :3] = np.clip(colour * light[:, None] + 170 * style.gloss * shine[:, None], 0, 255)
    layer[hit, 3] = 255
    return cv2.resize(layer.reshape(*x.shape, 4), size, interpolation=cv2.INTER_AREA)


def _reflections(rng: Generator, rays: Array, normals: Array) -> Array:
    """Windows and other lamps, which a glossy die shows as streaks along its edges and in its pips."""
    mirrored = rays - 2 * (rays * normals).sum(axis=0) * normals
    lamps = rng.normal(0, 1, (rng.integers(0, 4), 3)).astype(np.float32)
    lamps[:, 2] = np.abs(lamps[:, 2])
    nearness = lamps @ mirrored / np.linalg.norm(lamps, axis=1, keepdims=True)
    on_edges = 1 - 0.7 * np.abs(normals).max(axis=0) ** 40
    return np.asarray(np.clip((nearness - rng.uniform(0.8, 0.96)) * 20, 0, 1).sum(axis=0) * on_edges * rng.random())


def _surface(rng: Generator, points: Array, value: int, style: DieStyle, edge: float) -> tuple[Array, Array]:
    """The colour at each point of the die, and how its pips bend the normal there."""
    first = int(rng.choice([face for face in _PIPS if face not in (value, 7 - value)]))
    second = int(rng.choice([face for face in _PIPS if face not in (value, 7 - value, first, 7 - first)]))
    swirl = np.sin(rng.normal(0, 3, (3, 3)) @ points + rng.uniform(0, 6, (3, 1))).sum(axis=0) / 1.5
    colour, dents = np.outer(1 + style.marbling * swirl, style.body), np.zeros_like(points)
    colour *= (1 + style.glow * np.sort(np.abs(points), axis=0)[1] ** 6)[:, None]
    if style.speckle:
        colour *= (1 + style.speckle * np.sin(rng.normal(0, 14, (4, 3)) @ points).sum(axis=0) / 1.5)[:, None]
    if rng.random() < 0.25:  # metal and pearl catch the light in broad bands
        colour *= 1 + rng.uniform(0.1, 0.5) * np.sin(rng.normal(0, 2, 3) @ points + rng.uniform(0, 6))[:, None]
    for ghost in rng.uniform(-1, 1, (14 if style.clearness else 0, 3)):
        ghost[rng.integers(3)] = 1
        behind = np.exp(-((((points - ghost[:, None]) ** 2).sum(axis=0) / style.pip_radius**2) ** 2))
        colour += (np.array(style.pips) - colour) * (style.clearness * behind)[:, None]
    depth, facing = rng.uniform(0, 0.9), np.abs(points).argmax(axis=0)
    glint, glint_at = 0.9 * rng.random() ** 3, rng.uniform(-0.5, 0.5, (2, 1))
    narrowest = max(0.5, 1.1 * style.pip_radius / style.pip_spacing)  # on many dice a six's two rows lie close together
    for axis, face in enumerate((first, second, value)):
        on, flat = np.flatnonzero(facing == axis), [other for other in range(3) if other != axis]
        if not len(on):
            continue
        face = face if points[axis, on[0]] > 0 else 7 - face
        spacing = style.pip_spacing * np.array([rng.choice([-1, 1]), 1.0])
        spacing *= (rng.uniform(narrowest, 1.05), rng.uniform(0.92, 1.12)) if face == 6 else 1
        away = points[flat][:, on, None] - (np.array(_PIPS[face]) * spacing).T[:, None]
        away = away[:, np.arange(len(on)), (away**2).sum(axis=0).argmin(axis=1)]
        radius = style.pip_radius * (style.ace if face == 1 else 1)
        inside = np.clip((radius - np.hypot(*away)) / edge + 0.5, 0, 1)
        glinting = glint * np.exp(-((away / radius - glint_at) ** 2).sum(axis=0) / 0.12)[:, None]
        ink = np.array((40, 35, 200) if face in style.red else style.pips)
        ink = ink + (255 * (ink.mean() < 128) - ink) * glinting
        colour[on] += (ink - colour[on]) * inside[:, None]
        dents[np.array(flat)[:, None], on] = -away / radius * inside * depth
    if rng.random() < 0.3 * style.gloss:  # a lamp mirrored in the top, which must not count as a pip
        offset = rotation(rng.uniform(0, 180)) @ (points[:2] - rng.uniform(-0.8, 0.8, (2, 1)))
        spread = np.array([[rng.uniform(0.1, 0.6)], [rng.uniform(0.04, 0.13)]])
        colour += (255 - colour) * (np.exp(-((offset / spread) ** 2).sum(axis=0)) * rng.uniform(0.4, 1))[:, None]
    return colour, dents
