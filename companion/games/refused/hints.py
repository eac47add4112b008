"""What can be collected in Re-Fused, what is worth stealing, and whom to stop."""

from collections.abc import Sequence

from companion.games.common.wording import listed, some
from companion.games.engine import Json
from companion.games.interface.hints import Hint
from companion.games.refused import rules
from companion.games.refused.rules.cards import Card, by_picture, image_card, missing, read_card, spoken
from companion.games.refused.rules.events import Collect, Discard, EndTurn, Event, Lay, Lock, Reduce, Relocate
from companion.games.refused.rules.state import State
from companion.games.refused.strategy import ADVISER


def hints(state: State, seat: int | None = None, hand: Sequence[str] = ()) -> list[Hint]:
    if state.over:
        return []
    player = state.turn if seat is None else seat
    held = {card for label in hand if (card := image_card(label))}
    pictures = by_picture(held | state.areas[player])
    rated = [
        way
        for picture, cards in pictures.items()
        if not state.locked(player, picture) and (way := _way_to_finish(state, player, cards, held))
    ]
    ways = [hint for _, hint in sorted(rated, key=lambda pair: -pair[0])]
    found = ways + _best_step(state, player, hand) + _threats(state, player)
    return found or [
        Hint(
            "Nothing can be finished yet.",
            "Keep cards of one picture together in your hand: a whole set from the hand scores double.",
        )
    ]


def _best_step(state: State, player: int, hand: Sequence[str]) -> list[Hint]:
    steps = [plan.steps[0] for plan in ADVISER.plans(state, player, hand)[: bool(hand)]]
    nudge = "Every card that leaves your hand is a new one next turn."
    return [Hint(nudge, f"Now {wording(state, step, 'your')}.", step, marks_of(state, step)) for step in steps]


def wording(state: State, events: Sequence[Event], whose: str) -> str:
    """What to do, to follow a "please". `whose` is "my" or "your"."""

    def words(event: Event) -> str:
        cards = listed(card.name for card in _cards(state, event))
        match event:
            case Lay(label):
                return f"lay {read_card(label).name} in {whose} area"
            case Collect(str(picture)):
                return f"collect {whose} {spoken(picture)}"
            case Discard():
                return f"discard {cards}"
            case Relocate():
                return f"play {whose} Relocate card, and move {cards} to {whose} area"
            case Reduce():
                return f"play {whose} Reduce card, and discard {cards}"
            case Lock(owner, picture):
                return f"put {whose} Refuse card on {state.setup.players[owner]}'s {spoken(picture)}"
            case EndTurn(str(label)):
                name = card.name if (card := image_card(label)) else f"{whose} {label.capitalize()} card"
                return f"discard {name}, which ends {whose} turn"
            case EndTurn():
                return f"end {whose} turn"
        return f"pick {whose} Refuse card up"

    return ", then ".join(map(words, events))


def marks_of(state: State, events: Sequence[Event]) -> tuple[Json, ...]:
    return _marks([card for event in events for card in _cards(state, event)])


def _cards(state: State, event: Event) -> Sequence[Card]:
    """Those on the table that it is about."""
    match event:
        case Discard(label):
            return [read_card(label)]
        case Reduce(labels):
            return list(map(read_card, labels))
        case Relocate(moves):
            return [read_card(move.card) for move in moves]
        case Lock(owner, picture):
            return state.pictures(owner)[picture]
        case Collect(str(picture)):
            return state.pictures(state.turn)[picture]
    return []


def _way_to_finish(state: State, player: int, cards: list[Card], held: set[Card]) -> tuple[float, Hint] | None:
    name, lacking = spoken(cards[0].picture), missing(cards)
    if not lacking:
        to_lay = [card for card in cards if card in held]
        double = all(card in held or card in state.laid_now for card in cards)
        points = len(cards) * (2 if double else 1)
        events: list[Event] = [Lay(card.label) for card in to_lay]
        events.append(Collect(cards[0].picture))
        first = f"Lay {listed(card.name for card in to_lay)}, then collect it" if to_lay else f"Collect the {name}"
        return points, Hint(
            "You can score now.", f"{first}, for {some(points, 'point')}.", tuple(events), _marks(cards)
        )
    owners = [state.holder(card) for card in lacking]
    if len(lacking) > rules.CARDS_PER_ACTION or any(
        one is None or state.locked(one, cards[0].picture) for one in owners
    ):
        return None
    rivals = listed(dict.fromkeys(state.setup.players[one] for one in owners if one is not None))
    move = f"With a Relocate card, take {listed(card.name for card in lacking)} from {rivals} to finish it."
    return cards[0].of / 2, Hint("Somebody else has what you need.", move, marks=_marks(lacking))


def _threats(state: State, player: int) -> list[Hint]:
    return [
        Hint(
            f"Keep an eye on {name}.",
            f"{name}'s {spoken(picture)} is nearly worth {some(cards[0].of, 'point')}. Refuse or Reduce would stop it.",
            marks=_marks(cards),
        )
        for rival, name in enumerate(state.setup.players)
        for picture, cards in state.pictures(rival).items()
        if rival != player and len(cards) > 1 and len(missing(cards)) <= 1 and not state.locked(rival, picture)
    ]


def _marks(cards: Sequence[Card]) -> tuple[Json, ...]:
    return tuple({"kind": "card", "label": card.label, "place": [], "role": "look"} for card in cards)
