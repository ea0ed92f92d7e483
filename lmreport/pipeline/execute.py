"""One analysis of one set of rows: fit, select, compare, and check."""

from __future__ import annotations

import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import scipy

from lmreport.blocks import sample
from lmreport.bundled import VERSION
from lmreport.data import Dataset
from lmreport.design.frame import SAMPLE_ROWS
from lmreport.engine import Fit, Problem, fit
from lmreport.errors import blame, within
from lmreport.exhibits import Exhibits, exhibits_of
from lmreport.findings import Finding, note
from lmreport.messages import finding_message
from lmreport.pipeline.checks import run_checks
from lmreport.pipeline.comparing import preferred_models, run_comparisons
from lmreport.pipeline.files import Content, file_names, rows_file
from lmreport.pipeline.plan import Plan
from lmreport.pipeline.predict import Predicting
from lmreport.pipeline.problems import check_size, set_problems
from lmreport.results import SCHEMA, Analysis, Provenance, Results
from lmreport.results.data import row_counts, summarize_data
from lmreport.results.model import Summarized, summarize_model
from lmreport.results.storage import to_json
from lmreport.selection import Outcome
from lmreport.selection.run import select
from lmreport.spec import ModelSpec

Stage = Callable[[str], None]


def quietly(stage: str) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Job:
    plan: Plan
    strict: bool
    baseline: Mapping[str, Any] | None
    baseline_name: str
    writes: bool  # whether files are wanted
    renders: bool  # and exhibits


@dataclass(frozen=True, eq=False)
class Product:
    results: Results
    exhibits: Exhibits | None = None
    group_exhibits: Mapping[str, Exhibits] = field(default_factory=dict)
    files: Mapping[str, Content] = field(default_factory=dict)


def empty_results(plan: Plan, dataset: Dataset) -> Results:
    versions = {
        "lmreport": VERSION,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "scipy": scipy.__version__,
    }
    provenance = Provenance(versions, plan.spec.seed, plan.spec.confidence, plan.source.sha256)
    return Results(SCHEMA, True, row_counts(dataset), provenance)


def _identity(problem: Problem) -> tuple[Any, ...]:
    """Equal for problems that have the same fit."""
    design = problem.design
    levels = tuple(variable.levels for variable in design.variables.values())
    settings = design.response.weights, design.response.event, design.cluster, problem.firth, problem.std_errors
    return id(problem.frame), str(design.formula), levels, problem.family.name, problem.link.name, settings


def _fit_all(plan: Plan, problems: dict[str, Problem], stage: Stage) -> tuple[dict[str, Fit], dict[str, Outcome]]:
    spec, fits, outcomes = plan.spec, {}, {}
    posed: dict[tuple[Any, ...], Problem] = {}
    known: dict[tuple[Any, ...], Fit] = {}
    for name, problem in problems.items():
        problem = posed.setdefault(_identity(problem), problem)
        with within(*spec.key_of(name)):
            if name in spec.selections:
                stage(f"selecting {name}")
                outcomes[name] = select(problem, spec.selections[name], name, spec.seed, spec.confidence)
                problem = outcomes[name].problem
            if _identity(problem) not in known:
                stage(f"fitting {name}")
                check_size(name, problem)
                known[_identity(problem)] = fit(problem)
            fits[name] = known[_identity(problem)]
    return fits, outcomes


def _requests(model: ModelSpec) -> tuple[Any, ...]:
    return model.intervals, model.anova, model.crude, model.hypotheses, model.means, model.predict


