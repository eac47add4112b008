from itertools import combinations
from xml.etree import ElementTree

import cv2
import numpy as np
import pypdfium2
import pytest

from companion.games import BOXED, load
from companion.games.fairy import artwork as fairy
from companion.games.fyra import artwork as fyra
from companion.games.matchstix import artwork as matchstix
from companion.games.refused import artwork as refused
from companion.games.refused.rules import deck
from companion.staging.drawing import Drawing
from companion.staging.drawing.shapes import box, circle, path
from companion.staging.kit import Batch, Kit, kit_pdf, lay_out
from companion.words.message import NOTHING


def colour_at(drawing, x, y):
    blue, green, red, _ = drawing.to_picture(round(drawing.width * 4))[round(y * 4), round(x * 4)]
    return f"#{red:02x}{green:02x}{blue:02x}"


def test_a_shape_covers_its_true_area_and_the_corners_are_clear():
    picture = Drawing(40, 20, box(0, 0, 40, 20, "#ffffff", 5), (circle(10, 10, 8, "#ff0000"),)).to_picture(400)
    assert picture.shape == (200, 400, 4)
    assert (255 - picture[..., 0]).sum() / 255 == pytest.approx(np.pi * 80**2, rel=0.02)
    assert (picture[0, 0, 3], picture[100, 200, 3]) == (0, 255)


def test_svg_says_what_was_drawn():
    svg = Drawing(4, 2, box(0, 0, 4, 2, "#ffffff"), (path("M0 0 Q3 0 3 3 L1 1 Z", "#ff0000"),)).to_svg()
    root = ElementTree.fromstring(svg)
    assert root.get("viewBox") == "0 0 4 2"
    assert root[1][1].attrib == {"d": "M0 0C2 0 3 1 3 3L1 1Z", "fill": "#ff0000"}


@pytest.mark.parametrize(
    ("game", "name"), [("fyra", "red-blue-yellow-white"), ("fairy", "golden_thorn:EW"), ("refused", "crocodile:2/4")]
)
def test_print_and_pixels_agree(game, name):
    drawing = load(game).equipment.piece(name)
    kit = Kit("", NOTHING, [Batch([(name, drawing)])])
    piece = lay_out(kit, "a4")[0].blocks[0][0]
    page = pypdfium2.PdfDocument(kit_pdf(kit, "a4"))[0].render(scale=4 * 25.4 / 72).to_numpy()
    pixels = drawing.to_picture(round(drawing.width * 4))[..., :3]
    printed = page[round(piece.top * 4) :, round(piece.left * 4) :][: pixels.shape[0], : pixels.shape[1], :3]
    assert np.abs(printed.astype(int) - pixels).mean() < 8


def test_fyra_corners_run_clockwise_from_the_top_left():
    tile = fyra.tile(["red", "blue", "yellow", "white"])
    found = [colour_at(tile, x, y) for x, y in ((3, 3), (41, 3), (41, 41), (3, 41))]
    assert found == [fyra.SHADES[colour][0] for colour in ("red", "blue", "yellow", "white")]


@pytest.mark.parametrize("label", ["base:W", "stem:ESW", "leaf:NW", "thorn:EW", "golden_flower:NS", "rot:E"])
def test_a_fairy_stalk_reaches_just_the_sides_with_buds(label):
    beside_the_middle = {"N": (21.5, 1.5), "E": (38.5, 21.5), "S": (18.5, 38.5), "W": (1.5, 18.5)}
    tile = fairy.piece(label)
    assert (
        "".join(s for s, spot in beside_the_middle.items() if colour_at(tile, *spot) == fairy.STALK)
        == label.split(":")[1]
    )


def test_a_printed_pattern_is_separate_sticks():
    picture = matchstix.card([(0, 0, 1, 0), (1, 0, 2, 0), (1, 0, 1, 1), (1, -1, 1, 0)], 1).to_picture(224)
    red = (picture[..., 2] > 180) & (picture[..., 1] < 90)
    assert cv2.connectedComponents(red.astype(np.uint8))[0] - 1 == 4


@pytest.mark.parametrize(("label", "third_dot"), [("train:3/4", (20, 8)), ("giraffe:3/4", (8, 20))])
def test_the_dots_run_the_way_the_picture_does(label, third_dot):
    card = refused.card(label)
    assert (colour_at(card, 8, 8), colour_at(card, *third_dot)) == ("#ffffff", "#ff3b30")


def test_no_two_refused_cards_look_alike_either_way_up():
    samples = refused.house_pack().samples
    assert [sample.label for sample in samples] == [*deck.LABELS, "back"]
    small = [cv2.resize(sample.picture, (14, 20), interpolation=cv2.INTER_AREA).astype(int) for sample in samples]
    for one, other in combinations(small, 2):
        assert min(np.abs(one - other).mean(), np.abs(one - other[::-1, ::-1]).mean()) > 15


@pytest.mark.parametrize("name", ["", "dragon:N", "stem:X", "cell:green", "card:1:", "card:1:0,0,1", "whale:9/3"])
@pytest.mark.parametrize("game", BOXED)
def test_an_unknown_piece_is_refused(game, name):
    with pytest.raises((KeyError, ValueError)):
        load(game).equipment.piece(name)
