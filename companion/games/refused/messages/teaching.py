"""How to play Re-Fused: the rules in short, the guided round and the kit."""

from companion.games.refused.messages import Refused
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class KitAdvice(Refused):
    text = N_("Print on matt card, and cut along the thin lines. Each player takes a round token for double points.")


class PickUpRefuse(Refused):
    name: str
    text = N_("{name}, pick up your Refuse card. If you forget, anyone may use it again.")


class FiveAtMost(Refused):
    text = N_("Five pictures at once is the most. To begin another, first discard one of them.")


class DotsShowPart(Refused):
    text = N_(
        "Its dots show which part it is. Lay more if you like, but keep one card, and discard it to end your turn."
    )


class FillHand(Refused):
    name: str
    text = N_("{name}, fill your hand to five, from the pile or from the discards, and lay cards.")


class PictureWhole(Refused):
    picture: Message
    count: int
    text = Nn_(
        "The {picture} is whole: pick it up. Each card is a point, or two if all came from your hand in one turn. "
        "{count} point wins.",
        "The {picture} is whole: pick it up. Each card is a point, or two if all came from your hand in one turn. "
        "{count} points win.",
    )


class FirstTurn(Refused):
    name: str
    text = N_(
        "Put the shuffled cards face down in the middle. {name}, draw five, and lay a picture card face up in "
        "front of you."
    )


class ActionCards(Refused):
    name: str
    text = N_(
        "{name}, your turn. You may play action cards too. Relocate moves two laid cards, Reduce discards two of "
        "one player's, and Refuse locks a picture."
    )


class RuleStart(Refused):
    text = N_(
        "The most colourfully dressed player starts. Fill your hand to five, from the draw pile or the discard pile."
    )


class RuleLay(Refused):
    text = N_(
        "Lay picture cards in front of you. The dots show which part each is. You may work on five pictures at "
        "most, and throw away any of your own cards to make room."
    )


class RuleCollect(Refused):
    text = N_("Collect a finished picture for 1 point a card, or 2 a card if all of it came straight from your hand.")


class RuleActions(Refused):
    text = N_(
        "Relocate moves two laid cards to other players, yourself too. Reduce discards two that one player has laid."
    )


class RuleRefuse(Refused):
    text = N_("Refuse locks a picture until your next turn. Pick it up then, or anyone may use it again.")


class RuleEnd(Refused):
    text = N_("End your turn by discarding a card, so always keep one. The first to 15 points wins.")
