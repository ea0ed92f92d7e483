"""A plan is a spec checked against its data's columns. Every mistake that can be seen by then is reported at once."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from lmreport.blocks import Runner
from lmreport.data import Dataset, DataSource, open_data
from lmreport.errors import Key, LmreportError, Mistakes, SpecError, blame, suggest, within
from lmreport.formula import Formula, Node, check_functions, names_in, parse, parse_formula, parse_hypothesis, walk
from lmreport.formula.terms import sides_of
from lmreport.formula.tree import Name
from lmreport.formula.zeros import with_zero_part
from lmreport.inference import parse_request, parse_trend
from lmreport.inference.focus import columns_named, margin_column
from lmreport.pipeline.planning.many_responses import ExpandedSpec, expand_responses
from lmreport.pipeline.planning.spec_rules import check_files, check_model, check_names, check_primary
from lmreport.spec import ModelSpec, SelectionSpec, Source, Spec, load_spec

if TYPE_CHECKING:
    from lmreport.pipeline.checks import Condition

SpecInput = str | os.PathLike[str] | Mapping[str, Any]
Mention = tuple[Key, Name]  # a column's name, and where the spec has it


@dataclass(frozen=True, eq=False)
class Plan:
    spec: ExpandedSpec
    source: Source
    formulas: Mapping[str, Formula]
    conditions: tuple[Condition, ...]
    vocabulary: frozenset[str] = frozenset()  # in a confidential run, the only words that an error may quote

    @cached_property
    def models_of_response(self) -> dict[str, list[str]]:
        """Each model maps to the names of all those whose response is made of the same columns, its own among them."""
        columns = {name: names_in(formula.responses[0]) for name, formula in self.formulas.items()}
        models: dict[tuple[str, ...], list[str]] = {}
        for name, own in columns.items():
            models.setdefault(own, []).append(name)
        return {name: models[own] for name, own in columns.items()}

    @property
    def described(self) -> tuple[str, ...]:
        """The described columns are those that fits read, responses first, and then those only described or checked."""
        responses = names_in(*(formula.response for formula in self.formulas.values()))
        weights = [model.weights for model in self.spec.all_models.values() if model.weights]
        checked = [name for condition in self.conditions for name in condition.columns]
        modelled = [name for formula in self.formulas.values() for name in formula.measured_columns]
        return tuple(dict.fromkeys([*responses, *modelled, *weights, *self.spec.data.describe, *checked]))

    def load(self, data: DataSource) -> Dataset:
        spec = self.spec
        wanted = [name for name in (*self.described, spec.data.describe_by) if name is not None]
        roles = [name for model in spec.all_models.values() for name in roles_of(model).values()]
        roles += [name for formula in self.formulas.values() for name in formula.columns]
        # Labels stay as typed: as numbers, 1.1 and 1.10 would be one cluster, and so would long codes.
        measured = set(wanted)
        labels = [name for name in dict.fromkeys((spec.data.id, spec.by, *roles)) if name and name not in measured]
        # A search draws its groups in the order of their labels' keys, which must not depend on the file's format.
        groups = [] if spec.selections else [name for name in labels if name not in (spec.data.id, spec.by)]
        with self.locating():
            trees = [node for formula in self.formulas.values() for node in formula.nodes]
            return data.load([*wanted, *labels], spec.seed, as_text=labels, trees=trees, groups=groups)

    @contextmanager
    def locating(self, dataset: Dataset | None = None) -> Iterator[None]:
        """Each mistake that is raised inside gets its file and line."""
        with _restricting(self.spec, self.vocabulary):
            try:
                yield
            except LmreportError as error:
                placed = (
                    replace(m, place=m.place or dataset.place(m.row)) if m.row and dataset else m
                    for m in error.mistakes
                )
                # A selection copies its model's formula, and so its mistakes.
                error.mistakes = tuple({str(mistake): mistake for mistake in map(self.source.locate, placed)}.values())
                raise


def _restricting(spec: Spec, vocabulary: frozenset[str] = frozenset()) -> AbstractContextManager[None]:
    if not spec.confidential:
        return nullcontext()
    from lmreport.confidential.errors import restricting

    return restricting(vocabulary)


def roles_of(model: ModelSpec) -> dict[Key, str]:
    """This returns the columns that a model uses outside its formula, by their keys."""
    roles: dict[Key, str | None] = {("weights",): model.weights}
    for i, name in enumerate(model.clusters):
        roles[("std_errors", "cluster", i) if len(model.clusters) > 1 else ("std_errors", "cluster")] = name
    if isinstance(model, SelectionSpec) and model.group not in model.clusters:
        roles["resample", "group"] = model.group
    return {key: name for key, name in roles.items() if name is not None}


def make_plan(given: SpecInput, settings: Sequence[str], frame: Any, runner: Runner) -> tuple[Plan, DataSource]:
    declared, source, wrong_keys = load_spec(given, settings)
    mistakes, data = Mistakes(), None
    conditions: tuple[Condition, ...] = ()
    if wrong_keys:
        mistakes.add(SpecError.of(wrong_keys))
    spec = expand_responses(declared, mistakes)
    check_names(declared, spec.members, mistakes)
    check_files(spec, source, mistakes)
    expressions = _expressions(spec, mistakes)
    formulas = _formulas(spec, expressions, (), mistakes)
    with _restricting(spec), mistakes.gather():
        mentioned = [name.name for _, name in _mentions(spec, expressions, formulas)]
        data = open_data(spec.data, source, list(dict.fromkeys([*mentioned, *spec.data.derive])), runner, frame)
    with mistakes.gather():
        check_primary(spec, formulas)
    if data is not None:
        formulas = _formulas(spec, expressions, data.names, mistakes)
        _check_columns(spec, _mentions(spec, expressions, formulas), data.names, mistakes)
        # A model with a wrong key is not what was meant, so its other keys cannot be judged.
        broken = {mistake.key[:2] for mistake in wrong_keys if mistake.key}
        for name, formula in formulas.items():
            if spec.key_of(name) not in broken:
                _check_requests(spec, name, formula, mistakes)
        if spec.checks:  # they need the shape of the results, which `validate` is quicker without
            from lmreport.pipeline.checks import parse_checks

            with mistakes.gather():
                conditions = parse_checks(spec, formulas, data.names)
    plan = Plan(spec, source, formulas, conditions)
    with plan.locating():
        mistakes.raise_any()
    assert data is not None
    if spec.confidential:
        from lmreport.confidential.errors import vocabulary
        from lmreport.confidential.rules import check_spec

        with plan.locating():
            check_spec(spec, formulas, expressions)
        plan = replace(plan, vocabulary=vocabulary([source.content, *formulas, *formulas.values(), *data.names]))
    return plan, data


def _expressions(spec: Spec, mistakes: Mistakes) -> dict[Key, Node]:
    data = spec.data
    texts: dict[Key, str | None] = {("data", "derive", name): text for name, text in data.derive.items()}
    texts |= {**data.filters, ("data", "holdout"): data.holdout}
    nodes = {}
    for key, text in texts.items():
        with mistakes.gather(*key):
            if text is not None:
                nodes[key] = parse(text)
                check_functions(nodes[key], simulation=data.simulate is not None and key[1] == "derive")
    return nodes


def _dot_columns(spec: Spec, model: ModelSpec, expressions: Mapping[Key, Node], columns: Sequence[str]) -> list[str]:
    """This returns the columns that `.` stands for. No response of the formula is among them."""
    left_out = set(names_in(sides_of(model.formula)[0]))
    # A response derived from one column is that column in another guise.
    for derived in reversed(spec.data.derive):
        if derived in left_out and (node := expressions.get(("data", "derive", derived))):
            left_out |= set(names_in(node) if len(names_in(node)) == 1 else ())
    for derived in spec.data.derive:
        if (node := expressions.get(("data", "derive", derived))) and left_out & set(names_in(node)):
            left_out.add(derived)
    left_out |= {*roles_of(model).values(), *filter(None, (spec.data.id, spec.by))}
    return [column for column in dict.fromkeys([*columns, *spec.data.derive]) if column not in left_out]


def _formulas(
    spec: ExpandedSpec, expressions: Mapping[Key, Node], columns: Sequence[str], mistakes: Mistakes
) -> dict[str, Formula]:
    formulas = {}
    dots: dict[Key, list[str]] = {}
    for name, model in spec.all_models.items():
        key, member = spec.key_of(name), spec.members.get(name)
        if name in spec.unreadable or (not model.formula and mistakes.errors):
            continue  # what is wrong with it has been said
        with mistakes.gather(*key, "formula"):
            if key not in dots:
                has_dot = "." in names_in(sides_of(model.formula)[1])
                dots[key] = _dot_columns(spec, model, expressions, columns) if has_dot else []
            formula = parse_formula(model.formula, dots[key], member and member.response)
            with blame(*key, "zeros", model.zeros.kind if model.zeros else ""):
                formulas[name] = with_zero_part(formula, model.zeros.formula) if model.zeros else formula
    return formulas


def _mentions(spec: Spec, expressions: Mapping[Key, Node], formulas: Mapping[str, Formula]) -> list[Mention]:
    nodes = list(expressions.items())
    named: dict[Key, str | None] = {("by",): spec.by, ("data", "id"): spec.data.id}
    named[("data", "describe_by")] = spec.data.describe_by
    named |= {("data", "describe", i): name for i, name in enumerate(spec.data.describe)}
    named |= {("data", "columns", name): name for name in spec.data.columns}
    for name, f in formulas.items():
        zeros = spec.all_models[name].zeros
        own = {node for node in f.zeros.variables.values() if node.span} if f.zeros else set()
        nodes += [((*spec.key_of(name), "formula"), n) for n in (*f.nodes, *f.removed) if n.span or n not in own]
        nodes += [((*spec.key_of(name), "zeros", zeros.kind), n) for n in sorted(own, key=repr) if zeros]
        named |= {(*spec.key_of(name), *key): column for key, column in roles_of(spec.all_models[name]).items()}
    found = [(key, part) for key, node in nodes for part in walk(node) if isinstance(part, Name)]
    return found + [(key, Name(name)) for key, name in named.items() if name is not None]


def _check_columns(spec: Spec, mentions: list[Mention], columns: Sequence[str], mistakes: Mistakes) -> None:
    order = {name: i for i, name in enumerate(spec.data.derive)}
    own = set(columns)
    for key, name in mentions:
        position = order[str(key[2])] if key[:2] == ("data", "derive") else len(order)
        if name.name in own or order.get(name.name, position) < position or len(mistakes.errors) > 50:
            continue
        message, hint = f"the data has no column `{name.name}`", suggest(name.name, [*columns, *order], "columns")
        if name.name in order:
            message, hint = f"`{name.name}` is used before it is derived", "move its line up"
        elif name.name == "null":
            hint = "to take a key away, leave it empty or write `~`"
        elif name.name == "n" and spec.data.simulate:
            hint = "write the number of rows"
        mistakes.add(SpecError(message, hint, key=key, span=name.span))


def _check_requests(spec: Spec, name: str, formula: Formula, mistakes: Mistakes) -> None:
    model, key = spec.all_models[name], spec.key_of(name)
    with mistakes.gather(), within(*key):
        check_model(model, formula)
    if isinstance(model, SelectionSpec):
        from lmreport.selection import check_selection

        with mistakes.gather(), within(*key):
            check_selection(model, formula)
    if spec.by in formula.columns:
        message = f"`{spec.by}` is the same within each group of `by`, so it cannot be in a formula"
        mistakes.add(SpecError(message, key=(*key, "formula")))
    for i, asked in enumerate(model.means):
        with mistakes.gather(*key, "means", i):
            parse_request(asked.of, formula)
    for i, text in enumerate(model.trends):
        with mistakes.gather(*key, "trends", i):
            parse_trend(text, formula)
    for request, check in (("focus", columns_named), ("margins", margin_column)):
        for i, text in enumerate(getattr(model, request)):
            with mistakes.gather(*key, request, i):
                check(text, formula)
    for hypothesis, equations in model.hypotheses.items():
        for i, equation in enumerate(equations):
            with mistakes.gather(*key, "hypotheses", hypothesis, i):
                parse_hypothesis(equation)
