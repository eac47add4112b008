"""Finds and names taught tiles and cards: in a whole picture, or only in what has changed since an earlier one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.vision import doubts, geometry, lattice, messages
from companion.vision.arrays import Array
from companion.vision.geometry import SQUARE
from companion.vision.networks import fitted, namer
from companion.vision.networks.finder import Detection
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.survey import Survey, apart
from companion.vision.teaching.labels import BACK, UNKNOWN
from companion.vision.teaching.library import Library, Named

SLACK = 0.4  # how far a tile may lie from its place, in sides
_FAINTEST = 0.1  # the finder's score for a face that is worth naming
PLAIN = 6  # log odds, beyond which a network is no surer
_GROWTH_ROUNDS, _MOST = 3, 150
CLOSE, _MOST_CLOSE = 3, 10  # a margin in log odds, and how many such faces get a second look
_FEW = 4  # tiles; beside a larger grid, one that lies by itself is loose or badly outlined
_HINT = 0.2  # the finder's cover, at an empty place that is worth a look
_SLIVER, _MOST_SLID, _MOST_TRIES = 0.02, 3, 16  # of a card; how many places are tried again, and with how many outlines
_SLIDES = np.mgrid[-3:4, -3:4].reshape(2, -1).T / 10  # sides
_LEAST_GAP = 0.01  # between cosines
_MIRROR_TRIALS, _MIRROR_GAIN = 4, 3  # faces, and log odds


def piece(found: Named, kind: str, model: str, quarters: int = 0) -> Piece:
    """With its outline started `quarters` corners further clockwise. `model` weighs its naming."""
    outline, library = np.roll(found.outline, -quarters, axis=0), found.library
    if found.face_down:
        return Piece("back", "", outline, float(fitted.chance(found.presence)))
    if found.label == UNKNOWN:
        return doubts.doubted(Piece(kind, UNKNOWN, outline), Doubt("untaught", messages.Untaught()))
    (label, best), (rival, second) = [*found.ranked, (BACK, -np.inf)][:2]
    margin = min(best - second, 2 * PLAIN)
    # A narrow margin is enough between near twins, if the face is very like one of them.
    twins = library.likeness(found.embedding, label, rival) if rival in library.labels else namer.EVEN
    gaps = np.log(_LEAST_GAP + np.array([margin / namer.SHARPNESS, 1 - namer.EVEN - best / namer.SHARPNESS, 1 - twins]))
    label, rival = (library.turned(name, -quarters % 4) for name in (label, rival))
    own, other = (messages.FaceDown() if one == BACK else library.name(one) for one in (label, rival))
    torn = messages.WhichWay() if own == other else messages.Torn(own, other)
    return doubts.doubted(
        Piece(kind, label, outline, rival="" if rival == BACK else rival),
        Doubt("untaught", messages.Unlike(), f"strange {model}", (best, min(library.kinship, PLAIN))),
        Doubt("unclear", torn, "torn plant" if model == "plant" else "torn name", (margin, *gaps.tolist())),
        doubts.imagined(kind, found.presence),
    )


def to_build_on(earlier: Reading | None, library: Library) -> Reading | None:
    """The earlier reading, if it is whole and this library named its pieces."""
    return earlier if earlier and earlier.is_whole and earlier.named and earlier.named[0].library is library else None


def find(survey: Survey, library: Library) -> list[Named]:
    """All that may be a piece, the likeliest first. Whatever lies where nothing has changed is what it was."""
    known = [one for one in survey.earlier.named if one.presence > 0] if survey.earlier else []
    found = [one for one in known if not _may_be_new(survey, one.outline)]
    doubted = [one for one in known if one not in found]  # outlined afresh, one may just miss the change
    fresh = [
        one
        for one in survey.detections(least=_FAINTEST)
        if _may_be_new(survey, one.outline) or any(geometry.inside(old.outline, one.centre) for old in doubted)
    ][:_MOST]
    fresh = apart(fresh, [one.outline for one in found], survey.kind == "card")
    if survey.changed:  # a piece may be outlined best by its coming; and a shadow alone may have changed a known one
        tries = survey.plausible([Detection.at(outline, 0.5) for outline in survey.changed.squares()])
        tries += [Detection.at(old.outline, old.score) for old in doubted]
        found += [one for one in named(survey, library, tries, found) if one.odds.max() > 0]
    for later in range(_GROWTH_ROUNDS):
        found += (new := named(survey, library, fresh, found))
        if survey.kind != "tile" or not any(one.presence > 0 for one in (new if later else found)):
            break
        present = _best([one for one in found if one.presence > 0])
        grids = lattice.grids(outlines := np.array([one.outline for one in present]), SLACK)
        joined = [at for grid in grids for at in grid.turns if len(grid.turns) > 1 or len(grids[0].turns) < _FEW]
        fresh = [*_beside(survey, found, outlines[joined], not library.backs), *_in_line(present, grids, new)]
    if survey.kind == "card":
        found += [
            one for place in _ill_outlined(survey, library, found) for one in _slid(survey, library, found, place)
        ]
    return _looked_at_again(survey, library, _best(found))


def _ill_outlined(survey: Survey, library: Library, found: Sequence[Named]) -> list[Array]:
    """Where cards overlap, the finder may halve one or run two together. These are the middles of what is left over."""
    present = [one for one in _best(found) if one.presence > 0]
    strange = [one.outline.mean(axis=0) for one in present if one.ranked[0][1] < CLOSE and not one.face_down]
    outlines = np.reshape([one.outline for one in present], (-1, 4, 2))
    left = survey.patches(survey.view.cover(library.shape), [*outlines])
    left += survey.patches(2 * survey.view.centres(library.shape), [*geometry.scaled(outlines, 0.5)])
    places = [*strange, *(middle for middle, area in left if area > _SLIVER)]
    return [place for place in places if _may_be_new(survey, place + SQUARE * _MOST_SLID)][:_MOST_SLID]


def _slid(survey: Survey, library: Library, found: Sequence[Named], place: Array) -> list[Named]:
    """The outline of the nearest sure card, slid about this place to where it shows a taught face best, if any."""
    if not len(sure := survey.flat(np.reshape([one.outline for one in found if one.odds.max() > CLOSE], (-1, 4, 2)))):
        return []
    nearest = sure[np.hypot(*(sure.mean(axis=1) - survey.flat(place)).T).argmin()]
    middles = survey.flat(place) + _SLIDES @ geometry.sides(nearest).T
    outlines = survey.in_picture(middles[:, None] + nearest - nearest.mean(axis=0))
    covers = survey.view.at(survey.view.cover("card"), geometry.scaled(outlines, 0.85)).mean(axis=1)
    tries = [Detection.at(outlines[at], 0.5) for at in np.argsort(-covers)[:_MOST_TRIES] if covers[at] > 0.5]
    known = [one for one in named(survey, library, tries, found) if one.odds.max() > 0]
    return sorted(known, key=lambda one: -one.odds.max())[:1]


def _looked_at_again(survey: Survey, library: Library, found: Sequence[Named]) -> list[Named]:
    """The closest calls are named afresh in all four turns, and under the lesson's lamp as the rest show it to be."""
    faces = [one for one in found if one.presence > 0 and one.label in library.labels and not one.face_down]
    close = [one for one in faces if one.margin < CLOSE and len(one.embedding) == namer.WIDTH]
    if not (close := sorted(close, key=lambda one: one.margin)[:_MOST_CLOSE]):
        return list(found)
    seen = survey.pyramid.faces([one.outline for one in faces], (8, 8)).mean(axis=(1, 2))
    lamp = np.median(
        np.log(np.array([library.colour(one.embedding, one.label) for one in faces]) + 1) - np.log(seen + 1), axis=0
    )
    crops = _crops(survey, [one.outline for one in close])
    relit = (crops * np.exp((lamp - lamp.max()) * (len(faces) > 2))).astype(np.uint8)
    again = dict(zip(close, in_every_turn(close, relit), strict=True))
    return [again.get(one, one) for one in found]


