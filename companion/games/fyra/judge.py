"""`companion judge fyra`."""

from companion.games.common.events import Many, Record, parse
from companion.games.engine import Json
from companion.games.fyra.messages import verdicts
from companion.games.fyra.rules.events import ShownCell, Tile, read_pile
from companion.games.fyra.rules.pile import counts, matches, open_spots
from companion.games.fyra.view.words import describe_counts
from companion.words.message import Message, sentences


class Position(Record, frozen=True):
    cells: Many[ShownCell]
    tile: Tile | None = None


def judge(position: object) -> Json:
    given = parse(position, Position)
    pile = read_pile(given.cells)
    found = matches(pile, given.tile) if given.tile else []
    return {"counts": counts(pile), "open_spots": len(open_spots(pile)), "matches": [fit.to_json() for fit in found]}


def summary(verdict: Json) -> Message:
    fours = sum(match["overlap"] == 4 for match in verdict["matches"])
    found, beside = verdicts.Matches(len(verdict["matches"])), verdicts.Places(verdict["open_spots"])
    return sentences(describe_counts(verdict["counts"]), verdicts.MatchesFound(found, fours, beside))
