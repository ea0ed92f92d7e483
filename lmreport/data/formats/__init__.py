"""Each kind of file has a module, with `open_file` and with `KEYS`, the reading keys that it takes."""

from __future__ import annotations

import importlib
from collections.abc import Set
from pathlib import Path

from lmreport.data.formats.reader import Reader, ReadRequest, reading, refuse_keys
from lmreport.spec import DataSpec

# A module is imported only for a file that needs it. A file with any other extension is text.
FORMATS = {
    "text.reader": (".csv", ".tsv", ".tab", ".txt", ".dat", ".gz", ".bz2", ".xz"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "parquet": (".parquet", ".pq"),
    "feather": (".feather", ".arrow", ".ipc"),
    "labelled": (".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt"),
}

SUFFIXES = tuple(suffix for suffixes in FORMATS.values() for suffix in suffixes)


def open_file(path: Path, name: str, spec: DataSpec, mentioned: Set[str]) -> Reader:
    """This returns a reader that knows the file's header. `name` is for messages, and `mentioned` names are folded."""
    kind = next((kind for kind, suffixes in FORMATS.items() if path.suffix.lower() in suffixes), "text.reader")
    module = importlib.import_module(f"{__name__}.{kind}")
    refuse_keys(spec, module.KEYS, f"`{name}`")
    with reading(name):
        reader: Reader = module.open_file(path, name, spec, mentioned)
    return reader
