"""This module reads the responses of a formula such as `c(yield, log(height)) ~ block + cultivar`."""

from __future__ import annotations

from lmreport import limits
from lmreport.errors import SpecError
from lmreport.formula.terms import sides_of
from lmreport.formula.tree import Call, Name, Node, deparse, names_in, walk


def _is_list(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "c"


def label_of(response: Node) -> str:
    """A response's label is the text that its model's name uses. A plain column has no backticks."""
    return response.name if isinstance(response, Name) else deparse(response)


def listed_responses(text: str) -> dict[str, Node]:
    """The responses in `c()` are keyed by their labels. There are none if the formula has a single response."""
    left = sides_of(text)[0]
    if not (isinstance(left, Call) and _is_list(left)):
        if any(_is_list(node) and len(names_in(node)) > 1 for node in walk(left)):
            hint = "transform each by itself, as in `c(log(a), log(b))`"
            raise SpecError("`c()` must hold the whole of each response", hint, span=left.span)
        return {}
    if len(left.operands) > limits.RESPONSES:
        raise SpecError(f"the formula is past the limit of {limits.RESPONSES:,} responses")
    responses: dict[str, Node] = {}
    for keyword, node in zip(left.keywords, left.operands):
        label = label_of(node)
        if keyword:
            hint = f"define `{keyword}` under `data.derive`, and list it here"
            raise SpecError("a response in `c()` takes no name", hint, span=node.span)
        if _is_list(node):
            raise SpecError("`c()` cannot hold another `c()`", "list all the responses in one", span=node.span)
        if not names_in(node):
            raise SpecError("the response must be a column", "a name takes backticks, not quotes", span=node.span)
        if label in responses:
            raise SpecError(f"the response `{label}` is listed twice", span=node.span)
        responses[label] = node
    return responses