def in_every_turn(found: Sequence[Named], crops: Array) -> list[Named]:
    embeddings = namer.in_every_turn(crops).reshape(len(found), -1)
    odds = found[0].library.scores(embeddings, np.array([one.buds for one in found]))
    return [replace(one, odds=odds[at], embedding=embeddings[at]) for at, one in enumerate(found)]


def _best(found: Sequence[Named]) -> list[Named]:
    """One for each piece, the likeliest first."""
    each = {Detection.at(one.outline): one for one in sorted(found, key=lambda one: -one.presence)}
    fanned = apart([*each], (), True) if found and found[0].library.shape == "oblong" else []
    kept = {*apart([*each]), *(at for at in fanned if each[at].odds.max() > -CLOSE)}
    return [one for at, one in each.items() if at in kept]


def _may_be_new(survey: Survey, outline: Array) -> bool:
    return survey.changed is None or survey.changed.touch(outline)


def _beside(survey: Survey, found: Sequence[Named], outlines: Array, corners: bool) -> list[Detection]:
    """The empty places next to these tiles, where the finder saw some tile but no middle of one that lies square."""
    hinted = survey.hinted(lattice.places_beside(outlines, corners), _HINT)
    tried = np.array([one.outline for one in found])
    return [one for one in hinted if not lattice.is_among(one.outline, tried, 8)]


def _in_line(present: Sequence[Named], grids: Sequence[lattice.Grid], new: Sequence[Named]) -> Iterator[Detection]:
    """Where their neighbours would have the tiles that are new and not plain: a seam may be too faint to find."""
    outlines = np.array([one.outline for one in present])
    for grid in grids:
        for place, at in grid.members.items():
            expected = grid.expected(place, outlines) if present[at] in new and present[at].margin < CLOSE else None
            if expected is not None and not lattice.is_among(expected, outlines[at, None], 10):
                yield Detection.at(expected, present[at].score)


