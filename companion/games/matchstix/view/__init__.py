"""What is drawn and spoken in a game of Matchstix."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from companion.games.common import messages as shared
from companion.games.common.events import Finish, LeftToDraw, Many, Record, parse
from companion.games.common.results import announce_correction
from companion.games.engine import Json
from companion.games.interface.views import Button, Closing, ScorePart, button, player_views, turn_buttons
from companion.games.matchstix import rules
from companion.games.matchstix.messages import narration, teaching
from companion.games.matchstix.rules import atlas, events
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.events import Event, as_sticks, read_sticks
from companion.games.matchstix.rules.layout import KINDS, STICKS, Action, Layout, Pattern, pattern, sticks_json
from companion.games.matchstix.rules.state import Acted, Claimed, State
from companion.games.matchstix.view.structs import (
    ActionView,
    CardView,
    MatchstixLook,
    MatchstixView,
    ScoredCard,
    SticksTable,
    UnpricedCard,
)
from companion.games.matchstix.view.words import describe_action, describe_layout, describe_miss
from companion.words.message import NOTHING, Message, sentences

HOW_TO_PLAY = (
    teaching.RuleStart(),
    teaching.RuleTurn(),
    teaching.RuleShape(),
    teaching.RuleScore(),
    teaching.RuleDraw(),
    teaching.RuleEnd(),
    teaching.RuleSolo(),
)
ACTED: dict[str, Callable[[str], Message]] = {
    "add": narration.Added,
    "remove": narration.Removed,
    "pivot": narration.Pivoted,
    "move": narration.Moved,
}
POINTS_OFFERED = range(1, 7)
MOST_STICKS_SEEN = 50  # a picture may hold more than a game does


class _Shown(Record, frozen=True):
    sticks: Annotated[tuple[events.Ends, ...], Meta(min_length=1, max_length=MOST_STICKS_SEEN)]
    points: events.Worth | None = None


class _Held(_Shown, frozen=True):
    sticks: events.Sticks


def view(state: State, seat: int | None = None, hand: Sequence[Card] = ()) -> MatchstixView:
    legal = [] if state.over else rules.legal_actions(state.layout, state.previous)
    actions = _offered(state.layout, legal, state.turned)
    for action in actions:
        action.paid = state.solo and atlas.is_paid(action.kind, state.free)
    cards = [_card_view(state.layout, Card(card, state.known.get(card)), state.mirror) for card in state.open_cards]
    held = [_card_view(state.layout, card, state.mirror) for card in hand]
    for card in (*cards, *held):
        shape, owners = read_sticks(card.sticks), range(len(state.hands)) if seat is None else [seat]
        card.score_buttons = _score_buttons(state, card, pattern(shape), owners) if card.matches else []
        card.next = None if card.matches else _next_action(state.layout, legal, shape, state.mirror, state.turned)
    for card in held if seat is not None else cards:
        card.event = {
            "event": "claim",
            "player": seat or 0,
            "sticks": sticks_json(read_sticks(card.sticks)),
            "points": card.points,
        }
    unpriced, closing = state.unpriced, None
    if rules.may_still_score(state) and not unpriced:
        closing = Closing(narration.NoMoreCards(), Finish().to_json(), narration.LastCards())
    return MatchstixView(
        players=player_views(state.setup, rules.scores(state), _details(state), partial(_score_parts, state)),
        turn=state.turn,
        prompt=_prompt(state),
        table=SticksTable(as_sticks(state.layout), _spare(state.layout), cards),
        description=describe_layout(state.layout, state.turned),
        turned=state.turned,
        actions=actions,
        action_counts=_counts(legal),
        pile=state.pile,
        actions_left=None if state.solo else rules.ACTIONS_PER_TURN - state.actions,
        turns_left=state.turns_left,
        cards=cards,
        last_action=_action_view(state.last.action) if isinstance(state.last, Acted) else None,
        last_claim=_claim_view(state, state.last) if isinstance(state.last, Claimed) else None,
        unpriced=UnpricedCard(as_sticks(unpriced.card)) if unpriced else None,
        scored=[ScoredCard(claim.player, as_sticks(claim.card), claim.points) for claim in state.scored],
        free_actions=[kind for kind in KINDS if kind in state.free] if state.solo else None,
        closing=closing,
        buttons=_buttons(state, [*cards, *held]),
        fixes=_fixes(state),
        hand=held,
        alert=_alert(state, seat, held),
    ).with_outcome(rules.outcome(state))


def look(table: Mapping[str, Any], hand: Sequence[Card] = ()) -> MatchstixLook:
    layout = read_sticks(parse(table.get("sticks", []), Many[events.Ends]))
    cards = [_card_view(layout, _read_card(card), False) for card in parse(table.get("cards", []), Many[_Shown])]
    held = [_card_view(layout, card, False) for card in hand]
    legal = rules.legal_actions(layout, None) if len(layout) <= STICKS else []
    for card in (*cards, *held):
        card.next = None if card.matches else _next_action(layout, legal, read_sticks(card.sticks), False)
    matching, mirrored = sum(card.matches for card in cards), sum(card.mirrored for card in cards)
    return MatchstixLook(
        table=SticksTable(as_sticks(layout), table.get("spare", _spare(layout)), cards),
        description=describe_layout(layout),
        actions=_offered(layout, legal),
        action_counts=_counts(legal),
        cards=cards,
        hand=held,
        summary=sentences(
            narration.SticksInShape(len(layout)),
            narration.CardsMatching(len(cards), matching) if cards else None,
            narration.CardsMirrored(mirrored) if mirrored else None,
        ),
    )


def announce(before: State, event: Event, after: State) -> Message:
    outcome = rules.outcome(after)
    what_next = _prompt(after) if outcome is None else outcome.message
    if outcome and rules.may_still_score(after):
        what_next = narration.AnyOtherCard() if before.over else narration.LastCards()
    last_round = narration.LastCardDrawn() if before.pile and after.turns_left else NOTHING
    match event, after.last:
        case events.Act(), Acted() as acted:
            said = ACTED[acted.kind](after.setup.players[acted.player])
            return sentences(said, narration.CostsACard() if acted.paid else NOTHING, last_round, what_next)
        case events.Claim(), Claimed() as claim:
            return sentences(_say_claim(after, claim), last_round, what_next if outcome or after.unpriced else NOTHING)
        case events.Points(_, points), _:
            said = narration.CardWorth(points)
            return sentences(said, what_next if outcome or after.unpriced else NOTHING)
        case events.OpenCards(), _:
            return NOTHING
        case events.FixStick(), _:
            return narration.StickPutRight()
        case events.Table(), None:
            return sentences(narration.SticksReady(), what_next)
    return sentences(announce_correction(event, after.setup), last_round, what_next)


def read_hand(hand: object) -> tuple[Card, ...]:
    return tuple(map(_read_card, parse(hand, Annotated[tuple[_Held, ...], Meta(max_length=2 * rules.HAND)])))


def hand_after(hand: tuple[Card, ...], seat: int, before: State, event: Event, after: State) -> tuple[Card, ...]:
    if len(after.scored) == len(before.scored) or after.scored[-1].player != seat:
        return hand
    played = [card for card in hand if sticks.matches(card.sticks, after.scored[-1].card, after.mirror)]
    exact = [card for card in played if pattern(card.sticks) == after.scored[-1].card]
    return tuple(card for card in hand if not played or card is not (exact or played)[0])


def _read_card(card: _Shown) -> Card:
    return Card(sticks.at_origin(read_sticks(card.sticks)), card.points)


def _spare(layout: Layout) -> int:
    return max(0, STICKS - len(layout))


def _offered(layout: Layout, legal: Sequence[Action], turned: int = 0) -> list[ActionView]:
    return [
        _action_view(action, describe_action(action, layout, turned), events.Act.of(action).to_json())
        for action in legal
    ]


def _counts(legal: Sequence[Action]) -> dict[str, int]:
    return {kind: sum(action.kind == kind for action in legal) for kind in KINDS}


def _action_view(action: Action, words: Message | UnsetType = UNSET, event: Json | UnsetType = UNSET) -> ActionView:
    act = events.Act.of(action)
    return ActionView(action.kind, act.lift, act.lay, words, event)


def _card_view(layout: Layout, card: Card, mirror: bool) -> CardView:
    drawn = frozenset(card.sticks)
    fit = sticks.closest_fit(layout, drawn, mirror)
    return CardView(
        sticks=as_sticks(drawn),
        points=card.points,
        matches=fit == layout,
        mirrored=fit != layout and sticks.matches(layout, drawn, mirror=True),
        distance=atlas.distance(layout, drawn, mirror),
        why=NOTHING if fit == layout else describe_miss(layout, drawn, mirror),
        extra=as_sticks(layout - fit),
        missing=as_sticks(fit - layout),
    )


def _next_action(
    layout: Layout, legal: Sequence[Action], card: Layout, mirror: bool, turned: int = 0
) -> ActionView | None:
    """One that begins a shortest way to the card."""
    ways = [(away, a) for a in legal if (away := atlas.distance(a.after(layout), card, mirror)) is not None]
    if not ways:
        return None
    action = min(ways, key=lambda way: way[0])[1]
    return _action_view(action, describe_action(action, layout, turned))


def _score_buttons(state: State, card: CardView, shape: Pattern, owners: Iterable[int]) -> list[Button]:
    able = [player for player in owners if rules.may_score(state, player) and not state.just_scored(player, shape)]
    points = None if shape in state.known else card.points  # what the family has said stands
    return [
        button(
            narration.ScoreFor(state.setup.players[player]), events.Claim(player, events.as_sticks(shape), points, True)
        )
        for player in able
    ]


def _claim_view(state: State, claim: Claimed) -> CardView:
    card = _card_view(state.layout, Card(claim.card, state.known.get(claim.card)), state.mirror)
    card.player, card.matches = claim.player, claim.matches
    return card


def _say_claim(state: State, claim: Claimed) -> Message:
    name = state.setup.players[claim.player]
    if not claim.matches:
        return sentences(narration.ClaimFails(name), describe_miss(state.layout, frozenset(claim.card), state.mirror))
    if claim.points is None or state.solo:
        return narration.ClaimMatches(name)
    return narration.ClaimScores(name, claim.points)


def _prompt(state: State) -> Message:
    if state.unpriced:
        return narration.HowManyPoints(state.setup.players[state.unpriced.player])
    if state.solo:
        matching = any(sticks.matches(state.layout, card, state.mirror) for card in state.open_cards)
        return narration.ScoreIt() if matching and rules.may_score(state, 0) else narration.MakeAction()
    name = state.setup.players[state.turn]
    if state.actions:
        return narration.OneMoreAction(name)
    return narration.LastTurn(name) if state.turns_left else narration.TwoActions(name)


def _details(state: State) -> list[Message]:
    if state.solo:
        return [narration.ScoredAndPaid(len(state.scored), state.paid)]
    won = [sum(claim.player == player for claim in state.scored) for player in range(len(state.hands))]
    return [narration.CardsScored(cards) for cards in won]


def _score_parts(state: State, player: int) -> list[ScorePart]:
    if state.solo:
        scored = len(state.scored)
        return [
            ScorePart(narration.CardsScored(scored), scored),
            ScorePart(narration.CardsPaid(state.paid), -state.paid),
        ]
    won = Counter(claim.points or 0 for claim in state.scored if claim.player == player)
    return [
        ScorePart(narration.CardsWorth(cards, shared.Points(points)), cards * points)
        for points, cards in sorted(won.items())
    ]


def _alert(state: State, seat: int | None, held: Sequence[CardView]) -> Message:
    if seat is None or not rules.may_score(state, seat) or not any(card.matches for card in held):
        return NOTHING
    return sentences(narration.YourCardMatches(), narration.FreshCardWaits() if state.fresh[seat] else None)


def _buttons(state: State, cards: Sequence[CardView]) -> list[Button]:
    if state.unpriced:
        card = events.as_sticks(state.unpriced.card)
        return [button(shared.Points(points), events.Points(card, points)) for points in POINTS_OFFERED]
    if state.solo and (matching := next((card.score_buttons for card in cards if card.score_buttons), None)):
        return [Button(narration.ScoreMatchingCard(), matching[0].event)]
    if any(card.score_buttons for card in cards):  # a second button would score the same card twice
        return []
    if state.solo and len(state.open_cards) >= rules.HAND:  # every card is known, and none matches
        return []
    return [
        button(narration.ScoreMatchingCard() if state.solo else narration.HasMatch(state.setup.players[player]), claim)
        for player, claim in _vouched(state).items()
        if not state.just_scored(player, pattern(state.layout))
    ]


def _vouched(state: State) -> dict[int, events.Claim]:
    players = range(len(state.hands) if state.layout else 0)
    return {player: events.Claim(player, once=True) for player in players if rules.may_score(state, player)}


def _fixes(state: State) -> list[Button]:
    fixes = [button(narration.ScoreAnother(state.setup.players[p]), events.Claim(p)) for p in _vouched(state)]
    fixes += [] if state.pile else [button(shared.PileNotEmpty(), LeftToDraw(2))]
    if state.over:
        return fixes
    if not state.solo:
        made = 1 - state.actions
        label = (narration.OneActionLeft if made else narration.BothActionsLeft)(state.setup.players[state.turn])
        fixes += turn_buttons(state.setup, (player for player in range(len(state.hands)) if player != state.turn))
        fixes.append(button(label, events.MidTurn(state.turn, made)))
    if state.pile:
        fixes.append(button(shared.PileIsEmpty(), LeftToDraw(0)))
    return [*fixes, button(shared.FinishNow(), Finish())]
