"""This module carries out `lmreport validate`."""

from __future__ import annotations

from collections.abc import Sequence

from lmreport.blocks import Local, arithmetic
from lmreport.blocks.runners import cores
from lmreport.data import Dataset
from lmreport.errors import Mistakes
from lmreport.inference import check_test, jacobians
from lmreport.pipeline.analysis.predicting import SpecPredictions
from lmreport.pipeline.analysis.problems import group_sizes, make_problems
from lmreport.pipeline.analysis.wide_rows import RowsByResponse
from lmreport.pipeline.planning.plan import Plan, SpecInput, make_plan


def validate(spec: SpecInput, settings: Sequence[str] = ()) -> None:
    """This checks all that needs no fit: the keys, the data's columns and cells, and each model's design."""
    with arithmetic():
        plan, data = make_plan(spec, settings, None, Local(cores()))
        dataset = plan.load(data)
        with plan.locating(dataset):
            _check_against_rows(plan, dataset)


def _check_against_rows(plan: Plan, dataset: Dataset) -> None:
    spec, mistakes, predicting = plan.spec, Mistakes(), SpecPredictions(plan, dataset, None)
    problems = make_problems(plan, RowsByResponse.of(plan, dataset.rows))[0]
    if plan.conditions:  # they need the shape of the results, which `validate` is quicker without
        from lmreport.pipeline.checks import check_coefficients

        with mistakes.gather():
            check_coefficients(plan.conditions, spec, problems, None)
    with mistakes.gather():
        if spec.by is not None:
            group_sizes(dataset, spec.by)
    for name, model in spec.all_models.items():
        with mistakes.gather():
            # Which columns a selected model needs is not known yet.
            designs = [problems[name].design] if name in spec.models else []
            (predicting.file if isinstance(model.predict, str) else predicting.table)(name, designs)
    for i, comparison in enumerate(spec.comparisons or ()):
        with mistakes.gather(*spec.comparison_key(i)):
            jacobians({name: problems[name] for name in comparison.models})
            largest = max(comparison.models, key=lambda name: problems[name].design.width)
            check_test(comparison.test or "none", largest, problems[largest])
    mistakes.raise_any()
