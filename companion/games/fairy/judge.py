"""`companion judge fairy`, with the default options."""

from companion.games.common import messages as shared
from companion.games.common.events import Many, Record, parse
from companion.games.engine import Json
from companion.games.fairy.messages import narration, verdicts
from companion.games.fairy.rules.events import ShownPlant, read_plant
from companion.games.fairy.rules.plant import Plant
from companion.words.message import Message, sentences


class Position(Record, frozen=True):
    plants: Many[ShownPlant]


def judge(position: object) -> Json:
    return {"plants": [_verdict(read_plant(plant.tiles)) for plant in parse(position, Position).plants]}


def summary(verdict: Json) -> Message:
    plants = (
        narration.PlantFigures(number, _figures(plant)) for number, plant in enumerate(verdict["plants"], start=1)
    )
    return sentences(*plants) or verdicts.NoPlants()


def _verdict(plant: Plant) -> Json:
    return {
        "points": plant.points,
        "victory_branches": len(plant.victory_branches),
        "thorns": plant.thorns,
        "open_buds": len(plant.open_buds),
        "targets": [{"col": col, "row": row, "needs": needs} for (col, row), needs in plant.targets().items()],
    }


def _figures(plant: Json) -> tuple[Message, ...]:
    return (
        shared.Points(plant["points"]),
        narration.Thorns(plant["thorns"]),
        narration.OpenBuds(plant["open_buds"]),
        verdicts.Targets(len(plant["targets"])),
    )
