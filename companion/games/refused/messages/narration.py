"""What the screens show and say in a game of Re-Fused."""

from companion.games.refused.messages import Refused
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class PartOf(Refused):
    place: int
    picture: Message
    text = N_("part {place} of the {picture}")


class SetsCollected(Refused):
    count: int
    text = Nn_("{count} set collected", "{count} sets collected")


class OnTable(Refused):
    pictures: Message
    text = N_("On the table: {pictures}.")


class NothingOnTable(Refused):
    text = N_("On the table: nothing.")


class Has(Refused):
    name: str
    pictures: Message
    text = N_("{name} has {pictures}.")


class HasNothing(Refused):
    name: str
    text = N_("{name} has nothing.")


class SetOfPicture(Refused):
    size: int
    picture: Message
    text = N_("Set of {size}: the {picture}")


class SetOf(Refused):
    size: int
    text = N_("Set of {size}")


class SetFromHand(Refused):
    size: int
    text = N_("Set of {size}, from the hand")


class RefusePickedUp(Refused):
    text = N_("Refuse card picked up")


class EndTurn(Refused):
    name: str
    text = N_("End {name}'s turn")


class DrewFromDiscards(Refused):
    text = N_("I drew from the discard pile")


class RefuseOffButton(Refused):
    picture: Message
    text = N_("The Refuse card on the {picture} is off")


class DrawPileEmpty(Refused):
    text = N_("The draw pile is empty")


class CollectButton(Refused):
    picture: Message
    count: int
    text = Nn_("Collect the {picture}: {count} point", "Collect the {picture}: {count} points")


class PictureAfterPicture(Refused):
    first: Message
    second: Message
    text = N_("{first}; {second}")


class PictureLacking(Refused):
    picture: Message
    places: tuple[int, ...]
    count: int
    text = Nn_("{picture}, missing part {places}", "{picture}, missing parts {places}")


class PictureComplete(Refused):
    picture: Message
    text = N_("{picture}, complete")


class PlayCards(Refused):
    text = N_("Play your cards, then discard one.")


class DrawUp(Refused):
    text = N_("Draw up to five.")


class CollectNow(Refused):
    pictures: tuple[Message, ...]
    text = N_("Collect the {pictures}!")


class PickRefuseUp(Refused):
    text = N_("Pick up your Refuse card.")


class RefuseForgotten(Refused):
    text = N_("A Refuse card was forgotten: anyone may put it on another picture.")


class Lays(Refused):
    name: str
    card: Message
    text = N_("{name} lays {card}.")


class Discards(Refused):
    name: str
    card: Message
    text = N_("{name} discards {card}.")


class CardTo(Refused):
    card: Message
    name: str
    text = N_("{card} to {name}")


class Relocates(Refused):
    name: str
    moves: tuple[Message, ...]
    text = N_("{name} relocates {moves}.")


class Reduces(Refused):
    name: str
    victim: str
    cards: tuple[Message, ...]
    text = N_("{name} plays Reduce: {victim} loses {cards}.")


class Locks(Refused):
    name: str
    owner: str
    picture: Message
    text = N_("{name} locks {owner}'s {picture} with a Refuse card.")


class RefuseOff(Refused):
    text = N_("The Refuse card is off.")


class CardPutRight(Refused):
    text = N_("That card is put right.")


class NowComplete(Refused):
    name: str
    picture: Message
    text = N_("{name}'s {picture} is complete!")


class CollectsFromHand(Refused):
    name: str
    picture: Message
    count: int
    text = Nn_(
        "{name} collects the {picture}, straight from the hand: {count} point!",
        "{name} collects the {picture}, straight from the hand: {count} points!",
    )


class Collects(Refused):
    name: str
    picture: Message
    count: int
    text = Nn_("{name} collects the {picture}: {count} point!", "{name} collects the {picture}: {count} points!")


class CollectsSetFromHand(Refused):
    name: str
    size: int
    count: int
    text = Nn_(
        "{name} collects a set of {size}, straight from the hand: {count} point!",
        "{name} collects a set of {size}, straight from the hand: {count} points!",
    )


class CollectsSet(Refused):
    name: str
    size: int
    count: int
    text = Nn_("{name} collects a set of {size}: {count} point!", "{name} collects a set of {size}: {count} points!")
