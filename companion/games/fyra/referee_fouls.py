"""What to say about a pile that no legal move explains."""

from companion.games.engine import Illegal
from companion.games.fyra import pile, rules
from companion.games.fyra.pile import Pile
from companion.games.fyra.referee_look import Look
from companion.games.fyra.referee_tiles import place_event, stray_tile
from companion.games.refereeing import Foul, Mark

ANOTHER_PILE = ("This doesn't look like the pile of this game.", "Put the pile back, or carry on from this one.")


def foul_for(state: rules.State, shown: Pile, look: Look) -> Foul:
    if tile := stray_tile(state.pile, shown, look):
        try:
            rules.apply(state, place_event(tile))
        except Illegal as error:
            marks = (Mark(look.outline((tile.col, tile.row), 2), "remove"),)
            return Foul(str(error), "Lift the marked tile off again.", (place_event(tile) | {"force": True},), marks)
    gone = [cell for cell in state.pile if cell not in shown]
    wrong = [cell for cell, colour in shown.items() if state.pile.get(cell) != colour]
    why = "Part of the pile has gone." if gone and not wrong else "The pile has changed in a way that no move explains."
    cure = "Put the marked places back as the drawing shows them."
    places = [*(Mark(look.outline(c), "restore") for c in gone), *(Mark(look.outline(c), "remove") for c in wrong)]
    return Foul(why, cure, ({"event": "table"} | pile.to_table(shown),), tuple(places))
