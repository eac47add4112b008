"""What the screens show and say in a game of Fyra."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class DescribedFromBottom(Fyra):
    text = N_("The pile is now described from the bottom of the picture.")


class DescribedFromLeft(Fyra):
    text = N_("The pile is now described from the left of the picture.")


class DescribedFromTop(Fyra):
    text = N_("The pile is now described from the top of the picture.")


class DescribedFromRight(Fyra):
    text = N_("The pile is now described from the right of the picture.")


class MatchedFourButton(Fyra):
    text = N_("I matched all four corners")


class CanMatchFour(Fyra):
    text = N_("You can match four corners!")


class PileReady(Fyra):
    text = N_("The pile is ready.")


class CellPutRight(Fyra):
    text = N_("That cell is put right.")


class Holds(Fyra):
    name: str
    count: int
    text = Nn_("{name} holds {count} tile.", "{name} holds {count} tiles.")


class LayTwoTiles(Fyra):
    text = N_("Lay two tiles side by side to start the pile.")


class LayATile(Fyra):
    text = N_("Lay a tile.")


class BoxNotEmpty(Fyra):
    text = N_("The box isn't empty yet")


class BoxIsEmptyButton(Fyra):
    text = N_("The box is empty: end the game")


class TilesInHand(Fyra):
    count: int
    text = Nn_("{count} tile in hand", "{count} tiles in hand")


class GoneOut(Fyra):
    text = N_("gone out")


class MatchesCorners(Fyra):
    count: int
    text = Nn_("Matches {count} corner.", "Matches {count} corners.")


class MatchesNothing(Fyra):
    text = N_("Matches nothing.")


class MatchedFour(Fyra):
    name: str
    text = N_("{name} matched all four corners!")


class CornerCount(Fyra):
    count: int
    text = Nn_("{count} corner", "{count} corners")


class LaidBeside(Fyra):
    name: str
    count: int
    text = Nn_(
        "{name} laid a tile beside the pile, and draws {count} tile.",
        "{name} laid a tile beside the pile, and draws {count} tiles.",
    )


class IsOut(Fyra):
    name: str
    count: int
    text = Nn_("{name} is out, with {count} point.", "{name} is out, with {count} points.")


class BoxIsEmpty(Fyra):
    text = N_("The box is empty.")


class TileHad(Fyra):
    colours: tuple[Message, ...]
    text = N_("The tile had {colours}.")


class Matched(Fyra):
    name: str
    matched: Message
    count: int
    text = Nn_(
        "{name} matched {matched}, and draws {count} tile.", "{name} matched {matched}, and draws {count} tiles."
    )


class FarLeft(Fyra):
    text = N_("far left")


class FarRight(Fyra):
    text = N_("far right")


class NearRight(Fyra):
    text = N_("near right")


class NearLeft(Fyra):
    text = N_("near left")


class LiesRightOf(Fyra):
    corner: Message
    found: Message
    text = N_("Its {corner} corner lies just to the right of {found}.")


class LiesLeftOf(Fyra):
    corner: Message
    found: Message
    text = N_("Its {corner} corner lies just to the left of {found}.")


class LiesNearerThan(Fyra):
    corner: Message
    found: Message
    text = N_("Its {corner} corner lies just on the near side of {found}.")


class LiesBeyond(Fyra):
    corner: Message
    found: Message
    text = N_("Its {corner} corner lies just beyond {found}.")


class ColourCount(Fyra):
    count: int
    colour: Message
    text = Nn_("{count} {colour}", "{count} {colour}")


class OwnsColour(Fyra):
    name: str
    colour: Message
    text = N_("{name} is {colour}")


class NoPileYet(Fyra):
    text = N_("There is no pile yet.")


class RowCount(Fyra):
    count: int
    text = Nn_("{count} row", "{count} rows")


class RowFurtherRight(Fyra):
    number: int
    shift: int
    cells: tuple[Message, ...]
    text = N_("Row {number}, starting {shift} further right: {cells:commas}.")


class RowFurtherLeft(Fyra):
    number: int
    shift: int
    cells: tuple[Message, ...]
    text = N_("Row {number}, starting {shift} further left: {cells:commas}.")


class Row(Fyra):
    number: int
    cells: tuple[Message, ...]
    text = N_("Row {number}: {cells:commas}.")


class ColourAtCorner(Fyra):
    colour: Message
    corner: Message
    text = N_("{colour} {corner}")


class LiesWith(Fyra):
    corners: tuple[Message, ...]
    text = N_("It lies with {corners}.")


class CornerIs(Fyra):
    corner: Message
    found: Message
    text = N_("Its {corner} corner is {found}.")


class CornerCovers(Fyra):
    corner: Message
    found: Message
    text = N_("Its {corner} corner covers {found}.")


class LiesApart(Fyra):
    text = N_("It lies apart from the pile.")


class ColourAt(Fyra):
    colour: Message
    address: Message
    text = N_("the {colour} in {address}")


class Address(Fyra):
    row: int
    cell: int
    text = N_("row {row} from the far edge, cell {cell} from the left")


class Gap(Fyra):
    count: int
    text = Nn_("a gap of {count}", "a gap of {count}")


class PileSize(Fyra):
    count: int
    rows: Message
    text = Nn_(
        "The pile has {count} cell in {rows}. From the far row, left to right.",
        "The pile has {count} cells in {rows}. From the far row, left to right.",
    )


class CornersInPile(Fyra):
    count: int
    text = Nn_("{count} corner in the pile", "{count} corners in the pile")


class CornersShowing(Fyra):
    count: int
    colour: Message
    text = Nn_("{count} corner showing {colour}", "{count} corners showing {colour}")


class LeftOfLast(Fyra):
    text = N_("It goes to the left of the tile that was just laid.")


class RightOfLast(Fyra):
    text = N_("It goes to the right of the tile that was just laid.")


class BeyondLast(Fyra):
    text = N_("It goes beyond the tile that was just laid.")


class NearerThanLast(Fyra):
    text = N_("It goes on your side of the tile that was just laid.")


class OnLast(Fyra):
    text = N_("It goes right on top of the tile that was just laid.")
