"""What the robot asks for in Re-Fused."""

from companion.games.refused.messages import Refused
from companion.words.catalogue import N_
from companion.words.message import Message


class LayInMyArea(Refused):
    card: Message
    text = N_("lay {card} in my area")


class CollectMine(Refused):
    picture: Message
    text = N_("collect my {picture}")


class PlayMyRelocate(Refused):
    cards: tuple[Message, ...]
    text = N_("play my Relocate card, and move {cards} to my area")


class PlayMyReduce(Refused):
    cards: tuple[Message, ...]
    text = N_("play my Reduce card, and discard {cards}")


class PutMyRefuse(Refused):
    owner: str
    picture: Message
    text = N_("put my Refuse card on {owner}'s {picture}")


class MyActionCard(Refused):
    action: Message
    text = N_("my {action} card")


class DiscardToEndMyTurn(Refused):
    card: Message
    text = N_("discard {card}, which ends my turn")


class EndMyTurn(Refused):
    text = N_("end my turn")


class PickMyRefuseUp(Refused):
    text = N_("pick my Refuse card up")


class Please(Refused):
    steps: Message
    text = N_("Please {steps}.")
