"""What a taught Re-Fused card may be called."""

import re

from companion.games.refused.reader import messages
from companion.games.refused.rules.cards import image_card
from companion.games.refused.rules.deck import ACTIONS
from companion.vision.teaching.labels import BACK, LabelError


def canonical(label: str) -> str:
    """`picture:place/of`, or an action card's name, which is also accepted with a hyphen as in `re-fuse`."""
    if (action := label.replace("-", "")) in (*ACTIONS, BACK):
        return action
    card = image_card(re.sub("([:/])0+", r"\1", label))
    if card is None:
        raise LabelError(messages.BadLabel(label, tuple(ACTIONS)))
    return card.label
