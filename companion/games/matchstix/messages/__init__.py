"""What Matchstix has to say. The names of its things are here, and its sentences in the modules beside."""

from companion.words.catalogue import Np_
from companion.words.message import Message


class Matchstix(Message, scope="matchstix"):
    pass


class Add(Matchstix):
    text = Np_("kind of action", "add")


class Remove(Matchstix):
    text = Np_("kind of action", "remove")


class Pivot(Matchstix):
    text = Np_("kind of action", "pivot")


class Move(Matchstix):
    text = Np_("kind of action", "move")


ACTION_NAMES: dict[str, Message] = {"add": Add(), "remove": Remove(), "pivot": Pivot(), "move": Move()}
