"""A first game of Fyra, one instruction at a time."""

from collections.abc import Iterator

from companion.games.common.wording import listed, sentences
from companion.games.engine import Json
from companion.games.fyra.rules import State
from companion.games.fyra.rules.pile import covering_spots, footprint, open_spots
from companion.games.grid import Cell
from companion.games.interface.hints import Instruction


def instructions(state: State) -> list[Instruction]:
    return [] if state.over else list(_instructions(state))


def _instructions(state: State) -> Iterator[Instruction]:
    name, last = state.setup.players[state.turn], state.last
    if not state.pile:
        yield Instruction("pile", "Lay any two tiles face up in the middle, side by side. They begin the pile.")
    elif last is None:
        colours = listed(map("{} is {}".format, state.setup.players, state.colours))
        aim = "Keep the pile small." if state.solo else f"{colours}. The less of your colour shows, the better."
        move = f"{name}, lay a tile partly on the pile, as at the mark. Each corner must cover its own colour."
        yield Instruction("first", f"Take three tiles each. {aim} {move}", _marked(state, 2))
    else:
        yield from _after_a_move(state, name)


def _after_a_move(state: State, name: str) -> Iterator[Instruction]:
    assert state.last
    mover, overlap = state.setup.players[state.last.player], state.last.overlap
    if not state.hands[state.last.player]:
        rule = "Their score is the corners of their colour that show now. The last player pays 4 for each tile held."
        yield Instruction("out", f"{mover} has no tiles left, and is out. {rule}")
    if overlap == 4:
        yield Instruction(
            "four", f"All four corners! {mover} draws nothing, and so holds one tile less. {name}, go on."
        )
    drawn = f"{mover}, draw one tile: you do whenever you cover one, two or three corners." if 0 < overlap < 4 else ""
    yield Instruction("second", sentences(drawn, f"{name}, lay a tile. You may turn it any way."), _marked(state, 1))
    words = f"{name}, look for four corners on the pile that are just like one of your tiles. Then you draw nothing."
    yield Instruction("third", words, _marked(state, 4))
    words = f"{name}, if no tile of yours fits anywhere, lay one against the pile, as at the mark, and draw two."
    yield Instruction("fourth", words, _square(open_spots(state.pile)[-1]))


def _marked(state: State, overlap: int) -> tuple[Json, ...]:
    spots = (at for at in covering_spots(state.pile) if sum(cell in state.pile for cell in footprint(at)) == overlap)
    return next(map(_square, spots), ())


def _square(spot: Cell) -> tuple[Json, ...]:
    return ({"place": [spot[0] + 0.5, spot[1] + 0.5], "size": 2, "role": "lay"},)
