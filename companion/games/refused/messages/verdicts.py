"""What one picture or position of Re-Fused comes to."""

from companion.games.refused.messages import Refused
from companion.words.catalogue import N_
from companion.words.message import Message


class NoPictures(Refused):
    text = N_("No picture cards.")


class Lacks(Refused):
    label: str
    places: tuple[int, ...]
    size: int
    text = N_("{label} lacks {places} of {size}.")


class IsComplete(Refused):
    label: str
    text = N_("{label} is complete.")


class DotsDiffer(Refused):
    picture: Message
    sizes: tuple[int, ...]
    text = N_(
        "The cards of the {picture} can't have both {sizes} dots. Count them again, or give this picture another name."
    )


class NoCardsSeen(Refused):
    text = N_("I can't see any cards. Spread them so that none covers another, and try again.")


class CardsFaceUp(Refused):
    text = N_("Cards face up")


class OneIs(Refused):
    label: Message
    text = N_("One is {label}")
