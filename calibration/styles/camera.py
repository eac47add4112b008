"""What a lens, a sensor and compression do to a lit picture."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.arrays import Picture


def photograph(picture: Picture, rng: Generator, blur: float = 0.6, noise: float = 2.0, quality: int = 88) -> Picture:
    """Blur in pixels, noise in grey levels, and the JPEG quality."""
    if blur > 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), blur)
    grain = rng.standard_normal(picture.shape[:2], np.float32) * noise
    picture = cv2.add(picture, cv2.merge([grain, np.roll(grain, 7, 0) * 0.5 + grain * 0.7, grain]), dtype=cv2.CV_8U)
    stored = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(stored, cv2.IMREAD_COLOR))
