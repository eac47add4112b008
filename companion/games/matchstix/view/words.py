"""Layouts, actions and near misses in words."""

from companion.games.common.wording import listed, some
from companion.games.matchstix.rules.layout import Action, Layout, Stick, closest_fit, is_upright, matches

PAST = {"add": "added", "remove": "removed", "pivot": "pivoted", "move": "moved"}


def describe_layout(layout: Layout) -> str:
    if not layout:
        return "There are no sticks in the shape."
    places = listed(describe_stick(stick, layout) for stick in sorted(layout, key=lambda stick: (stick[1], stick[0])))
    return f"The shape has {some(len(layout), 'stick')}. Counting joints from its top left: {places}."


def describe_stick(stick: Stick, layout: Layout) -> str:
    """By one of its ends that lies within the layout's outline."""
    left, top = min(other[0] for other in layout), min(other[1] for other in layout)
    x, y, way = stick[0], stick[1], "down" if is_upright(stick) else "right"
    if x < left or y < top:
        x, y, way = stick[2], stick[3], "up" if is_upright(stick) else "left"
    return f"{way} from row {y - top + 1}, joint {x - left + 1}"


def describe_action(action: Action, layout: Layout) -> str:
    lift, lay = (describe_stick(stick, layout) if stick else "" for stick in (action.lift, action.lay))
    if action.kind == "add":
        return f"Add a stick that runs {lay}."
    if action.kind == "remove":
        return f"Remove the stick that runs {lift}."
    return f"{action.kind.capitalize()} the stick that runs {lift}, so that it runs {lay}."


def describe_miss(layout: Layout, card: Layout, mirror: bool) -> str:
    """Why a card doesn't match."""
    if matches(layout, card, mirror=True):
        return "It is the mirror image."
    if len(card) != len(layout):
        return f"The card has {some(len(card), 'stick')}, and the shape has {len(layout)}."
    wrong = len(layout - closest_fit(layout, card, mirror))
    return f"{some(wrong, 'stick is', 'sticks are')} in a different place."
