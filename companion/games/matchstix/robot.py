"""What the robot asks for in a game of Matchstix."""

from companion.games.interface.robots import Mind, Request, drawing
from companion.games.matchstix.hints import marks_of
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.events import Act
from companion.games.matchstix.rules.state import State
from companion.games.matchstix.strategy import ADVISER, claims
from companion.games.matchstix.view.words import describe_action


def request(state: State, mind: Mind[Card]) -> Request | None:
    if claimed := claims(state, mind.seat, mind.hand):
        return Request("Please turn that card of mine face down.", tuple(claimed), by_itself=True)
    if state.over:
        return None
    if wish := drawing(mind, state.hands[mind.seat], "card"):
        return wish
    match ADVISER.choice(state, mind.seat, mind.hand, mind.level, mind.rng):
        case (Act() as event,):
            words = f"Please {event.action.kind} a stick for me. {describe_action(event.action, state.layout)}"
            return Request(words, (event,), marks_of([event.action]), "stick")
    return None
