"""A document is a report as data, whose blocks every format renders. Text may hold `lmreport.messages` style marks."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import ClassVar, Literal

from lmreport.messages import Words, plain
from lmreport.report.charts.marks import Panel, Size

MOST_ROWS = 120  # of a table in a document; its CSV has them all
_DAGGER = "†"  # marks a model that a search chose
_SHORT_GROUP, _SHORT_LISTING, _SHORT_TABLE = 6, 16, 22


class ReportBlock:
    kind: ClassVar[str]  # the name of its template


@dataclass
class Paragraph(ReportBlock):
    kind = "paragraph"
    text: str
    style: Literal["text", "lead", "aside", "opening"] = "text"  # an opening stays with what follows


@dataclass
class Markdown(ReportBlock):
    kind = "markdown"
    source: str


@dataclass
class Listing(ReportBlock):
    kind = "listing"
    text: str

    @property
    def short(self) -> bool:
        """A short listing is kept on one page."""
        return self.text.count("\n") < _SHORT_LISTING


@dataclass
class Equation(ReportBlock):
    """Each line is a list of pieces, between which it may break."""

    kind = "equation"
    lines: Sequence[Sequence[str]]
    note: str = ""


@dataclass
class Statements(ReportBlock):
    """Each item is a subject with the sentences about it."""

    kind = "statements"
    items: Sequence[tuple[str, Sequence[str]]]


@dataclass
class Tiles(ReportBlock):
    """Each tile holds a key number and says what it is."""

    kind = "tiles"
    items: Sequence[tuple[str, str]]


@dataclass
class Alert(ReportBlock):
    kind = "alert"
    level: Literal["failure", "warning", "note", "success"]
    title: str
    text: str


@dataclass(frozen=True)
class Heading:
    """A heading names a column. Neighbours with the same `spanner` stand under it together."""

    text: str
    align: Literal["text", "number", "centre"] = "number"
    spanner: str = ""


@dataclass(frozen=True)
class Row:
    """A `group` names the rows under it, which are `inner`. A `rule` starts a table's footer.

    A `pinned` row is shown however long its table is.
    """

    cells: Sequence[str]
    style: Literal["plain", "group", "inner", "marked", "rule"] = "plain"
    pinned: bool = False


@dataclass
class ReportTable(ReportBlock):
    kind = "table"
    name: str  # of its anchor and its file
    caption: str
    columns: Sequence[Heading]
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    label: str = ""  # such as "Table 3"
    point: str = "."  # the decimal mark

    @property
    def spanners(self) -> list[tuple[str, int]]:
        """Each spanner comes with the number of columns under it. The list is empty if no column has one."""
        found: list[tuple[str, int]] = []
        for column in self.columns:
            again = bool(found and column.spanner and found[-1][0] == column.spanner)
            found.append((column.spanner, found.pop()[1] + 1 if again else 1))
        return found if any(text for text, _ in found) else []

    @cached_property
    def lengths(self) -> list[int]:
        """A column's length is that of its longest cell among the rows shown."""
        cells = zip(*(row.cells for row in self.shown if row.style != "group"))
        return [max(len(plain(cell)) for cell in own) for own in cells] or [0] * len(self.columns)

    @property
    def fill(self) -> Literal["sparse", "full", "crowded"]:
        """The fill says how much of a page's width the table needs."""
        if sum(length + 3 for length, c in zip(self.lengths, self.columns) if c.align == "number") > 80:
            return "crowded"
        total = sum(max(length, len(column.text)) + 4 for length, column in zip(self.lengths, self.columns))
        return "sparse" if total < 50 else "full"

    @property
    def short(self) -> bool:
        """A short table fills about half a page at most, and is kept on one page."""
        return len(self.rows) <= _SHORT_TABLE

    @cached_property
    def tied(self) -> list[bool]:
        """A row shown is tied if a page must not end after it, as within a short group or the footer."""
        tied: list[bool] = []
        for inner, own in groupby(row.style == "inner" for row in self.shown):
            count = len(list(own))
            tied += [inner and (count <= _SHORT_GROUP or i in (0, count - 2)) for i in range(count - 1)] + [False]
        styles = [row.style for row in self.shown]
        footer = styles.index("rule") if "rule" in styles[-_SHORT_GROUP:] and styles.count("rule") == 1 else len(styles)
        return [keep or footer - 1 <= i < len(styles) - 1 for i, keep in enumerate(tied)]

    @cached_property
    def shown(self) -> list[Row]:
        """A document shows the first rows, and any that are pinned."""
        return self.aligned([row for i, row in enumerate(self.rows) if i < MOST_ROWS or row.pinned])

    def has(self, mark: str) -> bool:
        """A table has the mark if a heading, or the name of a row, holds it."""
        headings = (column.spanner + column.text for column in self.columns)
        return any(mark in text for text in (*headings, *(row.cells[0] for row in self.rows)))

    def aligned(self, rows: Sequence[Row], no_star: str = "\u2008") -> list[Row]:
        """Aligned rows have a cell in every column, and their decimal marks line up.

        `no_star` is a space as wide as a star.
        """
        cells = zip(*([*row.cells, *[""] * (len(self.columns) - len(row.cells))] for row in rows))
        columns = [
            _aligned(own, self.point, no_star) if c.align == "number" else own for c, own in zip(self.columns, cells)
        ]
        return [replace(row, cells=own) for row, own in zip(rows, zip(*columns))]


