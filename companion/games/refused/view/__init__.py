"""What is drawn in a game of Re-Fused."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from companion.games.common.events import Finish, LeftToDraw, Many, parse
from companion.games.common.wording import button, frame, sentences, some, turn_buttons
from companion.games.engine import Json
from companion.games.refused import rules
from companion.games.refused.rules import events, turns
from companion.games.refused.rules.cards import Card, by_picture, image_card, missing, read_label, spoken, whole_set
from companion.games.refused.rules.deck import ACTIONS, PICTURES
from companion.games.refused.rules.events import Event
from companion.games.refused.rules.state import GOAL, State
from companion.games.refused.view.words import announce, describe_cards, prompt

__all__ = ["HOW_TO_PLAY", "announce", "hand_after", "look", "read_hand", "view"]

HOW_TO_PLAY = (
    "The most colourfully dressed player starts. Fill your hand to five, from the draw pile or the discard pile.",
    "Lay picture cards in front of you. The dots show which part each is. You may work on five pictures at most, "
    "and throw away any of your own cards to make room.",
    "Collect a finished picture for 1 point a card, or 2 a card if all of it came straight from your hand.",
    "Relocate moves two laid cards to other players, yourself too. Reduce discards two that one player has laid.",
    "Refuse locks a picture until your next turn. Pick it up then, or anyone may use it again.",
    "End your turn by discarding a card, so always keep one. The first to 15 points wins.",
)
SET_SIZES = sorted(set(PICTURES.values()))


def view(state: State, seat: int | None = None, hand: Sequence[str] = ()) -> Json:
    players = range(len(state.areas))
    details = [some(sum(won.player == player for won in state.collected), "set") + " collected" for player in players]
    cards = [{"label": card.label, "player": player} for player in players for card in sorted(state.areas[player])]
    areas = (f"{name} has {describe_cards(area)}." for name, area in zip(state.setup.players, state.areas, strict=True))
    return frame(state.setup, state.turn, rules.scores(state), rules.outcome(state), prompt(state), details) | {
        "table": {"cards": cards},
        "description": sentences(*areas),
        "pile": state.draw_pile,
        "discards": state.discards,
        "goal": GOAL,
        "areas": [_area_view(state, player) for player in players],
        "buttons": _buttons(state),
        "fixes": _fixes(state),
        "hand": list(hand),
    }


def look(table: Mapping[str, Any], hand: Sequence[str] = ()) -> Json:
    labels = [card.label for card in parse(table.get("cards", []), Many[events.ShownCard])]
    cards = {card for label in labels if (card := image_card(label))}
    words = f"On the table: {describe_cards(cards)}."
    return {
        "table": {"cards": [{"label": label} for label in labels]},
        "pictures": _pictures_view(cards),
        "action_cards": [label for label in labels if label in ACTIONS],
        "description": words,
        "summary": words,
    }


def read_hand(hand: object) -> tuple[str, ...]:
    cards = parse(hand, Annotated[list[str | events.ShownCard], Meta(max_length=turns.HAND)])
    return tuple(read_label(card if isinstance(card, str) else card.label) for card in cards)


def hand_after(hand: tuple[str, ...], seat: int, before: State, event: Event, after: State) -> tuple[str, ...]:
    """Unless the end of a turn says which card was discarded, the hand is forgotten then."""
    if before.turn != seat != after.turn:
        return hand
    played = str(event.card if isinstance(event, events.Lay | events.EndTurn) else event.__struct_config__.tag)
    if after.turn != seat and played not in hand:
        return ()
    return hand[: hand.index(played)] + hand[hand.index(played) + 1 :] if played in hand else hand


def _pictures_view(cards: Iterable[Card]) -> list[Json]:
    return [
        {
            "picture": picture,
            "name": spoken(picture),
            "parts": [{"label": part.label, "there": part in held} for part in whole_set(picture, held[0].of)],
            "complete": not missing(held),
        }
        for picture, held in by_picture(cards).items()
    ]


def _area_view(state: State, player: int) -> Json:
    pictures = _pictures_view(state.areas[player])
    for picture in pictures:
        lying = [one for one in state.refuses if (one.owner, one.picture) == (player, picture["picture"])]
        # Without reminders, a forgotten card looks just like one that still locks.
        picture["refuse"] = (lying[-1].status if state.reminds else "locking") if lying else None
    return {
        "pictures": pictures,
        "full": len(pictures) >= rules.MOST_PICTURES,
        "collected": [
            {"picture": won.picture, "size": won.size, "double": won.double, "points": won.points}
            for won in state.collected
            if won.player == player
        ],
        "score_buttons": [] if state.over else _score_buttons(state, player),
    }


def _score_buttons(state: State, player: int) -> list[Json]:
    """Scoring in one tap. A set that did not come straight from the hand is one that lies there, if any does."""
    lying = {picture: cards[0].of for picture, cards in state.pictures(player).items()}
    offers = {
        f"Set of {size}: the {spoken(name)}": events.ScoreSet(size, name, player=player) for name, size in lying.items()
    }
    offers |= {
        f"Set of {size}": events.ScoreSet(size, player=player) for size in SET_SIZES if size not in lying.values()
    }
    offers |= {f"Set of {size}, from the hand": events.ScoreSet(size, double=True, player=player) for size in SET_SIZES}
    return [button(label, event) for label, event in offers.items() if rules.is_legal(state, event)]


def _buttons(state: State) -> list[Json]:
    buttons = []
    for move in rules.legal_events(state):
        match move:
            case events.Collect(str(picture)):
                points = rules.apply(state, move).collected[-1].points
                buttons.append(button(f"Collect the {spoken(picture)}: {points} points", move))
            case events.PickUp() if state.reminds:
                buttons.append(button("Refuse card picked up", move))
            case events.EndTurn():
                buttons.append(button(f"End {state.setup.players[state.turn]}'s turn", move))
    return buttons


def _fixes(state: State) -> list[Json]:
    if state.over:
        return []
    others = [player for player in range(len(state.areas)) if player != state.turn]
    fixes = turn_buttons(state.setup, others)
    if not state.drawn and state.discards:
        fixes.append(button("I drew from the discard pile", events.Draw("discard")))
    for refuse in state.refuses:
        label = f"The Refuse card on the {spoken(refuse.picture)} is off"
        fixes.append(button(label, events.PickUp(refuse.picture, force=True)))
    return [*fixes, button("The draw pile is empty", LeftToDraw(0)), button("Finish the game now", Finish())]
