"""Drawings become SVG, which is written directly, and PNG, which matplotlib's Agg renderer draws."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.report.charts.layout import Drawing
from lmreport.report.charts.primitives import Shape, Text
from lmreport.report.charts.text_metrics import helvetica_width

Grid = Sequence[Sequence[Drawing]]

_FONTS = ("Helvetica", "Arial", "Liberation Sans", "DejaVu Sans")
_OTHER_SCRIPTS = ("Noto Sans CJK JP", "Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Arial Unicode MS")
_ANCHORS = {"left": "", "center": ' text-anchor="middle"', "right": ' text-anchor="end"'}
DASHES = 4, 3
_SETTINGS = ("agg.", "font.", "hatch.", "lines.", "path.", "text.")
_LOCK = threading.Lock()


def extent(grid: Grid) -> tuple[int, int]:
    """The extent is the width and the height of all the drawings together."""
    return max(sum(d.width for d in row) for row in grid), sum(max(d.height for d in row) for row in grid)


def _placed(grid: Grid) -> Iterator[tuple[Drawing, int, int]]:
    """This yields each drawing with its left and top edges."""
    top = 0
    for row in grid:
        for i, drawing in enumerate(row):
            yield drawing, i * drawing.width, top
        top += max(drawing.height for drawing in row)


def _vertices(shape: Shape) -> tuple[Array, Array]:
    """This returns the vertices, (n, 2), and whether each starts a new line, (n,)."""
    known = np.isfinite(shape.points.sum(axis=1))
    points = shape.points[known].round(1)
    if shape.kind != "dots":
        return points, ~np.concatenate([[False], known[:-1]])[: len(known)][known]
    # A line too short to see, with round ends, is a dot at a fraction of a circle's bytes.
    points = np.repeat(points, 2, axis=0)
    points[1::2, 0] += 0.1
    return points, np.arange(len(points)) % 2 == 0


def path_steps(shape: Shape, move: str, line: str) -> str:
    """This returns the shape's path, given the %-format of each kind of step for an x and a y."""
    points, starts = _vertices(shape)
    return "".join([move if start else line for start in starts.tolist()]) % tuple(points.ravel().tolist())


def _svg_path(shape: Shape) -> str:
    if shape.kind == "dots":  # the same short lines, in fewer bytes
        steps = "M%g %gh.1" * len(shape.points) % tuple(shape.points.round(1).ravel().tolist())
    else:
        steps = path_steps(shape, move="M%g %g", line="L%g %g")
    if not steps:
        return ""
    painted = "fill" if shape.kind == "area" else "stroke"
    style = f'{painted}="{shape.colour}"'
    if shape.opacity < 1:
        style += f' {painted}-opacity="{shape.opacity:.2g}"'
    if shape.kind != "area":
        style += f' fill="none" stroke-width="{shape.size:.2g}"'
    if shape.kind == "dots":
        style += ' stroke-linecap="round"'
    if shape.dashed:
        style += ' stroke-dasharray="{} {}"'.format(*DASHES)
    return f'<path d="{steps}" {style}/>'


def _svg_text(text: Text) -> str:
    x, y = f"{text.x:.1f}", f"{text.y:.1f}"
    style = f'font-size="{text.size:g}" fill="{text.colour}"{_ANCHORS[text.anchor]}'
    if text.bold:
        style += ' font-weight="700"'
    if text.rotated:
        style += f' transform="rotate(-90 {x} {y})"'
    # The margin around a label is enough for three characters of any font.
    if len(text.text) > 3 and (width := helvetica_width(text.text, text.size, text.bold)):
        style += f' textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text.text, quote=False)}</text>'


def svg(grid: Grid, description: str) -> str:
    """The SVG element has no ids or styles, so that any number of them can stand in one page."""
    (width, height), body = extent(grid), ""
    for drawing, left, top in _placed(grid):
        own = "".join([_svg_path(one) if isinstance(one, Shape) else _svg_text(one) for one in drawing.primitives])
        body += f'<g transform="translate({left} {top})">{own}</g>' if left or top else own
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    style = f'font-family="{",".join(_FONTS)},sans-serif" stroke-linejoin="round"'
    label = f'role="img" aria-label="{escape(description)}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style} {label}>{body}</svg>'


def _raster_path(renderer: Any, shape: Shape, transform: Any) -> None:
    from matplotlib.colors import to_rgba
    from matplotlib.path import Path

    points, starts = _vertices(shape)
    if not len(points):
        return
    path = Path(points, np.where(starts, Path.MOVETO, Path.LINETO))
    path.should_simplify = False
    colour, pen = to_rgba(shape.colour, shape.opacity), renderer.new_gc()
    pen.set_foreground(colour, isRGBA=True)
    pen.set_linewidth(0 if shape.kind == "area" else shape.size)
    pen.set_capstyle("round" if shape.kind == "dots" else "butt")
    pen.set_snap(False)
    if shape.dashed:
        pen.set_dashes(0, DASHES)
    renderer.draw_path(pen, path, transform, colour if shape.kind == "area" else None)


def _raster_text(renderer: Any, text: Text, left: int, top: int, zoom: float, font: Any) -> None:
    font.set_size(text.size)
    font.set_weight("bold" if text.bold else "normal")
    pen = renderer.new_gc()
    pen.set_foreground(text.colour)
    length = 0 if text.anchor == "left" else renderer.get_text_width_height_descent(text.text, font, False)[0]
    x, y = text.start(length / zoom)
    renderer.draw_text(pen, (left + x) * zoom, (top + y) * zoom, text.text, font, 90 if text.rotated else 0)


def png(grid: Grid, zoom: float) -> bytes:
    """The picture has 96 × `zoom` pixels to the inch."""
    import matplotlib
    from matplotlib.backends.backend_agg import RendererAgg
    from matplotlib.font_manager import FontProperties, fontManager
    from matplotlib.transforms import Affine2D
    from PIL import Image

    (width, height), file, defaults = extent(grid), io.BytesIO(), matplotlib.rcParamsDefault
    settings: Any = {key: defaults[key] for key in defaults if key.startswith(_SETTINGS)}
    installed = {font.name for font in fontManager.ttflist}
    # The user's matplotlib settings are set aside. They are global, as are its fonts, so one thread draws at a time.
    with _LOCK, matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        # Helvetica is passed over, as matplotlib may find only the regular weight in macOS's collection of it.
        font = FontProperties(family=[name for name in (*_FONTS[1:], *_OTHER_SCRIPTS) if name in installed])
        renderer = RendererAgg(round(width * zoom), round(height * zoom), 72 * zoom)
        np.asarray(renderer.buffer_rgba())[:] = 255
        for drawing, left, top in _placed(grid):
            transform = Affine2D.from_values(zoom, 0, 0, -zoom, left * zoom, (height - top) * zoom)
            for one in drawing.primitives:
                if isinstance(one, Shape):
                    _raster_path(renderer, one, transform)
                else:
                    _raster_text(renderer, one, left, top, zoom, font.copy())
    image = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")
    image.save(file, "png", dpi=(96 * zoom, 96 * zoom), compress_level=3)
    return file.getvalue()
