"""A fitted model is written as one equation, and as one for each group."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from lmreport.formula import walk
from lmreport.formula.tree import Call, Constant
from lmreport.messages import decimals_for, decimals_of, emphasis, exists
from lmreport.report.document import Details, Equation, Paragraph, ReportBlock
from lmreport.report.model_view import ModelView
from lmreport.report.names import tree_of

_MOST_TERMS = 12
_MOST_DUMMIES = 6  # an equation of more, and of nothing else, says less than the tests do
_MOST_OPEN = 4  # equations by group


def _left(model: ModelView) -> str:
    link = model.result.link
    mean = f"{'P' if model.binomial else 'E'}({emphasis(model.response())})"
    forms = {"identity": "{}", "inverse": "1 / {}", "sqrt": "√{}", "1/mu^2": "1 / {}²"}
    return forms.get(link, link + " {}").format(mean) + " ="


def _product(model: ModelView, parts: Mapping[str, str]) -> str:
    names, factors = model.context.names, []
    for variable, suffix in parts.items():
        label = emphasis(names.operand(variable))
        if suffix in model.levels.get(variable, ()):
            condition = emphasis(names.variable(variable)) if suffix == "TRUE" else f"{label} = {names.level(suffix)}"
            factors.append(f"[{condition}]")
        else:
            factors.append(label + (f"[{suffix}]" if suffix else ""))
    return "".join(f" × {factor}" for factor in factors)


def _right(model: ModelView, terms: Iterable[tuple[float, float, str]]) -> list[str]:
    """Each of the `terms` is an estimate, its standard error, and the text of what it multiplies."""
    pieces: list[str] = []
    for estimate, error, product in terms:
        supported = decimals_for(estimate, error)
        number = model.words.fixed(estimate, min(max(supported, decimals_of(estimate)), supported + 2))
        signed = number.replace("−", "− ") if number.startswith("−") else "+ " + number
        pieces.append((signed if pieces else number) + product)
    if len(pieces) > _MOST_TERMS:
        pieces[_MOST_TERMS - 1 :] = [model.words("equation.more", count=len(pieces) - _MOST_TERMS + 1)]
    offsets = (emphasis(model.context.names.operand(offset)) for offset in model.result.offsets)
    for text in (*offsets, *model.texts("equation_terms")):
        pieces.append(f"+ {text}" if pieces else text)
    return pieces


def _learned(variable: str) -> bool:
    """A variable is learned if its columns depend on constants from the data, which the equation does not show."""
    tree = tree_of(variable)
    calls = [node for node in walk(tree) if isinstance(node, Call)] if tree else []
    return any(
        call.function in ("poly", "ns", "bs", "scale", "ordered")
        and ("raw", Constant(True)) not in zip(call.keywords, call.operands)
        for call in calls
    )


def _note(model: ModelView, brackets: bool) -> str:
    expected = model.words("equation.probability" if model.binomial else "equation.mean")
    notes = [model.words("equation.brackets" if brackets else "equation.plain", expected=expected)]
    notes += model.texts("equation")
    if learned := list(filter(_learned, model.variables)):
        notes.append(model.words("equation.learned", variables=learned))
    return " ".join(notes)


def equation(model: ModelView) -> Iterator[ReportBlock]:
    """The equation is left out if a coefficient is infinite or withheld, since the rest would pass for the whole."""
    if model.in_parts:
        own = [block for part in model.parts for block in equation(part) if isinstance(block, Equation)]
        if own:
            note = " ".join([*model.texts("equations"), own[-1].note])
            yield Equation([line for block in own for line in block.lines], note)
        return
    rows = [row for row in model.coefficients if exists(row.estimate)]
    incomplete = any(map(model.found, ("separation", "zero_boundary", "withheld")))
    if (rows or model.result.offsets) and model.meaningful and not incomplete:
        terms = [
            (row.estimate, row.std_error, _product(model, row.parts) if i < _MOST_TERMS else "")
            for i, row in enumerate(rows)
        ]
        yield Equation([[_left(model), *_right(model, terms)]], _note(model, bool(model.levels)))


def _group_lines(model: ModelView) -> list[list[str]]:
    names, lines = model.context.names, []
    for line in model.result.lines:
        if all(map(exists, line.coefficients.values())):
            group = ", ".join(f"{names.variable(factor)} = {names.level(at)}" for factor, at in line.levels.items())
            parts = [(b, line.std_errors[n], _product(model, line.parts[n])) for n, b in line.coefficients.items()]
            lines.append([f"{group}:", _left(model), *_right(model, parts)])
    return lines if model.meaningful else []


def group_equations(model: ModelView) -> Iterator[ReportBlock]:
    title, lines = model.words("equation.groups"), _group_lines(model)
    if len(lines) > _MOST_OPEN:
        yield Details(title, [Equation(lines)])
    elif lines:
        yield from (Paragraph(title + ":", "opening"), Equation(lines))


def summary_equation(model: ModelView) -> Iterator[ReportBlock]:
    """A few equations by group stand in for one with dummies. Adjustments and splines are not spelled out."""
    if model.adjustments or any(map(model.in_basis, model.coefficients)) or model.experiment:
        return
    whole, lines = list(equation(model)), [] if model.in_parts else _group_lines(model)
    if whole and 1 < len(lines) == len(model.result.lines) <= _MOST_OPEN:
        yield Equation(lines, _note(model, brackets=False))
    elif model.numeric or len(model.coefficients) <= _MOST_DUMMIES:
        yield from whole
