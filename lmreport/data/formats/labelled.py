"""This module reads SPSS, Stata and SAS files, with their labels and their own codes for missing values."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from lmreport.blocks import Column, level_order
from lmreport.data.files import DataFile
from lmreport.data.formats.reader import Cells, Loader, Reader, ReadRequest, reading
from lmreport.data.typing.cells import column_of, text_of, tidy
from lmreport.data.typing.numbers import widen
from lmreport.errors import SpecError
from lmreport.spec import DataSpec

KEYS = ("decimal", "encoding")

_READERS: dict[str, tuple[str, Callable[..., Any]]] = {
    ".sav": ("spss", pyreadstat.read_sav),
    ".zsav": ("spss", pyreadstat.read_sav),
    ".por": ("spss", pyreadstat.read_por),
    ".dta": ("stata", pyreadstat.read_dta),
    ".sas7bdat": ("sas", pyreadstat.read_sas7bdat),
    ".xpt": ("sas", pyreadstat.read_xport),
}
_SAS_DATETIMES = (
    r"DATETIME|DATEAMPM|MDYAMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|(EUR)?DFDT|(E|B|IS)8601(D[TNZX]|LX)"
    r"|NLDATM(AP|DT|L|M|MD[LMS]?|MN|S|W|WN|WZ|YM[LMS]?|YQ[LMS]?|YR|YW|Z)?"
)
_SAS_DATES = (
    r"DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|WORDDAT[EX]|WEEKDAT[EX]|JULIAN|(E|B|IS)8601DA"
    r"|YYWEEK[UVW]|EURDF(DD|DE|MY|WDX|WKX)|NLDATE(L|M|MD[LMS]?|MN|S|W|WN|YM[LMS]?|YQ[LMS]?|YR|YW)?"
)
# A display format, its units in a day, and the day that they count from. SAS's must match whole, with any width,
# because users name formats of their own, such as DTHCAUS.
_DATES = {
    "spss": [("[AEJS]?DATE|YMDHMS|QYR|MOYR|WKYR", 86_400, "1582-10-14")],
    "stata": [("%-?t[cC]", 86_400_000, "1960-01-01"), ("%-?t?d", 1, "1960-01-01")],
    "sas": [
        (rf"(?i)({_SAS_DATETIMES})[\d.]*$", 86_400, "1960-01-01"),
        (rf"(?i)({_SAS_DATES})[\d.]*$", 1, "1960-01-01"),
    ],
}


@dataclass(kw_only=True)
class LabelledReader(Reader):
    path: Path
    fields: Sequence[str]
    encoding: str | None

    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        # One block: whether a column is a factor depends on all its codes, and these files cannot be read in parts.
        return [partial(self._load, request)]

    def _load(self, request: ReadRequest) -> Cells:
        fields = {name: self.fields[at] for name, at in request.positions.items()}
        with reading(self.file.path):
            values, about = _read(self.path, self.encoding, usecols=list(fields.values()) or self.fields[:1])
        rows, columns = len(next(iter(values.values()), ())), {}
        for name, field in fields.items():
            column = column_of(values.pop(field))
            if about.readstat_variable_types.get(field) == "float":
                column = Column("number", widen(column.values.astype(np.float32)))
            labels = about.variable_value_labels.get(field)
            if labels and name not in request.numbers:
                column = _labelled(column, labels, request.na, name in request.text)
            columns[name] = _dated(column, self.file.format, about.original_variable_types.get(field) or "")
        return rows, columns


def _dated(column: Column, program: str, shown_as: str) -> Column:
    """The numbers become dates if their display format is a date's. Times and durations stay in the file's unit."""
    for pattern, per_day, epoch in _DATES[program] if column.kind == "number" else ():
        if re.match(pattern, shown_as):
            return Column("date", column.values / per_day + np.datetime64(epoch).astype(int))
    return column


def _read(path: Path, encoding: str | None, **options: Any) -> Any:
    given = {"encoding": encoding} if encoding else {}
    return _READERS[path.suffix.lower()][1](
        str(path), output_format="dict", disable_datetime_conversion=True, **given, **options
    )


def _labelled(column: Column, labels: Mapping[Any, str], na: Collection[str], text: bool) -> Column:
    """The column becomes a factor in the order of its codes, if they all have labels or it is wanted as `text`."""
    factor = column.as_factor()
    names = {text_of(code): tidy(label or "") for code, label in labels.items()}
    codes = level_order(code for code in factor.counts() if code and code not in na)
    if not text and not all(map(names.get, codes)):
        return column
    labelled = [names.get(code) or code for code in codes]
    uses = Counter(labelled)
    levels = [name if uses[name] == 1 else f"{name} ({code})" for code, name in zip(codes, labelled)]
    return Column("factor", factor.codes(codes), tuple(levels), ordered=True)


def open_file(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> Reader:
    if spec.encoding and path.suffix.lower() == ".por":
        raise SpecError(f"`encoding` does not apply to `{name}`", "remove it", key=("data", "encoding"))
    about = _read(path, spec.encoding, metadataonly=True)[1]
    return LabelledReader(
        file=DataFile(name, "", 0, _READERS[path.suffix.lower()][0]),
        header=tuple(tidy(field or "") for field in about.column_names),
        path=path,
        labels={tidy(field): tidy(label) for field, label in about.column_names_to_labels.items() if field and label},
        fields=about.column_names,
        encoding=spec.encoding,
    )
