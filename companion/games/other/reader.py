"""Dice that lie on the table were thrown together, and so are taken to be alike."""

from companion.vision import dice
from companion.vision.arrays import Picture
from companion.vision.reading import Reading
from companion.vision.teaching.pack import Pack

prepare = dice.prepare


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    return dice.read(picture, thrown=True)
