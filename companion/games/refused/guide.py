"""A first game of Re-Fused, one instruction at a time."""

from collections.abc import Iterable, Iterator

from companion.games.interface.hints import GridMark, Instruction, rules_in_turn
from companion.games.refused import rules
from companion.games.refused.messages import picture_name, teaching
from companion.games.refused.rules.cards import Card
from companion.games.refused.rules.state import GOAL, State
from companion.games.refused.view import HOW_TO_PLAY
from companion.words.message import Message


def instructions(state: State) -> list[Instruction]:
    if state.over:
        return []
    return [*_instructions(state), *rules_in_turn(HOW_TO_PLAY)]


def _instructions(state: State) -> Iterator[Instruction]:
    name, pictures = state.setup.players[state.turn], state.pictures(state.turn)
    for picture in state.complete(state.turn)[:1]:
        words: Message = teaching.PictureWhole(picture_name(picture), GOAL)
        yield Instruction("collect", words, _marked(pictures[picture]), rules=(2,))
    if state.refuses_that_are("due"):
        yield Instruction("pick up", teaching.PickUpRefuse(name), rules=(4,))
    if len(pictures) >= rules.MOST_PICTURES:
        yield Instruction("full", teaching.FiveAtMost())
    if state.laid_now:
        words = teaching.DotsShowPart()
        yield Instruction("discard", words, _marked(state.laid_now))
    if not state.drawn:
        yield Instruction("lay", teaching.FirstTurn(name))
        yield Instruction("next", teaching.FillHand(name), rules=(0,))
        words = teaching.ActionCards(name)
        theirs = (card for player, area in enumerate(state.areas) if player != state.turn for card in area)
        yield Instruction("actions", words, _marked(theirs), rules=(3,))


def _marked(cards: Iterable[Card]) -> tuple[GridMark, ...]:
    return tuple(GridMark((), "look", label=card.label) for card in sorted(cards))
