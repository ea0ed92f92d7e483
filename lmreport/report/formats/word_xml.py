"""Paragraphs and tables are written as Word's XML, since each cell costs python-docx more as the table grows."""

from __future__ import annotations

import math
from typing import Any
from xml.sax.saxutils import escape

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from lmreport.messages import CODE, EMPHASIS, STRONG, plain, runs
from lmreport.report.charts.text_metrics import width_of
from lmreport.report.document import ReportTable, Row

KEEP_WITH_NEXT = "<w:keepNext/>"
_STYLES = {CODE: '<w:rStyle w:val="Code"/>', STRONG: "<w:b/>", EMPHASIS: "<w:i/>"}
_ALIGN = {"text": "left", "number": "right", "centre": "center"}
_SMALLEST = 5  # points


def element(xml: str) -> Any:
    """This parses one element, whose tags and attributes may use Word's prefix `w:`."""
    return parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>")[0]


def paragraph_xml(runs: str, style: str, layout: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{runs}</w:p>'


def runs_xml(text: str, bold: bool = False, size: float | None = None) -> str:
    """The text is written as Word's runs. A `size`, in points, overrides the paragraph's."""
    pieces = []
    for part, styles in runs(text):
        style = "".join(xml for mark, xml in _STYLES.items() if mark in styles or (bold and mark == STRONG))
        if size:
            style += f'<w:sz w:val="{round(2 * size)}"/>'
        body = escape(part).replace("\n", '</w:t><w:br/><w:t xml:space="preserve">')
        pieces.append(f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{body}</w:t></w:r>')
    return "".join(pieces)


def _rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="1C2630"/>'


def _widths(table: ReportTable, total: int, size: float) -> tuple[list[int], float]:
    """This returns the columns' widths, and the size of type, at most `size` points, at which no number is broken.

    Numbers and headings' words get the room that they need in the widest font, and columns of text share the rest.
    """
    margins, needs, wants = 110 if table.fill == "crowded" else 180, [], []
    rows = [row for row in table.shown if row.style != "group"]
    for i, column in enumerate(table.columns):
        cells = [(plain(row.cells[i]), row.style == "marked" or STRONG in row.cells[i]) for row in rows]
        longest = max((width_of(text, 1, bold) for text, bold in cells), default=0)
        word = max((width_of(word, 1, True) for word in plain(column.text).split()), default=0)
        if column.align != "number":
            longest += 1.2  # an indent
        if column.align == "centre":
            word = max([word, *(width_of(part, 1, bold) for text, bold in cells for part in text.split(" "))])
        needs.append(max(min(word, 12), longest if column.align == "number" else min(longest, 7)))
        wants.append(max(min(max(longest, width_of(plain(column.text), 1, True)), 35) - needs[-1], 0))
    room = (total - margins * len(needs)) / 20
    size = max(min(size, math.floor(2 * room / (sum(needs) or 1)) / 2), _SMALLEST)
    share = min(max(room / size - sum(needs), 0) / (sum(wants) or 1), 1)
    widths = [margins + 20 * size * (need + share * want) for need, want in zip(needs, wants)]
    return [round(width * total / sum(widths)) for width in widths], size


class _TableWriter:
    def __init__(self, table: ReportTable, width: int) -> None:
        self.table = table
        self.style, usual = ("TableSmall", 7.5) if table.fill == "crowded" else ("TableText", 8.5)
        self.widths, size = _widths(table, width, usual)
        self.size = size if size < usual else None

    def cell(self, text: str, at: int, span: int, look: str, layout: str, bold: bool) -> str:
        """The cell spans `span` columns from column `at`. `look` holds its properties, and `layout` its paragraph's."""
        size = f'<w:tcW w:w="{sum(self.widths[at : at + span])}" w:type="dxa"/><w:gridSpan w:val="{span}"/>'
        paragraph = paragraph_xml(runs_xml(text, bold, self.size), self.style, layout)
        return f"<w:tc><w:tcPr>{size}{look}</w:tcPr>{paragraph}</w:tc>"

    def alignment(self, at: int, inner: bool = False) -> str:
        """This returns a column's alignment. Text is indented after a number, and at the start of an `inner` row."""
        columns = self.table.columns
        indented = columns[at].align == "text" and columns[at - 1].align == "number" if at else inner
        return ('<w:ind w:left="200"/>' if indented else "") + f'<w:jc w:val="{_ALIGN[columns[at].align]}"/>'

    def head(self) -> str:
        bottom, rule, at, upper = '<w:vAlign w:val="bottom"/>', _rule("bottom", 4), 0, ""
        for text, span in self.table.spanners:
            # The rule is the paragraph's and not the cell's, so that it stops short of its neighbour's.
            layout = KEEP_WITH_NEXT + (f"<w:pBdr>{rule}</w:pBdr>" if text else "") + '<w:jc w:val="center"/>'
            upper += self.cell(text, at, span, bottom, layout, bold=True)
            at += span
        ruled = f"<w:tcBorders>{rule}</w:tcBorders>{bottom}"
        lower = "".join(
            self.cell(column.text, i, 1, ruled, KEEP_WITH_NEXT + self.alignment(i), bold=True)
            for i, column in enumerate(self.table.columns)
        )
        return "".join(_row_xml(cells, header=True) for cells in (upper, lower) if cells)

    def row(self, number: int, row: Row) -> str:
        table, last = self.table, number == len(self.table.shown) - 1
        stays = table.notes if last else table.short or number < 2 or row.style == "group"
        keep = KEEP_WITH_NEXT if stays or table.tied[number] else ""
        if row.style == "group":
            return _row_xml(self.cell(row.cells[0], 0, len(self.widths), "", keep + '<w:jc w:val="left"/>', False))
        look = {
            "rule": f"<w:tcBorders>{_rule('top', 2)}</w:tcBorders>",
            "marked": '<w:shd w:val="clear" w:color="auto" w:fill="E6F1F8"/>',
        }.get(row.style, "")
        cells = (
            self.cell(text, i, 1, look, keep + self.alignment(i, row.style == "inner"), bold=row.style == "marked")
            for i, text in enumerate(row.cells)
        )
        return _row_xml("".join(cells))


def _row_xml(cells: str, header: bool = False) -> str:
    """No page break splits the row. A `header` is repeated on every page that its table reaches."""
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' if header else ''}</w:trPr>{cells}</w:tr>"


def _table(rows: str, width: int, widths: list[int], margin: int, borders: str = "") -> Any:
    margins = "".join(f'<w:{side} w:w="{margin}" w:type="dxa"/>' for side in ("left", "right"))
    layout = f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar>'
    look = f'<w:tblW w:w="{width}" w:type="dxa"/>{borders}{layout}'
    grid = "".join(f'<w:gridCol w:w="{one}"/>' for one in widths)
    return element(f"<w:tbl><w:tblPr>{look}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>")


def table_element(table: ReportTable, width: int) -> Any:
    """`width` is that of the page's text, in twentieths of a point."""
    width = width * 6 // 10 if table.fill == "sparse" else width
    writer, borders = _TableWriter(table, width), f"<w:tblBorders>{_rule('top', 8)}{_rule('bottom', 8)}</w:tblBorders>"
    rows = writer.head() + "".join(writer.row(i, row) for i, row in enumerate(table.shown))
    return _table(rows, width, writer.widths, 45 if table.fill == "crowded" else 80, borders)


def frame_element(rows: int, width: int, columns: int = 1) -> Any:
    """A frame is a table of empty cells, with no margins. The first of several rows is repeated on every page."""
    cells = "<w:tc/>" * columns
    body = "".join(_row_xml(cells, header=i == 0) for i in range(rows)) if rows > 1 else f"<w:tr>{cells}</w:tr>"
    return _table(body, width, [width // columns] * columns, margin=0)
