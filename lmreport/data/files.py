"""Which files a path names, and the record of how each was read."""

from __future__ import annotations

import glob
import hashlib
import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from lmreport.errors import DataError, suggest

# Hidden files, the lock files of Excel and LibreOffice, and markers such as Spark's _SUCCESS.
_NOT_DATA = (".", "~$", "_")


@dataclass(frozen=True)
class DataFile:
    """One file of the table, and how it was read."""

    path: str  # as the spec would name it: relative, with forward slashes
    sha256: str
    rows: int
    format: str  # such as csv, xlsx, parquet or spss
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None  # " " is any run of spaces
    decimal: str | None = None
    skipped_above: int = 0  # lines of title and units
    skipped_below: int = 0  # lines of totals and notes


def find_files(folder: Path, typed: str, suffixes: Collection[str]) -> list[Path]:
    """The file, the folder's data files or the pattern's matches, sorted. Only `typed` can be a pattern."""
    if "://" in typed:
        raise DataError(f"`{typed}` is an address, not a file", "download the data, and give the path of the file")
    try:
        path = folder / Path(typed).expanduser()
        if path.is_file():
            return [path]
        if path.is_dir():
            found = [file for file in path.iterdir() if file.suffix.lower() in suffixes]
        else:
            matches = glob.glob(str(Path(typed).expanduser()), root_dir=folder, recursive=True)  # noqa: PTH207
            found = [folder / match for match in matches]
        if files := [file for file in found if file.is_file() and not file.name.startswith(_NOT_DATA)]:
            return sorted(files, key=Path.as_posix)
        raise _not_found(path, typed, suffixes)
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"cannot open `{typed}`: {getattr(error, 'strerror', error)}") from None


def _not_found(path: Path, typed: str, suffixes: Collection[str]) -> DataError:
    if path.is_dir():
        return DataError(f"the folder `{typed}` has no data files", f"for its subfolders, write `{typed}/**/*.csv`")
    near = sorted(file.name for file in path.parent.glob("*") if file.suffix.lower() in suffixes)
    hint = suggest(path.name, near, "data files there") if near else "a path is relative to the spec that names it"
    return DataError(f"no file matches `{typed}`" if "*" in typed else f"there is no file `{typed}`", hint)


def shown(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path.name


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
