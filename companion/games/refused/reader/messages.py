"""What the reader has to say of cards."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Reader(Message, scope="refused.reader"):
    pass


class NoCards(Reader):
    text = N_("I can't see any Re-Fused cards face up. Point the camera at them, from above if you can.")


class BadLabel(Reader):
    label: str
    actions: tuple[str, ...]
    text = N_("'{label}' must be a part of a picture, as in whale:2/3, or one of {actions:commas}.")
