"""What can be collected in Re-Fused, what is worth stealing, and whom to stop."""

from collections.abc import Sequence

from companion.games.engine import Hint, Json
from companion.games.refused import rules
from companion.games.refused.rules.cards import Card, by_picture, image_card, missing, spoken
from companion.games.refused.rules.events import Collect, Event, Lay
from companion.games.refused.rules.state import State
from companion.games.wording import listed, some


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
    found = [hint for _, hint in sorted(rated, key=lambda pair: -pair[0])] + _threats(state, player)
    return found or [
        Hint(
            "Nothing can be finished yet.",
            "Keep cards of one picture together in your hand: a whole set from the hand scores double.",
        )
    ]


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
