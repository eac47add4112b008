"""What is drawn in a game of Re-Fused."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from companion.games import fields
from companion.games.engine import Event, Json
from companion.games.refused import rules
from companion.games.refused.rules import turns
from companion.games.refused.rules.cards import Card, by_picture, missing, parse, read_label, spoken, whole_set
from companion.games.refused.rules.deck import ACTIONS, PICTURES
from companion.games.refused.rules.state import GOAL, State
from companion.games.refused.view.words import announce, describe_cards, prompt
from companion.games.wording import button, frame, sentences, some, turn_buttons

__all__ = ["HOW_TO_PLAY", "announce", "hand_after", "look", "read_hand", "view"]

HOW_TO_PLAY = (
    "The most colourfully dressed player starts. Fill your hand to five, from the draw pile or the discard pile.",
    "Lay picture cards in front of you. The dots show which part each is. You may work on five pictures at most.",
    "Collect a finished picture for 1 point a card, or 2 a card if all of it came straight from your hand.",
    "Relocate moves two cards between players. Reduce throws two of one player's cards away.",
    "Refuse locks a picture until your next turn. Pick it up then, or anyone may use it again.",
    "End your turn by discarding a card, so always keep one. The first to 15 points wins.",
)
SET_SIZES = sorted(set(PICTURES.values()))


def view(state: State, seat: int | None = None, hand: Sequence[str] = ()) -> Json:
    players = range(len(state.areas))
    details = [some(sum(won.player == player for won in state.collected), "set") + " collected" for player in players]
    cards = [{"label": card.label, "player": player} for player in players for card in sorted(state.areas[player])]
    areas = (f"{name} has {describe_cards(area)}." for name, area in zip(state.setup.players, state.areas, strict=True))
    return frame(rules, state, prompt(state), details) | {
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
    labels = [str(fields.value(card, "label")) for card in table.get("cards", [])]
    cards = {card for label in labels if (card := parse(label))}
    words = f"On the table: {describe_cards(cards)}."
    return {
        "table": {"cards": [{"label": label} for label in labels]},
        "pictures": _pictures_view(cards),
        "action_cards": [label for label in labels if label in ACTIONS],
        "description": words,
        "summary": words,
    }


def read_hand(hand: Any) -> tuple[str, ...]:
    cards = fields.as_list(hand, "hand", 0, turns.HAND)
    return tuple(read_label(card.get("label") if isinstance(card, Mapping) else card) for card in cards)


def hand_after(hand: tuple[str, ...], seat: int, before: State, event: Event, after: State) -> tuple[str, ...]:
    """Nobody knows which card was discarded, so a hand is forgotten when its turn ends."""
    if after.turn != seat:
        return () if before.turn == seat else hand
    played = str(event.get("card")).lower() if event["event"] == "lay" else event["event"]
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
        "score_buttons": [] if state.over else _score_buttons(player),
    }


def _score_buttons(player: int) -> list[Json]:
    """Scoring in one tap, for a set whose cards were never seen or entered."""
    return [
        button(
            f"Set of {size}{', from the hand' * double}", "collect", player=player, size=size, double=double, force=True
        )
        for double in (False, True)
        for size in SET_SIZES
    ]


def _buttons(state: State) -> list[Json]:
    buttons = []
    for move in rules.moves(state):
        if move["event"] == "collect":
            points = rules.apply(state, move).collected[-1].points
            buttons.append({"label": f"Collect the {spoken(move['picture'])}: {points} points", "event": move})
        elif move["event"] == "pick_up" and state.reminds:
            buttons.append({"label": "Refuse card picked up", "event": move})
        elif move["event"] == "end_turn":
            buttons.append({"label": "Turn over", "event": move})
    return buttons


def _fixes(state: State) -> list[Json]:
    if state.over:
        return []
    others = [player for player in range(len(state.areas)) if player != state.turn]
    fixes = turn_buttons(state.setup, others)
    if not state.drawn and state.discards:
        fixes.append(button("I drew from the discard pile", "draw", pile="discard"))
    for refuse in state.refuses:
        label = f"The Refuse card on the {spoken(refuse.picture)} is off"
        fixes.append(button(label, "pick_up", picture=refuse.picture, force=True))
    return [*fixes, button("The draw pile is empty", "pile", count=0), button("Finish the game now", "finish")]
