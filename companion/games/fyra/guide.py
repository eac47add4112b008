"""A first game of Fyra, one instruction at a time."""

from collections.abc import Iterator

from companion.games.fyra.messages import teaching
from companion.games.fyra.rules import State
from companion.games.fyra.rules.pile import covering_spots, footprint, open_spots
from companion.games.fyra.view import HOW_TO_PLAY
from companion.games.fyra.view.words import describe_colours
from companion.games.grid import Cell
from companion.games.interface.hints import GridMark, Instruction, rules_in_turn
from companion.words.message import NOTHING, sentences


def instructions(state: State) -> list[Instruction]:
    if state.over:
        return []
    return [*_instructions(state), *rules_in_turn(HOW_TO_PLAY if state.solo else HOW_TO_PLAY[:-1])]


def _instructions(state: State) -> Iterator[Instruction]:
    name, last = state.setup.players[state.turn], state.last
    if not state.pile:
        yield Instruction("pile", teaching.BeginPile())
    elif last is None:
        aim = teaching.KeepSmall() if state.solo else sentences(describe_colours(state), teaching.LessIsBetter())
        move = teaching.FirstTile(name)
        yield Instruction("first", sentences(teaching.TakeThree(), aim, move), _marked(state, 2), rules=(0, 1, 6))
    else:
        yield from _after_a_move(state, name)


def _after_a_move(state: State, name: str) -> Iterator[Instruction]:
    assert state.last
    mover, overlap = state.setup.players[state.last.player], state.last.overlap
    if not state.hands[state.last.player]:
        yield Instruction("out", teaching.GoingOut(mover), rules=(4,))
    if overlap == 4:
        yield Instruction("four", teaching.AllFour(mover, name))
    drawn = teaching.DrawOne(mover) if 0 < overlap < 4 else NOTHING
    yield Instruction("second", sentences(drawn, teaching.LayAnyWay(name)), _marked(state, 1))
    words = teaching.LookForFour(name)
    yield Instruction("third", words, _marked(state, 4), rules=(2,))
    beside = teaching.LayBeside(name)
    yield Instruction("fourth", beside, _square(open_spots(state.pile)[-1]), rules=(3,))


def _marked(state: State, overlap: int) -> tuple[GridMark, ...]:
    spots = (at for at in covering_spots(state.pile) if sum(cell in state.pile for cell in footprint(at)) == overlap)
    return next(map(_square, spots), ())


def _square(spot: Cell) -> tuple[GridMark, ...]:
    return (GridMark((spot[0] + 0.5, spot[1] + 0.5), "lay", size=2),)
