"""Names a tile of an illustrator's set, whose drawing was never taught: by its buds, its badge and its gold."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from companion.games.fairy.rules.plant import Tile, from_label
from companion.games.grid import SIDES
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.taught import parts
from companion.vision.taught.parts import PLAY, SIDE, TURNED, Patches
from companion.vision.teaching.library import Kind
from companion.vision.teaching.pack import Sample

_MOST_OF_A_LABEL = 3  # examples; a whole box teaches no more about kinds, and is matched exactly
_GROUND = np.abs(np.indices((SIDE - 4, SIDE - 4)) - (SIDE - 5) / 2).max(axis=0) > 11
_ARTWORK = [0, 9, 90, 99, 11, 18, 81, 88, 44, 45, 54, 55]  # the places that no stalk's way changes
_MIDDLE = [33, 36, 44, 45, 54, 55, 63, 66]
_RIM = slice(1, 5)  # the rows in which a stalk meets the edge, short of any picture
_STALK = 18  # pixels along the edge: a stalk, and some ground on either side
_DIFFERENT = 0.28  # distance
_FAINTEST_STALK = 0.35  # against the taught ones
_HAZE = (0.8, 1.8)  # the least and the most that a picture's contrast is multiplied by
_ONE_GROUND = 0.2  # in the logarithm of its colour
_NOVEL = 0.5  # the distance of an ornament that was never taught, which speaks for no kind
_FULL_LEAD = {"family": 0.2, "gold": 0.2, "bud": 0.5}  # the distances that count as a lead of 1
_OF_THE_SET = 0.5  # the mean distance from the nearest taught patches, beyond which a face is no tile's


def _family(tile: Tile) -> str:
    return tile.kind.removeprefix("golden_")


def _ground(faces: Array) -> Array:
    rim = (faces.shape[1] - len(_GROUND)) // 2
    return np.asarray(np.median(faces[:, rim:-rim, rim:-rim][:, _GROUND], axis=1) + 4)


def _faces(pyramid: Pyramid, outlines: Array) -> Array:
    size = SIDE + 2 * PLAY
    large = pyramid.faces(outlines, (2 * size, 2 * size), size / SIDE)
    return np.array([cv2.resize(face, (size, size), interpolation=cv2.INTER_AREA) for face in large])


def _contrast(faces: Array) -> float:
    rim = (faces.shape[1] - len(_GROUND)) // 2
    return float(np.median(np.log(faces[:, rim:-rim, rim:-rim] + 25).std(axis=(1, 2)))) + 1e-6


def _edges(face: Array, play: int) -> Array:
    """By side and by shift along it, the colours across the middle of the side, against those at its ends."""
    inner = face[play : len(face) - play, play : len(face) - play]
    rims = np.log(np.array([np.rot90(inner, turn)[_RIM].mean(axis=0) for turn in range(4)]) + 25)
    starts = (SIDE - _STALK) // 2 + np.arange(-play // 2, play // 2 + 1)
    rims = rims[:, starts[:, None] + np.arange(_STALK)]
    return np.asarray((rims - rims[:, :, [0, 1, -2, -1]].mean(axis=2, keepdims=True)).reshape(4, len(starts), -1))


class Kinds:
    seamless = False

    def __init__(self, samples: Sequence[Sample]) -> None:
        shapes = [min(from_label(sample.label).turns()) for sample in samples]
        kept = [one for at, one in enumerate(samples) if shapes[:at].count(shapes[at]) < _MOST_OF_A_LABEL]
        faces = np.array([cv2.resize(one.picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for one in kept])
        self._ground = np.median(_ground(faces), axis=0)
        self._faces, self._tiles = list(self._relit(faces, np.ones(3))), [from_label(one.label) for one in kept]

    def are_varied(self) -> bool:
        """Whether two tiles of a kind are mostly two drawings, and not one emblem before other scenery."""
        kinds = {tile.kind for tile in self._tiles if len(tile.buds) > 1}
        return min(self._difference(kinds, _ARTWORK), self._difference(kinds - {"stem"}, _MIDDLE)) > _DIFFERENT

    def _difference(self, kinds: set[str], places: list[int]) -> float:
        differences = []
        for (face, tile), (other, like) in combinations(zip(self._faces, self._tiles, strict=True), 2):
            if tile.kind == like.kind and tile.kind in kinds:
                seen = Patches.seen(np.pad(other, ((PLAY, PLAY), (PLAY, PLAY), (0, 0)), "edge"), np.array(places))
                differences.append(np.sort(Patches.taught([face], np.array(places)).distances(seen)[0])[:, -3].min())
        return float(np.median(differences or [0]))

    def learn(self) -> None:
        own = self._stand_upright(parts.among(self._faces))
        self._families = np.array([_family(tile) for tile in self._tiles])
        self._golden = self._families != [tile.kind for tile in self._tiles]
        self._budded = np.array([[side in tile.buds for side in SIDES] for tile in self._tiles])
        stalk = np.array([_edges(face, 0)[:, 0] for face in self._faces])[self._budded].mean(axis=0)
        self._stalk, self._contrast = stalk / (stalk @ stalk + 1e-6), _contrast(np.array(self._faces))
        self._counts = self._budded.sum(axis=1)
        grown = np.ix_(*[np.flatnonzero(self._counts > 1)] * 2)
        self._badge = parts.telling(own[grown], self._families[self._counts > 1])
        self._gold = parts.telling(own[grown], self._golden[self._counts > 1])
        self._places = np.unique(TURNED[:, [*np.flatnonzero(self._badge + self._gold), *_MIDDLE]])
        self._taught = Patches.taught(self._faces, self._places)

    def _stand_upright(self, distances: Array) -> Array:
        """Turns each face the way of the first of its family, if it was clearly taught lying another way."""
        turns = np.zeros(len(self._faces), int)
        for index, tile in enumerate(self._tiles):
            first = next(at for at, other in enumerate(self._tiles) if _family(other) == _family(tile))
            unlike = distances[first, index][:, _ARTWORK]
            gains = (distances[first].mean(axis=(0, 1))[_ARTWORK] - unlike).max(axis=1)
            if _family(tile) != "stem" and gains.max() > 2 * max(gains[0], 0.1):
                turns[index] = turn = int(gains.argmax())
                self._faces[index], self._tiles[index] = np.rot90(self._faces[index], -turn), tile.turned(turn)
        return np.asarray((parts.among(self._faces) if turns.any() else distances)[:, :, 0])

    def _lamp(self, faces: Array) -> Array:
        gains = self._ground / _ground(faces)
        return np.asarray(np.median(gains / gains.mean(axis=1, keepdims=True), axis=0))

    def _relit(self, faces: Array, lamp: Array) -> Array:
        """The lamp's colour is the whole picture's, and a shadow each tile's own."""
        levels = (self._ground / _ground(faces) / lamp).mean(axis=1, keepdims=True)
        return np.asarray(faces * (levels * lamp)[:, None, None], np.float32)

    def name(self, pyramid: Pyramid, outlines: Array, others: Array) -> list[Kind | None]:
        faces, examples = _faces(pyramid, outlines), _faces(pyramid, others[:12] if len(others) else outlines)
        lamp = self._lamp(examples)
        haze = np.clip(self._contrast / _contrast(self._relit(examples, lamp)), *_HAZE)
        faces = self._relit(faces, lamp)
        unlike = np.abs(np.log(_ground(faces)[:, None] / _ground(np.array(self._faces)))).max(axis=2).min(axis=1)
        cleared = self._ground * (faces / self._ground) ** haze
        return [self._name(face) if fits else None for face, fits in zip(cleared, unlike < _ONE_GROUND, strict=True)]

    def _buds(self, face: Array) -> Array:
        """For each side, from -1 with no stalk to 1 with one as plain as the tile's plainest; all -1 if it has none."""
        stalks = (_edges(face, PLAY) @ self._stalk).max(axis=1)
        return np.asarray(2 * stalks / stalks.max() - 1 if stalks.max() > _FAINTEST_STALK else -np.ones(4))

    def _name(self, face: Array) -> Kind | None:
        distances = np.zeros((len(self._faces), *TURNED.shape))
        distances[..., self._places] = self._taught.distances(Patches.seen(face, self._places))
        buds = self._buds(face)
        sides = "".join(side for side, lead in zip(SIDES, buds, strict=True) if lead > 0)
        families = sorted(set(self._families[self._counts == len(sides)]))
        strangeness = float(distances.min(axis=(0, 1))[self._places].mean()) / _OF_THE_SET
        if not families or strangeness > 1:
            return None
        upright = np.stack([distances[:, turn, TURNED[turn]] for turn in range(4)], axis=1)
        nearest = distances.min(axis=0)
        elsewhere = np.array([np.delete(nearest, turn, 0).min(axis=0)[TURNED[turn]] for turn in range(4)])
        if len(sides) == 1:  # each of these kinds was taught once, so the whole face must serve
            weights, elsewhere = np.isin(TURNED[0], _MIDDLE) / len(_MIDDLE), np.full_like(elsewhere, _NOVEL)
        else:
            weights = self._badge
        # A badge speaks for its kind as far as nothing else that was taught looks like it.
        gains = [np.minimum(elsewhere, _NOVEL) - upright[self._families == name].min(axis=0) for name in families]
        scores = np.array(gains) @ weights
        if len(sides) == 1 and scores.max() < 0:
            return None
        order = np.argsort(-scores.max(axis=1))
        kind, turn, weakest = (
            families[order[0]],
            int(scores[order[0]].argmax()),
            int(np.where(buds < 1, np.abs(buds), 2).argmin()),
        )
        other_sides = "".join(side for side in SIDES if (side in sides) != (side == SIDES[weakest]))
        rivals = [(abs(buds[weakest]) / _FULL_LEAD["bud"], kind, other_sides)]
        if len(order) > 1:
            lead = (scores[order[0]].max() - scores[order[1]].max()) / _FULL_LEAD["family"]
            rivals.append((lead, families[order[1]], sides))
        if (self._golden & (self._families == kind)).any():
            gold = (upright[~self._golden, turn].min(axis=0) - upright[self._golden, turn].min(axis=0)) @ self._gold
            kind, rival = (f"golden_{kind}", kind)[:: 1 if gold > 0 else -1]
            rivals.append((abs(gold) / _FULL_LEAD["gold"], rival, sides))
        lead, rival, rival_sides = min(rivals)
        return Kind(
            f"{kind}:{sides}", f"{rival}:{rival_sides}", float(lead), strangeness, tuple(map(SIDES.index, sides))
        )


def learnt_from(samples: Sequence[Sample]) -> Kinds | None:
    """None for a set in which each kind has one drawing, which exact matching reads better."""
    if not (kinds := Kinds(samples)).are_varied():
        return None
    kinds.learn()
    return kinds
