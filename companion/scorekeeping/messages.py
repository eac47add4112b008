"""What the log and the session have to say."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Scorekeeping(Message, scope="scorekeeping"):
    pass


class NoSuchMove(Scorekeeping):
    text = N_("There is no such move.")


class NoMove(Scorekeeping):
    text = N_("There is no move in this.")


class BadTap(Scorekeeping):
    text = N_("That tap could not be understood.")


class MovedOn(Scorekeeping):
    text = N_("The game moved on just before that tap. Have a look, and tap again if you still want to.")


class NotAnObject(Scorekeeping):
    text = N_("A move must be a JSON object.")


class MoveTooBig(Scorekeeping):
    text = N_("That move is far too big to be one.")


class NoSuchPlayer(Scorekeeping):
    text = N_("There is no such player.")


class NotPlainJson(Scorekeeping):
    detail: str
    text = N_("A move must be plain JSON: {detail}")


class NothingToUndo(Scorekeeping):
    text = N_("There is nothing to undo.")


class NothingToRedo(Scorekeeping):
    text = N_("There is nothing to redo.")


class TakenBack(Scorekeeping):
    text = N_("Taken back.")


class PutRight(Scorekeeping):
    text = N_("Put right.")


class Undone(Scorekeeping):
    moves: Message
    text = N_("Undone: {moves}")


class CorrectionUndone(Scorekeeping):
    text = N_("Undone: the last correction.")


class Redone(Scorekeeping):
    moves: Message
    text = N_("Redone: {moves}")


class CorrectionRedone(Scorekeeping):
    text = N_("Redone: the last correction.")


class Reopened(Scorekeeping):
    text = N_("The game is no longer finished.")


class MoveNumber(Scorekeeping):
    number: int
    text = N_("Move {number}.")
