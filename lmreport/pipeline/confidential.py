"""A confidential run has two more steps: one before its analysis, and one before all it writes, prints or returns."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from operator import itemgetter
from typing import Any

from lmreport import limits
from lmreport.blocks import Table, level_counts
from lmreport.confidential.counts import is_small, without_small_counts
from lmreport.confidential.errors import is_known, restricted_text
from lmreport.confidential.fields import public
from lmreport.confidential.findings import restricted_finding
from lmreport.confidential.plots import restricted_plot_data
from lmreport.data import Dataset
from lmreport.findings import Finding
from lmreport.formula import names_in
from lmreport.formula.operators import NUMERAL
from lmreport.pipeline.analysis.execute import Analysed, Job
from lmreport.pipeline.checks import run_checks
from lmreport.pipeline.planning.plan import Plan
from lmreport.results import Results
from lmreport.results.storage import to_json
from lmreport.results.types import Check

_PUBLIC_FILES = ("models/*.json", "groups/*/models/*.json")  # which `ScoringModel.restricted` has made so


def _renamed(names: Mapping[str, Mapping[str, str]], table: Table) -> Table:
    """Each column's `names` has its levels in order. One that only held-out rows have stays, to be counted as new."""
    columns = {}
    for name, own in names.items():
        levels = (*own, *(level for level in table[name].counts() if level not in own))
        columns[name] = replace(table[name].with_levels(levels), levels=tuple(own.get(one, one) for one in levels))
    return table.assign(columns)


def with_rare_levels_unnamed(plan: Plan, dataset: Dataset) -> Dataset:
    """A predictor's rare level may be someone's own. It becomes `…1`, unless it is a number or in the spec."""
    names, spec_text = {}, str(plan.source.content)
    predictors = names_in(*(node for formula in plan.formulas.values() for node in formula.variables.values()))
    for name in (name for name in predictors if dataset.columns[name].type == "factor"):
        counts = level_counts(dataset.rows, itemgetter(name), limits.LEVELS)
        small = (level for level, n in counts.items() if is_small(n))
        rare = [level for level in small if not (level in spec_text or NUMERAL.fullmatch(level))]
        if rare and len(counts) <= limits.LEVELS:
            names[name] = {level: level for level in counts} | {level: f"…{i}" for i, level in enumerate(rare, 1)}
    rename = partial(_renamed, names)
    return replace(dataset, rows=dataset.rows.map(rename), holdout=dataset.holdout and dataset.holdout.map(rename))


def _finding(plan: Plan, finding: Finding, totals: bool) -> Finding:
    if "reason" in finding.values:
        reason = restricted_text(finding.values["reason"], plan.vocabulary)
        finding = replace(finding, values={**finding.values, "reason": reason})
    if finding.code == "empty_level" and not is_known(" ".join(finding.values["levels"]), plan.vocabulary):
        # Other rows have these levels, and may be few.
        finding = replace(finding, values={"variable": finding.values["variable"]})
    return restricted_finding(finding, plan.spec.language, totals)


def _check(shown: Check, true: Check) -> Check:
    """A list that is withheld is empty, which says nothing of its true length."""
    untrue = (path for path, value in shown.values.items() if path.endswith("length") and value != true.values[path])
    return replace(shown, passed=true.passed, values={**shown.values, **dict.fromkeys(untrue)})


def _with_small_groups_unnamed(results: Results) -> Results:
    """A value of `by` that so few rows have may be someone's own, like a rare level. Such a group is never fitted."""
    small = [name for name, own in results.groups.items() if is_small(own.data.rows)]
    names = {name: f"…{i}" if len(small) > 1 else "…" for i, name in enumerate(small, 1)}

    def unnamed(own: Results) -> Results:
        findings = (
            replace(f, values={**f.values, "group": names[f.values["group"]]}) if f.values.get("group") in names else f
            for f in own.findings
        )
        return replace(own, findings=tuple(findings))

    # They go last, since a place in the alphabet tells of a name.
    groups = {name: own for name, own in results.groups.items() if name not in names}
    return unnamed(replace(results, groups=groups | {names[name]: unnamed(results.groups[name]) for name in small}))


def _results(plan: Plan, results: Results, baseline: Mapping[str, Any] | None) -> Results:
    """Checks have been judged on the true values, and show only those that are public."""
    spec, earlier = plan.spec, baseline["groups"] if baseline else {}
    groups = {name: _results(plan, own, earlier.get(name)) for name, own in results.groups.items()}
    found = without_small_counts(replace(results, groups=groups, confidential=True), spec.data.describe_by)
    totals = not math.isnan(found.data.rows + found.data.rows_held_out)
    found = replace(found, findings=tuple(_finding(plan, finding, totals) for finding in found.findings))
    if len(files := found.data.files) > 1:  # a file or a folder may be named after an id
        found = replace(
            found, data=replace(found.data, files=tuple(replace(f, path=spec.data.path or "") for f in files))
        )
    found = public(replace(found, checks=()), {})
    shown = run_checks(plan.conditions, to_json(found), baseline) if results.checks else ()
    return replace(found, checks=tuple(map(_check, shown, results.checks)))


def restricted(job: Job, analysed: Analysed) -> Analysed:
    plan, confidence = job.plan, job.plan.spec.confidence
    results = _with_small_groups_unnamed(analysed.results)
    return Analysed(
        results=_results(plan, results, job.baseline.to_show(confidential=True)),
        plot_data=analysed.plot_data and restricted_plot_data(analysed.plot_data, confidence),
        group_plot_data={name: restricted_plot_data(own, confidence) for name, own in analysed.group_plot_data.items()},
        files={name: own for name, own in analysed.files.items() if any(fnmatchcase(name, p) for p in _PUBLIC_FILES)},
        kept=analysed.kept,
    )
