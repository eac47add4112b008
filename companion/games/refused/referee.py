"""How Re-Fused looks on the table, and which card may be played next. Hands are hidden, so few rules can be broken."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from companion.games.common import messages as shared
from companion.games.engine import Illegal
from companion.games.refereeing.layouts import ANY, CARD, DISCARD, DRAWN, LID, Areas, Look, Place
from companion.games.refereeing.questions import Answer, Question, Remark, instead, playing
from companion.games.refereeing.referee import EXPECTED, RARE, UNUSUAL, USUAL, Move, Referee, Scene, Thing
from companion.games.refused import rules
from companion.games.refused.messages import notices, picture_name
from companion.games.refused.rules import State, events, turns
from companion.games.refused.rules.cards import Card, by_picture, image_card, read_card, whole_set
from companion.games.refused.rules.events import Event
from companion.words.message import Message

VISIBLE_RULES = ("sixth", "locked", "two_areas", "over")
PLAYED_AS = {"relocate": events.Relocate, "reduce": events.Reduce, "refuse": events.PickUp}
TRIED_AT_ONCE = 3  # cards of those that have come: their order seldom makes a difference

Moves = Iterator[Move[Event]]


def _picture(label: str) -> str | None:
    return card.picture if (card := image_card(label)) else None


class RefusedReferee(Referee[State, Event]):
    layouts = (Areas(_picture, "refuse"),)

    def look(self, state: State) -> Look:
        look: dict[Place, Hashable] = {(LID, lock.owner, lock.picture): True for lock in state.refuses}
        for won in state.collected:  # they may be stacked face up
            look |= dict.fromkeys(_places(whole_set(won.picture, won.size)) if won.picture else (), ANY)
        return look | {(CARD, card.label): owner for owner, area in enumerate(state.areas) for card in sorted(area)}

    def moves(self, state: State, scene: Scene) -> Moves:
        if state.over:
            return
        cards = {read_card(place[1]): owner for place, owner in scene.changed.items() if place[0] == CARD}
        gone = sorted(card for card, owner in cards.items() if owner is None)
        yield from _sets(state, scene, gone)
        yield from _discards(state, scene, gone)
        yield from _relocations(state, scene, {c: to for c, to in cards.items() if None not in (to, state.holder(c))})
        yield from _lays(state, scene, sorted(card for card in cards if state.holder(card) is None))
        yield from _locks(state, scene)
        for card in scene.new(DISCARD):
            yield from _top_card(state, scene, card)
        for card in scene.new(DRAWN):
            drawn = (events.Draw("discard"),) if not state.drawn and state.draw_pile and state.discards else ()
            yield Move(drawn, uses=(card.place, card.value), cost=UNUSUAL if state.drawn else USUAL, told=())
            if card.value is not True:  # or else it was drawn unseen, and is now discarded again
                cost = EXPECTED if state.drawn else UNUSUAL + EXPECTED
                yield Move((events.EndTurn(),), uses=(card.place, card.value), player=state.turn, cost=cost)

    def shows(self, before: State, event: Event) -> Mapping[str, Hashable]:
        match event:
            case events.EndTurn(card) | events.Discard(card):
                return {DISCARD: card if isinstance(card, str) else ANY}
            case events.Reduce() | events.Relocate():
                return {DISCARD: str(event.__struct_config__.tag)}
        return {DISCARD: "refuse"} if isinstance(event, events.PickUp) else {}

    def join(self, state: State, scene: Scene) -> Move[Event] | None:
        cards = {read_card(p[1]): owner for p, owner in scene.table.items() if p[0] == CARD and isinstance(owner, int)}
        cards = {card: owner for card, owner in cards.items() if self.look(state).get((CARD, card.label)) != ANY}
        if scene.begun or not (cards or any(state.areas)):  # any table can be reached by moves
            return None if scene.begun else Move(())
        table = events.Table(tuple(events.ShownCard(card.label, owner) for card, owner in sorted(cards.items())))
        return Move((table,), questions=() if any(state.areas) or not cards else (_whose(state, scene, cards),))

    def correct(self, state: State, changes: Mapping[Place, Any]) -> tuple[Event, ...]:
        return tuple(events.FixCard(place[1], owner) for place, owner in changes.items() if place[0] == CARD)

    def put_back(self, state: State, scene: Scene) -> Message:
        moved = any(place in self.look(state) for place in scene.changed)
        return notices.PutCardBack() if moved else notices.TakeCardBack()

    def ruling(self, state: State, event: Event, error: Illegal) -> Illegal | Remark | None:
        """With a full hand, so that a count which may have drifted doesn't mask a rule that is plainly broken."""
        try:
            rules.apply(replace(state, drawn=True, hands=(turns.HAND,) * len(state.hands)), event)
        except Illegal as plain:
            return plain if plain.code in VISIBLE_RULES else None
        return None

    def stakes(self, state: State) -> Hashable:
        return state.turn, tuple(state.scores), tuple(map(len, state.areas))


