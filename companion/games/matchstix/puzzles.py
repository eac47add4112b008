"""Make a pattern in so many actions, where no fewer would do."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from companion.games.common.events import parse
from companion.games.engine import Json
from companion.games.interface.hints import GridMark, Hint
from companion.games.interface.puzzles import Attempt
from companion.games.matchstix.hints import marks_of
from companion.games.matchstix.messages import challenges
from companion.games.matchstix.rules import atlas, events
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Action, Layout, sticks_json
from companion.games.matchstix.view.words import describe_action, describe_layout
from companion.words.message import Message, sentences

LEVELS = range(1, 5)
SIZES = (4, 5, 6)  # sticks
LONGEST_SIDE = 4  # sticks, so that it fits in front of a child
NUDGES: dict[str, Message] = {
    "add": challenges.AddAStick(),
    "remove": challenges.RemoveAStick(),
    "pivot": challenges.PivotAStick(),
    "move": challenges.MoveAStick(),
}


def make(level: int, seed: int) -> Json:
    rng = Random(f"{level} {seed}")
    shapes = sorted(sticks.pattern(shape) for size in SIZES for shape in atlas.shapes(size))
    shapes = [shape for shape in shapes if max(map(max, shape)) <= LONGEST_SIDE]
    while True:
        card = frozenset(shapes[int(rng.random() * len(shapes))])  # only `random` is the same in every Python
        if starts := [shape for shape in shapes if atlas.distance(frozenset(shape), card) == level]:
            start = starts[int(rng.random() * len(starts))]
            return {"sticks": sticks_json(start), "cards": [{"sticks": sticks_json(card)}]}


def describe(puzzle: Json) -> list[Message]:
    start, card = _layout(puzzle), _layout(puzzle["cards"][0])
    goal = challenges.MakeThis(_away(start, card))
    return [describe_layout(start), sentences(goal, describe_layout(card))]


def begin(level: int, seed: int) -> Attempt:
    puzzle = make(level, seed)
    card = ";".join(",".join(map(str, stick)) for stick in sorted(_layout(puzzle["cards"][0])))
    return Attempt(puzzle, challenges.SetUp(), pieces=(f"card::{card}",))


def follow(attempt: Attempt, table: Json) -> Attempt:
    start, card, now = _layout(attempt.puzzle), _layout(attempt.puzzle["cards"][0]), _layout(table)
    level = _away(start, card)
    attempt = replace(attempt, differences=())
    if sticks.matches(now, start):
        words: Message = challenges.Ready(level)
        return replace(attempt, stage="solving", words=words, tables=(table,), hint=_hint(now, card))
    if not now:
        return attempt
    if attempt.stage != "solving":
        fit = sticks.closest_fit(now, start)
        marks = [GridMark(stick, "lift") for stick in now - fit] + [GridMark(stick, "lay") for stick in fit - now]
        steps = [Action(stick, None) for stick in sorted(now - fit)] + [Action(None, s) for s in sorted(fit - now)]
        words = sentences(challenges.NotYet(), *(describe_action(action, now) for action in steps))
        return replace(attempt, words=words, differences=tuple(marks))
    tables = _way(attempt.tables, table)
    made = sum(_away(_layout(one), _layout(other)) for one, other in pairwise(tables))
    left, attempt = _away(now, card), replace(attempt, tables=tables, hint=_hint(now, card))
    if not left and made == level:
        return replace(attempt, stage="solved", words=challenges.Solved(level))
    if not left:
        words = challenges.TooManyActions(made, level)
        return replace(attempt, stage="setting", words=words)
    if made + left > level:
        return attempt.with_words(challenges.LongerWay())
    return attempt.with_words(challenges.ActionsToGo(left))


def _way(tables: tuple[Json, ...], table: Json) -> tuple[Json, ...]:
    """A shape that was there before is a step back, and a stick that left and came again was only being moved."""
    layouts, now = list(map(_layout, tables)), _layout(table)
    before = next((at for at, layout in enumerate(layouts) if sticks.matches(layout, now)), len(layouts))
    in_hand = before > 1 and len(layouts[before - 1]) < len(now) and _away(layouts[before - 2], now) == 1
    return (*tables[: before - in_hand], table)


def _hint(layout: Layout, card: Layout) -> Hint:
    action = min(sticks.actions(layout), key=lambda action: _away(action.after(layout), card))
    return Hint(NUDGES[action.kind], describe_action(action, layout), marks=marks_of([action]))


def _layout(table: Json) -> Layout:
    return events.read_sticks(parse(table["sticks"], tuple[events.Ends, ...]))


def _away(layout: Layout, card: Layout) -> int:
    return atlas.distance(layout, card) or 0
