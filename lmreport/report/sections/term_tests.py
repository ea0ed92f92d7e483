"""This module puts the rows of a model's ANOVA into words."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from lmreport.messages import emphasis, exists
from lmreport.models import AnovaRow
from lmreport.plot_data import Association, interaction_strengths
from lmreport.report.model_view import ModelView
from lmreport.report.names import columns_in, variables_of
from lmreport.report.sections.estimates import degrees_text


@dataclass(frozen=True, eq=False)
class TermTests:
    model: ModelView

    @cached_property
    def rows(self) -> dict[str, AnovaRow]:
        return {row.name: row for row in self.model.term_tests if exists(row.p_value)}

    @property
    def of_factors(self) -> bool:
        """This is true if the question is which factors matter, as in an experiment."""
        return not self.model.numeric or bool(self.model.means or self.model.result.trends)

    @cached_property
    def support(self) -> dict[str, str]:
        result, confidence = self.model.result, self.model.context.results.provenance.confidence
        terms = [tuple(variables_of(term)) for term in result.terms]
        return dict(interaction_strengths(terms, result.anova, confidence))

    @cached_property
    def products(self) -> list[AnovaRow]:
        """The products are the tests of the interactions, with the smallest p-value first."""
        return sorted((row for row in self.rows.values() if variables_of(row.name)[1:]), key=lambda row: row.p_value)

    def _clear(self, row: AnovaRow) -> bool:
        return row.p_value < self.model.context.alpha

    def differs(self, variable: str) -> bool:
        return self._clear(self.rows[variable])

    def joint_verdict(self, variable: str) -> bool | None:
        """The verdict says if the variable's effect is clear, where one test of several coefficients covers it."""
        columns = set(columns_in([variable]))
        own = [row for row in self.rows.values() if columns & set(columns_in(variables_of(row.name)))]
        return self._clear(own[0]) if len(own) == 1 and own[0].df > 1 else None

    def _said(self, key: str, row: AnovaRow, **names: object) -> str:
        words, df = self.model.words, row.df_denominator
        values = {"df": row.df, "residual": degrees_text(words, df), "value": words.fixed(row.statistic, 2)}
        test = words("term_tests.f" if exists(df) else "term_tests.chi_squared", **values, p=row.p_value)
        return words("term_tests.sentence", verdict=words(f"term_tests.{key}", **names), test=test)

    def main(self, association: Association) -> list[str]:
        """Only a factor's test of equal means is told, so not one without an intercept or beside its own offset."""
        variable = association.scale.name
        row, levels = self.rows.get(variable), self.model.levels.get(variable, ())
        if association.in_offset or not (self.of_factors and row and row.df < len(levels)):
            return []
        if self._tested_at_zero(variable):
            return []
        key = "differ" if self._clear(row) else "alike"
        crossed = any(self._modifies(one, variable) for one in self.products if self._clear(one))
        return [self._said(f"{key}_overall" if crossed else key, row)]

    def _tested_at_zero(self, variable: str) -> bool:
        """This is true if the factor is tested where a number it interacts with is zero, which says nothing overall."""
        result = self.model.result
        partners = {other for term in map(variables_of, result.terms) if variable in term for other in term}
        marginal = result.anova_type == 3 or (result.anova_type == 2 and result.df_method is not None)
        return marginal and not partners <= self.model.levels.keys()

    def _modifies(self, product: AnovaRow, variable: str) -> bool:
        """This is true if the interaction changes the variable's effect, which mere nesting of a factor does not."""
        variables = variables_of(product.name)
        nested = product.name not in self.support and all(name in self.model.levels for name in variables)
        return variable in variables and not nested

    def product(self, row: AnovaRow) -> str:
        """The sentence tells an interaction as the effect of its number, if it has one, or else of its last factor."""
        key = self.support.get(row.name) or ("adds" if self._clear(row) else "adds_little")
        variables = sorted(variables_of(row.name), key=lambda name: name not in self.model.levels)
        *others, focal = (emphasis(self.model.context.names.variable(name)) for name in variables)
        return self._said(key, row, focal=focal, others=others)
