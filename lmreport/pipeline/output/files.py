"""A run's files other than its results and documents are made block by block, so that none need fit in memory."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from lmreport.blocks import Column, Table
from lmreport.data import DataFile, csv_bytes, number_columns
from lmreport.diagnostics import row_labels
from lmreport.models import Fitted, Observed, Observer
from lmreport.saved import ScoringModel

Content = bytes | Iterable[bytes]
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # no such file can exist on Windows


def file_names(names: Iterable[str]) -> dict[str, str]:
    """Each name gets one that is safe as a file's, and distinct even where case is ignored."""
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        stem = re.sub(r"[^\w .+=-]|^[. ]|[. ]$|(?<=\.)\.", "_", name[:50]) or "_"
        safe = stem = "_" + stem if _DEVICES.fullmatch(stem) else stem
        number = 1
        while safe.casefold() in taken:
            safe = f"{stem}-{(number := number + 1)}"
        chosen[name] = safe
        taken.add(safe.casefold())
    return chosen


def observation_columns(
    observer: Observer, files: Sequence[DataFile], id_column: str | None, table: Table
) -> dict[str, Column]:
    """This returns the columns of `rows/<model>.csv` for one block."""
    seen, row, columns = observer(table), table.row, {}
    if len(files) > 1:
        starts = np.cumsum([0, *(file.rows for file in files)])
        which = np.searchsorted(starts, row, "left") - 1
        row, columns["file"] = row - starts[which], Column("factor", which, tuple(file.path for file in files))
    columns["row"] = Column("number", row.astype(float))
    columns["id"] = Column.of_text(row_labels(table, id_column)) if id_column else columns["row"]
    measures = ("fitted", "residual", "standardized", "studentized", "leverage", "cooks_distance", "dffits")
    arrays = {"observed": seen.block.y, **{name: getattr(seen, name) for name in measures}}
    design = observer.predictor.design
    dfbetas = zip(design.listed_names, observer.dfbetas(seen).T[design.listed.start :])
    arrays |= {f"dfbetas_{name}": values for name, values in dfbetas}
    return columns | number_columns(arrays)


def rows_file(fit: Observed, files: Sequence[DataFile], id_column: str | None) -> Iterator[bytes]:
    blocks = fit.problem.tables.map(partial(observation_columns, fit.observer, files, id_column))
    yield from blocks.map_each(partial(csv_bytes, header=not i) for i in range(len(blocks.parts)))


def effects_file(fit: Fitted) -> Iterator[bytes]:
    """This yields `effects/<model>.csv`, which has a row for each effect of each group."""
    for i, effects in enumerate(fit.group_effects):
        order = effects.groups.display_order
        columns = {
            "grouping": Column("factor", np.zeros(len(order), int), (effects.groups.name,)),
            "group": Column.of_text(effects.groups.labels(order)),
            "term": Column("factor", np.zeros(len(order), int), (effects.term,)),
        }
        numbers = {"estimate": effects.estimate[order], "conditional_sd": effects.conditional_sd[order]}
        yield csv_bytes(columns | number_columns(numbers), header=not i)


def model_file(model: ScoringModel) -> Iterator[bytes]:
    from lmreport.saved.storage import to_bytes  # it imports every kind of model

    yield to_bytes(model)
