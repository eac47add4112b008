"""All that the score pad says."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Other(Message, scope="other"):
    pass


class Title(Other):
    text = N_("Any other game")


class WhichTitle(Other):
    text = N_("What is the game called?")


class WhoWins(Other):
    text = N_("Which score wins?")


class Highest(Other):
    text = N_("The highest")


class Lowest(Other):
    text = N_("The lowest")


class RulePoints(Other):
    text = N_("Play by the game's own rules. Enter each player's points, or press Next, and the turn passes.")


class RuleDice(Other):
    text = N_("With a camera on the table, each throw of the dice is called, and a picture of each turn is kept.")


class Scores(Other):
    name: str
    points: int
    total: int
    text = N_("{name} scores {points}, and has {total}.")


class Rolled(Other):
    faces: tuple[int, ...]
    text = N_("Rolled {faces}.")


class Round(Other):
    number: int
    text = N_("Round {number}")


class RoundTurn(Other):
    number: int
    name: str
    text = N_("Round {number}: {name}'s turn.")
