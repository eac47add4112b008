"""Reads the top faces of dice."""

from collections.abc import Sequence

import numpy as np

from companion.vision import closeups, doubts, finder, geometry
from companion.vision.finder import Spot
from companion.vision.geometry import Pyramid
from companion.vision.pack import Pack
from companion.vision.reading import Picture, Piece, Reading

_PIXELS = 30  # across a die in the closer view
_SURE = 0.85  # chance of the likeliest value
_PRESENT = (0.3, 0.55)  # belief that a spot is a die: below the first it is dropped, below the second doubted
_GLANCES = ((1.0, 1), (0.88, -1), (1.14, 1))  # each close-up's zoom, and whether it is mirrored
_MOST = 60  # spots that get close-ups


def prepare(pack: Pack | None = None) -> None:
    finder.prepare()
    closeups.chances("dice", [np.zeros((closeups.PIXELS["dice"],) * 2 + (3,), np.uint8)])


def read(picture: Picture, pack: Pack | None = None) -> Reading:
    pyramid = Pyramid(picture)
    first, spots = finder.first_look(pyramid, "die")
    hands, dice = finder.hands_in(first), dice_among(pyramid, spots)
    table = {"dice": values(dice)}
    if not dice:
        return doubts.nothing(pyramid, table, "dice", hands)
    outlines = [die.outline for die in dice]
    hidden = doubts.UNDER_HAND if doubts.hand_near(hands, pyramid, outlines, 1.0) else ""
    hidden = hidden or (doubts.CUT_OFF if doubts.at_edge(pyramid, outlines, -0.2) else "")
    return doubts.verdict(pyramid, table, dice, hands=hands, hidden=hidden)


def values(dice: Sequence[Piece]) -> list[int]:
    return sorted(int(die.label) for die in dice)


def dice_among(pyramid: Pyramid, spots: Sequence[Spot]) -> list[Piece]:
    """Looks again, closely, at spots that may be dice."""
    if not spots:
        return []
    likely = [spot for spot in spots if spot.score > 0.5 * spots[0].score]
    alike = [spot for spot in spots if 0.5 < spot.size / likely[0].size < 2]
    spots = finder.closer(pyramid, alike, _PIXELS, 2.5).spots("die")[:_MOST]
    if not spots:
        return []
    views = [
        closeups.cut("dice", pyramid, spot.centre + (closeups.upright_square(spot.outline) - spot.centre) * zoom)[
            :, ::way
        ]
        for spot in spots
        for zoom, way in _GLANCES
    ]
    dice: list[Piece] = []
    for spot, chances in zip(
        spots, closeups.chances("dice", views).reshape(len(spots), -1, 7).mean(axis=1), strict=True
    ):
        belief = float(np.sqrt(min(1, spot.score / 0.7)) * (1 - chances[0]))
        if belief < _PRESENT[0] or any(geometry.inside(die.outline, spot.centre) for die in dice):
            continue
        best, second = np.argsort(-chances[1:])[:2] + 1
        sureness, doubt = float(chances[best] / chances[1:].sum()), ""
        if belief < _PRESENT[1]:
            doubt = "I can't tell whether this is a die. Move other things away from the dice."
        elif sureness < _SURE:
            doubt = f"I can't tell whether this die shows {best} or {second}. Move it nearer the camera."
        dice.append(Piece("die", str(best), spot.outline, belief * sureness, doubt=doubt, rival=str(second)))
    return dice
