"""A tile laid on its own colours, which two pictures of the pile show when they are laid over each other.

It changes no label. But no hand lays a tile exactly on the cells below, and its edges hide old seams and
cast new shadows, so the fine detail of four cells changes together while the rest of the pile's does not.
"""

from collections.abc import Collection

import cv2
import numpy as np

from companion.games.grid import Cell
from companion.games.refereeing.layouts import ANY, TOP, Place
from companion.tracking.places.aligned import Aligned, Found, new_place
from companion.tracking.places.registration import drift, square, unit
from companion.vision.arrays import Array, Picture

SIDE = 24  # pixels across a cell in the squared-up pictures
BORDER = 2  # cells of table kept round the pile
GRAIN_BLUR = 1.0  # pixels: calms noise and compression
LIGHT_BLUR = 13  # pixels: light varies over more than this
FLAT_DETAIL = 0.025  # of the brightness a pixel: added to a cell's own detail, so that noise on a blank one is small
IN_PLACE = 0.3  # cells: the reader's grid wanders by less than this over a pile that has not moved
# A cell's change is measured as the shift, in pixels, that would explain it.
QUIET_SHIFT = 0.22  # what noise and compression leave in a cell that nobody touched
REALIGNED = 0.6  # of that, the most that is left once a pile has really slid; a small one lines up with a new tile too
NEW_TILE_SHIFT = 0.3  # a tile that lies a third of a millimetre off the one below
STANDS_OUT = 2.2  # times the change in the rest of the pile
SHARPNESS = 10.0  # nats for a change e times what is wanted
NO_ARM_SHIFT = 0.6  # so plain that it needs no arm to vouch for it
SHADOW_ROOM = 3.0  # cells round a new tile that must be clear, as an arm's shadow changes the shading too
SAME_SIDE = 2.0  # cells by which the pile may lie elsewhere in a picture from about the same place
FEWEST_COMPARED = 4  # cells
WORTH_A_PHOTO = 3.0  # nats for a faint trace, since a photo is taken because something was played
NO_TRACE, PLAIN_TRACE = 3.0, 8.0  # nats at the most for a tile that does not show, and against one that does


