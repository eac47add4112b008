"""A whole game of Matchstix with the house deck, by players who mostly head for their nearest card."""

from random import Random

from companion.games.engine import Setup
from companion.games.matchstix import rules
from companion.games.matchstix.rules import atlas
from companion.games.matchstix.rules.deck import Card, house_deck
from companion.games.matchstix.rules.events import Act, Claim, Event, as_sticks
from companion.games.matchstix.rules.layout import Action, matches
from companion.games.matchstix.rules.state import State

AIMLESS_SHARE = 0.15  # of actions, so that every kind turns up


def play(setup: Setup, rng: Random) -> list[Event]:
    deck = list(house_deck())
    rng.shuffle(deck)
    state, events = rules.start(setup), list[Event]()
    hands: list[list[Card]] = [[] for _ in setup.players]

    def make(*made: Event) -> None:
        nonlocal state
        for event in made:
            state = rules.apply(state, event)
        events.extend(made)
        for hand, held in zip(hands, state.hands, strict=True):
            hand += [deck.pop() for _ in range(held - len(hand))]

    make()
    while not state.over:
        held_before = [list(hand) for hand in hands]
        make(Act.of(_choose(state, hands[state.turn], rng)))
        for player, cards in enumerate(held_before):
            for card in cards:
                if matches(state.layout, card.sticks, state.mirror) and rules.may_score(state, player):
                    hands[player].remove(card)
                    make(Claim(player, as_sticks(card.sticks), card.points))
    return events


def _choose(state: State, hand: list[Card], rng: Random) -> Action:
    legal = rules.legal_actions(state.layout, state.previous)
    rng.shuffle(legal)
    if not hand or rng.random() < AIMLESS_SHARE:
        return legal[0]
    free = state.free if state.solo else atlas.ALL_FREE
    prices = [atlas.prices_to(frozenset(card.sticks), state.mirror, free) for card in hand]

    def cost(action: Action) -> int:
        shape = atlas.shape_number(action.after(state.layout))
        return atlas.price(action.kind, free) + min(to_card[shape] for to_card in prices)

    return min(legal, key=cost)
