"""The hints of Matchstix."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class LookForShared(Matchstix):
    text = N_("Look for the card that shares most sticks with the shape.")


class ShowCards(Matchstix):
    text = N_("Show me your cards, and I'll find the way to each.")


class LookClosely(Matchstix):
    text = N_("Look closely at your cards.")


class MatchesAlready(Matchstix):
    number: int
    text = N_("Card {number} matches already.")


class CanScore(Matchstix):
    count: int
    text = Nn_("You can score {count} card this turn.", "You can score {count} cards this turn.")


class GetCloser(Matchstix):
    text = N_("No card can be scored this turn, but you can get closer.")


class AwayForFree(Matchstix):
    number: int
    count: int
    text = Nn_("Card {number} is {count} action away, for free.", "Card {number} is {count} actions away, for free.")


class Away(Matchstix):
    number: int
    count: int
    text = Nn_("Card {number} is {count} action away.", "Card {number} is {count} actions away.")


class AwayAtACost(Matchstix):
    number: int
    count: int
    cost: Message
    text = Nn_(
        "Card {number} is {count} action away, at a cost of {cost}.",
        "Card {number} is {count} actions away, at a cost of {cost}.",
    )
