"""This module checks that a selection's keys, method, criterion and family go together."""

from __future__ import annotations

from collections.abc import Iterator

from lmreport.errors import Mistakes, SpecError
from lmreport.families import FAMILIES, LINKS
from lmreport.formula import Formula
from lmreport.models import Problem, kind_of
from lmreport.models.criteria import QUASI_CRITERIA, objection_to_quasi
from lmreport.selection.hierarchy import terms_named
from lmreport.spec import SelectionSpec
from lmreport.spec.selections import TESTS, Resample

_METHOD_OF = {
    "start": "stepwise",
    "merge_levels": "minimal",
    "drop_intercept": "minimal",
    "top": "best_subset",
    "average": "best_subset",
    "alpha": "lasso",
    "penalty": "lasso",
    "refit": "lasso",
}


def check_selection(spec: SelectionSpec, formula: Formula) -> None:
    """Every mistake that shows without the data is raised. Their keys are relative to the selection."""
    mistakes, kind = Mistakes(), kind_of(formula, spec)
    of_method = _lasso_mistakes(spec, formula) if spec.method == "lasso" else _search_mistakes(spec, formula, kind)
    for error in (*_misplaced_keys(spec), *of_method):
        mistakes.add(error)
    for key, texts in (("keep", spec.keep), ("start", () if isinstance(spec.start, str) else spec.start)):
        for i, text in enumerate(texts):
            with mistakes.gather(key, i):
                terms_named(text, formula)
    mistakes.raise_any()


def _default_test(spec: SelectionSpec, kind: type[Problem]) -> str:
    return kind.default_test(FAMILIES[spec.family], spec.std_errors != "model")


def criterion_of(spec: SelectionSpec, kind: type[Problem]) -> str:
    """This returns the spec's criterion or test, or else its default."""
    by_test = spec.method == "minimal" or FAMILIES[spec.family].log_likelihood is None
    return spec.criterion or (_default_test(spec, kind) if by_test else "aic")


def _misplaced_keys(spec: SelectionSpec) -> Iterator[SpecError]:
    for key, method in _METHOD_OF.items():
        if spec.gives(key) and spec.method != method:
            message = f"`{key}` is only for `method: {method}`, and this method is `{spec.method}`"
            yield SpecError(message, f"remove `{key}`, or set `method: {method}`", key=(key,))
    if isinstance(spec.resample, Resample) and spec.resample.folds == 1:
        message = "one fold leaves no rows to fit the model to"
        yield SpecError(message, "use 2 or more folds, or 0 to skip cross-validation", key=("resample", "folds"))


def _search_mistakes(spec: SelectionSpec, formula: Formula, kind: type[Problem]) -> Iterator[SpecError]:
    rule = criterion_of(spec, kind)
    for key in ("enter", "remove"):
        if spec.gives(key) and rule not in TESTS:
            message = f"`{key}` is a p-value, and `{rule}` makes no tests"
            yield SpecError(message, f"remove `{key}`, or set `criterion: {_default_test(spec, kind)}`", key=(key,))
    used, unused = ("enter", "remove") if spec.method == "forward" else ("remove", "enter")
    if rule in TESTS and spec.method != "stepwise" and spec.gives(unused) and not spec.gives(used):
        yield SpecError(f"`method: {spec.method}` makes no use of `{unused}`", f"did you mean `{used}`?", key=(unused,))
    if spec.staged and spec.method == "best_subset":
        message = "`best_subset` ranks all subsets at once, and stages would leave some of them out"
        yield SpecError(message, "remove `staged`, or set `method: stepwise`", key=("staged",))
    if spec.drop_intercept and not formula.intercept:
        yield SpecError("the formula has no intercept to drop", "remove `drop_intercept`", key=("drop_intercept",))
    yield from _invalid_rule(spec, kind)


def _invalid_rule(spec: SelectionSpec, kind: type[Problem]) -> Iterator[SpecError]:
    family, rule = FAMILIES[spec.family], criterion_of(spec, kind)
    key, use_test = ("criterion" if spec.criterion else "method",), f"use `criterion: {_default_test(spec, kind)}`"
    if rule in QUASI_CRITERIA and (objection := objection_to_quasi(rule, family)):
        yield SpecError(*objection, key=key)
    elif family.log_likelihood is None and spec.method == "best_subset":
        message = f"`best_subset` ranks models by likelihood, and the {family.name} family has none"
        yield SpecError(message, "use `method: backward`, which can work by tests", key=("method",))
    elif family.log_likelihood is None and rule not in TESTS:
        yield SpecError(f"`{rule}` needs a likelihood, and the {family.name} family has none", use_test, key=key)
    elif spec.method == "best_subset" and rule in TESTS:
        message = f"`best_subset` ranks models that are not nested, which the test `{rule}` cannot compare"
        yield SpecError(message, "use `criterion: aic`, `aicc` or `bic`", key=key)
    elif spec.method == "minimal" and rule not in TESTS:
        message = f"a minimal adequate model is one whose terms all pass a test, and `{rule}` is not a test"
        yield SpecError(message, f"{use_test}, or `method: backward`", key=key)
    elif rule in TESTS and (reason := kind.objection_to(rule, family, spec.std_errors != "model")):
        yield SpecError(reason, use_test, key=key)


def _lasso_mistakes(spec: SelectionSpec, formula: Formula) -> Iterator[SpecError]:
    """This yields the mistakes that hold with or without `refit`. `PenalizedProblem.mistakes` has the others."""
    plain = "the lasso penalizes one linear predictor of independent rows"
    if formula.random:
        hint = "put the grouping under `resample: {group: ...}` instead, or use `method: stepwise`"
        yield SpecError(f"{plain}, so it cannot estimate random effects or error strata", hint, key=("formula",))
    if formula.absorbed:
        hint = "write them as factors among the terms, and name those under `keep`"
        yield SpecError(f"{plain}, and cannot absorb effects", hint, key=("formula",))
    if not formula.terms:
        yield SpecError("the formula has no term to penalize", "add the candidates to it", key=("formula",))
    if spec.zeros:
        hint = "use `method: stepwise`, which can select for this model"
        yield SpecError(f"{plain}, and a zero part is a second one", hint, key=("zeros",))
    if nearest := FAMILIES[spec.family].nearest_quasi:
        message = f"the lasso cannot estimate the extra parameter of the {spec.family} family along with its penalty"
        yield SpecError(message, f"use `family: {nearest}`, which needs none, or `method: stepwise`", key=("family",))
    family, link = FAMILIES[spec.family], LINKS[spec.link_name]
    if family.discrete and link.limits != LINKS[family.link].limits:
        message = f"the {link.name} link lets a mean reach the edge of its range, which the lasso cannot handle"
        yield SpecError(message, f"use `link: {family.link}`, or `method: stepwise`", key=("link",))
    if spec.firth:
        message = "Firth's correction is a penalty of its own, and cannot be added to the lasso's"
        yield SpecError(message, "set `firth: false`: the lasso's estimates are finite already", key=("firth",))
    for key in filter(spec.gives, ("criterion", "enter", "remove", "staged")):
        message = f"`{key}` is for searches by steps, and the lasso's terms follow from its penalty"
        yield SpecError(message, f"remove `{key}`; `penalty` takes `1se`, `min` or a number", key=(key,))
