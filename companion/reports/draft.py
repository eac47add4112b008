"""A report as it is previewed and saved: blanked as far as can be while it still shows the same mistake."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.errors import CompanionError
from companion.reports import Report, WrongMove, messages
from companion.reports.blanking import blanked
from companion.reports.recheck import Rechecked, recheck
from companion.tracking.recording import QUALITY
from companion.vision.pictures import decode_picture, encode_jpeg

WIDENINGS = (1, 2, 3.5)  # of the margin round the pieces; the step after the last is the whole picture
WHOLE = len(WIDENINGS)
MOST_SPOTS = 40


@dataclass(frozen=True)
class Spot:
    """A place that the family wants shown."""

    picture: int  # counted from 0
    x: float  # shares of its width and height
    y: float


@dataclass(frozen=True)
class Draft:
    report: Report
    step: int  # in WIDENINGS, or WHOLE
    _whole: Report
    _expected: Rechecked

    @classmethod
    def of(cls, whole: Report) -> "Draft":
        return cls(whole, WHOLE, whole, recheck(whole)).showing(0, [])

    def showing(self, least_step: int, spots: Sequence[Spot]) -> "Draft":
        """The narrowest, from this step on, for which `recheck` says what it says of the whole pictures."""
        pictures, expected = range(len(self._whole.jpegs)), self._expected
        inside = all(spot.picture in pictures and 0 <= spot.x <= 1 and 0 <= spot.y <= 1 for spot in spots)
        if not (inside and 0 <= least_step <= WHOLE):
            raise CompanionError(messages.NoSuchPlace())
        if len(spots) > MOST_SPOTS:
            raise CompanionError(messages.TooManyPlaces(MOST_SPOTS))
        for step in range(least_step, WHOLE):
            report = replace(self._whole, jpegs=[self._blanked(n, WIDENINGS[step], spots) for n in pictures])
            found = recheck(report)
            if (found.wrong, found.changed) == (expected.wrong, expected.changed):
                return replace(self, report=report, step=step)
        return replace(self, report=self._whole, step=WHOLE)

    def _blanked(self, number: int, widening: float, spots: Sequence[Spot]) -> bytes:
        picture, alike = decode_picture(self._whole.jpegs[number]), self._from_the_same_place(number)
        outlines = [outline for other in alike for outline in self._expected.outlines[other]]
        outlines += [np.array([[spot.x, spot.y]]) * picture.shape[1::-1] for spot in spots if spot.picture in alike]
        return encode_jpeg(blanked(picture, outlines, widening), QUALITY)

    def _from_the_same_place(self, number: int) -> list[int]:
        """These are blanked alike: a referee compares them, and a piece may have been missed in just one."""
        mistake = self._whole.mistake
        if not isinstance(mistake, WrongMove) or mistake.moments[number].photo:
            return [number]
        viewpoint = mistake.moments[number].viewpoint
        return [n for n, moment in enumerate(mistake.moments) if not moment.photo and moment.viewpoint == viewpoint]
