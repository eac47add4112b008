"""Whole tables with their answers, on which the readers' odds are fitted. No network has seen their styles.

Some are covered or untaught, so that there are mistakes enough to learn from.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from calibration.measuring import examples
from calibration.measuring.examples import Example
from calibration.styles import fyra as fyra_styles
from calibration.styles.dice import any_die
from calibration.styles.tiles import any_places
from calibration.training import clutter, decoys, episodes, practice
from calibration.training.augment import augment
from calibration.training.boxes import KINDS, any_back, cards, plants, tiles
from calibration.training.scene import Scene
from calibration.training.tables import fyra, matchstix
from calibration.training.tables import tiles as tile_tables
from calibration.training.tables.fairy import any_plant
from calibration.validation.tables import SETS
from companion.games.engine import Json
from companion.games.fairy.artwork import HOUSE_LABELS
from companion.games.fyra.film.scenes import lay_pile
from companion.games.matchstix.film import scenes
from companion.games.matchstix.rules import layout
from companion.staging import paint, pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas, Mark
from companion.staging.paint import Sprite
from companion.vision.arrays import Picture
from companion.vision.geometry import SQUARE, scaled
from companion.vision.teaching.pack import Pack, Sample

FIRST_SEED = 3_000_000
_SIZE = (1240, 800)
_TILE, _CARD = 40, 60  # millimetres
_UNTAUGHT, _COVERED, _NO_GAME, _FLOOR = 0.12, 0.14, 0.08, 0.12  # how often
Table = tuple[Example, Pack | None]


@dataclass(frozen=True)
class Trial:
    game: str
    picture: Picture
    pack: Pack | None
    answer: Json
    marks: Sequence[Mark]
    fair: bool  # no loose piece is wholly out of sight, which no reader could know of


def _taught(rng: Generator, game: str, faces: Sequence[tuple[str, Sprite]]) -> Pack:
    """As a lesson on another table would give it. Now and then a piece is left out."""
    cloth, left_out = (
        episodes.any_cloth(rng),
        faces[int(rng.integers(len(faces)))][0] if rng.random() < _UNTAUGHT else "",
    )
    kept = [(label, sprite) for label, sprite in faces if label != left_out]
    return Pack(game, tuple(Sample(label, episodes.as_taught(rng, cloth, sprite)) for label, sprite in kept))


def _cards(rng: Generator) -> Table:
    deck = (cards.panoramas if rng.random() < 0.3 else cards.any_deck)(rng)
    kinds = rng.integers(KINDS, size=rng.integers(3, 11))
    sprites = [*map(deck.draw, kinds), *[any_back(rng, 64, 90)] * int(rng.choice([0, 0, 1, 2]))]
    columns, loose, overlap = int(rng.integers(3, 6)), rng.random() < 0.5, rng.choice([1, 1, rng.uniform(0.68, 0.9)])
    pitch = np.array([1.85, 1.85] if loose else [1.1, 1.1 * len(sprites[0]) / sprites[0].shape[1]]) * _CARD
    pitch[rng.integers(2)] *= overlap
    spots = [np.array(divmod(at, columns)[::-1]) * pitch + rng.normal(0, 2, 2) for at in range(len(sprites))]
    poses = [Pose(x, y, rng.uniform(0, 360) if loose else rng.normal(0, 4)) for x, y in spots]

    def lay(canvas: Canvas) -> None:
        for at in rng.permutation(len(sprites)):
            pieces.lay_card(canvas, sprites[at], poses[at], _CARD)

    reach = np.concatenate([pose.rectangle(_CARD, 1.6 * _CARD) for pose in poses])
    pack = _taught(rng, "refused", [(f"k{kind}", deck.draw(kind)) for kind in range(KINDS)])
    return Example(lay, reach, {"cards": [{"label": f"k{kind}"} for kind in kinds]}), pack


def _tiles(rng: Generator) -> Table:
    ground = rng.choice(["table", "board", "tray"])
    box, places = tiles.symbol_tiles(rng) if ground == "board" else tiles.any_set(rng), any_places(rng, 12, 0.2)
    if ground == "tray":
        places = [(col, row) for col, row in rng.permutation([*np.ndindex(4, 4)])[rng.integers(3) :].tolist()]
    kinds = {place: int(rng.integers(KINDS)) for place in places}
    faces = {
        place: np.ascontiguousarray(np.rot90(box.draw(kind), int(rng.integers(4)))) for place, kind in kinds.items()
    }
    gap, colour = 0.07 * rng.random() ** 2, tuple(box.draw(0)[pieces.FACE // 2, 3, :3] * 1.0)
    pitch = _TILE * (1 + gap)

    def lay(canvas: Canvas) -> None:
        if ground == "board":
            tile_tables.lay_board(canvas, rng, Pose(), pitch)
        elif ground == "tray":
            tile_tables.lay_tray(canvas, rng, Pose(1.5 * pitch, 1.5 * pitch), (4 * pitch, 4 * pitch), colour)
        pieces.lay_grid(canvas, faces, Pose(), _TILE, gap=gap, thickness=rng.uniform(1, 8), side=colour)

    cells = [{"col": col, "row": row, "label": f"k{kind}"} for (col, row), kind in kinds.items()]
    lesson = [(f"k{kind}", box.draw(kind)) for _ in range(rng.choice([1, 2, 6])) for kind in range(KINDS)]
    reach = (np.array(places)[:, None] + SQUARE).reshape(-1, 2) * pitch
    return Example(lay, reach, {"cells": cells}), _taught(rng, "tiles", lesson)


def _plants(rng: Generator) -> Table:
    printing, grown = plants.any_printing(rng), [any_plant(rng, int(rng.integers(2, 9))) for _ in range(2)]
    dice, crooked = rng.integers(1, 7, rng.integers(5)).tolist(), rng.choice([1, 1, 4.5])
    example = examples.fairy(grown, dice, lambda label: printing()(*label.split(":")), any_die(rng), crooked)

    def lay(canvas: Canvas) -> None:
        example.lay(canvas)
        if pose := canvas.free_pose(rng, _TILE, whole=True):
            pieces.lay_tile(canvas, any_back(rng, 64, 64), pose, _TILE)

    lesson = [(label, printing()(*label.split(":"))) for label in HOUSE_LABELS]
    return replace(example, lay=lay), _taught(rng, "fairy", lesson)


def _pile(rng: Generator) -> Table:
    laid, style = fyra.any_pile(rng, int(rng.integers(3, 36)), fyra.any_holes(rng)), fyra_styles.any_style(rng)

    def lay(canvas: Canvas) -> None:
        lay_pile(canvas, laid, style, Pose(), crooked=rng.choice([1, 1, 3]))
        fyra.lay_loose_tiles(canvas, rng, style, int(rng.integers(3)))

    return replace(examples.fyra(laid, examples.house_faces("fyra")), lay=lay), None


def _household_sticks(rng: Generator) -> Table:
    edges, style = matchstix.any_pattern(rng, int(rng.integers(3, 7))), matchstix.household(rng)
    joints = np.reshape(edges, (-1, 2)) * scenes.STICK * 1.3
    spares = [
        Pose(joints[:, 0].min() - rng.uniform(75, 130), 45 * at, rng.normal(0, 15)) for at in range(6 - len(edges))
    ]

    def lay(canvas: Canvas) -> None:
        matchstix.lay_joined(canvas, rng, style, edges, Pose())
        for pose in spares:
            scenes.lay_stick(canvas, style, pose)

    sticks = layout.sticks_json(matchstix.as_layout(edges))
    reach = np.concatenate([joints, *(pose.rectangle(80, 40) for pose in spares)])
    return Example(lay, reach, {"sticks": sticks, "spare": len(spares), "cards": []}), None


def _dice(rng: Generator) -> Table:
    answer: Json = {"dice": []}

    def lay(canvas: Canvas) -> None:
        practice.throw_dice(canvas, rng)
        answer["dice"] += [int(mark.label) for mark in canvas.marks]

    return Example(lay, SQUARE * rng.uniform(150, 300), answer), None


_TABLES: tuple[tuple[str, Callable[[Generator], Table]], ...] = (
    ("fyra", _pile),
    ("fyra", _pile),
    ("matchstix", SETS["matchstix"]),
    ("matchstix", SETS["matchstix"]),
    ("matchstix", _household_sticks),
    ("fairy", _plants),
    ("fairy", _plants),
    ("fairy", SETS["fairy-varied"]),
    ("refused", _cards),
    ("refused", _cards),
    ("tiles", _tiles),
    ("tiles", _tiles),
    ("dice", _dice),
    ("dice", _dice),
)


def _shows(scene: Scene, mark: Mark) -> bool:
    points = scaled(mark.outline, 0.5).astype(int)
    return any(0 <= x < _SIZE[0] and 0 <= y < _SIZE[1] and not scene.foreign[y, x] for x, y in points)


def _show_the_floor(scene: Scene, rng: Generator, example: Example) -> None:
    low, high = example.reach.min(axis=0), example.reach.max(axis=0)
    top = np.zeros(scene.picture.shape[:2], np.uint8)
    paint.polygon(top, scene.camera.project((low + high) / 2 + SQUARE * (high - low + rng.uniform(40, 160))), (255,))
    scene.picture[top < 128] = decoys.any_paving(rng).seen_by(scene.camera)[top < 128]


def trial(number: int) -> Trial:
    rng, (game, arrange) = np.random.default_rng(FIRST_SEED + number), _TABLES[number % len(_TABLES)]
    example, pack = arrange(rng)
    tilt = rng.uniform(48, 63) if rng.random() < 0.18 and game != "tiles" else rng.uniform(0, 45)
    camera = examples.framing(example, _SIZE, tilt, rng.uniform(-40, 40))
    span = camera.span * rng.uniform(1.02, 1.25)
    top = practice.any_top(rng, practice.PILE.hues if game == "fyra" else ())
    scene = Scene(replace(camera, span=span), top, practice.any_light(rng))
    if rng.random() < _FLOOR:
        _show_the_floor(scene, rng, example)
    if rng.random() < _NO_GAME:
        example = replace(example, lay=lambda canvas: None, answer={})
    example.lay(scene)
    if scene.taken and rng.random() < _COVERED:
        with scene.things():
            practice.cover_some(scene, rng)
    clutter.strew(scene, rng, int(rng.integers(3)))
    practice.strew_objects(scene, rng, int(rng.integers(3)))
    decoys.strew(scene, rng, int(rng.integers(4)) * (game in ("fyra", "dice", "matchstix")))
    fair = all(_shows(scene, mark) for mark in scene.marks if mark.kind in ("die", "card", "pattern"))
    return Trial(game, augment(scene.picture, rng, 1.1, 0.6), pack, example.answer, scene.marks, fair)
