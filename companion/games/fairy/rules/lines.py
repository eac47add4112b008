"""Grow Fairy Kingdoms' moves as `companion replay` prints them."""

from collections.abc import Iterator

from companion.games.engine import Json
from companion.games.fairy.rules import events
from companion.games.fairy.rules.state import State


def lines(before: State, event: events.Event, after: State) -> Iterator[Json]:
    match event:
        case events.Grow():
            yield {"event": "grow", "kind": event.kind}
        case events.Target() if after.night and after.night.attack:
            kind = after.plants[event.plant].tiles[event.cell].kind
            yield {"event": "target", "kind": kind, "needs": after.night.attack.needs}
        case events.Roll() if after.last_roll:
            yield {"event": "roll", "dice": list(event.dice), "prunes": after.last_roll.prunes}
        case events.Prune() if before.night and before.night.attack and (target := before.night.attack.target):
            yield {"event": "prune", "kind": before.plants[target[0]].tiles[target[1]].kind}
