"""The start and end of a Re-Fused turn, which a camera can't see and a family seldom bothers to tell."""

from dataclasses import replace

from companion.games.engine import put
from companion.games.refused.rules.state import Refuse, State

HAND = 5


def draw(state: State, from_discards: bool) -> State:
    held = state.hands[state.turn]
    taken = min(max(0, HAND - held), state.discards if from_discards else state.draw_pile)
    piles = (state.draw_pile, state.discards - taken) if from_discards else (state.draw_pile - taken, state.discards)
    hands = put(state.hands, state.turn, held + taken)
    return replace(state, hands=hands, draw_pile=piles[0], discards=piles[1], drawn=True)


def assume_drawn(state: State) -> State:
    """A draw that nobody told of is taken to have filled the hand, so that a guess never forbids a real card."""
    if state.drawn:
        return state
    state = draw(state, from_discards=False)
    return replace(state, hands=put(state.hands, state.turn, HAND))


def spend(state: State, cards: int, discarded: int = 0) -> State:
    hands = put(state.hands, state.turn, max(0, state.hands[state.turn] - cards))
    return replace(state, hands=hands, discards=state.discards + discarded)


def end(state: State) -> State:
    state = assume_drawn(state)
    discarded = min(1, state.hands[state.turn])
    state = spend(state, discarded, discarded)
    if not state.draw_pile:
        state = replace(state, draw_pile=state.discards, discards=0)
    turn = (state.turn + 1) % len(state.hands)
    refuses = tuple(_aged(refuse, turn) for refuse in state.refuses)
    return replace(state, turn=turn, drawn=False, laid_now=frozenset(), refuses=refuses)


def pass_to(state: State, player: int) -> State:
    """Ends every turn up to this player's. Before anything has happened, it only chooses who starts."""
    if not state.drawn and not any(state.hands) and not state.collected and not state.discards:
        return replace(state, turn=player)
    while state.turn != player:
        state = end(state)
    return state


def _aged(refuse: Refuse, turn: int) -> Refuse:
    if refuse.status == "due":
        return replace(refuse, status="forgotten")
    return replace(refuse, status="due") if refuse.status == "locking" and refuse.by == turn else refuse
