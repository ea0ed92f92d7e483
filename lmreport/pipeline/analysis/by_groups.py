"""With `by`, the whole analysis runs once for each group. A group that fails does not lose the others."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter

import numpy as np

from lmreport import limits
from lmreport.blocks import Rows, Table, level_counts
from lmreport.data import Dataset, left_out_findings
from lmreport.errors import DataError, LmreportError, SpecError
from lmreport.findings import Finding, by_share, warning
from lmreport.inference import caution_findings
from lmreport.pipeline.analysis.data_summary import row_counts, summarize_data
from lmreport.pipeline.analysis.execute import Analysed, Job, baseline_notes, empty_results, execute, with_verdict
from lmreport.pipeline.analysis.fitting import Announce
from lmreport.pipeline.analysis.predicting import SpecPredictions
from lmreport.pipeline.analysis.problems import group_sizes, make_problems
from lmreport.pipeline.analysis.wide_rows import RowsByResponse
from lmreport.pipeline.checks import check_coefficients
from lmreport.pipeline.output.files import file_names
from lmreport.pipeline.planning.plan import Plan
from lmreport.results import DataSummary

SHOWN_IN_FULL = 12
_BATCH_CELLS = 2**24  # groups are gathered into memory this much at a time; a larger one streams by itself
_TASK_GROUPS = 8
_FEW_LEVELS = 20

Group = tuple[str, bool, Rows[Table], Rows[Table] | None]  # its name, whether it gets figures, its rows and holdout
Attempt = Analysed | LmreportError


def _members(by: str, groups: tuple[str, ...], table: Table) -> Table:
    return table.where(table[by].codes(groups) >= 0)


def _split(rows: Rows[Table], by: str, groups: tuple[str, ...]) -> list[Rows[Table]]:
    table = Table.concat(list(rows.each(partial(_members, by, groups))))
    codes = table[by].codes(groups)
    order = np.argsort(codes, kind="stable")
    return [
        Rows.of([table.take(part)]) for part in np.split(order, np.searchsorted(codes[order], range(1, len(groups))))
    ]


def _batches(counts: Mapping[str, int], most_rows: int) -> Iterator[tuple[str, ...]]:
    batch: list[str] = []
    total = 0
    for group, count in counts.items():
        if batch and total + count > most_rows:
            yield tuple(batch)
            batch, total = [], 0
        batch.append(group)
        total += count
    yield tuple(batch)


def _attempt(job: Job, template: Dataset, groups: Sequence[Group]) -> list[Attempt]:
    attempts: list[Attempt] = []
    for name, shown, rows, holdout in groups:
        held_out = holdout.reduce(len) if holdout else 0
        read = rows.reduce(len) + held_out
        dataset = replace(template, rows=rows, holdout=holdout, rows_read=read, rows_held_out=held_out)
        try:
            with np.errstate(all="ignore"):
                analysed = execute(replace(job, renders=job.renders and shown), dataset, name)
                if len(rows.parts) == 1:  # a task's files travel with its results
                    files = {path: b"".join(parts) for path, parts in analysed.files.items()}  # type: ignore[arg-type]
                    analysed = replace(analysed, files=files)
            attempts.append(analysed)
        except (DataError, SpecError) as error:
            attempts.append(error)
    return attempts


def _attempts(job: Job, dataset: Dataset, by: str, counts: Mapping[str, int]) -> Iterator[Attempt]:
    most_rows, shown = _BATCH_CELLS // len(dataset.columns), list(counts)[:SHOWN_IN_FULL]
    attempt = partial(_attempt, job, replace(dataset, rows=Rows(()), holdout=None, filters=(), rows_filtered=0))
    for batch in _batches(counts, most_rows):
        if counts[batch[0]] > most_rows:
            own = partial(_members, by, batch)
            holdout = dataset.holdout and dataset.holdout.map(own)
            yield from attempt([(batch[0], batch[0] in shown, dataset.rows.map(own).cache(spill=True), holdout)])
            continue
        holdouts = _split(dataset.holdout, by, batch) if dataset.holdout else itertools.repeat(None)
        groups = list(zip(batch, (name in shown for name in batch), _split(dataset.rows, by, batch), holdouts))
        size = min(_TASK_GROUPS, len(groups) // _TASK_GROUPS + 1)
        for attempts in dataset.rows.runner.tasks(attempt, [groups[i : i + size] for i in range(0, len(groups), size)]):
            yield from attempts


def _ungrouped_findings(plan: Plan, dataset: Dataset, by: str, counts: Mapping[str, int]) -> Iterator[Finding]:
    """This yields findings about the rows that belong to no group."""
    total = row_counts(dataset).rows
    if ungrouped := total - sum(counts.values()):
        yield by_share(ungrouped, total)("rows_dropped", rows=ungrouped, total=total, columns=[by])
    named = [("predict", SpecPredictions(plan, dataset, None).groups_named(name, by)) for name in plan.spec.all_models]
    held_out = [("holdout", level_counts(dataset.holdout, itemgetter(by), limits.GROUPS))] if dataset.holdout else []
    for where, found in (*named, *held_out):
        yield from caution_findings((0, {}, {by: {g: n for g, n in found.items() if n and g not in counts}}), where)


def _with_levels(orders: Mapping[str, tuple[str, ...]], table: Table) -> Table:
    return table.assign({name: table[name].with_levels(order) for name, order in orders.items()})


def execute_groups(job: Job, dataset: Dataset, by: str, stage: Announce) -> Analysed:
    plan, results, counts = job.plan, empty_results(job.plan, dataset), group_sizes(dataset, by)
    names_coefficients = any(condition.coefficients for condition in plan.conditions)
    if names_coefficients or any(model.hypotheses for model in plan.spec.all_models.values()):
        problems = make_problems(plan, RowsByResponse.of(plan, dataset.rows))[0]
        check_coefficients(plan.conditions, plan.spec, problems, job.baseline.results)
    data = summarize_data(dataset, plan)
    # With the whole table's levels, a group that lacks one says so, and names its own reference.
    few = (column for column in data.columns if column.type == "factor" and 0 < column.n_levels <= _FEW_LEVELS)
    orders = {column.name: tuple(level.name for level in column.levels) for column in few}
    dataset = replace(dataset, rows=dataset.rows.map(partial(_with_levels, orders)))
    findings = [
        *left_out_findings(dataset.files),
        *_ungrouped_findings(plan, dataset, by, counts),
        *baseline_notes(job),
    ]
    stage(f"analysing {len(counts):,} groups")
    attempts = dict(zip(counts, _attempts(job, dataset, by, counts)))
    succeeded = {name: attempt for name, attempt in attempts.items() if isinstance(attempt, Analysed)}
    errors = {name: attempt for name, attempt in attempts.items() if isinstance(attempt, LmreportError)}
    if not succeeded:
        name, error = next(iter(errors.items()))
        raise type(error).of(
            replace(m, message=f"no group can be fitted; in `{name}`, {m.message}") for m in error.mistakes
        )

    groups = {}
    for name, count in counts.items():
        if name in succeeded:
            own = succeeded[name].results
            groups[name] = replace(own, data=replace(own.data, files=()))
        else:
            mistake = errors[name].mistakes[0]
            cause = dict(zip(("variant", "subject"), mistake.cause or ()))
            findings.append(warning("group_failed", group=name, reason=mistake.message, **cause))
            own_data = DataSummary(rows_read=count, rows_filtered=0, rows_held_out=0, rows=count, files=())
            groups[name] = with_verdict(job, replace(results, data=own_data), findings[-1:])
    folders = file_names(counts)
    return Analysed(
        with_verdict(job, replace(results, data=data, groups=groups), findings),
        group_plot_data={name: analysed.plot_data for name, analysed in succeeded.items() if analysed.plot_data},
        files={f"groups/{folders[name]}/{path}": c for name, p in succeeded.items() for path, c in p.files.items()},
        kept={"groups": {name: analysed.kept for name, analysed in succeeded.items()}},
    )
