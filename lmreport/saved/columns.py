"""A saved model records how its columns are typed and derived. Only those behind its predictions are kept."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from lmreport.blocks import Kind
from lmreport.data.new_rows import Training
from lmreport.data.preparation.recipe import UNDECLARED, Derived, behind
from lmreport.saved.expressions import read_expression, write_expression
from lmreport.saved.values import Json, known, texts
from lmreport.spec import ColumnSpec, DataSpec

KINDS = {kind: kind for kind in get_args(Kind)}


def _write_declared(declared: ColumnSpec) -> Json:
    return {
        "type": declared.type,
        "levels": declared.level_names or None,
        "codes": list(declared.labels.items()) or None,
        "reference": declared.reference,
        "format": declared.format,
    }


def _read_declared(stored: Json) -> ColumnSpec:
    levels = dict(stored["codes"]) if stored["codes"] else stored["levels"]
    return ColumnSpec(type=stored["type"], levels=levels, reference=stored["reference"], format=stored["format"])


def write_training(training: Training, used: Sequence[str]) -> Json:
    spec, (steps, inputs) = training.spec, behind(training.steps, used)
    columns = [
        {
            "name": name,
            "declared": _write_declared(spec.columns.get(name, UNDECLARED)),
            "read_as": training.inputs.get(name),
            "read_levels": training.input_orders.get(name),
            "utc_offset": training.offsets.get(name),
            "type": training.kinds.get(name),
            "levels": training.orders.get(name),
        }
        for name in sorted({*inputs, *(step.name for step in steps)})
    ]
    derive = [{"name": step.name, "expression": write_expression(step.node)} for step in steps]
    return {"na": spec.na, "decimal": spec.decimal, "all_rows": spec.all_rows, "columns": columns, "derive": derive}


def read_training(stored: Json) -> Training:
    columns = {str(column["name"]): column for column in stored["columns"]}
    declared = {name: _read_declared(column["declared"]) for name, column in columns.items()}
    steps = (Derived(s["name"], read_expression(s["expression"]), declared[s["name"]]) for s in stored["derive"])

    def each(key: str) -> Json:
        return {name: column[key] for name, column in columns.items() if column[key] is not None}

    return Training(
        spec=DataSpec(na=stored["na"], decimal=stored["decimal"], all_rows=stored["all_rows"], columns=declared),
        folder=Path(),
        names=tuple(columns),
        inputs={name: known(KINDS, kind, "type") for name, kind in each("read_as").items()},
        kinds={name: known(KINDS, kind, "type") for name, kind in each("type").items()},
        steps=tuple(steps),
        input_orders={name: texts(levels) for name, levels in each("read_levels").items()},
        orders={name: texts(levels) for name, levels in each("levels").items()},
        offsets={name: int(minutes) for name, minutes in each("utc_offset").items()},
    )
