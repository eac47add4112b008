"""How Matchstix looks on the table, and which action or claim may come next."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.games.common import messages as shared
from companion.games.common.events import forcing
from companion.games.engine import Illegal, Json
from companion.games.matchstix import rules
from companion.games.matchstix.messages import notices, rulings
from companion.games.matchstix.rules import State
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.events import Act, Claim, Event, Face, FixStick, OpenCards, Table, as_sticks
from companion.games.matchstix.rules.layout import STICKS, Action, Layout, Pattern
from companion.games.matchstix.rules.state import Claimed
from companion.games.matchstix.view.words import describe_miss
from companion.games.refereeing.layouts import ASKEW, SHOWN, SPARES, STICK, Look, Place, Shown, Sticks
from companion.games.refereeing.questions import Answer, Question, Remark, instead, playing, whose_turn
from companion.games.refereeing.referee import EXPECTED, RARE, UNUSUAL, USUAL, Move, Referee, Scene, Thing
from companion.words.message import Message, sentences

FEWEST_TO_JOIN = 3  # sticks; fewer are a line that is being laid out


def _spelling(strokes: Pattern) -> Pattern:
    return sticks.pattern(sticks.between(stroke[:2], stroke[2:]) for stroke in strokes)


class MatchstixReferee(Referee[State, Event]):
    layouts = (Sticks(STICKS), Shown(_spelling))

    def look(self, state: State) -> Look:
        return {SPARES: STICKS - len(state.layout)} | dict.fromkeys(_places(state.layout), True)

    def moves(self, state: State, scene: Scene) -> Iterator[Move[Event]]:
        shown = _layout(scene.table)
        for lift in (*sorted(state.layout - shown), None):
            for lay in (*sorted(shown - state.layout), None):
                if (lift or lay) and len((action := Action(lift, lay)).after(state.layout)) <= STICKS:
                    cost = USUAL + EXPECTED * (action.kind == "move")  # of two ways, that with a chance move is rarer
                    yield Move((Act.of(action),), _places(filter(None, (lift, lay))), player=state.turn, cost=cost)
        yield from _open_cards(state, scene) if state.solo else _claims(state, scene, shown != state.layout)

    def shows(self, before: State, event: Event) -> Mapping[str, Any]:
        if not isinstance(event, Claim):
            return {}
        return {SHOWN: sticks.pattern([sticks.between(*ends) for ends in event.sticks or ()] or before.layout)}

    def join(self, state: State, scene: Scene) -> Move[Event] | None:
        shown, line = _layout(scene.table), rules.start(state.setup).layout
        if state.last is None and shown == state.layout == line:
            return Move(())
        laying_out = state.last is None and len(shown) < len(line) and sticks.matches(shown, sticks.line(len(shown)))
        if laying_out and len(shown) + scene.table.get(SPARES, 0) < STICKS:  # type: ignore[operator]
            return Move((), unproven=RARE)  # the rest of the line may only have been missed
        if laying_out or not FEWEST_TO_JOIN <= len(shown) <= STICKS or not sticks.in_one_piece(shown):
            return None
        questions = () if state.solo else (whose_turn(state.setup.players),)
        return Move((Table(as_sticks(shown)),), unproven=RARE, questions=questions)

    def correct(self, state: State, changes: Mapping[Place, Any]) -> tuple[Event, ...]:
        fixes = sorted((bool(there), place[1:]) for place, there in changes.items() if place[0] == STICK)
        too_many = len(state.layout) + sum(1 if there else -1 for there, _ in fixes) > STICKS
        return () if too_many or ASKEW in changes else tuple(FixStick(sticks.ends(at), there) for there, at in fixes)

    def objection(self, state: State, scene: Scene) -> Message | None:
        shown = _layout(scene.table)
        if ASKEW in scene.table:
            return notices.NotSquare()
        if shown == state.layout or not shown:
            return None
        if len(shown) > STICKS:
            return notices.MoreThanSix()
        return notices.TooMuchChanged() if sticks.in_one_piece(shown) else rulings.Broken()

    def put_back(self, state: State, scene: Scene) -> Message:
        return notices.TurnStick() if ASKEW in scene.table else notices.PutSticksBack()

    def notices(self, state: State, scene: Scene) -> Iterator[Question | Remark]:
        if not scene.begun and _layout(scene.table):
            yield Remark(notices.LayLineToStart(len(state.layout)))

    def stakes(self, state: State) -> Hashable:
        claimant = state.last.player if isinstance(state.last, Claimed) and not state.last.matches else None
        return state.turn, state.actions, claimant, tuple(sorted((c.player, c.card) for c in state.scored))

    def grids(self, state: State) -> Sequence[int]:
        return (0,)

    def table(self, state: State, scene: Scene, read: Json, sure: bool) -> Json:
        """The game's own layout stands in for a doubtful reading of it."""
        cards = [
            {"sticks": sticks.sticks_json(c.value), "matches": _matches(state, c.value)} for c in scene.lying(SHOWN)
        ]
        own = {"sticks": sticks.sticks_json(state.layout), "spare": STICKS - len(state.layout), "cards": cards}
        return read if sure else own


