"""lmreport raises these errors for input that it cannot use. Each says what is wrong, where, and what to do."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from typing import Self

from lmreport.hints import nearest

Key = tuple[str | int, ...]  # the way to a value in the spec, such as ("models", "full", "formula")
Span = tuple[int, int]  # a stretch of that value's text

_SHOWN = 100  # characters of a source line
_VOCABULARIES = ("keys", "choices", "functions", "arguments", "formats", "examples")  # always listed whole
# The second group is a password typed into a database's address, rather than a variable such as ${NAME}.
PASSWORD = re.compile(
    r"""(://[^:/\s]*:(?=.*@)|\b(?:ssl)?password=)(?!\$\{\w+\}(?:[@&\s"',}]|$))((?<=:).+(?=@)|[^&\s]+)"""
)


def _quoted_once(text: str) -> str:
    """A name that brought backticks of its own keeps only one pair."""
    return re.sub(r"``([^`]+)``", r"`\1`", text)


@dataclass(frozen=True)
class Place:
    """A place is a position in a file. Lines and columns count from 1, and 0 is unknown.

    Errors end up in logs, so they show only the marked stretch of `text`, unless the line `is_code`.
    """

    file: str
    line: int = 0
    column: int = 0
    width: int = 1
    text: str = ""
    is_code: bool = False  # true for a line of a spec or a template, and false for a row of data
    cell: str = ""  # a spreadsheet's name for the position, such as B6

    def lines(self) -> list[str]:
        gutter = " " * len(str(self.line))
        position = (self.cell,) if self.cell else (self.line, self.column)
        head = f"{gutter} --> " + ":".join(str(part) for part in (self.file, *position) if part)
        text, column = self._excerpt()
        if not text:
            return [head]
        skipped = max(0, column - _SHOWN * 2 // 3) if len(text) > _SHOWN else 0
        shown = "".join(c if c.isprintable() else " " for c in text[skipped : skipped + _SHOWN])
        body = [head, f"{gutter}  |", f" {self.line} | {shown}"]
        if column:
            indent = column - 1 - skipped
            body.append(f"{gutter}  | " + " " * indent + "^" * max(1, min(self.width, len(shown) - indent)))
        return body

    def _excerpt(self) -> tuple[str, int]:
        """This returns the text that may be shown, and the column of the mark in it."""
        if self.is_code:
            return PASSWORD.sub(lambda found: found[1] + "*" * len(found[2]), self.text), self.column
        if not (self.column and self.text):
            return "", 0
        start, end = self.column - 1, self.column - 1 + self.width
        before, after = "... " if start else "", " ..." if self.text[end:] else ""
        return before + self.text[start:end] + after, len(before) + 1


@dataclass(frozen=True)
class Mistake:
    """A mistake is one thing to fix. Code with no files gives a `key` or `row`; the pipeline finds the `place`."""

    message: str
    hint: str = ""
    key: Key | None = None
    span: Span | None = None
    row: int | None = None
    place: Place | None = None
    cause: tuple[str, str] | None = None  # a wording of `group_failed` and its subject, for a report to translate

    def __post_init__(self) -> None:
        """An error in `derive` names the column being made, since its place may be a row of the data."""
        match self.key:
            case ("data", "derive", name) if not self.message.startswith((f"`{name}` has the", "cannot derive")):
                object.__setattr__(self, "message", f"cannot derive `{name}`: {self.message}")

    def __str__(self) -> str:
        where = self.place.lines() if self.place else []
        gutter = " " * len(str(self.place.line if self.place else 0))
        return "\n".join(
            [f"error: {_quoted_once(self.message)}", *where, *([f"{gutter}  = {self.hint}"] if self.hint else [])]
        )


OUT_OF_MEMORY = Mistake("the machine ran out of memory", "use fewer `--jobs`, or fewer columns or levels")


class LmreportError(Exception):
    """The spec, the data or the output folder is unusable. `mistakes` lists all that was found."""

    def __init__(
        self,
        message: str = "",
        hint: str = "",
        *,
        key: Key | None = None,
        span: Span | None = None,
        row: int | None = None,
        place: Place | None = None,
        cause: tuple[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.mistakes: tuple[Mistake, ...] = (Mistake(message, hint, key, span, row, place, cause),)

    @classmethod
    def of(cls, mistakes: Iterable[Mistake]) -> Self:
        error = cls()
        error.mistakes = tuple(dict.fromkeys(mistakes))
        return error

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.mistakes))


class SpecError(LmreportError):
    """The spec is wrong, whatever the data's values."""


class DataError(LmreportError):
    """The data cannot be read, or cannot support what the spec asks."""


class OutputError(LmreportError):
    """The report cannot be rendered or written."""


class ClusterError(LmreportError):
    """The scheduler or its workers cannot be used."""


@contextmanager
def amending(change: Callable[[Mistake], Mistake]) -> Iterator[None]:
    """`change` is applied to each mistake raised inside."""
    try:
        yield
    except LmreportError as error:
        error.mistakes = tuple(map(change, error.mistakes))
        raise


def blame(*key: str | int) -> AbstractContextManager[None]:
    """Any mistake raised inside that names no key is attributed to this key of the spec."""
    return amending(lambda m: m if m.key is not None else replace(m, key=key or None))


def within(*key: str | int) -> AbstractContextManager[None]:
    """The mistakes raised inside name their keys relative to this one."""
    return amending(lambda m: replace(m, key=(*key, *(m.key or ()))))


class Mistakes:
    """This collects the mistakes of independent checks, so that the user sees them all at once."""

    def __init__(self) -> None:
        self.errors: list[LmreportError] = []

    def add(self, error: LmreportError) -> None:
        self.errors.append(error)

    @contextmanager
    def gather(self, *key: str | int) -> Iterator[None]:
        try:
            with blame(*key):
                yield
        except LmreportError as error:
            self.add(error)

    def raise_any(self) -> None:
        if self.errors:
            raise type(self.errors[0]).of(m for error in self.errors for m in error.mistakes) from None


def listing(names: Iterable[object], most: int = 12) -> str:
    quoted = [_quoted_once(f"`{name}`") for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")


def suggest(name: str, known: Iterable[str], kind: str = "choices") -> str:
    """The hint offers the nearest known name, or lists them all. Only a list of the data's names is cut."""
    names = list(dict.fromkeys(known))
    if near := nearest(name, names):
        return f"did you mean `{near}`?"
    most = len(names) if kind in _VOCABULARIES else 30
    return f"the {kind} are {listing(names, most)}" if names else f"there are no {kind}"
