"""The rules of Re-Fused."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from companion.games.common import messages as shared
from companion.games.common.events import DropCorrection, Finish, LeftToDraw, Move, Score, Turn, parse, seat
from companion.games.common.results import best, won_with
from companion.games.engine import Illegal, Json, Malformed, Option, Outcome, Setup, put
from companion.games.refused.messages import picture_name, rulings
from companion.games.refused.rules import events, turns
from companion.games.refused.rules.cards import Card, image_card, missing, read_card, read_label, read_picture
from companion.games.refused.rules.deck import CARDS
from companion.games.refused.rules.events import Event
from companion.games.refused.rules.state import Collected, Refuse, State
from companion.words.message import Message

TITLE = "Re-Fused"
PLAYERS = range(2, 5)
OPTIONS: tuple[Option, ...] = (Option("remind", rulings.WhichRemind(), (("yes", shared.Yes()), ("no", shared.No()))),)

MOST_PICTURES = 5  # in one area
CARDS_PER_ACTION = events.CARDS_PER_ACTION


def start(setup: Setup) -> State:
    players = len(setup.players)
    return State(setup, (frozenset(),) * players, (0,) * players, len(CARDS), (0,) * players)


def read_event(event: object) -> Event:
    return parse(event, Event)


def apply(state: State, event: Event | Mapping[str, Any]) -> State:
    match event := read_event(event):
        case events.Draw():
            return _draw(state, event)
        case events.Lay():
            return _lay(state, event)
        case events.Collect():
            return _collect(state, event)
        case events.ScoreSet():
            return _score_set(state, event)
        case events.Discard():
            return _discard(state, event)
        case events.Relocate():
            return _relocate(state, event)
        case events.Reduce():
            return _reduce(state, event)
        case events.Lock():
            return _refuse(state, event)
        case events.PickUp():
            return _pick_up(state, event)
        case events.Reuse():
            return _reuse(state, event)
        case events.FixCard():
            return _card(state, event)
        case events.Table():
            return _table(state, event)
        case events.EndTurn():
            return turns.end(_on_turn(state, event))
        case Turn(player):
            return turns.pass_to(state, seat(state.setup, player))
        case Score():
            return _score(state, event)
        case DropCorrection(player):
            return replace(state, corrections=put(state.corrections, seat(state.setup, player), 0))
        case LeftToDraw(count):
            return replace(state, draw_pile=count)
        case Finish():
            return replace(state, finished=True)


def moves(state: State) -> list[Json]:
    return [event.to_json() for event in legal_events(state)]


def legal_events(state: State) -> list[Event]:
    if state.over:
        return []
    found: list[Event] = [] if state.drawn else [events.Draw("draw"), events.Draw("discard")]
    found += [events.Collect(name) for name in state.complete(state.turn) if not state.locked(state.turn, name)]
    found += [events.Discard(card.label) for card in state.loose_cards(state.turn)]
    found += [events.PickUp()] if state.refuses_that_are("due") else []
    return [*found, events.EndTurn()]


def action_events(state: State, action: str) -> list[Event]:
    """The ways to play an action card. Of `relocate`, only those that bring both cards to the player on turn."""
    players = range(len(state.areas))
    if action == "refuse":
        ways: list[Event] = [events.Lock(owner, name) for owner in players for name in state.pictures(owner)]
    elif action == "reduce":
        pairs = (two for owner in players for two in _pairs(state.loose_cards(owner)))
        ways = [events.Reduce(tuple(card.label for card in two)) for two in pairs]
    else:
        others = [card for owner in players if owner != state.turn for card in state.loose_cards(owner)]
        ways = [events.Relocate(tuple(events.Relocation(c.label, state.turn) for c in two)) for two in _pairs(others)]
    return [way for way in ways if is_legal(state, way)]


def is_legal(state: State, event: Event | Mapping[str, Any]) -> bool:
    try:
        apply(state, event)
    except Illegal:
        return False
    return True


def scores(state: State) -> list[int]:
    return state.scores


def outcome(state: State) -> Outcome | None:
    return won_with(state.setup, best(state.scores), max(state.scores)) if state.over else None


def _pairs(cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    return list(combinations(cards, min(CARDS_PER_ACTION, len(cards)))) if cards else []


def _require(event: Move, holds: object, why: Message, code: str) -> None:
    if not holds and not event.forced:
        raise Illegal(why, code)


def _on_turn(state: State, event: events.Play) -> State:
    player = seat(state.setup, event.player, state.turn)
    _require(event, not state.over, shared.Over(), "over")
    _require(event, player == state.turn, shared.OutOfTurn(state.setup.players[state.turn]), "turn")
    return turns.pass_to(state, player)


def _playing(state: State, event: events.Play, from_hand: int = 0) -> State:
    state = turns.assume_drawn(_on_turn(state, event))
    enough = not from_hand or state.hands[state.turn] > from_hand
    _require(event, enough, rulings.KeepOneCard(), "hand")
    return turns.spend(state, from_hand)


def _moved(state: State, card: Card, to: int | None) -> State:
    areas = tuple(area | {card} if player == to else area - {card} for player, area in enumerate(state.areas))
    return replace(state, areas=areas, laid_now=state.laid_now - {card})


def _require_unlocked(state: State, event: Move, owner: int, picture: str) -> None:
    why = rulings.Locked(state.setup.players[owner], picture_name(picture))
    _require(event, not state.locked(owner, picture), why, "locked")


def _require_uncollected(state: State, event: Move, picture: str) -> None:
    _require(event, not state.was_collected(picture), rulings.CollectedAlready(picture_name(picture)), "collected")


def _require_room(state: State, event: Move, owner: int) -> None:
    why = rulings.SixthPictureFor(state.setup.players[owner])
    _require(event, len(state.pictures(owner)) <= MOST_PICTURES, why, "sixth")


def _movable(state: State, event: Move, card: Card) -> int:
    """Returns whose area the card lies in."""
    owner = state.holder(card)
    if owner is None:
        raise Illegal(rulings.NotOnTable(card.name), "no_card")
    _require_unlocked(state, event, owner, card.picture)
    return owner


def _draw(state: State, event: events.Draw) -> State:
    from_discards = event.pile == "discard"
    state = _on_turn(state, event)
    _require(event, not state.drawn, rulings.DrawOnce(), "drawn")
    return turns.draw(state, from_discards)


def _lay(state: State, event: events.Lay) -> State:
    card = read_card(event.card)
    state = _playing(state, event, from_hand=1)
    _require(event, state.holder(card) is None, rulings.OnTableAlready(card.name), "twice")
    _require_uncollected(state, event, card.picture)
    _require_unlocked(state, event, state.turn, card.picture)
    is_new = card.picture not in state.pictures(state.turn)
    state = replace(_moved(state, card, state.turn), laid_now=state.laid_now | {card})
    if is_new:
        _require_room(state, event, state.turn)
    return state


def _collect(state: State, event: events.Collect) -> State:
    if event.size is not None:
        return _collect_unseen(state, event, event.size)
    picture = read_picture(event.picture)
    state = _playing(state, event)
    _require_uncollected(state, event, picture)
    cards = state.pictures(state.turn).get(picture)
    if not cards:
        raise Illegal(rulings.HasNoPart(state.setup.players[state.turn], picture_name(picture)), "no_card")
    _require_unlocked(state, event, state.turn, picture)
    _require(event, not missing(cards), rulings.Incomplete(picture_name(picture)), "incomplete")
    from_hand = state.laid_now.issuperset(cards)
    won = Collected(state.turn, picture, cards[0].of, from_hand if event.double is None else event.double)
    for card in cards:
        state = _moved(state, card, None)
    return replace(state, collected=(*state.collected, won))


def _collect_unseen(state: State, event: events.Collect, size: int) -> State:
    double = bool(event.double)
    picture = "" if event.picture is None else read_picture(event.picture)
    state = _playing(state, event, from_hand=size if double else 0)
    _require_uncollected(state, event, picture)
    on_table = any(card.picture == picture for area in state.areas for card in area)
    _require(event, not on_table, rulings.StillOnTable(picture_name(picture)), "twice")
    return replace(state, collected=(*state.collected, Collected(state.turn, picture, size, double)))


def _score_set(state: State, event: events.ScoreSet) -> State:
    """For a player who is not on turn it makes up for a set that was missed, and the turn stays where it is."""
    player, picture = seat(state.setup, event.player, state.turn), event.picture or ""
    cards = state.pictures(player).get(picture, [])
    if picture and (not cards or cards[0].of != event.size):
        raise Illegal(rulings.NoSuchPicture(state.setup.players[player]), "no_card")
    lacking = missing(cards) if cards else []
    from_hand = len(lacking) if cards else event.size * event.double
    _require(event, not state.over, shared.Over(), "over")
    _require_uncollected(state, event, picture)
    _require_unlocked(state, event, player, picture)
    _require(event, all(state.holder(card) is None for card in lacking), rulings.RivalHoldsPart(), "twice")
    _require(event, cards or len(state.pictures(player)) < MOST_PICTURES, rulings.SixthPicture(), "sixth")
    _require(event, from_hand < turns.HAND, rulings.HandTooSmall(), "hand")
    won = Collected(player, picture, event.size, state.laid_now.issuperset(cards) if cards else event.double)
    if player == state.turn:
        state = _playing(state, event, from_hand)
    for card in cards:
        state = _moved(state, card, None)
    return replace(state, collected=(*state.collected, won))


def _discard(state: State, event: events.Discard) -> State:
    card = read_card(event.card)
    state = _playing(state, event)
    _require(event, _movable(state, event, card) == state.turn, rulings.NotOwnArea(), "not_own")
    return turns.spend(_moved(state, card, None), 0, discarded=1)


def _different(cards: list[Card]) -> list[Card]:
    if len(set(cards)) < len(cards):
        raise Malformed(rulings.NamedTwice())
    return cards


def _relocate(state: State, event: events.Relocate) -> State:
    cards = _different([read_card(move.card) for move in event.moves])
    destinations = [seat(state.setup, move.to) for move in event.moves]
    after = before = _playing(state, event, from_hand=1)
    available = sum(len(before.loose_cards(player)) for player in range(len(before.areas)))
    for card, to in zip(cards, destinations, strict=True):
        _require(event, _movable(before, event, card) != to, rulings.SameArea(), "same_area")
        if to == before.turn:
            _require_unlocked(before, event, to, card.picture)
        after = _moved(after, card, to)
    _require(event, len(cards) >= min(CARDS_PER_ACTION, available), rulings.RelocateTwo(), "two")
    for to in destinations:
        _require_room(after, event, to)
    return turns.spend(after, 0, discarded=1)


def _reduce(state: State, event: events.Reduce) -> State:
    cards = _different([read_card(card) for card in event.cards])
    state = _playing(state, event, from_hand=1)
    owners = {_movable(state, event, card) for card in cards}
    _require(event, len(owners) == 1, rulings.ReduceOnePlayer(), "two_areas")
    available = len(state.loose_cards(min(owners)))
    _require(event, len(cards) >= min(CARDS_PER_ACTION, available), rulings.ReduceTwo(), "two")
    for card in cards:
        state = _moved(state, card, None)
    return turns.spend(state, 0, discarded=len(cards) + 1)


def _lock(state: State, event: events.Lock | events.Reuse, by: int) -> Refuse:
    owner, picture = seat(state.setup, event.owner), read_picture(event.picture)
    why = rulings.HasNoPart(state.setup.players[owner], picture_name(picture))
    _require(event, picture in state.pictures(owner), why, "no_card")
    return Refuse(by, owner, picture)


def _refuse(state: State, event: events.Lock) -> State:
    state = _playing(state, event, from_hand=1)
    return replace(state, refuses=(*state.refuses, _lock(state, event, state.turn)))


def _without(state: State, refuse: Refuse) -> State:
    index = state.refuses.index(refuse)
    return replace(state, refuses=state.refuses[:index] + state.refuses[index + 1 :])


def _pick_up(state: State, event: events.PickUp) -> State:
    named = [one for one in state.refuses if event.picture is None or one.picture == read_picture(event.picture)]
    due = [refuse for refuse in named if refuse.status == "due"]
    if not named:
        raise Illegal(rulings.NoRefuse(), "no_card")
    _require(event, due, rulings.NotDue(), "not_due")
    refuse = min(due or named, key=lambda refuse: refuse.status == "locking")
    return turns.spend(_without(state, refuse), 0, discarded=1)


def _reuse(state: State, event: events.Reuse) -> State:
    lock = _lock(state, event, seat(state.setup, event.player))
    _require(event, not state.over, shared.Over(), "over")
    forgotten = state.refuses_that_are("forgotten")
    if not forgotten:
        raise Illegal(rulings.NoneForgotten(), "not_forgotten")
    elsewhere = [old for old in forgotten if (old.owner, old.picture) != (lock.owner, lock.picture)]
    _require(event, elsewhere, rulings.SamePicture(), "same_picture")
    state = _without(state, (elsewhere or forgotten)[0])
    return replace(state, refuses=(*state.refuses, lock))


def _card(state: State, event: events.FixCard) -> State:
    card = read_card(event.card)
    was = card if event.was is None else read_card(event.was)
    player = None if event.player is None else seat(state.setup, event.player)
    just_laid = {card} if was in state.laid_now and player == state.turn else set()
    state = _moved(_moved(state, was, None), card, player)
    return replace(state, laid_now=state.laid_now | just_laid)


def _table(state: State, event: events.Table) -> State:
    state = replace(state, areas=(frozenset(),) * len(state.areas), laid_now=frozenset())
    for listed in event.cards:
        card = image_card(read_label(listed.label))
        if card and listed.player is not None:
            state = _moved(state, card, seat(state.setup, parse(listed.player, int)))
    return state


def _score(state: State, event: Score) -> State:
    player = seat(state.setup, event.player)
    correction = state.corrections[player] + event.score - state.scores[player]
    return replace(state, corrections=put(state.corrections, player, correction))
