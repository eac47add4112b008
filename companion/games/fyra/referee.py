"""How Fyra looks on the table, and which tile may be laid next."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from companion.games.common import messages as shared
from companion.games.common.events import LeftToDraw
from companion.games.engine import Illegal, Json
from companion.games.fyra.messages import COLOUR_NAMES, notices
from companion.games.fyra.rules import State, pile
from companion.games.fyra.rules.events import Event, FixCell, FixHand, Four, Place, Table
from companion.games.fyra.rules.pile import COLOURS, Pile, covering_spots, footprint
from companion.games.grid import Cell
from companion.games.refereeing.layouts import ANY, TOP, Grid, Look, Stacks
from companion.games.refereeing.layouts import Place as Where
from companion.games.refereeing.questions import Answer, Question, Remark, playing, whose_turn
from companion.games.refereeing.referee import EXPECTED, RARE, UNUSUAL, USUAL, Move, Referee, Scene
from companion.words.message import Message

CELL = "cell"
STARTING_CELLS = 8
MOST_HIDDEN_CORNERS = 3  # low corners that a tile may hide, behind it or in its shadow
HANDS_OFFERED = range(9)
BOXES_OFFERED = (1, 2, 3, 5, 8, 12, 20)


class FyraReferee(Referee[State, Event]):
    layouts = (Grid(CELL), Stacks())

    def look(self, state: State) -> Look:
        return {_place(cell): colour for cell, colour in state.pile.items()}

    def moves(self, state: State, scene: Scene) -> Iterator[Move[Event]]:
        shown, changed = _cells(scene.table), _cells(scene.changed)
        if state.last is None and len(shown) == STARTING_CELLS and changed:  # the first two tiles are rearranged
            yield Move((Table.of(shown),), cost=UNUSUAL, told=())
        spots = covering_spots({cell: colour for cell, colour in changed.items() if colour})
        whole = [spot for spot in spots if all(cell in shown for cell in footprint(spot))]
        explained = {cell for spot in whole for cell in footprint(spot)}
        for spot in spots:
            unread = [cell for cell in footprint(spot) if cell not in shown]
            if not unread or (len(unread) == 1 and changed.keys() & set(footprint(spot)) - explained):
                yield from _tiles(state, scene, spot, shown)
        for top in scene.new(TOP):
            uses, last = (top.place, top.value), state.last and (state.last.col, state.last.row)
            if top.value == ANY:
                yield Move((Four(),), uses=uses, player=state.turn, cost=EXPECTED)
            elif all(cell in state.pile for cell in footprint(top.value)):
                event = Place(top.value[0], top.value[1], tuple(state.pile[cell] for cell in footprint(top.value)))
                # A top tile that is straightened looks like its twin laid on it.
                yield Move(
                    (event,), uses=uses, player=state.turn, cost=RARE + USUAL * 2 if top.value == last else EXPECTED
                )

    def shows(self, before: State, event: Event) -> Mapping[str, Hashable]:
        on_top = isinstance(event, Place) and all(cell in before.pile for cell in footprint((event.col, event.row)))
        return {TOP: ANY} if on_top or isinstance(event, Four) else {}

    def join(self, state: State, scene: Scene) -> Move[Event] | None:
        """Every tile but a four-corner match adds up to four cells and draws at least one, which bounds the box."""
        shown = _cells(scene.table)
        if len(shown) < STARTING_CELLS or (scene.begun and not shown.items() >= state.pile.items()):
            return None
        sure = sum(not scene.doubts(_place(cell)) for cell in shown)
        if sure <= STARTING_CELLS and len(shown) < STARTING_CELLS + 4:
            return Move((Table.of(shown),), questions=_colour_question(scene, list(shown), shown))
        tiles = math.ceil((len(shown) - max(len(state.pile), STARTING_CELLS)) / 4)
        box, names = max(state.box - max(tiles, 0), 1), state.setup.players
        counts = [playing(shared.Number(count), LeftToDraw(count)) for count in BOXES_OFFERED if count < box]
        questions = [Question(notices.HowManyInBox(), (*counts, Answer(notices.More())), lasting=True)]
        for player in reversed(range(len(names))):
            hands = tuple(playing(shared.Number(count), FixHand(player, count)) for count in HANDS_OFFERED)
            questions.append(Question(notices.HowManyHeld(names[player]), hands, lasting=True))
        return Move((Table.of(shown), LeftToDraw(box)), questions=(*questions, *[whose_turn(names)] * (not state.solo)))

    def correct(self, state: State, changes: Mapping[Where, Any]) -> tuple[Event, ...]:
        cells = _cells(changes)
        if len(cells) > MOST_HIDDEN_CORNERS:
            return (Table.of({cell: colour for cell, colour in {**state.pile, **cells}.items() if colour}),)
        return tuple(FixCell(*cell, colour) for cell, colour in cells.items())

    def objection(self, state: State, scene: Scene) -> Message | None:
        changed = _cells(scene.changed)
        if not any(changed.values()):
            return notices.PileGone() if len(changed) > MOST_HIDDEN_CORNERS else None
        another = 2 * len(changed.keys() & state.pile.keys()) > len(state.pile)
        return notices.NotThePile() if another else notices.PileUnexplained()

    def put_back(self, state: State, scene: Scene) -> Message:
        one_tile = all(scene.changed.values()) and len(scene.changed) <= 4
        return notices.LiftTile() if one_tile else notices.PutPlacesBack()

    def ruling(self, state: State, event: Event, error: Illegal) -> Illegal | Remark | None:
        """That a tile could have matched is worth a word, not a halt."""
        return Remark(error.message) if error.code == "could_match" else error

    def stakes(self, state: State) -> Hashable:
        return state.turn, state.hands

    def grids(self, state: State) -> Sequence[int]:
        return (0,)

    def table(self, state: State, scene: Scene, read: Json, sure: bool) -> Json:
        return pile.to_table(state.pile)


def _place(cell: Cell) -> Where:
    return CELL, 0, *cell


def _cells(look: Mapping[Where, Any]) -> dict[Cell, str]:
    return {(col, row): colour for (_, _, col, row), colour in look.items()}


def _tiles(state: State, scene: Scene, spot: Cell, shown: Pile) -> Iterator[Move[Event]]:
    """The tile as it is read, and as it would have to be to match."""
    cells, known = footprint(spot), state.pile
    new = [cell for cell in cells if cell not in known]
    read = tuple(shown.get(cell, COLOURS[-1]) for cell in cells)
    matching = tuple(known.get(cell, colour) for cell, colour in zip(cells, read, strict=True))
    for corners in dict.fromkeys([read, *[matching] * bool(new)]):
        yield Move(
            (Place(*spot, corners),),
            tuple(map(_place, cells)),
            player=state.turn,
            cost=USUAL * (2 if len(new) == 4 else 1),  # a hand that can match nowhere is rare
            questions=_colour_question(scene, new, dict(zip(cells, corners, strict=True))),
        )


def _colour_question(scene: Scene, cells: Sequence[Cell], taken: Pile) -> tuple[Question, ...]:
    for cell in cells:
        if scene.doubts(_place(cell)) or _place(cell) not in scene.table:
            colours = sorted(COLOURS, key=lambda colour: colour != taken[cell])
            answers = tuple(playing(shared.Label(COLOUR_NAMES[colour]), FixCell(*cell, colour)) for colour in colours)
            return (Question(notices.WhatColour(), answers, scene.marks([_place(cell)])),)
    return ()
