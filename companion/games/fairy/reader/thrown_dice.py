"""Finds the dice among the plants. Where an earlier picture is at hand, only what has changed can be a new one."""

from collections.abc import Sequence
from itertools import islice
from statistics import median

from companion.vision import changes, dice, geometry
from companion.vision.arrays import Array
from companion.vision.changes import UNTOUCHED
from companion.vision.doubts import OK
from companion.vision.masks import share_under
from companion.vision.networks.finder import Detection
from companion.vision.reading import Doubt, Piece
from companion.vision.survey import Survey

_SIZES = (0.15, 0.85)  # against a tile
_USUAL_SIZE = 0.36
_MOST_PEAKS = 6  # of change, round which dice are looked for
_DISTURBED = 0.85  # resemblance
_JUST_COME = 2  # log odds: what was not there a moment ago is no motif of the cloth, as most false dice are


def find(seen: Survey, tiles: Sequence[Piece]) -> tuple[list[Piece], list[Doubt]]:
    faces, earlier, changed = [tile.outline for tile in tiles], seen.earlier, seen.changed

    def fits(detection: Detection) -> bool:
        square = seen.in_picture(seen.flat(detection.centre) + geometry.SQUARE)
        return not faces or _SIZES[0] < detection.size / geometry.size_of(square) < _SIZES[1]

    if earlier is None or changed is None:
        return dice.among(seen.pyramid, [*seen.first, *[seen.view] * seen.from_afar], fits, faces=faces)

    def likeness(outline: Array) -> float:
        return changes.likeness(earlier.picture, outline, seen.pyramid.levels[0], outline)

    known = {die: likeness(die.outline) for die in dice.likely(earlier.of_kind("die"), OK)}
    lying = [die for die, like in known.items() if like > UNTOUCHED]

    def possible(detection: Detection) -> bool:
        """What looks just as it did is a die that was read then, or else cloth or artwork."""
        free = not any(geometry.inside(die.outline, detection.centre, detection.size / 3) for die in lying)
        return free and fits(detection) and likeness(detection.outline) < UNTOUCHED

    size = median([geometry.size_of(die.outline) for die in known] or [_USUAL_SIZE * changed.size])
    taken = [*tiles, *earlier.of_kind("tile")]
    peaks = (peak for peak in changed.peaks(size) if not any(geometry.inside(face.outline, peak) for face in taken))
    places = [peak + geometry.SQUARE * size for peak in islice(peaks, _MOST_PEAKS)]
    places += [die.outline for die in earlier.of_kind("die") if die not in lying]
    places = [place for place in places if share_under(seen.hands, place, changed.shape) < 0.5]
    suspects = [Detection.at(place) for place in places if likeness(place) < _DISTURBED]
    thrown, others = dice.among(seen.pyramid, [seen.view], possible, suspects, faces, _JUST_COME)
    hardly_changed = [die for die, like in known.items() if like >= _DISTURBED]  # too little to be looked for again
    found = lying + thrown
    found += [old for old in hardly_changed if not any(geometry.inside(die.outline, old.centre) for die in found)]
    return found, others
