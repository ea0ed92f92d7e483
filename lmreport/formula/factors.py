"""These functions make, order and combine factors. All but `factor` and `paste` learn their levels from all rows."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Sequence
from functools import partial

import numpy as np

from lmreport import limits
from lmreport.blocks import Column, Rows, level_order
from lmreport.errors import DataError, SpecError, suggest
from lmreport.formula.operators import NO, combinations, one_text, scalar
from lmreport.formula.transforms import Cells, Labels, Levels, Positions


def _as_codes(x: Column) -> Column:
    if x.kind == "number" and (np.abs(x.values) >= 2**53).any():
        message = "codes of over 15 digits lose their last ones as numbers"
        raise SpecError(message, "declare the column with `type: factor`")
    return x.as_factor()


def _labels(levels: Column | None, labels: Column | None) -> Labels | None:
    if levels is None:
        if labels is not None:
            raise SpecError("`labels` needs `levels`, to say which value gets each label")
        return None
    given, names = (tuple(map(str, column.text())) for column in (levels, levels if labels is None else labels))
    if not len(set(given)) == len(set(names)) == len(given) == len(names):
        raise SpecError("`levels` must all differ, and `labels` must give each its own name")
    return Labels(given, names)


def factor(x: Column, levels: Column | None = None, labels: Column | None = None) -> Column:
    listed = _labels(levels, labels)
    return listed(_as_codes(x)) if listed else _as_codes(x)


def paste(columns: Sequence[Column], *, sep: Column | None = None) -> Column:
    """As in R, a missing value becomes the text NA."""
    separator = " " if sep is None else one_text(sep, "sep")
    codes, found = combinations(columns)
    texts = (separator.join("NA" if part is None else part for part in parts) for parts in found)
    return Column.of_text(texts).take(codes)


def _within_limit(a: set, b: set) -> set:
    if len(both := a | b) > limits.COLUMN_LEVELS:
        raise DataError(
            f"this factor is past the limit of {limits.COLUMN_LEVELS:,} levels",
            "group its levels, or absorb the column after a bar, as in `y ~ x | firm`",
        )
    return both


def _found_levels(column: Column) -> set[str]:
    return _within_limit(set(_as_codes(column).counts()), set())


def _declared_levels(column: Column) -> tuple[str, ...]:
    return column.as_factor().levels if column.ordered or column.kind == "logical" else ()


def _levels(x: Rows[Column]) -> tuple[str, ...]:
    """The levels come in their declared order. If none is declared, those that occur are sorted."""
    return next(x.each(_declared_levels)) or level_order(x.reduce(_found_levels, _within_limit))


def _is_factor(column: Column) -> bool:
    return column.kind == "factor"


def relevel(x: Rows[Column], ref: Column) -> Levels:
    """As in R, a number as `ref` is a position among the levels, and not a level's name."""
    levels = _levels(x)
    if ref.kind == "number":
        position = scalar(ref, "ref")
        if not next(x.each(_is_factor)) or position not in range(1, len(levels) + 1):
            message = "a number as `ref` must be a position among a factor's levels"
            raise SpecError(message, f'to name a level, put it in quotes: `ref = "{ref.text()[0]}"`')
        first = levels[int(position) - 1]
    elif (first := one_text(ref.as_factor(), "ref")) not in levels:
        raise DataError(f"there is no level `{first}` to be the reference", suggest(first, levels, "levels"))
    return Levels((first, *(level for level in levels if level != first)))


def ordered(x: Rows[Column], levels: Column | None = None, labels: Column | None = None) -> Levels | Labels:
    return _labels(levels, labels) or Levels(_levels(x))


def as_numeric(x: Rows[Column]) -> Positions:
    return Positions(_levels(x) if next(x.each(_is_factor)) else ())


def _found_cells(columns: Sequence[Column]) -> set[tuple[str | None, ...]]:
    return _within_limit({parts for parts in combinations(columns)[1] if None not in parts}, set())


def interaction(columns: Rows[tuple[Column, ...]], *, drop: Column = NO, sep: Column | None = None) -> Cells:
    """The first factor varies fastest. Past the limit of levels, cells without rows are dropped unasked."""
    separator = "." if sep is None else one_text(sep, "sep")
    each = [_levels(columns.map(operator.itemgetter(i))) for i in range(next(columns.each(len)))]
    cells: list[tuple]
    if scalar(drop, "drop") or math.prod(map(len, each)) > limits.COLUMN_LEVELS:
        places = [{level: i for i, level in enumerate(levels)} for levels in each]
        cells = sorted(columns.reduce(_found_cells, _within_limit), key=partial(_cell_order, places))
    else:
        cells = [parts[::-1] for parts in itertools.product(*reversed(each))]
    names = tuple(map(separator.join, cells))
    if len(set(names)) < len(names):
        raise DataError("two cells of this interaction would have one name", 'choose another separator: `sep = "/"`')
    return Cells(names, separator)


def _cell_order(places: Sequence[dict[str, int]], parts: Sequence[str]) -> list[int]:
    return [place[part] for place, part in zip(places, parts)][::-1]