def _places(cards: Sequence[Card]) -> tuple[Place, ...]:
    return tuple((CARD, card.label) for card in cards)


def _whose(state: State, scene: Scene, cards: Mapping[Card, int]) -> Question:
    """Play goes clockwise, so the owner of one area tells whose the others are."""
    first, names = min(cards.values()), state.setup.players
    area = sorted(card for card in cards if cards[card] == first)
    answers = [
        playing(
            shared.Name(name), *(events.FixCard(c.label, (at + player - first) % len(names)) for c, at in cards.items())
        )
        for player, name in enumerate(names)
    ]
    nobodys = playing(notices.Nobodys(), *(events.FixCard(card.label) for card in area))
    text = notices.WhoseCards(tuple(map(picture_name, by_picture(area))))
    return Question(text, (*answers, nobodys), scene.marks(_places(area)))


def _sets(state: State, scene: Scene, gone: Sequence[Card]) -> Moves:
    """All of a picture's cards have gone, but for one that may lie on top of their stack."""
    for owner in range(len(state.areas)):
        for picture, cards in state.pictures(owner).items():
            left, at = [card for card in cards if card not in gone], _places(cards)
            if len(left) > min(1, len(cards) - 1) or not all(map(scene.has_moved, _places(left))):
                continue
            cleared, last = tuple(events.FixCard(card.label) for card in cards), scene.steps[-1:]
            if _was_scored_by_hand(scene, owner, cards[0].of):
                yield Move(cleared, at, cost=EXPECTED, told=())
            elif len(cards) < cards[0].of and not left and len(cards) > 1:
                scored = instead(shared.Yes(), events.ScoreSet(cards[0].of, picture, player=owner, force=True))
                text = notices.DidCollect(state.setup.players[owner], picture_name(picture))
                yield Move(
                    cleared,
                    at,
                    cost=RARE,
                    told=(),
                    questions=(Question(text, (Answer(shared.No()), scored), lasting=True),),
                )
            elif len(cards) == cards[0].of and owner == state.turn:
                yield Move((events.Collect(picture),), at, player=owner)
            elif len(cards) == cards[0].of and last and last[0].before.turn == owner and not last[0].tapped:
                event = events.Collect(picture, player=owner)  # it was gathered just after the discard
                yield Move((event, *last[0].events), at, player=owner, cost=UNUSUAL, told=(event,), amends=True)


def _was_scored_by_hand(scene: Scene, owner: int, size: int) -> bool:
    """In this round, as a set with no name, whose cards have not been cleared away since."""
    for step in reversed(scene.steps[-8:]):
        if any(isinstance(event, events.FixCard) and event.player is None for event in step.events):
            break
        won = step.after.collected[len(step.before.collected) :]
        if any((one.player, one.picture, one.size) == (owner, "", size) for one in won):
            return True
    return False


