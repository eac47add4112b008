"""Sets as they come in a box, where two tiles of one kind need not look alike."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from calibration.measuring import examples
from calibration.styles import fairy as style
from calibration.styles.camera import photograph
from calibration.styles.surfaces import any_surface
from calibration.training import clutter
from calibration.validation.readers import outcome
from calibration.validation.tables import pack_of
from companion.games.fairy import reader as fairy
from companion.games.fairy.artwork import HOUSE_LABELS
from companion.games.fairy.film.scenes import lay_plant
from companion.games.fairy.reader import box
from companion.reports.tables import differences
from companion.staging import paint, pieces
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.dice import DieStyle, lay_dice
from companion.staging.tables import any_table
from companion.vision import tiles
from companion.vision.lesson import samples_from
from companion.vision.teaching.pack import Pack
from tests.faults import failing

SIZE = (1280, 720)
GROUNDS = {"forest": (40, 95, 35), "lake": (190, 130, 50), "field": (60, 190, 220), "mine": (70, 70, 80)}


def faces_of(look):
    return lambda label: look(*label.split(":"))


def pictures(look, labels=HOUSE_LABELS):
    return [np.ascontiguousarray(faces_of(look)(label)[..., :3]) for label in labels]


@pytest.mark.parametrize("number", [2, 4])
@failing("the namer's margins between such tiles are too narrow to be sure")
def test_tiles_whose_drawings_were_never_taught_are_named_by_their_kind(number):
    assert outcome("fairy-varied", "home", number) == "right"


@pytest.mark.parametrize("number", range(6))
def test_such_tiles_are_never_read_wrongly(number):
    assert outcome("fairy-varied", "home", number) != "wrong"


@failing("the namer's margins between such tiles are too narrow to be sure")
def test_nearly_every_table_of_such_tiles_is_read():
    assert Counter(outcome("fairy-varied", "home", number) for number in range(6))["right"] >= 5


def landscape(rng, name):
    face = paint.mottled(rng, paint.blank(96, 96, GROUNDS[name]), 0.15, 12)
    for _ in range(2):
        paint.motif(rng, face, rng.uniform(15, 80, 2), rng.uniform(8, 16), paint.any_colour(rng))
    return paint.cut_out(face, 0.03)


def kingdom(seed):
    rng = np.random.default_rng(seed)
    names = {divmod(at, 4): name for at, name in enumerate(rng.permutation([*GROUNDS] * 4).tolist())}
    canvas = Canvas(Camera(SIZE, 480, 10), any_table(np.random.default_rng(1), "wood"))
    pieces.lay_grid(canvas, {place: landscape(rng, name) for place, name in names.items()}, Pose(-60, -60, 3), 40)
    return photograph(canvas.picture, rng), names


def another_kingdom():
    return tiles.read(kingdom(1)[0], Pack("tiles", tuple(samples_from(*kingdom(0)))))


def test_one_label_for_many_artworks_is_learnt_from_what_they_share():
    cells = [{"col": col, "row": row, "label": name} for (col, row), name in kingdom(1)[1].items()]
    assert differences({"cells": cells}, another_kingdom().table) == []


def test_few_of_many_artworks_are_doubted():
    assert sum(bool(tile.doubt) for tile in another_kingdom().pieces) <= 1


@pytest.mark.parametrize("seed", range(3))
def test_a_bare_table_in_nearly_the_colour_of_the_plainest_tile_is_no_tile(seed):
    def meadows(seed, colour):
        rng = np.random.default_rng(seed)
        names = {divmod(at, 4): name for at, name in enumerate(rng.permutation([*GROUNDS] * 4).tolist())}
        plain = paint.cut_out(paint.mottled(rng, paint.blank(96, 96, GROUNDS["field"]), 0.02, 12), 0.03)
        faces = {place: plain if name == "field" else landscape(rng, name) for place, name in names.items()}
        top = any_table(np.random.default_rng(1), "plain")
        canvas = Canvas(Camera(SIZE, 480, 10), replace(top, ink=colour, ground=colour, grain=0.01))
        pieces.lay_grid(canvas, faces, Pose(-60, -60, 3), 40)
        return photograph(canvas.picture, rng), names

    pack = Pack("tiles", tuple(samples_from(*meadows(9, (150, 60, 120)))))
    picture, names = meadows(seed, (48, 152, 182))
    cells = [{"col": col, "row": row, "label": name} for (col, row), name in names.items()]
    assert differences({"cells": cells}, tiles.read(picture, pack).table) == []


def test_a_lesson_asks_once_for_each_drawing_however_it_is_turned_or_lit():
    faces = pictures(style.any_style(1))
    copies = [np.ascontiguousarray(np.rot90(face, at)) // 4 * 3 for at, face in enumerate(faces)]
    assert box.twins(faces + copies, ()) == [None] * len(faces) + list(range(len(faces)))


def test_a_later_photo_of_the_box_asks_only_for_what_is_new():
    look = style.any_style(1)
    taught = pack_of("fairy", faces_of(look), list(HOUSE_LABELS[:-2])).samples
    assert box.twins(pictures(look), taught) == [box.KNOWN] * len(taught) + [None, None]


def plant_on_wood(tiles, seed=0):
    rng = np.random.default_rng(seed)
    canvas = Canvas(Camera(SIZE, 560), any_table(rng, "wood"))
    lay_plant(canvas, tiles, lambda kind, buds: examples.house_faces("fairy")(f"{kind}:{buds}"), Pose())
    return canvas, rng


def test_a_plant_that_runs_off_the_picture_at_a_seam_is_not_scored_without_its_last_tile():
    canvas, rng = plant_on_wood({(0, 0): ("base", "E"), (1, 0): ("leaf", "EW"), (2, 0): ("thorn", "EW")})
    picture, seam = photograph(canvas.picture, rng), int(canvas.camera.project((70, 0))[0])
    assert fairy.read(picture).status == "ok"
    assert fairy.read(np.ascontiguousarray(picture[:, :seam])).reason == "edge"


@pytest.mark.parametrize("seed", range(3))
def test_pens_beside_a_plant_are_no_tiles(seed):
    canvas, rng = plant_on_wood({(0, 0): ("base", "E"), (1, 0): ("leaf", "EW")}, seed)
    for x in (-170, -110, 190):
        clutter.pen(canvas, rng, Pose(x, 0, 90), 140)
    reading = fairy.read(photograph(canvas.picture, rng))
    assert (str(reading.why), sorted(t.label.partition(":")[0] for t in reading.of_kind("tile"))) == (
        "",
        ["base", "leaf"],
    )


def test_black_dice_on_a_dark_tartan_are_found():
    rng = np.random.default_rng(2)
    cloth = any_surface(rng, "tartan")
    canvas = Canvas(Camera(SIZE, 800, 30), replace(cloth, pattern=cloth.pattern // 2))
    lay_plant(canvas, {(0, 0): ("base", "E")}, lambda kind, buds: examples.house_faces("fairy")("base:E"), Pose())
    black = DieStyle((22, 22, 22), (230, 230, 230))
    lay_dice(canvas, [(4, Pose(-90, -40, 10), black), (5, Pose(-62, -44, 50), black)])
    assert fairy.read(photograph(canvas.picture, rng)).table["dice"] == [4, 5]
