"""What to say about sticks that no legal action explains."""

from companion.games.engine import Illegal, Json
from companion.games.matchstix import rules
from companion.games.matchstix.referee.observed import ObservedSticks, strip
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.events import Act
from companion.games.matchstix.rules.layout import STICKS, Action, Layout
from companion.games.matchstix.rules.state import State
from companion.tracking.refereeing import Foul, Mark

PUT_BACK = "Put the sticks back as the marks show."


def table_event(layout: Layout) -> Json:
    return {"event": "table", "sticks": sticks.sticks_json(layout)}


def foul_for(state: State, shown: Layout, observed: ObservedSticks) -> Foul:
    if observed.askew:
        marks = tuple(Mark(strip(piece.outline)) for piece in observed.askew)
        return Foul(
            "A stick is not lying square.", "Turn the marked stick to a right angle with the others.", (), marks
        )
    lifted, laid = sorted(state.layout - shown), sorted(shown - state.layout)
    marks = (
        *(Mark(observed.outline(s), "restore") for s in lifted),
        *(Mark(observed.outline(s), "remove") for s in laid),
    )
    if len(shown) > STICKS:
        return Foul("There are more than six sticks in the shape.", PUT_BACK, (), marks)
    if len(lifted) <= 1 and len(laid) <= 1:
        event = Act.of(Action(next(iter(lifted), None), next(iter(laid), None))).to_json()
        try:
            rules.apply(state, event)
        except Illegal as error:
            return Foul(str(error), PUT_BACK, (event | {"force": True},), marks)
    whole = sticks.in_one_piece(shown)
    why = "Too much has changed for me to follow." if whole else "The sticks must stay joined in one piece."
    return Foul(why, PUT_BACK, (table_event(shown),), marks)
