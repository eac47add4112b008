"""What Fyra has to say. The names of its things are here, and its sentences in the modules beside."""

from collections.abc import Iterable

from companion.words.catalogue import N_, Np_
from companion.words.message import Message


class Fyra(Message, scope="fyra"):
    pass


class Red(Fyra):
    text = Np_("colour of a corner", "red")


class Blue(Fyra):
    text = Np_("colour of a corner", "blue")


class Yellow(Fyra):
    text = Np_("colour of a corner", "yellow")


class White(Fyra):
    text = Np_("colour of a corner", "white")


class RedCross(Fyra):
    text = N_("red cross")


class BlueSquare(Fyra):
    text = N_("blue square")


class YellowDots(Fyra):
    text = N_("yellow dots")


class WhiteRing(Fyra):
    text = N_("white ring")


COLOUR_NAMES: dict[str, Message] = {"red": Red(), "blue": Blue(), "yellow": Yellow(), "white": White()}
# With the mark that a finger can feel.
MARKED_COLOURS: dict[str, Message] = {
    "red": RedCross(),
    "blue": BlueSquare(),
    "yellow": YellowDots(),
    "white": WhiteRing(),
}


def colour_names(colours: Iterable[str]) -> tuple[Message, ...]:
    return tuple(COLOUR_NAMES[colour] for colour in colours)
