"""This module defines the keys of a selection and of a comparison, which both choose among models."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field

from lmreport import limits
from lmreport.spec.fields import (
    BY_FORM,
    AsList,
    AsMap,
    AsText,
    Level,
    SpecSection,
    Text,
    Texts,
    Whole,
    one_of,
    refusal,
    shorthand,
)
from lmreport.spec.models import ModelSpec

CRITERIA = ("aic", "aicc", "bic", "qaic", "qaicc")
TESTS = ("f", "lrt", "wald")


class Average(SpecSection):
    """This says which models to average."""

    within: Annotated[float, Field(gt=0, le=50)] = 10
    """Those whose criterion is within this much of the best."""


class Resample(SpecSection):
    """These keys say how often the whole search is repeated."""

    bootstrap: Annotated[Whole, Field(ge=0, le=limits.BOOTSTRAP)] = 200
    """Bootstrap samples, for the stability of the choice. 0 skips them."""
    folds: Annotated[Whole, Field(ge=0, le=limits.FOLDS)] = 10
    """Folds of cross-validation, for the performance on new rows. 0 skips it."""
    group: Text | None = None
    """A column whose rows stay together. By default, the model's clusters."""


def _penalty(given: Any) -> Any:
    with suppress(TypeError, ValueError):
        if given in ("1se", "min") or 1e-100 < float(given) < 1e100:
            return given
    raise refusal("`penalty` must be `1se`, `min` or a number above zero")


class SelectionSpec(ModelSpec):
    """A selection searches a formula's terms. It takes every key of a model, and its result is a model of that name."""

    from_: Text | None = Field(None, alias="from")
    """A model whose keys are copied. Its formula is the largest candidate."""
    method: Literal["stepwise", "forward", "backward", "minimal", "best_subset", "lasso"] = "stepwise"
    """How to search."""
    criterion: Annotated[str, *one_of(CRITERIA + TESTS)] | None = None
    """The criterion or test. By default `aic`; for `minimal` and the quasi families, the family's default test."""
    enter: Level = 0.20
    """With a test: the p-value below which a term enters."""
    remove: Level | None = None
    """With a test: the p-value above which a term leaves. By default 0.20, and 0.05 for `minimal`."""
    start: Annotated[AsText[Literal["empty", "full"]] | AsList[tuple[Text, ...]], BY_FORM] = "empty"
    """Where `stepwise` starts: `empty`, `full`, or a list of terms."""
    keep: Texts = ()
    """Terms that are in every candidate."""
    staged: bool = False
    """Search the main effects first, and then the interactions of those chosen, order by order."""
    merge_levels: bool = False
    """For `minimal`: merge a factor's levels that do not differ."""
    drop_intercept: bool = False
    """For `minimal`: drop the intercept if it does not differ from zero."""
    top: Annotated[Whole, Field(ge=1, le=limits.TOP)] = 10
    """For `best_subset`: how many models to list."""
    average: Annotated[AsText[bool] | AsMap[Average], BY_FORM] = False
    """For `best_subset`: average the models within 10 of the best."""
    alpha: Annotated[float, Field(ge=0, le=1)] = 1
    """For `lasso`: the elastic net's mix of penalties. 1 is the lasso, and 0 is ridge regression."""
    penalty: Annotated[
        Literal["1se", "min"] | float, shorthand(_penalty, Literal["1se", "min"] | Annotated[float, Field(gt=0)])
    ] = "1se"
    """For `lasso`: a number on glmnet's scale, or the rule that chooses it by cross-validation."""
    refit: bool = False
    """For `lasso`: report the ordinary fit of the chosen terms and their lower-order terms."""
    resample: Annotated[AsText[bool] | AsMap[Resample], BY_FORM] | None = None
    """Repeat the whole search on resamples. By default this is skipped for a large search; `true` always does it."""

    @property
    def remove_level(self) -> float:
        return self.remove or (0.05 if self.method == "minimal" else 0.20)

    @property
    def group(self) -> str | None:
        """The group is the column whose rows stay together in resamples."""
        return (self.resample.group if isinstance(self.resample, Resample) else None) or next(iter(self.clusters), None)


class ComparisonSpec(SpecSection):
    """A comparison ranks models side by side, and tests them where they are nested."""

    models: Annotated[tuple[Text, ...], Field(min_length=2)]
    """Models or selections. Tests compare each with the next."""
    name: Text | None = None
    """The comparison's title. By default, the models' names joined by "vs"."""
    description: Text | None = None
    """Markdown text for the report."""
    test: Annotated[str, *one_of((*TESTS, "none"))] | None = None
    """The test between nested models. By default, the one that suits the family and the standard errors."""
    criterion: Annotated[str, *one_of(CRITERIA)] = "aic"
    """The criterion that ranks the models."""
    average: bool = False
    """Average the models' coefficients and predictions by their weights."""

    @property
    def title(self) -> str:
        return self.name or " vs ".join(self.models)
