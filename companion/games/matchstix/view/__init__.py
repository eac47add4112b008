"""What is drawn and spoken in a game of Matchstix."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from companion.games.common.events import Finish, LeftToDraw, Many, Record, parse
from companion.games.common.wording import button, correction, frame, sentences, some, turn_buttons
from companion.games.engine import Json
from companion.games.matchstix import rules
from companion.games.matchstix.rules import atlas, events
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.events import Event, read_sticks
from companion.games.matchstix.rules.layout import KINDS, STICKS, Action, Layout, Pattern, pattern, sticks_json
from companion.games.matchstix.rules.state import Acted, Claimed, State
from companion.games.matchstix.view.words import PAST, describe_action, describe_layout, describe_miss

HOW_TO_PLAY = (
    "Lay five sticks in a line and keep the sixth at the side. Everyone holds four secret cards.",
    "On your turn make two actions: add a stick, remove one, pivot one round its end, or move one anywhere.",
    "The sticks stay square and in one piece, and you may not simply undo the last action.",
    "Whenever the whole shape looks like one of your cards, on anyone's turn, lay that card down and score it.",
    "Draw back up to four cards: at once, or at the end of the turn if it is yours. A new card counts only "
    "after the next action.",
    "After the last card is drawn, everyone else has one more turn. Most points wins.",
    "On your own? Start with four sticks and four open cards. Two kinds of action are free; the others cost a card. "
    "Your result is the cards scored less the cards paid. The ranks' names are our own.",
)
LAST_CARDS = "That was the last action. Does any card match?"
POINTS_OFFERED = range(1, 7)
MOST_STICKS_SEEN = 50  # a picture may hold more than a game does


class _Shown(Record, frozen=True):
    sticks: Annotated[tuple[events.Ends, ...], Meta(min_length=1, max_length=MOST_STICKS_SEEN)]
    points: events.Worth | None = None


class _Held(_Shown, frozen=True):
    sticks: events.Sticks


def view(state: State, seat: int | None = None, hand: Sequence[Card] = ()) -> Json:
    legal = [] if state.over else rules.legal_actions(state.layout, state.previous)
    shown = frame(
        state.setup, state.turn, rules.scores(state), rules.outcome(state), _prompt(state), _details(state)
    ) | _layout_view(state.layout, legal)
    for action in shown["actions"]:
        action["paid"] = state.solo and atlas.is_paid(action["kind"], state.free)
    cards = [_card_view(state.layout, Card(card, state.known.get(card)), state.mirror) for card in state.open_cards]
    held = [_card_view(state.layout, card, state.mirror) for card in hand]
    for card in (*cards, *held):
        shape, owners = _shape(card), range(len(state.hands)) if seat is None else [seat]
        card["score_buttons"] = _score_buttons(state, card, pattern(shape), owners) if card["matches"] else []
        card["next"] = None if card["matches"] else _next_action(state.layout, legal, shape, state.mirror)
    for card in held if seat is not None else cards:
        card["event"] = {"event": "claim", "player": seat or 0, "sticks": card["sticks"], "points": card["points"]}
    shown["table"]["cards"] = cards
    unpriced = state.unpriced
    return shown | {
        "pile": state.pile,
        "actions_left": None if state.solo else rules.ACTIONS_PER_TURN - state.actions,
        "turns_left": state.turns_left,
        "cards": cards,
        "last_action": _action_view(state.last.action) if isinstance(state.last, Acted) else None,
        "last_claim": _claim_view(state, state.last) if isinstance(state.last, Claimed) else None,
        "asking": {"sticks": sticks_json(unpriced.card)} if unpriced else None,
        "scored": [
            {"player": claim.player, "sticks": sticks_json(claim.card), "points": claim.points}
            for claim in state.scored
        ],
        "free_actions": [kind for kind in KINDS if kind in state.free] if state.solo else None,
        "closing": button("No more cards: show the result", Finish()) | {"prompt": LAST_CARDS}
        if rules.may_still_score(state) and not unpriced
        else None,
        "buttons": _buttons(state, [*cards, *held]),
        "fixes": _fixes(state),
        "hand": held,
        "alert": _alert(state, seat, held),
    }


def look(table: Mapping[str, Any], hand: Sequence[Card] = ()) -> Json:
    layout = read_sticks(parse(table.get("sticks", []), Many[events.Ends]))
    cards = [_card_view(layout, _read_card(card), False) for card in parse(table.get("cards", []), Many[_Shown])]
    held = [_card_view(layout, card, False) for card in hand]
    legal = rules.legal_actions(layout, None) if len(layout) <= STICKS else []
    for card in (*cards, *held):
        card["next"] = None if card["matches"] else _next_action(layout, legal, _shape(card), False)
    shown = _layout_view(layout, legal)
    shown["table"] |= {"spare": table.get("spare", shown["table"]["spare"]), "cards": cards}
    matching = sum(card["matches"] for card in cards)
    on_cards = f"{some(len(cards), 'card')}, {matching} matching." if cards else ""
    mirrored = sum(card["mirrored"] for card in cards)
    mirrors = f"{some(mirrored, 'card is', 'cards are')} the mirror image." if mirrored else ""
    return shown | {
        "cards": cards,
        "hand": held,
        "summary": sentences(f"{some(len(layout), 'stick')} in the shape.", on_cards, mirrors),
    }


def announce(before: State, event: Event, after: State) -> str:
    outcome = rules.outcome(after)
    what_next = _prompt(after) if outcome is None else outcome.text
    if outcome and rules.may_still_score(after):
        what_next = "Does any other card match?" if before.over else LAST_CARDS
    last_round = "That was the last card: one more turn each." if before.pile and after.turns_left else ""
    match event, after.last:
        case events.Act(), Acted() as acted:
            said = f"{after.setup.players[acted.player]} {PAST[acted.kind]} a stick."
            return sentences(said, "That costs a card." if acted.paid else "", last_round, what_next)
        case events.Claim(), Claimed() as claim:
            return sentences(_say_claim(after, claim), last_round, what_next if outcome or after.unpriced else "")
        case events.Points(_, points), _:
            said = f"That card is worth {some(points, 'point')}."
            return sentences(said, what_next if outcome or after.unpriced else "")
        case events.OpenCards(), _:
            return ""
        case events.FixStick(), _:
            return "That stick is put right."
        case events.Table(), None:
            return sentences("The sticks are ready.", what_next)
    return sentences(correction(event, after.setup), last_round, what_next)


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


def _layout_view(layout: Layout, legal: Sequence[Action]) -> Json:
    return {
        "table": {"sticks": sticks_json(layout), "spare": max(0, STICKS - len(layout)), "cards": []},
        "description": describe_layout(layout),
        "actions": [
            _action_view(action) | {"words": describe_action(action, layout), "event": events.Act.of(action).to_json()}
            for action in legal
        ],
        "action_counts": {kind: sum(action.kind == kind for action in legal) for kind in KINDS},
    }


def _action_view(action: Action) -> Json:
    event = events.Act.of(action).to_json()
    return {"kind": action.kind, "lift": event.get("lift"), "lay": event.get("lay")}


def _card_view(layout: Layout, card: Card, mirror: bool) -> Json:
    """`extra` and `missing` are the sticks that differ, on the layout's grid."""
    drawn = frozenset(card.sticks)
    fit = sticks.closest_fit(layout, drawn, mirror)
    return {
        "sticks": sticks_json(drawn),
        "points": card.points,
        "matches": fit == layout,
        "mirrored": fit != layout and sticks.matches(layout, drawn, mirror=True),
        "distance": atlas.distance(layout, drawn, mirror),
        "why": "" if fit == layout else describe_miss(layout, drawn, mirror),
        "extra": sticks_json(layout - fit),
        "missing": sticks_json(fit - layout),
    }