def _aligned(cells: Sequence[str], point: str, no_star: str) -> list[str]:
    """The cells are padded with spaces as wide as a digit or a decimal mark, so that the marks line up."""
    stars = [len(cell) - len(cell.rstrip("*")) for cell in cells]
    if most := max(stars):
        cells = [cell[: len(cell) - count] for cell, count in zip(cells, stars)]
        pairs = zip(cells, _aligned(cells, point, no_star), stars)
        return [cell + "*" * count + padded[len(cell) :] + no_star * (most - count) for cell, padded, count in pairs]
    number = re.compile(rf"[^\{point}]*\d(\{point}\d+|)")
    tails = [found[1] if (found := number.fullmatch(plain(cell))) else None for cell in cells]
    widest = max(len(tail or "") for tail in tails)
    pad = "\u2008" + "\u2007" * (widest - 1) if widest else ""
    return [cell if tail is None else cell + pad[len(tail) :] for cell, tail in zip(cells, tails)]


@dataclass
class Figure(ReportBlock):
    kind = "figure"
    name: str
    caption: str
    panels: Sequence[Panel]
    size: Size = "half"
    notes: Sequence[str] = ()
    label: str = ""


@dataclass
class Details(ReportBlock):
    """These blocks are folded on screen. Paper has them only in a full report, unless they are `always_printed`."""

    kind = "details"
    title: str
    blocks: Sequence[ReportBlock]
    always_printed: bool = False


def folded(title: str, blocks: Iterable[ReportBlock | None], always_printed: bool = False) -> list[Details]:
    """The blocks are folded into one `Details`. If there are none, the list is empty."""
    own = list(filter(None, blocks))
    return [Details(title, own, always_printed)] if own else []


@dataclass
class Section(ReportBlock):
    """A section that is `minor` has no number and no place in the contents."""

    kind = "section"
    name: str
    title: str
    blocks: Sequence[ReportBlock]
    minor: bool = False
    label: str = ""  # such as "5.2"
    level: int = 1

    @property
    def parts(self) -> list[Section]:
        return [block for block in self.blocks if isinstance(block, Section) and not block.minor]


@dataclass
class Document:
    title: str
    authors: Sequence[str]
    description: Markdown | None
    sections: Sequence[Section]
    language: str = "en"
    paper: str = "a4"
    abridged: bool = False  # whether paper leaves out the details
    supplement: Sequence[ReportBlock] = ()  # tables and figures that are only exported
    blocks: list[ReportBlock] = field(init=False)  # all of them, in reading order

    def __post_init__(self) -> None:
        self.blocks = list(walk([*self.sections, *self.supplement]))

    def printed(self) -> Document:
        """The printed document is the one that PDF and Word show."""
        if not self.abridged:
            return self
        sections = [block for block in _without_details(self.sections) if isinstance(block, Section)]
        return replace(self, sections=sections, abridged=False, supplement=())

    @property
    def contents(self) -> list[Section]:
        """The contents list the sections and their numbered parts, in reading order."""
        return [one for section in self.sections for one in (section, *section.parts)]


def _without_details(blocks: Iterable[ReportBlock]) -> Iterator[ReportBlock]:
    for block in blocks:
        if not isinstance(block, Section | Details):
            yield block
        elif isinstance(block, Section) or block.always_printed:
            own = list(_without_details(block.blocks))
            if own or (isinstance(block, Section) and not block.minor):
                yield replace(block, blocks=own)


def walk(blocks: Iterable[ReportBlock]) -> Iterator[ReportBlock]:
    """The walk yields the blocks and all those inside them, in reading order."""
    for block in blocks:
        yield block
        if isinstance(block, Section | Details):
            yield from walk(block.blocks)


def slug(text: str) -> str:
    """A slug has only letters, digits and hyphens, which are safe in an anchor and in a file's name anywhere."""
    letters = unicodedata.normalize("NFKD", plain(text)).encode("ascii", "ignore").decode().lower()
    return re.sub("[^a-z0-9]+", "-", letters)[:60].strip("-")


def _outline(blocks: Sequence[ReportBlock], prefix: str, level: int) -> None:
    count = 0
    for block in blocks:
        if isinstance(block, Section):
            count += not block.minor
            block.label, block.level = "" if block.minor else f"{prefix}{count}", level
            _outline(block.blocks, f"{block.label}.", level + 1)
        elif isinstance(block, Details):
            _outline(block.blocks, prefix, level + 1)


def numbered(document: Document, words: Words) -> Document:
    """The document is returned with its sections, tables and figures numbered in reading order and uniquely named.

    Those that paper leaves out are S1, S2 and so on, so that a number means the same in every format.
    """
    printed = set(map(id, document.printed().blocks))
    _outline(document.sections, "", 1)
    counts: Counter[str] = Counter()
    names: Counter[str] = Counter()
    for block in document.blocks:
        if isinstance(block, ReportTable | Figure):
            series = "" if id(block) in printed else "S"
            counts[key := block.kind + series] += 1
            block.label = words(f"{block.kind}.label", number=f"{series}{counts[key]}")
            block.name = slug(f"{block.kind} {series}{counts[key]:02} {block.name}")
        elif isinstance(block, Section):
            names[name := slug(block.name)] += 1
            block.name = name if names[name] == 1 else f"{name}_{names[name]}"
        if isinstance(block, ReportTable):
            block.point = words.point
            if any(note.startswith(_DAGGER) for note in block.notes) and not block.has(_DAGGER):
                block.notes = [note.removeprefix(_DAGGER).lstrip() for note in block.notes]
            if len(block.rows) > MOST_ROWS and len(block.shown) < len(block.rows):
                block.notes = [words("table.cut", shown=len(block.shown), rows=len(block.rows)), *block.notes]
    return document
