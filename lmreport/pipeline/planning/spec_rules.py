"""Whatever its data, a spec must have keys that fit together, and names that exist."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping

from lmreport.errors import Key, Mistakes, SpecError, suggest
from lmreport.families import FAMILIES, LINKS
from lmreport.formula import Formula, names_in
from lmreport.models import kind_of
from lmreport.pipeline.planning.many_responses import ExpandedSpec
from lmreport.spec import ModelSpec, Source, Spec

_BINOMIAL = "set `family: binomial`"


def check_model(model: ModelSpec, formula: Formula) -> None:
    """A model's keys that do not go together are refused. Mistakes name keys relative to the model."""
    mistakes, family = Mistakes(), FAMILIES[model.family]
    binomial, paired = family.support == "proportion", len(formula.responses) == 2

    def refuse(key: str, message: str, hint: str = "") -> None:
        mistakes.add(SpecError(message, hint, key=(key,)))

    if LINKS[model.link_name].for_proportions and not (binomial or family.support == "unit_interval"):
        refuse("link", f"the {model.link} link is for proportions, not for the {family.name} family", _BINOMIAL)
    if paired and not binomial:
        hint = f"{_BINOMIAL}; for two responses, write `c(a, b)`"
        refuse("formula", "`cbind(successes, failures)` is the response of a binomial model", hint)
    if model.event is not None and (paired or not binomial):
        hint = "" if binomial else _BINOMIAL
        refuse("event", "`event` names one of the two outcomes in a binomial model's response column", hint)
    if model.firth and not (family.binomial and model.link_name == "logit"):
        refuse("firth", "Firth's correction is for the binomial family with the logit link")
    if model.intervals == "profile" and model.std_errors != "model":
        message = "profile intervals come from the likelihood, so they would ignore the robust `std_errors`"
        refuse("intervals", message, "use `intervals: wald`")
    if not (formula.random and family.is_linear(model.link_name)):
        what = "linear mixed models, which have a normal response and a random term such as `(1 | g)`"
        for key in filter(model.gives, ("reml", "df")):
            refuse(key, f"`{key}` is for {what}", f"remove `{key}`")
    if getattr(model, "merge_levels", False):
        hint = "remove `merge_levels`, or ask for this in a model that is not selected"
        if model.trends:
            refuse("trends", "a trend needs each level's number, and `merge_levels` may join levels", hint)
        if any(asked.test == "dunnett" for asked in model.means):
            refuse("means", "Dunnett's test needs its control, which `merge_levels` may join to others", hint)
    for name in (name for name, equations in model.hypotheses.items() if not equations):
        refuse("hypotheses", f"the hypothesis `{name}` has no equation")
    for error in kind_of(formula, model).mistakes(formula, model):
        mistakes.add(error)
    mistakes.raise_any()


def check_files(spec: Spec, source: Source, mistakes: Mistakes) -> None:
    for key, file in (("css", spec.report.css), ("templates", spec.report.templates)):
        if file is not None and not os.path.exists(source.path(("report", key), file)):  # noqa: PTH110 - it never raises
            mistakes.add(SpecError(f"`{file}` does not exist", "a path is relative to its spec", key=("report", key)))


def check_names(spec: Spec, responses: Collection[str], mistakes: Mistakes) -> None:
    """`responses` has the names of the models that formulas of many responses make."""
    known = {**spec.all_models, **dict.fromkeys(responses)}
    if not known:
        mistakes.add(SpecError("the spec has no models", "add `models:`, and under it a line such as `line: y ~ x`"))
    for name in spec.selections.keys() & spec.models.keys():
        mistakes.add(SpecError(f"`{name}` names both a model and a selection", "rename one", key=("selections", name)))
    lists: dict[Key, tuple[str, ...]] = {("primary",): spec.primary}
    lists |= {("comparisons", i, "models"): one.models for i, one in enumerate(spec.comparisons or ())}
    lists |= {("report", "tables", caption): names for caption, names in spec.report.tables.items()}
    penalized = [name for name, one in spec.selections.items() if one.method == "lasso" and not one.refit]
    for key, names in lists.items():
        for j, name in enumerate(names):
            if name not in known:
                mistakes.add(SpecError(f"there is no model `{name}`", suggest(name, known, "models"), key=(*key, j)))
            elif key[0] == "comparisons" and name in penalized:
                message = f"criteria and tests assume a maximized likelihood, and `{name}` is fitted with a penalty"
                hint = "compare it on held-out rows with `data.holdout`, or set `refit: true`"
                mistakes.add(SpecError(message, hint, key=(*key, j)))
            elif name in names[:j]:
                again = "compared with itself" if key[0] == "comparisons" else "listed twice"
                mistakes.add(SpecError(f"`{name}` is {again}", key=(*key, j)))


def check_primary(spec: ExpandedSpec, formulas: Mapping[str, Formula]) -> None:
    first: dict[tuple[str, ...], str] = {}
    for name in filter(formulas.__contains__, spec.primary):
        other = first.setdefault(names_in(formulas[name].responses[0]), name)
        if spec.key_of(other) != spec.key_of(name):
            message = f"`{other}` and `{name}` have the same response, so only one of them can be primary"
            raise SpecError(message, "put both in a table under `report.tables`", key=("primary",))