def _shape(card: Json) -> Layout:
    return read_sticks(parse(card["sticks"], Many[events.Ends]))


def _next_action(layout: Layout, legal: Sequence[Action], card: Layout, mirror: bool) -> Json | None:
    """One that begins a shortest way to the card."""
    ways = [(away, a) for a in legal if (away := atlas.distance(a.after(layout), card, mirror)) is not None]
    if not ways:
        return None
    action = min(ways, key=lambda way: way[0])[1]
    return _action_view(action) | {"words": describe_action(action, layout)}


def _score_buttons(state: State, card: Json, shape: Pattern, owners: Iterable[int]) -> list[Json]:
    able = [player for player in owners if rules.may_score(state, player) and not state.just_scored(player, shape)]
    points = None if shape in state.known else card["points"]  # what the family has said stands
    return [
        button(
            f"Score it for {state.setup.players[player]}", events.Claim(player, events.as_sticks(shape), points, True)
        )
        for player in able
    ]


def _claim_view(state: State, claim: Claimed) -> Json:
    card = _card_view(state.layout, Card(claim.card, state.known.get(claim.card)), state.mirror)
    return card | {"player": claim.player, "matches": claim.matches}


def _say_claim(state: State, claim: Claimed) -> str:
    name = state.setup.players[claim.player]
    if not claim.matches:
        return f"{name}'s card doesn't match. {describe_miss(state.layout, frozenset(claim.card), state.mirror)}"
    worth = "" if claim.points is None or state.solo else f", for {some(claim.points, 'point')}"
    return f"{name}'s card matches{worth}!"


