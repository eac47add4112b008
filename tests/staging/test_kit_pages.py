from collections import Counter
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

from companion.cli import main
from companion.games import BOXED, load
from companion.staging.kit import PAPERS, kit_pdf, lay_out

PIXELS_PER_MM = 4
UNPRINTABLE_EDGE = 6  # mm


def rendered(pdf, page=0):
    return pypdfium2.PdfDocument(pdf)[page].render(scale=PIXELS_PER_MM * 25.4 / 72).to_numpy()[..., :3].copy()


def placed(game, paper):
    return [[piece for block in page.blocks for piece in block] for page in lay_out(load(game).equipment.kit(), paper)]


@pytest.mark.parametrize(
    ("game", "total", "some"),
    [
        ("fyra", 68 + 4, {"team:red": 1}),
        ("matchstix", 48 + 6, {"stick": 6}),
        ("fairy", 92 + 6 + 6, {"base:N": 6, "stem:NESW": 6, "golden_leaf:NS": 1}),
        ("refused", 54 + 9 + 4, {"refuse": 3, "whale:2/3": 1, "token": 4}),
    ],
)
def test_a_kit_holds_the_whole_house_set(game, total, some):
    names = Counter(piece.name for page in placed(game, "a4") for piece in page)
    assert names.total() == total
    assert {name: names[name] for name in some} == some


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", BOXED)
def test_pieces_keep_apart_and_all_ink_can_be_printed(game, paper):
    pdf, edge = kit_pdf(load(game).equipment.kit(), paper), UNPRINTABLE_EDGE * PIXELS_PER_MM
    assert b"/Subtype /Image" not in pdf
    pages = placed(game, paper)
    for page in pages:
        for one, other in combinations(page, 2):
            beside = one.left + one.drawing.width <= other.left + 1e-6
            assert beside or one.top + one.drawing.height <= other.top + 1e-6
    for number in (0, len(pages) - 1):
        ink = rendered(pdf, number).min(axis=2) < 250
        assert ink[edge:-edge, edge:-edge].sum() == ink.sum() > 0


@pytest.mark.parametrize(("paper", "points"), [("a4", (595.28, 841.89)), ("letter", (612, 792))])
def test_the_command_prints_true_to_size_with_cut_marks(tmp_path, paper, points):
    out = tmp_path / "for the printer" / "fyra.pdf"
    assert main(["kit", "fyra", str(out), "--paper", paper]) == 0
    assert pypdfium2.PdfDocument(out.read_bytes())[0].get_size() == pytest.approx(points, abs=0.01)
    just_above_the_tiles = rendered(out.read_bytes())[round((placed("fyra", paper)[0][0].top - 2) * PIXELS_PER_MM)]
    marks = np.flatnonzero(np.diff((just_above_the_tiles.min(axis=1) < 230).astype(int)) == 1) / PIXELS_PER_MM
    assert np.diff(marks) == pytest.approx([44] * 4, abs=0.3)


def test_a_kit_that_cannot_be_written_says_so(tmp_path, capsys):
    assert main(["kit", "fyra", str(tmp_path)]) == 1
    assert "can't be written" in capsys.readouterr().err
