"""The hints of Re-Fused."""

from companion.games.refused.messages import Refused
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class NothingToFinish(Refused):
    text = N_("Nothing can be finished yet.")


class KeepTogether(Refused):
    text = N_("Keep cards of one picture together in your hand: a whole set from the hand scores double.")


class CardsComeBack(Refused):
    text = N_("Every card that leaves your hand is a new one next turn.")


class OthersHaveIt(Refused):
    text = N_("Somebody else has what you need.")


class KeepAnEye(Refused):
    name: str
    text = N_("Keep an eye on {name}.")


class NearlyWorth(Refused):
    name: str
    picture: Message
    count: int
    text = Nn_(
        "{name}'s {picture} is nearly worth {count} point. Refuse or Reduce would stop it.",
        "{name}'s {picture} is nearly worth {count} points. Refuse or Reduce would stop it.",
    )


class Now(Refused):
    steps: Message
    text = N_("Now {steps}.")


class Then(Refused):
    first: Message
    then: Message
    text = N_("{first}, then {then}")


class LayInYourArea(Refused):
    card: Message
    text = N_("lay {card} in your area")


class CollectYours(Refused):
    picture: Message
    text = N_("collect your {picture}")


class DiscardCards(Refused):
    cards: tuple[Message, ...]
    text = N_("discard {cards}")


class PlayYourRelocate(Refused):
    cards: tuple[Message, ...]
    text = N_("play your Relocate card, and move {cards} to your area")


class PlayYourReduce(Refused):
    cards: tuple[Message, ...]
    text = N_("play your Reduce card, and discard {cards}")


class PutYourRefuse(Refused):
    owner: str
    picture: Message
    text = N_("put your Refuse card on {owner}'s {picture}")


class YourActionCard(Refused):
    action: Message
    text = N_("your {action} card")


class DiscardToEndYourTurn(Refused):
    card: Message
    text = N_("discard {card}, which ends your turn")


class EndYourTurn(Refused):
    text = N_("end your turn")


class PickYourRefuseUp(Refused):
    text = N_("pick your Refuse card up")


class LayAndCollect(Refused):
    cards: tuple[Message, ...]
    count: int
    text = Nn_("Lay {cards}, then collect it, for {count} point.", "Lay {cards}, then collect it, for {count} points.")


class CollectIt(Refused):
    picture: Message
    count: int
    text = Nn_("Collect the {picture}, for {count} point.", "Collect the {picture}, for {count} points.")


class CanScore(Refused):
    text = N_("You can score now.")


class TakeFromRivals(Refused):
    cards: tuple[Message, ...]
    names: tuple[str, ...]
    text = N_("With a Relocate card, take {cards} from {names} to finish it.")
