"""Reads plants, tiles lying face down, and dice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from companion.games.fairy import artwork
from companion.games.fairy.reader import cloth_motifs, face_down, kinds, lone_bases, messages, stalks, thrown_dice
from companion.games.fairy.rules.plant import Plant, from_label
from companion.games.grid import Cell, neighbours, reachable, step
from companion.memory import kept_for_a_game
from companion.vision import dice, doubts, geometry, lattice, overhead, taught
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.networks import finder
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.networks.hands import hands_in
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING, Message

_MISSED = 0.3  # tiles' worth of unread face that means that one was missed
_SURE_TILE = 0.4  # the finder's score
_GLIMPSED = 0.3  # the same, for a tile under a finger
_SECOND_AREA = 560_000  # pixels
_PLAINLY_OURS = 0.85  # confidence
Tiles = Mapping[Cell, Piece]


def prepare(pack: Pack | None = None) -> None:
    dice.prepare()
    library(pack)


@kept_for_a_game
def library(pack: Pack | None) -> Library:
    samples = pack.samples if pack and pack.samples else artwork.house_pack().samples
    known = Library(samples, lambda label, quarters: from_label(label).turned(quarters).label)
    known.kinds = kinds.learnt_from(samples)
    return known


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    return overhead.read(partial(_read, pack), picture, earlier)


def _read(pack: Pack | None, pyramid: Pyramid, earlier: Reading | None) -> Reading:
    changed, untaught = taught.changes_since(earlier, pyramid.levels[0], library(pack)), 0
    if earlier and earlier.notes and changed:
        arrived = face_down.arrived(changed, earlier)
        search = taught.search_again(pyramid, earlier.notes, changed, arrived + _unsure_tips(earlier))
        hands, views = taught.hands_since(earlier, changed, pyramid), search.views
    else:
        arrived, (first, detections) = [], finder.first_look(pyramid, "tile")
        search = _afresh(pyramid, library(pack), first, detections, earlier)
        hands, views = hands_in(pyramid), search.views or first[:1]
        untaught = sum(detection.score > _SURE_TILE for detection in detections)
    face_down.treat_false_matches_as_backs(search, arrived)
    plants, strays, trouble = list[Tiles](), list[Piece](), NOTHING
    motifs = cloth_motifs.among(search)
    for grid in lattice.grids(search.outlines, taught.SLACK, reach=2):
        tiles = search.pieces_on(grid)
        if len(tiles) == 1 and search.is_poor(*grid.members.values()):  # a back with an emblem, such as a base has
            tiles = {cell: replace(tile, label=UNKNOWN) for cell, tile in tiles.items()}
        edgeless = [cell for cell, index in grid.members.items() if index in motifs]
        strays += [tiles.pop(cell) for cell in edgeless]  # or a back in the table's own colour
        own, rest = _plants_among(tiles)
        plants += own
        strays += [tiles[cell] for cell in rest]
        trouble = trouble or _rootless({cell: tiles[cell] for cell in rest}, bool(own))

    shown = [replace(tile, grid=index) for index, tiles in enumerate(plants) for tile in tiles.values()]
    thrown = thrown_dice.find(pyramid, views, shown, hands, earlier, changed)
    thrown = thrown_dice.without_emblems(thrown, [*arrived, *(tile.outline for tile in strays)])
    strays = [_loose(tile) for tile in strays if not any(geometry.inside(tile.outline, die.centre) for die in thrown)]
    strays += face_down.faint(search, changed, arrived) if plants else []
    strays += face_down.still_lying(earlier, changed, shown + strays) if earlier and changed else []
    thrown = thrown if plants or dice.any_likely(thrown) else []
    table = {"plants": [_plant(tiles).to_json() for tiles in plants], "dice": dice.values(thrown)}
    if not plants and untaught > 3 + sum(t.kind == "tile" for t in strays):
        trouble = trouble or (messages.Untaught() if thrown else NOTHING)
    if not plants and not thrown and not trouble:
        return doubts.nothing(pyramid, table, messages.NoPlants(), hands, strays)
    mirrored = not changed and search.mirrored()
    hidden = doubts.MIRRORED if mirrored else NOTHING
    loose = [tile for tile in strays if not tile.faint]  # they may be all that shows of a plant
    glimpsed = [detection.outline for view in search.views for detection in view.detections("tile", _GLIMPSED)]
    if doubts.hand_near(hands, pyramid, [piece.outline for piece in shown + thrown + loose] + glimpsed, 0.6):
        hidden = doubts.UNDER_HAND
    elif doubts.at_edge(pyramid, [piece.outline for piece in shown + thrown + _against(shown, strays)]):
        hidden = doubts.CUT_OFF
    grids = [
        geometry.fit_grid(np.array(list(tiles)), np.array([t.outline for t in tiles.values()])) for tiles in plants
    ]
    if plants:
        trouble = trouble or _missing(pyramid, plants, grids, search, strays)
    pieces = shown + thrown + strays
    reading = doubts.verdict(pyramid, table, pieces, grids, hands=hands, hidden=hidden, trouble=trouble)
    return replace(reading, notes=taught.notes_of(search, motifs) if plants and not mirrored else None)


def _afresh(
    pyramid: Pyramid,
    known: Library,
    first: Sequence[Heatmaps],
    detections: Sequence[Detection],
    earlier: Reading | None,
) -> taught.Search:
    size = earlier.size_of("tile") if earlier and earlier.grids else None
    # A few bases on a busy cloth are lost in a first look.
    if not size and (not detections or detections[0].score < _SURE_TILE):
        detections = finder.heatmaps(pyramid, _SECOND_AREA).detections("tile", _SURE_TILE) or detections
    search = taught.search(pyramid, known, "tile", size or taught.usual_size(detections), first)
    if not any(piece.known for piece in search.found):
        search = lone_bases.among_dice(pyramid, known, first[0]) or search
    return search


def _unsure_tips(earlier: Reading) -> list[Array]:
    """The places at the plants' open buds, if a tile may have been missed at one."""
    places = []
    for index, grid in enumerate(earlier.grids if earlier.status != "ok" else ()):
        plant = _plant({(t.place[0], t.place[1]): t for t in earlier.of_kind("tile") if t.grid == index})
        places += [geometry.project(grid, step(cell, side) + geometry.SQUARE) for cell, side in plant.open_buds]
    return places


