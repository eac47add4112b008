"""Cards that lie before their owners, round a discard pile. The cards themselves show how one picture lies on the next.

Places are kept on a map of the table in card widths, so that a photo from any side finds them again.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from companion.games.refereeing.layouts import ANY, CARD, DISCARD, DRAWN, LID, Areas, Look, Place
from companion.tracking.observation import Observation
from companion.tracking.places.aligned import DOUBTFUL_THING, PLAIN_THING, Aligned, Found, is_unchanged, new_place
from companion.tracking.places.registration import flattening, project, similarity
from companion.tracking.seats import Seats, apart
from companion.vision.arrays import Array
from companion.vision.geometry import scaling, size_of
from companion.vision.reading import Piece
from companion.vision.teaching.labels import UNKNOWN

# In card widths between two middles:
STACKED = 0.6  # one card lies on the other, or has only been straightened
SIDE_BY_SIDE = 1.8  # they are neighbours in an area
BESIDE_THE_PILE = 1.9  # from the draw pile, within which the first discard is looked for
MIDDLE, WIDE_MIDDLE = 0.3, 0.55  # of the way to the picture's rim: where a discard pile may lie, and a draw pile
STRANGE = 0.75  # confidence
FACING = 0.35  # the cosine between a card's length and its way from the middle, below which it faces no seat
AREA_SPREAD = 40.0  # degrees round its seat
OTHER_AREA, MISSING = 10.0, 6.0  # nats at the most
NEAREST_SEAT = 180.0  # degrees: with nothing else to go by, the first player sits at the bottom of the picture


@dataclass(frozen=True, eq=False)
class _Lying:
    corners: Array  # on the map
    found: Found

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))


class InAreas(Aligned):
    kinds = (CARD, LID)

    def __init__(self, layout: Areas, now: Observation, earlier: Aligned | None, known: Look, players: int) -> None:
        super().__init__(now)
        assert earlier is None or isinstance(earlier, InAreas)
        self._layout, self._known, self._players = layout, known, players
        self.lying: dict[Place, _Lying] = dict(earlier.lying) if earlier else {}  # when last seen
        self.top: _Lying | None = earlier.top if earlier else None
        self.discards: list[str] = list(earlier.discards) if earlier else []  # from the bottom up
        self.seats: Seats = earlier.seats if earlier else Seats.unknown(players)  # of the areas, on the map
        surest = {piece.label if layout.set_of(piece.label) else piece: piece for piece in _faces(now)}
        self._backs = now.reading.of_kind("back") or _strange_back(now)
        faces = [p for p in surest.values() if p not in self._backs]  # a deck has one of each, but for its action cards
        self.to_map: Array = self._registered(faces, earlier)
        read = {piece: project(self.to_map, piece.outline) for piece in faces}
        self.backs: list[Array] = [project(self.to_map, back.outline) for back in self._backs]
        self.backs = self.backs or (earlier.backs if earlier else [])
        self.middle: Array = self._middle(earlier)
        if earlier is None:  # after a restart, the game's cards show whose each area is
            theirs = (piece for piece in faces if isinstance(known.get((CARD, piece.label)), int))
            self.lying = {(CARD, piece.label): _Lying(read[piece], Found.of(piece, None)) for piece in theirs}
        self._learn_seats()
        pile = [piece for piece in faces if self._is_on_pile(piece, read[piece])]
        self._follow_pile({piece: read[piece] for piece in pile}, earlier)
        cards = {piece: corners for piece, corners in read.items() if piece not in pile and layout.set_of(piece.label)}
        self._shown = {piece.label for piece in pile}
        self._follow_cards(cards, earlier)
        for piece in faces:
            if piece.label == layout.lid and piece not in pile:
                self._follow_lid(piece, read[piece])

    def outline(self, place: Place) -> Array | None:
        return self._in_picture(self.lying[place].corners) if place in self.lying else None

    def outline_before(self, place: Place, earlier: Aligned) -> Array | None:
        assert isinstance(earlier, InAreas)
        mapped = place in self.lying and earlier.lying  # with no cards to go by, the pictures are taken to be alike
        return earlier._in_picture(self.lying[place].corners) if mapped else np.zeros((1, 2))

    def absence(self, place: Place) -> float | None:
        if place[1] in self._shown:
            return None
        lids = (self.lying[lid].centre for lid in self.found if lid[0] == LID)
        covered = place in self.lying and any(math.dist(self.lying[place].centre, lid) < 2 * STACKED for lid in lids)
        return 0.0 if covered or self.observation.player not in (None, self._known.get(place)) else MISSING

    def would_show(self, place: Place) -> bool:
        owner = self._known.get(place) if place[0] == CARD else place[1]
        return self.complete and (bool(self._shown) or any(found.value == owner for found in self.found.values()))

    def in_hand(self, place: Place) -> bool:
        outline = self.outline(place)
        return self.observation.arm_may_leave and outline is not None and bool(self.observation.reached(outline))

    def _in_picture(self, corners: Array) -> Array:
        return project(np.linalg.inv(self.to_map), corners)

    def _registered(self, faces: list[Piece], earlier: "InAreas | None") -> Array:
        """The view under which most cards lie where they lay. Each card proposes one, by its place and its turn."""
        now, flat = self.observation, flattening(self.observation.reading)
        widths = [_width(project(flat, piece.outline)) for piece in (*faces, *self._backs)]
        flat = scaling(1 / float(np.median(widths))) @ flat if widths else flat
        remembered = {place[1]: card.corners for place, card in self.lying.items() if place[0] == CARD}
        remembered |= {self.discards[-1]: self.top.corners} if self.top and self.discards else {}
        pairs = [(piece.outline, remembered[piece.label]) for piece in faces if piece.label in remembered]
        views = [similarity(project(flat, outline), corners) @ flat for outline, corners in pairs]
        if earlier is None or not (earlier.lying or earlier.top):
            return flat
        backs = [np.roll(back.outline, turn, axis=0) for back in self._backs for turn in range(4)]
        views += [similarity(project(flat, back), old) @ flat for back in backs for old in earlier.backs if not pairs]
        if now.lies_over(earlier.observation) or now.carried is not None or not views:
            views.insert(0, earlier.to_map if now.carried is None else earlier.to_map @ np.linalg.inv(now.carried))

        def staying(view: Array) -> list[tuple[Array, Array]]:
            return [pair for pair in pairs if math.dist(project(view, pair[0]).mean(0), pair[1].mean(0)) < 1]

        def fit(view: Array) -> float:
            """With arms about, it takes more than a few cards that have moved alike to show that the camera has."""
            others = [*earlier.backs, *([earlier.top.corners] if earlier.top else [])]
            middles = [project(view, piece.centre)[0] for piece in now.reading.pieces]
            piles = sum(any(math.dist(at, pile.mean(axis=0)) < STACKED for at in middles) for pile in others)
            return len(staying(view)) + piles / 2 + 2 * (view is earlier.to_map and bool(now.visits))

        view = max(views, key=fit)
        if len(stayed := staying(view)) < 2 or (view is earlier.to_map and len(stayed) < 4):
            return view
        old, new = (np.array(side) for side in zip(*stayed, strict=True))
        return similarity(project(view, old), new) @ view

    def _middle(self, earlier: "InAreas | None") -> Array:
        """Of the table, on the map: by its piles, or else by the first picture."""
        now = self.observation
        backs = [back for back in self._backs if _outwards(back, now) < WIDE_MIDDLE]
        middle = project(self.to_map, np.array(now.picture.shape[1::-1]) / 2)[0]
        middle = earlier.middle if earlier and (earlier.lying or earlier.top) else middle
        piles = [project(self.to_map, back.centre)[0] for back in backs]
        self._draw_pile = min(piles, key=lambda pile: math.dist(pile, middle), default=None)
        return self.top.centre if self.top else middle if self._draw_pile is None else self._draw_pile

    def _learn_seats(self) -> None:
        """From the game's word on whose the cards are, so that a correction carries over to the next card."""
        arms: list[tuple[float, ...]] = [()] * self._players
        for place, card in self.lying.items():
            if place[0] == CARD and isinstance(owner := self._known.get(place), int):
                arms[owner] += (self._bearing(card.corners),)
        fresh = Seats(tuple(arms))
        taken = [seat for player in range(self._players) if (seat := fresh.seat(player)) is not None]
        kept = [
            tuple(arm for arm in old if all(apart(arm, seat) > AREA_SPREAD for seat in taken))
            for old in self.seats.arms
        ]
        self.seats = Seats(tuple(new or old for new, old in zip(arms, kept, strict=True)))

    def _bearing(self, corners: Array) -> float:
        """Of the seat that a card lies before. An area is wide, so the way that it faces says more than its place."""
        away, length = corners.mean(axis=0) - self.middle, corners[3] - corners[0] + corners[2] - corners[1]
        facing = away @ length / (np.linalg.norm(away) * np.linalg.norm(length) or 1)
        east, south = length * facing if abs(facing) > FACING else away
        return math.degrees(math.atan2(east, -south)) % 360

    def _is_on_pile(self, piece: Piece, corners: Array) -> bool:
        centre, was = corners.mean(axis=0), self.lying.get((CARD, piece.label))
        if self.observation.player is not None or (was and self.top and math.dist(centre, was.centre) < STACKED):
            return False
        if self.top:
            return math.dist(centre, self.top.centre) < 2 * STACKED
        if piece.doubt:  # too little to say where the pile is
            return False
        if self._draw_pile is not None:
            return math.dist(centre, self._draw_pile) < BESIDE_THE_PILE
        others = [other for other in self.observation.reading.of_kind("card") if other is not piece]
        alone = all(math.dist(centre, project(self.to_map, other.centre)[0]) > 2 * STACKED for other in others)
        return alone and _outwards(piece, self.observation) < MIDDLE

    def _follow_pile(self, pile: dict[Piece, Array], earlier: "InAreas | None") -> None:
        now, labels = self.observation, [piece.label for piece in pile]
        new = [piece for piece in pile if piece.label not in self.discards[-1:]]
        if earlier:  # one that still shows from under the top card has not come
            new = [p for p in new if not (p.doubt and is_unchanged(earlier.observation, now, p.outline))]
            new = [p for p in new if not (p.label in self.discards and self.discards[-1] in labels)]
            self.things = dict(earlier.things)
        outlines = [piece.outline for piece in new] or ([self._in_picture(self.top.corners)] if self.top else [])
        if any(now.covered(outline, size_of(outline) / 4) or not now.in_picture(outline) for outline in outlines):
            self.waiting = bool(new)
        elif new:
            piece = max(new, key=lambda piece: (piece.label not in self.discards, piece.confidence))
            uncovered = piece.label in self.discards and self._layout.set_of(piece.label)
            self.discards = [*self.discards[: self.discards.index(piece.label) if uncovered else None], piece.label]
            found = replace(Found.of(piece, piece.label), weight=DOUBTFUL_THING if piece.doubt else PLAIN_THING)
            self.top = _Lying(pile[piece], found)
            self.things = {new_place(DRAWN if uncovered else DISCARD): found} if earlier else {}
            self.middle = self.top.centre
        elif self.discards and not pile and self.complete and now.player is None:
            emptied = earlier and not is_unchanged(earlier.observation, now, outlines[0])
            if emptied:
                self.discards, self.things = [], {new_place(DRAWN): Found(True, outlines[0], weight=DOUBTFUL_THING)}

    def _follow_cards(self, cards: dict[Piece, Array], earlier: "InAreas | None") -> None:
        stacks = [place for place in (earlier.found if earlier else ()) if self._known.get(place) == ANY]
        was, read = dict(self.lying), {(CARD, piece.label): piece for piece in cards}
        slid = {p: cards[piece].mean(axis=0) - was[p].centre for p, piece in read.items() if p in was}
        stayed = {place for place, by in slid.items() if np.hypot(*by) < STACKED}
        owners = {place: owner for place in stayed if isinstance(owner := self._known.get(place), int)}
        seats = self.seats if any(self.seats.arms) or earlier else self.seats.learnt(0, NEAREST_SEAT)
        for place, piece in read.items():
            corners, found = cards[piece], Found.of(piece, None)
            if place in stayed and self.observation.player is None:
                old, owner = was[place].found, owners.get(place)
                unsettled = old.rivals.get(owner, 0.0) > OTHER_AREA / 2 or owner is None  # the game has it elsewhere
                found = replace(found, value=old.value, rivals=old.rivals) if unsettled else replace(found, value=owner)
                found = replace(found, moved=old.moved and earlier is not None and earlier.observation.arm_in_view)
            else:
                near = {math.dist(corners.mean(axis=0), was[other].centre): other for other in was if other != place}
                beside = [owners[near[gap]] for gap in sorted(near) if gap < SIDE_BY_SIDE and near[gap] in owners]
                costs = self._owner_costs(seats, corners, next(iter(beside), None))
                beneath = next((near[gap] for gap in near if gap < STACKED and near[gap] in stacks), None)
                found = replace(
                    found, value=min(costs, key=costs.__getitem__), rivals=costs, moved=True, beneath=beneath
                )
            self.found[place], self.lying[place] = found, _Lying(corners, found)
            self.discards = [label for label in self.discards if label != piece.label]
        for place in was.keys() - read.keys():
            neighbours = [p for p in slid.keys() - stayed if math.dist(was[p].centre, was[place].centre) < SIDE_BY_SIDE]
            if place not in self._known or (place[0] == CARD and not isinstance(self._known[place], int)):
                del self.lying[place]
            elif neighbours and self.found[neighbours[0]].value == self._known[place]:  # it may have slid with them
                self.lying[place] = replace(was[place], corners=was[place].corners + slid[neighbours[0]])

    def _owner_costs(self, seats: Seats, corners: Array, beside: int | None) -> dict[object, float]:
        owner = beside if self.observation.player is None else self.observation.player
        if owner is not None or not any(seats.arms):
            return {player: OTHER_AREA * (owner not in (None, player)) for player in range(self._players)}
        costs = [(apart(self._bearing(corners), seat) / AREA_SPREAD) ** 2 for seat in seats.expected]
        return {player: min(cost - min(costs), OTHER_AREA) for player, cost in enumerate(costs)}

    def _follow_lid(self, piece: Piece, corners: Array) -> None:
        gaps = {place: math.dist(corners.mean(axis=0), card.centre) for place, card in self.lying.items()}
        place = next((lid for lid, gap in gaps.items() if lid[0] == LID and gap < STACKED), None)
        cards = [card for card in gaps if card[0] == CARD and gaps[card] < SIDE_BY_SIDE]
        if place is None and (card := min(cards, key=gaps.__getitem__, default=None)):
            owner = self._known.get(card, self.lying[card].found.value)
            place = (LID, owner, self._layout.set_of(card[1])) if isinstance(owner, int) else None
        if place:
            self.found[place] = Found.of(piece, True)
            self.lying[place] = _Lying(corners, self.found[place])


def _faces(now: Observation) -> list[Piece]:
    """In a deck that was never taught, a match is only a likeness."""
    cards = now.reading.of_kind("card")
    untaught = len(cards) > 2 * max(sum(not card.doubt for card in cards), 1) + 1
    return [] if untaught else sorted((c for c in cards if c.label != UNKNOWN), key=lambda card: card.confidence)


def _strange_back(now: Observation) -> list[Piece]:
    """A draw pile whose back was never taught is read as a card that is like none, in the middle of the table."""
    strange = [
        card for card in now.reading.of_kind("card") if card.confidence < STRANGE and _outwards(card, now) < MIDDLE
    ]
    return sorted(strange, key=lambda card: _outwards(card, now))[:1]


def _width(corners: Array) -> float:
    return min(math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2]))


def _outwards(piece: Piece, now: Observation) -> float:
    """From 0 in the middle of the picture to 1 at its rim."""
    return float(np.abs(piece.centre / now.picture.shape[1::-1] * 2 - 1).max())
