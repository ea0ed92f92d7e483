"""An error of a confidential run quotes only words that the spec, the data's header or lmreport itself has."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from lmreport.errors import LmreportError, Mistake, OutputError, Place
from lmreport.formula.functions import FUNCTIONS
from lmreport.formula.learners import LEARNERS
from lmreport.spec.schema import spec_schema

_WORD = re.compile(r"\w+")
_QUOTED_OR_NUMBER = re.compile(r'`[^`]*`|"(?s:.*)"|(?:limit of |type |UTF-|Windows-)?-?\d[\d,.e+-]*(?<![,.e])')
_FRAME = re.compile(r'^[ |]*(File ".*\.py", line \d+, in [\w<>]+)$', re.MULTILINE)
_CELLS = re.compile(r" where `.*")  # an expression's error lists them without quotes
# A database quotes cells in no fixed way, so its words are kept only where they are about the query's own text.
_FROM_DATABASE = re.compile(
    r"(?<=^the query failed)(?!: (?:no such |near |syntax error|ambiguous |incomplete input|permission denied"
    r"|cannot execute|attempt to write|(?:column|relation|function|operator) [^:]*does not exist)).*",
    re.DOTALL,
)
_HINT = "a run with `confidential: false` would show the details"


class WithheldError(Exception):
    """This stands for a bug in a confidential run. It names the original's class and code lines, not its message."""


def vocabulary(texts: Iterable[object]) -> frozenset[str]:
    """The vocabulary has the words of these texts, and those of lmreport's keys and functions."""
    own = [re.sub(r"\b\d+\b", "", str(spec_schema())), *FUNCTIONS, *LEARNERS, "na.rm TRUE FALSE Boundary.knots"]
    return frozenset(word for text in (*texts, *own) for word in _WORD.findall(str(text)))


def is_known(text: str, known: frozenset[str]) -> bool:
    """A text is known if all of its words are. A number alone never is."""
    words = _WORD.findall(text)
    return known.issuperset(words) and not all(word.isdigit() for word in words)


def restricted_text(text: str, known: frozenset[str]) -> str:
    def shown(found: re.Match[str]) -> str:
        if (part := found[0])[0] in '`"':
            return part if is_known(part, known) else f"{part[0]}…{part[0]}"
        return part if part[0].isalpha() else "…"

    found = _QUOTED_OR_NUMBER.sub(shown, _CELLS.sub(" in some row", text))
    # A cell may hold a backtick, and so seem to end its quotation.
    return "".join(found.partition("`…`")[:2]) if text.count("`") % 2 or re.search(r"`…`\w", found) else found


def _restricted(mistake: Mistake, known: frozenset[str]) -> Mistake:
    if (message := _FROM_DATABASE.sub("", mistake.message)) != mistake.message:
        return replace(mistake, message=message, hint=f"the database's message may quote a cell; {_HINT}")
    place = mistake.place
    in_data = place is not None and not place.is_code and bool(place.line or place.cell)
    if not (known or in_data):
        return mistake
    known = known or vocabulary([])
    message, hint = restricted_text(mistake.message, known), restricted_text(mistake.hint, known)
    if place and in_data:
        place = Place(place.file) if known.issuperset(_WORD.findall(place.file)) else None
    if in_data or (message, hint) != (mistake.message, mistake.hint):
        hint = f"{hint}; {_HINT}" if hint else _HINT
    return replace(mistake, message=message, hint=hint, place=place, row=None)


@contextmanager
def restricting(known: frozenset[str]) -> Iterator[None]:
    """No error that is raised inside may quote the data.

    Until the data's rows are read no words are `known`, and only a mistake that points into the data can quote it.
    """
    try:
        yield
    except (OutputError, MemoryError, WithheldError):  # an output is made of what is public already
        raise
    except LmreportError as error:
        error.mistakes = tuple(_restricted(mistake, known) for mistake in error.mistakes)
        raise error from None  # a library's own error may quote a cell
    except Exception as error:
        frames = _FRAME.findall("".join(traceback.format_exception(error)))  # those of a worker come only as text
        head = f"{type(error).__name__}, whose message is withheld; {_HINT}"
        raise WithheldError("\n  ".join([head, *frames])) from None
