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
    Account,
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
from companion.games.refereeing.history import DOUBTED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Answer, Foul, Question, Remark, marked, playing, whose_turn
from companion.vision.reading import Array, Reading

STARTING_CELLS = 8
HAND_ROOM = 0.7  # cells round a change that must be clear of arms: a tile may still be between the fingers
SHADOW_ROOM = 3.0  # cells round a four-corner match that must be clear, as an arm's shadow changes the shading too
SECOND_THOUGHTS = 2.5  # nats: a tile is lifted again
HANDS_OFFERED = range(9)
BOXES_OFFERED = (1, 2, 3, 5, 8, 12, 20)


def explain(histories: Sequence[Account], observation: Observation) -> Iterator[Account]:
    best = histories[0]
    if not pile_pieces(observation):
        return
    observed = _observe(best, observation) if best.state.pile else None
    for history in histories:
        if observed is None:
            yield _another_pile(history, observation)
        elif history.state.over:
            yield history.seeing(observed)
        else:
            yield from _explained(_without_wrong_guesses(history, observed), observed)


def carry_on(history: Account, observation: Observation) -> Account:
    known = history.state.pile
    observed = (observe_next(observation, known, None) if known else None) or observe_first(observation)
    return history.played(Table.of(observed.cells)).seeing(observed)


def stake(state: State) -> Hashable:
    return state.turn, state.hands


def watched(seen: ObservedPile) -> list[Array]:
    return [seen.outline(cell) for cell in seen.cells]


def grids(state: State, seen: ObservedPile) -> list[Array | None]:
    return [seen.grid]


def table(state: State, seen: ObservedPile, reading: Reading) -> Json:
    return pile.to_table(state.pile)


def _observe(best: Account, observation: Observation) -> ObservedPile | None:
    known = best.seen.cells if best.seen else best.state.pile
    observed = observe_next(observation, known, best.seen, _pinned(best))
    if observed is None and best.seen:  # the family may have moved the game on by taps
        observed = observe_next(observation, best.state.pile, None)
    return observed and without_phantoms(observed, known)


def _pinned(history: Account) -> set[Cell]:
    """The cells that lifting any one tile off the top would leave as they are."""
    lifted, under = set[Cell](), set[Cell]()
    for step in reversed(history.steps):
        for cells in (pile.footprint((e.col, e.row)) for e in step.events if isinstance(e, Place)):
            lifted |= step.after.pile.keys() - step.before.pile.keys() if under.isdisjoint(cells) else set()
            under.update(cells)
    return history.state.pile.keys() - lifted if under else set()


def _another_pile(history: Account, observation: Observation) -> Account:
    observed = observe_first(observation)
    if any(observed.near_arm(cell, HAND_ROOM) for cell in observed.cells) or (
        observation.reading.hidden and not observation.photo
    ):
        return history.waiting()
    if history.state.last:
        foul = Foul(notices.NotThePile(), notices.BringPileBack(), (Table.of(observed.cells),))
        return replace(history.fouled(foul), seen=None)
    if len(observed.cells) < STARTING_CELLS:
        return history
    return _joined(history.costing(DOUBTED * (observation.reading.status != "ok")), observed)


def _joined(history: Account, observed: ObservedPile) -> Account:
    """Every tile but a four-corner match adds up to four cells and draws at least one, which bounds the box."""
    state, tiles = history.state, math.ceil((len(observed.cells) - max(len(history.state.pile), STARTING_CELLS)) / 4)
    if len(observed.cells) <= STARTING_CELLS + len(observed.doubts):
        return _asking_colour(history.played(Table.of(observed.cells)).seeing(observed), observed)
    box, names = max(state.box - max(tiles, 0), 1), state.setup.players
    history = history.played(Table.of(observed.cells), LeftToDraw(box)).seeing(observed)
    counts = [playing(shared.Number(count), LeftToDraw(count)) for count in BOXES_OFFERED if count < box]
    history = history.asking(Question(notices.HowManyInBox(), (*counts, Answer(notices.More())), lasting=True))
    for player in reversed(range(len(names))):
        hands = tuple(playing(shared.Number(count), FixHand(player, count)) for count in HANDS_OFFERED)
        history = history.asking(Question(notices.HowManyHeld(names[player]), hands, lasting=True))
    return history if state.solo else history.asking(whose_turn(names))


def _without_wrong_guesses(history: Account, observed: ObservedPile) -> Account:
    """A corner that was taken in doubt gives way to a sure reading, but not once the family has spoken."""
    fixes = [
        FixCell(*cell, colour)
        for cell, colour in observed.revised.items()
        if cell in history.state.pile and cell not in _corrected(history)
    ]
    if not fixes or history.seen is None:
        return history
    cells = {cell: colour for cell, colour in {**history.seen.cells, **observed.revised}.items() if colour}
    return history.played(*fixes).seeing(replace(history.seen, cells=cells))


def _corrected(history: Account) -> set[Cell]:
    return {(event.col, event.row) for event in history.taps if isinstance(event, FixCell)}


