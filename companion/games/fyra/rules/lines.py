"""Fyra's moves as `companion replay` prints them."""

from collections.abc import Iterator

from companion.games.engine import Json
from companion.games.fyra.rules import State
from companion.games.fyra.rules.events import Event, Four, Place


def lines(before: State, event: Event, after: State) -> Iterator[Json]:
    if isinstance(event, Place | Four) and (laid := after.last):
        yield {"event": "place", "player": laid.player, "overlap": laid.overlap, "draw": laid.draw}
        if not after.hands[laid.player]:
            yield {"event": "out", "player": laid.player}
