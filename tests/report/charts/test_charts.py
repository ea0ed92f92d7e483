import io
from datetime import date
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.ft2font import FT2Font, LoadFlags
from PIL import Image

from lmreport.messages import words_in
from lmreport.report.charts import marks, render
from lmreport.report.charts.layout import lay_out
from lmreport.report.charts.marks import Axis, Panel
from lmreport.report.charts.primitives import Text
from lmreport.report.charts.scales import AxisRange
from lmreport.report.charts.text_metrics import FONTS

WORDS = words_in("en")


@cache
def face(bold):
    font = FT2Font(str(FONTS / "ttf" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")))
    font.set_size(100, 72)
    return font


def box_of(text):
    """Left, top, right and bottom in DejaVu Sans, as matplotlib measures it."""
    advances = (face(text.bold).load_char(ord(one), LoadFlags.NO_HINTING).linearHoriAdvance for one in text.text)
    length = sum(advances) / 65536 / 100 * text.size
    start = -length * {"left": 0, "center": 0.5, "right": 1}[text.anchor]
    above, below = 0.76 * text.size, 0.21 * text.size
    if text.rotated:
        return text.x - above, text.y - start - length, text.x + below, text.y - start
    return text.x + start, text.y - above, text.x + start + length, text.y + below


def clashes(drawing):
    boxes = [(one.text, box_of(one)) for one in drawing.primitives if isinstance(one, Text) and one.text]
    limits = drawing.width + 0.5, drawing.height + 0.5
    outside = [text for text, box in boxes if min(box) < -0.5 or np.greater(box[2:], limits).any()]
    return outside + [
        (first, second)
        for (first, a), (second, b) in combinations(boxes, 2)
        if min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5
    ]


names = st.lists(st.text("WMmilft0%Жé_", min_size=1, max_size=24), min_size=1, max_size=7).map(" ".join)
axes = st.builds(Axis, names, scale=st.sampled_from(["linear", "whole", "log", "date", "percent"])) | st.builds(
    Axis, names | st.just(""), st.lists(names, min_size=1, max_size=18)
)


@given(axes, axes, names, names, st.sampled_from(["third", "half", "wide"]), st.integers(-6, 4), st.integers(0, 99))
@settings(max_examples=100, derandomize=True, deadline=None)
def test_no_label_overlaps_or_is_cut_off_in_the_widest_fallback(x, y, title, name, size, power, seed):
    random = np.random.default_rng(seed)
    xs, ys = (
        random.integers(len(axis.categories), size=8) if axis.categories else random.lognormal(size=8) * 10.0**power
        for axis in (x, y)
    )
    drawn = [marks.cloud(xs, ys), marks.labels(xs, ys, [name] * 8)]
    [[drawing]] = lay_out(
        [Panel(x, y, drawn, title, name, [(name, marks.BLUE), (title, marks.VERMILION)])], size, WORDS
    )
    assert clashes(drawing) == []


def test_texts_on_neighbouring_points_shrink_to_stay_apart():
    panel = Panel(Axis(categories=list("ABCDEFGHIJ")), Axis(), [marks.text(np.arange(10), 1, ["abcde"] * 10)])
    [[drawing]] = lay_out([panel], "half", WORDS)
    assert sum(getattr(one, "text", "") == "abcde" for one in drawing.primitives) == 10
    assert clashes(drawing) == []


def day(*parts):
    return (date(*parts) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("scale", "low", "high", "expected"),
    [
        ("linear", -0.12, 0.33, ["−0.1", "0.0", "0.1", "0.2", "0.3"]),
        ("linear", 1e9, 6.2e9, ["1", "2", "3", "4", "5", "6"]),
        ("whole", 0, 2, ["0", "1", "2"]),
        ("percent", 0, 1, ["0%", "20%", "40%", "60%", "80%", "100%"]),
        ("log", 0.01, 1000, ["0.01", "0.1", "1", "10", "100", "1,000"]),
        ("log", 0.5, 10, ["0.5", "1", "2", "5", "10"]),
        ("date", day(2024, 2, 28), day(2024, 3, 1), ["2024-02-28", "2024-02-29", "2024-03-01"]),
        ("date", day(2023, 10, 1), day(2024, 10, 1), ["2023-10", "2024-01", "2024-04", "2024-07", "2024-10"]),
        ("date", day(1948, 1, 1), day(1992, 1, 1), ["1950", "1960", "1970", "1980", "1990"]),
    ],
)
def test_ticks_are_round_values(scale, low, high, expected):
    assert AxisRange.of(Axis(scale=scale), [np.array([low, high], float)]).ticks(280, True, WORDS)[1] == expected


def test_svg_and_png_put_a_dot_in_the_same_place_and_text_stays_text():
    title = '<b>"A" & $x$</b>'
    grid = lay_out([Panel(Axis(), Axis(), [marks.dots(3, 4, "#ff0000")], title)] * 2, "half", WORDS)
    root = ElementTree.fromstring(render.svg(grid, title))
    assert root.get("aria-label") == root.find("{*}text").text == title
    x, y = map(float, root.find("{*}path[@stroke='#ff0000']").get("d")[1:].split("h")[0].split())
    assert root.find("{*}g").get("transform") == "translate(342 0)"
    picture = Image.open(io.BytesIO(render.png(grid, 2)))
    assert [picture.getpixel((2 * (x + left), 2 * y)) for left in (0, 342)] == [(255, 0, 0)] * 2
    assert picture.getpixel((0, 0)) == (255, 255, 255)
