"""What the robot asks for in a game of Fyra."""

from companion.games.common import messages as shared
from companion.games.fyra.hints import marks_of
from companion.games.fyra.messages import wishes
from companion.games.fyra.rules import State
from companion.games.fyra.rules.events import Place
from companion.games.fyra.rules.pile import Corners, Placement
from companion.games.fyra.strategy import ADVISER
from companion.games.fyra.view.words import describe_place, last_spot
from companion.games.interface.robots import Mind, Request, request_to_draw
from companion.words.message import sentences


def request(state: State, mind: Mind[Corners]) -> Request | None:
    if state.over or not state.pile:
        return None
    if wish := request_to_draw(mind, state.hands[mind.seat], shared.DrawTilesForMe):
        return wish
    match ADVISER.choice(state, mind.seat, mind.hand, mind.level, mind.rng):
        case (Place(col, row, corners) as event,):
            fit = Placement(col, row, corners, 0)
            words = sentences(
                wishes.LayForMe(), describe_place(state.pile, fit, state.described_from, last=last_spot(state))
            )
            turned = corners[-state.turned :] + corners[: -state.turned]
            return Request(words, (event,), marks_of(fit), "-".join(turned))
    return None
