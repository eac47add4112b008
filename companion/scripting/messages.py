"""What is wrong with a call. They are read in English."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Scripting(Message, scope="scripting"):
    pass


class UnknownGame(Scripting):
    given: str
    known: tuple[str, ...]
    text = N_("There is no game called {given}. Choose {known:or}.")


class NotAPath(Scripting):
    argument: str
    text = N_("“{argument}” must be a path.")


class NotAnImage(Scripting):
    text = N_("A picture must be a path, a file's bytes, or an array of 8-bit BGR with the shape (height, width, 3).")


class PlayersNeeded(Scripting):
    text = N_("Say how many are playing, with “players”.")
