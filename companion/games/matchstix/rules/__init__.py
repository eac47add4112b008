"""The rules of Matchstix.

A turn passes with its second action, and `turn` may say how many `actions` have been made. A card that matches can be
claimed until the next action, so also after the last action of the game.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any, Literal

from companion.games.common import messages as shared
from companion.games.common.events import DropCorrection, Finish, LeftToDraw, Score, parse, seat
from companion.games.common.results import best, won_with
from companion.games.engine import Illegal, Json, Option, Outcome, Setup, put
from companion.games.matchstix.messages import ACTION_NAMES, rulings
from companion.games.matchstix.rules import events
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.atlas import is_paid
from companion.games.matchstix.rules.events import Event, read_stick, read_sticks
from companion.games.matchstix.rules.layout import KINDS, STICKS, Action, Layout, pattern
from companion.games.matchstix.rules.state import Acted, Claimed, State
from companion.words.message import Message

FREE_PAIRS = sorted(combinations(KINDS, 2), key=lambda pair: pair != ("add", "pivot"))

TITLE = "Matchstix"
PLAYERS = range(1, 7)
OPTIONS: tuple[Option, ...] = (
    Option("mirror", rulings.WhichMirror(), (("no", shared.No()), ("yes", shared.Yes()))),
    Option(
        "free_actions",
        rulings.WhichFree(),
        tuple(("+".join(pair), rulings.FreeActions(tuple(ACTION_NAMES[kind] for kind in pair))) for pair in FREE_PAIRS),
        solo_only=True,
        always_ask=True,
    ),
)

CARDS = events.CARDS
HAND = 4
ACTIONS_PER_TURN = 2
RANKS = (
    (9, rulings.BlazingBeacon()),
    (7, rulings.Bonfire()),
    (4, rulings.SteadyFlame()),
    (1, rulings.BrightSpark()),
    (0, rulings.DampMatch()),
)


def start(setup: Setup) -> State:
    players = len(setup.players)
    known = {
        pattern(read_sticks(parse(json.loads(card), events.Sticks))): points
        for card, points in setup.remembered.items()
    }
    hands = (HAND,) * players
    return State(setup, sticks.line(4 if players == 1 else 5), hands, hands, CARDS - sum(hands), (0,) * players, known)


def remember(state: State) -> Json:
    return {json.dumps(sticks.sticks_json(card), separators=(",", ":")): points for card, points in state.known.items()}


def read_event(event: object) -> Event:
    return parse(event, Event)


def apply(state: State, event: Event | Mapping[str, Any]) -> State:
    match event := read_event(event):
        case events.Act():
            return _action(state, event)
        case events.Claim():
            return _claim(state, event)
        case events.Points():
            return _points(state, event)
        case events.OpenCards():
            return _cards(state, event)
        case events.FixStick():
            return _stick(state, event)
        case events.Table():
            return _table(state, event)
        case events.MidTurn():
            return _turn(state, event)
        case Score():
            return _score(state, event)
        case DropCorrection(player):
            return replace(state, corrections=put(state.corrections, seat(state.setup, player), 0))
        case LeftToDraw(count):
            return _with_pile(state, count)
        case Finish():
            return replace(state, finished=True)


def moves(state: State) -> list[Json]:
    return (
        []
        if state.over
        else [events.Act.of(action).to_json() for action in legal_actions(state.layout, state.previous)]
    )


def legal_actions(layout: Layout, previous: Layout | None) -> list[Action]:
    found = [action for action in sticks.actions(layout) if action.after(layout) != previous]
    if sticks.in_one_piece(layout):
        return found
    return [action for action in found if sticks.in_one_piece(action.after(layout))]  # the family let a break stand


def scores(state: State) -> list[int]:
    if state.solo:
        return [len(state.scored) - state.paid + state.corrections[0]]
    return [
        correction
        + state.setup.seat(player).head_start
        + sum(claim.points or 0 for claim in state.scored if claim.player == player)
        for player, correction in enumerate(state.corrections)
    ]


def outcome(state: State) -> Outcome | None:
    if not state.over or state.unpriced:
        return None
    final = scores(state)
    if state.solo:
        return Outcome((), rulings.Finished(final[0], rank(final[0])))
    return won_with(state.setup, best(final), max(final))


def rank(result: int) -> Message:
    return next(name for least, name in RANKS if max(result, 0) >= least)


def may_still_score(state: State) -> bool:
    """The last action has been made, and nobody has said that the last cards are down."""
    players = range(len(state.hands))
    return state.over and not state.finished and any(may_score(state, player) for player in players)


def may_score(state: State, player: int) -> bool:
    """Whether the player holds a card that could be scored now, if it matched."""
    return state.hands[player] > state.fresh[player] and not (state.solo and state.over and not state.paid_out)


def _action(state: State, event: events.Act) -> State:
    action = event.action
    player = seat(state.setup, event.player, state.turn)
    _check_possible(state.layout, action)
    if not event.forced:
        _check_legal(state, player, action)
    paid = state.solo and state.pile > 0 and is_paid(action.kind, state.free)
    made = 1 + (state.actions if player == state.turn else 0)
    state = replace(
        state,
        layout=action.after(state.layout),
        previous=state.layout,
        fresh=(0,) * len(state.hands),
        settled=len(state.scored),
        last=Acted(player, action, paid),
    )
    if state.solo:
        return replace(state, pile=state.pile - paid, paid=state.paid + paid, paid_out=paid and state.pile == 1)
    if made < ACTIONS_PER_TURN:
        return replace(state, turn=player, actions=made)
    turns_left = state.turns_left and state.turns_left - 1
    return _refill(replace(state, turn=(player + 1) % len(state.hands), actions=0, turns_left=turns_left), player)


def _check_possible(layout: Layout, action: Action) -> None:
    """What not even the family's word can allow."""
    if action.lift and action.lift not in layout:
        raise Illegal(rulings.NoStick(), "no_stick", [action.lift])
    if action.lay and action.lay in layout:
        raise Illegal(rulings.Taken(), "taken", [action.lay])
    if action.lift is None and len(layout) >= STICKS:
        raise Illegal(rulings.NoSpare(), "no_spare")


