"""Make a pattern in so many actions, where no fewer would do."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from companion.games.common.events import parse
from companion.games.common.wording import some
from companion.games.engine import Json
from companion.games.interface.hints import Hint
from companion.games.interface.puzzles import Attempt
from companion.games.matchstix.hints import marks_of
from companion.games.matchstix.rules import atlas, events
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Layout, sticks_json
from companion.games.matchstix.view.words import describe_action, describe_layout

LEVELS = range(1, 5)
SIZES = (4, 5, 6)  # sticks
LONGEST_SIDE = 4  # sticks, so that it fits in front of a child


def make(level: int, seed: int) -> Json:
    rng = Random(f"{level} {seed}")
    shapes = sorted(sticks.pattern(shape) for size in SIZES for shape in atlas.shapes(size))
    shapes = [shape for shape in shapes if max(map(max, shape)) <= LONGEST_SIDE]
    while True:
        card = frozenset(shapes[int(rng.random() * len(shapes))])  # only `random` is the same in every Python
        if starts := [shape for shape in shapes if atlas.distance(frozenset(shape), card) == level]:
            start = starts[int(rng.random() * len(starts))]
            return {"sticks": sticks_json(start), "cards": [{"sticks": sticks_json(card)}]}


def describe(puzzle: Json) -> str:
    start, card = _layout(puzzle), _layout(puzzle["cards"][0])
    goal = f"Make this one in {some(_away(start, card), 'action')}."
    return f"{describe_layout(start)}\n{goal} {describe_layout(card)}"


def begin(level: int, seed: int) -> Attempt:
    puzzle = make(level, seed)
    card = ";".join(",".join(map(str, stick)) for stick in sorted(_layout(puzzle["cards"][0])))
    return Attempt(puzzle, "Lay the sticks as in the drawing, with any others at the side.", pieces=(f"card::{card}",))


def follow(attempt: Attempt, table: Json) -> Attempt:
    start, card, now = _layout(attempt.puzzle), _layout(attempt.puzzle["cards"][0]), _layout(table)
    level = _away(start, card)
    if sticks.matches(now, start):
        words = f"Ready! Make the shape on the card in {some(level, 'action')}."
        return replace(attempt, stage="solving", words=words, tables=(table,), hint=_hint(now, card))
    if attempt.stage != "solving" or not now:
        return attempt
    tables = _way(attempt.tables, table)
    made = sum(_away(_layout(one), _layout(other)) for one, other in pairwise(tables))
    left, attempt = _away(now, card), replace(attempt, tables=tables, hint=_hint(now, card))
    if not left and made == level:
        return replace(attempt, stage="solved", words=f"You did it, in {some(level, 'action')}!")
    if not left:
        words = f"That is the shape, in {made} actions. Lay the sticks as they began, and try it in {level}."
        return replace(attempt, stage="setting", words=words)
    if made + left > level:
        return attempt.saying("That way is longer. Put the stick back, and try another.")
    return attempt.saying(f"Good! {some(left, 'action')} to go.")


def _way(tables: tuple[Json, ...], table: Json) -> tuple[Json, ...]:
    """A shape that was there before is a step back, and a stick that left and came again was only being moved."""
    layouts, now = list(map(_layout, tables)), _layout(table)
    before = next((at for at, layout in enumerate(layouts) if sticks.matches(layout, now)), len(layouts))
    in_hand = before > 1 and len(layouts[before - 1]) < len(now) and _away(layouts[before - 2], now) == 1
    return (*tables[: before - in_hand], table)


def _hint(layout: Layout, card: Layout) -> Hint:
    action = min(sticks.actions(layout), key=lambda action: _away(action.after(layout), card))
    return Hint(f"{action.kind.capitalize()} a stick.", describe_action(action, layout), marks=marks_of([action]))


def _layout(table: Json) -> Layout:
    return events.read_sticks(parse(table["sticks"], tuple[events.Ends, ...]))


def _away(layout: Layout, card: Layout) -> int:
    return atlas.distance(layout, card) or 0
