"""What is drawn in a game of Re-Fused."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from companion.games.common import messages as shared
from companion.games.common.events import Finish, LeftToDraw, Many, Turn, parse
from companion.games.interface.views import Button, ScorePart, button, player_views, turn_buttons
from companion.games.refused import rules
from companion.games.refused.messages import narration, picture_name, teaching
from companion.games.refused.rules import events, turns
from companion.games.refused.rules.cards import Card, by_picture, image_card, missing, read_label, whole_set
from companion.games.refused.rules.deck import ACTIONS, PICTURES
from companion.games.refused.rules.events import Event
from companion.games.refused.rules.state import GOAL, Collected, State
from companion.games.refused.view.structs import (
    AreaView,
    CardsTable,
    CollectedSet,
    PicturePart,
    PictureView,
    RefusedLook,
    RefusedView,
    TableCard,
)
from companion.games.refused.view.words import announce, describe_cards, prompt
from companion.words.message import Message, sentences

__all__ = ["HOW_TO_PLAY", "announce", "hand_after", "look", "read_hand", "view"]

HOW_TO_PLAY = (
    teaching.RuleStart(),
    teaching.RuleLay(),
    teaching.RuleCollect(),
    teaching.RuleActions(),
    teaching.RuleRefuse(),
    teaching.RuleEnd(),
)
SET_SIZES = sorted(set(PICTURES.values()))


def view(state: State, seat: int | None = None, hand: Sequence[str] = ()) -> RefusedView:
    players = range(len(state.areas))
    details = [narration.SetsCollected(sum(won.player == player for won in state.collected)) for player in players]
    return RefusedView(
        players=player_views(state.setup, rules.scores(state), details, partial(_score_parts, state)),
        turn=state.turn,
        prompt=prompt(state),
        table=CardsTable([TableCard(card.label, player) for player in players for card in sorted(state.areas[player])]),
        description=sentences(*map(_describe_area, state.setup.players, state.areas)),
        pile=state.draw_pile,
        discards=state.discards,
        goal=GOAL,
        areas=[_area_view(state, player) for player in players],
        buttons=_buttons(state),
        fixes=_fixes(state),
        hand=list(hand),
    ).with_outcome(rules.outcome(state))


def look(table: Mapping[str, Any], hand: Sequence[str] = ()) -> RefusedLook:
    labels = [card.label for card in parse(table.get("cards", []), Many[events.ShownCard])]
    cards = {card for label in labels if (card := image_card(label))}
    words = narration.OnTable(describe_cards(cards)) if cards else narration.NothingOnTable()
    return RefusedLook(
        table=CardsTable([TableCard(label) for label in labels]),
        pictures=_pictures_view(cards),
        action_cards=[label for label in labels if label in ACTIONS],
        description=words,
        summary=words,
    )


def read_hand(hand: object) -> tuple[str, ...]:
    cards = parse(hand, Annotated[list[str | events.ShownCard], Meta(max_length=turns.HAND)])
    return tuple(read_label(card if isinstance(card, str) else card.label) for card in cards)


def hand_after(hand: tuple[str, ...], seat: int, before: State, event: Event, after: State) -> tuple[str, ...]:
    """Unless the end of a turn says which card was discarded, the hand is forgotten then."""
    chose_who_starts = isinstance(event, Turn) and after.hands == before.hands and not before.drawn
    if before.turn != seat != after.turn or chose_who_starts:
        return hand
    played = str(event.card if isinstance(event, events.Lay | events.EndTurn) else event.__struct_config__.tag)
    if after.turn != seat and played not in hand:
        return ()
    return hand[: hand.index(played)] + hand[hand.index(played) + 1 :] if played in hand else hand


def _score_parts(state: State, player: int) -> list[ScorePart]:
    def words(won: Collected) -> Message:
        if won.double:
            return narration.SetFromHand(won.size)
        return narration.SetOfPicture(won.size, picture_name(won.picture)) if won.picture else narration.SetOf(won.size)

    return [ScorePart(words(won), won.points) for won in state.collected if won.player == player]


def _describe_area(name: str, cards: frozenset[Card]) -> Message:
    return narration.Has(name, describe_cards(cards)) if cards else narration.HasNothing(name)


def _pictures_view(cards: Iterable[Card]) -> list[PictureView]:
    return [
        PictureView(
            picture,
            picture_name(picture),
            parts=[PicturePart(part.label, part in held) for part in whole_set(picture, held[0].of)],
            complete=not missing(held),
        )
        for picture, held in by_picture(cards).items()
    ]


def _area_view(state: State, player: int) -> AreaView:
    pictures = _pictures_view(state.areas[player])
    for picture in pictures:
        lying = [one for one in state.refuses if (one.owner, one.picture) == (player, picture.picture)]
        # Without reminders, a forgotten card looks just like one that still locks.
        picture.refuse = (lying[-1].status if state.reminds else "locking") if lying else None
    return AreaView(
        pictures,
        full=len(pictures) >= rules.MOST_PICTURES,
        collected=[
            CollectedSet(won.picture, won.size, won.double, won.points)
            for won in state.collected
            if won.player == player
        ],
        score_buttons=[] if state.over else _score_buttons(state, player),
    )


def _score_buttons(state: State, player: int) -> list[Button]:
    """Scoring in one tap. A set that did not come straight from the hand is one that lies there, if any does."""
    lying = {picture: cards[0].of for picture, cards in state.pictures(player).items()}
    offers: dict[Message, events.ScoreSet] = {
        narration.SetOfPicture(size, picture_name(name)): events.ScoreSet(size, name, player=player)
        for name, size in lying.items()
    }
    offers |= {
        narration.SetOf(size): events.ScoreSet(size, player=player) for size in SET_SIZES if size not in lying.values()
    }
    offers |= {narration.SetFromHand(size): events.ScoreSet(size, double=True, player=player) for size in SET_SIZES}
    return [button(label, event) for label, event in offers.items() if rules.is_legal(state, event)]


def _buttons(state: State) -> list[Button]:
    buttons = []
    for move in rules.legal_events(state):
        match move:
            case events.Collect(str(picture)):
                points = rules.apply(state, move).collected[-1].points
                buttons.append(button(narration.CollectButton(picture_name(picture), points), move))
            case events.PickUp() if state.reminds:
                buttons.append(button(narration.RefusePickedUp(), move))
            case events.EndTurn():
                buttons.append(button(narration.EndTurn(state.setup.players[state.turn]), move))
    return buttons


def _fixes(state: State) -> list[Button]:
    if state.over:
        return []
    others = [player for player in range(len(state.areas)) if player != state.turn]
    fixes = turn_buttons(state.setup, others)
    if not state.drawn and state.discards:
        fixes.append(button(narration.DrewFromDiscards(), events.Draw("discard")))
    for refuse in state.refuses:
        label = narration.RefuseOffButton(picture_name(refuse.picture))
        fixes.append(button(label, events.PickUp(refuse.picture, force=True)))
    return [*fixes, button(narration.DrawPileEmpty(), LeftToDraw(0)), button(shared.FinishNow(), Finish())]
