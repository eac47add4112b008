"""What a taught Re-Fused card may be called."""

import re

from companion.games.refused.deck import ACTIONS
from companion.vision.labels import LabelError


def canonical(label: str) -> str:
    """`picture:place/of`, or an action card's name, which is also accepted with a hyphen as in `re-fuse`."""
    if (action := label.replace("-", "")) in ACTIONS:
        return action
    image = re.fullmatch(r"([^:/]+):([0-9]{1,2})/([0-9]{1,2})", label)
    if not image or not 1 <= int(image[2]) <= int(image[3]):
        raise LabelError(f"{label!r} must be a part of a picture, as in whale:2/3, or one of {', '.join(ACTIONS)}.")
    return f"{image[1]}:{int(image[2])}/{int(image[3])}"
