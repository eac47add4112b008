"""The house rules, refusals and results of Matchstix."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_
from companion.words.message import Message


class WhichMirror(Matchstix):
    text = N_("Does a mirror image count as a match?")


class WhichFree(Matchstix):
    text = N_("Which two actions does your booklet make free?")


class BlazingBeacon(Matchstix):
    text = N_("Blazing Beacon")


class Bonfire(Matchstix):
    text = N_("Bonfire")


class SteadyFlame(Matchstix):
    text = N_("Steady Flame")


class BrightSpark(Matchstix):
    text = N_("Bright Spark")


class DampMatch(Matchstix):
    text = N_("Damp Match")


class Finished(Matchstix):
    result: int
    rank: Message
    text = N_("Finished with a result of {result}. Our name for that rank: {rank}!")


class NoStick(Matchstix):
    text = N_("There is no stick there to pick up.")


class Taken(Matchstix):
    text = N_("There is a stick there already.")


class NoSpare(Matchstix):
    text = N_("All six sticks are in the shape, so there is none to add.")


class LoneStick(Matchstix):
    text = N_("A stick on its own can only swing round one end, or have another added.")


class Broken(Matchstix):
    text = N_("The sticks must stay joined in one piece.")


class StraightBack(Matchstix):
    text = N_("You can't put the sticks straight back as they were before the last action.")


class NoShape(Matchstix):
    text = N_("There are no sticks for a card to match.")


class ScoredAlready(Matchstix):
    text = N_("That card has been scored already.")


class NoCardsLeft(Matchstix):
    name: str
    text = N_("{name} has no cards left.")


class TooSoon(Matchstix):
    text = N_("A card that was just drawn only counts after the next action.")


class NotSolo(Matchstix):
    text = N_("Cards only lie open in a game for one.")


class OnlySix(Matchstix):
    text = N_("There are only six sticks. Take one away first.")


class EmptyAction(Matchstix):
    text = N_("An action needs “lift”, “lay” or both.")


class SamePlace(Matchstix):
    text = N_("Two sticks lie in the same place.")


class FreeActions(Matchstix):
    kinds: tuple[Message, ...]
    text = N_("{kinds:capital}")


class NotAStick(Matchstix):
    one: str
    other: str
    text = N_("A stick is one step long, across or down; {one} to {other} is not.")
