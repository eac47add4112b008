"""`companion judge fyra`."""

from typing import Any

from companion.games.engine import Json
from companion.games.fyra.rules.pile import counts, matches, open_spots, read_corners, read_pile
from companion.games.fyra.view import describe_counts
from companion.games.wording import some


def judge(position: Any) -> Json:
    pile = read_pile(position)
    found = [] if position.get("tile") is None else matches(pile, read_corners(position["tile"], "tile"))
    return {"counts": counts(pile), "open_spots": len(open_spots(pile)), "matches": [fit.to_json() for fit in found]}


def summary(verdict: Json) -> str:
    fours = sum(match["overlap"] == 4 for match in verdict["matches"])
    found = f"{some(len(verdict['matches']), 'match', 'matches')}, {fours} over four corners"
    return f"{describe_counts(verdict['counts'])} {found}; {some(verdict['open_spots'], 'place')} beside the pile."
