"""This module runs lmreport from Python. Results mirror results.json, with tables of numbers as DataFrames."""

from __future__ import annotations

import dataclasses
import gc
import math
import os
import typing
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from lmreport import results as stored
from lmreport.findings import Finding
from lmreport.inference import Holdout
from lmreport.models import FitStatistics
from lmreport.pipeline.build import Options, build
from lmreport.pipeline.data_frames import predictions
from lmreport.pipeline.planning.plan import SpecInput
from lmreport.results.storage import to_json
from lmreport.saved import ScoringModel
from lmreport.selection.outcome import Validation

if TYPE_CHECKING:
    from pandas import DataFrame

_ALLOCATIONS = 20_000  # between two searches for cycles during a run


def run(
    spec: SpecInput,
    data: DataFrame | None = None,
    output: str | os.PathLike[str] | None = None,
    *,
    formats: Sequence[str] = (),
    strict: bool = False,
    baseline: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> ResultsView:
    """This runs a spec, given as a path or a dict, and returns its results. `data` takes the place of `data.path`.

    Nothing is rendered or written unless `output` names a folder. A failed check does not raise: see `passed`.
    An unusable spec, table or folder raises a `LmreportError`.
    """
    options = Options(
        output=None if output is None else Path(output),
        formats=[formats] if isinstance(formats, str) else formats,
        strict=strict,
        baseline=None if baseline is None else Path(baseline),
        jobs=jobs,
        scheduler=scheduler,
        keep=True,
    )
    with _fewer_collections():
        built = build(spec, options, data)
    return ResultsView(built.results, built.language, built.kept, None if data is None else data.index)


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Garbage is collected less often: a wide table makes many small objects, and each pass walks the caller's heap."""
    first, *others = gc.get_threshold()
    if raised := 0 < first < _ALLOCATIONS:
        gc.set_threshold(_ALLOCATIONS, *others)
    try:
        yield
    finally:
        if raised:
            gc.set_threshold(first, *others)


def load(path: str | os.PathLike[str]) -> SavedModel:
    """This reads a model that a run saved, and runs no code. A damaged or newer file raises a `DataError`."""
    from lmreport.saved.storage import read_model

    return SavedModel(read_model(Path(path)))


class SavedModel:
    """A saved model is one that `load` has read from its file."""

    def __init__(self, model: ScoringModel) -> None:
        self._model, self.name, self.formula = model, model.name, model.formula

    def predict(self, frame: DataFrame) -> DataFrame:
        """The predictions for these rows come back with the frame's index."""
        return predictions(self._model, frame)

    def __repr__(self) -> str:
        return f"<SavedModel {self.name}: {self.formula}>"


class _View:
    """A view shows part of the results. Keys that a subclass declares as DataFrames become those; others pass as is."""

    _views: ClassVar[dict[str, type[_View]]] = {}

    def __init__(self, value: Any, language: str, kept: Any = None, index: Any = None) -> None:
        """`kept` has the fits that belong under this value, and `index` is that of the caller's data."""
        self._value, self._language, self._kept, self._index = value, language, kept, index

    def __init_subclass__(cls, of: str) -> None:
        _View._views[of] = cls

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        value = getattr(self._value, name)
        if type(self).__annotations__.get(name) == "DataFrame":
            return _frame(value, typing.get_args(typing.get_type_hints(type(self._value))[name])[0])
        return self._viewed(value, _under(self._kept, name))

    def _viewed(self, value: Any, kept: Any = None) -> Any:
        if isinstance(value, Mapping):
            return {key: self._viewed(item, _under(kept, key)) for key, item in value.items()}
        if isinstance(value, tuple):
            return [self._viewed(item) for item in value]
        view = self._views.get(type(value).__name__)
        return view(value, self._language, kept, self._index) if view else value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *vars(self._value)]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(vars(self._value))}>"


def _under(kept: Any, key: str) -> Any:
    return kept.get(key) if isinstance(kept, Mapping) else None


