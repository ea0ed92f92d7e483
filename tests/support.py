"""Fits made straight from arrays, for tests of the packages below the pipeline."""

import numpy as np

from lmreport.blocks import Column, Rows, Table
from lmreport.design import complete_rows, learn_design
from lmreport.engine import Problem
from lmreport.formula import parse_formula
from lmreport.formula.tree import Name
from lmreport.spec import ModelSpec


def table_of(data):
    def column(values):
        values = np.asarray(values)
        if values.dtype.kind in "OUT":
            return Column.of_text(value if isinstance(value, str) else None for value in values.tolist())
        return Column("logical" if values.dtype == bool else "number", values.astype(float))

    columns = {name: column(data[name]) for name in data}
    return Table(columns, np.arange(1, len(next(iter(columns.values()))) + 1))


def problem_of(data, model, block_rows=None, runner=None):
    """`model` is a formula, or a ModelSpec or SelectionSpec."""
    model = ModelSpec(formula=model) if isinstance(model, str) else model
    table = table_of(data)
    size = block_rows or len(table)
    rows = Rows.of([table.take(slice(i, i + size)) for i in range(0, len(table), size)], runner)
    extra = [name for name in (model.weights, model.cluster, getattr(model, "group", None)) if name]
    formula = parse_formula(model.formula, [name for name in data if name not in extra])
    variables = [*formula.responses, *formula.variables.values(), *formula.offsets, *map(Name, extra)]
    frame = complete_rows(rows, variables, [Name(model.weights)] if model.weights else [], seed=1)
    return Problem.of(learn_design(formula, model, frame)[0], frame, model)
