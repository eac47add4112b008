"""The house rules, refusals and results of Re-Fused."""

from companion.games.refused.messages import Refused
from companion.words.catalogue import N_
from companion.words.message import Message


class WhichRemind(Refused):
    text = N_("Should I give away a forgotten Refuse card?")


class KeepOneCard(Refused):
    text = N_("Keep one card in your hand, to discard at the end of your turn.")


class Locked(Refused):
    owner: str
    picture: Message
    text = N_("A Refuse card locks {owner}'s {picture}.")


class SixthPictureFor(Refused):
    name: str
    text = N_("That would be a sixth picture. {name} may only have five at a time.")


class NotOnTable(Refused):
    card: Message
    text = N_("{card:capital} isn't on the table.")


class DrawOnce(Refused):
    text = N_("You draw once, from one pile, at the start of your turn.")


class OnTableAlready(Refused):
    card: Message
    text = N_("{card:capital} is on the table already.")


class HasNoPart(Refused):
    name: str
    picture: Message
    text = N_("{name} has no part of the {picture}.")


class Incomplete(Refused):
    picture: Message
    text = N_("The {picture} isn't complete yet.")


class StillOnTable(Refused):
    picture: Message
    text = N_("Part of the {picture} is still on the table.")


class NoSuchPicture(Refused):
    name: str
    text = N_("{name} has no such picture.")


class RivalHoldsPart(Refused):
    text = N_("A rival holds part of that picture.")


class SixthPicture(Refused):
    text = N_("That would be a sixth picture.")


class HandTooSmall(Refused):
    text = N_("A hand doesn't hold so many cards, with one to discard.")


class NotOwnArea(Refused):
    text = N_("You can only discard from your own area.")


class NamedTwice(Refused):
    text = N_("The same card is named twice.")


class SameArea(Refused):
    text = N_("That card is in that area already.")


class RelocateTwo(Refused):
    text = N_("Relocate moves two cards.")


class ReduceOnePlayer(Refused):
    text = N_("Reduce takes both cards from the same player.")


class ReduceTwo(Refused):
    text = N_("Reduce takes two cards.")


class NoRefuse(Refused):
    text = N_("There is no Refuse card to pick up.")


class NotDue(Refused):
    text = N_("A Refuse card is picked up in the next turn of whoever put it there.")


class NoneForgotten(Refused):
    text = N_("No Refuse card has been forgotten.")


class SamePicture(Refused):
    text = N_("Put it on a different picture.")


class BadCard(Refused):
    text = N_("A picture card is named like shark:2/3, for the second of its three parts.")


class BadPicture(Refused):
    text = N_("“picture” must be the name of a picture, in one word.")


class CollectedAlready(Refused):
    picture: Message
    text = N_("The {picture} has been collected already.")
