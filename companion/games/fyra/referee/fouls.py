"""What to say about a pile that no legal move explains."""

from companion.games.engine import Illegal
from companion.games.fyra import rules
from companion.games.fyra.referee.observed import ObservedPile
from companion.games.fyra.referee.tiles import place_event, stray_tile
from companion.games.fyra.rules import pile
from companion.games.fyra.rules.pile import Pile
from companion.tracking.refereeing import Foul, Mark

ANOTHER_PILE = ("This doesn't look like the pile of this game.", "Put the pile back, or carry on from this one.")


def foul_for(state: rules.State, shown: Pile, observed: ObservedPile) -> Foul:
    if tile := stray_tile(state.pile, shown, observed):
        try:
            rules.apply(state, place_event(tile))
        except Illegal as error:
            marks = (Mark(observed.outline((tile.col, tile.row), 2), "remove"),)
            return Foul(str(error), "Lift the marked tile off again.", (place_event(tile) | {"force": True},), marks)
    gone = [cell for cell in state.pile if cell not in shown]
    wrong = [cell for cell, colour in shown.items() if state.pile.get(cell) != colour]
    why = "Part of the pile has gone." if gone and not wrong else "The pile has changed in a way that no move explains."
    cure = "Put the marked places back as the drawing shows them."
    places = [
        *(Mark(observed.outline(c), "restore") for c in gone),
        *(Mark(observed.outline(c), "remove") for c in wrong),
    ]
    return Foul(why, cure, ({"event": "table"} | pile.to_table(shown),), tuple(places))
