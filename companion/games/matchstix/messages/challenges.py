"""What is said in a puzzle of Matchstix."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_, Nn_


class AddAStick(Matchstix):
    text = N_("Add a stick.")


class RemoveAStick(Matchstix):
    text = N_("Remove a stick.")


class PivotAStick(Matchstix):
    text = N_("Pivot a stick.")


class MoveAStick(Matchstix):
    text = N_("Move a stick.")


class MakeThis(Matchstix):
    count: int
    text = Nn_("Make this one in {count} action.", "Make this one in {count} actions.")


class SetUp(Matchstix):
    text = N_("Lay the sticks as in the drawing, with any others at the side.")


class Ready(Matchstix):
    count: int
    text = Nn_(
        "Ready! Make the shape on the card in {count} action.", "Ready! Make the shape on the card in {count} actions."
    )


class Solved(Matchstix):
    count: int
    text = Nn_("You did it, in {count} action!", "You did it, in {count} actions!")


class LongerWay(Matchstix):
    text = N_("That way is longer. Put the stick back, and try another.")


class ActionsToGo(Matchstix):
    count: int
    text = Nn_("Good! {count} action to go.", "Good! {count} actions to go.")


class TooManyActions(Matchstix):
    count: int
    level: int
    text = Nn_(
        "That is the shape, in {count} action. Lay the sticks as they began, and try it in {level}.",
        "That is the shape, in {count} actions. Lay the sticks as they began, and try it in {level}.",
    )


class NotYet(Matchstix):
    text = N_("Not yet as in the drawing.")
