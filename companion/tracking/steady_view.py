"""The camera's frames as the watcher wants them: steadied, and in one light."""

import cv2
import numpy as np

from companion.sources.source import Frame
from companion.tracking import light
from companion.tracking.motion import miniature, unchanged
from companion.tracking.steadying import Steadier, rescaled
from companion.vision.arrays import Array, Picture
from companion.vision.masks import grown

OTHER_LAMP = 0.2  # in the logarithm of a gain: beyond this the new light is kept, not cancelled


class SteadyView:
    """`small` is the newest frame's miniature, and `beyond` a mask of the table that the camera has swayed off."""

    def __init__(self, frame: Frame) -> None:
        self.steadier = Steadier(frame.thumbnail)
        self._boost = light.boost_for(frame.thumbnail)
        self.small = self._raw = self._unlit = self._table = miniature(frame.thumbnail, self._boost)
        self.beyond: Array = np.zeros(self.small.shape[:2], np.uint8)
        self._unseen = self.beyond  # what was beyond the frame at the last rest
        self._gain: Array | None = None
        self._frame, self._backdrop, self._fresh = frame, frame.picture, True

    @property
    def noise(self) -> float:
        """Against that of a well lit table. Dark pixels are a little quieter than bright ones."""
        return float(self._boost**0.6)

    def show(self, frame: Frame) -> None:
        raw = miniature(frame.thumbnail, self._boost)
        self._frame, self._fresh = frame, False
        if not unchanged(raw, self._raw) or self.steadier.lost:
            self._refresh(raw)

    def picture(self) -> Picture:
        """The newest frame, whole."""
        if not self._fresh:
            self._refresh(miniature(self._frame.thumbnail, self._boost))
        return light.relit(self.aligned(self._frame), self._gain)

    def aligned(self, frame: Frame) -> Picture:
        """Beyond the frame's edge the table is shown as it was last seen."""
        transform, flags = self.transform(), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        if transform is None or frame.picture.shape != self._backdrop.shape:
            return frame.picture
        size = frame.picture.shape[1::-1]
        return cv2.warpPerspective(frame.picture, transform, size, self._backdrop.copy(), flags, cv2.BORDER_TRANSPARENT)

    def transform(self) -> Array | None:
        """From the table's coordinates to the newest frame's pixels."""
        (height, width), (rows, cols) = self._frame.picture.shape[:2], self._frame.thumbnail.shape[:2]
        small = self.steadier.transform
        return None if small is None else rescaled(small, (width / cols, height / rows))

    def at_rest(self, arms: Array) -> None:
        """The newest frame shows the table, but for these arms."""
        self.steadier.remember(self._frame.thumbnail, grown(arms | self.beyond, 3))
        usual = np.ones(3) if self._gain is None else np.median(self._gain, axis=0)
        if self._gain is not None and abs(np.log(usual)).max() > OTHER_LAMP:
            self._gain = self._gain / usual
            self._boost, boost = light.boost_for(self._frame.thumbnail), self._boost
            self.small = light.relit(self._unlit, self._gain * self._boost / boost)
            self._backdrop = self.aligned(self._frame)
        self._table, self._unseen = self.small, self._off_frame()

    def _refresh(self, raw: Array) -> None:
        self.steadier.follow(self._frame.thumbnail, self._frame.time)
        self._raw = self._unlit = raw
        if self.steadier.transform is not None:
            self._unlit, self.beyond = (
                miniature(self._frame.thumbnail, self._boost, self.steadier.transform),
                self._off_frame() | self._unseen,
            )
        self._gain, self._fresh = light.gains(self._unlit, self._table), True
        self.small = light.relit(self._unlit, self._gain)

    def _off_frame(self) -> Array:
        if self.steadier.transform is None:
            return self.beyond
        flags, size = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP, self.beyond.shape[::-1]
        shown = cv2.warpPerspective(
            np.ones_like(self.beyond), rescaled(self.steadier.transform, 1 / 3), size, None, flags
        )
        return grown(1 - shown, 2)
