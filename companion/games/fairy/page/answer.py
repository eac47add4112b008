"""Score a plant."""

from companion.games.common.events import parse
from companion.games.common.wording import listed, sentences, some
from companion.games.engine import Json
from companion.games.fairy.rules.events import ShownPlant, read_plant
from companion.games.fairy.rules.plant import POINTS, THORNS, Plant, chance
from companion.games.fairy.view import look
from companion.games.interface.answers import Answer, Fact, Verdict, unsure
from companion.vision import geometry
from companion.vision.reading import Array, Reading

NO_PLANT = "I can't see a plant that I know."
DICE_SHOWN = range(1, 5)


def answer(reading: Reading) -> Answer:
    plants = [read_plant(shown.tiles) for shown in parse(reading.table["plants"], list[ShownPlant])]
    order = sorted(
        range(len(plants)), key=lambda at: geometry.project(reading.grids[at], [*plants[at].tiles])[:, 0].mean()
    )
    names = [f"Plant {number}" for number in range(1, len(plants) + 1)] if len(plants) > 1 else ["The plant"]
    figures = [(plants[at].points, plants[at].thorns) for at in order] or [(0, 0)]
    facts = [
        Fact(f"{name}: {what}", number)
        for name, both in zip(names, figures, strict=True)
        for what, number in zip(("points", "thorns"), both, strict=True)
    ]
    if reading.status != "ok" or not plants:
        tiles = reading.of_kind("tile")
        untaught = sum(not tile.doubt for tile in tiles) * 2 <= len(tiles) + len(reading.of_kind("back"))
        return Answer(unsure(reading.why if plants else NO_PLANT, facts).verdicts, facts, {"untaught": untaught}, False)
    sources = [shown["points_from"] for shown in look(reading.table)["plants"]]
    verdicts = [
        Verdict(
            some(plants[at].points, "point"),
            sentences(f"{name}." * (len(plants) > 1), _reasons(plants[at], sources[at])),
        )
        for name, at in zip(names, order, strict=True)
    ]
    return Answer(verdicts, facts, {"plants": [_proof(plants[at], reading.grids[at]) for at in order]})


def _reasons(plant: Plant, sources: list[Json]) -> str:
    points = listed(f"{source['points']} for {source['words']}" for source in sources)
    return sentences(f"{points}." * bool(points), f"It has {some(plant.thorns, 'thorn')}.")


def _proof(plant: Plant, grid: Array) -> Json:
    def outline(cell: tuple[int, int]) -> object:
        return geometry.project(grid, cell + geometry.SQUARE).tolist()

    def worth(table: dict[str, int]) -> list[Json]:
        kinds = {cell: plant.tiles[cell].kind for cell in plant.body}
        return [{"outline": outline(cell), "worth": table[kind]} for cell, kind in kinds.items() if kind in table]

    ends = [
        {"outline": outline(cell), "name": plant.tiles[cell].name, "needs": needs}
        | {"chances": [round(100 * chance(needs, dice)) for dice in DICE_SHOWN]}
        for cell, needs in plant.targets().items()
    ]
    branches = [geometry.project(grid, branch).tolist() for branch in plant.victory_branches]
    base = next(outline(cell) for cell, tile in plant.tiles.items() if tile.kind == "base")
    return {"base": base, "flowers": worth(POINTS), "thorns": worth(THORNS), "branches": branches, "ends": ends}
