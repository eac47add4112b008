"""The rules of Fyra.

| event    | fields                         | meaning                                              |
|----------|--------------------------------|------------------------------------------------------|
| `begin`  | `tiles`                        | the two starting tiles, left and right               |
| `place`  | `col`, `row`, `corners`        | a tile is laid; corners clockwise from its top left  |
| `four`   |                                | a four-corner match, wherever it was                 |
| `cell`   | `col`, `row`, `colour` or none | corrects one cell                                    |
| `hand`   | `player`, `count`              | corrects how many tiles a player holds               |
| `colour` | `player`, `colour`             | whose colour is whose                                |
| `facing` | `side`                         | the side from which the pile is described in words   |
"""

from dataclasses import dataclass, replace

from companion.games import fields
from companion.games.engine import Event, Illegal, Json, Option, Outcome, Setup
from companion.games.fields import put
from companion.games.fyra.rules.pile import (
    COLOURS,
    Corners,
    Pile,
    Placement,
    counts,
    covering_spots,
    footprint,
    matches,
    open_spots,
    read_corners,
    read_pile,
)
from companion.games.wording import best, some, won_by

TITLE = "Fyra"
PLAYERS = range(1, 5)
OPTIONS: tuple[Option, ...] = ()
LOWEST_WINS = True

TILES = 68
STARTING_TILES = 2
STARTING_HAND = 3
DRAWS_BY_OVERLAP = (2, 1, 1, 1, 0)
COST_OF_A_TILE_IN_HAND = 4


@dataclass(frozen=True)
class Laid:
    player: int
    col: int | None  # None, with no corners, for a four-corner match whose place nobody told
    row: int | None
    corners: Corners
    overlap: int
    draw: int


@dataclass(frozen=True)
class State:
    setup: Setup
    pile: Pile
    turn: int
    hands: tuple[int, ...]
    box: int
    colours: tuple[str, ...]
    gone_out: tuple[Pile | None, ...]  # the pile as it was when each player went out
    corrections: tuple[int, ...]  # added to each score
    last: Laid | None = None
    finished: bool = False
    facing: str = "s"

    @property
    def solo(self) -> bool:
        return len(self.hands) == 1

    @property
    def still_in(self) -> list[int]:
        return [player for player, held in enumerate(self.hands) if held]

    @property
    def over(self) -> bool:
        return self.finished or not self.box or len(self.still_in) < (1 if self.solo else 2)


def start(setup: Setup) -> State:
    players = len(setup.players)
    box = TILES - STARTING_TILES - STARTING_HAND * players
    return State(setup, {}, 0, (STARTING_HAND,) * players, box, COLOURS[:players], (None,) * players, (0,) * players)


def apply(state: State, event: Event) -> State:
    return fields.dispatch(HANDLERS, state, event)


def moves(state: State) -> list[Json]:
    """Hands are hidden, so all that can be listed is the four-corner matches. `pile.placements` lists a hand's."""
    whole = [spot for spot in covering_spots(state.pile) if all(cell in state.pile for cell in footprint(spot))]
    return [
        {"event": "place", "col": spot[0], "row": spot[1], "corners": [state.pile[cell] for cell in footprint(spot)]}
        for spot in ([] if state.over else whole)
    ]


def scores(state: State) -> list[int]:
    """Tiles in hand are added only at the end."""
    if state.solo:
        return [len(state.pile) + state.corrections[0]]
    per_tile = COST_OF_A_TILE_IN_HAND if state.over else 0
    return [
        counts(state.pile if frozen is None else frozen)[colour] + per_tile * held + correction
        for colour, frozen, held, correction in zip(
            state.colours, state.gone_out, state.hands, state.corrections, strict=True
        )
    ]


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    final = scores(state)
    if state.solo:
        return Outcome((), f"Finished! The pile covers {some(final[0], 'cell')}.")
    return won_by(state.setup, best(final, lowest=True), f"with only {some(min(final), 'point')}")


def _begin(state: State, event: Event) -> State:
    left, right = (read_corners(tile, "tiles") for tile in fields.items(event, "tiles", 2, 2))
    if state.last:
        raise Illegal("The game has begun already.", "begun")
    return replace(state, pile=Placement(0, 0, left, 0).cells | Placement(2, 0, right, 0).cells)


