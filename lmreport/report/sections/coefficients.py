"""These tables show one model's coefficients, fit, hypotheses and coding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from lmreport.inference import Coefficient
from lmreport.messages import Words, code, decimals_of, exists
from lmreport.report.document import Heading, ReportTable, Row
from lmreport.report.model_view import ModelView
from lmreport.report.names import INTERCEPT, doubling_step, identity, variables_of
from lmreport.report.sections import estimates
from lmreport.report.without_errors import estimates_only

_FIT_SHARES = ("adj_r_squared", "deviance_explained", "auc", "icc")  # and every `r_squared`
_FIT_DECIMALS = {"cv_percent": 1, "log_likelihood": 2, "aic": 2, "aicc": 2, "bic": 2}


def ratio_and_limits(row: Coefficient) -> list[float]:
    """This returns the ratio and its limits. Those of log(x) are for a doubling of x."""
    return list(np.power([row.ratio, row.ratio_low, row.ratio_high], doubling_step(row)).tolist())


def effect_cells(model: ModelView, row: Coefficient) -> list[str]:
    """The cells hold the ratio and its limits where the link gives one, and otherwise the estimate and its limits."""
    if model.ratio:
        return estimates.ratio_texts(model.words, *ratio_and_limits(row))
    return estimates.cells(model.words, row, "estimate", "conf_low", "conf_high")


def _coefficient_notes(model: ModelView, rows: Sequence[Coefficient], standardized: bool) -> Iterator[str]:
    words, result = model.words, model.result
    if not result.fit.converged:
        yield words("notes.not_converged")
    yield words("notes.coefficients")
    yield from model.scale_note(rows)
    shown = {
        "standardized" if model.sums_of_squares else "per_sd": standardized,
        "interactions": any(variables_of(row.term)[1:] for row in rows),
        "profile": result.intervals == "profile" and not model.linear,
        "firth": result.firth,
        "absent": result.has_errors and not all(exists(row.estimate + row.std_error) for row in rows),
    }
    yield from (words(f"notes.{key}") for key, on in shown.items() if on)
    if bases := model.context.names.predictors(row.term for row in rows if model.in_basis(row) and len(row.parts) == 1):
        yield words("focus.basis", names=bases)
    if len(rows) < len(model.coefficients):
        yield words("focus.adjustments", names=model.context.names.predictors(model.adjustments))
    if model.context.spec.report.stars:
        yield from estimates.stars_note(words, rows)
    yield from model.caveats()


def coefficient_table(model: ModelView, focused: bool = False) -> ReportTable | None:
    """A `focused` table leaves out the intercept and the adjustments."""
    context, words = model.context, model.words
    coefficients = [row for row in model.coefficients if not focused or not row.parts.keys().isdisjoint(model.focus)]
    standardized = model.meaningful and sum(exists(row.standardized) for row in coefficients) > 1
    df = ["df"] if model.result.df_method else []

    def cells(row: Coefficient) -> list[str]:
        effect = effect_cells(model, row)[not model.ratio :]
        if model.ratio and (row.term == INTERCEPT or model.in_basis(row) or not model.meaningful):
            effect = [""] * 3
        scaled = [words.fixed(row.standardized, 2) if exists(row.standardized) else ""] if standardized else []
        numbers = estimates.cells(words, row, "estimate", "std_error")
        numbers[0] += estimates.stars(row.p_value) if context.spec.report.stars else ""
        own_df = [estimates.degrees_text(words, row.df)] if df else []
        return [*numbers, *effect, *own_df, *estimates.test_cells(words, row), *scaled]

    entries = ((row, cells(row)) for row in coefficients)
    rows = estimates.coefficient_rows(context, model.levels, entries, ["0", "", "1" if model.ratio else ""])
    per_sd = ["standardized" if model.sums_of_squares else "per_sd"] if standardized else []
    columns = [*context.headings("term", "estimate", "std_error"), *model.ratio_headings(), *context.limits()]
    columns += [*context.headings(*df), *model.test_headings(), *context.headings(*per_sd)]
    notes = list(_coefficient_notes(model, coefficients, standardized))
    table = model.table("focus" if focused else "coefficients", columns, rows, notes)
    return estimates_only(model, table, notes) if rows else None


def crude_table(model: ModelView) -> ReportTable | None:
    context, words = model.context, model.words
    adjusted = {identity(row): row for row in model.coefficients}

    def cells(row: Coefficient | None) -> list[str]:
        return [*effect_cells(model, row), words.p_value(row.p_value)] if row else [""] * 4

    entries = (
        (row, cells(row) + cells(adjusted.get(identity(row)))) for row in model.result.crude if not model.in_basis(row)
    )
    null = "1" if model.ratio else "0"
    rows = estimates.coefficient_rows(context, model.levels, entries, [null, "", "", "", null])
    columns = context.headings("term")
    for side, p in (("crude", words("columns.p_value")), ("adjusted", model.p_heading().text)):
        texts = model.ratio or words("columns.estimate"), words("columns.lower"), words("columns.upper"), p
        columns += [Heading(text, spanner=words(f"columns.{side}")) for text in texts]
    notes = [words("notes.crude", level=context.level), *model.doubling_note(model.result.crude)]
    notes += [*model.texts("crude"), *model.caveats()]
    return model.table("crude", columns, rows, notes) if rows else None


def _fit_cell(words: Words, key: str, value: float) -> str:
    if key in _FIT_SHARES or key.startswith("r_squared"):
        return words.share(value, 3)
    return words.fixed(value, _FIT_DECIMALS[key]) if key in _FIT_DECIMALS else words.number(value, 4)


def _fit_keys(model: ModelView) -> list[str]:
    """The keys name the numbers that the table of fit shows."""
    fit = model.result.fit
    dispersion = ["dispersion"] if fit.dispersion != 1 else []
    if exists(fit.r_squared):
        usual = ["r_squared", "adj_r_squared", "r_squared_within", "sigma", *(["cv_percent"] if model.has_cv else [])]
    else:
        estimated = dispersion if model.t_tests else []
        usual = ["deviance", "null_deviance", "deviance_explained", *estimated, "theta"]
        usual += [] if model.group_effects else ["auc"]
    keys = [key for kind in model.kinds for key in kind.fit_statistics] or ["n", "df_residual", *usual]
    keys += ["power", "precision", *(() if model.linear else dispersion), "log_likelihood", "aic", "aicc", "bic"]
    return [key for key in dict.fromkeys(keys) if exists(getattr(fit, key))]


def fit_table(model: ModelView) -> ReportTable | None:
    if not (model.meaningful and model.single_error):
        return None
    words, keys = model.words, _fit_keys(model)
    cells = [_fit_cell(words, key, getattr(model.result.fit, key)) for key in keys]
    notes = [note for key in keys if model.result.has_errors and (note := words.get(f"fit_notes.{key}", ""))]
    return model.table("fit", model.context.headings(*keys), [Row(cells)], notes + model.texts("fit"))


def hypothesis_table(model: ModelView) -> ReportTable | None:
    context, words, rows = model.context, model.words, []
    spec = context.spec.all_models.get(model.name)
    for test in model.result.hypotheses:
        equations = "; ".join(map(code, spec.hypotheses.get(test.name, ()))) if spec else ""
        rows.append(Row([test.name, equations, estimates.degrees(words, test), *estimates.test_cells(words, test)]))
    columns = [*context.headings("hypothesis", "equations", "df"), Heading(model.joint_statistic), model.p_heading()]
    notes = [words("notes.hypotheses"), *model.caveats()]
    return model.table("hypotheses", columns, rows, notes) if rows else None


def coding_tables(model: ModelView) -> Iterator[ReportTable]:
    """Each factor's table has its levels with their rows, raw means and, if the levels are few, dummy variables."""
    context, words = model.context, model.words
    for factor, levels in list(model.result.factors.items())[:12]:
        dummies = [level for level in levels if level.coefficient] if len(levels) <= 6 else []
        spread = max(level.mean for level in levels) - min(level.mean for level in levels)
        decimals = max(decimals_of(spread, 2), decimals_of(max(abs(level.mean) for level in levels), 3))
        rows = []
        for row in levels:
            cells = [context.names.level(row.name), words.number(row.n), words.fixed(row.mean, decimals)]
            rows.append(Row([*cells, *(str(int(row is dummy)) for dummy in dummies)]))
        columns = [Heading(context.names.variable(factor), "text"), *context.headings("n", "raw_mean")]
        columns += [Heading(context.names.level(dummy.name), "centre", words("columns.dummies")) for dummy in dummies]
        yield model.table("coding", columns, rows, [], factor=context.names.variable(factor))
