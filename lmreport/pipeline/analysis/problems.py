"""Each model gets its rows and design here, which settles all that can be refused before anything is fitted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from operator import itemgetter

from lmreport import limits
from lmreport.blocks import Rows, Table, level_counts
from lmreport.data import Dataset
from lmreport.design import Frame, complete_rows, learn_design
from lmreport.errors import DataError, Mistakes, blame, listing, within
from lmreport.findings import Finding, by_share
from lmreport.formula import Node, names_in
from lmreport.formula.tree import Chain, Name
from lmreport.inference import (
    UnknownCoefficient,
    check_means,
    check_trend,
    hypothesis_contrasts,
    parse_request,
    parse_trend,
)
from lmreport.models import Problem, kind_of
from lmreport.pipeline.analysis.wide_rows import RowsByResponse
from lmreport.pipeline.planning.plan import Plan, roles_of


def _variables(plan: Plan, name: str) -> list[Node]:
    formula, roles = plan.formulas[name], roles_of(plan.spec.all_models[name])
    return [*formula.nodes, *map(Name, roles.values())]


def _weights(plan: Plan, name: str) -> tuple[Node, ...]:
    responses, column = plan.formulas[name].responses, plan.spec.all_models[name].weights
    return (*([Name(column)] if column else []), *([Chain(responses, ("+",))] if len(responses) == 2 else []))


def _needed(plan: Plan) -> dict[str, tuple[int, tuple[Node, ...]]]:
    """Each model gets a number and the variables that its rows must have. Equal variables have equal numbers."""
    needed: dict[str, tuple[int, tuple[Node, ...]]] = {}
    numbers: dict[tuple[Node, ...], int] = {}
    for name in plan.formulas:
        if name not in needed:
            sharing = plan.models_of_response[name] if plan.spec.data.missing == "shared" else [name]
            variables = tuple(dict.fromkeys(variable for other in sharing for variable in _variables(plan, other)))
            needed |= dict.fromkeys(sharing, (numbers.setdefault(variables, len(numbers)), variables))
    return needed


def make_problems(
    plan: Plan, rows: RowsByResponse, whole: bool = True
) -> tuple[dict[str, Problem], dict[str, list[Finding]]]:
    """This returns each model's problem, and the findings about its rows and levels.

    Hypotheses are checked only on the `whole` data, since a group of `by` may lack a level.
    """
    spec, mistakes, needed = plan.spec, Mistakes(), _needed(plan)
    frames: dict[object, Frame] = {}
    problems, findings = {}, {}
    for name, model in spec.all_models.items():
        with mistakes.gather(), within(*spec.key_of(name)), blame("formula"):
            (number, variables), weights = needed[name], _weights(plan, name)
            if (key := (number, weights)) not in frames:
                frames[key] = complete_rows(rows.reading(names_in(*variables)), variables, weights, spec.seed)
            dropped = _check_rows(plan, name, frames[key], rows.whole)
            design, found = learn_design(plan.formulas[name], model, frames[key])
            problems[name] = kind_of(design.formula, model).of(design, frames[key], model)
            findings[name] = dropped + found
            design = problems[name].design
            for hypothesis, equations in model.hypotheses.items() if whole else ():
                # A merged level, such as `ab+c`, has no name until the search has run.
                merged = getattr(model, "merge_levels", False) and re.search(r"`[^`]*\+[^`]*`", " ".join(equations))
                with within("hypotheses", hypothesis), suppress(UnknownCoefficient) if merged else nullcontext():
                    hypothesis_contrasts(design, equations)
            for i, asked in enumerate(model.means):
                with within("means", i):
                    check_means(design, parse_request(asked.of, design.formula), asked)
            for i, text in enumerate(model.trends):
                with blame("trends", i):
                    check_trend(design, parse_trend(text, design.formula))
    mistakes.raise_any()
    return problems, findings


def _first_gap(columns: Sequence[str], table: Table) -> list[int]:
    return [int(row) for name in columns for row in table.row[table[name].missing()][:1]]


def _check_rows(plan: Plan, name: str, frame: Frame, rows: Rows[Table]) -> list[Finding]:
    columns = sorted(frame.missing, key=lambda column: -frame.missing[column])
    if frame.incomplete and plan.spec.data.missing == "error":
        message = f"{listing(columns)} is missing in {frame.incomplete:,} of the rows that `{name}` needs"
        row = min(rows.reduce(partial(_first_gap, columns)), default=None)
        raise DataError(message, "`data.missing` is `error`: fill the gaps, or filter those rows out", row=row)
    if frame.n < 2:
        causes = [f"{frame.incomplete:,} lack a value of {listing(columns)}"] if frame.incomplete else []
        if frame.weightless:
            causes.append(f"{frame.weightless:,} have no weight")
        raise DataError(f"`{name}` has too few rows to fit: {frame.n}", ", and ".join(causes), cause=("few_rows", name))
    if not frame.incomplete:
        return []
    total = frame.n + frame.incomplete
    variant = "shared" if set(columns) - set(names_in(*_variables(plan, name))) else None
    finding = by_share(frame.incomplete, total)
    return [finding("rows_dropped", variant, rows=frame.incomplete, total=total, columns=columns)]


def group_sizes(dataset: Dataset, by: str) -> dict[str, int]:
    counts = {name: n for name, n in level_counts(dataset.rows, itemgetter(by), limits.GROUPS).items() if n}
    if not 0 < len(counts) <= limits.GROUPS:
        problem = f"is past the limit of {limits.GROUPS:,} groups" if counts else "is missing in every row"
        raise DataError(f"`{by}` {problem}", key=("by",))
    return counts


def check_size(name: str, problem: Problem) -> None:
    n, width = problem.n, problem.design.width
    if not problem.has_enough_rows:
        hint = "fit fewer terms, or search among them with a selection of `method: forward`"
        raise DataError(
            f"`{name}` has too few rows: {n:,} cannot estimate {width:,} coefficients and their errors",
            hint,
            cause=("few_rows", name),
        )
