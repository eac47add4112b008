"""The camera's fouls, questions and remarks in Matchstix."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_, Nn_


class PutSticksBack(Matchstix):
    text = N_("Put the sticks back as the marks show.")


class NotSquare(Matchstix):
    text = N_("A stick is not lying square.")


class TurnStick(Matchstix):
    text = N_("Turn that stick to a right angle with the others.")


class MoreThanSix(Matchstix):
    text = N_("There are more than six sticks in the shape.")


class TooMuchChanged(Matchstix):
    text = N_("Too much has changed for me to follow.")


class LayLineToStart(Matchstix):
    count: int
    text = Nn_(
        "Lay {count} stick in a straight line to start, or carry on from this table.",
        "Lay {count} sticks in a straight line to start, or carry on from this table.",
    )


class CardUnread(Matchstix):
    text = N_("I can't read this card well. Does it match?")


class MatchesAnswer(Matchstix):
    text = N_("It matches")


class DontCount(Matchstix):
    text = N_("Don't count it")


class Count(Matchstix):
    text = N_("Count it")


class WhoseCard(Matchstix):
    text = N_("Whose is this card?")


class CountAnyway(Matchstix):
    text = N_("Count this card all the same?")


class NoMatch(Matchstix):
    text = N_("That card doesn't match.")
