"""Draws what was read over the picture that it was read from."""

import textwrap

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.labels import UNKNOWN

Colour = tuple[int, int, int]  # BGR

IN_PLAY: Colour = (120, 255, 80)
LOOSE: Colour = (255, 220, 130)
DOUBTFUL: Colour = (0, 170, 255)
DARK: Colour = (30, 25, 25)
LIGHT: Colour = (255, 255, 255)
FONT = cv2.FONT_HERSHEY_SIMPLEX
WIDEST = 1920  # pixels; a larger picture is drawn at this size
FARTHEST = 10 * WIDEST  # a corner near the horizon can lie absurdly far outside the picture
HAND_TINT = 0.35


def draw_reading(reading: Reading, caption: bool = True) -> Picture:
    """A new picture. A doubtful piece gets a thicker line and a question mark, so colour is not the only sign."""
    scale = min(1.0, WIDEST / max(reading.picture.shape[:2]))
    picture = cv2.resize(reading.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    pen = max(1, round(max(picture.shape[:2]) / 900))
    if reading.hands is not None and reading.hands.any():
        _tint(picture, reading.hands)
    pieces = sorted((p for p in reading.pieces if not p.faint), key=lambda piece: bool(piece.doubt))  # doubts on top
    outlines = [np.nan_to_num(piece.outline * scale).clip(-FARTHEST, FARTHEST) for piece in pieces]
    for piece, outline in zip(pieces, outlines, strict=True):
        points, width = [np.rint(outline).astype(np.int32)], pen * (3 if piece.doubt else 1)
        cv2.polylines(picture, points, True, DARK, width + 2, cv2.LINE_AA)
        cv2.polylines(picture, points, True, _colour(piece), width, cv2.LINE_AA)
    for piece, outline in zip(pieces, outlines, strict=True):
        _tag(picture, _name(piece), outline, _colour(piece))
    if caption:
        _caption(picture, f"{reading.status}: {reading.why}" if reading.why else reading.status)
    return picture


def _colour(piece: Piece) -> Colour:
    if piece.doubt:
        return DOUBTFUL
    return LOOSE if piece.grid is None and piece.kind in ("cell", "stick", "tile") else IN_PLAY


def _name(piece: Piece) -> str:
    name = piece.label[:1].upper() if piece.kind == "cell" else piece.label
    if piece.number is not None:
        name = f"{name} {piece.number}".strip()
    return f"{name}?" if piece.doubt and name != UNKNOWN else name


def _tag(picture: Picture, text: str, outline: Array, colour: Colour) -> None:
    """At the piece's lower edge and no wider than the piece, so that its face can still be checked by eye."""
    if not text:
        return
    (full_width, full_height), _ = cv2.getTextSize(text, FONT, 1, 1)
    extent = float(np.ptp(outline, axis=0).max())
    size = float(np.clip(min(0.85 * extent / max(full_width, 1), 0.2 * extent / max(full_height, 1)), 0.35, 0.8))
    (width, height), below = cv2.getTextSize(text, FONT, size, 1)
    x, y = outline.mean(axis=0)
    left, base = round(x - width / 2), round(y + 0.25 * np.ptp(outline[:, 1]) + height / 2)
    cv2.rectangle(picture, (left - 2, base - height - 1), (left + width + 2, base + below), DARK, cv2.FILLED)
    cv2.putText(picture, text, (left, base), FONT, size, colour, 1, cv2.LINE_AA)


def _tint(picture: Picture, hands: Array) -> None:
    covered = cv2.resize(hands.astype(np.uint8) * 255, picture.shape[1::-1]) > 127
    picture[covered] = picture[covered] * (1 - HAND_TINT) + np.array(DOUBTFUL) * HAND_TINT


def _caption(picture: Picture, text: str) -> None:
    size = max(0.4, picture.shape[1] / 1800)
    (letter_width, height), _ = cv2.getTextSize("n", FONT, size, 1)
    lines = textwrap.wrap(text, max(10, picture.shape[1] // letter_width - 4))
    pitch = round(1.5 * height)
    width = max(cv2.getTextSize(line, FONT, size, 1)[0][0] for line in lines)
    cv2.rectangle(picture, (0, 0), (width + pitch, pitch * len(lines) + pitch // 2), DARK, cv2.FILLED)
    for number, line in enumerate(lines, 1):
        cv2.putText(picture, line, (pitch // 2, pitch * number), FONT, size, LIGHT, 1, cv2.LINE_AA)
