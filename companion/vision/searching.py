"""A whole search for taught pieces: of a picture afresh, or only of what has changed since an earlier one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision import changes, finder, geometry
from companion.vision.changes import Changes
from companion.vision.finder import Spot
from companion.vision.geometry import Pyramid
from companion.vision.library import Library
from companion.vision.plane import Plane
from companion.vision.reading import Array, Picture, Reading
from companion.vision.taught import Found, Search

_PIXELS = {"tile": 37, "card": 66}  # across a piece in the finder's view
_FAINTEST = {"tile": finder.FAINT, "card": 0.04}  # score; cards have no grid on which a missed one would be found
_WHOLE = 0.45  # pieces' worth of unread face that is searched for one
_FLAWLESS = 0.96  # strength
_FEW = 12  # pieces; so few show the perspective only roughly
_ROOM = 0.7  # pieces round a change that the finder is shown


@dataclass(frozen=True, eq=False)
class Notes:
    """What a search has learnt of a table, without the picture's copies and maps."""

    library: Library
    kind: str
    light: Array
    table: Plane
    found: tuple[Found, ...]


def usual_size(spots: Sequence[Spot]) -> float | None:
    """Of the best few in a first look."""
    sizes = [spot.size for spot in spots[:12] if spot.score > 0.6 * spots[0].score]
    return float(np.median(sizes)) if sizes else None


def afresh(pyramid: Pyramid, library: Library, kind: str, size: float | None, corners: bool = False) -> Search:
    """For pieces about `size` pixels across. With `corners`, tiles that touch only by a corner are looked for too."""
    search = Search(pyramid, library, kind)
    if size is None:
        return search
    search.views = [finder.survey_for(pyramid, size, _PIXELS[kind])]
    spots = search.views[0].spots(kind, _FAINTEST[kind])
    search.propose(spots)
    if any(piece.strength <= _FLAWLESS for piece in search.found):
        search.refit()
    _complete(search, spots, [*search.found], corners)
    search.add_strangers(spots)
    return search


def notes_of(search: Search) -> Notes | None:
    table = search.table
    return Notes(search.library, search.kind, search.light, table, tuple(search.found)) if table else None


def changes_since(earlier: Reading | None, picture: Picture) -> Changes | None:
    """None where there is nothing to build on."""
    if earlier is None or earlier.notes is None:
        return None
    return changes.between(earlier.picture, picture, earlier.notes.table.size)


def hands_since(earlier: Reading, changed: Changes, pyramid: Pyramid) -> Array:
    if earlier.hands is not None and not earlier.hands.any() and not changed.may_be_an_arm():
        return earlier.hands
    return finder.hands_in(finder.survey(pyramid))


def again(pyramid: Pyramid, notes: Notes, changed: Changes, likely: Sequence[Array] = ()) -> Search:
    """Whatever lies where nothing has changed is what it was: a piece, or cloth. `likely` outlines are tried too."""
    kept = [piece for piece in notes.found if not changed.touch(piece.outline)]
    search = Search(pyramid, notes.library, notes.kind, light=notes.light, table=notes.table, found=[*kept])
    corners = [corner for patch in changed.patches() for corner in patch] or [notes.table.middle]
    marks = [Spot.at(corner + geometry.SQUARE * notes.table.size) for corner in corners]
    search.views = [finder.closer(pyramid, marks, _PIXELS[notes.kind], _ROOM)]
    spots = [spot for spot in search.views[0].spots(notes.kind, _FAINTEST[notes.kind]) if changed.touch(spot.outline)]
    search.try_spots([Spot.at(piece.outline) for piece in notes.found if piece not in kept])
    search.try_spots([*spots, *map(Spot.at, likely)])
    new = [piece for piece in search.found if piece not in kept]
    if any(piece.strength <= _FLAWLESS for piece in new) or (new and len(kept) < _FEW):
        search.refit()
    around = [piece for piece in search.found if changed.touch(piece.centre + 2 * (piece.outline - piece.centre))]
    _complete(search, spots, around, corners=False)
    search.add_strangers([spot for spot in spots if changed.cover(spot.outline)])
    return search


def _complete(search: Search, spots: Sequence[Spot], growing: Sequence[Found], corners: bool) -> None:
    """Finds what the finder missed or misplaced."""
    on_grids, before = search.kind != "card", [*search.found]
    if on_grids:
        search.grow(corners, growing)
    search.retry(np.array([spot.centre for spot in spots]), [spot.score for spot in spots])
    if on_grids:
        search.grow(corners, [piece for piece in search.found if piece not in before])
    if search.found:
        firm = search.firm
        missed = [middle for middle, area in search.unread(search.views) if area > _WHOLE]
        missed += [piece.centre for piece in search.found if piece.match and piece.strength < firm]
        search.retry(np.array(missed), [0.0] * len(missed), widely=True)
    if on_grids:
        search.straighten()
    search.ease()
