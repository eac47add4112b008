"""Finds taught pieces: in a whole picture, or only in what has changed since an earlier one."""

from collections.abc import Collection, Sequence

import numpy as np

from companion.vision import changes, geometry
from companion.vision.arrays import Array, Picture
from companion.vision.changes import Changes
from companion.vision.geometry import Pyramid
from companion.vision.networks import finder
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.networks.hands import hands_in
from companion.vision.notes import Found, Notes
from companion.vision.reading import Reading
from companion.vision.taught import lookalikes, varied
from companion.vision.taught.steps import SLACK as SLACK
from companion.vision.taught.steps import Search
from companion.vision.teaching.library import Library

_PIXELS = {"tile": 37, "card": 66}  # across a piece in the finder's view
_FAINTEST = {"tile": finder.FAINT, "card": 0.04}  # score; cards have no grid on which a missed one would be found
_WHOLE = 0.45  # pieces' worth of unread face that is searched for one
_FLAWLESS = 0.96  # strength
_UNAIDED, _UNSEEN = 0.92, 0.1  # the strength that a card needs where the finder's cover is no more than this
_FEW = 12  # pieces; so few show the perspective only roughly
_ALONE, _LIKELIEST = 5, 4  # pieces, and places
_KNOCKED, _FEWEST_KNOCKED = 0.8, 4  # the share and the number of known pieces that must have changed at once
_ROOM = 0.7  # pieces round a change that the finder is shown


def usual_size(detections: Sequence[Detection]) -> float | None:
    """Of the best few in a first look."""
    sizes = [detection.size for detection in detections[:12] if detection.score > 0.6 * detections[0].score]
    return float(np.median(sizes)) if sizes else None


def search(
    pyramid: Pyramid, library: Library, kind: str, size: float | None, first: Sequence[Heatmaps], corners: bool = False
) -> Search:
    """For pieces about `size` pixels across. With `corners`, tiles that touch only by a corner are looked for too."""
    result = Search(pyramid, library, kind)
    if size is None:
        return result
    result.views = [finder.heatmaps_for(pyramid, size, _PIXELS[kind], first)]
    detections = result.detections(_FAINTEST[kind])
    if library.kinds and not library.kinds.seamless:
        varied.find(result, detections, corners)
        return result
    result.propose(detections)
    if any(piece.strength <= _FLAWLESS for piece in result.found):
        result.refit()
    _complete(result, detections, [*result.found], corners)
    if library.kinds:
        varied.from_matches(result, corners)
        varied.find(result, detections, corners)
        return result
    sweep(result, corners)
    # The edge of a shadow is fairly like a card in two colours.
    least = _UNAIDED if kind == "card" else result.strong_threshold
    result.found = [one for one in result.found if one.strength >= least or result.cover(one.outline) > _UNSEEN]
    result.add_unknown(detections)
    return result


def sweep(result: Search, corners: bool = False) -> None:
    """Looks all over the table for more, now that some pieces have shown their size, perspective and light."""
    before, places = [*result.found], lookalikes.places(result)
    result.retry(places, [0.0] * len(places))
    if len(before) < _ALONE:  # too few to say how large a piece looks elsewhere
        result.try_freely(places[:_LIKELIEST])
    if (new := [piece for piece in result.found if piece not in before]) and result.kind != "card":
        result.grow(corners, new)


def notes_of(result: Search, cloth: Collection[int] = ()) -> Notes | None:
    """`cloth` numbers what was found but is to be taken for part of the table from now on."""
    pieces = tuple(piece for index, piece in enumerate(result.found) if index not in cloth)
    return Notes(result.library, result.kind, result.light, result.table, pieces) if result.table else None


def changes_since(earlier: Reading | None, picture: Picture, library: Library) -> Changes | None:
    """None where there is nothing to build on."""
    if earlier is None or earlier.notes is None or earlier.notes.library is not library:
        return None
    changed = changes.between(earlier.picture, picture, earlier.notes.table.size)
    known = [piece.outline for piece in earlier.notes.found if piece.known]
    if changed and sum(map(changed.touch, known)) >= max(_KNOCKED * len(known), _FEWEST_KNOCKED):
        return None  # on a plain cloth, only the pieces show that the camera has moved
    return changed


def hands_since(earlier: Reading, changed: Changes, pyramid: Pyramid) -> Array:
    if earlier.hands is not None and not earlier.hands.any() and not changed.may_be_an_arm():
        return earlier.hands
    return hands_in(pyramid)


def search_again(pyramid: Pyramid, notes: Notes, changed: Changes, likely: Sequence[Array] = ()) -> Search:
    """Whatever lies where nothing has changed is what it was: a piece, or cloth. `likely` outlines are tried too."""
    kept = [piece for piece in notes.found if not changed.touch(piece.outline)]
    result = Search(
        pyramid, notes.library, notes.kind, light=notes.light, table=notes.table, found=[*kept], changed=changed
    )
    corners = [corner for patch in changed.patches for corner in patch] or [notes.table.middle]
    marks = [Detection.at(corner + geometry.SQUARE * notes.table.size) for corner in corners]
    result.views = [finder.closer(pyramid, marks, _PIXELS[notes.kind], _ROOM)]
    # However slightly a change touches it: skipping those that have changed only in part loses tiles.
    detections = [
        detection for detection in result.detections(_FAINTEST[notes.kind]) if changed.touch(detection.outline)
    ]
    if notes.library.kinds:
        varied.find(result, detections, corners=False)
        return result
    result.try_detections([Detection.at(piece.outline) for piece in notes.found if piece not in kept])
    result.try_detections([*detections, *map(Detection.at, likely)])
    if notes.kind == "card":  # tiles that the finder misses are found on their grid
        threshold = result.strong_threshold
        result.try_freely(changed.middles([piece.outline for piece in result.found if piece.strength >= threshold]))
    new, least = [piece for piece in result.found if piece not in kept], result.least_known
    if any(least < piece.strength <= _FLAWLESS for piece in new) or (new and len(kept) < _FEW):
        result.refit()
    around = [piece for piece in result.found if changed.touch(geometry.scaled(piece.outline, 2))]
    _complete(result, detections, around, corners=False)
    result.add_unknown([detection for detection in detections if changed.cover(detection.outline)])
    return result


def _complete(result: Search, detections: Sequence[Detection], growing: Sequence[Found], corners: bool) -> None:
    """Finds what the finder missed or misplaced."""
    on_grids, before = result.kind != "card", [*result.found]
    if on_grids:
        result.grow(corners, growing)
    result.retry(
        np.array([detection.centre for detection in detections]), [detection.score for detection in detections]
    )
    if on_grids:
        result.grow(corners, [piece for piece in result.found if piece not in before])
    if result.found:
        threshold = result.strong_threshold
        missed = [middle for middle, area in result.unread(result.views) if area > _WHOLE]
        weak = [piece for piece in result.found if piece.match and piece.strength < threshold]
        missed += [piece.centre for piece in weak if result.may_be_new(piece.outline)]
        result.retry(np.array(missed), [0.0] * len(missed), widely=True)
    if on_grids:
        result.straighten()
    result.stretch_weak_matches()
