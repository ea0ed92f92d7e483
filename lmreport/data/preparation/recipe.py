"""This module applies `derive`, `filter` and `holdout` as functions of one block."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lmreport.blocks import Array, Column, Rows, Table, number_text
from lmreport.data.typing.cells import fold
from lmreport.data.typing.declared import conform, with_declared_levels
from lmreport.errors import DataError, Key, Mistakes, SpecError, blame
from lmreport.formula import Node, evaluate, freeze, names_in, parse, walk
from lmreport.formula.functions import FUNCTIONS, Functions
from lmreport.formula.learners import LEARNERS
from lmreport.formula.tree import Call, Chain, Constant, Name
from lmreport.spec import ColumnSpec, DataSpec

UNDECLARED = ColumnSpec.model_construct()
_HOLDOUT = ("data", "holdout")


@dataclass(frozen=True)
class Derived:
    name: str
    node: Node
    declared: ColumnSpec

    def __call__(self, table: Table, functions: Functions = FUNCTIONS) -> Table:
        with blame("data", "derive", self.name):
            column = evaluate(self.node, table, functions)
            if column.values.ndim > 1:
                hint = "write `poly()`, `ns()` and `bs()` in a model's formula"
                raise SpecError(f"`{self.name}` would be several columns", hint)
            return table.assign({self.name: conform(self.name, self.declared, column, table.row)})


def behind(
    steps: Sequence[Derived], names: Iterable[str], given: Collection[str] = ()
) -> tuple[list[Derived], set[str]]:
    """This returns the steps that make these columns, in order, and the columns that they start from."""
    inputs, used = set(names), []
    for step in reversed(steps):
        if step.name in inputs and step.name not in given:
            inputs.remove(step.name)
            inputs.update(names_in(step.node))
            used.append(step)
    return used[::-1], inputs


def derive(steps: Sequence[Derived], table: Table) -> Table:
    for step in steps:
        table = step(table)
    return table


def _needs_learning(node: Node) -> bool:
    return any(isinstance(part, Call) and part.function in LEARNERS for part in walk(node))


def _conjuncts(node: Node) -> tuple[Node, ...]:
    return node.operands if isinstance(node, Chain) and set(node.operators) == {"&"} else (node,)


@dataclass(frozen=True)
class Filter:
    """A filter is one step of `data.filter`."""

    key: Key
    conditions: tuple[Node, ...]  # its parts, all of which must hold


class Prepared(NamedTuple):
    table: Table  # the rows that the filter keeps, with their derived columns
    held_out: Array  # which of them are held out
    removed: tuple[int, ...]  # by each step of the filter


@dataclass(frozen=True)
class Recipe:
    """Rows are filtered first and derived after, so an expression need only be defined in the rows that are kept."""

    steps: tuple[Derived, ...] = ()
    filters: tuple[Filter, ...] = ()
    holdout: Node | None = None
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # declared for columns of the file

    @staticmethod
    def of(spec: DataSpec) -> Recipe:
        steps = []
        for name, text in spec.derive.items():
            with blame("data", "derive", name):
                steps.append(Derived(name, parse(text), spec.columns.get(name, UNDECLARED)))
        filters = []
        for key, text in spec.filters.items():
            with blame(*key):
                filters.append(Filter(key, _conjuncts(parse(text))))
        with blame("data", "holdout"):
            return Recipe(tuple(steps), tuple(filters), None if spec.holdout is None else parse(spec.holdout))

    @property
    def conditions(self) -> tuple[Node, ...]:
        return tuple(condition for step in self.filters for condition in step.conditions)

    @property
    def tests(self) -> tuple[Node, ...]:
        return (*self.conditions, *([self.holdout] if self.holdout else []))

    def __call__(self, table: Table) -> Prepared:
        table, removed = self._kept(table)
        return Prepared(derive(self.steps, table), self._held_out(table), removed)

    def _kept(self, table: Table) -> tuple[Table, tuple[int, ...]]:
        """This returns the rows that pass every step of the filter, and how many each step removed from those left."""
        table, removed = with_declared_levels(self.levels, table), []
        for step in self.filters:
            before, table = len(table), self._passing(step, table)
            removed.append(before - len(table))
            table = with_declared_levels(self.levels, table)  # forgets the undeclared levels that the step removed
        return table, tuple(removed)

    def _passing(self, step: Filter, table: Table) -> Table:
        """This returns the rows that pass one step.

        In `x > 0 & log(x) < 3`, a part that is undefined somewhere waits until the others have removed rows.
        """
        waiting = step.conditions
        while waiting:
            mask, failed = np.ones(len(table), bool), {}
            for position, condition in enumerate(waiting):
                try:
                    mask &= self._evaluated(step.key, condition, table)
                except DataError as error:
                    failed[position] = error
            if len(failed) == len(waiting):
                raise failed[0]
            table, waiting = table.where(mask), tuple(waiting[position] for position in failed)
        return table

    def _held_out(self, table: Table) -> Array:
        return self._evaluated(_HOLDOUT, self.holdout, table) if self.holdout else np.zeros(len(table), bool)

    def _evaluated(self, key: Key, condition: Node, table: Table) -> Array:
        table = derive(behind(self.steps, names_in(condition))[0], table)
        with blame(*key):
            column: Column = evaluate(condition, table)
            if column.kind != "logical":
                message = f"`{key[-1]}` must be true or false in each row, but this is a {column.kind}"
                raise SpecError(message, "write a comparison, such as `x > 0` or `x == 1`", span=condition.span)
        return np.asarray(column.values == 1)

    def _training(self, steps: Sequence[Derived], table: Table) -> Table:
        table, _ = self._kept(table)
        return derive(steps, table.where(~self._held_out(table)))

    def _ready(self, node: Node) -> bool:
        return not any(map(_needs_learning, [node, *(step.node for step in behind(self.steps, names_in(node))[0])]))

    def _learned(self, node: Node, before: Sequence[Derived], rows: Rows[Table], filters: int | None = None) -> Node:
        """The tree is returned with what its functions learn from the training rows.

        Those rows are not held out and pass the first `filters` steps, or all. Conditions that have yet to learn do not
        apply.
        """
        if not _needs_learning(node):
            return node
        ready = tuple(Filter(step.key, tuple(filter(self._ready, step.conditions))) for step in self.filters[:filters])
        holdout = self.holdout if self.holdout and self._ready(self.holdout) else None
        known = replace(self, filters=ready, holdout=holdout)
        return freeze(node, rows.map(partial(known._training, behind(before, names_in(node))[0])))

    def _with_frozen(self, names: Iterable[str], rows: Rows[Table]) -> Recipe:
        recipe, needed = self, {step.name for step in behind(self.steps, names)[0]}
        for i, step in enumerate(self.steps):
            if step.name in needed:
                with blame("data", "derive", step.name):
                    frozen = replace(step, node=recipe._learned(step.node, recipe.steps[:i], rows))
                recipe = replace(recipe, steps=(*recipe.steps[:i], frozen, *recipe.steps[i + 1 :]))
        return recipe

    def frozen(self, rows: Rows[Table]) -> Recipe:
        """The frozen recipe holds what its functions learn from these rows.

        The holdout learns first and the filter next, so that as little as possible sees the rows that they remove.
        """
        recipe = self
        if self.holdout:
            recipe = recipe._with_frozen(names_in(self.holdout), rows)
            with blame("data", "holdout"):
                recipe = replace(recipe, holdout=recipe._learned(self.holdout, recipe.steps, rows))
        for i, step in enumerate(self.filters):
            recipe = recipe._with_frozen(names_in(*step.conditions), rows)
            with blame(*step.key):
                frozen = Filter(step.key, tuple(recipe._learned(c, recipe.steps, rows, i) for c in step.conditions))
            recipe = replace(recipe, filters=(*recipe.filters[:i], frozen, *recipe.filters[i + 1 :]))
        return recipe._with_frozen((step.name for step in self.steps), rows)

    def check_texts(self, levels: Mapping[str, Collection[str]], columns: Mapping[str, ColumnSpec]) -> None:
        """This refuses `sex == "f"` where the level is `F`, or a code for its label: it would silently match no row."""
        known, mistakes = {**levels, **self.levels}, Mistakes()
        labels = {name: columns[name].labels for name in self.levels}
        for step in self.steps:
            with mistakes.gather("data", "derive", step.name):
                _check_texts(step.node, known, labels)
            inherited = [level for name in names_in(step.node) for level in known.get(name, ())]
            known[step.name] = step.declared.level_names or [*inherited, *(str(t.value) for t in _texts(step.node))]
            labels[step.name] = step.declared.labels
        conditions = [(step.key, condition) for step in self.filters for condition in step.conditions]
        if self.holdout:
            conditions.append((_HOLDOUT, self.holdout))
        for key, node in conditions:
            with mistakes.gather(*key):
                _check_texts(node, known, labels)
        mistakes.raise_any()


def _texts(node: Node) -> list[Constant]:
    return [part for part in walk(node) if isinstance(part, Constant) and isinstance(part.value, str)]


def _check_texts(node: Node, levels: Mapping[str, Collection[str]], labels: Mapping[str, Mapping[str, str]]) -> None:
    chains = (part for part in walk(node) if isinstance(part, Chain) and {*part.operators} <= {"==", "!=", "%in%"})
    for a, b in (pair for chain in chains for pair in pairwise(chain.operands)):
        name, other = (a, b) if isinstance(a, Name) else (b, a)
        if not isinstance(name, Name) or names_in(other):
            continue
        own, coded = levels.get(name.name, ()), labels.get(name.name, {})
        for part in walk(other):
            if not isinstance(part, Constant) or not isinstance(part.value, str | float):
                continue
            text = part.value if isinstance(part.value, str) else number_text(part.value)
            near = [coded[text]] if text in coded else [level for level in own if fold(level) == fold(text)]
            if text not in own and near:
                raise SpecError(f'`{name.name}` has no level "{text}"', f'did you mean "{near[0]}"?', span=part.span)
