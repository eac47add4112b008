"""The rules of Fyra."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.games.common import messages as shared
from companion.games.common.events import DropCorrection, Finish, LeftToDraw, Score, Turn, parse, seat
from companion.games.common.results import best, won_by
from companion.games.engine import Illegal, Json, Option, Outcome, Setup, put
from companion.games.fyra.messages import COLOUR_NAMES, rulings
from companion.games.fyra.rules import events
from companion.games.fyra.rules.events import Event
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
)

TITLE = "Fyra"
PLAYERS = range(1, 5)
OPTIONS: tuple[Option, ...] = ()

TILES = events.TILES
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
    facing: str = "s"  # the side of the picture from which the pile is put into words
    turned: int = 0  # quarter turns of the pile's grid in the picture: see `pictured`

    @property
    def described_from(self) -> str:
        """The same side as `facing`, but of the grid."""
        return "senw"[("senw".index(self.facing) + self.turned) % 4]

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


def read_event(event: object) -> Event:
    return parse(event, Event)


def apply(state: State, event: Event | Mapping[str, Any]) -> State:
    match event := read_event(event):
        case events.Begin():
            return _begin(state, event)
        case events.Place():
            return _place(state, event)
        case events.Four():
            return _after(state, Laid(_mover(state, event), None, None, (), 4, 0))
        case events.FixCell():
            return _cell(state, event)
        case events.FixHand():
            return _hand(state, event)
        case events.OwnColour():
            return _colour(state, event)
        case events.Facing(side):
            return replace(state, facing=side)
        case events.Table(cells):
            return replace(state, pile=events.read_pile(cells))
        case Turn():
            return _turn(state, event)
        case Score():
            return _score(state, event)
        case DropCorrection(player):
            return replace(state, corrections=put(state.corrections, seat(state.setup, player), 0))
        case LeftToDraw(count):
            return replace(state, box=count)
        case Finish():
            return replace(state, finished=True)


def pictured(state: State, quarters: int) -> State:
    return replace(state, turned=quarters)


def moves(state: State) -> list[Json]:
    """Hands are hidden, so all that can be listed is the four-corner matches. `pile.placements` lists a hand's."""
    whole = [spot for spot in covering_spots(state.pile) if all(cell in state.pile for cell in footprint(spot))]
    return [
        events.Place(*spot, tuple(state.pile[cell] for cell in footprint(spot))).to_json()
        for spot in ([] if state.over else whole)
    ]


def scores(state: State) -> list[int]:
    """Tiles in hand are added only at the end."""
    if state.solo:
        return [len(state.pile) + state.corrections[0]]
    per_tile = COST_OF_A_TILE_IN_HAND if state.over else 0
    return [
        counts(state.pile if frozen is None else frozen)[colour]
        + per_tile * held
        + correction
        - state.setup.seat(player).head_start
        for player, (colour, frozen, held, correction) in enumerate(
            zip(state.colours, state.gone_out, state.hands, state.corrections, strict=True)
        )
    ]


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    final = scores(state)
    if state.solo:
        return Outcome((), rulings.Finished(final[0]))
    return won_by(state.setup, best(final, lowest=True), rulings.WinsWithOnly, rulings.ShareWinWithOnly, min(final))


def _begin(state: State, event: events.Begin) -> State:
    left, right = event.tiles
    if state.last:
        raise Illegal(rulings.Begun(), "begun")
    return replace(state, pile=Placement(0, 0, left, 0).cells | Placement(2, 0, right, 0).cells)


def _place(state: State, event: events.Place) -> State:
    spot, corners = (event.col, event.row), event.corners
    player = _mover(state, event)
    placement = Placement(*spot, corners, sum(cell in state.pile for cell in footprint(spot)))
    if not event.forced:
        _check(state.pile, placement)
    draw = min(state.box, DRAWS_BY_OVERLAP[placement.overlap])
    laid = Laid(player, *spot, corners, placement.overlap, draw)
    return _after(replace(state, pile={**state.pile, **placement.cells}), laid)


def _mover(state: State, event: events.Place | events.Four) -> int:
    player = seat(state.setup, event.player, state.turn)
    if event.forced:
        return player
    if state.over:
        raise Illegal(shared.Over(), "over")
    if not state.pile:
        raise Illegal(rulings.NoPile(), "no_pile")
    if player != state.turn:
        raise Illegal(shared.OutOfTurn(state.setup.players[state.turn]), "turn")
    return player


def _check(pile: Pile, placement: Placement) -> None:
    clashes = {cell: colour for cell, colour in placement.cells.items() if pile.get(cell, colour) != colour}
    if clashes:
        cell, colour = next(iter(clashes.items()))
        why = rulings.WrongColour(COLOUR_NAMES[colour], COLOUR_NAMES[pile[cell]])
        raise Illegal(why, "colour", list(clashes))
    if placement.overlap:
        return
    if (placement.col, placement.row) not in open_spots(pile):
        raise Illegal(rulings.Apart(), "apart", list(placement.cells))
    if matches(pile, placement.corners):
        raise Illegal(rulings.CouldMatch(), "could_match", list(placement.cells))


def _after(state: State, laid: Laid) -> State:
    held = max(0, state.hands[laid.player] - 1) + laid.draw
    state = _holding(replace(state, box=state.box - laid.draw, last=laid), laid.player, held)
    return replace(state, turn=_next_in(state, laid.player))


def _holding(state: State, player: int, held: int) -> State:
    frozen = None if held else state.gone_out[player] or state.pile
    return replace(state, hands=put(state.hands, player, held), gone_out=put(state.gone_out, player, frozen))


def _next_in(state: State, player: int) -> int:
    return min(state.still_in, key=lambda other: (other - player - 1) % len(state.hands), default=player)


def _cell(state: State, event: events.FixCell) -> State:
    cell, colour = (event.col, event.row), event.colour

    def mended(pile: Pile) -> Pile:
        return {**pile, cell: colour} if colour else {other: pile[other] for other in pile if other != cell}

    gone_out = tuple(mended(frozen) if frozen and cell in frozen else frozen for frozen in state.gone_out)
    return replace(state, pile=mended(state.pile), gone_out=gone_out)


def _hand(state: State, event: events.FixHand) -> State:
    state = _holding(state, seat(state.setup, event.player), event.count)
    return state if state.hands[state.turn] else replace(state, turn=_next_in(state, state.turn))


def _turn(state: State, event: Turn) -> State:
    player = seat(state.setup, event.player)
    if not state.hands[player]:
        raise Illegal(rulings.NoMoreTurns(state.setup.players[player]), "out")
    return replace(state, turn=player)


def _colour(state: State, event: events.OwnColour) -> State:
    player, wanted = seat(state.setup, event.player), event.colour
    swapped = tuple(state.colours[player] if colour == wanted else colour for colour in state.colours)
    return replace(state, colours=put(swapped, player, wanted))


def _score(state: State, event: Score) -> State:
    player = seat(state.setup, event.player)
    correction = state.corrections[player] + event.score - scores(state)[player]
    return replace(state, corrections=put(state.corrections, player, correction))
