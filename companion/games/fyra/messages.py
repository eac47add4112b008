"""What Fyra has to say."""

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


COLOUR_NAMES: dict[str, Message] = {"red": Red(), "blue": Blue(), "yellow": Yellow(), "white": White()}


class Begun(Fyra):
    text = N_("The game has begun already.")


class Over(Fyra):
    text = N_("The game is over.")


class NoPile(Fyra):
    text = N_("First lay two tiles side by side to start the pile.")


class OutOfTurn(Fyra):
    name: str
    text = N_("It's {name}'s turn.")


class WrongColour(Fyra):
    corner: Message
    under: Message
    text = N_("A {corner} corner can't go on {under}. Each corner must cover its own colour.")


class Apart(Fyra):
    text = N_("The tile must touch the pile along a side.")


class CouldMatch(Fyra):
    text = N_("This tile can match on the pile. Only lay one beside the pile when nothing matches.")


class NoMoreTurns(Fyra):
    name: str
    text = N_("{name} has gone out, and has no more turns.")
