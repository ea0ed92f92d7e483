"""This module applies the rule about summaries and comments to a file, and reports the lines that it leaves out."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.data.files import DataFile, LeftOut
from lmreport.data.formats.reader import Cells, ReadRequest
from lmreport.data.opened import OpenFile
from lmreport.data.preparation.recipe import Recipe
from lmreport.data.summary_rows.condensed import condensed
from lmreport.data.summary_rows.contents import Contents
from lmreport.data.summary_rows.rule import Decision, judge, rows_with
from lmreport.data.summary_rows.screen import BlockSigns, lone_means, suspicious
from lmreport.data.typing.numbers import POINT
from lmreport.data.typing.type_inference import sole
from lmreport.errors import DataError, Mistakes
from lmreport.findings import Finding, note, warning
from lmreport.formula import walk
from lmreport.formula.tree import Constant
from lmreport.spec import DataSpec

_FIRST_COLUMNS, _LAST_COLUMNS = 12, 4  # of a wide table, where labels stand
_HEAD_ROWS, _FREQUENT = 2000, 3
_MOST_NAMED = 5
_HINT = "delete the line; or if it is a real row, write `all_rows: true` under `data`"
_DOUBTS = {
    "summary": "looks like a summary of other rows, but its numbers do not show that it is their sum, mean or SD",
    "comment": "starts with `#` like a comment, but holds values like a row",
    "note": "starts like a note, but holds values like a row",
}


@dataclass(frozen=True)
class Review:
    """A review decides which lines of a file are rows, given what the spec says about them."""

    all_rows: bool = False
    real: frozenset[str] = frozenset()  # labels that the spec declares as levels, or leaves to its filter
    na: tuple[str, ...] = ()

    @staticmethod
    def of(spec: DataSpec, filtered: bool = True) -> Review:
        """This makes the spec's review. Rows to predict are not `filtered`, so the filter's labels do not count."""
        declared = (level for column in spec.columns.values() for level in (*column.labels, *column.level_names))
        parts = (part for node in Recipe.of(spec).conditions if filtered for part in walk(node))
        named = (part.value for part in parts if isinstance(part, Constant) and isinstance(part.value, str))
        return Review(spec.all_rows, frozenset([*declared, *named]), spec.na)

    def start(self, file: OpenFile, wanted: Collection[str]) -> OpenFile:
        """The file is returned without its summaries. A large one stays `pending` until `finish`."""
        if not file.reader.has_lines:
            return file
        if self.all_rows:
            return _without(file, {}, [0])
        if file.reader.is_large(file.positions(wanted)):
            return replace(file, pending=True)
        return self._judged(file, wanted)

    def finish(
        self, file: OpenFile, wanted: Collection[str], blocks: Rows[Cells], signs: Sequence[BlockSigns]
    ) -> OpenFile:
        """The file is returned without its summaries. A large one is judged only if its blocks show a sign of any."""
        if not file.pending:
            return file
        head, tail = (self._contents(file, cells) for cells in file.reader.ends(self._request(file, wanted)))
        with np.errstate(all="ignore"):
            means = lone_means(blocks, signs)
            found = any(map(len, means)) or suspicious(signs, head, tail)
        return self._judged(file, wanted, means) if found else _without(file, {}, [0])

    def _request(self, file: OpenFile, wanted: Collection[str]) -> ReadRequest:
        """The request asks for the columns that are judged, each named by its position."""
        named = [at for at, name in enumerate(file.reader.header) if name]
        used = list(file.positions(wanted).values())[:_FIRST_COLUMNS]
        # R's row names and pandas' index have no name, and are where `describe()` puts its labels.
        positions = sorted({0, *used, *named[:_FIRST_COLUMNS], *named[-_LAST_COLUMNS:]})
        return ReadRequest({str(at): at for at in positions}, na=self.na)

    def _contents(self, file: OpenFile, cells: Cells) -> list[Contents]:
        header, mark = file.reader.header, sole(file.reader.marks) or POINT
        return [Contents.of(column, header[int(at)], mark, self.na) for at, column in cells[1].items()]

    def _judged(self, file: OpenFile, wanted: Collection[str], suspects: Sequence[Array] = ()) -> OpenFile:
        """This returns the file without its summaries, or raises an error that names its doubtful lines."""
        request = self._request(file, wanted)
        loaders = file.reader.blocks(request)
        blocks = (self._contents(file, load()) for load in loaders)
        if len(loaders) == 1:
            columns = next(blocks)
            rows = list(range(len(columns[0].numbers)))
            decisions, starts = judge(columns, self.real), [0, len(rows)]
        else:
            decisions, starts, rows, columns = self._judged_in_blocks(blocks, suspects)
        apart = [row for row in rows_with(decisions, "if apart") if _is_apart(file, starts, row)]
        mistakes, positions = Mistakes(), list(request.positions.values())
        for row in sorted(rows_with(decisions, "doubtful") + apart)[:_MOST_NAMED]:
            at, kind = rows.index(row), decisions[row].reason
            label = np.argmax([column.filled[at] + column.wordings[at] for column in columns])
            place = file.reader.place(*_position(starts, row), positions[label if kind == "summary" else 0])
            mistakes.add(DataError(f"line {place.line} {_DOUBTS[kind]}", _HINT, place=place))
        mistakes.raise_any()
        return _without(file, decisions, starts)

    def _judged_in_blocks(
        self, blocks: Iterable[list[Contents]], suspects: Sequence[Array]
    ) -> tuple[dict[int, Decision], list[int], list[int], list[Contents]]:
        """The blocks are condensed one by one, and then judged together.

        It returns the decisions, the row at which each block starts, and the rows and columns of the condensed table.
        """
        decisions, starts, rows, parts = dict[int, Decision](), [0], list[int](), []
        for i, columns in enumerate(blocks):
            # A block whose first rows have many summaries cannot be condensed until it has been judged alone.
            head = judge([column.take(slice(_HEAD_ROWS)) for column in columns], self.real, whole=False)
            own, start = judge(columns, self.real, whole=False) if len(head) > _FREQUENT else {}, starts[-1]
            marked = [*(suspects[i] if suspects else ()), *rows_with(own, "doubtful")]
            parts.append(condensed(columns, marked, rows_with(own, "left out")))
            starts.append(start + len(columns[0].numbers))
            decisions |= {start + row: decision for row, decision in own.items()}
            rows += (start + parts[-1].kept).tolist()
        columns = [Contents.concat(own) for own in zip(*(part.columns for part in parts))]
        known = np.flatnonzero(np.isin(rows, rows_with(decisions, "left out"))).tolist()
        found = judge(columns, self.real, hidden=np.concatenate([part.hidden for part in parts]), known=known)
        # What a block doubts may summarize rows of several blocks, and is then proven now.
        for at, decision in found.items():
            if decision.outcome != "if apart" or rows[at] not in decisions:
                decisions[rows[at]] = decision
        return decisions, starts, rows, columns


def _without(file: OpenFile, decisions: Mapping[int, Decision], starts: Sequence[int]) -> OpenFile:
    rows = rows_with(decisions, "left out")
    omitted = _by_block(starts, rows)
    lines, comments = file.reader.line_numbers(omitted)
    left_out = [LeftOut(line, "comment") for line in comments]
    left_out += [LeftOut(line, decisions[row].reason, decisions[row].inferred) for row, line in zip(rows, lines)]
    below = sum(row == starts[-1] - back for back, row in enumerate(reversed(rows), 1))
    return replace(file, omitted=omitted, left_out=tuple(left_out), below=below, pending=False)


def _position(starts: Sequence[int], row: int) -> tuple[int, int]:
    block = int(np.searchsorted(starts, row, "right")) - 1
    return block, row - starts[block]


def _by_block(starts: Sequence[int], rows: Iterable[int]) -> dict[int, tuple[int, ...]]:
    """This returns the offsets of these sorted rows in each block."""
    blocks = groupby((_position(starts, row) for row in rows), itemgetter(0))
    return {block: tuple(offset for _, offset in own) for block, own in blocks}


def _is_apart(file: OpenFile, starts: Sequence[int], row: int) -> bool:
    """A row is apart if more lines lie between it and the one above than between that and the one before."""
    if row < 2:
        return False
    first, second, own = file.reader.line_numbers(_by_block(starts, range(row - 2, row + 1)))[0]
    return own - second > second - first


def _variant(entry: LeftOut) -> str:
    return "inferred" if entry.inferred else "summaries" if entry.reason in ("sum", "mean", "sd") else "text"


def _stretches(lines: Sequence[int]) -> list[str]:
    """Sorted lines are written as runs, such as `3` and `7–9`."""
    runs = ([line for _, line in run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def left_out_findings(files: Sequence[DataFile]) -> list[Finding]:
    """Each kind of line gets one finding. Files that lose the same lines share it."""
    names: dict[tuple[str, tuple[int, ...]], list[str]] = {}
    for file in files:
        for variant in ("inferred", "summaries", "text"):
            if lines := tuple(entry.line for entry in file.left_out if _variant(entry) == variant):
                names.setdefault((variant, lines), []).append(PurePosixPath(file.path).name)
    return [
        (warning if variant == "inferred" else note)(
            "lines_left_out", variant=variant, files=own, count=len(lines), lines=_stretches(lines)
        )
        for (variant, lines), own in names.items()
    ]
