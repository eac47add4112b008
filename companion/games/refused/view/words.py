"""What is said in a game of Re-Fused."""

from collections.abc import Iterable, Sequence
from functools import reduce

from companion.games.common import messages as shared
from companion.games.common.events import Turn
from companion.games.common.results import announce_correction
from companion.games.refused import rules
from companion.games.refused.messages import narration, picture_name
from companion.games.refused.rules import events
from companion.games.refused.rules.cards import Card, by_picture, missing, read_card
from companion.games.refused.rules.events import Event
from companion.games.refused.rules.state import Collected, State
from companion.words.message import NOTHING, Message, sentences


def describe_cards(cards: Iterable[Card]) -> Message:
    """Of one card at least."""
    return reduce(narration.PictureAfterPicture, map(_describe_picture, by_picture(cards).values()))


def _describe_picture(cards: list[Card]) -> Message:
    picture, places = picture_name(cards[0].picture), tuple(card.place for card in missing(cards))
    return narration.PictureLacking(picture, places, len(places)) if places else narration.PictureComplete(picture)


def prompt(state: State) -> Message:
    name = state.setup.players[state.turn]
    ready = [picture_name(picture) for picture in state.complete(state.turn) if not state.locked(state.turn, picture)]
    step = narration.PlayCards() if state.drawn else narration.DrawUp()
    return sentences(
        shared.PlayersTurn(name),
        narration.CollectNow(tuple(ready)) if ready else step,
        narration.PickRefuseUp() if state.reminds and state.refuses_that_are("due") else NOTHING,
    )


def announce(before: State, event: Event, after: State) -> Message:
    outcome = rules.outcome(after)
    forgot = len(after.refuses_that_are("forgotten")) > len(before.refuses_that_are("forgotten"))
    return sentences(
        _what_happened(before, event, after),
        *_newly_complete(before, after),
        narration.RefuseForgotten() if forgot and after.reminds else NOTHING,
        outcome.message if outcome else prompt(after) if isinstance(event, events.EndTurn | Turn) else NOTHING,
    )


def _what_happened(before: State, event: Event, after: State) -> Message:
    names = after.setup.players
    name = names[after.turn]
    match event:
        case events.Lay():
            return narration.Lays(name, read_card(event.card).name)
        case events.Discard():
            return narration.Discards(name, read_card(event.card).name)
        case events.Collect() | events.ScoreSet():
            return _say_collected(after.collected[-1], names)
        case events.Relocate():
            moved = (narration.CardTo(read_card(move.card).name, names[move.to]) for move in event.moves)
            return narration.Relocates(name, tuple(moved))
        case events.Reduce():
            cards = [read_card(card) for card in event.cards]
            victim = names[before.holder(cards[0]) or 0]
            return narration.Reduces(name, victim, tuple(card.name for card in cards))
        case events.Lock() | events.Reuse():
            lock = after.refuses[-1]
            return narration.Locks(names[lock.by], names[lock.owner], picture_name(lock.picture))
        case events.PickUp():
            return narration.RefuseOff()
        case events.FixCard():
            return narration.CardPutRight()
        case events.Table() if before == rules.start(before.setup) and not any(after.areas):
            return NOTHING
    return announce_correction(event, after.setup)


def _say_collected(won: Collected, names: Sequence[str]) -> Message:
    name = names[won.player]
    if won.picture:
        return (narration.CollectsFromHand if won.double else narration.Collects)(
            name, picture_name(won.picture), won.points
        )
    return (narration.CollectsSetFromHand if won.double else narration.CollectsSet)(name, won.size, won.points)


def _newly_complete(before: State, after: State) -> list[Message]:
    return [
        narration.NowComplete(name, picture_name(picture))
        for player, name in enumerate(after.setup.players)
        for picture in after.complete(player)
        if picture not in before.complete(player)
    ]
