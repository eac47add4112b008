"""The score pad's rules. A round has one entry for each player, in any order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any

from msgspec import Meta

from companion.games.common import events
from companion.games.common import messages as shared
from companion.games.common.events import DropCorrection, Finish, Move, Score, Turn, parse, seat
from companion.games.common.results import best, won_with
from companion.games.engine import Illegal, Json, Option, Outcome, Setup, put
from companion.games.other import messages

TITLE = messages.Title()
PLAYERS = range(1, 7)
OPTIONS: tuple[Option, ...] = (
    Option("title", messages.WhichTitle(), (("", TITLE),), always_ask=True, typed=True),
    Option(
        "wins", messages.WhoWins(), (("highest", messages.Highest()), ("lowest", messages.Lowest())), always_ask=True
    ),
)

Dice = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=100)]


class Points(Move, frozen=True):
    points: Annotated[int, Meta(gt=-1_000_000, lt=1_000_000)]
    player: int | None = None


class Next(Move, frozen=True):
    """The turn passes with no points."""


class Roll(Move, frozen=True):
    dice: Annotated[Dice, Meta(min_length=1)]


Event = Points | Next | Roll | Turn | Score | DropCorrection | Finish


@dataclass(frozen=True)
class State:
    setup: Setup
    rounds: tuple[tuple[int | None, ...], ...]  # the last is being played
    corrections: tuple[int, ...]
    turn: int = 0
    dice: tuple[int, ...] = ()  # the last throw of this turn
    over: bool = False


def start(setup: Setup) -> State:
    return State(setup, ((None,) * len(setup.players),), (0,) * len(setup.players))


def read_event(event: object) -> Event:
    return parse(event, Event)


def apply(state: State, event: Event | Mapping[str, Any]) -> State:
    match event := read_event(event):
        case events.Move() if state.over and not event.forced:
            raise Illegal(shared.Over(), "over")
        case Points(points, player):
            return _entered(state, seat(state.setup, player, state.turn), points)
        case Next():
            return _entered(state, state.turn, 0)
        case Roll(dice):
            return replace(state, dice=dice)
        case Turn(player):
            return replace(state, turn=seat(state.setup, player))
        case Score(player, score):
            by = score - scores(state)[seat(state.setup, player)]
            return replace(state, corrections=put(state.corrections, player, state.corrections[player] + by))
        case DropCorrection(player):
            return replace(state, corrections=put(state.corrections, seat(state.setup, player), 0))
    return replace(state, over=True)


def moves(state: State) -> list[Json]:
    return [] if state.over else [Next().to_json()]


def scores(state: State) -> list[int]:
    return [by + sum(row[player] or 0 for row in state.rounds) for player, by in enumerate(state.corrections)]


def wins_lowest(setup: Setup) -> bool:
    return setup.options["wins"] == "lowest"


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    winners = best(final := scores(state), wins_lowest(state.setup))
    return (
        won_with(state.setup, winners, final[winners[0]]) if final[1:] else Outcome((), shared.FinishedWith(final[0]))
    )


def lines(before: State, event: Event, after: State) -> list[Json]:
    return [{"player": before.turn} | event.to_json()] if isinstance(event, Points | Next | Roll) else []


def playout(setup: Setup, rng: Random) -> list[Event]:
    played: list[Event] = []
    for _ in range(4 * len(setup.players)):
        throw = Roll(tuple(sorted(rng.choices(range(1, 7), k=rng.randint(1, 3)))))
        played += [throw, Points(rng.randint(-5, 20)) if rng.random() < 0.8 else Next()]
    return [*played, Finish()]


def _entered(state: State, player: int, points: int) -> State:
    """A second entry for a player begins a new round. The turn goes to the next who has none in it."""
    blank, seats = (None,) * len(state.corrections), range(len(state.corrections))
    *rounds, row = state.rounds if state.rounds[-1][player] is None else (*state.rounds, blank)
    rounds += [row := put(row, player, points), *[blank] * (None not in row)]
    turn = min((one for one in seats if rounds[-1][one] is None), key=lambda one: (one - player - 1) % len(seats))
    return replace(state, rounds=tuple(rounds), turn=turn, dice=())
