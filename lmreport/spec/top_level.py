"""This module defines the keys at the top of a spec."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from lmreport import bundled
from lmreport.findings import CODES
from lmreport.spec.data import DataSpec
from lmreport.spec.fields import File, Level, SpecSection, Text, Texts, Whole, listed, one_of, shorthand
from lmreport.spec.models import ModelSpec
from lmreport.spec.report import ReportSpec
from lmreport.spec.selections import ComparisonSpec, SelectionSpec

FindingCode = Annotated[str, *one_of(CODES)]


class Spec(SpecSection):
    """A spec describes an analysis: a dataset, models of it, and how to compare, select and report them."""

    extends: File | None = None
    """A spec to start from. Maps are merged, and any other value is replaced."""
    title: Text | None = None
    """The report's title."""
    authors: Texts = ()
    """The names under the title."""
    description: Text | None = None
    """Markdown text that opens the report."""
    language: Annotated[str, *one_of(bundled.LANGUAGES)] = "en"
    """The language of the report's text and number formats."""
    seed: Whole = 1
    """The seed of all random numbers."""
    confidence: Level = 0.95
    """The level of all intervals."""
    confidential: bool = False
    """Keep ids, single rows' values, extremes, groups' effects and counts from 1 to 4 out of every output."""
    by: Text | None = None
    """Run the whole analysis, including its checks, once for each value of this column."""
    data: Annotated[DataSpec, shorthand(lambda given: given, DataSpec | str)] = Field(default_factory=DataSpec)
    """The table to analyse."""
    models: dict[Text, Annotated[ModelSpec, shorthand(lambda given: given, ModelSpec | str)]] = {}
    """The models to fit, by name."""
    primary: Texts = ()
    """The model or selection that the summary leads with, whatever the ranking. A list names one for each response."""
    selections: dict[Text, SelectionSpec] = {}
    """The searches to run, by name."""
    comparisons: tuple[ComparisonSpec, ...] | None = None
    """The models to rank and test together. By default, each set of comparable models."""
    checks: Texts = ()
    """Conditions on `results.json`, and on the baseline's under `baseline.`. One that fails gives exit status 1."""
    fail_on: Annotated[tuple[FindingCode, ...], listed(FindingCode)] = ("not_converged",)
    """Findings that give exit status 1."""
    report: ReportSpec = Field(default_factory=ReportSpec)
    """The documents and files to write."""

    @property
    def all_models(self) -> dict[str, ModelSpec]:
        return {**self.models, **self.selections}

    def key_of(self, model: str) -> tuple[str, str]:
        return "selections" if model in self.selections else "models", model
