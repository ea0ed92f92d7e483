"""Documents that are put together block by block, so that each lands at a chosen height on the page."""

import io
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pypdf
import pytest

from lmreport.blocks import Local
from lmreport.report.charts import marks
from lmreport.report.charts.marks import Axis, Panel
from lmreport.report.context import Context
from lmreport.report.document import (
    Document,
    Figure,
    Heading,
    Paragraph,
    ReportTable,
    Row,
    Section,
    Statements,
    numbered,
)
from lmreport.report.formats import pdf
from lmreport.report.publication import publication_of
from lmreport.spec import Source, Spec
from tests.report.reading import need_pdf

LINE = Paragraph("A line of text.")


@pytest.fixture(scope="module")
def context():
    spec = Spec.model_construct()
    return Context(spec, Source("", Path(), {}, {}), SimpleNamespace(provenance=SimpleNamespace(versions={})))


@pytest.fixture
def pages_of(context, monkeypatch):
    need_pdf()
    import weasyprint

    documents = []
    monkeypatch.setattr(weasyprint.Document, "write_pdf", lambda self: documents.append(self) or b"")

    def laid_out(blocks):
        document = numbered(Document("Title", (), None, [Section("s", "Section", blocks)]), context.words)
        pdf.write(publication_of(context, document, ["pdf"], Local(1)))
        return [page._page_box for page in documents[-1].pages]

    return laid_out


def contents(page):
    return [box for box in page.descendants() if box.element_tag == "img" or hasattr(box, "text")]


def empty_share(page):
    """The greatest height with nothing in it, as a share of the page's."""
    spans = sorted((box.position_y, box.position_y + box.height) for box in contents(page))
    starts, ends = np.array(spans).T
    return (starts[1:] - np.maximum.accumulate(ends)[:-1]).max() / page.height


def forest(count):
    return Panel(Axis("x"), Axis(categories=[f"level {i}" for i in range(count)]), [marks.dots(1, np.arange(count))])


@pytest.mark.parametrize("lines", [12, 16, 19])
@pytest.mark.parametrize(
    "make",
    [
        lambda: Figure("f", "Caption", [forest(20)], "wide"),
        lambda: Figure("f", "Caption", [forest(40)], "wide"),
        lambda: Figure("f", "Caption", [forest(18)] * 4, "half"),
        lambda: Statements([("Subject", ["A sentence."] * 30)]),
    ],
    ids=["figure", "tall figure", "rows of panels", "statement"],
)
def test_no_page_is_left_a_third_empty(pages_of, make, lines):
    block = make()
    pages = pages_of([*[LINE] * lines, block, *[LINE] * 36])
    assert max(map(empty_share, pages[:-1])) < 1 / 3
    shown = [box for page in pages for box in contents(page)]
    assert sum(getattr(box, "text", "") == LINE.text for box in shown) == lines + 36
    assert sum(box.element_tag == "img" for box in shown) == len(getattr(block, "panels", ()))


@pytest.mark.parametrize("lines", range(59, 63))
def test_a_figure_that_nearly_fits_a_later_page_is_drawn_smaller(pages_of, lines):
    panels = [Panel(Axis("x"), Axis("y"), [marks.dots([1, 2], [1, 2])], "Title", "Subtitle")] * 2
    pages = pages_of([*[LINE] * lines, Figure("f", "Caption", panels, "half", ["A note."]), *[LINE] * 12])
    assert max(map(empty_share, pages[:-1])) < 0.28


def test_a_page_that_ends_with_a_floated_figure_counts_as_full(pages_of):
    tall, usual = Figure("f", "Caption", [forest(40)], "wide"), Figure("g", "Caption", [forest(3)] * 4, "half")
    pages = pages_of([*[LINE] * 12, tall, *[LINE] * 28, usual, LINE])
    widths = [box.width for page in pages for box in contents(page) if box.element_tag == "img"]
    assert widths[1:] == pytest.approx([pages[0].width / 2] * 4)


def test_a_wide_table_is_set_smaller_to_fit(pages_of):
    [page] = pages_of([ReportTable("t", "Caption", [Heading("x")] * 12, [Row(["−1,234,567.89"] * 12)] * 3)])
    cells = [box for box in contents(page) if box.text.startswith("−1,")]
    assert len(cells) == 36
    assert max(box.position_x + box.width for box in cells) == pytest.approx(page.content_box_x() + page.width, abs=6)


def test_a_figure_s_labels_are_whole_words_at_their_places(context):
    need_pdf()
    panel = Panel(Axis("Single-parent families"), Axis("Murder rate"), [marks.dots([1, 2], [1, 2])], "Ωmega title")
    section = Section("s", "Section", [Figure("f", "Caption", [panel], "wide")])
    document = numbered(Document("Title", (), None, [section]), context.words)
    [page] = pypdf.PdfReader(io.BytesIO(pdf.write(publication_of(context, document, ["pdf"], Local(1))))).pages
    places = {}
    page.extract_text(visitor_text=lambda text, _, matrix, *__: places.setdefault(text.strip(), matrix))
    title, below, beside = (places[text] for text in (panel.title, panel.x.label, panel.y.label))
    assert title[5] < beside[5] < below[5]  # from the top of the panel
    assert beside[4] < below[4]
    assert beside[0] == 0  # upright


def test_the_provenance_is_set_smaller_rather_than_leave_a_line_alone_on_the_last_page(pages_of):
    facts = Statements([("Subject", ["A fact."])] * 8)

    def count(name, lines):
        return len(pages_of([*[LINE] * lines, Section(name, "Methods", [facts, LINE])]))

    lines = next(lines for lines in range(18, 40) if count("other", lines) == 2)
    assert count("methods", lines) == 1