def _prompt(state: State) -> str:
    if state.unpriced:
        return f"How many points is {state.setup.players[state.unpriced.player]}'s card worth?"
    if state.solo:
        matching = any(sticks.matches(state.layout, card, state.mirror) for card in state.open_cards)
        return "A card matches: score it!" if matching and rules.may_score(state, 0) else "Make an action."
    name = state.setup.players[state.turn]
    if state.actions:
        return f"One more action, {name}."
    return f"{name}'s {'last turn' if state.turns_left else 'turn'}: two actions."


def _details(state: State) -> list[str]:
    if state.solo:
        return [f"{len(state.scored)} scored, {state.paid} paid"]
    won = [sum(claim.player == player for claim in state.scored) for player in range(len(state.hands))]
    return [some(cards, "card") + " scored" for cards in won]


def _alert(state: State, seat: int | None, held: Sequence[Json]) -> str:
    if seat is None or not rules.may_score(state, seat) or not any(card["matches"] for card in held):
        return ""
    return "One of your cards matches!" + (" If you just drew it, it has to wait." if state.fresh[seat] else "")


def _buttons(state: State, cards: Sequence[Json]) -> list[Json]:
    if state.unpriced:
        card = events.as_sticks(state.unpriced.card)
        return [button(some(points, "point"), events.Points(card, points)) for points in POINTS_OFFERED]
    if state.solo and (matching := next((card for card in cards if card["score_buttons"]), None)):
        return [matching["score_buttons"][0] | {"label": "Score a matching card"}]
    if cards:  # a card that has been checked is scored by its own button, or not at all
        return []
    return [
        button("Score a matching card" if state.solo else f"{state.setup.players[player]} has a match", claim)
        for player, claim in _vouched(state).items()
        if not state.just_scored(player, pattern(state.layout))
    ]


def _vouched(state: State) -> dict[int, events.Claim]:
    players = range(len(state.hands) if state.layout else 0)
    return {player: events.Claim(player, once=True) for player in players if rules.may_score(state, player)}


def _fixes(state: State) -> list[Json]:
    fixes = [button(f"Score another card for {state.setup.players[p]}", events.Claim(p)) for p in _vouched(state)]
    fixes += [] if state.pile else [button("The pile isn't empty yet", LeftToDraw(2))]
    if state.over:
        return fixes
    if not state.solo:
        made = 1 - state.actions
        label = f"{state.setup.players[state.turn]} has {'one action' if made else 'both actions'} left"
        fixes += turn_buttons(state.setup, (player for player in range(len(state.hands)) if player != state.turn))
        fixes.append(button(label, events.MidTurn(state.turn, made)))
    if state.pile:
        fixes.append(button("The pile is empty", LeftToDraw(0)))
    return [*fixes, button("Finish the game now", Finish())]
