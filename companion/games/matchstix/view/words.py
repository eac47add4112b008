"""Layouts, actions and near misses in words, for a listener before whom the grid lies `turned` by quarters."""

from companion.games.grid import turn_cell
from companion.games.matchstix.messages import narration
from companion.games.matchstix.rules.layout import Action, Layout, Stick, between, closest_fit, is_upright, matches
from companion.words.message import NOTHING, Message


def describe_layout(layout: Layout, turned: int = 0) -> Message:
    layout = frozenset(_as_seen(stick, turned) for stick in layout)
    if not layout:
        return narration.NoSticks()
    places = tuple(describe_stick(stick, layout) for stick in sorted(layout, key=lambda stick: (stick[1], stick[0])))
    return narration.Shape(len(layout), places)


def describe_stick(stick: Stick, layout: Layout) -> Message:
    """By one of its ends that lies within the layout's outline."""
    left, top = min(other[0] for other in layout), min(other[1] for other in layout)
    if stick[0] < left or stick[1] < top:
        return (narration.RunsUp if is_upright(stick) else narration.RunsLeft)(stick[3] - top + 1, stick[2] - left + 1)
    return (narration.RunsDown if is_upright(stick) else narration.RunsRight)(stick[1] - top + 1, stick[0] - left + 1)


def describe_action(action: Action, layout: Layout, turned: int = 0) -> Message:
    seen = frozenset(_as_seen(stick, turned) for stick in layout)
    lift, lay = (
        describe_stick(_as_seen(stick, turned), seen) if stick else NOTHING for stick in (action.lift, action.lay)
    )
    if action.kind == "add":
        return narration.AddStick(lay)
    if action.kind == "remove":
        return narration.RemoveStick(lift)
    return narration.PivotStick(lift, lay) if action.kind == "pivot" else narration.MoveStick(lift, lay)


def describe_miss(layout: Layout, card: Layout, mirror: bool) -> Message:
    """Why a card doesn't match."""
    if matches(layout, card, mirror=True):
        return narration.MirrorImage()
    if len(card) != len(layout):
        return narration.OtherSize(len(card), len(layout))
    wrong = len(layout - closest_fit(layout, card, mirror))
    return narration.SticksElsewhere(wrong)


def _as_seen(stick: Stick, turned: int) -> Stick:
    return between(turn_cell(stick[:2], turned), turn_cell(stick[2:], turned))
