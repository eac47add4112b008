"""What a Matchstix player can do, and what a position is worth to them."""

from companion.games.interface.search import Adviser
from companion.games.matchstix import rules, view
from companion.games.matchstix.rules import atlas
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.events import Act, Claim, Event, as_sticks
from companion.games.matchstix.rules.layout import pattern
from companion.games.matchstix.rules.state import State

CHANCE_IN_TURN = 0.9  # of scoring a card that the action still to come would reach
CHANCE_LATER = 0.12  # of scoring one that a single action would reach, once the others have had their turns
FALLING_OFF = 0.5  # for each further action


def points_of(state: State, card: Card) -> int:
    """A card whose points nobody has told is taken to be worth one."""
    return card.points or state.known.get(pattern(card.sticks)) or 1


def steps(state: State, seat: int, hand: tuple[Card, ...]) -> list[tuple[Event, ...]]:
    on_turn = state.turn == seat and not state.over
    return [(Act.of(action),) for action in rules.legal_actions(state.layout, state.previous)] if on_turn else []


def claims(state: State, seat: int, hand: tuple[Card, ...]) -> list[Event]:
    """The hand is in the order in which it was drawn, so its last cards are those that may not count yet."""
    here, counting = atlas.shape_number(state.layout), hand[: max(state.hands[seat] - state.fresh[seat], 0)]
    matching = (card for card in counting if atlas.prices_to(frozenset(card.sticks), state.mirror).get(here) == 0)
    card = next(matching, None) if rules.may_score(state, seat) and not state.finished else None
    return [Claim(seat, as_sticks(card.sticks), card.points)] if card else []


def worth(state: State, seat: int, hand: tuple[Card, ...]) -> float:
    here = atlas.shape_number(state.layout)
    ways = [(atlas.prices_to(frozenset(card.sticks), state.mirror).get(here), points_of(state, card)) for card in hand]
    later = sum(points * CHANCE_LATER * FALLING_OFF ** abs(away - 1) for away, points in ways if away is not None)
    now = max((points for away, points in ways if away == 1), default=0) * (state.turn == seat and state.actions)
    scored = sum(1 if claim.points is None else claim.points for claim in state.scored if claim.player == seat)
    return scored + CHANCE_IN_TURN * now + later


ADVISER = Adviser(rules, view, steps, worth, noticed=(7, 20), duties=claims, depth=2, breadth=2)
