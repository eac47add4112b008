"""What Re-Fused has to say. The names of its things are here, and its sentences in the modules beside."""

from companion.games.common import messages as shared
from companion.words.catalogue import Np_
from companion.words.message import Message


class Refused(Message, scope="refused"):
    pass


class Snail(Refused):
    text = Np_("picture on cards", "snail")


class Ladybird(Refused):
    text = Np_("picture on cards", "ladybird")


class Owl(Refused):
    text = Np_("picture on cards", "owl")


class Icecream(Refused):
    text = Np_("picture on cards", "icecream")


class Penguin(Refused):
    text = Np_("picture on cards", "penguin")


class Whale(Refused):
    text = Np_("picture on cards", "whale")


class Fox(Refused):
    text = Np_("picture on cards", "fox")


class Submarine(Refused):
    text = Np_("picture on cards", "submarine")


class Bus(Refused):
    text = Np_("picture on cards", "bus")


class Rocket(Refused):
    text = Np_("picture on cards", "rocket")


class Lighthouse(Refused):
    text = Np_("picture on cards", "lighthouse")


class Robot(Refused):
    text = Np_("picture on cards", "robot")


class Sunflower(Refused):
    text = Np_("picture on cards", "sunflower")


class Crocodile(Refused):
    text = Np_("picture on cards", "crocodile")


class Train(Refused):
    text = Np_("picture on cards", "train")


class Dachshund(Refused):
    text = Np_("picture on cards", "dachshund")


class Giraffe(Refused):
    text = Np_("picture on cards", "giraffe")


class Castle(Refused):
    text = Np_("picture on cards", "castle")


class Relocate(Refused):
    text = Np_("action card", "Relocate")


class Reduce(Refused):
    text = Np_("action card", "Reduce")


class Refuse(Refused):
    text = Np_("action card", "Refuse")


HOUSE_PICTURES: dict[str, Message] = {
    "snail": Snail(),
    "ladybird": Ladybird(),
    "owl": Owl(),
    "icecream": Icecream(),
    "penguin": Penguin(),
    "whale": Whale(),
    "fox": Fox(),
    "submarine": Submarine(),
    "bus": Bus(),
    "rocket": Rocket(),
    "lighthouse": Lighthouse(),
    "robot": Robot(),
    "sunflower": Sunflower(),
    "crocodile": Crocodile(),
    "train": Train(),
    "dachshund": Dachshund(),
    "giraffe": Giraffe(),
    "castle": Castle(),
}
ACTION_NAMES: dict[str, Message] = {"relocate": Relocate(), "reduce": Reduce(), "refuse": Refuse()}


def picture_name(picture: str) -> Message:
    """A picture that the family has taught keeps the name that they gave it."""
    return HOUSE_PICTURES.get(picture) or shared.Name(picture.replace("_", " "))
