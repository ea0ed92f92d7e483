"""Columns that only name groups stay numbers where they are stored as such, which spares making millions of texts."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from lmreport.blocks import Table
from lmreport.data.formats.reader import ReadRequest
from lmreport.data.opened import OpenFile
from lmreport.data.scan import Scan

_FROM_ROWS = 100_000


def stored_as_numbers(files: Sequence[OpenFile], names: Collection[str]) -> set[str]:
    """This returns those of the columns that a large table stores as numbers, going by its first block.

    Text files and sheets have none, since `07` and `7` may be different labels there.
    """
    if not files or not names or any(file.reader.has_lines for file in files):
        return set()
    blocks = files[0].reader.blocks(ReadRequest(files[0].positions(names)))
    rows, columns = blocks[0]()
    large = rows * len(blocks) * len(files) >= _FROM_ROWS
    return {name for name, column in columns.items() if large and column.kind == "number"}


def _are_whole(names: Collection[str], table: Table) -> bool:
    columns = (table[name].values for name in names)
    return not any((np.abs(values) >= 2**53).any() or (np.floor(values) < values).any() for values in columns)


def are_exact(read: Scan, names: Collection[str]) -> bool:
    """These columns are exact if they were read as whole numbers that keep every digit."""
    if any(read.kinds[name] != "number" for name in names):
        return False
    return not names or all(read.rows.each(partial(_are_whole, names)))
