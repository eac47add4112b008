"""An observation as evidence about places: what each may hold, whether it is hidden, and whether it was touched."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from companion.games.refereeing import layouts
from companion.games.refereeing.layouts import ANY, Layout, Look, Place
from companion.tracking.observation import Observation
from companion.tracking.places import sticks
from companion.tracking.places.aligned import Aligned, Found, is_unchanged
from companion.tracking.places.areas import InAreas
from companion.tracking.places.grids import OnGrids
from companion.tracking.places.markers import Touching
from companion.tracking.places.registration import still_shows
from companion.tracking.places.shown import FaceUp
from companion.tracking.places.stacks import Tops
from companion.tracking.places.throws import Dice
from companion.vision.arrays import Array
from companion.vision.geometry import scaled, size_of
from companion.vision.networks.fitted import log_odds

HAND_ROOM = 0.5  # of a piece, round a change, that must be clear of arms: it may still be between the fingers
GUESS = 2.0  # nats for giving up a doubtful reading
MISPLACED = 0.35  # the least chance that a piece lies where it was read, however disorderly the reading
EMPTY = Found(None, None)


@dataclass(frozen=True, eq=False)
class Evidence:
    found: Found
    weight: float = 0.0  # nats for believing that something else lies there
    seen_in: Observation | None = None  # the last in which it was not hidden
    hidden: bool = False
    since: float = -math.inf  # the time of the last picture that showed it otherwise
    odd: bool = False  # it is read otherwise, though the picture is as it was
    revision: float = math.inf  # nats for believing that it lay so all along

    @property
    def value(self) -> Hashable:
        return self.found.value

    def cost(self, value: Hashable) -> float:
        if self.hidden or value in (ANY, self.value):
            return 0.0
        another = self.found.doubted and value is not None  # that something lies there is surer than what it is
        return min(self.found.rivals.get(value, self.weight / (1 + another)), self.weight)


class Sight:
    """One alignment of an observation with the game's places. `earlier` is the last that was explained."""

    def __init__(self, parts: Sequence[Aligned], earlier: "Sight | None", known: Look) -> None:
        self.parts, self.observation = parts, parts[0].observation
        self.opening, self._earlier = earlier is None, earlier
        self.cost, self.grids = sum(part.cost for part in parts), parts[0].grids
        self.waiting = self.busy = False  # for a hand to go; with something changed under it
        self._held: set[Hashable] = set()
        self.evidence: dict[Place, Evidence] = {}
        was: dict[Place, Hashable] = dict(known)
        if earlier:
            was |= {place: evidence.value for place, evidence in earlier.evidence.items()}
            earlier._earlier = None  # or each would keep all the pictures before it
        places = {*parts[0].found, *known, *(place for place, value in was.items() if value is not None)}
        for place in places:
            self._hold(place, was.get(place))
        self.evidence = {place: self._weighed(place) for place in sorted(places, key=repr)}

    @property
    def things(self) -> dict[Place, Found]:
        return {place: found for part in self.parts for place, found in part.things.items()}

    def at(self, place: Place) -> Evidence:
        if place not in self.evidence:
            self.evidence[place] = self._weighed(place)
        return self.evidence[place]

    def outline(self, place: Place) -> Array | None:
        found = self.parts[0].found.get(place) or self.things.get(place)
        return found.outline if found else self.parts[0].outline(place)

    def is_at_the_edge(self, place: Place) -> bool:
        outline = self.outline(place)
        return outline is not None and not self.observation.in_picture(scaled(outline, 3))

    def _hold(self, place: Place, was: Hashable) -> None:
        """Nothing is decided about a change that a hand may still be making."""
        now, part, outline = self.observation, self.parts[0], self.outline(place)
        value = part.found.get(place, EMPTY).value
        if value == was or outline is None or not now.arm_in_view:
            return
        covered, near = now.covered(outline), now.covered(outline, HAND_ROOM * size_of(outline))
        if (near and now.arm_may_leave) or (covered and value is not None) or (value is None and part.in_hand(place)):
            self._held.add(part.group(place))
            self.waiting, self.busy = True, self.busy or not covered or value is not None

    def _weighed(self, place: Place) -> Evidence:
        now, part, priors = self.observation, self.parts[0], self.observation.priors
        old = self._earlier.evidence.get(place) if self._earlier else None
        found, outline = part.found.get(place), self.outline(place)
        absence = None if found else part.absence(place)
        if found and found.weight is not None:
            return Evidence(found, found.weight, now, hidden=part.group(place) in self._held)
        if (
            part.group(place) in self._held
            or absence == 0
            or (not found and self._is_out_of_sight(place, now, outline))
        ):
            return replace(old or Evidence(EMPTY), hidden=True)
        found, was = found or Found(None, outline), old.value if old else None
        placed = 1 if priors.watched else max(part.in_order, MISPLACED)  # a photo has no pixels to check that by
        most = priors.sure if part.complete or found.value is not None else priors.unsure_absence
        weight = min(max(priors.even + priors.slope * float(log_odds(found.confidence * placed)), 0.5), most)
        if found.value == was or not self._earlier or outline is None:
            weight = max(weight, old.weight) if old and found.value == was else weight
            return Evidence(found, min(weight, absence or math.inf), now, revision=old.revision if old else math.inf)
        before = old.seen_in if old and old.seen_in else self._earlier.observation
        where = old.found.outline if old and found.value is None and old.found.outline is not None else outline
        unchanged, touched = is_unchanged(before, now, where), bool(now.reached(outline))
        if unchanged is False and found.value is None and still_shows(before.picture, now.picture, where):
            unchanged = True
        guessed = old is not None and old.found.doubted
        corrects = not found.doubted and (found.value is not None or now.reading.status == "ok")
        if unchanged and not (corrects and (guessed or was is None)):  # the picture outranks the reader
            return replace(old or Evidence(EMPTY, priors.unsure_absence, now), hidden=False)
        if unchanged is False and touched:
            weight = priors.sure if found.value is None else weight + priors.witnessed
        elif was is not None and now.lies_over(before) and not touched and not unchanged and now.visits:
            weight /= 2  # no arm has been there, so it may be the same piece in another light
        revision = math.inf
        if not touched or (unchanged and guessed):
            missed = was is None and before.reading.status == "unsure"
            revision = GUESS if guessed else priors.revision if unchanged or missed else revision
        if self._earlier.opening and was is None and not touched:  # the first picture may not have shown it
            then = part.outline_before(place, self._earlier.parts[0])
            revision = 1.0 if then is None else 0.0 if self._is_out_of_sight(place, before, then) else revision
        since = before.time if unchanged is False and not before.covered(outline, size_of(outline)) else -math.inf
        return Evidence(
            found, min(weight, absence or math.inf), now, since=since, odd=bool(unchanged), revision=revision
        )

    def _is_out_of_sight(self, place: Place, observation: Observation, outline: Array | None) -> bool:
        if outline is None:
            return not self.parts[0].would_show(place)
        return not observation.in_picture(outline) or observation.covered(outline)


