"""Re-Fused's moves as `companion replay` prints them."""

from collections.abc import Iterator

from companion.games.engine import Json
from companion.games.refused.rules import events
from companion.games.refused.rules.state import State


def lines(before: State, event: events.Event, after: State) -> Iterator[Json]:
    if isinstance(event, events.Collect | events.ScoreSet):
        won = after.collected[-1]
        yield {"event": "collect", "player": won.player, "picture": won.picture, "points": won.points}
    elif isinstance(event, events.InTurn | events.Reuse):
        fields = {name: value for name, value in event.to_json().items() if name != "force"}
        yield {"event": "", "player": before.turn} | fields
