"""The focus of a model is the variables that the study is about. Its other terms are adjustments."""

from __future__ import annotations

from lmreport.errors import SpecError, suggest
from lmreport.formula import Formula, deparse, names_in, parse
from lmreport.inference.requests import parse_request
from lmreport.spec import ModelSpec

EVERYTHING = "."  # as in a formula


def columns_named(text: str, formula: Formula) -> tuple[str, ...]:
    """The text names a column that the formula's terms use, or a variable such as `log(x)`, which has columns."""
    used = names_in(*formula.variables.values())
    if text in used or text == EVERYTHING:
        return (text,) if text in used else used
    tree = parse(text)
    columns = names_in(tree)
    if deparse(tree) in formula.variables or (deparse(tree).strip("`") in used):
        return columns
    hint = suggest(text, used, "predictors")
    if len(columns) > 1 and set(columns) <= set(used):
        hint = "list each variable by itself; their interactions follow"
    elif len(columns) == 1 and columns[0] in names_in(*formula.nodes) and columns[0] not in used:
        hint = "the response, an offset and a grouping have no coefficient of their own"
    raise SpecError(f"`{text}` is not a predictor of the formula", hint)


def margin_column(text: str, formula: Formula) -> str:
    """Margins of `text` set one column in every row, so a variable of several columns is refused."""
    columns = columns_named(text, formula)
    if len(columns) != 1:
        raise SpecError(f"margins change one column, and `{text}` is not one", "name one, or use `data.derive`")
    return columns[0]


def focus_of(model: ModelSpec, formula: Formula) -> tuple[str, ...]:
    """The focus has its variables' labels, in the order asked. It is empty if none is singled out."""
    if EVERYTHING in model.focus:
        return ()
    texts = list(model.focus)
    if not texts:
        requests = (*(asked.of for asked in model.means), *model.trends)
        texts = [*model.margins, *(label for text in requests for label in parse_request(text, formula).labels)]
    columns = [column for text in texts for column in columns_named(text, formula)]
    labels = (label for column in columns for label, node in formula.variables.items() if column in names_in(node))
    return tuple(dict.fromkeys(labels))
