"""A fitted model as an equation, and as one for each group."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lmreport.messages import decimals_for, decimals_of, emphasis, exists
from lmreport.report.context import ModelView
from lmreport.report.document import Block, Details, Equation, Paragraph
from lmreport.report.names import INTERCEPT

_MOST_TERMS = 12


def _left(model: ModelView) -> str:
    link = model.result.link
    mean = f"{'P' if model.binomial else 'E'}({emphasis(model.response())})"
    forms = {"identity": "{}", "inverse": "1 / {}", "sqrt": "√{}", "1/mu^2": "1 / {}²"}
    return forms.get(link, link + " {}").format(mean) + " ="


def _product(model: ModelView, name: str, term: str) -> str:
    names, factors = model.context.names, []
    for variable, suffix in names.parts(name, term, model.levels) if term != INTERCEPT else ():
        label = emphasis(names.variable(variable))
        if variable in model.levels:
            factors.append(f"[{label}]" if suffix == "TRUE" else f"[{label} = {names.level(suffix)}]")
        else:
            factors.append(label + (f"[{suffix}]" if suffix else ""))
    return "".join(f" × {factor}" for factor in factors)


def _right(model: ModelView, terms: Iterable[tuple[float, float, str]]) -> list[str]:
    """From each term's estimate, its standard error and what it multiplies."""
    pieces: list[str] = []
    for estimate, error, product in terms:
        supported = decimals_for(estimate, error)
        size = model.words.fixed(abs(estimate), min(max(supported, decimals_of(estimate)), supported + 2))
        sign = ("− " if pieces else "−") if estimate < 0 else "+ " * bool(pieces)
        pieces.append(sign + size + product)
    if len(pieces) > _MOST_TERMS:
        pieces[_MOST_TERMS - 1 :] = [model.words("equation.more", count=len(pieces) - _MOST_TERMS + 1)]
    return pieces + [f"+ {emphasis(model.context.names.variable(offset))}" for offset in model.offsets]


def equation(model: ModelView) -> Iterator[Block]:
    """None where a coefficient has run off to infinity, for the rest would then pass for the whole."""
    rows = [row for row in model.coefficients if exists(row.estimate)]
    if rows and model.meaningful and not model.found("separation"):
        terms = [
            (row.estimate, row.std_error, _product(model, row.name, row.term) if i < _MOST_TERMS else "")
            for i, row in enumerate(rows)
        ]
        values = {"expected": model.words("equation.probability" if model.binomial else "equation.mean")}
        note = model.words("equation.brackets" if model.levels else "equation.plain", **values)
        yield Equation([[_left(model), *_right(model, terms)]], note)


def group_equations(model: ModelView) -> Iterator[Block]:
    names, lines = model.context.names, []
    terms = {row.name: row.term for row in model.coefficients}
    for line in model.result.lines:
        if all(map(exists, line.coefficients.values())):
            group = ", ".join(f"{names.variable(factor)} = {names.level(at)}" for factor, at in line.levels.items())
            parts = [(b, line.std_errors[n], _product(model, n, terms.get(n, n))) for n, b in line.coefficients.items()]
            lines.append([f"{group}:", _left(model), *_right(model, parts)])
    if lines and model.meaningful:
        title = model.words("equation.groups")
        yield from [Paragraph(title + ":"), Equation(lines)] if len(lines) <= 4 else [Details(title, [Equation(lines)])]