def execute(job: Job, dataset: Dataset, group: str | None = None, stage: Stage = quietly) -> Product:
    plan, spec = job.plan, job.plan.spec
    problems, found = set_problems(plan, dataset.rows, whole=group is None)
    fits, outcomes = _fit_all(plan, problems, stage)
    predicting, safe_names = Predicting(plan, dataset, group), file_names(fits)
    comparisons, comparison_findings = run_comparisons(spec, fits, predicting)
    summaries: dict[str, Summarized] = {}
    files: dict[str, Content] = {}
    models = {}
    for name, model in spec.all_models.items():
        stage(f"testing and diagnosing {name}")
        alike = [other for other in summaries if fits[other] is fits[name]]
        twin = next((other for other in alike if _requests(spec.all_models[other]) == _requests(model)), None)
        with within(*spec.key_of(name)):
            summaries[name] = (
                summaries[twin]
                if twin
                else summarize_model(fits[name], model, plan.formulas[name], spec, dataset.holdout)
            )
        outcome = outcomes.get(name)
        result = replace(
            summaries[name].result, selected=outcome is not None, same_as=twin, same_fit_as=alike[0] if alike else None
        )
        models[name], cautions, predicted = predicting.add_to(
            result, name, fits[name], outcome.averaged if outcome else ()
        )
        kept = fits[name].design.variables
        found[name] = [f for f in found[name] if f.values.get("variable", "") in ("", *kept)]
        found[name] += [*(outcome.findings if outcome else ()), *summaries[name].findings, *cautions]
        if job.writes and predicted:
            files[f"predictions/{safe_names[name]}.csv"] = predicted
        if job.writes and spec.report.rows:
            files[f"rows/{safe_names[name]}.csv"] = rows_file(fits[name], dataset.files, spec.data.id)

    stage("describing the data")
    results = empty_results(plan, dataset)
    whole = next((f.problem.frame for f in fits.values() if f.n == results.data.rows), None)
    drawn = whole.sample if whole else sample(dataset.rows, results.data.rows, SAMPLE_ROWS, spec.seed)
    with blame("data", "describe_by"):
        data = summarize_data(dataset, plan.described, drawn, spec.data.describe_by)
    results = replace(
        results,
        data=data,
        preferred=tuple(preferred_models(spec, fits, comparisons)),
        models=models,
        selections={name: outcome.selection for name, outcome in outcomes.items()},
        comparisons=tuple(comparisons),
        findings=(*(replace(f, model=name) for name in fits for f in found[name]), *comparison_findings),
    )
    results = _checked(job, results, group)
    extremes = {name: summary.extremes for name, summary in summaries.items()}
    exhibits = exhibits_of(Analysis(spec, results, fits, extremes, drawn, dataset.holdout)) if job.renders else None
    return Product(results, exhibits, files=files)


def _checked(job: Job, results: Results, group: str | None) -> Results:
    conditions = job.plan.conditions
    baseline = job.baseline if group is None or job.baseline is None else job.baseline["groups"].get(group, {})
    checks = run_checks(conditions, to_json(results), baseline) if conditions else ()
    return judged(
        job, replace(results, checks=checks), [*results.findings, *(baseline_notes(job) if group is None else ())]
    )


def baseline_notes(job: Job) -> list[Finding]:
    skipped = sum(condition.uses_baseline for condition in job.plan.conditions)
    if job.baseline is not None or not (skipped or job.baseline_name):
        return []
    return [
        note(
            "no_baseline",
            file=job.baseline_name,
            checks=skipped,
            **({} if job.baseline_name else {"variant": "unnamed"}),
        )
    ]


def judged(job: Job, results: Results, findings: Sequence[Finding]) -> Results:
    """With these findings in words, and the verdict on the build."""
    spec = job.plan.spec
    failing = (
        f for f in findings if f.code in (*spec.fail_on, "group_failed") or (job.strict and f.severity == "warning")
    )
    failed_on = tuple(dict.fromkeys(finding.code for finding in failing))
    verdicts = [*(check.passed for check in results.checks), *(group.passed for group in results.groups.values())]
    passed = not failed_on and False not in verdicts
    worded = tuple(replace(finding, message=finding_message(finding, spec.language)) for finding in findings)
    return replace(results, findings=worded, failed_on=failed_on, passed=passed)
