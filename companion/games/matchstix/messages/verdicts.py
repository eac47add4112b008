"""What one picture or position of Matchstix comes to."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Adds(Matchstix):
    count: int
    text = Nn_("{count} add", "{count} adds")


class Removes(Matchstix):
    count: int
    text = Nn_("{count} remove", "{count} removes")


class Pivots(Matchstix):
    count: int
    text = Nn_("{count} pivot", "{count} pivots")


class Moves(Matchstix):
    count: int
    text = Nn_("{count} move", "{count} moves")


class NotOnePiece(Matchstix):
    text = N_("The sticks of a layout must be joined in one piece.")


class NoCardsSeen(Matchstix):
    text = N_("I can't see any cards. Spread them so that every pattern shows, and try again.")


class NeverMatches(Matchstix):
    number: int
    text = N_("Card {number} can never match.")


class CardMatches(Matchstix):
    number: int
    text = N_("Card {number} matches.")


class NumberedCardMatches(Matchstix):
    number: int
    text = N_("Card {number}, from the left matches")


class TheCardMatches(Matchstix):
    text = N_("The card matches")


class NoSticksSeen(Matchstix):
    text = N_("I can't see the sticks. Get them into the picture with the card.")


class NoCardSeen(Matchstix):
    text = N_("I can't see a card. Lay it face up beside the sticks.")


class AboutCard(Matchstix):
    number: int
    finding: Message
    text = N_("Card {number}, from the left: {finding}")


class ItMatches(Matchstix):
    text = N_("It matches.")
