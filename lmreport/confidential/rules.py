"""The keys of a spec that cannot be made confidential are refused."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from lmreport.data.preparation.recipe import Derived, Recipe, behind
from lmreport.errors import Key, Mistakes, SpecError
from lmreport.formula import Formula, Node, deparse, names_in, walk
from lmreport.formula.functions import bind
from lmreport.formula.learners import LEARNERS
from lmreport.formula.tree import Call, Chain, Constant, Learned, Name
from lmreport.saved import ScoringModel
from lmreport.spec import Spec

_SPELLING = ("I", "factor", "as.factor", "relevel", "ordered", "interaction", "paste", "paste0", "ifelse")


def _holds_extreme(call: Call) -> bool:
    """A call holds an extreme if it learns its column's smallest or largest value."""
    given = bind(call, LEARNERS[call.function], call.operands)
    match call.function:
        case "min" | "max":
            return True
        case "quantile":
            parts = list(walk(given["probs"])) if "probs" in given else [Constant(0.0)]
            return any(part in (Constant(0.0), Constant(1.0)) for part in parts)
        case "ns" | "bs":
            return "Boundary_knots" not in given
        case "cut":
            return isinstance(given["breaks"], Constant) or any(_extremes([given["breaks"]]))
    return False


def _extremes(nodes: Iterable[Node]) -> Iterator[Call]:
    parts = (part for node in nodes for part in walk(node))
    return (part for part in parts if isinstance(part, Call) and part.function in LEARNERS and _holds_extreme(part))


def _names_an_id(node: Node, column: str) -> bool:
    chains = (part for part in walk(node) if isinstance(part, Chain) and {*part.operators} <= {"==", "!=", "%in%"})
    pairs = (pair for chain in chains for pair in itertools.pairwise(chain.operands))
    return any(Name(column) in pair and not all(map(names_in, pair)) for pair in pairs)


def _spells(node: Node, ids: Collection[str]) -> bool:
    """An expression spells the ids if its values are the ids, or contain them."""
    if isinstance(node, Call) and node.function in _SPELLING:
        operands = node.operands[1:] if node.function == "ifelse" else node.operands
        return any(_spells(operand, ids) for operand in operands)
    return isinstance(node, Name) and node.name in ids


def _id_columns(id_column: str | None, steps: Sequence[Derived]) -> set[str]:
    """The id columns are the id's own, and those that `derive` copies from it."""
    ids = {id_column} if id_column else set()
    for step in steps:
        if _spells(step.node, ids):
            ids.add(step.name)
    return ids


def check_spec(spec: Spec, formulas: Mapping[str, Formula], expressions: Mapping[Key, Node]) -> None:
    mistakes, steps = Mistakes(), Recipe.of(spec.data).steps
    ids = _id_columns(spec.data.id, steps)

    def refuse(key: Key, what: str, hint: str) -> None:
        mistakes.add(SpecError(f"{what}, which `confidential` forbids", hint, key=key))

    if spec.report.rows:
        refuse(("report", "rows"), "`report.rows` writes each row's values", "remove `rows`")
    shown: dict[Key, tuple[str | None, ...]] = {
        ("by",): (spec.by,),
        ("data", "describe_by"): (spec.data.describe_by,),
        ("data", "describe"): spec.data.describe,
    }
    for key in (key for key, columns in shown.items() if not ids.isdisjoint(columns)):
        refuse(key, f"`{key[-1]}` would show the ids", "choose another column")
    for key in (key for key, node in expressions.items() if any(_names_an_id(node, one) for one in ids)):
        hint = "leave those rows out of the data itself, or mark them in a column of their own"
        refuse(key, "the report quotes the spec, and so would show the ids in this condition", hint)
    for name, formula in formulas.items():
        model, key = spec.all_models[name], spec.key_of(name)
        grouped = {*formula.columns} - {*formula.measured_columns}
        if isinstance(model.predict, str):
            hint = "write `save: true`, and score the file with `lmreport predict`"
            refuse((*key, "predict"), "the predictions for a file hold its rows", hint)
        elif named := [column for record in model.predict for column in record if column in ids]:
            refuse((*key, "predict"), "a prediction for an id shows that id's own effect", f"remove `{named[0]}`")
        elif named := [column for record in model.predict for column in record if column in grouped]:
            refuse((*key, "predict"), "a prediction for a group shows its effect", f"remove `{named[0]}`")
        for id_column in sorted(ids.intersection(formula.measured_columns)):
            hint = f"to allow for repeated rows, write `(1 | {id_column})`"
            refuse((*key, "formula"), f"`{id_column}` is the id, so the model would show the ids", hint)
        if model.save and formula.absorbed:
            hint = "remove `save`; or write the groups as random effects, such as `(1 | g)`"
            refuse((*key, "save"), "a saved model with absorbed effects holds each group's effect", hint)
        nodes = [*formula.nodes, *(step.node for step in behind(steps, formula.columns)[0])]
        for call in _extremes(nodes) if model.save else ():
            hint = "give round numbers, as in `Boundary.knots = c(0, 100)` or `cut(x, c(-Inf, 10, Inf))`"
            refuse((*key, "save"), f"the saved model would hold the extremes that `{deparse(call)}` learns", hint)
    trees = [*expressions.items(), *(((*spec.key_of(n), "formula"), t) for n, f in formulas.items() for t in f.nodes)]
    for key, call in ((key, call) for key, node in trees for call in _extremes([node])):
        if call.function == "cut" and "labels" not in bind(call, LEARNERS["cut"], call.operands):
            hint = "give it `labels`, or breaks such as `c(-Inf, 10, Inf)`"
            refuse(key, f"the levels of `{deparse(call)}` would show the extremes", hint)
    mistakes.raise_any()


def check_saved(model: ScoringModel) -> None:
    """Levels that an expression learned and that the model does not show may be rare, so saving them is refused."""
    variables = [variable for design in model.designs for variable in design.variables.values()]
    steps = behind(model.training.steps, model.needed)[0]
    nodes = [*(step.node for step in steps), *(variable.node for variable in variables)]
    factors = [variable.node for variable in variables if variable.is_factor]
    for part in (part for node in nodes for part in walk(node) if isinstance(part, Learned) and part not in factors):
        if not model.public_levels.issuperset(getattr(part.function, "levels", ())):
            message = f"the saved model would hold the levels that `{deparse(part)}` learns"
            hint = "declare the column's `levels` under `data.columns`, or write the factor in the formula itself"
            raise SpecError(f"{message}, which `confidential` forbids", hint, key=("save",))
