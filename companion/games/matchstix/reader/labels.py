"""What a taught Matchstix piece may be called."""

from companion.games.matchstix.reader import messages
from companion.vision.teaching.labels import LabelError


def canonical(label: str) -> str:
    if label != "stick":
        raise LabelError(messages.BadLabel(label))
    return label
