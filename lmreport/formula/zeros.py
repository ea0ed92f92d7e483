"""This module reads the one-sided formula of a model's zero part."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from lmreport.errors import Mistake, SpecError, amending
from lmreport.formula.terms import Formula, parse_formula, term_label
from lmreport.formula.tree import Branch, Node, deparse


def _moved(node: Node, by: int | None) -> Node:
    """The tree's spans are moved along the text, or dropped if `by` is None."""
    span = None if by is None or node.span is None else (node.span[0] + by, node.span[1] + by)
    if isinstance(node, Branch):
        return replace(node, operands=tuple(_moved(operand, by) for operand in node.operands), span=span)
    return replace(node, span=span)


def _without_head(length: int, mistake: Mistake) -> Mistake:
    """The mistake's span is moved into the text that was typed, which lacks the first `length` characters."""
    span = mistake.span
    return replace(mistake, span=span and (max(span[0] - length, 0), max(span[1] - length, 1)))


def with_zero_part(formula: Formula, text: str) -> Formula:
    """The formula gains a zero part such as `~ x`. The `~` may be left out, and `~ .` is the mean's terms."""
    before, tilde, after = text.partition("~")
    if tilde and before.strip():
        raise SpecError("the formula of a zero part has no response", f"write `~ {after.strip()}`")
    if (after if tilde else text).strip() == ".":
        return replace(formula, zeros=replace(formula, offsets=(), removed=(), random=()))
    head = deparse(formula.response) + ("" if tilde else " ~ ")
    with amending(partial(_without_head, len(head))):
        zeros = parse_formula(head + text, dot=["."])
    if zeros.random:
        raise SpecError("random effects belong to the mean, and not to the zero part", "move them to `formula`")
    if zeros.offsets:
        hint = f"write `{deparse(zeros.offsets[0])}` as a term, and the data gives its slope"
        raise SpecError("a zero part takes no offset", hint)
    if "." in zeros.columns:
        terms = " + ".join(map(term_label, formula.terms)) or "1"
        raise SpecError("in a zero part, `.` stands alone", f"in its place, write `{terms}`")
    if not (zeros.terms or zeros.intercept):
        raise SpecError("the zero part has no coefficients", "for one probability in all rows, write `~ 1`")
    own = {label: _moved(node, -len(head)) for label, node in zeros.variables.items()}
    added = {label: _moved(node, None) for label, node in own.items() if label not in formula.variables}
    return replace(formula, variables={**formula.variables, **added}, zeros=replace(zeros, variables=own))
