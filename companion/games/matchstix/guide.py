"""A first game of Matchstix, one instruction at a time."""

from collections.abc import Iterator

from companion.games.interface.hints import Instruction
from companion.games.matchstix import rules
from companion.games.matchstix.hints import marks_of
from companion.games.matchstix.messages import teaching
from companion.games.matchstix.rules.state import Claimed, State
from companion.words.message import sentences

ACTIONS = (
    ("pivot", teaching.TryPivot()),
    ("add", teaching.TryAdd()),
    ("move", teaching.TryMove()),
    ("remove", teaching.TryRemove()),
)


def instructions(state: State) -> list[Instruction]:
    return [] if state.over else list(_instructions(state))


def _instructions(state: State) -> Iterator[Instruction]:
    name, legal = state.setup.players[state.turn], rules.legal_actions(state.layout, state.previous)
    if isinstance(state.last, Claimed) and state.last.matches:
        yield Instruction("draw", teaching.DrawBack())
    if state.turns_left:
        yield Instruction("end", teaching.PileEmpty())
    deal = teaching.DealSolo() if state.solo else teaching.Deal()
    opening = sentences(teaching.LayLine(len(state.layout)), deal) if state.last is None else None
    for kind, words in ACTIONS:
        if action := next((action for action in legal if action.kind == kind), None):
            yield Instruction(kind, sentences(opening, teaching.TryAction(name), words), marks_of([action]))
    who = teaching.SoloCosts() if state.solo else teaching.AnyTurn()
    yield Instruction("match", sentences(teaching.HeadForCards(), who))
