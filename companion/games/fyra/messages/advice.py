"""The hints of Fyra."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class LookForMatch(Fyra):
    text = N_("Look for four corners on the pile that look just like one of your tiles.")


class EnterTiles(Fyra):
    text = N_("Enter your tiles to see where they fit best.")


class AddsOwn(Fyra):
    count: int
    text = Nn_("It adds {count} of your colour.", "It adds {count} of your colour.")


class AddsNone(Fyra):
    text = N_("It adds none of your colour.")


class PileGrows(Fyra):
    count: int
    text = Nn_("The pile grows by {count}.", "The pile grows by {count}.")


class SetsUpFour(Fyra):
    text = N_("It also makes a place where another of your tiles matches all four.")


class FourSomewhere(Fyra):
    text = N_("One of your tiles matches all four corners somewhere.")


class MatchesFour(Fyra):
    text = N_("It matches all four, so you draw nothing.")


class TryYourTile(Fyra):
    colours: tuple[Message, ...]
    text = N_("Try your tile with {colours}.")


class ItMatches(Fyra):
    count: int
    text = Nn_("It matches {count} corner.", "It matches {count} corners.")


class NoneMatches(Fyra):
    text = N_("None of your tiles matches, so one goes beside the pile.")


class DrawTwo(Fyra):
    text = N_("Nothing matches, so you draw two.")
