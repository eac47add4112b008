"""Which tiles, laid in which order, turn one pile into another."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from companion.games.fyra.referee.observed import ObservedPile
from companion.games.fyra.rules import State
from companion.games.fyra.rules.events import Event, Four, Place
from companion.games.fyra.rules.pile import Pile, Placement, covering_spots, footprint
from companion.games.grid import Cell, neighbours
from companion.games.refereeing.arms import Visit
from companion.games.refereeing.hypotheses import UNWITNESSED, Hypothesis
from companion.games.refereeing.questions import Remark
from companion.games.refereeing.registration import unit
from companion.games.refereeing.seats import SAME_SEAT, apart

MOST_TILES = 4  # a whole round that nobody saw; beyond it there are too many ways to have got there
MOST_WAYS = 200
MOST_PHANTOMS = 3
PHANTOM = 0.4  # confidence
OUT_OF_REACH = 8.0  # cells: counts against a tile that no arm was seen to reach
NO_ARM_CHANGE = 0.6  # a change in four cells so plain (see `Comparison.shift`) that it needs no arm to vouch for it
MOST_READINGS = 4  # of which arm laid which tile
# Costs, in nats:
REACH_COST = 0.4  # for each cell between a tile and the fingertips
CHANGE_WORTH = 5.0  # of a clear change in the picture, where a tile is taken to lie
NO_MATCH = 1.2  # a hand that can match nowhere is rare
HIDDEN_FOUR = 3.5  # an arm came, and its four-corner match left no trace
UNSEEN_FOUR = 1.2  # between two photos
NUDGE = 2.5  # a top tile that is straightened looks like its twin laid on it
PLAIN_FOUR = 7.5  # a match that the pictures show clearly was no match

FyraHypothesis = Hypothesis[State, Event, ObservedPile]
Way = tuple[Placement, ...]


def ways(before: Pile, after: Pile, most: int = MOST_TILES) -> list[Way]:
    """The ways of laying the fewest tiles that add the new cells and change no other."""
    new = after.keys() - before.keys()
    if not new or len(new) > 4 * most or any(after.get(cell) != colour for cell, colour in before.items()):
        return []
    spots = [s for s in covering_spots({cell: after[cell] for cell in new}) if all(c in after for c in footprint(s))]
    if not new <= {cell for spot in spots for cell in footprint(spot)}:
        return []
    for tiles in range(math.ceil(len(new) / 4), most + 1):
        found = [way for way, _ in zip(_laid(before, after, spots, tiles), range(MOST_WAYS), strict=False)]
        if found:
            return found
    return []


def without_phantoms(observed: ObservedPile, known: Pile) -> ObservedPile:
    """Without those doubtful new corners that would take a further tile to explain, or that no tile could."""
    doubted = sorted(observed.doubts, key=lambda cell: observed.doubts[cell].confidence)[:MOST_PHANTOMS]

    def tiles_without(dropped: tuple[Cell, ...]) -> float:
        cells = {cell: colour for cell, colour in observed.cells.items() if cell not in dropped}
        return 0 if cells == known else len(found[0]) if (found := ways(known, cells)) else math.inf

    choices = [dropped for count in range(len(doubted) + 1) for dropped in combinations(doubted, count)]
    # One new corner alone may be a whole move, so it stays unless it is likelier not to be there.
    likely = [dropped for dropped in choices if all(observed.doubts[cell].confidence < PHANTOM for cell in dropped)]
    dropped = min(choices, key=lambda gone: tiles_without(gone) or int(gone not in likely)) if doubted else ()
    cells = {cell: colour for cell, colour in observed.cells.items() if cell not in dropped}
    return replace(
        observed, cells=cells, doubts={cell: observed.doubts[cell] for cell in observed.doubts.keys() - set(dropped)}
    )


def laid(
    hypothesis: FyraHypothesis, found: Sequence[Way], observed: ObservedPile, in_turn: bool = False
) -> Iterator[FyraHypothesis]:
    """The likeliest of the ways, by each player who may have made them; also with a four-corner match among them."""
    observation, fits = observed.observation, _ranked(found, observed)
    for misfit, way, arms in fits:
        start, tiles = (
            hypothesis.with_cost(misfit - fits[0][0] + UNWITNESSED * (not any(arms))),
            [*zip(way, arms, strict=True)],
        )
        near = {(col + x, row + y) for t in way for col, row in t.cells for x in (-1, 0, 1) for y in (-1, 0, 1)}
        spot, odds = (
            observed.comparison.likeliest_tile(near)
            if observed.comparison and not hypothesis.foul
            else (None, -math.inf)
        )
        used = [arm.bearing for arm in arms if arm]
        others = [
            arm
            for arm in (observation.reached(observed.outline(spot, 2)) if spot else _over_the_pile(observed))
            if all(apart(arm.bearing, bearing) > SAME_SEAT for bearing in used)
        ]
        if used and others:
            at = sum(arm is None or arm.start < others[0].start for arm in arms)
            four = (placement(spot, observed.cells, observed.cells) if spot and odds > 0 else None, others[0])
            yield from _played(start.with_cost(min(max(-odds, 0), HIDDEN_FOUR)), [*tiles[:at], four, *tiles[at:]])
            start = start.with_cost(min(max(odds, 0), PLAIN_FOUR))
        elif observation.photo and not observed.comparison and not hypothesis.state.solo:
            yield from _played(start.with_cost(UNSEEN_FOUR), [(None, None), *tiles])
        yield from _played(start, tiles, in_turn)


def four_at(hypothesis: FyraHypothesis, observed: ObservedPile) -> Iterator[FyraHypothesis]:
    """No colour has changed: with and without a four-corner match, each at the odds that the pictures give."""
    observation, comparison = observed.observation, observed.comparison
    spot, odds = comparison.likeliest_tile() if comparison else (None, -math.inf)
    arms = observation.reached(observed.outline(spot, 2)) if spot and odds > 0 else _over_the_pile(observed)
    arms = arms[:3] if odds > 0 else arms[-3:]
    tapped = hypothesis.steps and hypothesis.steps[-1].tapped and isinstance(hypothesis.steps[-1].events[-1], Four)
    for_a_robot = hypothesis.state.turn in hypothesis.robots
    if (
        tapped
        and not for_a_robot
        and not any(hypothesis.seats.whose(arm.bearing)[0] == hypothesis.state.turn for arm in arms)
    ):
        yield hypothesis  # the camera is only catching up
        return
    plain = bool(spot and comparison and comparison.shift(spot) > NO_ARM_CHANGE and not comparison.moved)
    on_top = spot is not None and _is_a_top_tile(hypothesis, spot)
    tile = placement(spot, observed.cells, observed.cells) if spot and odds > 0 else None
    yield hypothesis.with_cost(min(max(odds, 0), NUDGE if on_top else PLAIN_FOUR) if arms or plain else 0)
    for arm in arms:
        yield from _played(
            hypothesis.with_cost(min(max(-odds, 0), HIDDEN_FOUR)), [(tile, arm)], in_turn=odds < 0 or on_top
        )
    if not arms and plain and not on_top:
        yield from _played(hypothesis.with_cost(UNWITNESSED), [(tile, None)])
    elif observation.photo and not comparison:
        yield from _played(hypothesis.with_cost(UNSEEN_FOUR), [(None, None)])


def _over_the_pile(observed: ObservedPile) -> list[Visit]:
    now = observed.observation
    return [arm for arm in now.visits if any(now.passed_over(arm, observed.outline(cell)) for cell in observed.cells)]


def lifts_last_four(hypothesis: FyraHypothesis, observed: ObservedPile) -> bool:
    """The place looks again as it did before the match."""
    last, before = hypothesis.state.last, hypothesis.last and hypothesis.last.seen
    if not before or last is None or last.overlap != 4 or last.col is None or last.row is None:
        return False
    comparison, spot = observed.compared_with(before), (last.col, last.row)
    return bool(comparison and observed.comparison and comparison.shift(spot) < observed.comparison.shift(spot) / 2)


def _played(
    hypothesis: FyraHypothesis, tiles: Sequence[tuple[Placement | None, Visit | None]], in_turn: bool = False
) -> Iterator[FyraHypothesis]:
    """A tile of None is a four-corner match whose place is not known."""
    state = hypothesis.state
    if not tiles or state.over:
        yield hypothesis
        return
    tile, arm = tiles[0]
    for player, moved in hypothesis.movers(arm, state.turn, [state.turn] if in_turn else state.still_in):
        who = None if player == state.turn else player
        event = Place(tile.col, tile.row, tile.corners, who) if tile else Four(who)
        moved = moved.played(event)
        assert moved.state.last
        moved = moved.with_move_line(
            "place", player=player, overlap=moved.state.last.overlap, draw=moved.state.last.draw
        )
        # Ways are legal but for one rule: that a tile which could match must. That is worth a word, not a halt.
        if (error := hypothesis.objection(event)) and error.code == "could_match":
            moved = moved.with_remark(Remark(error.message))
        yield from _played(
            moved if moved.state.hands[player] else moved.with_move_line("out", player=player), tiles[1:]
        )


def _ranked(found: Sequence[Way], observed: ObservedPile) -> list[tuple[float, Way, list[Visit | None]]]:
    """The best way for each run of overlaps, by where the arms reached and where the picture changed."""
    arm_assignments = _arm_assignments(observed.observation.visits, len(found[0]))
    best: dict[Hashable, tuple[float, Way, list[Visit | None]]] = {}
    for misfit, way, arms in sorted(
        ((_misfit(way, arms, observed), way, arms) for way in found for arms in arm_assignments), key=lambda fit: fit[0]
    ):
        used = [
            arm if _reach(tile, arm, observed) < OUT_OF_REACH else None for tile, arm in zip(way, arms, strict=True)
        ]
        best.setdefault((*(tile.overlap for tile in way), *used), (misfit, way, used))
    return list(best.values())[:MOST_READINGS]


def _is_a_top_tile(hypothesis: FyraHypothesis, spot: Cell) -> bool:
    spots = ((event.col, event.row) for event in reversed(hypothesis.events) if isinstance(event, Place))
    return next((other for other in spots if set(footprint(other)) & set(footprint(spot))), None) == spot


def placement(spot: Cell, before: Pile, after: Pile) -> Placement:
    cells = footprint(spot)
    return Placement(*spot, tuple(after[cell] for cell in cells), sum(cell in before for cell in cells))


def stray_tile(before: Pile, after: Pile, observed: ObservedPile) -> Placement | None:
    """The one tile, legal or not, that explains all that differs."""
    differing = {cell for cell in before.keys() | after.keys() if before.get(cell) != after.get(cell)}
    spots = [s for s in covering_spots(dict.fromkeys(differing, "")) if differing <= set(footprint(s)) <= after.keys()]
    return _ranked([(placement(spot, before, after),) for spot in spots], observed)[0][1][0] if spots else None


def _laid(pile: Pile, after: Pile, spots: Sequence[Cell], tiles: int) -> Iterator[Way]:
    missing = len(after) - len(pile)
    if not missing or missing > 4 * tiles:
        if not missing and not tiles:
            yield ()
        return
    for spot in spots:
        tile = placement(spot, pile, after)
        if tile.overlap < 4 and (tile.overlap or _touches(pile, spot)):
            for rest in _laid({**pile, **tile.cells}, after, spots, tiles - 1):
                yield (tile, *rest)


def _touches(pile: Pile, spot: Cell) -> bool:
    return any(beside in pile for cell in footprint(spot) for beside in neighbours(cell))


def _arm_assignments(visits: Sequence[Visit], tiles: int) -> list[tuple[Visit | None, ...]]:
    """Arms for the tiles, in the order in which they came."""
    recent = visits[-(tiles + 2) :]
    if len(recent) >= tiles:
        return list(combinations(recent, tiles))
    return [(None,) * (tiles - len(recent)) + tuple(recent)]  # the latest turns are those that were seen


def _misfit(way: Way, arms: Sequence[Visit | None], observed: ObservedPile) -> float:
    change = (
        sum(min(1.0, observed.comparison.shift((t.col, t.row))) for t in way if t.overlap)
        if observed.comparison
        else 0.0
    )
    reach = sum(_reach(tile, arm, observed) for tile, arm in zip(way, arms, strict=True))
    return REACH_COST * reach + NO_MATCH * sum(not tile.overlap for tile in way) - CHANGE_WORTH * change / len(way)


def _reach(tile: Placement, arm: Visit | None, observed: ObservedPile) -> float:
    """Cells between the tile and the farthest that an arm got."""
    spot = (tile.col, tile.row)
    outline = observed.outline(spot, 2)
    if arm is None or not observed.observation.passed_over(arm, outline):
        return OUT_OF_REACH
    return min(OUT_OF_REACH - 1, math.dist(arm.tip, outline.mean(axis=0)) / unit(observed.grid, spot))
