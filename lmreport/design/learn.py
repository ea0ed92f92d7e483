"""This module learns a design's levels, knots and centres from a model's rows, and refuses what cannot be fitted."""

from __future__ import annotations

from collections import Counter
from functools import partial

from lmreport import limits
from lmreport.blocks import Profile, Table
from lmreport.design.design import Design
from lmreport.design.frame import Frame
from lmreport.design.response import learn_response
from lmreport.design.two_part import TwoPartDesign
from lmreport.design.variables import Variable
from lmreport.errors import DataError, Mistakes, SpecError
from lmreport.findings import Finding, note
from lmreport.formula import Formula, Node, deparse, evaluate, freeze, names_in, quote
from lmreport.formula.tree import Name
from lmreport.spec import ModelSpec


def learn_design(formula: Formula, model: ModelSpec, frame: Frame) -> tuple[Design, list[Finding]]:
    mistakes = Mistakes()
    variables, findings = {}, []
    for label, node in formula.variables.items():
        with mistakes.gather():
            variables[label], found = learn_variable(label, freeze(node, frame.rows), frame)
            findings += found
    with mistakes.gather():
        response = learn_response(formula, model, frame)
    mistakes.raise_any()
    offsets = tuple(freeze(node, frame.rows) for node in formula.offsets)
    for node in offsets:
        if (column := evaluate(node, frame.probe)).kind == "factor" or column.values.ndim > 1:
            raise DataError(f"the offset `{deparse(node)}` must be one column of numbers", span=node.span)
    kind = TwoPartDesign if formula.zeros else Design
    design = kind(formula, response, variables, offsets, frame.probe, model.clusters)
    if design.width > limits.DESIGN_COLUMNS:
        message = f"the formula gives {design.width:,} coefficients, past the limit of {limits.DESIGN_COLUMNS:,}"
        raise SpecError(message, "leave out interactions, or absorb large factors after a bar, as in `y ~ x | firm`")
    if twice := [name for name, count in Counter(design.names).items() if count > 1]:
        raise SpecError(f"two coefficients would both be named `{twice[0]}`", "rename a column under `data.derive`")
    return design, findings


def _factor_profile(node: Node, table: Table) -> Profile:
    return Profile.of(evaluate(node, table))


def learn_variable(label: str, node: Node, frame: Frame) -> tuple[Variable, list[Finding]]:
    column = evaluate(node, frame.probe)
    if column.kind in ("number", "date"):
        width = column.values.shape[1] if column.values.ndim > 1 else 1
        return Variable(label, node, width), []
    profile = frame.profiles[node.name] if isinstance(node, Name) else frame.rows.reduce(partial(_factor_profile, node))
    count = len(profile.counts)
    if count == frame.n > 2:
        hint = "if it labels the rows, name it as `data.id`; otherwise leave it out of the formula"
        message = f"`{label}` has a different value in every row, so it cannot be a predictor"
        raise DataError(message, hint, span=node.span)
    if count > limits.LEVELS:
        absorbed = "^".join(map(quote, names_in(node)))
        hint = f"to adjust for it, absorb it after a bar, as in `y ~ x | {absorbed}`; or group its levels"
        raise DataError(f"`{label}` is past the limit of {limits.LEVELS:,} levels", hint, span=node.span)
    if count < 2:
        message = f"`{label}` is `{profile.levels[0]}` in all {frame.n:,} usable rows, so it has nothing to compare"
        raise DataError(
            message, "remove it from the formula, or keep more rows", span=node.span, cause=("constant", label)
        )
    empty = [level for level in profile.declared if level not in profile.counts]
    findings = [note("empty_level", variable=label, levels=empty, reference=profile.levels[0])] if empty else []
    counts = tuple(profile.counts[level] for level in profile.levels)
    return Variable(label, node, levels=profile.levels, counts=counts), findings
