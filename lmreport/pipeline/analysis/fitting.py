"""This module runs the selections and fits the models. What two names share is computed once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Sized
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from lmreport.blocks import Local
from lmreport.data import Dataset
from lmreport.errors import blame, within
from lmreport.inference.multiple_comparisons import benjamini_hochberg
from lmreport.models import Fitted, Problem
from lmreport.pipeline.analysis.model_summary import ModelSummary, summarize_model
from lmreport.pipeline.analysis.problems import check_size
from lmreport.pipeline.analysis.wide_rows import RowsByResponse
from lmreport.pipeline.planning.many_responses import ExpandedSpec
from lmreport.pipeline.planning.plan import Plan
from lmreport.results import ModelResult
from lmreport.selection import Outcome
from lmreport.spec import ModelSpec

_FORKED_FROM, _BATCH = 100, 20  # models

Announce = Callable[[str], None]  # told what is about to be done


def _count(position: int, models: Sized) -> str:
    return f" ({position + 1:,} of {len(models):,})" if len(models) > 1 else ""


def prepare_shared_rows(plan: Plan, problems: Mapping[str, Problem], rows: RowsByResponse) -> None:
    """The work that a formula's responses can share is done once, where they have the same rows."""
    for responses in plan.spec.responses_of.values():
        alike: dict[Hashable, list[Problem]] = {}
        for name in responses.values():
            problem = problems[name]
            if getattr(plan.spec.all_models[name], "method", None) != "lasso":  # which needs no least squares
                alike.setdefault((type(problem), problem.n, problem.frame.fingerprint), []).append(problem)
        for first, *others in alike.values():
            if others:
                own = rows.reading(column for problem in (first, *others) for column in problem.frame.profiles)
                with blame(*plan.spec.key_of(next(iter(responses.values())))):
                    first.prepare_together([first, *others], own.map(first.frame.completeness))


def fit_all(plan: Plan, problems: dict[str, Problem], stage: Announce) -> tuple[dict[str, Fitted], dict[str, Outcome]]:
    spec, fits, outcomes = plan.spec, {}, {}
    distinct: dict[Hashable, Problem] = {}
    known: dict[Hashable, Fitted] = {}

    def fit(name: str, count: str, problem: Problem) -> Fitted:
        if problem.identity not in known:
            stage(f"fitting {name}{count}")
            check_size(name, problem)
            known[problem.identity] = problem.fit()
        return known[problem.identity]

    def progress(name: str, text: str) -> None:
        stage(f"selecting {name}: {text}")

    for position, (name, problem) in enumerate(problems.items()):
        count = _count(position, problems)
        problem = distinct.setdefault(problem.identity, problem)
        with within(*spec.key_of(name)):
            if selection := spec.selections.get(name):
                from lmreport.selection.run import select

                stage(f"selecting {name}{count}")
                announce, fit_once = partial(progress, name + count), partial(fit, name, count)
                outcomes[name] = select(problem, selection, name, spec.seed, spec.confidence, announce, fit_once)
            fits[name] = outcomes[name].fitted if selection else fit(name, count, problem)
    return fits, outcomes


def _requests(model: ModelSpec) -> tuple[Any, ...]:
    questions = model.hypotheses, model.focus, model.margins, model.means, model.trends, model.predict
    return model.intervals, model.anova, model.crude, *questions


def _summarize(plan: Plan, fits: Mapping[str, Fitted], dataset: Dataset, names: Sequence[str]) -> list[ModelSummary]:
    spec, summaries = plan.spec, []
    for name in names:
        with within(*spec.key_of(name)), np.errstate(all="ignore"):
            model, rivals = spec.all_models[name], len(plan.models_of_response[name])
            summaries.append(summarize_model(fits[name], model, plan.formulas[name], spec, dataset.holdout, rivals))
    return summaries


def _summaries(
    plan: Plan, fits: Mapping[str, Fitted], names: Sequence[str], dataset: Dataset, stage: Announce
) -> Iterator[ModelSummary]:
    """Many models of one block each are shared among processes, where the run may fork."""
    summarize, runner = partial(_summarize, plan, fits, dataset), dataset.rows.runner
    small = dataset.holdout is None and all(len(fits[name].problem.tables.parts) == 1 for name in names)
    if len(names) >= _FORKED_FROM and small and isinstance(runner, Local) and runner.forks:
        stage(f"testing and diagnosing {len(names):,} models, in batches")
        batches = [names[i : i + _BATCH] for i in range(0, len(names), _BATCH)]
        yield from chain.from_iterable(runner.tasks(summarize, batches))
        return
    for position, name in enumerate(names):
        stage(f"testing and diagnosing {name}{_count(position, names)}")
        yield from summarize([name])


def summarize_all(plan: Plan, fits: dict[str, Fitted], dataset: Dataset, stage: Announce) -> dict[str, ModelSummary]:
    spec, models = plan.spec, plan.spec.all_models
    names_of: dict[int, list[str]] = {}  # of each fit
    same_as: dict[str, str | None] = {}  # an earlier model with the same fit and the same requests
    for name, fitted in fits.items():
        alike = names_of.setdefault(id(fitted), [])
        same_as[name] = next((other for other in alike if _requests(models[other]) == _requests(models[name])), None)
        alike.append(name)
    distinct = [name for name, earlier in same_as.items() if earlier is None]
    found = dict(zip(distinct, _summaries(plan, fits, distinct, dataset, stage), strict=True))
    summaries = {}
    for name, earlier in same_as.items():
        own, first = found[earlier or name], names_of[id(fits[name])][0]
        result = replace(
            own.result,
            selected=name in spec.selections,
            same_as=earlier,
            same_fit_as=None if first == name else first,
            declared_as=spec.declared_as(name),
        )
        summaries[name] = replace(own, result=result)
    return summaries


def with_adjusted_p_values(spec: ExpandedSpec, results: Mapping[str, ModelResult]) -> dict[str, ModelResult]:
    """Each term's p-values are adjusted across the responses of its formula.

    Where a search has dropped the term for some responses, they still count among the tests.
    """
    adjusted = dict(results)
    for responses in spec.responses_of.values():
        tests: dict[tuple[str, str | None], dict[str, float]] = {}
        for name in responses.values():
            for row in results[name].anova:
                tests.setdefault((row.name, row.stratum), {})[name] = row.p_value
        count = len(responses) if next(iter(responses.values())) in spec.selections else 0
        found = {term: dict(zip(own, benjamini_hochberg([*own.values()], count))) for term, own in tests.items()}
        for name in responses.values():
            anova = tuple(replace(row, p_adjusted=found[row.name, row.stratum][name]) for row in results[name].anova)
            adjusted[name] = replace(results[name], anova=anova)
    return adjusted
