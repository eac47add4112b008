"""Dice that lie on the table were thrown together, and so are taken to be alike."""

from functools import partial

from companion.vision import dice

prepare = dice.prepare
read = partial(dice.read, thrown=True)
