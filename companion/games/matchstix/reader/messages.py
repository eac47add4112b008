"""What the reader has to say of sticks and cards."""

from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Reader(Message, scope="matchstix.reader"):
    pass


class NoSticks(Reader):
    text = N_("I can't see any Matchstix sticks. Point the camera at them, from above if you can.")


class Crossed(Reader):
    text = N_("Some sticks lie across each other. Lay them end to end.")


class NotSix(Reader):
    count: int
    text = Nn_(
        "I count {count} stick, and the game has six. Keep them all in view, with nothing else like them.",
        "I count {count} sticks, and the game has six. Keep them all in view, with nothing else like them.",
    )


class TwoGroups(Reader):
    text = N_("The sticks lie in two groups, and I can't tell which is the layout. Spread the spare ones out.")


class NearlyJoined(Reader):
    text = N_("I can't tell whether one stick is joined to the layout. Push it up to the others, or move it away.")


class BarelyJoined(Reader):
    text = N_("I can't tell whether all these sticks are joined. Push their ends together.")


class LikeAStick(Reader):
    text = N_("I can't tell the sticks from something like them. Take pens and the like away.")


class UnclearCard(Reader):
    text = N_("I can't make out the pattern on this card. Move it nearer the camera, away from any glare.")


class BadLabel(Reader):
    label: str
    text = N_("'{label}' should be stick. Only the sticks are taught: cards are read by their patterns.")
