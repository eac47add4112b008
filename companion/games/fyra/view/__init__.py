"""What is drawn and spoken in a game of Fyra."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from companion.games.common.events import Finish, LeftToDraw, Many, parse
from companion.games.common.wording import button, correction, frame, listed, sentences, some, turn_buttons
from companion.games.engine import Json
from companion.games.fyra import rules
from companion.games.fyra.rules import State, events
from companion.games.fyra.rules.events import Event
from companion.games.fyra.rules.pile import MARKS, Corners, Pile, Placement, counts, placements, to_table, turns
from companion.games.fyra.view.words import describe_pile, describe_place, felt, name_cells

HOW_TO_PLAY = (
    "Put two tiles side by side in the middle. Everyone takes a colour and three tiles. The less of your "
    "colour shows, the better.",
    "On your turn, lay a tile so that each corner that lands on the pile covers its own colour.",
    "Cover four corners and you draw nothing. Cover one, two or three and you draw one tile.",
    "If none of your tiles fits, lay one against the edge of the pile and draw two.",
    "With no tiles left you are out, and your score is how much of your colour shows.",
    "When only one player is left, or the box is empty, each tile still held costs 4 more. The lowest score wins.",
    "On your own? Try to finish with the smallest pile you can.",
)
SIDE_NAMES = {"s": "bottom", "w": "left", "n": "top", "e": "right"}


def view(state: State, seat: int | None = None, hand: Sequence[Corners] = ()) -> Json:
    details = [some(held, "tile") + " in hand" if held else "gone out" for held in state.hands]
    shown = frame(
        state.setup, state.turn, rules.scores(state), rules.outcome(state), _prompt(state), details
    ) | _pile_view(state.pile, hand, state.described_from)
    for player, colour, held in zip(shown["players"], state.colours, state.hands, strict=True):
        player |= {"out": not held, "tiles": held} | ({} if state.solo else {"colour": colour, "mark": MARKS[colour]})
    playing = bool(state.pile) and not state.over
    fours = [fit for fit in shown["fits"] if fit["overlap"] == 4]
    return shown | {
        "pile": state.box,
        "turned": state.turned,
        "lowest_wins": rules.LOWEST_WINS,
        "last_move": _last_move(state),
        "buttons": [button("I matched four", events.Four())] if playing else [],
        "fixes": _fixes(state),
        "alert": "You can match four corners!" if fours and playing and seat == state.turn else "",
    }


def look(table: Mapping[str, Any], hand: Sequence[Corners] = ()) -> Json:
    pile = events.read_pile(parse(table.get("cells", []), Many[events.ShownCell]))
    turned = parse(table.get("turned", 0), int) % 4
    return _pile_view(pile, hand, "senw"[turned]) | {"summary": describe_counts(counts(pile)), "turned": turned}


def describe_counts(showing: Mapping[str, int]) -> str:
    return listed(f"{number} {colour}" for colour, number in showing.items()) + "."


def announce(before: State, event: Event, after: State) -> str:
    outcome = rules.outcome(after)
    what_next = outcome.text if outcome else _prompt(after)
    match event:
        case events.Place() | events.Four():
            return sentences(_say_laid(after), what_next)
        case events.Begin() | events.Table() if not before.pile:
            return sentences("The pile is ready.", what_next)
        case events.FixCell():
            return "That cell is put right."
        case events.FixHand(player):
            said = f"{after.setup.players[player]} holds {some(after.hands[player], 'tile')}."
            return sentences(said, outcome.text if outcome else "")
        case events.OwnColour():
            return listed(map("{} is {}".format, after.setup.players, after.colours)) + "."
        case events.Facing():
            return f"The pile is now described from the {SIDE_NAMES[after.facing]} of the picture."
    return sentences(correction(event, after.setup), what_next)


def read_hand(hand: object) -> tuple[Corners, ...]:
    return parse(hand, Annotated[tuple[events.Tile, ...], Meta(max_length=rules.TILES)])


def hand_after(hand: tuple[Corners, ...], seat: int, before: State, event: Event, after: State) -> tuple[Corners, ...]:
    if after.last is None or after.last is before.last or after.last.player != seat:
        return hand
    if after.last.corners:
        played = [tile for tile in hand if after.last.corners in turns(tile)][:1]
    else:  # a four-corner match with no place named: certain only if just one tile could have made it
        played = [tile for tile in hand if any(fit.overlap == 4 for fit in placements(before.pile, (tile,)))]
    if len(played) != 1:
        return hand
    index = hand.index(played[0])
    return hand[:index] + hand[index + 1 :]


def _pile_view(pile: Pile, hand: Sequence[Corners], facing: str) -> Json:
    fits = [
        fit.to_json()
        | {
            "tile": next(index for index, tile in enumerate(hand) if fit.corners in turns(tile)),
            "draw": rules.DRAWS_BY_OVERLAP[fit.overlap],
            "words": f"{_covers(fit.overlap)} {describe_place(pile, fit, facing)}",
            "event": events.Place.of(fit).to_json(),
        }
        for fit in placements(pile, tuple(hand))
    ]
    return {
        "table": to_table(pile),
        "description": describe_pile(pile, facing),
        "cell_names": name_cells(pile, facing),
        "hand": [list(tile) for tile in hand],
        "fits": fits,  # every legal place for the hand, four-corner matches first
    }


def _covers(overlap: int) -> str:
    return f"Matches {some(overlap, 'corner')}." if overlap else "Matches nothing."


def _prompt(state: State) -> str:
    if not state.pile:
        return "Lay two tiles side by side to start the pile."
    return "Lay a tile." if state.solo else f"{state.setup.players[state.turn]}'s turn."


def _say_laid(state: State) -> str:
    assert state.last is not None
    name, overlap, draw = state.setup.players[state.last.player], state.last.overlap, state.last.draw
    if overlap == 4:
        said = f"{name} matched all four corners!"
    else:
        did = f"matched {some(overlap, 'corner')}" if overlap else "laid a tile beside the pile"
        said = f"{name} {did}, and draws {some(draw, 'tile')}."
    if not state.hands[state.last.player] and not state.solo:
        said += f" {name} is out, with {some(rules.scores(state)[state.last.player], 'point')}."
    return sentences(said, "" if state.box else "The box is empty.")


def _last_move(state: State) -> Json | None:
    last = state.last
    if last is None:
        return None
    words = _say_laid(state)
    if last.col is not None and last.row is not None:
        cells = Placement(last.col, last.row, last.corners, last.overlap)
        if all(state.pile.get(cell) == colour for cell, colour in cells.cells.items()):
            words = f"{words} {describe_place(state.pile, cells, state.described_from).replace('covers', 'is', 1)}"
        else:  # the pile has been corrected since
            words = f"{words} The tile had {listed(map(felt, last.corners))}."
    place = {"col": last.col, "row": last.row, "corners": list(last.corners)}
    return {"player": last.player, "overlap": last.overlap, "draw": last.draw, "words": words} | place


def _fixes(state: State) -> list[Json]:
    if state.over:
        return [] if state.box else [button("The box isn't empty yet", LeftToDraw(2))]
    others = [player for player in state.still_in if player != state.turn]
    sides = [
        button(f"Describe the pile from the {name} of the picture", events.Facing(side))
        for side, name in SIDE_NAMES.items()
        if side != state.facing
    ]
    ending = [button("The box is empty", LeftToDraw(0)), button("Finish the game now", Finish())]
    return turn_buttons(state.setup, others) + ending + sides
