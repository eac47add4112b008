"""A first game of Re-Fused, one instruction at a time."""

from collections.abc import Iterable, Iterator

from companion.games.engine import Json
from companion.games.interface.hints import Instruction
from companion.games.refused import rules
from companion.games.refused.rules.cards import Card, spoken
from companion.games.refused.rules.state import GOAL, State


def instructions(state: State) -> list[Instruction]:
    return [] if state.over else list(_instructions(state))


def _instructions(state: State) -> Iterator[Instruction]:
    name, pictures = state.setup.players[state.turn], state.pictures(state.turn)
    for picture in state.complete(state.turn)[:1]:
        worth = f"Each card is a point, or two if all came from your hand in one turn. {GOAL} points win."
        yield Instruction("collect", f"The {spoken(picture)} is whole: pick it up. {worth}", _marked(pictures[picture]))
    if state.refuses_that_are("due"):
        yield Instruction("pick up", f"{name}, pick up your Refuse card. If you forget, anyone may use it again.")
    if len(pictures) >= rules.MOST_PICTURES:
        yield Instruction("full", "Five pictures at once is the most. To begin another, first discard one of them.")
    if state.laid_now:
        words = (
            "Its dots show which part it is. Lay more if you like, but keep one card, and discard it to end your turn."
        )
        yield Instruction("discard", words, _marked(state.laid_now))
    if not state.drawn:
        deal = "Put the shuffled cards face down in the middle."
        yield Instruction("lay", f"{deal} {name}, draw five, and lay a picture card face up in front of you.")
        yield Instruction("next", f"{name}, fill your hand to five, from the pile or from the discards, and lay cards.")
        actions = "Relocate moves two laid cards, Reduce discards two of one player's, and Refuse locks a picture."
        theirs = (card for player, area in enumerate(state.areas) if player != state.turn for card in area)
        yield Instruction("actions", f"{name}, your turn. You may play action cards too. {actions}", _marked(theirs))


def _marked(cards: Iterable[Card]) -> tuple[Json, ...]:
    return tuple({"label": card.label, "place": [], "role": "look"} for card in sorted(cards))
