"""A folder may not hold one table twice, such as a workbook and its export, since every row would count twice."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import PurePosixPath

import numpy as np

from lmreport.blocks import Column, Rows, Table
from lmreport.data.files import DataFile
from lmreport.data.formats.reader import ReadRequest
from lmreport.data.opened import OpenFile
from lmreport.data.summary_rows.contents import Contents
from lmreport.data.typing.numbers import POINT
from lmreport.errors import DataError, Place

_MIX = np.uint64(0x9E3779B97F4A7C15)
_MOST_COLUMNS = 20
_HINT = "remove one, or name the files that you mean with a pattern; to count both, write `all_rows: true` under `data`"


def _fingerprint(table: Table) -> int:
    """The fingerprint depends on the rows but not on their order, nor on digits that single precision lacks."""
    mixed = np.zeros(len(table), np.uint64)
    for _, column in sorted(table.columns.items()):
        if column.kind == "factor":
            codes = np.array([*(zlib.crc32(level.encode(errors="replace")) for level in column.levels), 0], np.uint32)
            cells = codes[column.values]
        else:
            cells = (np.nan_to_num(column.values, nan=-np.pi) + 0.0).astype(np.float32).view(np.uint32)
        mixed = (mixed + cells) * _MIX
        mixed ^= mixed >> np.uint64(29)
    return int(mixed.sum())


def refuse_copies(
    files: Sequence[OpenFile], records: Sequence[DataFile], rows: Rows[Table], owners: Sequence[int]
) -> None:
    """Two files that hold the same table are an error. `rows` has the typed blocks, and `owners` each one's file."""
    alike: dict[object, list[int]] = {}
    for i, (file, record) in enumerate(zip(files, records)):
        if record.rows:
            alike.setdefault((record.rows, *file.partition.items()), []).append(i)
    same_size = {i: key for key, group in alike.items() if len(group) > 1 for i in group}
    if not same_size:
        return
    fingerprints = dict.fromkeys(same_size, 0)
    blocks = [block for block, owner in enumerate(owners) if owner in same_size]
    for block, found in zip(blocks, replace(rows, parts=tuple(rows.parts[b] for b in blocks)).each(_fingerprint)):
        fingerprints[owners[block]] += found
    equal: dict[object, list[int]] = {}
    namesakes: dict[object, int] = {}
    for i, key in same_size.items():
        equal.setdefault((key, fingerprints[i] % 2**64), []).append(i)
        # An export may have rounded its numbers, so as many rows in a second format under one name are a copy too.
        first = namesakes.setdefault((key, PurePosixPath(records[i].path).with_suffix("")), i)
        if records[first].format != records[i].format:
            raise _copy_error(records[first], records[i])
    for group in equal.values():
        if len(group) > 1:
            _compare_all_columns([files[i] for i in group], [records[i] for i in group])


def _compare_all_columns(files: Sequence[OpenFile], records: Sequence[DataFile]) -> None:
    """These files agree in the columns in use, which is an error unless they differ in another, such as the day."""
    shared = [name for name in files[0].names if name and all(file.names.count(name) == 1 for file in files)]
    sums = [_column_sums(file, shared[:_MOST_COLUMNS]) for file in files]
    for (a, first), (b, second) in combinations(enumerate(sums), 2):
        if all(first[key] == second[key] for key in first.keys() & second.keys()):
            raise _copy_error(records[a], records[b])


def _column_sums(file: OpenFile, names: Sequence[str]) -> dict[tuple[str, str], int]:
    """Each column gets a fingerprint under its name and kind, since formats differ in what they keep as text."""
    sums: dict[tuple[str, str], int] = {}
    for name in names:
        try:
            blocks = [load()[1][name] for load in file.blocks(ReadRequest(file.positions([name])))]
        except DataError:  # a type that cannot be read, in a column that is not in use
            continue
        for column in blocks:
            contents = Contents.of(column, name, next(iter(file.reader.marks), POINT))
            if contents.holds_numbers:
                column = Column("number", contents.numbers)
            key = (name, column.kind)
            sums[key] = (sums.get(key, 0) + _fingerprint(Table({name: column}, np.arange(len(column))))) % 2**64
    return sums


def _copy_error(first: DataFile, second: DataFile) -> DataError:
    message = f"`{first.path}` and `{second.path}` hold the same table, so its rows would count twice"
    return DataError(message, _HINT, key=("data", "path"), place=Place(second.path))
