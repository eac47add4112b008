"""What the robot asks for in a game of Matchstix."""

from companion.games.common import messages as shared
from companion.games.interface.robots import Mind, Request, request_to_draw
from companion.games.matchstix.hints import marks_of
from companion.games.matchstix.messages import wishes
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.events import Act
from companion.games.matchstix.rules.state import State
from companion.games.matchstix.strategy import ADVISER, claims
from companion.games.matchstix.view.words import describe_action
from companion.words.message import Message, sentences

ASKS: dict[str, Message] = {
    "add": wishes.AddForMe(),
    "remove": wishes.RemoveForMe(),
    "pivot": wishes.PivotForMe(),
    "move": wishes.MoveForMe(),
}


def request(state: State, mind: Mind[Card]) -> Request | None:
    if claimed := claims(state, mind.seat, mind.hand):
        return Request(wishes.TurnCardDown(), tuple(claimed), by_itself=True)
    if state.over:
        return None
    if wish := request_to_draw(mind, state.hands[mind.seat], shared.DrawCardsForMe):
        return wish
    match ADVISER.choice(state, mind.seat, mind.hand, mind.level, mind.rng):
        case (Act() as event,):
            words = sentences(ASKS[event.action.kind], describe_action(event.action, state.layout, state.turned))
            return Request(words, (event,), marks_of([event.action]), "stick")
    return None
