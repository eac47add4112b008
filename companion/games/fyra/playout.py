"""A whole game of Fyra with the house set, by players who take a four when they can and otherwise any match."""

from random import Random

from companion.games.engine import Setup
from companion.games.fyra import rules
from companion.games.fyra.rules.events import Begin, Event, Place
from companion.games.fyra.rules.pile import house_set, placements, turns


def play(setup: Setup, rng: Random) -> list[Event]:
    box = house_set()
    rng.shuffle(box)
    events: list[Event] = [Begin((rng.choice(turns(box.pop())), rng.choice(turns(box.pop()))))]
    hands = [[box.pop() for _ in range(rules.STARTING_HAND)] for _ in setup.players]
    state = rules.apply(rules.start(setup), events[0])
    while not state.over:
        hand = hands[state.turn]
        fits = placements(state.pile, tuple(hand))
        fit = rng.choice([fit for fit in fits if fit.overlap == 4] or fits)
        events.append(Place.of(fit))
        state = rules.apply(state, events[-1])
        hand.remove(next(tile for tile in hand if fit.corners in turns(tile)))
        hand += [box.pop() for _ in range(len(box) - state.box)]
    return events
