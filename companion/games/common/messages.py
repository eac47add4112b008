"""What all games have to say."""

from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class AllGames(Message, scope="game"):
    pass


class DefaultName(AllGames):
    number: int
    text = N_("Player {number}")


class WrongPlayerCount(AllGames):
    title: Message
    least: int
    most: int
    count: int
    text = N_("{title} is for {least} to {most} players, not {count}.")


class HeadStartTooBig(AllGames):
    count: int
    text = Nn_(
        "A head start is at most {count} point, and needs a rival.",
        "A head start is at most {count} points, and needs a rival.",
    )


class NameTooLong(AllGames):
    count: int
    text = Nn_("A name can have at most {count} letter.", "A name can have at most {count} letters.")


class PlayersNotAList(AllGames):
    text = N_("The players must be a list of names.")


class SameName(AllGames):
    text = N_("Two players have the same name. Add a letter to one of them.")


class NoSuchHouseRule(AllGames):
    title: Message
    text = N_("{title} has no such house rule.")


class BadSeats(AllGames):
    text = N_("Each player needs one seat, with a known picture and a robot's level from 1 to 3, or none.")


class OnlyRobots(AllGames):
    text = N_("Robots have no hands. At least one person has to play.")


class NameNotText(AllGames):
    text = N_("A player's name must be text.")


class NoSuchChoice(AllGames):
    question: Message
    text = N_("That is not one of the answers to “{question}”")


class NoPuzzles(AllGames):
    title: Message
    text = N_("There are no puzzles for {title}.")


class NoSuchLevel(AllGames):
    title: Message
    most: int
    text = N_("The puzzles for {title} have levels 1 to {most}.")


class BadForce(AllGames):
    text = N_("“force” must be true or false.")


class NoSuchSeat(AllGames):
    most: int
    text = N_("A player or a plant must be a whole number from 0 to {most}.")


class CellTwice(AllGames):
    col: int
    row: int
    text = N_("Column {col}, row {row} is listed twice.")


class WhoseTurn(AllGames):
    text = N_("Whose turn is it now?")


class CantTell(AllGames):
    text = N_("Can't tell")


class GiveTurn(AllGames):
    name: str
    text = N_("It's {name}'s turn")


class BadField(AllGames):
    field: str
    fault: str
    text = N_("“{field}”: {fault}.")


class BadValue(AllGames):
    fault: str
    text = N_("{fault}.")


class WinsWith(AllGames):
    names: tuple[str, ...]
    count: int
    text = Nn_("{names} wins with {count} point!", "{names} wins with {count} points!")


class ShareWinWith(AllGames):
    names: tuple[str, ...]
    count: int
    text = Nn_("{names} share the win with {count} point!", "{names} share the win with {count} points!")


class ScoreSet(AllGames):
    name: str
    score: int
    text = N_("{name}'s score is now {score}.")


class CorrectionDropped(AllGames):
    name: str
    text = N_("{name}'s score follows the moves again.")


class LeftToDraw(AllGames):
    count: int
    text = Nn_("{count} left to draw.", "{count} left to draw.")


class NothingToDraw(AllGames):
    text = N_("Nothing is left to draw.")


class CarryingOn(AllGames):
    text = N_("Carrying on from this table.")


class Name(AllGames):
    name: str
    text = N_("{name}")


class DiceThatShow(AllGames):
    face: int
    text = N_("Dice that show {face}")


class NoThrow(AllGames):
    text = N_("No dice have been thrown.")


class DiceTotal(AllGames):
    total: int
    text = N_("That makes {total}.")


class Faces(AllGames):
    faces: tuple[int, ...]
    text = N_("{faces}")


class NoTilesSeen(AllGames):
    text = N_("I can't see any tiles. Lay them face up with gaps between, and try again.")


class Label(AllGames):
    thing: Message
    text = N_("{thing:capital}")


class DrawTilesForMe(AllGames):
    count: int
    text = Nn_(
        "Please draw a tile for me, and show it to me.", "Please draw {count} tiles for me, and show them to me."
    )


class Over(AllGames):
    text = N_("The game is over.")


class OutOfTurn(AllGames):
    name: str
    text = N_("It's {name}'s turn.")


class PlayersTurn(AllGames):
    name: str
    text = N_("{name}'s turn.")


class FinishNow(AllGames):
    text = N_("Finish the game now")


class Listing(AllGames):
    items: tuple[Message, ...]
    text = N_("{items}.")


class Number(AllGames):
    number: int
    text = N_("{number}")


class Points(AllGames):
    count: int
    text = Nn_("{count} point", "{count} points")


class PileIsEmpty(AllGames):
    text = N_("The pile is empty")


class PileNotEmpty(AllGames):
    text = N_("The pile isn't empty yet")


class Cards(AllGames):
    count: int
    text = Nn_("{count} card", "{count} cards")


class Yes(AllGames):
    text = N_("Yes")


class No(AllGames):
    text = N_("No")


class DrawCardsForMe(AllGames):
    count: int
    text = Nn_(
        "Please draw a card for me, and show it to me.", "Please draw {count} cards for me, and show them to me."
    )


class NoRobots(AllGames):
    title: Message
    text = N_("There is no robot for {title}.")


class NoPieces(AllGames):
    text = N_("The companion knows no pieces of this game.")


class FinishedWith(AllGames):
    count: int
    text = Nn_("Finished with {count} point!", "Finished with {count} points!")
