"""The camera's fouls, questions and remarks in Fyra."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_


class NotThePile(Fyra):
    text = N_("This doesn't look like the game's pile.")


class HowManyInBox(Fyra):
    text = N_("About how many tiles are left in the box?")


class More(Fyra):
    text = N_("More")


class HowManyHeld(Fyra):
    name: str
    text = N_("How many tiles does {name} hold now?")


class LiftTile(Fyra):
    text = N_("Lift that tile off again.")


class PileGone(Fyra):
    text = N_("Part of the pile has gone.")


class PileUnexplained(Fyra):
    text = N_("The pile has changed in a way that no move explains.")


class PutPlacesBack(Fyra):
    text = N_("Put those corners back as they were.")


class WhatColour(Fyra):
    text = N_("What colour is this corner?")
