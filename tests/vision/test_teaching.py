"""Artwork that the readers have never seen: taught on one table, and read on another."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from calibration.measuring import examples, films
from calibration.measuring.films.stage import Shoot
from calibration.styles import fairy as style
from calibration.styles import refused as card_styles
from calibration.styles.camera import photograph
from calibration.styles.tiles import symbol_tiles
from calibration.training.tables.fairy import any_plant
from calibration.training.tables.fyra import any_pile
from companion.games.fairy import reader as fairy
from companion.games.fairy.artwork import HOUSE_LABELS
from companion.games.fairy.reader.box import propose_buds
from companion.games.fyra import reader as fyra
from companion.games.matchstix import reader as matchstix
from companion.games.refused import artwork as card_artwork
from companion.games.refused import reader as refused
from companion.games.refused.page import propose_labels
from companion.reports.tables import differences
from companion.staging import paint, pieces
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.film.frames import frames
from companion.staging.tables import Table
from companion.vision import geometry, tiles
from companion.vision.lesson import TeachingError, find_rows, samples_from
from companion.vision.teaching.pack import Pack
from tests.faults import failing, known_fault

SIZE = (1280, 720)
ROWS = [HOUSE_LABELS[start : start + 6] for start in (0, 6, 12)]


def faces_of(seed):
    look = style.any_style(seed)
    return lambda label: look(*label.split(":"))


@cache
def lesson(seed):
    return examples.photograph(examples.fairy_lesson(ROWS, faces_of(seed)), 7, SIZE, tilt=8)


def two_plants(seed):
    rng = np.random.default_rng(seed)
    return examples.fairy([any_plant(rng, 8), any_plant(rng, 6)], [2, 5], faces_of(seed))


def oak(span, tilt=0):
    return Canvas(Camera(SIZE, span, tilt), Table("wood", 3, (60, 100, 140), (100, 150, 195), 600, 20, 0.02))


def shot(canvas):
    return photograph(canvas.picture, np.random.default_rng(0))


def test_a_plant_whose_base_is_not_recognised_is_never_surely_a_part_of_the_next():
    pack, example = Pack("fairy", tuple(samples_from(lesson(1), ROWS))), two_plants(1)
    reading = fairy.read(examples.photograph(example, 1, SIZE, 30, "checks"), pack)
    assert reading.status == "unsure" or differences(example.answer, reading.table) == []


@pytest.mark.parametrize(
    ("seed", "cloth"), [known_fault((1, "checks"), "a base is not recognised"), (2, "towel"), (4, "wood"), (3, "wood")]
)
def test_plants_are_read_after_one_lesson(seed, cloth):
    pack, example = Pack("fairy", tuple(samples_from(lesson(seed), ROWS))), two_plants(seed)
    reading = fairy.read(examples.photograph(example, seed, SIZE, 30, cloth), pack)
    assert (str(reading.why), differences(example.answer, reading.table)) == ("", [])


def test_untaught_plants_beside_dice_are_not_taken_for_dice_alone():
    reading = fairy.read(examples.photograph(two_plants(1), 1, SIZE))
    assert reading.status == "unsure"


def test_a_tile_that_was_left_out_of_the_lesson_is_doubted_not_taken_for_its_nearest():
    samples = tuple(sample for sample in samples_from(lesson(1), ROWS) if not sample.label.startswith("flower"))
    plant = {(0, 0): ("base", "N"), (0, -1): ("stem", "NES"), (1, -1): ("leaf", "EW"), (0, -2): ("flower", "NS")}
    reading = fairy.read(examples.photograph(examples.fairy([plant], [], faces_of(1)), 1, SIZE), Pack("fairy", samples))
    assert reading.status == "unsure"
    assert len([tile for tile in reading.pieces if tile.doubt]) == 1


def test_buds_are_proposed_from_the_lesson():
    faces = [face.picture for row in find_rows(lesson(1)) for face in row]
    assert propose_buds(faces) == [label.split(":")[1] for label in HOUSE_LABELS]


def test_a_row_that_does_not_fit_its_labels_is_named():
    with pytest.raises(TeachingError, match="row 2: the photo has 6, the labels 5"):
        samples_from(lesson(1), [ROWS[0], ROWS[1][:5], ROWS[2]])


@pytest.mark.parametrize("seed", [8, 102, 105, 322, 416, 443, 451, 901])
def test_tiles_on_a_table_of_their_own_colour_or_on_a_busy_cloth_are_cut_out_whole(seed):
    photo, labels = films.film("fairy", Shoot(seed)).lesson
    photo = cv2.imdecode(cv2.imencode(".jpg", photo)[1], cv2.IMREAD_COLOR)
    for sample in samples_from(photo, [row.split() for row in labels.splitlines()]):
        cut, printed = (
            cv2.resize(face[..., :3], (32, 32), interpolation=cv2.INTER_AREA)
            for face in (sample.picture, faces_of(seed)(sample.label))
        )
        assert cv2.matchTemplate(cut[2:-2, 2:-2], printed[2:-2, 2:-2], cv2.TM_CCOEFF_NORMED).item() > 0.85


def test_a_whole_deck_in_many_colours_is_found_on_a_checked_cloth():
    photo, labels = films.film("refused", Shoot(600)).lesson
    assert [len(row) for row in find_rows(photo)] == [len(row.split()) for row in labels.splitlines()]


def test_two_faces_that_were_taught_alike_are_never_told_apart_surely():
    samples = samples_from(lesson(1), ROWS)
    leaf = next(sample for sample in samples if sample.label == "leaf:NS")
    twin = replace(leaf, label="golden_leaf:NS", picture=cv2.GaussianBlur(leaf.picture, (3, 3), 0))
    pack = Pack("fairy", (*(sample for sample in samples if sample.label != twin.label), twin))
    plant = {(0, 0): ("base", "N"), (0, -1): ("leaf", "NS")}
    reading = fairy.read(examples.photograph(examples.fairy([plant], [], faces_of(1)), 1, SIZE), pack)
    assert "can't tell whether" in str(reading.why)


def test_a_back_with_an_emblem_is_no_base():
    film = films.film("fairy", Shoot(104))
    pack = Pack("fairy", tuple(samples_from(film.lesson[0], [row.split() for row in film.lesson[1].splitlines()])))
    marked = next(event["left"] for event in film.events if event["event"] == "target")
    reading = fairy.read(next(picture for time, picture in frames(film) if time > marked), pack)
    assert (str(reading.why), len(reading.table["plants"]), len(reading.of_kind("back"))) == ("", 3, 1)


def test_a_bare_table_teaches_nothing():
    with pytest.raises(TeachingError, match="any piece"):
        samples_from(shot(oak(500)), ROWS)


def test_any_tiles_are_taught_from_a_grid_and_read_when_they_touch_by_corners():
    faces = symbol_tiles(np.random.default_rng(3), 6)
    first = {(0, 0): 0, (1, 0): 1, (2, 0): 2, (2, 1): 3, (3, 1): 4, (0, 1): 5}
    second = {(0, 0): 5, (1, 1): 3, (2, 1): 0, (3, 2): 1, (3, 0): 4, (4, 0): 2}
    pictures = []
    for laid, tilt in ((first, 0), (second, 25)):
        canvas = oak(450, tilt)
        pieces.lay_grid(
            canvas, {place: faces[face] for place, face in laid.items()}, Pose(-70, -40, 4), 40, thickness=6
        )
        pictures.append(shot(canvas))
    pack = Pack("tiles", tuple(samples_from(pictures[0], {place: f"t{face}" for place, face in first.items()})))
    cells = [{"col": col, "row": row, "label": f"t{face}"} for (col, row), face in second.items()]
    reading = tiles.read(pictures[1], pack)
    assert (str(reading.why), differences({"cells": cells}, reading.table)) == ("", [])


def on_black(colour, shape):
    face, angles = (
        paint.blank(96, 96, (25, 25, 25)),
        np.linspace(0, 2 * np.pi, {"disc": 40, "diamond": 4}[shape], False),
    )
    paint.polygon(face, 47.5 + 38 * np.stack([np.cos(angles), np.sin(angles)], 1), colour)
    return paint.cut_out(face, 0.03)


def test_thick_tiles_on_a_printed_board_in_red_and_orange():
    inks = {"red": (55, 35, 190), "orange": (35, 80, 205), "blue": (180, 95, 20)}
    names = [f"{ink}_{shape}" for ink in inks for shape in ("disc", "diamond")]
    square = cv2.rectangle(paint.blank(48, 48, (215, 215, 215)), (2, 2), (45, 45), (60, 130, 220), 4)
    cv2.putText(square, "1", (15, 35), cv2.FONT_HERSHEY_SIMPLEX, 1, (50, 50, 200), 2)

    def board(labels, tilt):
        canvas, pose = oak(480, tilt), Pose(-70, -40, 3)
        for col, row in {(col, row) for col in range(-1, 5) for row in range(3)} - labels.keys():
            canvas.lay(paint.cut_out(square), pose.moved(41.2 * col, 41.2 * row).rectangle(41, 41), 0.1)
        faces = {place: on_black(inks[name.split("_")[0]], name.split("_")[1]) for place, name in labels.items()}
        pieces.lay_grid(canvas, faces, pose, 40, thickness=9, side=(20, 20, 20))
        return shot(canvas)

    first = dict(zip([(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (0, 1)], names, strict=True))
    second = dict(zip([(3, 0), (2, 1), (1, 1), (0, 1), (0, 2), (3, 1)], names, strict=True))
    reading = tiles.read(board(second, 15), Pack("tiles", tuple(samples_from(board(first, 0), first))))
    cells = [{"col": col, "row": row, "label": name} for (col, row), name in second.items()]
    assert (str(reading.why), differences({"cells": cells}, reading.table)) == ("", [])
    with pytest.raises(TeachingError, match="from row 1"):
        samples_from(board(first, 0), {place: name for place, name in first.items() if place != (0, 1)})


def test_a_card_is_cut_at_its_rim_and_not_at_the_frame_printed_on_it():
    canvas, face = oak(520), paint.blank(110, 154, (240, 240, 240))
    face[6:-6, 6:-6] = (120, 40, 20)
    for index in range(4):
        pieces.lay_card(canvas, paint.cut_out(face, 0.04), Pose(index * 90 - 135, 0, index), 60)
    (row,) = find_rows(shot(canvas))
    assert [geometry.size_of(found.outline) / canvas.camera.scale for found in row] == pytest.approx([71] * 4, abs=1.5)


@pytest.mark.parametrize("turn", range(4))
def test_the_dots_give_a_cards_place_and_the_size_of_its_set(turn):
    made_up = card_styles.any_style(turn + 1)
    cards = [(sample.label, sample.picture) for sample in card_artwork.house_pack().samples[turn::4]]
    cards += [(label, made_up(label)[..., :3]) for label in ("cat:2/3", "eel:4/4", "reduce")]
    proposed = propose_labels([np.ascontiguousarray(np.rot90(picture, turn)) for _, picture in cards])
    assert proposed == ["".join(label.partition(":")[1:]) for label, _ in cards]


def test_cards_are_read_at_any_angle_after_one_lesson():
    look, labels = card_styles.any_style(2), ["fish:1/2", "fish:2/2", "cat:1/3", "cat:2/3", "cat:3/3", "reduce"]
    taught, played = oak(520), oak(620, 30)
    for index, label in enumerate(labels):
        pieces.lay_card(taught, look(label), Pose(index % 3 * 90 - 90, index // 3 * 115 - 58), 60)
        pieces.lay_card(played, look(label), Pose(index // 2 * 125 - 125, index % 2 * 125 - 70, 67 * index), 60)
    reading = refused.read(shot(played), Pack("refused", tuple(samples_from(shot(taught), [labels[:3], labels[3:]]))))
    assert (str(reading.why), [card["label"] for card in reading.table["cards"]]) == ("", sorted(labels))


@failing("the lesson takes corners in strange colours for tiles")
def test_fyra_tiles_in_the_wrong_colours_with_the_wrong_marks_are_put_right_by_one_picture():
    inks = {"red": (60, 160, 40), "blue": (160, 40, 140), "yellow": (20, 120, 250), "white": (70, 70, 70)}
    cells = {colour: paint.blank(56, 56, ink) for colour, ink in inks.items()}
    for seed, cell in enumerate(cells.values()):
        paint.polygon(cell, paint.outline(np.random.default_rng(seed), (28, 28), 19), (235, 235, 235))

    def face(label):
        a, b, c, d = (cells[colour] for colour in label.split("-"))
        return paint.cut_out(np.vstack([np.hstack([a, b]), np.hstack([d, c])]), 0.03)

    rows = [["red-blue-yellow-white", "blue-blue-red-yellow", "white-yellow-white-red"]]
    example = examples.fyra(any_pile(np.random.default_rng(1), 8), face)
    picture = examples.photograph(example, 2, SIZE)
    assert differences(example.answer, fyra.read(picture).table) != []
    samples = samples_from(examples.photograph(examples.fairy_lesson(rows, face), 7, SIZE, tilt=5), rows)
    reading = fyra.read(picture, Pack("fyra", tuple(samples)))
    assert (str(reading.why), differences(example.answer, reading.table)) == ("", [])


@failing("the finder has never practised on such stubby sticks")
def test_stubby_blocks_for_sticks_are_put_right_by_one_picture():
    block, taught, played = paint.cut_out(paint.blank(96, 28, (190, 110, 20)), 0.05), oak(400), oak(600, 20)
    for index in range(3):
        taught.lay(block, Pose(index * 100 - 100, 0).rectangle(62, 18), 3)
    sticks = [
        [[0, 0], [1, 0]],
        [[1, 0], [2, 0]],
        [[2, 0], [2, 1]],
        [[0, 0], [0, 1]],
        [[2, 1], [3, 1]],
        [[1, -1], [1, 0]],
    ]
    for start, end in np.array(sticks):
        played.lay(block, Pose(*(start + end) * 42 - (120, 0), 90 * (start[0] == end[0])).rectangle(62, 18), 3)
    reading = matchstix.read(shot(played), Pack("matchstix", tuple(samples_from(shot(taught), [["stick"] * 3]))))
    assert (str(reading.why), differences({"sticks": sticks, "spare": 0}, reading.table)) == ("", [])