def _crops(survey: Survey, outlines: Sequence[Array] | Array) -> Array:
    return survey.pyramid.faces(outlines, (namer.PIXELS, namer.PIXELS))


def _unlike(survey: Survey, outlines: Array, sure: Sequence[Array]) -> Array:
    """From 0 to 1: how far each one's ground is from any that the `sure` pieces share, or how much blanker it is."""
    faces = survey.pyramid.faces([*outlines, *sure], (10, 10))
    grounds, prints = np.log(np.median(faces[:, 1::7, 1::7], axis=(1, 2)) + 40), faces[:, 2:-2, 2:-2].std(axis=(1, 2))
    blank = 2 - 5 * prints[: len(outlines)].max(axis=1) / (np.percentile(prints[len(outlines) :].max(axis=1), 20) + 1)
    apart = np.abs(grounds - np.median(grounds[len(outlines) :], axis=0)).max(axis=1)
    return np.maximum(2 * (apart[: len(outlines)] - 2 * np.percentile(apart[len(outlines) :], 70)), blank).clip(0, 1)


def _misshapen(survey: Survey, outlines: Array, sure: Sequence[Array]) -> Array:
    """How far each one's sides are from those of the `sure` pieces, as a score pad's or a rug's squares would be."""
    lengths = np.log(np.sort(np.linalg.norm(geometry.sides(survey.flat(np.array([*outlines, *sure]))), axis=1)))
    usual = np.median(lengths[len(outlines) :], axis=0) if sure else lengths
    return np.asarray(np.abs(lengths[: len(outlines)] - usual).max(axis=1).clip(max=0.5))


def named(
    survey: Survey, library: Library, detections: Sequence[Detection], known: Sequence[Named] = ()
) -> list[Named]:
    if not detections:
        return []
    outlines = np.array([detection.outline for detection in detections])
    faces = namer.describe(_crops(survey, outlines))
    odds = library.scores(faces.embeddings, faces.buds)
    likeness = np.maximum(odds.max(axis=1), faces.back - PLAIN / 2 if library.backs else -np.inf)
    # A stranger may be a piece that was not taught, or a square of the board: its ground may tell which.
    sure = [*outlines[odds.max(axis=1) > CLOSE], *(one.outline for one in known if one.odds.max() > CLOSE)]
    unlike, strange = _unlike(survey, outlines, sure) if sure else 0, fitted.chance(CLOSE - likeness)
    shaped = survey.view.at(survey.view.centres(library.shape), outlines.mean(axis=1))  # a card is no untaught tile
    unknown = np.maximum(strange * (1 - unlike), fitted.chance(faces.back) * library.backs)  # a face, or a plain back
    untaught = unknown * np.minimum(shaped, [detection.score for detection in detections]) ** 4
    measures = [faces.framed.clip(-PLAIN, PLAIN), likeness.clip(-2 * PLAIN, PLAIN), faces.back.clip(-PLAIN, PLAIN)]
    measures += [strange * unlike, untaught, strange * _misshapen(survey, outlines, sure)]
    presence = survey.presence(survey.kind if library.backs else "face-up tile", detections, *measures)
    columns = zip(detections, presence.tolist(), odds, faces.embeddings, faces.buds, faces.back.tolist(), strict=True)
    return [Named(library, detection.outline, detection.score, *said) for detection, *said in columns]


def on_grid(found: Sequence[Named], grid: lattice.Grid, model: str) -> dict[lattice.Place, Piece]:
    """The grid's members, which index `found`, as tiles."""
    return {
        place: doubts.doubted(
            replace(piece(found[at], "tile", model, grid.turns[at]), place=place), doubts.askew("tile", grid.strain[at])
        )
        for place, at in grid.members.items()
    }


def mirrored(survey: Survey, found: Sequence[Named]) -> list[Doubt]:
    """Whether the faces that match worst would match clearly better seen in a mirror."""
    faces = [one for one in found if one.presence > 0 and not one.face_down and one.odds.max() < PLAIN - _MIRROR_GAIN]
    worst = sorted(faces, key=lambda one: one.odds.max())[:_MIRROR_TRIALS]
    if len(worst) < 2 or survey.changed:
        return []
    in_a_mirror = namer.describe(_crops(survey, [one.outline[::-1] for one in worst]))
    flipped = worst[0].library.scores(in_a_mirror.embeddings, in_a_mirror.buds).max(axis=1)
    better = flipped > np.maximum([one.odds.max() + _MIRROR_GAIN for one in worst], _MIRROR_GAIN)
    return [Doubt("mirrored", messages.Mirrored())] if better.mean() > 0.5 else []
