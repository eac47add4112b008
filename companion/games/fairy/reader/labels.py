"""What a taught Fairy tile may be called."""

from companion.games.fairy.reader import messages
from companion.games.fairy.rules.plant import KINDS
from companion.games.grid import SIDES
from companion.vision.teaching.labels import BACK, LabelError


def canonical(label: str) -> str:
    """`kind:BUDS`, with the buds in the order NESW. Any number will do, since the boxed tiles are not known."""
    if label == BACK:
        return label
    kind, _, buds = label.partition(":")
    kind, buds = kind.replace("-", "_"), buds.upper()
    if kind not in KINDS:
        raise LabelError(messages.BadKind(label, tuple(KINDS)))
    if not buds or not set(buds) <= set(SIDES) or len(set(buds)) < len(buds):
        raise LabelError(messages.BadBuds(label, kind))
    return f"{kind}:{''.join(side for side in SIDES if side in buds)}"
