"""Whole games on film, on random tables and with the mishaps of a family's evening. A module for each game."""

from importlib import import_module

from calibration.measuring.films.stage import Shoot
from companion.staging.film import Film


def film(game: str, shoot: Shoot) -> Film:
    made: Film = import_module(f"{__name__}.{game}").film(shoot)
    return made
