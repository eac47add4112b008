"""Two pictures of the pile laid over each other, to see which cells have really changed.

A four-corner match changes no colour. But no hand lays a tile exactly on the cells below, and its edges hide old seams
and cast new shadows, so the fine detail of four cells changes together while the rest of the pile's does not.
"""

from collections.abc import Collection
from functools import cached_property

import cv2
import numpy as np

from companion.games.fyra.rules.pile import covering_spots, footprint
from companion.games.grid import Cell
from companion.games.refereeing.registration import drift, unit
from companion.vision.arrays import Array, Picture

SIDE = 24  # pixels across a cell in the squared-up pictures
BORDER = 2  # cells of table kept round the pile
GRAIN_BLUR = 1.0  # pixels: calms noise and compression
LIGHT_BLUR = 13  # pixels: light varies over more than this
FLAT_DETAIL = 0.025  # of the brightness a pixel: added to a cell's own detail, so that noise on a blank one is small
IN_PLACE = 0.3  # cells: the reader's grid wanders by less than this over a pile that has not moved
RECOLOURED = 0.13  # of the brightness, in any colour: more than a lamp leaves over, less than white to yellow
# A cell's change is measured as the shift, in pixels, that would explain it.
QUIET_SHIFT = 0.22  # what noise and compression leave in a cell that nobody touched
REALIGNED = 0.6  # of that, the most that is left once a pile has really slid; a small one lines up with a new tile too
NEW_TILE_SHIFT = 0.3  # a tile that lies a third of a millimetre off the one below
OTHER_THING_SHIFT = 0.7  # no longer the same mark
STANDS_OUT = 2.2  # times the change in the rest of the pile
SHARPNESS = 10.0  # nats for a change e times what is wanted
MOVED_CAUTION = 2.0  # times as much evidence is wanted when the pile or the camera has moved as well


class Comparison:
    """Each grid maps the state's cells to its picture. `cells` are those of the pile that both pictures show."""

    def __init__(self, before: Picture, grid_before: Array, now: Picture, grid_now: Array, cells: Collection[Cell]):
        self._cells = set(cells)
        self._found: dict[frozenset[Cell], tuple[Cell | None, float]] = {}  # each hypothesis asks the same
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

    def changed(self, cell: Cell) -> bool:
        """Whether something else lies there now. Beyond what was compared, it may."""
        before, now = (picture[self._window(cell, inset=3)] for picture in (self._before, self._now))
        if before.shape[:2] != (SIDE - 6, SIDE - 6):
            return True
        before, now = (cv2.resize(patch, (6, 6), interpolation=cv2.INTER_AREA) for patch in (before * self._gain, now))
        recoloured = np.abs(now - before).max(axis=2).mean() > RECOLOURED * (now + before).mean() / 2
        return bool(recoloured) or self._shift_of(cell) > OTHER_THING_SHIFT  # white may have left a white table

    def shift(self, spot: Cell) -> float:
        """How much the cells under a tile have changed, going by the quieter of them. New cells are left out."""
        shifts = sorted(self._shifts[cell] for cell in footprint(spot) if cell in self._cells)
        return float(np.exp(np.mean(np.log(shifts[:3])))) if shifts else 0.0

    def new_tile(self) -> Cell | None:
        spot, odds = self.likeliest_tile()
        return spot if odds > 0 else None

    def likeliest_tile(self, apart_from: Collection[Cell] = ()) -> tuple[Cell | None, float]:
        """The top left cell of a tile that was laid on its own colours, or lifted from them, and the log odds of it."""
        if (key := frozenset(apart_from)) not in self._found:
            self._found[key] = self._likeliest_apart_from(key)
        return self._found[key]

    def _likeliest_apart_from(self, apart_from: frozenset[Cell]) -> tuple[Cell | None, float]:
        cells = self._cells - apart_from
        spots = [spot for spot in covering_spots(dict.fromkeys(cells, "")) if cells.issuperset(footprint(spot))]
        if not spots:
            return None, -np.inf
        spot = max(spots, key=self.shift)
        others = [self._shifts[cell] for cell in cells - set(footprint(spot))]
        # The tile's edge and shadow disturb its neighbours, which in a small pile are most of the cells.
        rest = float(np.quantile(others, 0.4 if len(others) > 20 else 0.2)) if others else QUIET_SHIFT
        wanted = max(NEW_TILE_SHIFT, STANDS_OUT * rest) * (MOVED_CAUTION if self.moved else 1)
        return spot, SHARPNESS * float(np.log(self.shift(spot) / wanted))

    @cached_property
    def _gain(self) -> Array:
        """Of each colour, from the old light to the new."""
        inside = self._pile[::4, ::4] > 0
        return np.asarray(np.median(self._now[::4, ::4][inside] / self._before[::4, ::4][inside], axis=0))

    def _measure(self, now: Array) -> float:
        """Returns the shift of the quietest cells: in a small pile, a new tile and its shadow touch most of them."""
        span = (LIGHT_BLUR, LIGHT_BLUR)
        light = cv2.blur(self._before, span)
        across, down = (cv2.Sobel(self._before, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        self._now = now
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
