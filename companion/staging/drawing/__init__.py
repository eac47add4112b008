"""A small vector picture, measured in millimetres. The kits, the dashboard and the generated scenes all draw from one.

Points are complex numbers, x + yj with y downward, so that moving, turning and scaling are plain arithmetic.
"""

from dataclasses import dataclass
from typing import Any
from zlib import crc32

from companion.staging.drawing.raster import rasterise
from companion.staging.drawing.shapes import Shape
from companion.vision.arrays import Picture


@dataclass(frozen=True)
class Drawing:
    """One piece's face. Its `ground` is painted first, and nothing shows outside that shape."""

    width: float
    height: float
    ground: Shape
    shapes: tuple[Shape, ...] = ()

    def to_svg(self) -> str:
        """A whole SVG document. Equal outlines share a clip name, so several can stand inline in one page."""
        outline = _svg_steps(self.ground)
        clip = f"outline-{crc32(outline.encode()):x}"
        body = "".join(_svg_path(shape) for shape in (self.ground, *self.shapes))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}">'
            f'<clipPath id="{clip}"><path d="{outline}"/></clipPath>'
            f'<g clip-path="url(#{clip})" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">{body}</g>'
            "</svg>"
        )

    def to_picture(self, width_px: int) -> Picture:
        """BGRA. The colour is not multiplied by the alpha, so dropping the alpha leaves no dark corners."""
        return rasterise(self.ground, self.shapes, (self.width, self.height), width_px)

    def to_pdf(self, canvas: Any, left: float, top: float) -> None:
        """Paint on a ReportLab canvas whose units are millimetres from the page's top left corner."""
        canvas.saveState()
        canvas.translate(left, top)
        canvas.setLineCap(1)  # round
        canvas.setLineJoin(1)
        canvas.clipPath(_pdf_path(canvas, self.ground), stroke=0, fill=0)
        for shape in (self.ground, *self.shapes):
            if shape.fill:
                canvas.setFillColor(shape.fill)
            if shape.stroke:
                canvas.setStrokeColor(shape.stroke)
                canvas.setLineWidth(shape.stroke_width)
            canvas.drawPath(_pdf_path(canvas, shape), fill=bool(shape.fill), stroke=bool(shape.stroke))
        canvas.restoreState()


def _svg_steps(shape: Shape) -> str:
    return "".join(
        verb + " ".join(f"{round(point.real, 2):g} {round(point.imag, 2):g}" for point in points)
        for verb, points in shape.steps
    )


def _svg_path(shape: Shape) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.stroke_width:.3g}"' if shape.stroke else ""
    return f'<path d="{_svg_steps(shape)}" fill="{shape.fill or "none"}"{stroke}/>'


def _pdf_path(canvas: Any, shape: Shape) -> Any:
    path = canvas.beginPath()
    methods = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
    for verb, points in shape.steps:
        methods[verb](*(part for point in points for part in (point.real, point.imag)))
    return path