class Tops(Aligned):
    def __init__(self, pile: Aligned, earlier: Aligned | None) -> None:
        super().__init__(now := pile.observation)
        assert earlier is None or isinstance(earlier, Tops)
        self.pile, self.labels = pile, {place[2:]: found.value for place, found in pile.found.items()}
        self.last: tuple[Place, Cell, Aligned] | None = earlier.last if earlier else None  # with the pile before it
        self.glimpsed: Found | None = None
        if not pile.grids or earlier is None or not earlier.pile.grids:
            self.pile, self.labels = (
                (pile, self.labels) if pile.grids or not earlier else (earlier.pile, earlier.labels)
            )
            return
        misread = {place[2:] for place, found in earlier.pile.found.items() if found.doubted} - self.labels.keys()
        new = [cell for cell, _ in self.labels.items() ^ earlier.labels.items() if cell not in misread]
        near = {(col + x, row + y) for col, row in new for x in range(-2, 3) for y in range(-2, 3)}
        comparison, whole = self._compared_with(earlier.pile), _hull(pile)
        spot, odds = comparison.likeliest_tile(near) if comparison else (None, -np.inf)
        blind = comparison is None or (comparison.moved and odds <= 0)
        if blind and not now.priors.watched:  # why else would another picture be taken of the same colours?
            self.things = {} if new else {new_place(TOP): Found(ANY, whole, weight=0.0)}
        elif odds <= 0 and earlier.glimpsed and near.intersection(footprint(earlier.glimpsed.value)):  # type: ignore[arg-type]
            self.things = {new_place(TOP): earlier.glimpsed}
        elif comparison is None or spot is None or odds <= 0:
            traceless = Found(ANY, whole, weight=0.0, doubt=min(-odds, NO_TRACE))
            self.things = {new_place(TOP): traceless} if now.reached(whole) else {}
        elif self._is_in_shadow(spot, odds):
            self.pile, self.labels, self.waiting = earlier.pile, earlier.labels, True
        else:
            self._add(spot, odds, comparison, earlier.pile)

    def _is_in_shadow(self, spot: Cell, odds: float) -> bool:
        """A plain trace is kept in mind meanwhile, since the arm may be about to lay the next tile over it."""
        now, grid = self.observation, self.pile.grids[0]
        outline = square(grid, spot, 2)
        shaded = now.arm_may_leave and now.covered(outline, SHADOW_ROOM * unit(grid, spot))
        gone = [arm.end for arm in now.reached(outline) if now.time - arm.end > 0.5]
        if shaded and gone and odds >= PLAIN_TRACE:
            self.glimpsed = Found(spot, outline, weight=PLAIN_TRACE / 2, until=max(gone))
        return shaded

    def _add(self, spot: Cell, odds: float, comparison: "Comparison", before: Aligned) -> None:
        now, outline, place = self.observation, square(self.pile.grids[0], spot, 2), new_place(TOP)
        plain = comparison.shift(spot) > NO_ARM_SHIFT and not comparison.moved
        if now.priors.watched and not (plain or now.reached(outline)):
            return
        if self.last and self.last[1] == spot:
            again = self._compared_with(self.last[2])
            if again and again.shift(spot) < comparison.shift(spot) / 2:  # it looks as it did before that tile came
                self.things, self.last = {place: Found(None, outline, weight=PLAIN_TRACE, undoes=self.last[0])}, None
                return
        odds += 0 if now.priors.watched or comparison.moved else WORTH_A_PHOTO
        self.things, self.last = {place: Found(spot, outline, weight=min(odds, PLAIN_TRACE))}, (place, spot, before)

    def _compared_with(self, before: Aligned) -> "Comparison | None":
        """None between pictures from two places: a pile with height never looks the same from both."""
        then, now = before.observation, self.observation
        both = [place[2:] for place in self.pile.found.keys() & before.found.keys()]
        if len(both) < FEWEST_COMPARED:
            return None
        away = drift(self.pile.grids[0], before.grids[0], both) / SAME_SIDE  # parallax grows with it
        if not now.lies_over(then) and (then.picture.shape != now.picture.shape or away > 1):
            return None
        comparison = Comparison(then.picture, before.grids[0], now.picture, self.pile.grids[0], both)
        comparison.caution = 1 + comparison.moved * (1 if now.lies_over(then) else away)
        return comparison


def _hull(pile: Aligned) -> Array:
    corners = np.vstack([found.outline for found in pile.found.values() if found.outline is not None])
    return np.asarray(cv2.convexHull(corners.astype(np.float32)).reshape(-1, 2))


def footprint(spot: Cell) -> list[Cell]:
    return [(spot[0] + right, spot[1] + down) for right in (0, 1) for down in (0, 1)]


