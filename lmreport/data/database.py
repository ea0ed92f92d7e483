"""A query's rows are fetched once, in blocks, which wait in a temporary file once memory is full."""

from __future__ import annotations

import datetime
import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from lmreport.blocks import Column
from lmreport.blocks.store import Held, Store
from lmreport.data import sizes
from lmreport.data.connections import find_database, read_only
from lmreport.data.files import DataFile
from lmreport.data.formats.reader import Cells, Loader, Reader, ReadRequest, refuse_keys
from lmreport.data.typing.cells import column_of, tidy
from lmreport.data.typing.dates import days_of
from lmreport.errors import PASSWORD, DataError, SpecError
from lmreport.spec import DataSpec, Source

_IN_MEMORY = 32 * 2**20  # bytes; the columns that are wanted are kept a second time, once they are typed
_BOXED = 4  # blocks are this much shorter than a file's, since each cell arrives as a Python object
_EXACT = 2**53
_EPOCH = datetime.date(1970, 1, 1)
_UNUSABLE: dict[type, str] = {bytes: "binary data", list: "arrays or JSON", dict: "JSON"}

Stored = Column | str  # a column, or what it holds that no column can


def _exact(value: Any) -> Any:
    """A whole decimal becomes an integer, which keeps every digit of a long code."""
    return int(value) if isinstance(value, Decimal) and value.is_finite() and value == int(value) else value


def _days(value: datetime.date | None) -> float:
    """Days count from 1970. A time with a zone counts by the clock of the session, as the database prints it."""
    if isinstance(value, datetime.datetime):
        return days_of(value)
    return np.nan if value is None else (value - _EPOCH).days


def _column(values: Sequence[Any]) -> Stored:
    types = set(map(type, values)) - {type(None)}
    if unusable := sorted(_UNUSABLE[kind] for kind in types & _UNUSABLE.keys()):
        return unusable[0]
    if types <= {float, int, Decimal}:
        numbers = np.fromiter(values, float, len(values))
        if types == {float} or not (np.abs(numbers) >= _EXACT).any():
            return Column("number", numbers)
        return column_of(list(map(_exact, values)), text=True)
    if types == {bool}:
        return Column("logical", np.array(values, float))
    if types <= {datetime.date, datetime.datetime}:
        return Column("date", np.fromiter(map(_days, values), float, len(values)))
    return Column.of_text(values) if types == {str} else column_of(values, text=True)


def _add_to(digest: Any, column: Stored) -> None:
    if isinstance(column, Column):
        digest.update(json.dumps([column.kind, column.levels]).encode())
        digest.update(column.values.astype("<f8").tobytes())


@dataclass(frozen=True)
class _StoredBlock:
    """This loader gives the wanted columns of one stored block. It travels to a cluster as those columns."""

    load: Callable[[], tuple[int, list[Stored]]]
    positions: Mapping[str, int]

    def __call__(self) -> Cells:
        rows, stored = self.load()
        columns = {}
        for name, position in self.positions.items():
            if isinstance(column := stored[position], str):
                hint = "cast it to a number, a text or a date in the query"
                raise DataError(f"`{name}` holds {column}", hint, key=("data", "query"))
            columns[name] = column
        return rows, columns

    def __reduce__(self) -> tuple[Any, ...]:
        return Held, (self(),)


@dataclass(kw_only=True)
class QueryReader(Reader):
    stored: Sequence[Any]  # a loader of each block's number of rows and all its columns

    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        return [_StoredBlock(load, request.positions) for load in self.stored]


def check_keys(spec: DataSpec) -> None:
    if spec.path is not None or spec.simulate is not None:
        other, key = "simulate" if spec.path is None else "path", "query" if spec.database is None else "database"
        raise SpecError(f"the data comes from either `{other}` or a database", "remove one", key=("data", key))
    if not (spec.database and spec.query):
        hint = "write both, as in `database: shop.db` and `query: select * from sales order by day`"
        raise SpecError("`database` and `query` go together", hint, key=("data",))
    if PASSWORD.search(spec.database):
        hint = "write `${NAME}` in its place, set that environment variable, and change the password if it was shared"
        raise SpecError("a password may come only from the environment, not a spec", hint, key=("data", "database"))
    refuse_keys(spec, ("decimal",), "a database")


def open_query(spec: DataSpec, source: Source) -> Reader:
    """The query runs to its last row, so that nothing is analysed unless the whole table has arrived."""
    assert spec.database and spec.query
    database, store, stored = find_database(spec.database, source), Store(_IN_MEMORY), []
    with read_only(database) as connection:
        options = {"stream_results": True, "no_parameters": True}
        result = connection.exec_driver_sql(spec.query, execution_options=options)
        header = tuple(map(tidy, result.keys())) if result.returns_rows else ()
        digest = hashlib.sha256(json.dumps(header).encode())
        for rows in result.partitions(sizes.block_rows(len(header) * _BOXED)) if header else ():
            columns = [_column(values) for values in zip(*rows)]
            for column in columns:
                _add_to(digest, column)
            stored.append(store.put((len(rows), columns), spill=True))
    if not stored:
        raise DataError("the query returns no rows", "check its conditions; it can only read", key=("data", "query"))
    file = DataFile(database.name, digest.hexdigest(), 0, database.kind, query=spec.query)
    return QueryReader(file=file, header=header, stored=stored)
