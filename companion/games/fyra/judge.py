"""`companion judge fyra`."""

from companion.games.common.events import Many, Record, parse
from companion.games.common.wording import some
from companion.games.engine import Json
from companion.games.fyra.rules.events import ShownCell, Tile, read_pile
from companion.games.fyra.rules.pile import counts, matches, open_spots
from companion.games.fyra.view import describe_counts


class Position(Record, frozen=True):
    cells: Many[ShownCell]
    tile: Tile | None = None


def judge(position: object) -> Json:
    given = parse(position, Position)
    pile = read_pile(given.cells)
    found = matches(pile, given.tile) if given.tile else []
    return {"counts": counts(pile), "open_spots": len(open_spots(pile)), "matches": [fit.to_json() for fit in found]}


def summary(verdict: Json) -> str:
    fours = sum(match["overlap"] == 4 for match in verdict["matches"])
    found = f"{some(len(verdict['matches']), 'match', 'matches')}, {fours} over four corners"
    return f"{describe_counts(verdict['counts'])} {found}; {some(verdict['open_spots'], 'place')} beside the pile."
