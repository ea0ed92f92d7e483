"""One analysis fits, selects, compares and checks on one set of rows."""

from __future__ import annotations

import platform
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy

from lmreport.bundled import VERSION
from lmreport.data import Dataset, left_out_findings
from lmreport.errors import DataError, within
from lmreport.findings import Finding, note, warning
from lmreport.formula import term_label
from lmreport.messages import finding_message
from lmreport.models import Fitted, Observed, Problem
from lmreport.pipeline.analysis.comparing import preferred_models, run_comparisons
from lmreport.pipeline.analysis.data_summary import row_counts, summarize_data
from lmreport.pipeline.analysis.fitting import (
    Announce,
    fit_all,
    prepare_shared_rows,
    summarize_all,
    with_adjusted_p_values,
)
from lmreport.pipeline.analysis.model_summary import ModelSummary
from lmreport.pipeline.analysis.predicting import SpecPredictions
from lmreport.pipeline.analysis.problems import make_problems
from lmreport.pipeline.analysis.wide_rows import RowsByResponse
from lmreport.pipeline.checks import check_coefficients, run_checks
from lmreport.pipeline.data_frames import KeptModel
from lmreport.pipeline.output.baseline import Baseline
from lmreport.pipeline.output.files import Content, effects_file, file_names, model_file, rows_file
from lmreport.pipeline.planning.plan import Plan
from lmreport.plot_data import PlotData, gather_plot_data
from lmreport.plot_data.gather import Analysis
from lmreport.results import SCHEMA, Provenance, Results
from lmreport.results.storage import to_json
from lmreport.saved import ScoringModel

if TYPE_CHECKING:
    from lmreport.confidential.withholding import SmallCells


def ignore_stage(stage: str) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Job:
    plan: Plan
    strict: bool
    baseline: Baseline
    writes: bool  # whether files are wanted
    renders: bool  # whether plot data are
    keeps: bool = False  # whether the fits are, for Python


@dataclass(frozen=True, eq=False)
class Analysed:
    """This holds all that an analysis gives to the steps that render and write."""

    results: Results
    plot_data: PlotData | None = None
    group_plot_data: Mapping[str, PlotData] = field(default_factory=dict)
    files: Mapping[str, Content] = field(default_factory=dict)
    kept: Mapping[str, Any] = field(default_factory=dict)  # each `KeptModel`, at the place that results have it


def empty_results(plan: Plan, dataset: Dataset) -> Results:
    versions = {
        "lmreport": VERSION,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "scipy": scipy.__version__,
    }
    provenance = Provenance(versions, plan.spec.seed, plan.spec.confidence, plan.source.sha256)
    return Results(SCHEMA, True, row_counts(dataset), provenance)


def execute(job: Job, dataset: Dataset, group: str | None = None, stage: Announce = ignore_stage) -> Analysed:
    plan, spec, predicting = job.plan, job.plan.spec, SpecPredictions(job.plan, dataset, group)
    stage("building the designs")
    rows = RowsByResponse.of(plan, dataset.rows)
    problems, about_rows = make_problems(plan, rows, whole=group is None)
    if group is None:
        check_coefficients(plan.conditions, spec, problems, job.baseline.results)
    prepare_shared_rows(plan, problems, rows)
    fits, outcomes = fit_all(plan, problems, stage)
    stage("comparing the models")
    comparisons, about_comparisons = run_comparisons(spec, fits, predicting)
    summaries = summarize_all(plan, fits, dataset, stage)
    small = _small_cells(plan, problems, fits, summaries) if spec.confidential else {}

    models, kept, findings = {}, {}, []
    files: dict[str, Content] = {}
    for name, file_name in file_names(fits).items():
        fit, summary, outcome = fits[name], summaries[name], outcomes.get(name)
        averaged = outcome.averaged if outcome else None
        models[name], cautions, predicted = predicting.add_to(summary.result, name, fit, averaged)
        make_model = partial(predicting.model, name, fit, averaged)
        if job.keeps:
            kept[name] = KeptModel(
                fit=fit, make_model=make_model, dataset=dataset, id_column=spec.data.id, confidential=spec.confidential
            )
        if job.writes and spec.all_models[name].save:
            files[f"models/{file_name}.json"] = model_file(_to_save(plan, name, make_model()))
        # What was found about a variable no longer matters once a selection has dropped it.
        own = [f for f in about_rows[name] if f.values.get("variable") in (None, *fit.design.variables)]
        findings += [
            replace(f, model=name) for f in (*own, *(outcome.findings if outcome else ()), *summary.findings, *cautions)
        ]
        if name in small:
            terms = list(dict.fromkeys(term_label(tuple(cell)) for cell in small[name].cells))
            findings.append(replace(note("withheld", terms=terms), model=name))
        if job.writes and predicted:
            files[f"predictions/{file_name}.csv"] = predicted
        if job.writes and spec.report.rows and isinstance(fit, Observed):
            files[f"rows/{file_name}.csv"] = rows_file(fit, dataset.files, spec.data.id)
        if job.writes and spec.report.rows and fit.group_effects:
            files[f"effects/{file_name}.csv"] = effects_file(fit)

    stage("describing the data")
    results = replace(
        empty_results(plan, dataset),
        data=summarize_data(dataset, plan, [fit.problem for fit in fits.values()]),
        preferred=tuple(preferred_models(plan, comparisons)),
        models=with_adjusted_p_values(spec, models),
        selections={name: outcome.selection for name, outcome in outcomes.items()},
        comparisons=tuple(comparisons),
        findings=(*findings, *about_comparisons),
    )
    results = _checked(job, results, group)
    extremes = {name: summary.extremes for name, summary in summaries.items()}
    plot_data = gather_plot_data(Analysis(spec, results, fits, extremes, dataset.holdout)) if job.renders else None
    if small:
        from lmreport.confidential.withholding import withheld_plot_data, withheld_results

        results, plot_data = withheld_results(results, small), plot_data and withheld_plot_data(plot_data, small)
    return Analysed(results, plot_data, files=files, kept={"models": kept})


