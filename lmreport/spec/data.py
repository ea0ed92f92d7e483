"""This module defines the keys under `data`."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Discriminator, Field

from lmreport import limits
from lmreport.spec.fields import AsList, AsMap, AsText, File, SpecSection, Text, Texts, Whole

_MAP_OR_LIST = Discriminator(lambda value: "<map>" if isinstance(value, dict) else "<list>")
_MAP_OR_TEXT = Discriminator(lambda value: "<map>" if isinstance(value, dict) else "<text>")


class ColumnSpec(SpecSection):
    """These keys say what a column must hold, and how the report names it."""

    type: Literal["number", "factor", "date", "logical"] | None = None
    """How to read the column. By default, `levels` or `reference` make it a factor, and otherwise its cells decide."""
    levels: Annotated[AsList[Texts] | AsMap[dict[Text, Text]], _MAP_OR_LIST] | None = None
    """A factor's levels, in order; or its codes and their labels, as in `{0: No, 1: Yes}`. Others stop the run."""
    reference: Text | None = None
    """The level that the others are compared with. By default, the first."""
    label: Text | None = None
    """The column's name in the report."""
    unit: Text | None = None
    """Its unit, such as `cm`."""
    min: Text | None = None
    """The smallest number or date allowed."""
    max: Text | None = None
    """The largest number or date allowed."""
    format: Text | None = None
    """How dates are written, such as `"%d/%m/%Y"`."""

    @property
    def labels(self) -> dict[str, str]:
        """Each code has a label, if `levels` is a map."""
        return self.levels if isinstance(self.levels, dict) else {}

    @property
    def level_names(self) -> tuple[str, ...]:
        """Expressions and the report know the declared levels by these names. Codes with one label are one level."""
        return tuple(dict.fromkeys(self.labels.values() or self.levels or ()))


class DataSpec(SpecSection):
    """These keys describe the table to analyse. `data: file.csv` is short for `data: {path: file.csv}`."""

    path: File | None = None
    """A file, relative to the spec that names it. A glob or a folder is one table, joined by column name."""
    database: File | None = None
    """Instead of `path`: a SQLite file, or a `postgresql://` address. `${NAME}` is an environment variable."""
    query: Text | None = None
    """The `select` whose rows are the table. It runs in a read-only transaction."""
    simulate: Annotated[Whole, Field(ge=1, le=limits.SIMULATED_ROWS)] | None = None
    """Instead of `path`: this many rows, filled by `derive`."""
    sheet: Text | None = None
    """The workbook's sheet, if more than one has the spec's columns."""
    delimiter: Text | None = None
    """The character between cells. By default it is detected."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. By default it is detected."""
    encoding: Text | None = None
    """The text's encoding, if it is not UTF-8, UTF-16 or Windows-1252."""
    skip: Annotated[Whole, Field(ge=0)] | None = None
    """The number of lines above the header. By default it is detected."""
    names: Texts | None = None
    """The columns' names, for a file with no header."""
    all_rows: bool = False
    """Take every line that holds values as a row, even one that looks like a total or a comment."""
    na: Texts = ()
    """More spellings of "missing"."""
    id: Text | None = None
    """The column that labels rows in figures and findings."""
    derive: dict[Text, Text] = {}
    """New columns, each an expression that may use those before it."""
    filter: Annotated[AsText[Text] | AsMap[dict[Text, Text]], _MAP_OR_TEXT] | None = None
    """The condition that rows must meet, or named conditions that are applied in order and counted separately."""
    holdout: Text | None = None
    """A condition for rows to keep out of every fit, selection and transformation. Every model is scored on them."""
    missing: Literal["shared", "per_model", "error"] = "shared"
    """Which incomplete rows to drop: the same for all models of a response, or each model's own. `error` stops."""
    describe: Texts = ()
    """More columns for the descriptive statistics, beside those that the models use."""
    describe_by: Text | None = None
    """A factor that splits the table of descriptive statistics. Two groups get standardized differences."""
    columns: dict[Text, ColumnSpec] = {}
    """Types, labels and limits of columns. Data that breaks them stops the run."""

    @property
    def filters(self) -> dict[tuple[str | int, ...], str]:
        """Each step of `filter` has its condition here, under its key in the spec."""
        if isinstance(self.filter, dict):
            return {("data", "filter", name): condition for name, condition in self.filter.items()}
        return {} if self.filter is None else {("data", "filter"): self.filter}
