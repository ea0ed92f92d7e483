"""This module defines the keys of a model."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from lmreport.families import FAMILIES, LINKS
from lmreport.spec.fields import (
    BY_FORM,
    AsList,
    AsMap,
    AsText,
    File,
    SpecSection,
    Text,
    Texts,
    Whole,
    listed,
    one_of,
    refusal,
    shorthand,
)


class Cluster(SpecSection):
    """Clustered standard errors allow for correlation within groups of rows."""

    cluster: Texts
    """The column that says which rows belong together, or two columns for two-way clusters."""

    @field_validator("cluster")
    @classmethod
    def _one_or_two(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not 1 <= len(set(names)) == len(names) <= 2:
            raise refusal("name one column, or two different ones for two-way clusters")
        return names


class Zeros(SpecSection):
    """This part models the probability of a zero. `zeros: hurdle` is short for `zeros: {hurdle: ~ 1}`."""

    hurdle: Text | None = None
    """Predictors of a zero, such as `~ depth`. The family then describes only the values above zero."""
    inflated: Text | None = None
    """Predictors of an extra zero, beside those that a family of counts gives by itself."""

    @model_validator(mode="after")
    def _is_one_kind(self) -> Zeros:
        if (self.hurdle is None) == (self.inflated is None):
            raise refusal("`zeros` takes either `hurdle` or `inflated`", "write `zeros: {hurdle: ~ x}`, for example")
        return self

    @property
    def kind(self) -> str:
        return "inflated" if self.hurdle is None else "hurdle"

    @property
    def formula(self) -> str:
        return self.hurdle or self.inflated or "~ 1"


def _zeros(value: Any) -> Any:
    if isinstance(value, str) and value not in ("hurdle", "inflated"):
        raise refusal(f"`{value}` is neither `hurdle` nor `inflated`", "with predictors, write `{hurdle: ~ x}`")
    return {value: "~ 1"} if isinstance(value, str) else value


class MeansSpec(SpecSection):
    """These keys ask for marginal means, and the test that compares them. `a` is short for `{of: a}`."""

    of: Text
    """A factor; `a:b` for the cells of two; or `a | b` for a within each level of b."""
    test: Literal["tukey", "dunnett", "scott_knott", "holm", "lsd"] = "tukey"
    """How the means are compared."""
    control: Text | None = None
    """For `dunnett`: the level that the others are compared with. By default, the reference."""

    @model_validator(mode="after")
    def _has_use_for_control(self) -> MeansSpec:
        if self.control is not None and self.test != "dunnett":
            raise refusal("only Dunnett's test has a `control`", "add `test: dunnett`, or remove `control`")
        return self


def _means(value: Any) -> Any:
    return value if isinstance(value, dict | SpecSection | list | tuple) else {"of": value}


MeansItem = Annotated[MeansSpec, shorthand(_means, MeansSpec | str)]


class ModelSpec(SpecSection):
    """These keys define a model. `name: y ~ x` is short for `name: {formula: y ~ x}`."""

    formula: Text
    """The response and the terms, as in R."""
    description: Text | None = None
    """Markdown text for the report."""
    family: Annotated[str, *one_of(FAMILIES)] = "gaussian"
    """The distribution of the response."""
    link: Annotated[str, *one_of(LINKS)] | None = None
    """The link function. By default `identity` for gaussian, `logit` for proportions and `log` for all others."""
    zeros: Annotated[Zeros, shorthand(_zeros, Zeros | Literal["hurdle", "inflated"])] | None = None
    """A hurdle for counts, `gamma` and `beta`; or extra zeros for counts."""
    weights: Text | None = None
    """The column of weights, which are never survey weights.

    They are precision weights in a normal, gamma, inverse Gaussian or quasi model, and a proportion's trials in a
    binomial one. They count repeated rows in the other families, with `zeros`, and in a generalized mixed model.
    """
    event: Text | None = None
    """The outcome whose probability is modelled. Needed for text other than true/false, yes/no or sim/não."""
    firth: bool = False
    """Firth's correction, which gives a logistic model finite estimates under separation."""
    reml: bool = True
    """Fit a linear mixed model by restricted maximum likelihood. With `false`, by maximum likelihood."""
    df: Literal["satterthwaite", "kenward_roger"] = "satterthwaite"
    """The degrees of freedom of a linear mixed model's tests and intervals."""
    std_errors: Annotated[AsText[Literal["model", "hc0", "hc1", "hc2", "hc3"]] | AsMap[Cluster], BY_FORM] = "model"
    """Where standard errors come from. Every test and interval of the model uses them."""
    intervals: Literal["wald", "profile"] = "wald"
    """How the coefficients' intervals are found."""
    anova: Annotated[Whole, Field(ge=0, le=3)] = 2
    """The type of sums of squares: 1, 2 or 3. With 0 there is no table, which saves a GLM one refit for each term."""
    crude: bool = False
    """Also fit each predictor alone, on the same rows."""
    hypotheses: dict[Text, Texts] = {}
    """Wald tests, each of one or more equations in the coefficients' names."""
    focus: Texts = ()
    """The variables of interest; the rest are adjustments. By default, those of `margins`, `means` and `trends`."""
    margins: Texts = ()
    """Variables whose average marginal effects are wanted: standardized means and their contrasts, or a slope."""
    means: Annotated[tuple[MeansItem, ...], listed(MeansItem)] = ()
    """Factors whose marginal means are compared: `a`, `a:b`, `a | b`, or a map that names the test."""
    trends: Texts = ()
    """Factors with numeric levels whose polynomial trend is tested and fitted: `dose`, or `dose | b`."""
    predict: Annotated[AsList[tuple[dict[Text, Text | None], ...]] | AsText[File], BY_FORM] = ()
    """Rows to predict, or a file of them, which gives `predictions/<model>.csv`."""
    save: bool = False
    """Write `models/<model>.json`, with which `lmreport predict` scores new rows."""

    @property
    def clusters(self) -> tuple[str, ...]:
        return self.std_errors.cluster if isinstance(self.std_errors, Cluster) else ()

    @property
    def link_name(self) -> str:
        return self.link or FAMILIES[self.family].link
