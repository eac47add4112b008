"""What a taught Matchstix piece may be called."""

from companion.vision.teaching.labels import LabelError


def canonical(label: str) -> str:
    if label != "stick":
        raise LabelError(f"{label!r} should be stick. Only the sticks are taught: cards are read by their patterns.")
    return label
