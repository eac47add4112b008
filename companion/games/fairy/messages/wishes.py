"""What the robot asks for in Grow Fairy Kingdoms."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class LayMyPest(Fairy):
    kind: Message
    where: Message
    text = N_("When everyone has grown, please lay my {kind} {where}.")


class LayMyTile(Fairy):
    kind: Message
    where: Message
    text = N_("Please lay my {kind} {where}.")


class IAttack(Fairy):
    tile: Message
    count: int
    text = Nn_(
        "I attack {tile}. Please mark it, and throw {count} die for me.",
        "I attack {tile}. Please mark it, and throw {count} dice for me.",
    )


class FitsNowhere(Fairy):
    kind: Message
    text = N_("My {kind} fits nowhere. Please put it back.")


class HaveGrown(Fairy):
    text = N_("I have grown. If anyone passes me a tile, show it to me.")


class PassMyTile(Fairy):
    kind: Message
    name: str
    text = N_("Please pass my {kind} to {name}.")


class DrawForPest(Fairy):
    kind: Message
    text = N_("I have a {kind}, so please draw one more tile for me.")