def _shown(history: Account, observed: ObservedPile) -> Pile:
    """The game's pile with what the camera has seen change, so that the family's corrections stand."""
    known, kept = history.state.pile, _corrected(history) | observed.unseen
    if history.seen:
        kept = {cell for cell in {*observed.cells, *known} if observed.cells.get(cell) == history.seen.cells.get(cell)}
    return {c: colour for c, colour in observed.cells.items() if c not in kept} | {
        c: known[c] for c in known.keys() & kept
    }


def _explained(history: Account, observed: ObservedPile) -> Iterator[Account]:
    known, shown, observation = history.state.pile, _shown(history, observed), observed.observation
    differing = [cell for cell in shown.keys() | known.keys() if shown.get(cell) != known.get(cell)]
    in_hand = any(observed.near_arm(cell, HAND_ROOM) for cell in differing)
    in_hand |= any(observation.covered(np.array(mark.outline)) for mark in (history.foul.marks if history.foul else ()))
    unfinished = (
        observation.arm_may_leave or bool(observed.doubts or observed.unseen) or not shown.keys() >= known.keys()
    )
    if (in_hand and unfinished) or (observed.unseen and observation.arm_in_view):
        yield history.waiting()
    elif not differing:
        yield from _same_colours(history.fouled(None), observed)
    else:
        history = history.costing(DOUBTED * bool(observed.doubts))
        for after in _other_colours(history, observed, shown):
            yield (
                after
                if after.foul or after.seen is not history.seen
                else _asking_colour(after.seeing(observed), observed)
            )


def _same_colours(history: Account, observed: ObservedPile) -> Iterator[Account]:
    """A hand pointed, a foul was put right, or a tile matched all four corners."""
    caught_up = history.seen is None or observed.cells != history.seen.cells
    spot = observed.comparison.new_tile() if observed.comparison and not caught_up else None
    if (
        spot
        and observed.observation.arm_may_leave
        and any(observed.near_arm(c, SHADOW_ROOM) for c in pile.footprint(spot))
    ):
        yield history.waiting()
    elif caught_up:
        yield history.seeing(observed)
    elif spot and lifts_last_four(history, observed):
        yield history.taken_back().seeing(observed)
    else:
        yield from (after.seeing(observed) for after in four_at(history, observed))


def _other_colours(history: Account, observed: ObservedPile, shown: Pile) -> Iterator[Account]:
    state, last, observation = history.state, history.last, observed.observation
    if found := ways(state.pile, shown):
        yield from laid(history.fouled(None), found, observed)
        return
    if last and last.before.pile and state.last and shown == last.before.pile:
        yield history.fouled(None).taken_back()
        return
    if last and last.before.pile and (found := ways(last.before.pile, shown, most=1)):
        yield from laid(history.fouled(None).taken_back().costing(SECOND_THOUGHTS), found, observed, in_turn=True)
    if history.foul and history.foul.accept and observation.visits:  # the family has played on, and so let it stand
        let_stand = history.played(*history.foul.accept).fouled(None)
        if found := ways(let_stand.state.pile, shown):
            yield from laid(let_stand, found, observed)
            return
    grown = shown.items() >= state.pile.items()
    if (state.last is None and len(shown) <= STARTING_CELLS and not shown.keys() >= state.pile.keys()) or (
        grown and observation.photo
    ):
        yield _another_pile(history, observation) if len(shown) <= STARTING_CELLS else _joined(history, observed)
    elif grown and observation.reading.hidden and not observation.arm_in_view:
        remark = Remark(notices.PileAtEdge())
        yield history.costing(DOUBTED).saying(remark).seeing(replace(history.seen or observed, cells=state.pile))
    else:
        yield history.fouled(_foul(history, shown, observed))


def _foul(history: Account, shown: Pile, observed: ObservedPile) -> Foul:
    known = history.state.pile
    if (tile := stray_tile(known, shown, observed)) and (error := history.objection(Place.of(tile))):
        marks = marked([observed.outline((tile.col, tile.row), 2)], "remove")
        return Foul(error.message, notices.LiftTile(), (Place(tile.col, tile.row, tile.corners, force=True),), marks)
    gone = [cell for cell in known if cell not in shown]
    wrong = [cell for cell, colour in shown.items() if known.get(cell) != colour]
    why = notices.PileGone() if gone and not wrong else notices.PileUnexplained()
    marks = marked(map(observed.outline, gone), "restore") + marked(map(observed.outline, wrong), "remove")
    return Foul(why, notices.PutPlacesBack(), (Table.of(shown),), marks)


def _asking_colour(history: Account, observed: ObservedPile) -> Account:
    if not observed.doubts or not history.steps:
        return history
    cell = min(observed.doubts, key=lambda cell: observed.doubts[cell].confidence)
    colours = sorted(rules.COLOURS, key=lambda colour: colour != observed.cells[cell])
    answers = tuple(playing(shared.Label(COLOUR_NAMES[colour]), FixCell(*cell, colour)) for colour in colours)
    return history.asking(Question(notices.WhatColour(), answers, marked([observed.outline(cell)])))