def _places(layout: Any) -> tuple[Place, ...]:
    return tuple((STICK, *stick) for stick in sorted(layout))


def _layout(look: Look) -> Layout:
    return frozenset(place[1:] for place in look if place[0] == STICK)


def _matches(state: State, card: Pattern) -> bool:
    return sticks.matches(state.layout, card, state.mirror)


def _claims(state: State, scene: Scene, sticks_have_moved: bool) -> Iterator[Move[Event]]:
    new = scene.new(SHOWN)
    people = [player for player in range(len(state.hands)) if player not in state.setup.robots]
    likeliest = state.last.player if state.last else state.turn  # most cards are laid by whoever made them match
    for card in new[:3]:
        for player in people:
            claim = _claim(state, scene, card, player)
            # A card counts against the sticks as they are now, unless it was seen to come before they moved.
            cost = claim.cost + EXPECTED * (player != likeliest)
            yield replace(claim, cost=cost, unproven=2 * RARE * sticks_have_moved)
    for card in scene.lying(SHOWN):
        claims = (step.after.last for step in reversed(scene.steps) if isinstance(step.after.last, Claimed))
        missed = next((claim for claim in claims if claim.card == card.value), None)
        if card not in new and missed and not missed.matches and _matches(state, card.value):
            event = Claim(missed.player, as_sticks(card.value), None if card.value in state.known else card.number)
            yield Move((event,), due=True)


def _claim(state: State, scene: Scene, card: Thing, player: int) -> Move[Event]:
    # A card is laid because it matches, so an unclear one that may match most likely does.
    pattern = next((pattern for pattern in card.values if _matches(state, pattern)), card.value)
    matches, marks = _matches(state, pattern), scene.marks([card.place])
    event = Claim(player, as_sticks(pattern), None if pattern in state.known else card.number)
    move = Move[Event](
        (event,),
        uses=(card.place, card.value),
        player=player,
        any_time=True,
        cost=EXPECTED if matches else UNUSUAL,
        choice=(notices.WhoseCard(), shared.Name(state.setup.players[player])),
    )
    if state.just_scored(player, pattern) or state.last == Claimed(player, pattern, matches=False):
        twins = sum(other.value == card.value for other in scene.lying(SHOWN)) > 1
        return replace(move, events=(), cost=move.cost + RARE * twins)  # it is shown again, on its way to their pile
    try:
        rules.apply(state, event)
    except Illegal as error:
        answers = (Answer(notices.DontCount()), playing(notices.Count(), forcing(event)))
        question = Question(sentences(error.message, notices.CountAnyway()), answers, marks)
        return replace(move, events=(), told=(event,), cost=UNUSUAL, questions=(question,))
    if card.doubted:
        yes, no = notices.MatchesAnswer(), shared.No()
        answers = (Answer(yes), instead(no)) if matches else (Answer(no), instead(yes, Claim(player)))
        move = replace(move, questions=(Question(notices.CardUnread(), answers, marks),))
    if matches:
        return move
    if not sticks.matches(state.layout, pattern, mirror=True):
        fit = sticks.closest_fit(state.layout, pattern, state.mirror)
        marks += scene.marks(_places(state.layout - fit), "remove") + scene.marks(
            _places(fit - state.layout), "restore"
        )
    miss = describe_miss(state.layout, frozenset(pattern), state.mirror)
    return replace(move, remark=Remark(sentences(notices.NoMatch(), miss), marks))


def _open_cards(state: State, scene: Scene) -> Iterator[Move[Event]]:
    """Solo: the cards lie open all along, and one scores as soon as the sticks match it."""
    for card in scene.new(SHOWN)[:1]:
        yield Move((), uses=(card.place, card.value), cost=0)
    lying = sorted({card.value for card in scene.lying(SHOWN)} - {claim.card for claim in state.scored})
    if lying and lying != sorted(state.open_cards) and not state.over:
        yield Move((OpenCards(tuple(Face(as_sticks(card)) for card in lying)),), due=True)
    for pattern in lying:
        if _matches(state, pattern) and rules.may_score(state, 0):
            yield Move((Claim(sticks=as_sticks(pattern)),), due=True)
