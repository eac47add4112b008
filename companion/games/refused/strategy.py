"""What a Re-Fused player can do, and what a position is worth to them."""

from collections.abc import Iterable, Sequence

from companion.games.interface.search import Adviser
from companion.games.refused import rules, view
from companion.games.refused.rules.cards import Card, by_picture, image_card
from companion.games.refused.rules.events import Collect, Discard, EndTurn, Event, Lay, PickUp
from companion.games.refused.rules.state import State

CHANCE_BY_LACKING = (1.0, 0.45, 0.15, 0.05)  # of finishing a picture that lacks so many cards
TAKEN = 0.3  # of that chance, when a rival has a card that it lacks
FROM_THE_HAND = 1.25  # times the worth of a set that may yet score double
WORTH_OF_A_DRAW = 0.55  # points, for each card that the next turn brings
WORTH_OF_AN_ACTION = 0.7
RIVALS_WEIGHT = 0.5


def steps(state: State, seat: int, hand: tuple[str, ...]) -> list[tuple[Event, ...]]:
    """A sixth picture is begun by throwing another away."""
    if state.turn != seat or state.over:
        return []
    found: list[tuple[Event, ...]] = [(EndTurn(label),) for label in dict.fromkeys(hand)] or [(EndTurn(),)]
    pictures = state.pictures(seat)
    loose = [cards for name, cards in pictures.items() if not state.locked(seat, name)]
    poorest = min(loose, key=lambda cards: _promise(state, seat, cards), default=[])
    for label in dict.fromkeys(hand) if len(hand) > 1 else ():
        if card := image_card(label):
            crowded = card.picture not in pictures and len(pictures) >= rules.MOST_PICTURES
            found.append((*(Discard(old.label) for old in poorest if crowded), Lay(label)))
        else:
            found += [(event,) for event in rules.action_events(state, label)]
    return found


def duties(state: State, seat: int, hand: tuple[str, ...]) -> Sequence[Event]:
    if state.turn != seat or state.over:
        return []
    if state.refuses_that_are("due"):
        return [PickUp()]
    return [Collect(name) for name in state.complete(seat) if not state.locked(seat, name)][:1]


def worth(state: State, seat: int, hand: tuple[str, ...]) -> float:
    held = {card for label in hand if (card := image_card(label))}
    on_turn, own = state.turn == seat, 0.0
    for cards in by_picture(held | state.areas[seat]).values():
        fresh = all(card in held or card in state.laid_now for card in cards)
        whole = len(cards) == cards[0].of and on_turn and len(held.intersection(cards)) < len(hand)
        own += _promise(state, seat, cards) * (1.9 if fresh and whole else FROM_THE_HAND if held >= {*cards} else 1)
    # A turn that is still going on ends with one more card gone.
    own += WORTH_OF_AN_ACTION * (len(hand) - len(held)) - WORTH_OF_A_DRAW * (len(hand) - 0.9 * on_turn)
    rivals = [
        _promise(state, rival, cards) * (0.7 if state.locked(rival, name) else 1)
        for rival in range(len(state.areas))
        for name, cards in state.pictures(rival).items()
        if rival != seat
    ]
    return 1.1 * state.scores[seat] + own - RIVALS_WEIGHT * sum(rivals) / (len(state.areas) - 1)


def _promise(state: State, player: int, cards: list[Card]) -> float:
    """The points that these cards of one picture are likely to bring."""
    lacking, picture = cards[0].of - len(cards), cards[0].picture
    others: Iterable[Card] = (card for at, area in enumerate(state.areas) if at != player for card in area)
    taken = any(card.picture == picture for card in others)
    return cards[0].of * CHANCE_BY_LACKING[min(lacking, len(CHANCE_BY_LACKING) - 1)] * (TAKEN if taken else 1)


ADVISER = Adviser(rules, view, steps, worth, noticed=(2, 4), duties=duties, depth=2, breadth=2)
