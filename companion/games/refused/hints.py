"""What can be collected in Re-Fused, what is worth stealing, and whom to stop."""

from collections.abc import Sequence
from functools import reduce

from companion.games.interface.hints import GridMark, Hint
from companion.games.refused import rules
from companion.games.refused.messages import ACTION_NAMES, advice, picture_name, wishes
from companion.games.refused.rules.cards import Card, by_picture, image_card, missing, read_card
from companion.games.refused.rules.events import Collect, Discard, EndTurn, Event, Lay, Lock, Reduce, Relocate
from companion.games.refused.rules.state import State
from companion.games.refused.strategy import ADVISER
from companion.words.message import Message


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
    return found or [Hint(advice.NothingToFinish(), advice.KeepTogether())]


def _best_step(state: State, player: int, hand: Sequence[str]) -> list[Hint]:
    steps = [plan.steps[0] for plan in ADVISER.plans(state, player, hand)[: bool(hand)]]
    nudge = advice.CardsComeBack()
    return [
        Hint(nudge, advice.Now(describe_steps(state, step, mine=False)), step, marks_of(state, step)) for step in steps
    ]


def describe_steps(state: State, events: Sequence[Event], mine: bool) -> Message:
    """What to do, to follow a "please". A robot calls the cards `mine`; a hint calls them yours."""
    return reduce(advice.Then, (_describe_step(state, event, mine) for event in events))


def _describe_step(state: State, event: Event, mine: bool) -> Message:
    cards = tuple(card.name for card in _cards(state, event))
    match event:
        case Lay(label):
            return (wishes.LayInMyArea if mine else advice.LayInYourArea)(read_card(label).name)
        case Collect(str(picture)):
            return (wishes.CollectMine if mine else advice.CollectYours)(picture_name(picture))
        case Discard():
            return advice.DiscardCards(cards)
        case Relocate():
            return (wishes.PlayMyRelocate if mine else advice.PlayYourRelocate)(cards)
        case Reduce():
            return (wishes.PlayMyReduce if mine else advice.PlayYourReduce)(cards)
        case Lock(owner, picture):
            return (wishes.PutMyRefuse if mine else advice.PutYourRefuse)(
                state.setup.players[owner], picture_name(picture)
            )
        case EndTurn(str(label)):
            card = image_card(label)
            name = card.name if card else (wishes.MyActionCard if mine else advice.YourActionCard)(ACTION_NAMES[label])
            return (wishes.DiscardToEndMyTurn if mine else advice.DiscardToEndYourTurn)(name)
        case EndTurn():
            return wishes.EndMyTurn() if mine else advice.EndYourTurn()
    return wishes.PickMyRefuseUp() if mine else advice.PickYourRefuseUp()


def marks_of(state: State, events: Sequence[Event]) -> tuple[GridMark, ...]:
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
    name, lacking = picture_name(cards[0].picture), missing(cards)
    if not lacking:
        to_lay = [card for card in cards if card in held]
        double = all(card in held or card in state.laid_now for card in cards)
        points = len(cards) * (2 if double else 1)
        events: list[Event] = [Lay(card.label) for card in to_lay]
        events.append(Collect(cards[0].picture))
        words = (
            advice.LayAndCollect(tuple(card.name for card in to_lay), points)
            if to_lay
            else advice.CollectIt(name, points)
        )
        return points, Hint(advice.CanScore(), words, tuple(events), _marks(cards))
    owners = [state.holder(card) for card in lacking]
    if len(lacking) > rules.CARDS_PER_ACTION or any(
        one is None or state.locked(one, cards[0].picture) for one in owners
    ):
        return None
    rivals = tuple(dict.fromkeys(state.setup.players[one] for one in owners if one is not None))
    move = advice.TakeFromRivals(tuple(card.name for card in lacking), rivals)
    return cards[0].of / 2, Hint(advice.OthersHaveIt(), move, marks=_marks(lacking))


def _threats(state: State, player: int) -> list[Hint]:
    return [
        Hint(advice.KeepAnEye(name), advice.NearlyWorth(name, picture_name(picture), cards[0].of), marks=_marks(cards))
        for rival, name in enumerate(state.setup.players)
        for picture, cards in state.pictures(rival).items()
        if rival != player and len(cards) > 1 and len(missing(cards)) <= 1 and not state.locked(rival, picture)
    ]


def _marks(cards: Sequence[Card]) -> tuple[GridMark, ...]:
    return tuple(GridMark((), "look", "card", card.label) for card in cards)
