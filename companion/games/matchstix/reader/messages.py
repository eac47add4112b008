"""What the reader has to say of sticks and cards."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Reader(Message, scope="matchstix.reader"):
    pass


class NoSticks(Reader):
    text = N_("I can't see any Matchstix sticks. Point the camera at them, from above if you can.")


class NotSix(Reader):
    count: int
    text = N_("I count {count} sticks, and the game has six. Keep them all in view, with nothing else like them.")


class TwoGroups(Reader):
    text = N_("The sticks lie in two groups, and I can't tell which is the layout. Spread the spare ones out.")


class NearlyJoined(Reader):
    text = N_("I can't tell whether one stick is joined to the layout. Push it up to the others, or move it away.")


class FarApart(Reader):
    text = N_("The sticks lie too far apart for me to tell which are joined. Push their ends together.")


class Slanted(Reader):
    text = N_("The sticks don't look square from here. Straighten them, or raise the camera.")


class OffSquare(Reader):
    text = N_("This stick is off square. Straighten it.")


class MaybeNoStick(Reader):
    text = N_("I can't tell whether this is a stick. A plainer cloth would help.")


class UnclearCard(Reader):
    text = N_("I can't make out the pattern on this card. Move it nearer the camera, away from any glare.")


class BadLabel(Reader):
    label: str  # in quotes
    text = N_("{label} should be stick. Only the sticks are taught: cards are read by their patterns.")
