"""Edits that earlier releases stored, given the `remade` moves that keep their games as they were.

Those releases stored no more than the new events, and worked out the later moves whenever a game was opened. In
version 1 a later move that had become illegal was forced. Since version 2 an edit said that it `refits`, which
differed in Grow Fairy Kingdoms alone. This is done as a log is read, so that old rows and backups stay comparable.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from companion.games.engine import Illegal, Json, Malformed, Setup
from companion.games.interface.game import AnyGame
from companion.scorekeeping.log import Entry, Remade, Timeline
from companion.storage.rows import read_entry


def read_log(game: AnyGame, setup: Setup, rows: Sequence[tuple[int, str]]) -> list[Entry]:
    log, timeline = [read_entry(*row) for row in rows], Timeline(game, setup)
    taken = 0
    for at, entry in enumerate(log):
        if entry.kind == "edit" and "remade" not in (stored := json.loads(rows[at][1])):
            timeline.extend(log[taken:at])
            refits = bool(stored.get("refits")) and game.name == "fairy"
            log[at], taken = replace(entry, remade=tuple(_remade(game, timeline, entry, refits))), at
    return log


def _remade(game: AnyGame, timeline: Timeline[Any, Any], edit: Entry, refits: bool) -> Iterator[Remade]:
    first, last = timeline.span(edit)
    state = timeline.state_at(first)
    for number, event in enumerate([*edit.events, *(move.json for move in timeline.moves[last:])], start=first + 1):
        if refits:
            state = replace(state, owed=())  # a prize that was not joined in time was lost
        try:
            state = game.rules.apply(state, event)
        except (Illegal, Malformed) as objection:
            played = _refitted(game, state, event, objection) if refits else [event | {"force": True}]
            try:
                after = state
                for one in played:
                    after = game.rules.apply(after, one)
            except (Illegal, Malformed):
                played = []
            if played:
                state = after
                yield Remade(number, played[-1], tuple(played[:-1]))
            else:
                yield Remade(number, None, skipped=objection.message)


def _refitted(game: AnyGame, state: Any, event: Json, objection: Illegal | Malformed) -> list[Json]:
    """A tile that the dice now missed stayed, and was nobody's prize; and a night with dice left still ended."""
    if isinstance(objection, Malformed):
        return []
    told, rolled = game.rules.read_event(event).to_json(), state.last_roll
    missed = rolled.tile.kind if rolled and not rolled.attack.hit else ""
    if objection.code == "missed" or (told["event"] == "grow" and told["kind"] == missed and "golden" in missed):
        return []
    if state.night and not state.over and told["event"] in ("grow", "lift", "night"):
        return [{"event": "dawn", "force": True}, event]
    return [event | {"force": True}]