def _small_cells(
    plan: Plan, problems: Mapping[str, Problem], fits: Mapping[str, Fitted], summaries: Mapping[str, ModelSummary]
) -> dict[str, SmallCells]:
    from lmreport.confidential.small_cells import small_cells

    found = {}
    for name, fit in fits.items():
        with within(*plan.spec.key_of(name)):
            found[name] = small_cells(name, problems[name], fit.problem, summaries[name].result)
            if found[name].cells and plan.spec.all_models[name].save:
                message = "the saved model would hold estimates of fewer than five rows, which `confidential` forbids"
                raise DataError(message, "remove `save`, or pool rare levels under `data.derive`", key=("save",))
    return {name: own for name, own in found.items() if own.cells}


def _to_save(plan: Plan, name: str, model: ScoringModel) -> ScoringModel:
    if not plan.spec.confidential:
        return model
    from lmreport.confidential.rules import check_saved

    with within(*plan.spec.key_of(name)):
        check_saved(model)
    return model.restricted()


def _checked(job: Job, results: Results, group: str | None) -> Results:
    conditions, baseline = job.plan.conditions, job.baseline.results
    if baseline is not None and group is not None:
        baseline = baseline["groups"].get(group, {})
    checks = run_checks(conditions, to_json(results), baseline) if conditions else ()
    about_run = [*left_out_findings(results.data.files), *baseline_notes(job)] if group is None else []
    return with_verdict(job, replace(results, checks=checks), [*results.findings, *about_run])


def baseline_notes(job: Job) -> list[Finding]:
    skipped = sum(condition.uses_baseline for condition in job.plan.conditions)
    baseline = job.baseline
    if baseline.results and not baseline.to_show(job.plan.spec.confidential):
        return [note("no_baseline", file=baseline.name, variant="not_confidential")]
    if baseline.results is not None or not (skipped or baseline.name):
        return []
    if baseline.misplaced:
        return [warning("no_baseline", file=baseline.name, checks=skipped, variant="misplaced")]
    variant = "first" if baseline.first else None if baseline.name else "unnamed"
    return [note("no_baseline", file=baseline.name, checks=skipped, variant=variant)]


def with_verdict(job: Job, results: Results, findings: Sequence[Finding]) -> Results:
    """The results gain these findings in words, and the verdict on whether the build passed."""
    spec = job.plan.spec
    failing = (
        f for f in findings if f.code in (*spec.fail_on, "group_failed") or (job.strict and f.severity == "warning")
    )
    failed_on = tuple(dict.fromkeys(finding.code for finding in failing))
    verdicts = [*(check.passed for check in results.checks), *(group.passed for group in results.groups.values())]
    passed = not failed_on and False not in verdicts
    worded = tuple(replace(finding, message=finding_message(finding, spec.language)) for finding in findings)
    return replace(results, findings=worded, failed_on=failed_on, passed=passed)
