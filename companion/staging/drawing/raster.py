"""Turns a drawing into pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.staging.drawing.shapes import Shape
from companion.vision.arrays import Array, Picture

# OpenCV paints a shape up to a pixel too fat, so small pictures are painted larger and then shrunk.
SMALLEST_PAINTED_WIDTH = 380  # pixels
FRACTION_BITS = 4  # of OpenCV's fixed-point coordinates

_ALONG = np.linspace(0, 1, 13)[1:, None]
_BEZIER_WEIGHTS = np.array([1, 3, 3, 1]) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(3, -1, -1)


def rasterise(ground: Shape, shapes: Sequence[Shape], extent: tuple[float, float], width_px: int) -> Picture:
    height_px = max(1, round(width_px * extent[1] / extent[0]))
    zoom = -(-SMALLEST_PAINTED_WIDTH // width_px)
    scale = np.array([width_px, height_px]) / extent * zoom
    size = (height_px * zoom, width_px * zoom)

    colours = np.empty((*size, 3), np.uint8)
    cv2.rectangle(colours, (0, 0), size[::-1], _bgr(ground.fill or "#ffffff"), cv2.FILLED)
    for shape in (ground, *shapes):
        outlines = _outlines(shape, scale)
        if shape.fill:
            cv2.fillPoly(colours, outlines, _bgr(shape.fill), cv2.LINE_8, FRACTION_BITS)
        if shape.stroke:
            thickness = max(1, round(shape.stroke_width * scale[0] - 0.5))
            cv2.polylines(colours, outlines, False, _bgr(shape.stroke), thickness, cv2.LINE_AA, FRACTION_BITS)
    alpha = np.zeros(size, np.uint8)
    cv2.fillPoly(alpha, _outlines(ground, scale), (255,), cv2.LINE_8, FRACTION_BITS)
    layers = [cv2.resize(layer, (width_px, height_px), interpolation=cv2.INTER_AREA) for layer in (colours, alpha)]
    return np.dstack(layers)


def _outlines(shape: Shape, scale: Array) -> list[Array]:
    """The shape's curves as short straight lines, in fixed-point pixels."""
    runs: list[list[complex]] = []
    for verb, points in shape.steps:
        if verb == "M":
            runs.append([points[0]])
        elif verb == "L":
            runs[-1].append(points[0])
        elif verb == "C":
            runs[-1].extend((_BEZIER_WEIGHTS @ np.array((runs[-1][-1], *points))).tolist())
        else:
            runs[-1].append(runs[-1][0])
    pixels = [np.array(run, complex).view(float).reshape(-1, 2) * scale - 0.5 for run in runs]
    return [np.rint(run * 2**FRACTION_BITS).astype(np.int32) for run in pixels]


def _bgr(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:])[::-1])