def sights(
    wanted: Sequence[Layout], now: Observation, earlier: Sight | None, known: Look, players: int, opening: bool = False
) -> Iterator[Sight]:
    """Each likely alignment. At the `opening`, what is `known` is only what a game begins with."""
    before: Sequence[Aligned | None] = earlier.parts if earlier else [None] * len(wanted)
    match wanted[0]:
        case layouts.Grid() as grid:
            ways: list[Aligned] = [OnGrids(grid, now, before[0], known)]
        case layouts.Sticks() as edges:
            ways = sticks.ways(edges, now, before[0], known, opening)
        case layouts.Areas() as areas:
            ways = [InAreas(areas, now, before[0], known, players)]
        case _:
            ways = [_things(wanted[0], Aligned(now), before[0], known)]
    for first in ways:
        sight = Sight([first], earlier, known)
        # A thing is judged against the pieces, so it waits while they do.
        rest = zip(wanted[1:], before[1:], strict=True)
        others = [old if old and sight.busy else _things(layout, first, old, known) for layout, old in rest]
        sight.parts = [first, *others]
        sight.waiting |= any(part.waiting for part in sight.parts)
        yield sight


def _things(layout: Layout, pieces: Aligned, earlier: Aligned | None, known: Look) -> Aligned:
    match layout:
        case layouts.Stacks():
            return Tops(pieces, earlier)
        case layouts.Throws():
            return Dice(pieces.observation, earlier, pieces.carry if isinstance(pieces, OnGrids) else None)
        case layouts.Shown():
            return FaceUp(layout, pieces, earlier)
        case layouts.Markers():
            return Touching(pieces, earlier, known)
    raise TypeError(f"{layout} must be a game's first layout")
