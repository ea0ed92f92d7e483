"""Checks are conditions on results.json. A path that could never exist is a mistake; a value that is missing fails."""

from __future__ import annotations

import dataclasses
import types
import typing
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from lmreport.blocks import Column, Table
from lmreport.design import INTERCEPT, Design
from lmreport.errors import DataError, Mistakes, Span, SpecError, amending, suggest
from lmreport.findings import FINDING_OF_TEST
from lmreport.formula import Formula, Node, check_functions, evaluate, parse, quote
from lmreport.formula.tree import Call, Name, Path, rewrite
from lmreport.inference import means_by_name, request_name
from lmreport.models import RESIDUALS
from lmreport.pipeline.planning.many_responses import ExpandedSpec
from lmreport.results import Check, Results
from lmreport.spec import Spec

Steps = tuple[str | int, ...]
_EXAMPLES: dict[Any, Any] = {float: 0.5, int: 2, bool: True, str: "text"}
_BY_TERM = ("coefficients", "crude", "averaged", "anova", "vif", "stability", "spread", "sensitivity")


@dataclass(frozen=True, eq=False)
class Condition:
    text: str
    node: Node  # with each path as a name
    paths: Mapping[str, Steps]
    position: int  # in the spec's list
    response: str | None = None  # for which it runs, if it names a model of many

    @property
    def name(self) -> str:
        return f"{self.text} [{self.response}]" if self.response else self.text

    @property
    def uses_baseline(self) -> bool:
        return any(steps[0] == "baseline" for steps in self.paths.values())

    @property
    def columns(self) -> list[str]:
        """These are the columns whose summaries the condition reads."""
        named = (steps[2] for steps in self.paths.values() if steps[:2] == ("data", "columns"))
        return [name for name in named if isinstance(name, str) and name != "length"]

    @property
    def coefficients(self) -> dict[str, Steps]:
        """These are the paths that pick a coefficient or a term of this run by its name, each cut after that name."""
        return {
            path: steps[: i + 1]
            for path, steps in self.paths.items()
            for i in range(3, len(steps))
            if steps[0] in ("models", "selections") and steps[i - 1] in _BY_TERM
            if isinstance(steps[i], str) and steps[i] != "length"
        }

    def span_of(self, path: str) -> Span:
        return (start := self.text.index(path)), start + len(path)

    def holds(self, values: Mapping[str, Any]) -> Column:
        return evaluate(self.node, Table({name: _column(value) for name, value in values.items()}, np.ones(1, int)))


def _without_baseline(steps: Steps) -> Steps:
    return steps[1:] if steps[0] == "baseline" else steps


def _column(value: Any) -> Column:
    items = value if isinstance(value, list) else [value]
    if all(isinstance(item, str) for item in items):
        return Column.of_text(items)
    return Column("logical" if isinstance(items[0], bool) else "number", np.array(items, float))


def _condition(text: str, position: int) -> Condition:
    paths: dict[str, Steps] = {}

    def named(node: Node) -> Node:
        if isinstance(node, Call) and node.function in ("min", "max") and len(node.operands) > 1:
            return replace(node, operands=(replace(node, function="c"),), keywords=("",))
        if not (isinstance(node, Name | Path) and node.span):
            return node
        paths[name := text[slice(*node.span)]] = node.steps if isinstance(node, Path) else (*node.name.split("."),)
        return Name(name, span=node.span)

    node = rewrite(parse(text), named)
    check_functions(node)
    return Condition(text, node, paths, position)


def _for_each_response(condition: Condition, spec: ExpandedSpec) -> list[Condition]:
    """A condition that names a model of many responses, or a comparison of such models, runs for each response."""
    many: dict[str, Mapping[str, str]] = {}
    for path, steps in condition.paths.items():
        section, name = (*_without_baseline(steps), "", "")[:2]
        known = spec.comparisons_of if section == "comparisons" else spec.responses_of
        if section in ("models", "selections", "comparisons") and name in known:
            many[path] = known[str(name)]
    conditions = []
    for label in dict.fromkeys(label for names in many.values() for label in names):
        paths = dict(condition.paths)
        for path, names in many.items():
            at = 1 + (paths[path][0] == "baseline")
            if label not in names:
                hint = 'name one response of each, as in `models["model/response"]`'
                raise SpecError(f"`{paths[path][at]}` has no response `{label}`", hint)
            paths[path] = (*paths[path][:at], names[label], *paths[path][at + 1 :])
        conditions.append(replace(condition, paths=paths, response=label))
    return conditions or [condition]


def parse_checks(spec: ExpandedSpec, formulas: Mapping[str, Formula], columns: Sequence[str]) -> tuple[Condition, ...]:
    labels = {INTERCEPT, RESIDUALS, *map(quote, columns), *(label for f in formulas.values() for label in f.variables)}
    mistakes, conditions = Mistakes(), []
    for i, text in enumerate(spec.checks):
        with mistakes.gather("checks", i):
            conditions += (own := _for_each_response(_condition(text, i), spec))
            condition = own[0]  # the others differ only in the response
            examples = {}
            for name, steps in condition.paths.items():
                with amending(partial(replace, span=condition.span_of(name))):
                    examples[name] = _example(Results, _without_baseline(steps))
                    _check_names(steps, spec, labels, [*columns, *spec.data.derive])
            if not _is_condition(condition, examples):
                raise SpecError("a check must be true or false", "compare a value, as in `models.m.fit.n > 100`")
    mistakes.raise_any()
    return tuple(conditions)


def _is_condition(condition: Condition, examples: Mapping[str, Any]) -> bool:
    try:
        return bool(examples) and condition.holds(examples).kind == "logical"
    except DataError:  # the example values happen to divide by zero
        return True


