"""What is said in a puzzle of Fyra."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class WhereFour(Fyra):
    colours: tuple[Message, ...]
    text = N_("Where does a tile of {colours} match all four corners?")


class Found(Fyra):
    count: int
    text = Nn_("You found it: {count} corner!", "You found it: {count} corners!")


class CouldCoverMore(Fyra):
    covers: int
    best: int
    text = N_("That covers {covers}. There is a place for {best}: take the tile back.")


class TakeTileBack(Fyra):
    text = N_("Each corner must cover its own colour. Take the tile back.")


class NoneFits(Fyra):
    text = N_("None of those tiles matches anywhere. Try another.")


class MatchAllFour(Fyra):
    text = N_("Ready! Lay one tile so that it matches all four corners.")


class CoverMost(Fyra):
    count: int
    text = Nn_(
        "Ready! Lay one tile so that it covers {count} corner, the most it can.",
        "Ready! Lay one tile so that it covers {count} corners, the most it can.",
    )


class TryTheTile(Fyra):
    colours: tuple[Message, ...]
    text = N_("Try the tile with {colours}.")


class SetUp(Fyra):
    count: int
    text = Nn_(
        "Make a pile that shows at least {count} corner. Lay one to three more tiles face up, well apart from it.",
        "Make a pile that shows at least {count} corners. Lay one to three more tiles face up, well apart from it.",
    )


class PileTooSmall(Fyra):
    count: int
    least: int
    text = Nn_(
        "Not yet: the pile shows {count} corner, and this level needs {least}. Add some tiles.",
        "Not yet: the pile shows {count} corners, and this level needs {least}. Add some tiles.",
    )


class Where(Fyra):
    text = N_("Where did you lay it? Tap the place in the drawing.")


class NotThere(Fyra):
    text = N_("That tile doesn't match all four corners there. Look again, and tap the place.")
