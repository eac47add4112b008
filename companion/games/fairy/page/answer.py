"""Score a plant."""

from msgspec import UNSET, Struct, UnsetType

from companion.games.common import messages as shared
from companion.games.common.events import parse
from companion.games.fairy.messages import verdicts
from companion.games.fairy.rules.events import ShownPlant, read_plant
from companion.games.fairy.rules.plant import POINTS, THORNS, Plant, chance
from companion.games.fairy.view import point_sources
from companion.games.interface.answers import Answer, Fact, Outline, Proof, Verdict, unsure
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.reading import Reading
from companion.words.message import Message, sentences

DICE_SHOWN = range(1, 5)


class ScoringTile(Struct):
    outline: Outline
    worth: int


class BranchEnd(Struct):
    outline: Outline
    name: Message
    needs: int
    chances: list[int]  # per cent, for each of `DICE_SHOWN`


class PlantProof(Struct):
    base: Outline
    flowers: list[ScoringTile]
    thorns: list[ScoringTile]
    branches: list[Outline]
    ends: list[BranchEnd]


class PlantsProof(Proof):
    plants: list[PlantProof] | UnsetType = UNSET  # in a sure answer
    untaught: bool | UnsetType = UNSET  # in an unsure one: most of the tiles are unknown


def answer(reading: Reading) -> Answer:
    found = [read_plant(shown.tiles) for shown in parse(reading.table["plants"], list[ShownPlant])]
    order = sorted(
        range(len(found)), key=lambda at: geometry.project(reading.grids[at], [*found[at].tiles])[:, 0].mean()
    )
    plants = [found[at] for at in order]
    if reading.status != "ok" or not plants:
        tiles = reading.of_kind("tile")
        untaught = sum(not tile.doubt for tile in tiles) * 2 <= len(tiles) + len(reading.of_kind("back"))
        return unsure(reading.why if plants else verdicts.NoPlantSeen(), _facts(plants), PlantsProof(untaught=untaught))
    scores = [
        Verdict(
            shared.Points(plant.points),
            sentences(verdicts.PlantNumber(number) if len(plants) > 1 else None, _reasons(plant)),
        )
        for number, plant in enumerate(plants, start=1)
    ]
    return Answer(scores, _facts(plants), PlantsProof([_proof(found[at], reading.grids[at]) for at in order]))


def _facts(plants: list[Plant]) -> list[Fact]:
    if len(plants) < 2:
        points, thorns = (plants[0].points, plants[0].thorns) if plants else (0, 0)
        return [Fact(verdicts.ThePlantsPoints(), points), Fact(verdicts.ThePlantsThorns(), thorns)]
    return [
        fact
        for number, plant in enumerate(plants, start=1)
        for fact in (
            Fact(verdicts.PointsOfPlant(number), plant.points),
            Fact(verdicts.ThornsOfPlant(number), plant.thorns),
        )
    ]


def _reasons(plant: Plant) -> Message:
    sources = tuple(verdicts.PointsFor(source.points, source.words) for source in point_sources(plant))
    return sentences(shared.Listing(sources) if sources else None, verdicts.HasThorns(plant.thorns))


def _proof(plant: Plant, grid: Array) -> PlantProof:
    def outline(cell: tuple[int, int]) -> Outline:
        return list(geometry.project(grid, cell + geometry.SQUARE).tolist())

    def worth(table: dict[str, int]) -> list[ScoringTile]:
        kinds = {cell: plant.tiles[cell].kind for cell in plant.body}
        return [ScoringTile(outline(cell), table[kind]) for cell, kind in kinds.items() if kind in table]

    ends = [
        BranchEnd(
            outline(cell), plant.tiles[cell].name, needs, [round(100 * chance(needs, dice)) for dice in DICE_SHOWN]
        )
        for cell, needs in plant.targets().items()
    ]
    branches = [geometry.project(grid, branch).tolist() for branch in plant.victory_branches]
    base = next(outline(cell) for cell, tile in plant.tiles.items() if tile.kind == "base")
    return PlantProof(base, worth(POINTS), worth(THORNS), branches, ends)
