"""The hints of Grow Fairy Kingdoms."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class LineScores(Fairy):
    text = N_("A line of three tiles that ends a branch is a point, whatever the tiles are.")


class EnterTile(Fairy):
    text = N_("Enter a tile to see where it earns most.")


class AttackChance(Fairy):
    tile: Message
    percent: int
    count: int
    text = Nn_(
        "Attack {tile}: a {percent}% chance with {count} die.", "Attack {tile}: a {percent}% chance with {count} dice."
    )


class WouldWinGolden(Fairy):
    text = N_("You would win the golden tile.")


class LookAtPlant(Fairy):
    name: str
    text = N_("Look at {name}'s plant.")


class LookForEnd(Fairy):
    kind: Message
    text = N_("Look for a {kind} at the end of a branch.")


class WouldGain(Fairy):
    name: str
    count: int
    text = Nn_("{name} would gain {count} point.", "{name} would gain {count} points.")


class OwnerWouldGain(Fairy):
    count: int
    text = Nn_("Its owner would gain {count} point.", "Its owner would gain {count} points.")


class WouldLose(Fairy):
    name: str
    losses: tuple[Message, ...]
    text = N_("{name} would lose {losses}.")


class OwnerWouldLose(Fairy):
    losses: tuple[Message, ...]
    text = N_("Its owner would lose {losses}.")


class WouldLoseNothing(Fairy):
    name: str
    text = N_("{name} would lose no points.")


class OwnerWouldLoseNothing(Fairy):
    text = N_("Its owner would lose no points.")


class CanTake(Fairy):
    kind: Message
    count: int
    text = Nn_("That {kind} can take {count} point away.", "That {kind} can take {count} points away.")


class HurtsMost(Fairy):
    text = N_("That hurts most.")


class CanEarn(Fairy):
    kind: Message
    count: int
    text = Nn_("That {kind} can earn {count} point.", "That {kind} can earn {count} points.")


class Earns(Fairy):
    count: int
    text = Nn_("It earns {count} point.", "It earns {count} points.")


class NoHelpToday(Fairy):
    kind: Message
    text = N_("That {kind} won't help your score today, so think about tomorrow.")


class BlocksBud(Fairy):
    text = N_("It blocks a bud.")


class LeastHarm(Fairy):
    text = N_("It does least harm there.")


class LeavesRoom(Fairy):
    text = N_("It leaves room to grow.")


class LayThere(Fairy):
    kind: Message
    where: Message
    text = N_("Lay the {kind} {where}.")


class AtItsBud(Fairy):
    tile: Message
    text = N_("at the open bud of {tile}")


class LeftOf(Fairy):
    tile: Message
    text = N_("to the left of {tile}, as the stalk grows")


class RightOf(Fairy):
    tile: Message
    text = N_("to the right of {tile}, as the stalk grows")


class StraightOn(Fairy):
    tile: Message
    text = N_("straight on from {tile}")


class JustLaid(Fairy):
    tile: Message
    text = N_("{tile} that was just laid")


class FromTheBase(Fairy):
    tile: Message
    count: int
    text = Nn_("{tile}, {count} tile from the base", "{tile}, {count} tiles from the base")


class ByForks(Fairy):
    place: Message
    turns: tuple[Message, ...]
    text = N_("{place} (at the forks: {turns:commas})")


class TurnLeft(Fairy):
    text = N_("left")


class TurnRight(Fairy):
    text = N_("right")


class GoStraight(Fairy):
    text = N_("straight on")
