"""Lays a game's pieces out on pages, true to size, and writes them as a vector PDF."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from companion.staging import messages
from companion.staging.drawing import Drawing
from companion.words.catalogue import ENGLISH
from companion.words.message import Message, say

# Every length here is in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
POINTS_PER_MM = 72 / 25.4
SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 14.0, 22.0, 17.0  # leave room for the cut marks and for any home printer
BETWEEN_BLOCKS = 12.0
MARK_GAP, MARK_LENGTH = 1.0, 3.0
RULER_LENGTH = 50
LAST_LETTER = min(width for width, _ in PAPERS.values()) - SIDE_MARGIN


@dataclass(frozen=True)
class Batch:
    """Pieces of one size, each with its name. Without a gap, one cut frees two pieces."""

    pieces: Sequence[tuple[str, Drawing]]
    gap: float = 0.0


@dataclass(frozen=True)
class Kit:
    title: str
    advice: Message  # one line, printed on every page
    batches: Sequence[Batch]


@dataclass(frozen=True)
class Placed:
    name: str
    drawing: Drawing
    left: float
    top: float


@dataclass
class Page:
    blocks: list[list[Placed]] = field(default_factory=list)  # each is a grid with cut marks round it
    filled_to: float = TOP_MARGIN


def lay_out(kit: Kit, paper: str) -> list[Page]:
    page_width, page_height = PAPERS[paper]
    pages = [Page()]
    for batch in kit.batches:
        waiting = list(batch.pieces)
        across, down = waiting[0][1].width + batch.gap, waiting[0][1].height + batch.gap
        columns = min(len(waiting), int((page_width - 2 * SIDE_MARGIN + batch.gap) // across))
        left = (page_width - columns * across + batch.gap) / 2
        while waiting:
            if pages[-1].filled_to + down - batch.gap > page_height - BOTTOM_MARGIN:
                pages.append(Page())
            top = pages[-1].filled_to
            room = columns * max(1, int((page_height - BOTTOM_MARGIN - top + batch.gap) // down))
            block = [
                Placed(name, drawing, left + i % columns * across, top + i // columns * down)
                for i, (name, drawing) in enumerate(waiting[:room])
            ]
            del waiting[:room]
            pages[-1].blocks.append(block)
            pages[-1].filled_to = block[-1].top + down - batch.gap + BETWEEN_BLOCKS
    return pages


def kit_pdf(kit: Kit, paper: str, language: str = ENGLISH) -> bytes:
    from reportlab.pdfgen.canvas import Canvas

    width, height = PAPERS[paper]
    buffer = io.BytesIO()
    canvas = Canvas(buffer, (width * POINTS_PER_MM, height * POINTS_PER_MM), invariant=True, lang=language)
    canvas.setTitle(say(messages.KitTitle(kit.title), language))
    canvas.setAuthor("Table Companion")
    canvas.setViewerPreference("PrintScaling", "None")
    pages = lay_out(kit, paper)
    for number, page in enumerate(pages, 1):
        canvas.transform(POINTS_PER_MM, 0, 0, -POINTS_PER_MM, 0, height * POINTS_PER_MM)
        for block in page.blocks:
            for piece in block:
                piece.drawing.to_pdf(canvas, piece.left, piece.top)
        canvas.setLineWidth(0.15)
        for block in page.blocks:
            canvas.lines(list(_cut_marks(block)))
        heading = messages.PageHeading(kit.title, number, len(pages))
        _write(canvas, say(heading, language), SIDE_MARGIN, 11.5, 4, "LatoBold")
        _write(canvas, say(kit.advice, language), SIDE_MARGIN, 16, 2.9)
        _footer(canvas, height - 9, language)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def _cut_marks(block: list[Placed]) -> Iterator[tuple[float, float, float, float]]:
    xs = sorted({x for piece in block for x in (piece.left, piece.left + piece.drawing.width)})
    ys = sorted({y for piece in block for y in (piece.top, piece.top + piece.drawing.height)})
    near, far = MARK_GAP, MARK_GAP + MARK_LENGTH
    for x in xs:
        yield x, ys[0] - near, x, ys[0] - far
        yield x, ys[-1] + near, x, ys[-1] + far
    for y in ys:
        yield xs[0] - near, y, xs[0] - far, y
        yield xs[-1] + near, y, xs[-1] + far, y


def _footer(canvas: Any, y: float, language: str) -> None:
    end = SIDE_MARGIN + RULER_LENGTH
    ticks = [(SIDE_MARGIN + step, y, SIDE_MARGIN + step, y - 2) for step in range(0, RULER_LENGTH + 1, 10)]
    canvas.lines([(SIDE_MARGIN, y, end, y), *ticks])
    note = messages.Footer(RULER_LENGTH // 10)
    _write(canvas, say(note, language), end + 3, y, 2.7)


@cache
def _embedded(font: str) -> str:
    from font_lato import font_files
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    registerFont(TTFont(font, font_files[font]))
    return font


def _write(canvas: Any, text: str, left: float, baseline: float, size: float, font: str = "Lato") -> None:
    """A line that is too long for the page is set smaller."""
    size = min(size, (LAST_LETTER - left) / canvas.stringWidth(text or " ", _embedded(font), 1))
    canvas.saveState()
    canvas.transform(1, 0, 0, -1, left, baseline)  # the page's y runs downward, and the letters' upward
    canvas.setFont(font, size)
    canvas.drawString(0, 0, text)
    canvas.restoreState()
