"""Each different piece of each kit is printed, cut out, laid on a table, photographed and read, untaught."""

from functools import cache

import cv2
import numpy as np
import pypdfium2
import pytest

from calibration.measuring import examples
from calibration.training.tables.fyra import any_pile
from companion.games import load
from companion.games.fairy.rules.plant import from_label
from companion.games.fyra.rules.pile import house_set
from companion.games.matchstix.rules.deck import house_deck
from companion.games.refused.rules.deck import LABELS
from companion.reports.tables import differences
from companion.staging.kit import PAPERS, kit_pdf, lay_out
from tests.drawn import plant_of

PIXELS_PER_MM = 5
PLANTS = (
    """
    .                 rot:S       .                  .
    golden_flower:EW  stem:NESW   golden_thorn:EW    leaf:SW
    .                 thorn:NS    .                  flower:NS
    .                 base:N      .                  caterpillar:N
    """,
    """
    flower:ES   stem:ESW         leaf:EW   thorn:SW
    stem:NW     golden_leaf:NS   .         stem:NS
    .           base:N           .         .
    """,
)


def duller(page):
    """As an inkjet prints on plain paper: weaker colours, a grey black and a faintly yellow white."""
    grey = cv2.cvtColor(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return (cv2.addWeighted(page, 0.72, grey, 0.28, 0) * (0.74, 0.77, 0.78) + 38).astype(np.uint8)


@cache
def cut_out(game, paper):
    kit, faces = load(game).equipment.kit(), {}
    for sheet, page in zip(pypdfium2.PdfDocument(kit_pdf(kit, paper)), lay_out(kit, paper), strict=True):
        printed = sheet.render(scale=PIXELS_PER_MM * 25.4 / 72).to_numpy()[..., :3]
        for piece in (piece for block in page.blocks for piece in block if piece.name not in faces):
            sizes = (piece.left, piece.top, piece.drawing.width, piece.drawing.height)
            left, top, width, height = (round(size * PIXELS_PER_MM) for size in sizes)
            # Straight cuts from mark to mark, so a rounded corner keeps its bit of white paper.
            cut = np.ascontiguousarray(printed[top : top + height, left : left + width])
            faces[piece.name] = cv2.cvtColor(duller(cut), cv2.COLOR_BGR2BGRA)
    return faces


def paper_for(number):
    return list(PAPERS)[number % len(PAPERS)]


def assert_read_exactly(game, example, seed):
    picture = examples.photograph(example, seed, tilt=25, table=("wood", "towel", "plain")[seed % 3])
    reading = load(game).equipment.reader.read(picture, None)
    assert (reading.status, str(reading.why), differences(example.answer, reading.table)) == ("ok", "", [])
    return reading


@pytest.mark.parametrize("quarter", range(4))
def test_fyra(quarter):
    tiles = house_set()[quarter::4]
    places = any_pile(np.random.default_rng(quarter), len(tiles))
    pile = [(col, row, corners) for (col, row, _), corners in zip(places, tiles, strict=True)]
    assert_read_exactly("fyra", examples.fyra(pile, cut_out("fyra", paper_for(quarter)).__getitem__), quarter)


@pytest.mark.parametrize("sixth", range(6))
def test_matchstix(sixth):
    cards = house_deck()[sixth::6]
    example = examples.matchstix(cards[sixth].sticks, cards, cut_out("matchstix", paper_for(sixth)).__getitem__)
    reading = assert_read_exactly("matchstix", example, sixth)
    assert sorted(card.number or 0 for card in reading.of_kind("card")) == sorted(card.points for card in cards)


@pytest.mark.parametrize("number", range(2))
def test_fairy(number):
    printed = {name: face for name, face in cut_out("fairy", paper_for(number)).items() if name != "back"}
    turned = {from_label(name).turned(k).label: np.rot90(face, -k) for name, face in printed.items() for k in range(4)}
    plants = [{place: (tile.kind, tile.buds) for place, tile in plant_of(text).tiles.items()} for text in PLANTS]
    assert_read_exactly("fairy", examples.fairy(plants, [2, 5], lambda name: turned[name].copy()), number)


@pytest.mark.parametrize("quarter", range(4))
def test_refused(quarter):
    example = examples.refused(LABELS[quarter::4], cut_out("refused", paper_for(quarter)).__getitem__)
    assert_read_exactly("refused", example, quarter)
