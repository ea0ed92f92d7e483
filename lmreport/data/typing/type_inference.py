"""The counts of all a column's cells decide, once, how it is read. Where they leave doubt, the run stops."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable

from lmreport.blocks import Kind
from lmreport.data.typing.cell_counts import (
    STORED,
    CellCounts,
    ColumnRule,
    Example,
    Form,
)
from lmreport.data.typing.cells import UNCALCULATED, fold_level
from lmreport.data.typing.dates import (
    DAY_FIRST,
    EITHER_ORDER,
    MONTH_FIRST,
    SHORT_YEAR,
    common_offset,
)
from lmreport.data.typing.numbers import (
    COMMA,
    COMMA_OR_THOUSANDS,
    POINT,
    POINT_OR_THOUSANDS,
    is_number,
    is_symbol,
    read_numbers,
)
from lmreport.errors import DataError
from lmreport.hints import as_yaml

_FEW_LEVELS = 10  # doses such as `10mg` are a factor; more than this many look like measurements
_PLURAL = {"number": "numbers", "date": "dates", "logical": "true and false"}
_MARK = {POINT: "point", COMMA: "comma"}


def _first(found: CellCounts, forms: Iterable[Form]) -> Example:
    return min(found.first[form] for form in forms)


def _declare(rule: ColumnRule, keys: str) -> str:
    return f"`{as_yaml(rule.name)}: {{{keys}}}` under `data.columns`"


def _usual_unit(found: CellCounts) -> str:
    units: Counter[str] = Counter()
    for form, count in found.counts.items():
        units[form.unit] += count * (form.kind == "number")
    return max(units, key=units.__getitem__, default="")


def _forms_of(kind: Kind, found: CellCounts) -> set[Form]:
    """This returns the forms that can be read as this kind. A column has one unit, though a currency may be omitted."""
    unit = _usual_unit(found)
    units = {unit} if unit == "%" else {unit, ""}
    forms = {form for form in found.counts if form.kind == kind and (kind != "number" or form.unit in units)}
    return forms | ({Form("logical", STORED)} if kind == "number" and len(found.counts) == 1 else set())


def _likely_kind(rule: ColumnRule, found: CellCounts) -> Kind:
    total = sum(count for form, count in found.counts.items() if form.kind)
    if found.order is not None:
        return "factor"
    if not total:
        return "number"

    def share(kind: Kind) -> float:
        return sum(found.counts[form] for form in _forms_of(kind, found) if form.kind == kind) / total

    if share("logical") == 1:
        return "logical"
    if share("date") > 0.5:
        return "date"
    # However many rows say `<0.5`, a column of many different numbers and a word or two is still numbers.
    words = sum(not is_number(cell) for cell in found.levels)
    if share("number") <= 0.5 and not (words <= 2 and len(found.levels) - words >= 5):
        return "factor"
    if is_symbol(unit := _usual_unit(found)):
        return "number"
    if len(found.levels) <= _FEW_LEVELS:
        return "factor"
    row, cell = _first(found, (form for form in found.counts if form.unit == unit))
    hint = f"write {_declare(rule, 'type: number')} to drop the unit, or `type: factor` if these are levels"
    raise DataError(f"`{rule.name}` has a unit in its cells, such as `{cell}`", hint, row=row)


def kind_of(rule: ColumnRule, found: CellCounts) -> Kind:
    """The kind is the declared type, or that of most cells. Stray text among numbers is an error, not a factor."""
    if found.broken:
        raise _broken_formula(rule, found.broken)
    if rule.type is None and found.only_stored_numbers:
        return "number"
    kind = rule.type or _likely_kind(rule, found)
    if kind == "factor":
        return kind
    readable = _forms_of(kind, found)
    if not (stray := [form for form in found.counts if form.kind and form not in readable]):
        return kind
    (row, cell), count = _first(found, stray), sum(found.counts[form] for form in stray)
    what = f"the cell `{cell[:60]}`" if cell else _PLURAL[str(stray[0].kind)]
    more = f" and {count - 1:,} more that cannot be read" if count > 1 and cell else ""
    message = f"`{rule.name}` {'should hold' if rule.type else 'holds'} {_PLURAL[kind]}, but has {what}{more}"
    raise DataError(message, _stray_hint(rule, kind, cell, bool(readable & set(found.counts))), row=row)


def _broken_formula(rule: ColumnRule, example: Example) -> DataError:
    if example.cell == UNCALCULATED:
        hint = "open the workbook in a spreadsheet, recalculate it (in LibreOffice, with Ctrl+Shift+F9) and save it; "
        hint += "or have the script write values"
        return DataError(f"`{rule.name}` has a formula that was never calculated", hint, row=example.row)
    hint = f'correct the formula; or if it means "missing", write {_missing_too(rule, example.cell)}'
    return DataError(f"`{rule.name}` has the spreadsheet error `{example.cell}`", hint, row=example.row)


def _missing_too(rule: ColumnRule, cell: str) -> str:
    return f"`na: [{', '.join(map(as_yaml, (*rule.na, cell)))}]` under `data`"


def _stray_hint(rule: ColumnRule, kind: Kind, cell: str, some_readable: bool) -> str:
    if kind == "date" and not some_readable:
        if rule.format:
            return f"correct the cells, or the format `{rule.format}`"
        example = _declare(rule, 'format: "%Y%m%d"')
        return f"say how they are written, as in {example}; a spreadsheet must save dates, not their serial numbers"
    hint = "correct the cell"
    if 0 < len(cell) <= 60:
        hint += f'; or if it means "missing", write {_missing_too(rule, cell)}'
    return hint if rule.type else f"{hint}; or if the column is a factor, write {_declare(rule, 'type: factor')}"


def sole(styles: Collection[str]) -> str | None:
    """This returns the only style, or None if there are several or none."""
    return next(iter(styles)) if len(styles) == 1 else None


def proven(found: CellCounts, styles: Collection[str]) -> frozenset[str]:
    """This returns those of these styles that at least one cell proves."""
    return frozenset(form.style for form in found.counts if form.style in styles)


def _one_style(rule: ColumnRule, found: CellCounts, styles: tuple[str, str], given: str | None) -> str | None:
    """This returns the style that the column's cells prove. If they prove both, a cell of the rarer one is an error."""
    forms = {style: [form for form in found.counts if form.style == style] for style in styles}
    counts = {style: sum(found.counts[form] for form in forms[style]) for style in styles}
    chosen = given or max(styles, key=counts.__getitem__)
    other = styles[chosen == styles[0]]
    if counts[other]:
        row, cell = _first(found, forms[other])
        usual = f"a decimal {_MARK[chosen]}" if chosen in _MARK else f"dates as {chosen}"
        message = f"`{rule.name}` has {usual}, but also the cell `{cell}`"
        raise DataError(message, "write all its cells one way", row=row)
    return chosen if given or counts[chosen] else None


