"""What the table says, besides what its games do."""

from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Play(Message, scope="play"):
    pass


class NoGame(Play):
    text = N_("No game is being played.")


class GameGone(Play):
    text = N_("That game is no longer on the table.")


class GameUnderWay(Play):
    title: Message
    text = N_("A game of {title} is being played. It would wait in Past games.")


class NoSuchPlayer(Play):
    text = N_("There is no such player.")


class NoSuchMove(Play):
    text = N_("There is no such move.")


class RobotsSeat(Play):
    text = N_("That seat is a robot's.")


class SeatTaken(Play):
    name: str
    text = N_("{name} is already on another phone.")


class SeatTakenOver(Play):
    name: str
    text = N_("Another phone has taken {name}'s seat.")


class NotSeated(Play):
    text = N_("Say who you are first.")


class NotQuite(Play):
    robot: str
    text = N_("That is not quite the move that {robot} meant. Take it back, or leave it: a robot doesn't mind.")


class SpotTooSmall(Play):
    text = N_("Mark a larger part of the picture, with room for all the robot's pieces.")


class RobotMovedOn(Play):
    text = N_("The robot is asking for something else by now.")


class NotARobot(Play):
    text = N_("That player is no robot.")


class CameraNotReady(Play):
    text = N_("The camera is not watching this game yet. Try again in a moment.")


class CameraGone(Play):
    text = N_("That camera is no longer there. Plug it in again, or choose another.")


class CameraReplaced(Play):
    text = N_("The table has switched to another camera.")


class PhoneAsleep(Play):
    text = N_("The camera phone has locked, or left its page. Wake it, and the game carries on.")


class BatteryLow(Play):
    text = N_("The camera phone's battery is low. Plug it in.")


class NoPicture(Play):
    text = N_("The camera gives no picture. Take a photo instead.")


class PictureGone(Play):
    text = N_("That picture is no longer here. Take it again.")


class LeaveDemo(Play):
    text = N_("Leave the demo first, and then take the photo.")


class PhotoKeptSecret(Play):
    text = N_("That photo may show your secret hand, so nobody else has seen it.")


class NoPiecesFound(Play):
    text = N_("No pieces were found. Lay them in rows with gaps between, on a plain table.")


class PiecesGone(Play):
    text = N_("Those pieces are no longer in view.")


class FactsMissing(Play):
    text = N_("Say what is true of each thing that was read.")


class FactsUnchanged(Play):
    text = N_("That is just what I read. Change what is wrong first.")


class NoPicturesOfMove(Play):
    text = N_("The camera had no part in that, so there is nothing to save.")


class NotMendedYet(Play):
    text = N_("Nothing has been changed yet. Put the mistake right first.")


class NotABackup(Play):
    text = N_("That is not a Table Companion backup, or it is damaged. Nothing has been changed.")


class NoRoomForBackup(Play):
    cause: str
    text = N_("There is no room to work on the backup: {cause}.")


class Added(Play):
    games: Message
    pieces: Message
    text = N_("Added {games}, and {pieces}.")


class AddedGames(Play):
    count: int
    text = Nn_("{count} game", "{count} games")


class AddedPieces(Play):
    count: int
    text = Nn_("{count} taught piece", "{count} taught pieces")


class Undeleted(Play):
    count: int
    text = Nn_(
        "That brings back {count} game that had been deleted here.",
        "That brings back {count} games that had been deleted here.",
    )


class Forked(Play):
    count: int
    text = Nn_(
        "Both versions are kept of {count} game that went on differently here.",
        "Both versions are kept of {count} games that went on differently here.",
    )


class Lengthened(Play):
    count: int
    text = Nn_("Later moves were added to {count} game.", "Later moves were added to {count} games.")


class UnreadableInBackup(Play):
    count: int
    text = Nn_("{count} game in it could not be read.", "{count} games in it could not be read.")


class FarLeft(Play):
    text = N_("It is at the far left of the pieces.")


class FarMiddle(Play):
    text = N_("It is at the far side of the pieces, straight ahead.")


class FarRight(Play):
    text = N_("It is at the far right of the pieces.")


class OnTheLeft(Play):
    text = N_("It is on your left.")


class InTheMiddle(Play):
    text = N_("It is in the middle of the pieces.")


class OnTheRight(Play):
    text = N_("It is on your right.")


class NearLeft(Play):
    text = N_("It is near you, on the left.")


class NearMiddle(Play):
    text = N_("It is near you, straight ahead.")


class NearRight(Play):
    text = N_("It is near you, on the right.")


class Counted(Play):
    row: int
    along: int
    text = N_("Count to row {row} from the far edge, and to number {along} from the left.")


class SpotLost(Play):
    robot: str
    text = N_("The camera has moved, and I have lost the place where {robot}'s pieces lie. Mark it again.")


class NoPuzzle(Play):
    text = N_("No puzzle is being solved.")


class NotTaughtYet(Play):
    text = N_("I don't know these pieces yet. Choose “Set up my game”, and teach them once.")
