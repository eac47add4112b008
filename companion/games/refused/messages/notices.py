"""The camera's fouls, questions and remarks in Re-Fused."""

from companion.games.refused.messages import Refused
from companion.words.catalogue import N_
from companion.words.message import Message


class Nobodys(Refused):
    text = N_("Nobody's")


class WhoseCards(Refused):
    pictures: tuple[Message, ...]
    text = N_("Whose are these cards, with the {pictures}?")


class DidCollect(Refused):
    name: str
    picture: Message
    text = N_("Did {name} collect the {picture}?")


class PutCardBack(Refused):
    text = N_("Put it back.")


class TakeCardBack(Refused):
    text = N_("Take it back into your hand.")


class WhoLaidRefuse(Refused):
    text = N_("Who moved the forgotten Refuse card?")
