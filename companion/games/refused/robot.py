"""What the robot asks for in a game of Re-Fused."""

from companion.games.common import messages as shared
from companion.games.interface.robots import Mind, Request, request_to_draw
from companion.games.refused.hints import describe_steps, marks_of
from companion.games.refused.messages import wishes
from companion.games.refused.rules import turns
from companion.games.refused.rules.events import EndTurn, Lay
from companion.games.refused.rules.state import State
from companion.games.refused.strategy import ADVISER, duties


def request(state: State, mind: Mind[str]) -> Request | None:
    if state.turn != mind.seat or state.over:
        return None
    if not state.drawn and (wish := request_to_draw(mind, turns.HAND, shared.DrawCardsForMe)):
        return wish
    events = tuple(duties(state, mind.seat, mind.hand))
    events = events or ADVISER.choice(state, mind.seat, mind.hand, mind.level, mind.rng)
    last = events[-1]
    played = str(last.card or "") if isinstance(last, Lay | EndTurn) else str(last.__struct_config__.tag)
    words = wishes.Please(describe_steps(state, events, mine=True))
    return Request(words, events, marks_of(state, events), played if played in mind.hand else "")
