"""What is said in a puzzle of Fyra."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class WhereFour(Fyra):
    colours: tuple[Message, ...]
    text = N_("Where does a tile of {colours} match all four corners?")


class SetUp(Fyra):
    count: int
    text = Nn_(
        "Make a pile of any tiles, and lay one to three more face up, well apart from it. Make the pile of about "
        "{count} tile.",
        "Make a pile of any tiles, and lay one to three more face up, well apart from it. Make the pile of about "
        "{count} tiles.",
    )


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
