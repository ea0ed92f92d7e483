"""This module defines what every format provides."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from lmreport.blocks import Column
from lmreport.data.files import DataFile
from lmreport.data.formats.table_detection import Header
from lmreport.data.typing.numbers import POINT, is_number
from lmreport.errors import DataError, LmreportError, Mistake, Place, SpecError
from lmreport.spec import DataSpec

READING_KEYS = ("sheet", "delimiter", "decimal", "encoding", "skip", "names")
_BUGS = (ImportError, TypeError, AttributeError, NameError)

# A block's number of rows, and its columns. A factor is text that is yet to be typed, unless it is `ordered`.
Cells = tuple[int, dict[str, Column]]
Loader = Callable[[], Cells]


@dataclass(frozen=True)
class ReadRequest:
    positions: Mapping[str, int]  # of each column in the header
    text: frozenset[str] = frozenset()  # wanted as typed
    numbers: frozenset[str] = frozenset()  # wanted as codes, even if these have labels
    na: tuple[str, ...] = ()
    verbatim: bool = False  # the `text` is only passed on, so it may come as `Verbatim` columns


@dataclass(kw_only=True)
class Reader:
    file: DataFile
    header: tuple[str, ...]  # "" where a column cannot be used
    path: Path | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    marks: frozenset[str] = frozenset()  # the decimal marks that its first rows prove
    usual_mark: str | None = POINT  # what `1.234` means when nothing proves either
    parsed_mark: str | None = None  # set if blocks may hold numbers that were parsed from text, with this mark

    def blocks(self, request: ReadRequest) -> Sequence[Loader]:
        """Each block of the requested columns gets a loader. There is at least one."""
        raise NotImplementedError

    def place(self, block: int, offset: int, position: int | None) -> Place:
        """This returns the place of a cell in a file that `has_lines`. Blocks, and offsets in them, count from 0."""
        raise NotImplementedError

    @property
    def has_lines(self) -> bool:
        """A file has lines if it is text or a sheet, where people put totals and comments among the rows."""
        return self.file.delimiter is not None or self.file.sheet is not None

    def line_numbers(self, rows: Mapping[int, Sequence[int]]) -> tuple[list[int], list[int]]:
        """This returns the lines of the rows at these offsets in each block, and of the comments that blocks skip."""
        return [self.place(block, offset, None).line for block in rows for offset in rows[block]], []

    def is_large(self, positions: Mapping[str, int]) -> bool:
        """A large file is screened for summaries, by these columns and its `ends`, before it is judged."""
        return False

    def ends(self, request: ReadRequest) -> tuple[Cells, Cells]:
        """The ends are the first and the last rows of a large file."""
        raise NotImplementedError


def refuse_keys(spec: DataSpec, allowed: Collection[str], what: str) -> None:
    if given := [key for key in READING_KEYS if key not in allowed and getattr(spec, key) is not None]:
        raise SpecError.of(Mistake(f"`{key}` does not apply to {what}", "remove it", ("data", key)) for key in given)


def check_header(header: Header, name: str) -> None:
    if not any(header.names):
        raise DataError(f"`{name}` is empty", "export the data again", place=Place(name))
    if header.line and not header.matches and 2 * sum(map(is_number, header.names)) >= len(header.names):
        number = next(filter(is_number, header.names))
        raise DataError(
            f"`{name}` seems to have no header: its first row holds numbers, such as `{number}`",
            "list the columns' names under `data.names`",
            place=Place(name, header.line),
        )


@contextmanager
def reading(name: str) -> Iterator[None]:
    """A library's exception for a damaged file becomes a `DataError`. A panic in Rust is not even an Exception."""
    try:
        yield
    except (LmreportError, KeyboardInterrupt, SystemExit, GeneratorExit, *_BUGS):
        raise
    except BaseException as error:
        denied = isinstance(error, OSError) and error.strerror
        reason = denied or str(error).partition("\n")[0][:200] or type(error).__name__
        hint = "" if denied else "check that the file is complete, and of the kind that its extension says"
        raise DataError(f"cannot read `{name}`: {reason}", hint, place=Place(name)) from error
