"""What the reader has to say of plants."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Reader(Message, scope="fairy.reader"):
    pass


class NoPlants(Reader):
    text = N_("I can't see any plants or dice. Point the camera at them, from above if you can.")


class Untaught(Reader):
    text = N_("I see tiles, but not the ones that I know. Teach me your tiles first.")


class Rootless(Reader):
    text = N_("I see joined tiles without their base. Keep each whole plant in view, and straighten its tiles.")


class Unjoined(Reader):
    text = N_("A tile lies against a plant without joining it. Turn it so that the buds meet.")


class CrookedTip(Reader):
    text = N_("A tile lies crooked at the tip of a plant. Straighten it, or move it away.")


class BadKind(Reader):
    label: str
    kinds: tuple[str, ...]
    text = N_("'{label}' is no kind of tile. The kinds are {kinds:commas}.")


class BadBuds(Reader):
    label: str
    kind: str
    text = N_("'{label}' needs the sides that its stalk reaches, from N, E, S and W, as in {kind}:NS.")
