"""Close calls in naming, with their outcomes. Whole tables hold too few, so these are single faces of made-up boxes."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from calibration.training import episodes
from calibration.training.boxes import KINDS, cards, plants, tiles
from companion.games.fairy import reader
from companion.games.fairy.artwork import HOUSE_LABELS
from companion.games.fairy.rules.plant import from_label
from companion.staging.paint import Sprite
from companion.vision import taught
from companion.vision.arrays import Array
from companion.vision.geometry import SQUARE
from companion.vision.networks import namer
from companion.vision.teaching.library import Library, Named
from companion.vision.teaching.pack import Pack, Sample

FIRST_SEED = 4_000_000
MODEL = "torn name"
_PLAYED = 32  # faces from each box
Faces = list[tuple[str, Sprite]]


def _deck_or_set(rng: Generator) -> tuple[Faces, Faces]:
    box, copies = (cards.any_deck(rng), 1) if rng.random() < 0.7 else (tiles.any_set(rng), rng.choice([1, 4]))
    played = [(str(at % KINDS), np.rot90(box.draw(at % KINDS), int(rng.integers(4))).copy()) for at in range(_PLAYED)]
    return [(str(kind), box.draw(kind)) for kind in range(KINDS) for _ in range(copies)], played


def _plants(rng: Generator) -> tuple[Faces, Faces]:
    printing = plants.any_printing(rng)
    played = [from_label(label).turned(int(rng.integers(4))) for label in rng.choice(HOUSE_LABELS, _PLAYED)]
    lesson = [(label, printing()(*label.split(":"))) for label in HOUSE_LABELS]
    return lesson, [(tile.label, printing()(tile.kind, tile.buds)) for tile in played]


def close_calls(number: int) -> Iterator[tuple[Array, bool]]:
    """For each face of one box: the measures of its doubt, and whether it was misnamed."""
    rng, fairy = np.random.default_rng(FIRST_SEED + number), number % 4 == 0
    (lesson, played), cloths = (_plants if fairy else _deck_or_set)(rng), [episodes.any_cloth(rng) for _ in range(2)]
    samples = tuple(Sample(label, episodes.as_taught(rng, cloths[0], sprite)) for label, sprite in lesson)
    library = reader.library(Pack("fairy", samples)) if fairy else Library(samples, backs=False)
    crops = [episodes.as_played(rng, cloths[1], sprite, [other for _, other in lesson]) for _, sprite in played]
    faces = namer.describe(crops)
    for (label, _), crop, embedding, buds in zip(played, crops, faces.embeddings, faces.buds, strict=True):
        found = Named(library, SQUARE, 1, np.inf, library.scores(embedding[None], buds[None])[0], embedding, buds, -9)
        found = taught.in_every_turn([found], crop[None])[0] if found.margin < taught.CLOSE else found
        piece = taught.piece(found, "tile", "tile")
        yield from ((np.array(one.measures), piece.label != label) for one in piece.doubts if one.model == MODEL)