def decimal_mark(rule: ColumnRule, found: CellCounts, elsewhere: Collection[str], usual: str | None) -> str | None:
    """This finds the column's mark. Its other cells settle `1.234` and `1,234`, or else the marks `elsewhere` do."""
    if found.only_stored_numbers:
        return rule.decimal
    if mark := _one_style(rule, found, (POINT, COMMA), rule.decimal):
        return mark
    doubts = proven(found, (POINT_OR_THOUSANDS, COMMA_OR_THOUSANDS))
    if not doubts:
        return None
    if mark := sole(elsewhere):
        return mark
    if usual and COMMA_OR_THOUSANDS not in doubts:
        return usual
    row, cell = _first(found, (form for form in found.counts if form.style in doubts))
    message = f"`{cell}` in `{rule.name}` could have a decimal mark or a thousands separator"
    raise DataError(message, 'name the decimal mark under `data`: `decimal: "."` or `decimal: ","`', row=row)


def date_order(rule: ColumnRule, found: CellCounts, elsewhere: Collection[str]) -> str | None:
    """The order of day and month is the one that the column's cells prove, or else that the files `elsewhere` do."""
    order = _one_style(rule, found, (DAY_FIRST, MONTH_FIRST), None) or sole(elsewhere)
    if not (doubts := proven(found, (SHORT_YEAR,) if order else (SHORT_YEAR, EITHER_ORDER))):
        return order
    row, cell = _first(found, (form for form in found.counts if form.style in doubts))
    example = _declare(rule, f"format: {as_yaml(_likely_format(cell, SHORT_YEAR in doubts))}")
    hint = f"say how it is written, as in {example}"
    raise DataError(f"the date `{cell}` in `{rule.name}` can be read in more than one way", hint, row=row)


def clock_offset(rule: ColumnRule, found: CellCounts) -> int | None:
    """The offset is the minutes ahead of UTC of the clock that the column's times count on, or None without offsets."""
    dates = [form for form in found.counts if form.kind == "date"]
    offsets = {form.offset for form in dates if form.offset is not None}
    if len(offsets) > 1 and (bare := [form for form in dates if form.offset is None]):
        row, cell = _first(found, bare)
        message = f"`{rule.name}` has times with different UTC offsets, and `{cell or 'a time'}` has none"
        raise DataError(message, "give every time its offset", row=row)
    return common_offset(offsets) if rule.offset is None else rule.offset


def check_codes(rule: ColumnRule, found: CellCounts, mark: str | None) -> None:
    """This refuses `1.1` beside `1.10`, or `01` beside `1`, which as numbers would be one level. `1.0` is only `1`."""
    seen: dict[float | None, str] = {}
    cells = [cell for cell in sorted(found.levels, key=found.levels.__getitem__) if is_number(cell)]
    for cell, value in zip(cells, read_numbers(cells, mark or POINT)):
        earlier = seen.setdefault(value, cell)
        if len({re.sub(r"[.,]0*$", "", text).replace(",", ".") for text in (earlier, cell)}) > 1:
            message = f"`{rule.name}` has the codes `{earlier}` and `{cell}`, which are equal as numbers"
            hint = f"write {_declare(rule, 'type: factor')} to keep them apart, or `type: number` to merge them"
            raise DataError(message, hint, row=found.levels[cell])


def _likely_format(cell: str, short_year: bool) -> str:
    fields = iter(["%d", "%m", "%y" if short_year else "%Y", "%H", "%M", "%S", "%f"])
    return re.sub(r"(\d+)|[A-Za-z]{3}", lambda part: next(fields, "").replace("%m", "%m" if part[1] else "%b"), cell)


def check_case(rule: ColumnRule, found: CellCounts) -> None:
    seen: dict[str, str] = {}
    for level in sorted(found.levels, key=found.levels.__getitem__):
        if (earlier := seen.setdefault(fold_level(level), level)) != level:
            how = "in case or spacing" if level.endswith(".") == earlier.endswith(".") else "by a full stop"
            message = f"`{rule.name}` has the levels `{earlier}` and `{level}`, which differ only {how}"
            declared = _declare(rule, "levels: [...]")
            hint = f"list its levels as {declared}: one spelling merges them, both keep them apart"
            raise DataError(message, hint, row=found.levels[level])
