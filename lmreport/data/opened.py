"""An open file is ready to be read: it has its columns as the spec spells them, and the rows that it leaves out."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from lmreport.blocks import Column
from lmreport.data.files import DataFile, LeftOut
from lmreport.data.formats.reader import Cells, Loader, Reader, ReadRequest
from lmreport.data.typing.cells import fold
from lmreport.errors import DataError, Mistakes, Place, suggest

_INDEX = re.compile(r"Unnamed: 0(\.\d+)?|__index_level_\d+__")  # pandas' names for an index that had none


@dataclass(frozen=True)
class OpenFile:
    reader: Reader
    names: tuple[str, ...]  # its header as the spec spells it
    partition: Mapping[str, str | None] = field(default_factory=dict)  # the columns that its folders give it
    omitted: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # each block's rows that are left out, sorted
    left_out: tuple[LeftOut, ...] = ()  # their lines, and those of comments
    below: int = 0  # how many of them end the table
    pending: bool = False  # whether it is yet to be screened for summaries

    def positions(self, wanted: Collection[str]) -> dict[str, int]:
        """This returns where the `wanted` columns are in the header. One that is absent or repeated is an error."""
        found: dict[str, list[int]] = {name: [] for name in wanted if name not in self.partition}
        for position, name in enumerate(self.names):
            found.get(name, []).append(position)
        file, mistakes = self.reader.file.path, Mistakes()
        for name, positions in found.items():
            if not positions:
                hint = suggest(name, filter(None, self.names), "columns")
                mistakes.add(DataError(f"`{file}` has no column `{name}`", hint, place=Place(file)))
            elif len(positions) > 1:
                message = f"columns {positions[0] + 1} and {positions[1] + 1} of `{file}` are both named `{name}`"
                mistakes.add(DataError(message, "rename one of them", place=Place(file)))
        mistakes.raise_any()
        return {name: positions[0] for name, positions in found.items()}

    def blocks(self, request: ReadRequest, wanted: Collection[str] = ()) -> Sequence[Loader]:
        """The loaders give the requested columns, with those of the partition that are `wanted`."""
        loaders = self.reader.blocks(request)
        constants = {name: cell for name, cell in self.partition.items() if name in wanted}
        if not (constants or self.omitted):
            return loaders
        return [partial(_amended, load, self.omitted.get(i, ()), constants) for i, load in enumerate(loaders)]

    def place(self, row: int, block: int, offset: int, position: int | None) -> Place:
        """This returns the place of the file's `row`, at this `offset` in this `block`. Rows left out do not count."""
        if not self.reader.has_lines:
            return Place(self.reader.file.path, row + 1)
        for skipped in self.omitted.get(block, ()):
            offset += skipped <= offset
        return self.reader.place(block, offset, position)

    def record(self) -> DataFile:
        file = self.reader.file
        left_out = tuple(sorted((*file.left_out, *self.left_out), key=lambda entry: entry.line))
        return replace(file, left_out=left_out, skipped_below=file.skipped_below + self.below)


def _amended(load: Loader, omitted: Sequence[int], constants: Mapping[str, str | None]) -> Cells:
    rows, columns = load()
    if omitted:
        kept = np.delete(np.arange(rows), omitted)
        rows, columns = len(kept), {name: column.take(kept) for name, column in columns.items()}
    return rows, columns | {name: Column.of_text([cell]).take(np.zeros(rows, int)) for name, cell in constants.items()}


def _respelled(header: Sequence[str], mentioned: Sequence[str]) -> tuple[str, ...]:
    """Each name is spelled as `mentioned`: exactly, or else as the first that differs only in case and spacing."""
    exact, present = set(mentioned), set(header)
    loose = {fold(name): name for name in reversed(mentioned) if name not in present}
    usable = ("" if _INDEX.fullmatch(name) and name not in exact else name for name in header)
    return tuple(name if name in exact or not name else loose.get(fold(name), name) for name in usable)


def with_spec_names(
    readers: Sequence[tuple[Reader, Mapping[str, str | None]]], mentioned: Sequence[str]
) -> list[OpenFile]:
    """The files are returned, each with the columns that its folders give it.

    A name is spelled as it is `mentioned`, or else as in the first file that has it.
    """
    files, spellings = [], list(mentioned)
    for reader, folders in readers:
        own = _respelled(reader.header, spellings)
        named = zip(_respelled(list(folders), spellings), folders.values())
        partition = {name: cell for name, cell in named if name not in own}
        files.append(OpenFile(reader, own, partition))
        spellings += sorted({*own, *partition}.difference(spellings, [""]))
    return files
