"""Matchstix's moves as `companion replay` prints them."""

from collections.abc import Iterator

from companion.games.engine import Json
from companion.games.matchstix.rules.events import Act, Claim, Event
from companion.games.matchstix.rules.state import Acted, Claimed, State


def lines(before: State, event: Event, after: State) -> Iterator[Json]:
    match event, after.last:
        case Act(), Acted() as acted:
            yield {"event": acted.kind, "player": acted.player}
        case Claim(), Claimed() as claim:
            yield {"event": "claim", "player": claim.player, "matches": claim.matches}