def _example(kind: Any, steps: Steps) -> Any:
    """The example is a value of the type that the path leads to."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union, typing.Literal):
        return _example(str if origin is typing.Literal else arguments[0], steps)
    if not steps:
        if kind in _EXAMPLES or kind is Any or (origin is tuple and arguments[0] is str):
            return _EXAMPLES.get(kind, ["text"] if origin else 0.5)
        fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
        hint = suggest("", fields, "keys") if fields else 'pick one by its name, as in `coefficients["x"].estimate`'
        raise SpecError("this path stops before it reaches a value", hint)
    if origin is tuple and steps[0] == "length":
        return _example(int, steps[1:])
    if origin is not None:
        return _example(arguments[0 if origin is tuple else 1], steps[1:])
    hints = typing.get_type_hints(kind) if dataclasses.is_dataclass(kind) else {}
    if steps[0] not in hints:
        raise SpecError(f"the results have no key `{steps[0]}` there", suggest(str(steps[0]), hints, "keys"))
    return _example(hints[str(steps[0])], steps[1:])


def _check_names(steps: Steps, spec: Spec, labels: Collection[str], columns: Collection[str]) -> None:
    """A name that the spec rules out is refused. A baseline may come from another spec, so its names are free."""
    if steps[0] in ("groups", "checks", "passed"):
        raise SpecError(f"a check cannot use `{steps[0]}`", "with `by`, each check runs within each group")
    if 0 in steps:
        raise SpecError("positions count from 1, as in R")
    model = spec.all_models.get(str(steps[1])) if len(steps) > 1 else None
    known: dict[Steps, Collection[str]] = {
        ("models",): spec.all_models,
        ("selections",): spec.selections,
        ("data", "columns"): columns,
        ("models", *steps[1:2], "means"): means_by_name(model) if model else (),
        ("models", *steps[1:2], "trends"): [request_name(text) for text in model.trends] if model else (),
        ("models", *steps[1:2], "hypotheses"): model.hypotheses if model else (),
        ("models", *steps[1:2], "diagnostics", "tests"): FINDING_OF_TEST,
    }
    if spec.comparisons is not None:
        known[("comparisons",)] = [comparison.title for comparison in spec.comparisons]
    for i, step in enumerate(steps):
        if not i or not isinstance(step, str) or step == "length" or steps[0] == "baseline":
            continue
        names = known.get(steps[:i], labels)
        unknown_term = steps[i - 1] in _BY_TERM and not step.startswith(tuple(labels))
        if step not in names if steps[:i] in known else unknown_term:
            raise SpecError(f"`{steps[i - 1]}` can never hold `{step}`", suggest(step, sorted(names), "names"))


def check_coefficients(
    conditions: Sequence[Condition], spec: Spec, problems: Mapping[str, Any], baseline: Mapping[str, Any] | None
) -> None:
    """A name that the model's design lacks is refused.

    A level that the spec declares, or that the baseline had, is only absent from this run, so its check fails instead.
    """
    mistakes = Mistakes()
    earlier = [baseline, *baseline["groups"].values()] if baseline else []
    for condition in conditions:
        for path, steps in condition.coefficients.items():
            model, table, name = str(steps[1]), steps[-2], str(steps[-1])
            if model not in problems or any(_look_up(results, steps) for results in earlier):
                continue
            design, known = problems[model].design, list(problems[model].design.listed_names)
            if table not in ("coefficients", "crude"):
                known += design.term_of
            if name in known or name.startswith(RESIDUALS) or _may_appear(name, model, design, spec):
                continue
            message, hint = f"`{model}` has no `{name}` in `{table}`", suggest(name, known, "names")
            mistakes.add(SpecError(message, hint, key=("checks", condition.position), span=condition.span_of(path)))
    mistakes.raise_any()


def _may_appear(name: str, model: str, design: Design, spec: Spec) -> bool:
    """This returns whether other rows, or a selection's coding of the factors, could give a coefficient this name."""
    selection = spec.selections.get(model)
    if selection and selection.merge_levels and "+" in name:
        return True
    levels = {quote(column) + level for column, declared in spec.data.columns.items() for level in declared.level_names}
    levels -= {label + variable.levels[0] for label, variable in design.variables.items() if variable.is_factor}
    if selection:
        levels |= {label + level for label, variable in design.variables.items() for level in variable.levels or ()}
    parts, fitted = set(name.split(":")), {part for known in design.names for part in known.split(":")}
    return parts <= fitted | levels and bool(parts & levels)


def _look_up(node: Any, steps: Steps) -> Any:
    for step in steps:
        if not isinstance(node, list):
            node = node.get(str(step)) if isinstance(node, dict) else None
        elif isinstance(step, int):
            node = node[step - 1] if 0 < step <= len(node) else None
        else:
            named = (r for r in node if isinstance(r, dict) and r.get("name", r.get("code")) == step)
            node = next(named, len(node) if step == "length" else None)
    return node


def run_checks(
    conditions: Sequence[Condition], results: Mapping[str, Any], baseline: Mapping[str, Any] | None
) -> tuple[Check, ...]:
    checks = []
    for condition in conditions:
        values = {name: _look_up({**results, "baseline": baseline}, steps) for name, steps in condition.paths.items()}
        try:
            passed = None not in values.values() and bool(condition.holds(values).values[0] == 1)
        except (DataError, SpecError):
            passed = False
        shown = {name: ", ".join(map(str, v)) if isinstance(v, list) else v for name, v in values.items()}
        checks.append(Check(condition.name, None if condition.uses_baseline and baseline is None else passed, shown))
    return tuple(checks)