def _place(state: State, event: Event) -> State:
    spot, corners = fields.cell(event), read_corners(fields.value(event, "corners"))
    player = _mover(state, event)
    placement = Placement(*spot, corners, sum(cell in state.pile for cell in footprint(spot)))
    if not fields.forced(event):
        _check(state.pile, placement)
    draw = min(state.box, DRAWS_BY_OVERLAP[placement.overlap])
    laid = Laid(player, *spot, corners, placement.overlap, draw)
    return _after(replace(state, pile={**state.pile, **placement.cells}), laid)


def _four(state: State, event: Event) -> State:
    return _after(state, Laid(_mover(state, event), None, None, (), 4, 0))


def _mover(state: State, event: Event) -> int:
    player = fields.player(event, state.setup, default=state.turn)
    if fields.forced(event):
        return player
    if state.over:
        raise Illegal("The game is over.", "over")
    if not state.pile:
        raise Illegal("First lay two tiles side by side to start the pile.", "no_pile")
    if player != state.turn:
        raise Illegal(f"It's {state.setup.players[state.turn]}'s turn.", "turn")
    return player


def _check(pile: Pile, placement: Placement) -> None:
    clashes = {cell: colour for cell, colour in placement.cells.items() if pile.get(cell, colour) != colour}
    if clashes:
        cell, colour = next(iter(clashes.items()))
        why = f"A {colour} corner can't go on {pile[cell]}. Each corner must cover its own colour."
        raise Illegal(why, "colour", list(clashes))
    if placement.overlap:
        return
    if (placement.col, placement.row) not in open_spots(pile):
        raise Illegal("The tile must touch the pile along a side.", "apart", list(placement.cells))
    if matches(pile, placement.corners):
        why = "This tile can match on the pile. Only lay one beside the pile when nothing matches."
        raise Illegal(why, "could_match", list(placement.cells))


def _after(state: State, laid: Laid) -> State:
    held = max(0, state.hands[laid.player] - 1) + laid.draw
    state = _holding(replace(state, box=state.box - laid.draw, last=laid), laid.player, held)
    return replace(state, turn=_next_in(state, laid.player))


def _holding(state: State, player: int, held: int) -> State:
    frozen = None if held else state.gone_out[player] or state.pile
    return replace(state, hands=put(state.hands, player, held), gone_out=put(state.gone_out, player, frozen))


def _next_in(state: State, player: int) -> int:
    return min(state.still_in, key=lambda other: (other - player - 1) % len(state.hands), default=player)


def _cell(state: State, event: Event) -> State:
    cell = fields.cell(event)
    colour = None if event.get("colour") is None else fields.one_of(event, "colour", COLOURS)

    def mended(pile: Pile) -> Pile:
        return {**pile, cell: colour} if colour else {other: pile[other] for other in pile if other != cell}

    gone_out = tuple(mended(frozen) if frozen and cell in frozen else frozen for frozen in state.gone_out)
    return replace(state, pile=mended(state.pile), gone_out=gone_out)


def _hand(state: State, event: Event) -> State:
    state = _holding(state, fields.player(event, state.setup), fields.whole(event, "count", 0, TILES))
    return state if state.hands[state.turn] else replace(state, turn=_next_in(state, state.turn))


def _turn(state: State, event: Event) -> State:
    player = fields.player(event, state.setup)
    if not state.hands[player]:
        raise Illegal(f"{state.setup.players[player]} has gone out, and has no more turns.", "out")
    return replace(state, turn=player)


def _colour(state: State, event: Event) -> State:
    player, wanted = fields.player(event, state.setup), fields.one_of(event, "colour", COLOURS)
    swapped = tuple(state.colours[player] if colour == wanted else colour for colour in state.colours)
    return replace(state, colours=put(swapped, player, wanted))


def _score(state: State, event: Event) -> State:
    player = fields.player(event, state.setup)
    correction = state.corrections[player] + fields.score(event) - scores(state)[player]
    return replace(state, corrections=put(state.corrections, player, correction))


HANDLERS: fields.Handlers[State] = {
    "begin": _begin,
    "place": _place,
    "four": _four,
    "cell": _cell,
    "hand": _hand,
    "colour": _colour,
    "facing": lambda state, event: replace(state, facing=fields.one_of(event, "side", ("n", "e", "s", "w"))),
    "table": lambda state, event: replace(state, pile=read_pile(event)),
    "turn": _turn,
    "score": _score,
    "pile": lambda state, event: replace(state, box=fields.count(event)),
    "finish": lambda state, event: replace(state, finished=True),
}
