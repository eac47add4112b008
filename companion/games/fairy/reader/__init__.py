"""Reads plants, tiles lying face down, and dice."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.games.fairy import artwork
from companion.games.fairy.reader import markers, messages, thrown_dice
from companion.games.fairy.rules.plant import Plant, from_label
from companion.games.grid import SIDES, Cell, neighbours, reachable, step
from companion.memory import kept_for_a_game
from companion.vision import dice, doubts, geometry, lattice, survey, taught
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE
from companion.vision.networks.finder import Detection
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.survey import Survey
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.library import Library, Named
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING

_THRESHOLD = np.array([(-0.2, -0.7), (0.2, -0.7)])  # just beyond a tile's top edge: where its stalk would go on
_UNTAUGHT = Doubt("untaught", messages.Untaught())
Tiles = Mapping[Cell, Piece]


def prepare(pack: Pack | None = None) -> None:
    dice.prepare()
    library(pack)


@kept_for_a_game
def library(pack: Pack | None) -> Library:
    samples = pack.samples if pack and pack.samples else artwork.house_pack().samples
    return Library(samples, lambda label, turn: from_label(label).turned(turn).label, lambda one: from_label(one).name)


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    seen = survey.of(picture, "tile", earlier=taught.to_build_on(earlier, library(pack)), only_changes=True)
    return doubts.surest(seen, lambda view: _reading(view, library(pack)))


def _reading(seen: Survey, known: Library) -> Reading:
    found = taught.find(seen, known)
    faces = [one for one in found if one.presence > 0 and not one.face_down]
    plants, strays, others = list[Tiles](), list[Piece](), list[Doubt]()
    for grid in lattice.grids(np.array([one.outline for one in faces]), taught.SLACK, reach=2):
        own, rest = _plants_among(taught.on_grid(faces, grid, "plant"))
        plants += own
        strays += rest.values()
        others += _rootless(rest)
    shown = [replace(tile, grid=index) for index, tiles in enumerate(plants) for tile in tiles.values()]
    backs = [taught.piece(one, "tile", "plant") for one in found if one.presence > 0 and one.face_down]
    thrown, unsure_dice = thrown_dice.find(seen, [*shown, *strays, *backs])
    loose = [*map(_loose, strays), *backs]
    loose += markers.faint(seen, found, shown, [*loose, *thrown]) if plants else []
    thrown = thrown if plants or dice.likely(thrown) else []
    table = {"plants": [_plant(tiles).to_json() for tiles in plants], "dice": dice.values(thrown)}
    grids = [geometry.fit_grid(np.array([*tiles]), np.array([t.outline for t in tiles.values()])) for tiles in plants]
    reading = replace(doubts.reading_of(seen, table, shown + thrown + loose, grids), named=tuple(found))
    if not plants and not thrown and not others:
        return doubts.nothing(reading, messages.NoPlants())
    outlines = [piece.outline for piece in shown + thrown + strays]
    others = doubts.out_of_sight(seen.hands, seen.pyramid, outlines, 0.6, -np.inf) + others + unsure_dice
    others += doubts.out_of_sight(seen.hands, seen.pyramid, [piece.outline for piece in shown + thrown], 0, 0)
    if any(geometry.overlap(stray.outline, tile.outline) > taught.SLACK for stray in strays for tile in shown):
        others.append(Doubt("crooked", messages.CrookedTip()))
    others += taught.mirrored(seen, found)
    others += doubts.unseen(
        seen, "tile", [piece.outline for piece in reading.pieces if not piece.faint], outlines, "tile"
    )
    others += _left_out(seen, known, plants, found)
    marked = (one for view in (seen.view, *seen.first) for one in view.detections("tile", survey.LIKELY))
    if not plants and survey.apart([*marked], [die.outline for die in thrown]):
        others.append(doubts.UNREAD)  # dice are thrown at plants, and a small one may pass for a single tile
    return doubts.verdict(reading, shown + thrown, others)


def _plant(tiles: Tiles) -> Plant:
    return Plant({cell: from_label(tile.label) for cell, tile in tiles.items() if tile.label != UNKNOWN})


def _plants_among(tiles: Tiles) -> tuple[list[Tiles], Tiles]:
    """The plants on one grid, and the tiles that belong to none."""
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
    return [{cell: tiles[cell] for cell in sorted(cells)} for cells in owned], {cell: tiles[cell] for cell in rest}


def _rootless(tiles: Tiles) -> list[Doubt]:
    """Single tiles are in somebody's hand, but touching ones without a base are a plant that was misread."""
    whole = _plant(tiles)
    if any(whole.joined(cell) for cell in whole.tiles):
        return [_UNTAUGHT if all(tile.doubt for tile in tiles.values()) else Doubt("unclear", messages.Rootless())]
    groups = (reachable([cell], lambda at: set(neighbours(at)) & tiles.keys()) for cell in tiles)
    return [_UNTAUGHT] if any(len(group) > 2 and group - whole.tiles.keys() for group in groups) else []


def _loose(tile: Piece) -> Piece:
    return Piece("back", "", tile.outline) if tile.label == UNKNOWN else replace(tile, place=(), doubt=NOTHING)


def _left_out(seen: Survey, known: Library, plants: Sequence[Tiles], found: Sequence[Named]) -> Iterator[Doubt]:
    """A plant goes on only where a bud is open, so those are the places in which a tile could have been missed."""
    placed, tips = [tile.centre for tiles in plants for tile in tiles.values()], list[Array]()
    for tiles in plants:
        plant = _plant(tiles)
        loose_ends = [(at, side) for at in plant.cut_off for side in plant.tiles[at].buds]  # where its own base may lie
        for cell, side in (*plant.open_buds, *loose_ends):
            own = geometry.onto(np.roll(tiles[cell].outline, -SIDES.index(side), axis=0))
            place = geometry.project(own, SQUARE - (0, 1))
            if (seen.pyramid.room(geometry.project(own, _THRESHOLD)) < 0).any():
                yield doubts.CUT_OFF
            tips += [] if any(geometry.inside(place, middle) for middle in placed) else [place]
        if any(set(neighbours(cell)) & plant.body.keys() for cell in plant.cut_off):
            yield Doubt("crooked", messages.Unjoined())
    for one in found:
        middle = one.outline.mean(axis=0)
        if any(math.dist(middle, other) < 1 for other in placed):
            continue
        if not any(geometry.inside(tip, middle) for tip in tips):
            yield doubts.overlooked("base", min(one.presence, one.odds_of("base:")))
        elif one.face_up > 0:
            yield Doubt("crooked", messages.CrookedTip())
        else:
            yield doubts.overlooked("tile", one.face_up)
    yield from doubts.blocked(seen, "tile", np.array(tips))
    # The finder may see nothing of a tile in the cloth's own colour, but the namer knows its print.
    for one in taught.named(seen, known, [] if seen.changed else [*map(Detection.at, tips)]):
        if not one.face_down:
            yield replace(doubts.UNREAD, model="named tip", measures=(max(float(one.odds.max()), -2 * taught.PLAIN),))
