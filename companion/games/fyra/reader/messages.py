"""What the reader has to say of a pile."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Reader(Message, scope="fyra.reader"):
    pass


class NoPile(Reader):
    text = N_("I can't see any pile of Fyra tiles. Point the camera at them, from above if you can.")


class TwoPiles(Reader):
    text = N_("I see more than one pile. Keep the tiles of each hand apart, or face down.")


class LoneCorner(Reader):
    text = N_("This corner doesn't line up with the rest. Straighten its tile.")


class AgainstThePile(Reader):
    text = N_("A tile lies against the pile, but not in line with it. Straighten it, or move it away.")


class TornColour(Reader):
    colour: Message
    rival: Message
    text = N_("I can't tell whether this corner is {colour} or {rival}. Whiter light would help.")


class BadLabel(Reader):
    label: str
    example: str
    text = N_("'{label}' must name four corners clockwise from the top left, as in {example}.")
