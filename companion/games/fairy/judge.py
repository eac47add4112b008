"""`companion judge fairy`, with the default options."""

from companion.games.common.events import Many, Record, parse
from companion.games.common.wording import listed, sentences, some
from companion.games.engine import Json
from companion.games.fairy.rules.events import ShownPlant, read_plant
from companion.games.fairy.rules.plant import Plant


class Position(Record, frozen=True):
    plants: Many[ShownPlant]


def judge(position: object) -> Json:
    return {"plants": [_verdict(read_plant(plant.tiles)) for plant in parse(position, Position).plants]}


def summary(verdict: Json) -> str:
    plants = (f"Plant {number}: {_figures(plant)}." for number, plant in enumerate(verdict["plants"], start=1))
    return sentences(*plants) or "No plants."


def _verdict(plant: Plant) -> Json:
    return {
        "points": plant.points,
        "victory_branches": len(plant.victory_branches),
        "thorns": plant.thorns,
        "open_buds": len(plant.open_buds),
        "targets": [{"col": col, "row": row, "needs": needs} for (col, row), needs in plant.targets().items()],
    }


def _figures(plant: Json) -> str:
    numbers = (plant["points"], plant["thorns"], plant["open_buds"], len(plant["targets"]))
    return listed(map(some, numbers, ("point", "thorn", "open bud", "target")))
