"""How long one picture takes to read."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import median

import numpy as np

from calibration.benchmark import dice_recipe
from calibration.benchmark.timing import Bench, Row, decoding, milliseconds, ratio_row, side_by_side
from calibration.measuring import examples
from calibration.styles.fairy import varied_style
from calibration.training.tables.fairy import any_plant
from calibration.training.tables.fyra import any_pile
from calibration.validation import tables
from companion.games.fairy import artwork as fairy_artwork
from companion.games.fyra.film.scenes import showing
from companion.reports.tables import differences
from companion.scripting.pictures import reader_for
from companion.vision.arrays import Picture
from companion.vision.pictures import load_picture
from companion.vision.reading import Reading
from companion.vision.teaching.labels import BACK
from companion.vision.teaching.pack import Pack

MOST_DECODES = {"fyra": 12, "matchstix": 12, "dice": 12, "fairy": 25, "refused": 25, "tiles": 25}
MOST_AT_HOME = {"fyra": 20, "matchstix": 20, "fairy": 30, "refused": 30, "tiles": 30}
MOST_FROM_LOW = 40
MOST_GROWTH = 3
TABLES = ("wood", "towel", "checks", "plain", "stripes")
PICTURES, GENERATED_THROWS, ROUNDS = 10, 30, 3
TILES_IN_A_PLANT = 8


def readers(bench: Bench) -> Iterator[Row]:
    for game, most in MOST_DECODES.items():
        read, times, right = _reader(game), [], 0
        for seed in range(PICTURES):
            example = _loose_grid(seed) if game == "tiles" else examples.any_example(game, seed)
            picture = _photograph(example, seed)
            right += not differences(example.answer, read(picture).table)
            times.append(side_by_side([partial(read, picture), decoding(picture)], ROUNDS))
        reading_ms, decoding_ms = np.median(times, axis=0)
        what = f"reading a 1080p picture against decoding it: {game}"
        yield ratio_row(what, reading_ms, decoding_ms, most, f"; {right} of {PICTURES} right")


def home(bench: Bench) -> Iterator[Row]:
    for level, name in product(("home", "low"), tables.SETS):
        game, times = name.partition("-")[0], []
        for number in range(PICTURES):
            picture, pack, _ = tables.table(name, level, number)
            reader_for(game).prepare(pack)
            times.append(side_by_side([partial(reader_for(game).read, picture, pack), decoding(picture)], ROUNDS))
        reading_ms, decoding_ms = np.median(times, axis=0)
        most = MOST_AT_HOME[game] if level == "home" else MOST_FROM_LOW
        yield ratio_row(f"the same for a 720p picture, {level}: {name}", reading_ms, decoding_ms, most)


def box(bench: Bench) -> Iterator[Row]:
    """Every tile of the box is another drawing."""
    labels = fairy_artwork.HOUSE_LABELS

    def faces(drawing: int) -> examples.Faces:
        return lambda label: varied_style(1, drawing)(*label.split(":"))

    taught = [sample for drawing in range(6) for sample in tables.pack_of("fairy", faces(drawing), [*labels]).samples]
    rng = np.random.default_rng(1)
    picture = _photograph(examples.fairy([any_plant(rng, TILES_IN_A_PLANT) for _ in range(3)], [], faces(0)), 0)
    reads = [partial(reader_for("fairy").read, picture, Pack("fairy", tuple(taught[:count]))) for count in (98, 16)]
    whole, few = side_by_side(reads, 3 * ROUNDS)
    yield ratio_row("98 taught tiles against 16", whole, few, 2)


def dice(bench: Bench) -> Iterator[Row]:
    read = _reader("dice")
    methods = {"ours": lambda picture: read(picture).table.get("dice", []), "the plain OpenCV recipe": dice_recipe.read}
    sets = {"generated pictures": _generated_throws()}
    if bench.photos:
        listed = json.loads((bench.photos / "labels.json").read_bytes())["photos"]
        sets["photographs"] = ((load_picture(bench.photos / photo["file"]), photo["dice"]) for photo in listed)
    for kind, throws in sets.items():
        results: dict[str, list[tuple[bool, float]]] = {name: [] for name in methods}
        for picture, truth in throws:
            for name, method in methods.items():
                right = sorted(method(picture)) == sorted(truth)
                results[name].append((right, milliseconds(partial(method, picture))))
        for name, outcomes in results.items():
            rights, times = zip(*outcomes, strict=True)
            yield Row(f"dice in {kind}: {name}", f"{sum(rights)} of {len(rights)} right, {median(times):.0f} ms")


def growth(bench: Bench) -> Iterator[Row]:
    rng, faces = np.random.default_rng(1), examples.house_faces("fairy")
    plants: list[dict[tuple[int, int], tuple[str, str]]] = []
    while len(plants) < 6:
        plants += [plant] if len(plant := any_plant(rng, TILES_IN_A_PLANT)) == TILES_IN_A_PLANT else []
    pairs = {
        ("fyra", "a 150-cell pile against a 15-cell one"): (_pile_of(150), _pile_of(15)),
        ("fairy", "six plants against one"): (examples.fairy(plants, [], faces), examples.fairy(plants[:1], [], faces)),
    }
    for (game, what), pair in pairs.items():
        read, pictures = _reader(game), [_photograph(example, 1) for example in pair]
        right = sum(not differences(e.answer, read(picture).table) for e, picture in zip(pair, pictures, strict=True))
        large, small = side_by_side([partial(read, picture) for picture in pictures], 3 * ROUNDS)
        yield ratio_row(what, large, small, MOST_GROWTH, f"; {right} of 2 right")


def _reader(game: str) -> Callable[[Picture], Reading]:
    faces = tuple(sample for sample in fairy_artwork.house_pack().samples if sample.label != BACK)
    reader, pack = reader_for(game), Pack("tiles", faces) if game == "tiles" else None
    reader.prepare(pack)
    return lambda picture: reader.read(picture, pack)


def _photograph(example: examples.Example, seed: int) -> Picture:
    return examples.photograph(example, seed, tilt=10 + seed * 7 % 25, table=TABLES[seed % len(TABLES)])


def _generated_throws() -> Iterator[tuple[Picture, list[int]]]:
    for seed in range(GENERATED_THROWS):
        example = examples.any_example("dice", seed)
        yield _photograph(example, seed), example.answer["dice"]


def _loose_grid(seed: int) -> examples.Example:
    """Twelve of the Fairy faces, as tiles that mean nothing."""
    labels = np.random.default_rng(seed).choice(fairy_artwork.HOUSE_LABELS, 12).tolist()
    tiles = {divmod(i, 3): label.partition(":")[::2] for i, label in enumerate(labels)}
    laid = examples.fairy([tiles], [], examples.house_faces("fairy"))
    cells = [{"col": col, "row": row, "label": ":".join(tile)} for (col, row), tile in tiles.items()]
    return examples.Example(laid.lay, laid.reach, {"cells": cells})


def _pile_of(cells: int) -> examples.Example:
    """The first seeded game in which the pile has exactly this many cells at some point."""
    games = (any_pile(np.random.default_rng(seed), 68) for seed in range(1000))
    pile = next(tiles[:n] for tiles in games for n in range(2, 69) if len(showing(tiles[:n])) == cells)
    return examples.fyra(pile, examples.house_faces("fyra"))