def _plant(tiles: Tiles) -> Plant:
    return Plant({cell: from_label(tile.label) for cell, tile in tiles.items() if tile.label != UNKNOWN})


def _plants_among(tiles: Tiles) -> tuple[list[Tiles], set[Cell]]:
    """The plants on one grid, and the places that belong to none."""
    whole, owned = _plant(tiles), list[set[Cell]]()
    bases = [cell for cell, tile in whole.tiles.items() if tile.kind == "base"]
    for base in bases:
        plant = whole.without(*(set(bases) - {base}), *(cell for cells in owned for cell in cells))
        owned.append({*plant.body, *plant.pests})
    rest = set(tiles).difference(*owned)
    for cells in owned:
        # What was cut off still lies against the plant, or just beyond the gap at one of its buds.
        facing = {step(cell, side) for cell in cells for side in whole.tiles[cell].buds}
        near = {beside for cell in cells | (facing - tiles.keys()) for beside in neighbours(cell)}
        known = rest & whole.tiles.keys()
        cells |= reachable(near & known, lambda cell, known=known: set(neighbours(cell)) & known) | (facing & rest)  # type: ignore[misc]
        rest -= cells
    return [{cell: tiles[cell] for cell in sorted(cells)} for cells in owned], rest


def _rootless(tiles: Tiles, beside_a_plant: bool) -> Message:
    """Single tiles are in somebody's hand, but joined ones without a base are a plant that was misread."""
    if not beside_a_plant and all(tile.label.startswith("stem") for tile in tiles.values()):
        return NOTHING  # the gaps between pale cards are very like bare stalks
    whole = _plant({cell: tile for cell, tile in tiles.items() if beside_a_plant or tile.confidence > _PLAINLY_OURS})
    if any(len(reachable([cell], whole.joined)) > 1 for cell in whole.tiles):
        return messages.Rootless()
    touching = max((len(reachable([cell], lambda at: set(neighbours(at)) & tiles.keys())) for cell in tiles), default=0)
    return messages.Untaught() if touching > 3 and not beside_a_plant else NOTHING


def _loose(tile: Piece) -> Piece:
    if tile.label == UNKNOWN:
        return Piece("back", "", tile.outline)
    return replace(tile, place=(), doubt=NOTHING)


def _against(tiles: Sequence[Piece], strays: Sequence[Piece]) -> list[Piece]:
    """The strays that touch a plant. Half a tile at the picture's edge matches nothing, and passes for a back."""
    middles = np.array([tile.centre for tile in tiles]).reshape(-1, 2) @ (1, 1j)
    reaches = 1.2 * np.array([geometry.size_of(tile.outline) for tile in tiles])
    return [stray for stray in strays if not stray.faint and np.any(np.abs(middles - complex(*stray.centre)) < reaches)]


def _missing(
    pyramid: Pyramid, plants: Sequence[Tiles], grids: Sequence[Array], search: taught.Search, strays: Sequence[Piece]
) -> Message:
    """A plant goes on only where a bud is open, so those are the places in which a tile could have been missed."""
    unread = [middle for middle, area in search.unread(search.views) if area > _MISSED]
    askew = [tile.centre for tile in strays if tile.kind == "tile"]
    for index, (tiles, grid) in enumerate(zip(plants, grids, strict=True)):
        plant = _plant(tiles)
        others = [tile.centre for at, other in enumerate(plants) if at != index for tile in other.values()]
        for cell, side in plant.open_buds:
            place = geometry.project(grid, step(cell, side) + geometry.SQUARE)
            if any(geometry.inside(place, middle) for middle in others):
                continue
            if (pyramid.room(stalks.beyond(tiles[cell].outline, side)) < 0).any():
                return doubts.CUT_OFF
            goes_on = stalks.goes_on(pyramid, tiles[cell].outline, side)
            if goes_on and (pyramid.room(place) < 0).any():
                return doubts.CUT_OFF
            if any(geometry.inside(place, middle) for middle in askew):
                return messages.CrookedTip()
            if goes_on or any(geometry.inside(place, middle, 0.15 * search.size) for middle in unread):
                return messages.UnreadTip()
        if any(set(neighbours(cell)) & plant.body.keys() for cell in plant.cut_off):
            return messages.Unjoined()
    if any(pyramid.room(middle) < search.size / 2 for middle in unread):
        return doubts.CUT_OFF
    return NOTHING