class Comparison:
    """Each grid maps the state's cells to its picture. `cells` are those of the pile that both pictures show."""

    def __init__(self, before: Picture, grid_before: Array, now: Picture, grid_now: Array, cells: Collection[Cell]):
        self._cells = set(cells)
        self.caution = 1.0  # times as much evidence is wanted, when the pile or the camera has moved as well
        places = np.array(list(cells))
        self._origin = places.min(axis=0) - BORDER
        self._size = ((np.ptp(places, axis=0) + 1 + 2 * BORDER) * SIDE).tolist()
        self._pile = np.zeros(self._size[::-1], np.uint8)
        for cell in cells:
            self._pile[self._window(cell)] = 1
        self._before = self._squared(before, grid_before)
        # With a camera that stood still, the old grid is exact where two readings' grids would each be a little off.
        self.moved = before.shape != now.shape or drift(grid_now, grid_before, cells) > IN_PLACE
        if self.moved:
            self._measure(self._aligned(now, grid_now))
            return
        as_it_lay = self._squared(now, grid_before)
        if (least := self._measure(as_it_lay)) > QUIET_SHIFT:  # a slight slide, or else a noisy camera
            self.moved = self._measure(self._aligned(now, grid_now)) < REALIGNED * least
            if not self.moved:
                self._measure(as_it_lay)

    def shift(self, spot: Cell) -> float:
        """How much the cells under a tile have changed, going by the quieter of them. New cells are left out."""
        shifts = sorted(self._shifts[cell] for cell in footprint(spot) if cell in self._cells)
        return float(np.exp(np.mean(np.log(shifts[:3])))) if shifts else 0.0

    def likeliest_tile(self, apart_from: Collection[Cell] = ()) -> tuple[Cell | None, float]:
        """The top left cell of a tile that was laid on its own colours, or lifted from them, and the log odds of it."""
        cells = self._cells.difference(apart_from)
        spots = [spot for spot in sorted(cells) if cells.issuperset(footprint(spot))]
        if not spots:
            return None, -np.inf
        spot = max(spots, key=self.shift)
        others = [self._shifts[cell] for cell in cells - set(footprint(spot))]
        # The tile's edge and shadow disturb its neighbours, which in a small pile are most of the cells.
        rest = float(np.quantile(others, 0.4 if len(others) > 20 else 0.2)) if others else QUIET_SHIFT
        wanted = max(NEW_TILE_SHIFT, STANDS_OUT * rest) * self.caution
        return spot, SHARPNESS * float(np.log(self.shift(spot) / wanted))

    def _measure(self, now: Array) -> float:
        """Returns the shift of the quietest cells: in a small pile, a new tile and its shadow touch most of them."""
        span = (LIGHT_BLUR, LIGHT_BLUR)
        light = cv2.blur(self._before, span)
        across, down = (cv2.Sobel(self._before, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        self._change = np.square(now * light / cv2.blur(now, span) - self._before)
        self._detail = (np.square(across) + np.square(down)) / 2 + np.square(FLAT_DETAIL * light)
        self._shifts = {cell: self._shift_of(cell) for cell in self._cells}
        return float(np.quantile(list(self._shifts.values()), 0.1))

    def _shift_of(self, cell: Cell) -> float:
        window = self._window(cell, inset=1)
        return max(float(np.sqrt(self._change[window].sum() / self._detail[window].sum())), 1e-3)

    def _aligned(self, picture: Picture, grid: Array) -> Array:
        rough = self._squared(picture, grid)
        old, new = (self._relief(squared) for squared in (self._before, rough))
        until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-4)
        try:
            _, warp = cv2.findTransformECC(
                old, new, np.eye(3, dtype=np.float32), cv2.MOTION_HOMOGRAPHY, until, self._pile, 3
            )
        except cv2.error:  # it did not converge: the reader's grid is the best there is
            return rough
        return self._squared(picture, grid, warp)

    def _squared(self, picture: Picture, grid: Array, warp: Array | None = None) -> Array:
        left, top = self._origin - 0.5 + 0.5 / SIDE
        to_picture = grid @ np.array([[1 / SIDE, 0, left], [0, 1 / SIDE, top], [0, 0, 1]])
        to_picture = to_picture if warp is None else to_picture @ warp
        fine = 2 if unit(grid, self._origin + BORDER) > 1.3 * SIDE else 1  # sampled twice as finely, against aliasing
        to_picture = to_picture @ np.array([[1, 0, (1 - fine) / 2], [0, 1, (1 - fine) / 2], [0, 0, fine]])
        size = (self._size[0] * fine, self._size[1] * fine)
        squared = cv2.warpPerspective(picture, to_picture, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        squared = cv2.resize(squared, self._size, interpolation=cv2.INTER_AREA)
        return cv2.GaussianBlur(squared.astype(np.float32) + 10, (0, 0), GRAIN_BLUR)  # 10 keeps ratios sane in black

    def _window(self, cell: Cell, inset: int = 0) -> tuple[slice, slice]:
        left, top = (cell - self._origin) * SIDE
        return slice(max(0, top + inset), max(0, top + SIDE - inset)), slice(
            max(0, left + inset), max(0, left + SIDE - inset)
        )

    @staticmethod
    def _relief(squared: Array) -> Array:
        grey = cv2.cvtColor(squared, cv2.COLOR_BGR2GRAY)
        return np.asarray(grey / cv2.blur(grey, (2 * SIDE + 1, 2 * SIDE + 1)))