def _frame(records: Sequence[Any], kind: Any) -> DataFrame:
    """The records become a DataFrame. If they have a `name`, it is both the index and a column."""
    import pandas

    columns = [field.name for field in dataclasses.fields(kind)]
    frame = pandas.DataFrame(list(map(vars, records)), columns=columns).replace([math.inf, -math.inf], math.nan)
    return frame.set_index("name", drop=False).rename_axis(None) if "name" in columns else frame


class DataView(_View, of="DataSummary"):
    rows_read: int
    rows_filtered: int
    filters: DataFrame
    columns: DataFrame
    correlations: DataFrame


class DiagnosticsView(_View, of="Diagnostics"):
    tests: DataFrame
    vif: DataFrame
    condition_number: float
    notable: DataFrame
    sensitivity: DataFrame


class MeansView(_View, of="Means"):
    levels: DataFrame
    pairs: DataFrame
    tests: DataFrame


class MarginsView(_View, of="Margins"):
    levels: DataFrame
    effects: DataFrame


class TrendView(_View, of="Trend"):
    tests: DataFrame
    curves: DataFrame


class ModelResultView(_View, of="ModelResult"):
    formula: str
    family: str
    link: str
    event: str | None
    terms: list[str]
    fit: FitStatistics
    coefficients: DataFrame
    crude: DataFrame
    anova: DataFrame
    hypotheses: DataFrame
    random: DataFrame
    random_correlations: DataFrame
    groupings: DataFrame
    means: dict[str, MeansView]
    margins: dict[str, MarginsView]
    trends: dict[str, TrendView]
    strata: DataFrame
    predictions: DataFrame
    averaged_predictions: DataFrame
    holdout: Holdout | None
    diagnostics: DiagnosticsView

    def predict(self, frame: DataFrame) -> DataFrame:
        """The predictions for these rows come back with the frame's index."""
        return predictions(self._kept.model, frame)

    @property
    def covariance(self) -> DataFrame:
        """The covariance of the coefficients is robust if their standard errors are."""
        import pandas

        (names, matrix), rows = self._kept.covariance, self._value.coefficients
        listed = [row.name for row in rows]
        frame = pandas.DataFrame(matrix, list(names), list(names)).loc[listed, listed]
        unknown = [row.name for row in rows if math.isnan(row.std_error)]  # a confidential run may withhold some
        frame.loc[unknown] = frame.loc[:, unknown] = math.nan
        return frame

    @property
    def rows(self) -> DataFrame:
        """The fitted rows have the columns of `rows/<model>.csv`, and the data's index."""
        frame: DataFrame = self._kept.rows(self._index)
        return frame


class SelectionView(_View, of="Selection"):
    method: str
    criterion: str
    terms: list[str]
    steps: DataFrame
    best: DataFrame
    averaged: DataFrame
    stability: DataFrame
    chosen_models: DataFrame
    spread: DataFrame
    penalty: float
    path: DataFrame
    validation: Validation | None


class ComparisonView(_View, of="Comparison"):
    name: str
    best: str | None
    models: DataFrame
    tests: DataFrame
    averaged: DataFrame
    predictions: DataFrame


class ResultsView(_View, of="Results"):
    schema: int
    confidential: bool
    passed: bool
    data: DataView
    models: dict[str, ModelResultView]
    selections: dict[str, SelectionView]
    comparisons: list[ComparisonView]
    checks: list[stored.Check]
    findings: list[Finding]
    groups: dict[str, ResultsView]
    provenance: stored.Provenance

    def to_dict(self) -> dict[str, Any]:
        """The dict holds exactly what results.json holds."""
        return to_json(self._value)

    def __repr__(self) -> str:
        parts = f"{len(self._value.groups)} groups" if self._value.groups else "models " + ", ".join(self._value.models)
        return f"<Results: {parts}; {len(self._value.findings)} findings; {'passed' if self.passed else 'failed'}>"

    def _repr_html_(self) -> str:
        from lmreport.report.notebook import notebook_html

        return notebook_html(self._value, self._language)


Results = ResultsView  # its public name is `lmreport.Results`