def _check_legal(state: State, player: int, action: Action) -> None:
    after = action.after(state.layout)
    if state.over:
        raise Illegal(shared.Over(), "over")
    if player != state.turn:
        raise Illegal(shared.OutOfTurn(state.setup.players[state.turn]), "turn")
    if len(state.layout) == 1 and action.kind not in ("add", "pivot"):
        raise Illegal(rulings.LoneStick(), "lone")
    if not sticks.in_one_piece(after):
        strays = [stick for group in sticks.groups(after)[1:] for stick in sorted(group)]
        raise Illegal(rulings.Broken(), "broken", strays)
    if after == state.previous:
        raise Illegal(rulings.StraightBack(), "undo")


def _refill(state: State, player: int) -> State:
    drawn = max(0, min(state.pile, HAND - state.hands[player]))
    hands, fresh = (put(counts, player, counts[player] + drawn) for counts in (state.hands, state.fresh))
    return _with_pile(replace(state, hands=hands, fresh=fresh), state.pile - drawn)


def _with_pile(state: State, pile: int) -> State:
    if pile or state.solo:
        return replace(state, pile=pile, turns_left=None)
    if state.turns_left is not None:
        return state
    # Between turns, the last card counts as drawn in the turn that has just ended.
    return replace(state, pile=0, turns_left=len(state.hands) - 1 + (state.actions > 0))


def _claim(state: State, event: events.Claim) -> State:
    player = seat(state.setup, event.player, state.turn)
    card = pattern(state.layout if event.sticks is None else read_sticks(event.sticks))
    told = event.points
    if not card:
        raise Illegal(rulings.NoShape(), "no_stick")
    if not event.forced:
        if not sticks.matches(state.layout, card, state.mirror):
            return replace(state, last=Claimed(player, card, matches=False))
        _check_claim(state, player)
        if event.once is True and state.just_scored(player, card):
            raise Illegal(rulings.ScoredAlready(), "twice")
    claim = Claimed(player, card, True, state.known.get(card) if told is None else told)
    held = max(0, state.hands[player] - 1)
    state = replace(
        state,
        scored=(*state.scored, claim),
        last=claim,
        known=state.known if told is None else {**state.known, card: told},
        hands=put(state.hands, player, held),
        fresh=put(state.fresh, player, min(held, state.fresh[player])),
        open_cards=tuple(other for other in state.open_cards if other != card),
    )
    return state if state.actions and player == state.turn else _refill(state, player)


def _check_claim(state: State, player: int) -> None:
    if may_score(state, player):
        return
    if state.solo and state.over:
        raise Illegal(shared.Over(), "over")
    if not state.hands[player]:
        raise Illegal(rulings.NoCardsLeft(state.setup.players[player]), "no_card")
    raise Illegal(rulings.TooSoon(), "too_soon")


def _points(state: State, event: events.Points) -> State:
    card, points = pattern(read_sticks(event.sticks)), event.points
    scored = tuple(replace(claim, points=points) if claim.card == card else claim for claim in state.scored)
    return replace(state, scored=scored, known={**state.known, card: points})


def _cards(state: State, event: events.OpenCards) -> State:
    cards = tuple(pattern(read_sticks(card.sticks)) for card in event.cards)
    if not state.solo:
        raise Illegal(rulings.NotSolo(), "not_solo")
    return replace(state, open_cards=cards)


def _stick(state: State, event: events.FixStick) -> State:
    stick = read_stick(event.stick)
    layout = state.layout | {stick} if event.present else state.layout - {stick}
    if len(layout) > STICKS:
        raise Illegal(rulings.OnlySix(), "no_spare")
    return replace(state, layout=layout, previous=None)


def _table(state: State, event: events.Table) -> State:
    """A game that is joined part way has had its first action."""
    layout = read_sticks(event.sticks)
    untouched = state.last is None and sticks.matches(layout, start(state.setup).layout)
    return replace(state, layout=layout, previous=None, fresh=state.fresh if untouched else (0,) * len(state.hands))


def _turn(state: State, event: events.MidTurn) -> State:
    player = seat(state.setup, event.player)
    made = 0 if state.solo or event.actions is None else parse(event.actions, Literal[0, 1])
    if state.actions and player != state.turn:  # the turn in progress ended unseen
        state = _refill(replace(state, actions=0, turns_left=state.turns_left and state.turns_left - 1), state.turn)
    return replace(state, turn=player, actions=made)


def _score(state: State, event: Score) -> State:
    player = seat(state.setup, event.player)
    correction = state.corrections[player] + event.score - scores(state)[player]
    return replace(state, corrections=put(state.corrections, player, correction))
