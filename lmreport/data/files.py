"""This module finds the files that a path names, and records how each was read."""

from __future__ import annotations

import glob
import hashlib
import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from lmreport.errors import DataError, suggest

# Hidden files and folders, the lock files of Excel and LibreOffice, and Spark's _SUCCESS and _temporary.
_NOT_DATA = (".", "~$", "_")
_PARTITION = re.compile(r"([^=]+)=(.*)")
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@dataclass(frozen=True)
class LeftOut:
    """This records a line of a file that is not a row."""

    line: int
    reason: str  # title, labels, header, comment, note, sum, mean or sd
    inferred: bool = False  # only arithmetic says so, and no label


@dataclass(frozen=True)
class DataFile:
    """This records one file of the table, and how it was read."""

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
    left_out: tuple[LeftOut, ...] = ()
    query: str | None = None  # for a database, whose `sha256` is that of the rows


def find_files(folder: Path, typed: str, suffixes: Collection[str]) -> dict[Path, dict[str, str | None]]:
    """This finds the file, the folder's data files or the pattern's matches, sorted. Only `typed` can be a pattern.

    Each file comes with the columns that its folders give it, as `year=2026` does.
    """
    if "://" in typed:
        raise DataError(f"`{typed}` is an address, not a file", "download the data, and give the path of the file")
    try:
        pattern = Path(typed).expanduser()
        root = path = folder / pattern
        if path.is_file():
            return {path: {}}
        if path.is_dir():
            found = _in_folder(path, typed, suffixes)
        else:
            root = folder.joinpath(*takewhile(lambda part: not glob.has_magic(part), pattern.parts))
            matches = glob.glob(str(pattern), root_dir=folder, recursive=True)  # noqa: PTH207
            found = [folder / match for match in matches if _is_data(*(folder / match).relative_to(root).parts)]
        if files := sorted(filter(Path.is_file, found), key=Path.as_posix):
            return {file: _partition(file.relative_to(root).parts[:-1]) for file in files}
        raise _not_found(path, typed, suffixes)
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"cannot open `{typed}`: {getattr(error, 'strerror', error)}") from None


def _is_data(*names: str) -> bool:
    """A path is data if no part of it is hidden. A partition's column may start with `_`, as in Spark."""
    return not any(name.startswith(_NOT_DATA) and not (name[0] == "_" and "=" in name) for name in names)


def _in_folder(path: Path, typed: str, suffixes: Collection[str]) -> list[Path]:
    entries = [entry for entry in path.iterdir() if _is_data(entry.name)]
    own = [entry for entry in entries if entry.suffix.lower() in suffixes and entry.is_file()]
    partitions = (entry for entry in entries if _PARTITION.fullmatch(entry.name) and entry.is_dir())
    deeper = [file for entry in partitions for file in _in_folder(entry, typed, suffixes)]
    if own and deeper:
        message = f"`{typed}` has both partitions, such as `{deeper[0].parent.name}`, and the file `{own[0].name}`"
        raise DataError(f"{message} beside them", "move the file, or name the files that you mean with a pattern")
    return own or deeper


def _partition(folders: Collection[str]) -> dict[str, str | None]:
    named = filter(None, map(_PARTITION.fullmatch, folders))
    return {unquote(name[1]): None if name[2] == _NO_PARTITION else unquote(name[2]) for name in named}


def _not_found(path: Path, typed: str, suffixes: Collection[str]) -> DataError:
    if path.is_dir():
        return DataError(f"the folder `{typed}` has no data files", f"for its subfolders, write `{typed}/**/*.csv`")
    near = sorted(file.name for file in path.parent.glob("*") if file.suffix.lower() in suffixes)
    hint = suggest(path.name, near, "data files there") if near else "a path is relative to the spec that names it"
    return DataError(f"no file matches `{typed}`" if "*" in typed else f"there is no file `{typed}`", hint)


def shown(path: Path, folder: Path) -> str:
    """The path is shown as a spec in this folder would name it."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path.name


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
