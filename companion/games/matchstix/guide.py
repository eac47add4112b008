"""A first game of Matchstix, one instruction at a time."""

from collections.abc import Iterator

from companion.games.interface.hints import Instruction
from companion.games.matchstix import rules
from companion.games.matchstix.hints import marks_of
from companion.games.matchstix.rules.state import Claimed, State

ACTIONS = (
    ("pivot", "Pivot one: swing a stick round its end, as the marks show."),
    ("add", "Add the spare stick where it touches the shape. The sticks must stay square, and in one piece."),
    ("move", "Move a stick to anywhere that it touches the rest. You may never just undo the last action."),
    ("remove", "Remove a stick, and put it at the side."),
)


def instructions(state: State) -> list[Instruction]:
    return [] if state.over else list(_instructions(state))


def _instructions(state: State) -> Iterator[Instruction]:
    name, legal = state.setup.players[state.turn], rules.legal_actions(state.layout, state.previous)
    if isinstance(state.last, Claimed) and state.last.matches:
        yield Instruction(
            "draw", "That card scores! Draw back up to four. A new card counts only after the next action."
        )
    if state.turns_left:
        yield Instruction("end", "The pile is empty, so everyone else has one more turn. Then most points wins.")
    deal = "Lay four cards face up." if state.solo else "Take four secret cards each. A turn is two actions."
    opening = f"Lay {len(state.layout)} sticks in a line, with the rest at the side. {deal} " * (state.last is None)
    for kind, words in ACTIONS:
        if action := next((action for action in legal if action.kind == kind), None):
            yield Instruction(kind, f"{opening}{name}, try an action. {words}", marks_of([action]))
    who = "Two kinds of action are free, and the others cost a card." if state.solo else "You may, on anyone's turn."
    yield Instruction("match", f"Now head for your cards. When the whole shape looks like one, lay it down. {who}")
