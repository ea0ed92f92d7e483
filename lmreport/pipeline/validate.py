"""`lmreport validate`."""

from __future__ import annotations

from collections.abc import Sequence

from lmreport.blocks import Local, arithmetic
from lmreport.pipeline.plan import SpecInput, make_plan
from lmreport.pipeline.predict import Predicting
from lmreport.pipeline.problems import set_problems


def validate(spec: SpecInput, settings: Sequence[str] = ()) -> None:
    """Everything short of fitting: the keys, the data's columns and cells, and each model's design."""
    with arithmetic():
        plan, data = make_plan(spec, settings, None, Local())
        with plan.locating():
            dataset = plan.load(data)
        with plan.locating(dataset):
            predicting = Predicting(plan, dataset, None)
            for name, problem in set_problems(plan, dataset.rows)[0].items():
                if name in plan.spec.models:
                    predicting.table(name, [problem.design])
