"""A first game of Matchstix, one instruction at a time."""

from collections.abc import Iterator

from companion.games.interface.hints import Instruction, rules_in_turn
from companion.games.matchstix import rules
from companion.games.matchstix.hints import marks_of
from companion.games.matchstix.messages import teaching
from companion.games.matchstix.rules.state import Claimed, State
from companion.games.matchstix.view import HOW_TO_PLAY
from companion.words.message import sentences

ACTIONS = (
    ("pivot", teaching.TryPivot(), (0,)),
    ("add", teaching.TryAdd(), ()),
    ("move", teaching.TryMove(), (2,)),
    ("remove", teaching.TryRemove(), (1,)),
)


def instructions(state: State) -> list[Instruction]:
    if state.over:
        return []
    return [*_instructions(state), *rules_in_turn(HOW_TO_PLAY if state.solo else HOW_TO_PLAY[:-1])]


def _instructions(state: State) -> Iterator[Instruction]:
    name, legal = state.setup.players[state.turn], rules.legal_actions(state.layout, state.previous)
    if isinstance(state.last, Claimed) and state.last.matches:
        yield Instruction("draw", teaching.DrawBack(), rules=(4,))
    if state.turns_left:
        yield Instruction("end", teaching.PileEmpty(), rules=(5,))
    deal = teaching.DealSolo() if state.solo else teaching.Deal()
    opening = sentences(teaching.LayLine(len(state.layout)), deal) if state.last is None else None
    for kind, words, rules_told in ACTIONS:
        if action := next((action for action in legal if action.kind == kind), None):
            yield Instruction(kind, sentences(opening, teaching.TryAction(name), words), marks_of([action]), rules_told)
    who = teaching.SoloCosts() if state.solo else teaching.AnyTurn()
    yield Instruction("match", sentences(teaching.HeadForCards(), who), rules=(3,))
