"""Whole tables in made-up artwork, as a family's camera sees them, with their answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from calibration.measuring import examples
from calibration.measuring.examples import Example
from calibration.styles import countryside, fairy, fyra, matchstix, refused
from calibration.styles.camera import photograph
from calibration.styles.dice import any_die
from calibration.styles.surfaces import any_surface
from calibration.training import clutter
from calibration.training.tables.fairy import any_plant
from calibration.training.tables.fyra import any_pile
from calibration.training.tables.matchstix import any_pattern, as_layout
from calibration.validation import FIRST_SEED
from companion.games.fairy.artwork import HOUSE_LABELS
from companion.games.fyra.film.scenes import lay_pile
from companion.games.matchstix.film import scenes
from companion.games.matchstix.rules import layout
from companion.games.refused.rules.deck import LABELS
from companion.staging import pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas, any_sun
from companion.staging.lamps import any_lamp
from companion.staging.tables import any_table
from companion.vision.arrays import Picture
from companion.vision.geometry import SQUARE
from companion.vision.teaching.pack import Pack, Sample

SIZE = (1280, 720)
Set = tuple[Example, Pack | None]


@dataclass(frozen=True)
class Level:
    tilts: tuple[float, float]
    harshness: float  # of the lamp
    blur: float
    patterned: float = 0.0  # how often the table is a tartan, a rug or the like


LEVELS = {"home": Level((0, 32), 0.5, 0.7), "hard": Level((20, 45), 0.9, 1.0, 0.5), "low": Level((52, 63), 0.5, 0.7)}


def pack_of(game: str, faces: examples.Faces, labels: list[str]) -> Pack:
    """As a flawless lesson would give it."""
    return Pack(game, tuple(Sample(label, np.ascontiguousarray(faces(label)[..., :3])) for label in labels))


def _fyra(rng: Generator) -> Set:
    tiles, style = any_pile(rng, int(rng.integers(5, 20))), fyra.any_style(rng)
    example = examples.fyra(tiles, examples.house_faces("fyra"))
    return replace(example, lay=lambda canvas: lay_pile(canvas, tiles, style, Pose())), None


def _matchstix(rng: Generator) -> Set:
    style, deck, edges = matchstix.any_sticks(rng), int(rng.integers(2**31)), any_pattern(rng, int(rng.integers(4, 7)))
    patterns = [edges, any_pattern(rng, int(rng.integers(4, 7)))][rng.integers(2) :]
    joints = np.reshape(edges, (-1, 2)) * scenes.STICK / (1 - style.gap)
    (left, top), (right, _) = joints.min(axis=0), joints.max(axis=0)
    spares = [Pose(left - 100, top + 30 * at, 20) for at in range(layout.STICKS - len(edges))]
    places = [Pose(right + 90, top + 110 * at, rng.uniform(-25, 25)) for at in range(len(patterns))]

    def lay(canvas: Canvas) -> None:
        scenes.lay_layout(canvas, edges, style, Pose(), deck % 9999)
        for pose in spares:
            scenes.lay_stick(canvas, style, pose)
        for pattern, pose in zip(patterns, places, strict=True):
            scenes.lay_card(canvas, matchstix.any_card(deck, pattern, 2), pose)

    sticks, *cards = map(as_layout, (edges, *patterns))
    shown = [{"sticks": layout.sticks_json(card), "matches": layout.matches(sticks, card)} for card in cards]
    reach = np.concatenate([joints, *(pose.rectangle(80, 100) for pose in spares + places)])
    return Example(lay, reach, {"sticks": layout.sticks_json(sticks), "spare": len(spares), "cards": shown}), None


def _plants(rng: Generator, taught: fairy.Style, played: fairy.Style) -> Set:
    plants = [any_plant(rng, int(rng.integers(3, 9))) for _ in range(rng.integers(1, 4))]
    dice = rng.integers(1, 7, rng.integers(4)).tolist()
    example = examples.fairy(plants, dice, lambda label: played(*label.split(":")), any_die(rng))
    return example, pack_of("fairy", lambda label: taught(*label.split(":")), list(HOUSE_LABELS))


def _fairy(rng: Generator) -> Set:
    style = fairy.any_style(int(rng.integers(2**31)))
    return _plants(rng, style, style)


def _varied(rng: Generator) -> Set:
    seed = int(rng.integers(2**31))
    return _plants(rng, fairy.varied_style(seed), fairy.varied_style(seed, 1))


def _refused(rng: Generator) -> Set:
    faces, labels = refused.any_style(int(rng.integers(2**31))), rng.choice(LABELS, rng.integers(3, 13), False)
    return examples.refused(labels.tolist(), faces), pack_of("refused", faces, list(LABELS))


def joined_game(rng: Generator, look: countryside.Countryside, count: int) -> Example:
    tiles = look.game(rng, count)
    cells = [{"col": col, "row": row, "label": label} for (col, row), (label, _) in tiles.items()]
    faces, reach = {place: face for place, (_, face) in tiles.items()}, (np.array([*tiles])[:, None] + SQUARE) * 45.5

    def lay(canvas: Canvas) -> None:
        pieces.lay_grid(canvas, faces, Pose(), 45, gap=0.01, crooked=0.3)

    return Example(lay, reach.reshape(-1, 2), {"cells": cells})


def _joined(rng: Generator) -> Set:
    look = countryside.any_countryside(rng)
    pack = pack_of("tiles", lambda label: look.draw(rng, label[:4], "flag" in label), countryside.LABELS)
    return joined_game(rng, look, int(rng.integers(8, 24))), pack


SETS: dict[str, Callable[[Generator], Set]] = {
    "fyra": _fyra,
    "matchstix": _matchstix,
    "fairy": _fairy,
    "fairy-varied": _varied,
    "refused": _refused,
    "tiles-joined": _joined,
}


@lru_cache(maxsize=8)
def table(name: str, level_name: str, number: int) -> tuple[Picture, Pack | None, examples.Json]:
    level = LEVELS[level_name]
    rng = np.random.default_rng([FIRST_SEED + number, list(SETS).index(name), list(LEVELS).index(level_name)])
    example, pack = SETS[name](rng)
    camera = examples.framing(example, SIZE, rng.uniform(*level.tilts), rng.uniform(-30, 30))
    top = any_surface(rng) if rng.random() < level.patterned else any_table(rng)
    canvas = Canvas(replace(camera, span=camera.span * rng.uniform(1.05, 1.3)), top, any_sun(rng))
    example.lay(canvas)
    clutter.strew(canvas, rng, int(rng.integers(3)))
    lit = any_lamp(rng, level.harshness).shine(canvas.picture)
    return photograph(lit, rng, level.blur, quality=82), pack, example.answer
