"""What is said in a puzzle of Grow Fairy Kingdoms."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class TileAt(Fairy):
    label: str
    col: int
    row: int
    text = N_("{label} at ({col}, {row})")


class ThePlant(Fairy):
    tiles: tuple[Message, ...]
    text = N_("The plant: {tiles:commas}.")


class JoinThese(Fairy):
    labels: tuple[str, ...]
    count: int
    text = Nn_("Join {labels} to it, for {count} point.", "Join {labels} to it, for {count} points.")


class SetUp(Fairy):
    text = N_("Lay the plant as in the drawing, and find these three tiles.")


class LeaveFirstTiles(Fairy):
    text = N_("Leave the first tiles as they are in the drawing.")


class PlantFirst(Fairy):
    text = N_("First lay only the plant in the drawing.")


class OnlyThree(Fairy):
    text = N_("Use only the three tiles, and join each one bud to bud.")


class Solved(Fairy):
    count: int
    text = Nn_("You did it: {count} point!", "You did it: {count} points!")


class TileMisplaced(Fairy):
    text = N_("One of the new tiles belongs somewhere else.")


class TakeNewTilesOff(Fairy):
    text = N_("Take the new tiles off, and ask me again.")


class OutOfReach(Fairy):
    count: int
    goal: int
    text = Nn_(
        "That makes {count} point, but {goal} can't be reached from here. Move a tile.",
        "That makes {count} points, but {goal} can't be reached from here. Move a tile.",
    )


class TilesToGo(Fairy):
    count: int
    text = Nn_("Good! {count} tile to go.", "Good! {count} tiles to go.")


class Ready(Fairy):
    count: int
    text = Nn_("Ready! Join all three, to reach {count} point.", "Ready! Join all three, to reach {count} points.")


class TryKind(Fairy):
    kind: Message
    text = N_("Try the {kind}.")


class NotYet(Fairy):
    count: int
    kinds: tuple[Message, ...]
    text = Nn_(
        "Not yet. {count} tile is missing, or lies otherwise than in the drawing: {kinds}.",
        "Not yet. {count} tiles are missing, or lie otherwise than in the drawing: {kinds}.",
    )
