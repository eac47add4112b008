"""The camera's fouls, questions and remarks in Grow Fairy Kingdoms."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class MorePlantsThanPlayers(Fairy):
    count: int
    players: int
    text = Nn_(
        "I can see {count} plant, but {players} are playing, so I follow only {players} of them.",
        "I can see {count} plants, but {players} are playing, so I follow only {players} of them.",
    )


class PlantsMissing(Fairy):
    count: int
    seen: int
    text = Nn_(
        "There is {count} player, and the number of plants that I can see is {seen}.",
        "There are {count} players, and the number of plants that I can see is {seen}.",
    )


class WhichDay(Fairy):
    text = N_("Which day is it?")


class DayAnswer(Fairy):
    day: int
    text = N_("Day {day}")


class WhosePlant(Fairy):
    number: int
    total: int
    text = N_("Whose is this plant? ({number} of {total})")


class TakeMarkerAway(Fairy):
    text = N_("Take the face-down tile away, or mark another.")


class RollAgain(Fairy):
    text = N_("Pick them up and roll again.")


class DiceUnseen(Fairy):
    text = N_("I didn't see the dice, so I take it that they pruned the tile. Roll where I can see them.")


class MarkerUnseen(Fairy):
    text = N_("I didn't see the face-down tile, so I take it that it marked the tile that has gone.")


class WhatDieShows(Fairy):
    text = N_("What do these dice show?")


class PutTileBack(Fairy):
    text = N_("Put it back where it was.")


class TurnOrTakeAway(Fairy):
    text = N_("Turn it so that the buds meet, or take it away.")


class WhichKind(Fairy):
    kind: Message
    rival: Message
    text = N_("Is this tile a {kind} or a {rival}?")


class DawnUnseen(Fairy):
    text = N_("A new day has begun, though I didn't see everyone attack.")


class NotTheTarget(Fairy):
    kind: Message
    text = N_("That {kind} was not the target.")


class NotPruned(Fairy):
    kind: Message
    text = N_("No die has pruned that {kind}.")


class OlderTile(Fairy):
    kind: Message
    text = N_("Only today's tiles can be moved, and that {kind} is older.")


class NotJoined(Fairy):
    text = N_("That tile isn't joined.")
