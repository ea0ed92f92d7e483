"""What tests share: tables and fits made from arrays, and runs made from dicts."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.blocks import Column, Local, Rows, Table
from lmreport.blocks.store import Held, load
from lmreport.design import complete_rows, learn_design
from lmreport.formula import parse_formula
from lmreport.formula.tree import Name
from lmreport.formula.zeros import with_zero_part
from lmreport.models import kind_of
from lmreport.spec import ModelSpec

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "tests" / "reference"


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
    extra = [name for name in (model.weights, *model.clusters, getattr(model, "group", None)) if name]
    formula = parse_formula(model.formula, [name for name in data if name not in extra])
    formula = with_zero_part(formula, model.zeros.formula) if model.zeros else formula
    variables = [*formula.nodes, *map(Name, extra)]
    frame = complete_rows(rows, variables, [Name(model.weights)] if model.weights else [], seed=1)
    return kind_of(formula, model).of(learn_design(formula, model, frame)[0], frame, model)


class Pickling(Local):
    """Sends every function, item and result through pickle, as a cluster would."""

    def map(self, f, items):
        return (copy_of(copy_of(f)(copy_of(item))) for item in items)

    def keep(self, parts, spill):
        return [Held(block) for block in self.map(load, parts)]


def copy_of(value):
    return pickle.loads(pickle.dumps(value))


def reference_table(number=0):
    return pd.read_csv(REFERENCE / f"table-{number}.csv")


def run(table, models, /, **keys):
    """`models` is a map of models, or the one model `m`."""
    single = isinstance(models, str) or "formula" in models
    return lmreport.run({"models": {"m": models} if single else models, **keys}, data=pd.DataFrame(table), jobs=1)


def codes(results, severity=None):
    return {finding.code for finding in results.findings if severity in (None, finding.severity)}


def leaves(value, path=""):
    """Every number and text of some JSON, by its path."""
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, item in items for name, leaf in leaves(item, f"{path}/{key}").items()}


def approximately(value):
    """The leaves of some JSON, with numbers equal to any within rounding and convergence."""
    found = leaves(value).items()
    return {path: pytest.approx(leaf, rel=1e-6, abs=1e-9) if isinstance(leaf, float) else leaf for path, leaf in found}
