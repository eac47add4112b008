"""Follows a game of Fyra: each change in the pile is tiles laid or lifted, or else a foul."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.games.common import messages as shared
from companion.games.common.events import LeftToDraw
from companion.games.engine import Json
from companion.games.fyra import rules
from companion.games.fyra.messages import COLOUR_NAMES, notices
from companion.games.fyra.referee.observed import ObservedPile, observe_first, observe_next, pile_pieces
from companion.games.fyra.referee.tiles import (
    FyraHypothesis,
    four_at,
    laid,
    lifts_last_four,
    stray_tile,
    ways,
    without_phantoms,
)
from companion.games.fyra.rules import State, pile
from companion.games.fyra.rules.events import FixCell, FixHand, Place, Table
from companion.games.fyra.rules.pile import Pile
from companion.games.grid import Cell
from companion.games.refereeing.hypotheses import DOUBTED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Answer, Foul, Question, Remark, marked, playing, whose_turn
from companion.vision.arrays import Array
from companion.vision.reading import Reading

STARTING_CELLS = 8
HAND_ROOM = 0.7  # cells round a change that must be clear of arms: a tile may still be between the fingers
SHADOW_ROOM = 3.0  # cells round a four-corner match that must be clear, as an arm's shadow changes the shading too
REVISION_COST = 2.5  # nats: a tile is lifted again
HANDS_OFFERED = range(9)
BOXES_OFFERED = (1, 2, 3, 5, 8, 12, 20)


def explain(hypotheses: Sequence[FyraHypothesis], observation: Observation) -> Iterator[FyraHypothesis]:
    best = hypotheses[0]
    if not pile_pieces(observation):
        return
    observed = _observe(best, observation) if best.state.pile else None
    for hypothesis in hypotheses:
        if observed is None:
            yield _another_pile(hypothesis, observation)
        elif hypothesis.state.over:
            yield hypothesis.with_seen(observed)
        else:
            yield from _explained(_without_wrong_guesses(hypothesis, observed), observed)


def carry_on(hypothesis: FyraHypothesis, observation: Observation) -> FyraHypothesis:
    known = hypothesis.state.pile
    observed = (observe_next(observation, known, None) if known else None) or observe_first(observation)
    return hypothesis.played(Table.of(observed.cells)).with_seen(observed)


def worth_asking(state: State) -> Hashable:
    return state.turn, state.hands


def watched(seen: ObservedPile) -> list[Array]:
    return [seen.outline(cell) for cell in seen.cells]


def grids(state: State, seen: ObservedPile) -> list[Array | None]:
    return [seen.grid]


def table(state: State, seen: ObservedPile, reading: Reading) -> Json:
    return pile.to_table(state.pile)


def _observe(best: FyraHypothesis, observation: Observation) -> ObservedPile | None:
    known = best.seen.cells if best.seen else best.state.pile
    observed = observe_next(observation, known, best.seen, _buried_cells(best))
    if observed is None and best.seen:  # the family may have moved the game on by taps
        observed = observe_next(observation, best.state.pile, None)
    return observed and without_phantoms(observed, known)


def _buried_cells(hypothesis: FyraHypothesis) -> set[Cell]:
    """The cells that lifting any one tile off the top would leave as they are."""
    lifted, under = set[Cell](), set[Cell]()
    for step in reversed(hypothesis.steps):
        for cells in (pile.footprint((e.col, e.row)) for e in step.events if isinstance(e, Place)):
            lifted |= step.after.pile.keys() - step.before.pile.keys() if under.isdisjoint(cells) else set()
            under.update(cells)
    return hypothesis.state.pile.keys() - lifted if under else set()


def _another_pile(hypothesis: FyraHypothesis, observation: Observation) -> FyraHypothesis:
    observed = observe_first(observation)
    if any(observed.near_arm(cell, HAND_ROOM) for cell in observed.cells) or (
        observation.reading.hidden and not observation.photo
    ):
        return hypothesis.with_pending()
    if hypothesis.state.last:
        foul = Foul(notices.NotThePile(), notices.BringPileBack(), (Table.of(observed.cells),))
        return replace(hypothesis.with_foul(foul), seen=None)
    if len(observed.cells) < STARTING_CELLS:
        return hypothesis
    return _joined(hypothesis.with_cost(DOUBTED * (observation.reading.status != "ok")), observed)


def _joined(hypothesis: FyraHypothesis, observed: ObservedPile) -> FyraHypothesis:
    """Every tile but a four-corner match adds up to four cells and draws at least one, which bounds the box."""
    state, tiles = (
        hypothesis.state,
        math.ceil((len(observed.cells) - max(len(hypothesis.state.pile), STARTING_CELLS)) / 4),
    )
    if len(observed.cells) <= STARTING_CELLS + len(observed.doubts):
        return _with_colour_question(hypothesis.played(Table.of(observed.cells)).with_seen(observed), observed)
    box, names = max(state.box - max(tiles, 0), 1), state.setup.players
    hypothesis = hypothesis.played(Table.of(observed.cells), LeftToDraw(box)).with_seen(observed)
    counts = [playing(shared.Number(count), LeftToDraw(count)) for count in BOXES_OFFERED if count < box]
    hypothesis = hypothesis.with_question(
        Question(notices.HowManyInBox(), (*counts, Answer(notices.More())), lasting=True)
    )
    for player in reversed(range(len(names))):
        hands = tuple(playing(shared.Number(count), FixHand(player, count)) for count in HANDS_OFFERED)
        hypothesis = hypothesis.with_question(Question(notices.HowManyHeld(names[player]), hands, lasting=True))
    return hypothesis if state.solo else hypothesis.with_question(whose_turn(names))


def _without_wrong_guesses(hypothesis: FyraHypothesis, observed: ObservedPile) -> FyraHypothesis:
    """A corner that was taken in doubt gives way to a sure reading, but not once the family has spoken."""
    fixes = [
        FixCell(*cell, colour)
        for cell, colour in observed.revised.items()
        if cell in hypothesis.state.pile and cell not in _corrected(hypothesis)
    ]
    if not fixes or hypothesis.seen is None:
        return hypothesis
    cells = {cell: colour for cell, colour in {**hypothesis.seen.cells, **observed.revised}.items() if colour}
    return hypothesis.played(*fixes).with_seen(replace(hypothesis.seen, cells=cells))


def _corrected(hypothesis: FyraHypothesis) -> set[Cell]:
    return {(event.col, event.row) for event in hypothesis.taps if isinstance(event, FixCell)}


def _shown(hypothesis: FyraHypothesis, observed: ObservedPile) -> Pile:
    """The game's pile with what the camera has seen change, so that the family's corrections stand."""
    known, kept = hypothesis.state.pile, _corrected(hypothesis) | observed.unseen
    if hypothesis.seen:
        kept = {
            cell for cell in {*observed.cells, *known} if observed.cells.get(cell) == hypothesis.seen.cells.get(cell)
        }
    return {c: colour for c, colour in observed.cells.items() if c not in kept} | {
        c: known[c] for c in known.keys() & kept
    }


def _explained(hypothesis: FyraHypothesis, observed: ObservedPile) -> Iterator[FyraHypothesis]:
    known, shown, observation = hypothesis.state.pile, _shown(hypothesis, observed), observed.observation
    differing = [cell for cell in shown.keys() | known.keys() if shown.get(cell) != known.get(cell)]
    in_hand = any(observed.near_arm(cell, HAND_ROOM) for cell in differing)
    in_hand |= any(
        observation.covered(np.array(mark.outline)) for mark in (hypothesis.foul.marks if hypothesis.foul else ())
    )
    unfinished = (
        observation.arm_may_leave or bool(observed.doubts or observed.unseen) or not shown.keys() >= known.keys()
    )
    if (in_hand and unfinished) or (observed.unseen and observation.arm_in_view):
        yield hypothesis.with_pending()
    elif not differing:
        yield from _same_colours(hypothesis.with_foul(None), observed)
    else:
        hypothesis = hypothesis.with_cost(DOUBTED * bool(observed.doubts))
        for after in _other_colours(hypothesis, observed, shown):
            yield (
                after
                if after.foul or after.seen is not hypothesis.seen
                else _with_colour_question(after.with_seen(observed), observed)
            )


def _same_colours(hypothesis: FyraHypothesis, observed: ObservedPile) -> Iterator[FyraHypothesis]:
    """A hand pointed, a foul was put right, or a tile matched all four corners."""
    caught_up = hypothesis.seen is None or observed.cells != hypothesis.seen.cells
    spot = observed.comparison.new_tile() if observed.comparison and not caught_up else None
    if (
        spot
        and observed.observation.arm_may_leave
        and any(observed.near_arm(c, SHADOW_ROOM) for c in pile.footprint(spot))
    ):
        yield hypothesis.with_pending()
    elif caught_up:
        yield hypothesis.with_seen(observed)
    elif spot and lifts_last_four(hypothesis, observed):
        yield hypothesis.taken_back().with_seen(observed)
    else:
        yield from (after.with_seen(observed) for after in four_at(hypothesis, observed))


def _other_colours(hypothesis: FyraHypothesis, observed: ObservedPile, shown: Pile) -> Iterator[FyraHypothesis]:
    state, last, observation = hypothesis.state, hypothesis.last, observed.observation
    if found := ways(state.pile, shown):
        yield from laid(hypothesis.with_foul(None), found, observed)
        return
    if last and last.before.pile and state.last and shown == last.before.pile:
        yield hypothesis.with_foul(None).taken_back()
        return
    if last and last.before.pile and (found := ways(last.before.pile, shown, most=1)):
        yield from laid(hypothesis.with_foul(None).taken_back().with_cost(REVISION_COST), found, observed, in_turn=True)
    if (
        hypothesis.foul and hypothesis.foul.accept and observation.visits
    ):  # the family has played on, and so let it stand
        let_stand = hypothesis.played(*hypothesis.foul.accept).with_foul(None)
        if found := ways(let_stand.state.pile, shown):
            yield from laid(let_stand, found, observed)
            return
    grown = shown.items() >= state.pile.items()
    if (state.last is None and len(shown) <= STARTING_CELLS and not shown.keys() >= state.pile.keys()) or (
        grown and observation.photo
    ):
        yield _another_pile(hypothesis, observation) if len(shown) <= STARTING_CELLS else _joined(hypothesis, observed)
    elif grown and observation.reading.hidden and not observation.arm_in_view:
        remark = Remark(notices.PileAtEdge())
        yield (
            hypothesis.with_cost(DOUBTED)
            .with_remark(remark)
            .with_seen(replace(hypothesis.seen or observed, cells=state.pile))
        )
    else:
        yield hypothesis.with_foul(_foul(hypothesis, shown, observed))


def _foul(hypothesis: FyraHypothesis, shown: Pile, observed: ObservedPile) -> Foul:
    known = hypothesis.state.pile
    if (tile := stray_tile(known, shown, observed)) and (error := hypothesis.objection(Place.of(tile))):
        marks = marked([observed.outline((tile.col, tile.row), 2)], "remove")
        return Foul(error.message, notices.LiftTile(), (Place(tile.col, tile.row, tile.corners, force=True),), marks)
    gone = [cell for cell in known if cell not in shown]
    wrong = [cell for cell, colour in shown.items() if known.get(cell) != colour]
    why = notices.PileGone() if gone and not wrong else notices.PileUnexplained()
    marks = marked(map(observed.outline, gone), "restore") + marked(map(observed.outline, wrong), "remove")
    return Foul(why, notices.PutPlacesBack(), (Table.of(shown),), marks)


def _with_colour_question(hypothesis: FyraHypothesis, observed: ObservedPile) -> FyraHypothesis:
    if not observed.doubts or not hypothesis.steps:
        return hypothesis
    cell = min(observed.doubts, key=lambda cell: observed.doubts[cell].confidence)
    colours = sorted(rules.COLOURS, key=lambda colour: colour != observed.cells[cell])
    answers = tuple(playing(shared.Label(COLOUR_NAMES[colour]), FixCell(*cell, colour)) for colour in colours)
    return hypothesis.with_question(Question(notices.WhatColour(), answers, marked([observed.outline(cell)])))
