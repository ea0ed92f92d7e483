"""A drawing becomes an image that paints itself on WeasyPrint's page.

WeasyPrint sets the text of an SVG letter by letter. That took a third of a PDF's time, and left the letters of Arabic
and Indic scripts unjoined. This module uses its text layout directly, which is why its version has an upper bound.
"""

from __future__ import annotations

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from weasyprint.draw.text import draw_emojis, draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.text.line_break import create_layout, line_size

from lmreport.report.charts.layout import Drawing
from lmreport.report.charts.primitives import Shape, Text
from lmreport.report.charts.render import DASHES, path_steps
from lmreport.report.charts.text_metrics import width_of


def _rgb(colour: str) -> list[float]:
    return [round(part / 255, 3) for part in bytes.fromhex(colour[1:])]


def _path(stream: Any, shape: Shape) -> None:
    if not (steps := path_steps(shape, move="%g %g m ", line="%g %g l ")):
        return
    filled = shape.kind == "area"
    with stream.stacked():
        stream.set_alpha(round(shape.opacity, 2), stroke=not filled, fill=filled)
        stream.set_color_rgb(*_rgb(shape.colour), stroke=not filled)
        stream.set_line_width(round(shape.size, 1))
        stream.set_line_cap(int(shape.kind == "dots"))
        if shape.dashed:
            stream.set_dash(DASHES, 0)
        stream.stream.append(steps + ("f" if filled else "S"))


def _text(stream: Any, text: Text, style: Any) -> None:
    style["font_size"], style["font_weight"] = text.size, 700 if text.bold else 400
    layout = create_layout(text.text, style, None, None, 0)
    width, _ = line_size(layout.get_first_line()[0], style)
    squeeze = min(1, width_of(text.text, text.size, text.bold) / width) if width else 1
    x, y = text.start(squeeze * width)
    matrix = Matrix(0, -squeeze, -1, 0, x, y) if text.rotated else Matrix(squeeze, 0, 0, -1, x, y)
    box = SimpleNamespace(text=text.text, style=style, pango_layout=layout, baseline=0.8 * text.size)
    stream.set_color_rgb(*_rgb(text.colour))
    stream.begin_text()
    emojis = draw_first_line(stream, box, "clip", "none", matrix)
    stream.end_text()
    draw_emojis(stream, style, x, y, emojis)


@dataclass(frozen=True)
class PanelImage:
    """This class gives a drawing the methods of WeasyPrint's own images. Its text takes the font of the page."""

    drawing: Drawing

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[int, int, float]:
        return self.drawing.width, self.drawing.height, self.drawing.width / self.drawing.height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        stream.transform(a=width / self.drawing.width, d=height / self.drawing.height)
        stream.set_line_join(1)
        own = style.copy()
        for one in self.drawing.primitives:
            if isinstance(one, Shape):
                _path(stream, one)
            else:
                _text(stream, one, own)
