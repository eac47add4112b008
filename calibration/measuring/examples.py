"""Generated tables with their right answers, for the sample images, the kit tests and the benchmark.

Each function arranges pieces about the table's origin. `photograph` then frames whatever was arranged.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from calibration.styles.camera import photograph as expose
from calibration.styles.dice import any_die
from calibration.training.tables.fairy import any_plant
from calibration.training.tables.fyra import any_pile
from companion.games import load
from companion.games.engine import Json
from companion.games.fairy.film import scenes as fairy_scenes
from companion.games.fairy.rules.plant import Plant, Tile
from companion.games.fyra.film import scenes as fyra_scenes
from companion.games.fyra.film import style as fyra_guesses
from companion.games.fyra.rules import pile
from companion.games.matchstix import artwork as matchstix_artwork
from companion.games.matchstix.rules import layout
from companion.games.matchstix.rules.deck import Card, house_deck
from companion.games.refused.rules.deck import LABELS
from companion.staging import pieces
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas, any_sun
from companion.staging.dice import DieStyle, lay_dice
from companion.staging.lamps import any_lamp
from companion.staging.tables import any_table
from companion.vision.arrays import Array, Picture

Faces = Callable[[str], Picture]  # a BGRA face, by its name in the game's `artwork.piece`

CARD_WIDTH, CARD_PITCH = 56.0, (72.0, 94.0)  # mm
STICK_STEP = matchstix_artwork.STICK_LENGTH * 1.12  # mm from joint to joint
FREE_EDGE = 0.05  # share of the picture kept clear on every side


@dataclass(frozen=True)
class Example:
    lay: Callable[[Canvas], None]
    reach: Array  # table points that the picture must take in
    answer: Json


def photograph(
    example: Example, seed: int, size: tuple[int, int] = (1920, 1080), tilt: float = 20, table: str = "wood"
) -> Picture:
    rng = np.random.default_rng(seed)
    canvas = Canvas(framing(example, size, tilt, rng.uniform(-7, 7)), any_table(rng, table), any_sun(rng))
    example.lay(canvas)
    return expose(any_lamp(rng, harshness=0.3).shine(canvas.picture), rng)


def framing(example: Example, size: tuple[int, int], tilt: float, turn: float) -> Camera:
    x, y = (example.reach.min(axis=0) + example.reach.max(axis=0)) / 2
    camera = Camera(size, span=380, tilt=tilt, turn=turn, centre=(x, y))
    while np.abs(camera.project(example.reach) / size - 0.5).max() > 0.5 - FREE_EDGE:
        camera = replace(camera, span=camera.span * 1.04)
    return camera


@cache
def house_faces(game: str) -> Faces:
    return cache(lambda name: load(game).equipment.piece(name).to_picture(200))


def fyra(tiles: Sequence[fyra_scenes.Laid], faces: Faces) -> Example:
    style = fyra_guesses.Style(lambda corners: faces("-".join(corners)), thickness=0.6)
    cells = fyra_scenes.showing(tiles)
    size = fyra_scenes.CELL
    reach = np.concatenate([Pose(col * size, row * size).rectangle(size, size) for col, row in cells])
    return Example(lambda canvas: fyra_scenes.lay_pile(canvas, tiles, style, Pose()), reach, pile.to_table(cells))


def matchstix(sticks: Sequence[layout.Stick], cards: Sequence[Card], faces: Faces) -> Example:
    """The layout on the left with the spare sticks under it, and the cards on the right."""
    poses = [
        Pose((x0 + x1) / 2 * STICK_STEP, (y0 + y1) / 2 * STICK_STEP, 90 * (x0 == x1) + 3 * math.sin(i))
        for i, (x0, y0, x1, y1) in enumerate(layout.at_origin(sticks))
    ]
    right, bottom = max(pose.x for pose in poses), max(pose.y for pose in poses)
    spare = layout.STICKS - len(sticks)
    poses += [Pose(20, bottom + 95 + 20 * i, 20) for i in range(spare)]
    strips = [pose.rectangle(matchstix_artwork.STICK_LENGTH, matchstix_artwork.STICK_WIDTH) for pose in poses]
    names = [matchstix_artwork.card_name(card.sticks, card.points) for card in cards]
    spread = _spread(names, faces, Pose(right + 110, 30), math.ceil(len(cards) / 2), "pattern")

    def lay(canvas: Canvas) -> None:
        for strip in strips:
            canvas.lay(faces("stick"), strip, thickness=1)
        spread.lay(canvas)

    shown = [{"sticks": layout.sticks_json(c.sticks), "matches": layout.matches(sticks, c.sticks)} for c in cards]
    answer = {"sticks": layout.sticks_json(sticks), "spare": spare, "cards": shown}
    return Example(lay, np.concatenate([*strips, spread.reach]), answer)


def fairy(
    plants: Sequence[fairy_scenes.Tiles],
    dice: Sequence[int],
    faces: Faces,
    die: DieStyle | None = None,
    crooked: float = 1,
) -> Example:
    """Up to three plants in a row, each at its own angle, and the dice to their left."""
    size, poses, reach = fairy_scenes.TILE, [], []
    x = top = bottom = 0.0
    for i, tiles in enumerate(plants):
        if i % 3 == 0:
            x, top = 0, bottom
        turned = Pose(turn=17 * i - 12)
        corners = np.concatenate([turned.moved(col * size, row * size).rectangle(size, size) for col, row in tiles])
        shift = (x, top) - corners.min(axis=0)
        poses.append(Pose(shift[0], shift[1], turned.turn))
        reach.append(corners + shift)
        x, bottom = reach[-1][:, 0].max() + size, max(bottom, reach[-1][:, 1].max() + size)
    thrown = [(face, Pose(-45, 30 + 32 * i, 25 * i + 10), die or DieStyle()) for i, face in enumerate(dice)]

    def lay(canvas: Canvas) -> None:
        for tiles, pose in zip(plants, poses, strict=True):
            fairy_scenes.lay_plant(canvas, tiles, lambda kind, buds: faces(f"{kind}:{buds}"), pose, crooked=crooked)
        lay_dice(canvas, thrown)

    grown = [Plant({place: Tile(*tile) for place, tile in tiles.items()}).to_json() for tiles in plants]
    reach += [pose.rectangle(30, 30) for _, pose, _ in thrown]
    return Example(lay, np.concatenate(reach), {"plants": grown, "dice": list(dice)})


def refused(labels: Sequence[str], faces: Faces) -> Example:
    spread = _spread(labels, faces, Pose(), math.ceil(math.sqrt(1.7 * len(labels))), "card")
    return replace(spread, answer={"cards": [{"label": label} for label in labels]})


def dice(rng: Generator, count: int) -> Example:
    style, tops = any_die(rng), rng.integers(1, 7, count).tolist()
    spots = [(np.array(divmod(spot, 3)) + rng.uniform(-0.2, 0.2, 2)) * 2.6 * style.size for spot in rng.permutation(12)]
    thrown = [(top, Pose(x, y, rng.uniform(0, 90)), style) for top, (x, y) in zip(tops, spots, strict=False)]
    return Example(lambda canvas: lay_dice(canvas, thrown), np.array(spots), {"dice": sorted(tops)})


def fairy_lesson(rows: Sequence[Sequence[str]], faces: Faces) -> Example:
    """Tiles laid out to be taught."""
    size = fairy_scenes.TILE
    laid = {(col, row): faces(label) for row, labels in enumerate(rows) for col, label in enumerate(labels)}
    reach = np.concatenate([Pose(col * 1.35 * size, row * 1.35 * size).rectangle(size, size) for col, row in laid])
    return Example(lambda canvas: pieces.lay_grid(canvas, laid, Pose(), size, gap=0.35), reach, {})


def any_example(game: str, seed: int) -> Example:
    """A table from the middle of a game, in the house artwork. `game` may also be `dice`."""
    rng, faces = np.random.default_rng(seed), house_faces(game)
    if game == "fyra":
        return fyra(any_pile(rng, int(rng.integers(6, 14))), faces)
    if game == "matchstix":
        compact = [card for card in house_deck() if max(map(max, card.sticks)) <= 2]
        cards = [compact[i] for i in rng.choice(len(compact), 2, replace=False)]
        return matchstix(cards[0].sticks, cards, faces)
    if game == "fairy":
        plants = [any_plant(rng, int(rng.integers(5, 9))) for _ in range(2)]
        return fairy(plants, rng.integers(1, 7, 2).tolist(), faces)
    if game == "refused":
        return refused([LABELS[i] for i in sorted(rng.choice(len(LABELS), 8, replace=False))], faces)
    return dice(rng, int(rng.integers(2, 7)))


def _spread(names: Sequence[str], faces: Faces, start: Pose, columns: int, kind: str) -> Example:
    """Cards in rows, each a little askew and every third one upside down."""
    poses = [
        start.moved(i % columns * CARD_PITCH[0], i // columns * CARD_PITCH[1], 7 * math.sin(2 * i) + 180 * (i % 3 == 2))
        for i in range(len(names))
    ]

    def lay(canvas: Canvas) -> None:
        for name, pose in zip(names, poses, strict=True):
            pieces.lay_card(canvas, faces(name), pose, CARD_WIDTH, kind)

    return Example(lay, np.array([pose.rectangle(*CARD_PITCH) for pose in poses]).reshape(-1, 2), {})