def _discards(state: State, scene: Scene, gone: Sequence[Card]) -> Moves:
    """A card that has gone is on the discard pile, if something shows that cards went there."""
    tops = {card.value: card for card in scene.lying(DISCARD)}
    on_pile = any(image_card(label) in gone or label == "reduce" for label in tops)
    if not (on_pile or scene.new(DISCARD) or any(image_card(label) and _just_left(scene, label) for label in tops)):
        return
    own, others = [c for c in gone if state.holder(c) == state.turn], [c for c in gone if state.holder(c) != state.turn]

    def move(event: Event, cards: Sequence[Card], cost: float, amends: Event | None = None) -> Move[Event]:
        top = next((top for top in scene.new(DISCARD) if image_card(top.value) in cards), None)
        made = (*scene.steps[-1].events[:-1], amends) if amends else (event,)
        uses, told = (top.place, top.value) if top else None, (event,) if amends else None
        return Move(made, _places(cards), uses, state.turn, cost=cost, told=told, amends=bool(amends))

    for card in own[:TRIED_AT_ONCE]:
        yield move(events.Discard(card.label), [card], USUAL if on_pile else UNUSUAL)
    for cards in [*combinations(others[:TRIED_AT_ONCE], 2), *combinations(others[:TRIED_AT_ONCE], 1)]:
        event, first = events.Reduce(tuple(card.label for card in cards)), _half_played(scene)
        both = isinstance(first, events.Reduce) and len(first.cards) == len(cards) == 1
        joined = events.Reduce((*first.cards, *event.cards)) if both else None  # type: ignore[union-attr]
        yield move(event, cards, USUAL * 2 if on_pile else UNUSUAL + USUAL, joined)


def _top_card(state: State, scene: Scene, card: Thing) -> Moves:
    """It ends the turn, unless it is an action card that was played, or is about to be."""
    ends, last = Move[Event]((events.EndTurn(),), uses=(card.place, card.value), player=state.turn), _half_played(scene)
    if image_card(card.value) or (card.value == "refuse" and not (state.refuses or isinstance(last, events.PickUp))):
        yield ends
    elif isinstance(last, PLAYED_AS.get(card.value, ())):
        yield replace(ends, events=(), player=None)
    else:
        yield replace(ends, events=(), player=None, cost=UNUSUAL)
        yield replace(ends, cost=UNUSUAL + EXPECTED)


def _just_left(scene: Scene, label: str) -> bool:
    played = (event for step in scene.steps[-1:] for event in step.events)
    return any(label in getattr(event, "cards", ()) or event == events.Discard(label) for event in played)


def _half_played(scene: Scene) -> Event | None:
    """An action card moves two cards, often one at a time: the second joins the move that took the first."""
    last = scene.steps[-1] if scene.steps else None
    return last.events[-1] if last and last.events and not last.tapped else None


def _relocations(state: State, scene: Scene, moved: Mapping[Card, int]) -> Moves:
    first, some = _half_played(scene), sorted(moved)[:TRIED_AT_ONCE]
    shown = any(top.value == "relocate" for top in scene.lying(DISCARD))
    for cards in [*combinations(some, 2), *combinations(some, 1)]:
        event = events.Relocate(tuple(events.Relocation(card.label, moved[card]) for card in cards))
        move = Move[Event]((event,), _places(cards), player=state.turn, cost=USUAL if shown else UNUSUAL)
        if isinstance(first, events.Relocate) and len(first.moves) == len(cards) == 1:
            both = (*scene.steps[-1].events[:-1], events.Relocate((*first.moves, *event.moves)))
            move = replace(move, events=both, cost=USUAL, told=(event,), amends=True)
        yield move


def _lays(state: State, scene: Scene, come: Sequence[Card]) -> Moves:
    for card in [card for card in come if scene.may_hold((CARD, card.label), state.turn)][:TRIED_AT_ONCE]:
        at, beneath = _places([card]), scene.beneath((CARD, card.label))
        alone = [other for other in (*come, *state.areas[state.turn]) if other.picture == card.picture] == [card]
        if alone and beneath:  # a set goes from the hand on to the stack
            yield Move((events.Collect(card.picture, card.of, double=True),), at, player=state.turn)
        else:
            yield Move((events.Lay(card.label),), at, player=state.turn)


def _locks(state: State, scene: Scene) -> Moves:
    lids = {place: there for place, there in scene.changed.items() if place[0] == LID}
    lifted = [lock for lock in state.refuses if lids.get((LID, lock.owner, lock.picture), True) is None]
    for place in (place for place, there in lids.items() if there):
        yield Move((events.Lock(*place[1:]),), (place,), player=state.turn)
        for player in range(len(state.areas)) if any(lock.status == "forgotten" for lock in lifted) else ():
            choice = notices.WhoLaidRefuse(), shared.Name(state.setup.players[player])
            yield Move((events.Reuse(player, *place[1:]),), (place,), None, player, True, choice=choice)
    for lock in lifted:
        cost = USUAL if lock.status == "due" else UNUSUAL
        yield Move((events.PickUp(lock.picture),), ((LID, lock.owner, lock.picture),), player=state.turn, cost=cost)
