"""The text of a request for means or trends, such as `a`, `a:b` or `a | b`, names factors of the formula."""

from __future__ import annotations

from dataclasses import dataclass

from lmreport.errors import SpecError, suggest
from lmreport.formula import Formula, Node, deparse, names_in, parse
from lmreport.formula.tree import Chain
from lmreport.spec import MeansSpec, ModelSpec


@dataclass(frozen=True)
class Request:
    """The cells of `factors` are compared within each cell of `within`. Both hold labels of variables."""

    factors: tuple[str, ...]
    within: tuple[str, ...]
    name: str  # the factors as they were asked for, which may be `dose` for `factor(dose)`

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.factors, *self.within)


def request_name(text: str) -> str:
    """The results keep the answer under this key."""
    return " | ".join(part.strip() for part in text.split("|"))


def means_by_name(model: ModelSpec) -> dict[str, MeansSpec]:
    """Means that are asked for again with another test or control have those in their key, as in `a (dunnett)`."""
    named: dict[str, MeansSpec] = {}
    for asked in dict.fromkeys(model.means):
        name = request_name(asked.of)
        choices = name, f"{name} ({asked.test})", f"{name} ({asked.test}, {asked.control})"
        named[next((choice for choice in choices if choice not in named), choices[-1])] = asked
    return named


def parse_request(text: str, formula: Formula) -> Request:
    """A column also stands for the one variable that is made of it, such as `factor(column)`."""
    tree = parse(text)
    left, *right = tree.operands if isinstance(tree, Chain) and tree.operators == ("|",) else (tree,)
    request = Request(_labels(left, formula), _labels(right[0], formula) if right else (), deparse(left))
    if len(set(request.labels)) < len(request.labels):
        raise SpecError("a factor cannot be compared within its own levels")
    return request


def _labels(side: Node, formula: Formula) -> tuple[str, ...]:
    crossed = isinstance(side, Chain) and set(side.operators) == {":"}
    return tuple(_label(part, formula) for part in (side.operands if crossed and isinstance(side, Chain) else (side,)))


def _label(part: Node, formula: Formula) -> str:
    text = deparse(part)
    made_of = [label for label, node in formula.variables.items() if names_in(node) == (text.strip("`"),)]
    if text not in formula.variables and len(made_of) != 1:
        hint = suggest(text, formula.variables, "variables")
        if isinstance(part, Chain):
            hint = "write `a | b` for one factor within the levels of another, or `a:b` for all their cells"
        raise SpecError(f"`{text}` is not a factor of the formula", hint, span=part.span)
    return text if text in formula.variables else made_of[0]
