"""The house rules, refusals and results of Fyra."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Finished(Fyra):
    count: int
    text = Nn_("Finished! The pile covers {count} cell.", "Finished! The pile covers {count} cells.")


class WinsWithOnly(Fyra):
    names: tuple[str, ...]
    count: int
    text = Nn_("{names} wins with only {count} point!", "{names} wins with only {count} points!")


class ShareWinWithOnly(Fyra):
    names: tuple[str, ...]
    count: int
    text = Nn_("{names} share the win with only {count} point!", "{names} share the win with only {count} points!")


class Begun(Fyra):
    text = N_("The game has begun already.")


class NoPile(Fyra):
    text = N_("First lay two tiles side by side to start the pile.")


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


class CornerGone(Fyra):
    text = N_("That corner is no longer part of the pile.")
