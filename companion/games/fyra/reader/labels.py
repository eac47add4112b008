"""What a taught Fyra tile may be called."""

import re

from companion.games.fyra.reader import messages
from companion.games.fyra.rules.pile import COLOURS
from companion.vision.teaching.labels import LabelError


def canonical(label: str) -> str:
    corners = re.split("[-_/\u2013]", label)
    if len(corners) != 4 or not set(corners) <= set(COLOURS):
        raise LabelError(messages.BadLabel(label, "-".join(COLOURS)))
    return "-".join(corners)
