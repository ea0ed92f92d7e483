"""This module runs the comparisons, named or by default, and finds the model that they lead to."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lmreport.errors import DataError, Mistakes, SpecError
from lmreport.findings import Finding, note
from lmreport.formula import names_in
from lmreport.inference import AveragedPredictor, Comparison, compare, jacobians
from lmreport.inference.comparable import response_mark
from lmreport.models import Fitted, Likelihood
from lmreport.pipeline.analysis.predicting import SpecPredictions
from lmreport.pipeline.planning.many_responses import ExpandedSpec
from lmreport.pipeline.planning.plan import Plan
from lmreport.results import Preferred
from lmreport.spec import ComparisonSpec


def _by_response(spec: ExpandedSpec, fits: Mapping[str, Fitted]) -> list[list[str]]:
    """Models' names are grouped if they share their response's columns or its values. No other two can be compared."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, fit in fits.items():
        groups.setdefault(names_in(*fit.design.response.nodes), []).append(name)
    if len(groups) == 1 or len({spec.key_of(name) for name in fits}) == 1:
        return list(groups.values())
    # Sorted, responses that are equal but for rounding are neighbours.
    marked = sorted((response_mark(fits[name].problem), columns) for columns, own in groups.items() for name in own)
    joined = {columns: {columns} for columns in groups}
    for (mark, columns), (following, others) in pairwise(marked):
        if math.isclose(mark, following, rel_tol=1e-11) and others not in joined[columns]:
            joined |= dict.fromkeys(both := joined[columns] | joined[others], both)
    merged: dict[int, list[str]] = {}
    for name, fit in fits.items():
        merged.setdefault(id(joined[names_in(*fit.design.response.nodes)]), []).append(name)
    return list(merged.values())


def _are_comparable(first: Fitted, second: Fitted) -> bool:
    # A Poisson model of a 0/1 response is there for its prevalence ratios, and not to compete with a binomial.
    if {first.family.support, second.family.support} != {"proportion", "count"}:
        with suppress(DataError):
            return bool(jacobians({"first": first.problem, "second": second.problem}))
    return False


def _comparable_sets(spec: ExpandedSpec, fits: Mapping[str, Fitted]) -> list[list[str]]:
    sets: list[list[str]] = []
    for names in _by_response(spec, {name: fit for name, fit in fits.items() if isinstance(fit, Likelihood)}):
        own: list[list[str]] = []
        for name in names:
            if members := next((one for one in own if _are_comparable(fits[one[0]], fits[name])), None):
                members.append(name)
            else:
                own.append([name])
        sets += own
    position = {name: i for i, name in enumerate(fits)}
    sets.sort(key=lambda members: position[members[0]])
    return [members for members in sets if len(members) > 1]


def _on_the_same_rows(fits: dict[str, Fitted]) -> dict[str, Fitted]:
    if len({fit.frame.fingerprint for fit in fits.values()}) == 1:
        return fits
    return {name: fit.with_all_rows() for name, fit in fits.items()}


def run_comparisons(
    spec: ExpandedSpec, fits: Mapping[str, Fitted], predicting: SpecPredictions
) -> tuple[list[Comparison], list[Finding]]:
    """By default a selected model is ranked but not tested: a test would not allow for the search."""
    found: list[tuple[Comparison, list[Finding]]] = []
    mistakes = Mistakes()
    for members in _comparable_sets(spec, fits) if spec.comparisons is None else ():
        with suppress(SpecError):  # quasi models that are not nested have nothing to be compared by
            asked = ComparisonSpec.model_construct(models=tuple(members))
            found.append(compare(asked, {name: fits[name] for name in members}, spec.confidence, spec.selections))
    for i, asked in enumerate(spec.comparisons or ()):
        with mistakes.gather(*spec.comparison_key(i)):
            compared = _on_the_same_rows({name: fits[name] for name in asked.models})
            comparison, findings = compare(asked, compared, spec.confidence)
            if refitted := [name for name, fit in compared.items() if fit is not fits[name]]:
                findings.append(note("rows_dropped", variant="compared", comparison=asked.title, models=refitted))
            listing = [name for name in asked.models if not isinstance(p := spec.all_models[name].predict, str) and p]
            if asked.average and listing:
                weights = np.array([row.weight for row in comparison.models])
                averaged = AveragedPredictor.of([fits[name] for name in compared], weights, comparison.overdispersion)
                comparison = replace(comparison, predictions=predicting.averaged(listing[0], averaged))
            found.append((comparison, findings))
    mistakes.raise_any()
    return [comparison for comparison, _ in found], [finding for _, findings in found for finding in findings]


def preferred_models(plan: Plan, comparisons: Sequence[Comparison]) -> Iterator[Preferred]:
    """Each response gets its primary model; else its last selection, unless the spec compares that; else the best."""
    spec, responses = plan.spec, {names[0]: names for names in plan.models_of_response.values()}
    yield from (Preferred(name, "primary") for name in spec.primary)
    led_by: dict[str, list[int]] = {}
    for i, comparison in enumerate(comparisons):
        led_by.setdefault(comparison.models[0].name, []).append(i)
    for names in filter(set(spec.primary).isdisjoint, responses.values()):
        selected = [name for name in names if name in spec.selections]
        own = [comparisons[i] for i in sorted(i for name in names for i in led_by.get(name, ()))]
        if selected:
            own = [c for c in own if spec.comparisons and any(row.name in selected for row in c.models)]
        if widest := max(own, key=lambda comparison: len(comparison.models), default=None):
            best = widest.best or _by_tests(widest, 1 - spec.confidence)
            yield Preferred(best, "criterion" if widest.best else "test", widest.name)
        elif selected:
            yield Preferred(selected[-1], "selection")
        else:
            yield Preferred(names[0], "first" if names[1:] else "only")


def _by_tests(comparison: Comparison, level: float) -> str:
    """The tests choose the largest model that improves on its neighbour, or else the smallest."""
    improving = {test.larger for test in comparison.tests if test.p_value < level}
    by_size = sorted(comparison.models, key=lambda row: row.k)
    return next((row.name for row in reversed(by_size) if row.name in improving), by_size[0].name)
