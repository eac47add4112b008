"""What the score pad draws and says."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from companion.games.common import messages as shared
from companion.games.common.events import Finish, parse
from companion.games.common.results import announce_correction
from companion.games.interface.views import Look, ScorePart, View, button, player_views, turn_buttons
from companion.games.other import messages, rules
from companion.words.message import NOTHING, Message, sentences

HOW_TO_PLAY = (messages.RulePoints(), messages.RuleDice())


class Throw(Struct):
    dice: list[int]


class PadView(View, kw_only=True):
    table: Throw
    rounds: list[list[int | None]]
    total: int  # of the dice


class DiceLook(Look, kw_only=True):
    table: Throw


def view(state: rules.State, seat: int | None = None, hand: Sequence[None] = ()) -> PadView:
    setup, players = state.setup, range(len(state.corrections))
    return PadView(
        players=player_views(setup, rules.scores(state), [NOTHING] * len(players), lambda one: _parts(state, one)),
        turn=state.turn,
        prompt=messages.RoundTurn(len(state.rounds), setup.players[state.turn]),
        lowest_wins=rules.wins_lowest(setup),
        table=Throw(list(state.dice)),
        description=_called(state.dice),
        rounds=[list(row) for row in state.rounds if not state.over or set(row) != {None}],
        total=sum(state.dice),
        buttons=[] if state.over else [button(shared.FinishNow(), Finish())],
        fixes=[] if state.over else turn_buttons(setup, (player for player in players if player != state.turn)),
    ).with_outcome(rules.outcome(state))


def announce(before: rules.State, event: rules.Event, after: rules.State) -> Message:
    if isinstance(event, rules.Roll):
        return _called(event.dice)
    said = announce_correction(event, after.setup)
    if isinstance(event, rules.Points | rules.Next):
        player = event.player if isinstance(event, rules.Points) and event.player is not None else before.turn
        was, now = (rules.scores(state)[player] for state in (before, after))
        said = messages.Scores(after.setup.players[player], now - was, now)
    return sentences(said, view(after).prompt)


def look(table: Mapping[str, Any], hand: Sequence[None] = ()) -> DiceLook:
    dice = parse(table.get("dice", ()), rules.Dice)
    return DiceLook(table=Throw(list(dice)), description=_called(dice), summary=_called(dice))


def read_hand(hand: object) -> tuple[None, ...]:
    return ()


def hand_after(hand: tuple[None, ...], seat: int, before: object, event: object, after: object) -> tuple[None, ...]:
    return ()


def _parts(state: rules.State, player: int) -> list[ScorePart]:
    return [ScorePart(messages.Round(at), points) for at, row in enumerate(state.rounds, 1) if (points := row[player])]


def _called(dice: tuple[int, ...]) -> Message:
    total = shared.DiceTotal(sum(dice)) if len(dice) > 1 else None
    return sentences(messages.Rolled(dice), total) if dice else shared.NoThrow()
