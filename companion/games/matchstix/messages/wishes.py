"""What the robot asks for in Matchstix."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_


class AddForMe(Matchstix):
    text = N_("Please add a stick for me.")


class RemoveForMe(Matchstix):
    text = N_("Please remove a stick for me.")


class PivotForMe(Matchstix):
    text = N_("Please pivot a stick for me.")


class MoveForMe(Matchstix):
    text = N_("Please move a stick for me.")


class TurnCardDown(Matchstix):
    text = N_("Please turn that card of mine face down.")
