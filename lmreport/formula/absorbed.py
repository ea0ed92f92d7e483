"""Absorbed factors stand after the bar in `y ~ x | firm + state^year`, and are written as in fixest."""

from __future__ import annotations

import re

from lmreport.errors import SpecError
from lmreport.formula.functions import check_functions
from lmreport.formula.tree import Call, Chain, Constant, Name, Node, deparse, names_in

_EXAMPLE = "write the factors as in `y ~ x | firm + year`, with `state^year` for the cells of two columns"


def absorbed_label(factor: tuple[Node, ...]) -> str:
    return "^".join(map(deparse, factor))


def refuse_slopes(text: str) -> None:
    """fixest writes a slope for each group as `firm[x]`, which the parser would take for a path."""
    if found := re.fullmatch(r"[^`\"']*\|[^`\"'|\[]*(\[[^`\"'|]*)", text):
        hint = "for a few groups, write the term `x:factor(g)`; for many, a random slope `(x | g)`"
        raise SpecError("a slope cannot be absorbed", hint, span=found.span(1))


def absorbed_factors(response: Node, right: Chain, text: str) -> tuple[tuple[Node, ...], ...]:
    """Each absorbed factor is returned once, and `| 0` has none. `right` is all that follows `~`."""
    terms, factors, *others = right.operands
    assert terms.span and factors.span
    if others or text[terms.span[1] : factors.span[0]].count("|") != 1:
        raise SpecError("a single `|` divides the terms from the absorbed factors", _EXAMPLE, span=right.span)
    if factors == Constant(0.0):
        return ()
    added = factors.operands if isinstance(factors, Chain) and set(factors.operators) == {"+"} else (factors,)
    found: dict[frozenset[Node], tuple[Node, ...]] = {}
    for factor in added:
        if response in (nodes := tuple(dict.fromkeys(combined(factor)))):
            raise SpecError(f"the response `{deparse(response)}` cannot also be absorbed", span=factor.span)
        found.setdefault(frozenset(nodes), nodes)
    return tuple(found.values())


def combined(node: Node) -> list[Node]:
    """This returns the columns or calls whose cells are the factor."""
    match node:
        case Chain(operands, ("^", *_)):
            return [part for operand in operands for part in combined(operand)]
        case Call(function="offset" | "Error"):
            raise SpecError(f"`{deparse(node)}` belongs before the `|`", span=node.span)
        case Name() | Call() if names_in(node) and node != Name("."):
            check_functions(node)
            return [node]
    raise SpecError(f"`{deparse(node)}` is not a factor that can be absorbed", _EXAMPLE, span=node.span)
