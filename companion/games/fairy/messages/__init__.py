"""What Grow Fairy Kingdoms has to say. The names of its things are here, and its sentences in the modules beside."""

from companion.words.catalogue import Np_
from companion.words.message import Message


class Fairy(Message, scope="fairy"):
    pass


class Base(Fairy):
    text = Np_("kind of tile", "base")


class Stem(Fairy):
    text = Np_("kind of tile", "stem")


class Leaf(Fairy):
    text = Np_("kind of tile", "leaf")


class Thorn(Fairy):
    text = Np_("kind of tile", "thorn")


class Flower(Fairy):
    text = Np_("kind of tile", "flower")


class GoldenLeaf(Fairy):
    text = Np_("kind of tile", "golden leaf")


class GoldenThorn(Fairy):
    text = Np_("kind of tile", "golden thorn")


class GoldenFlower(Fairy):
    text = Np_("kind of tile", "golden flower")


class Rot(Fairy):
    text = Np_("kind of tile", "rot")


class Caterpillar(Fairy):
    text = Np_("kind of tile", "caterpillar")


KIND_NAMES: dict[str, Message] = {
    "base": Base(),
    "stem": Stem(),
    "leaf": Leaf(),
    "thorn": Thorn(),
    "flower": Flower(),
    "golden_leaf": GoldenLeaf(),
    "golden_thorn": GoldenThorn(),
    "golden_flower": GoldenFlower(),
    "rot": Rot(),
    "caterpillar": Caterpillar(),
}
