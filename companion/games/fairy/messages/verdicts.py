"""What one picture or position of Grow Fairy Kingdoms comes to."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class NoPlants(Fairy):
    text = N_("No plants.")


class Targets(Fairy):
    count: int
    text = Nn_("{count} target", "{count} targets")


class NoPlantSeen(Fairy):
    text = N_("I can't see a plant that I know.")


class PlantNumber(Fairy):
    number: int
    text = N_("Plant {number}.")


class ThePlantsPoints(Fairy):
    text = N_("The plant: points")


class ThePlantsThorns(Fairy):
    text = N_("The plant: thorns")


class PointsOfPlant(Fairy):
    number: int
    text = N_("Plant {number}: points")


class ThornsOfPlant(Fairy):
    number: int
    text = N_("Plant {number}: thorns")


class PointsFor(Fairy):
    points: int
    source: Message
    text = N_("{points} for {source}")


class HasThorns(Fairy):
    count: int
    text = Nn_("It has {count} thorn.", "It has {count} thorns.")
