"""A view is one model as the report sees it: its names, its traits, and the notes that go under its tables."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from lmreport.families import FAMILIES, LINKS
from lmreport.findings import Finding
from lmreport.inference import Coefficient, Logarithm, Means, Transformation, Trend
from lmreport.inference.margins import Margins
from lmreport.messages import Words, code, exists
from lmreport.models import AnovaRow
from lmreport.plot_data import Effect, ModelPlotData
from lmreport.report.document import Heading, ReportBlock, ReportTable, Row
from lmreport.report.kinds import BlockPlace, KindReport, TextPlace, Tile, TilePlace, kinds_of
from lmreport.report.names import Levels, Named, columns_in, is_basis, logarithm_in, variables_of
from lmreport.results import ModelResult

if TYPE_CHECKING:
    from lmreport.report.context import Context

Item = TypeVar("Item")


def first_of_each(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[Item]:
    """The first item with each key is kept, in the items' order."""
    found: dict[Hashable, Item] = {}
    for item in items:
        found.setdefault(key(item), item)
    return list(found.values())


@dataclass(frozen=True, eq=False)
class ModelView:
    context: Context
    name: str

    @property
    def result(self) -> ModelResult:
        return self.context.results.models[self.name]

    @cached_property
    def kinds(self) -> list[KindReport]:
        return kinds_of(self.result)

    @cached_property
    def words(self) -> Words:
        """The words are the catalogue, with the messages that the model's kinds word in their own way."""
        words = self.context.words
        if own := {key: words.catalogue[other] for kind in self.kinds for key, other in kind.reworded.items()}:
            words = copy.copy(words)
            words.catalogue = words.catalogue | own
        return words

    def texts(self, place: TextPlace) -> list[str]:
        """This returns the texts that the model's kinds add at this place."""
        sources = [kind.texts[place] for kind in self.kinds if place in kind.texts]
        return [text for one in sources for text in ([self.words(one)] if isinstance(one, str) else one(self))]

    def blocks(self, place: BlockPlace) -> list[ReportBlock]:
        return [block for kind in self.kinds if place in kind.blocks for block in kind.blocks[place](self) if block]

    def tiles(self, place: TilePlace) -> list[Tile]:
        return [tile for kind in self.kinds if place in kind.tiles for tile in kind.tiles[place](self)]

    @cached_property
    def parts(self) -> list[ModelView]:
        """Each part is shown as a model of its own, and the mean comes last. Most models are their own only part."""
        return next((kind.parts(self) for kind in self.kinds if kind.parts), [self])

    @property
    def in_parts(self) -> bool:
        return len(self.parts) > 1

    @cached_property
    def aliases(self) -> list[str]:
        """The aliases are all the names of this fit. The first has its section and its plot data."""
        return self.context.names_of_fit[self.result.same_fit_as or self.name]

    @cached_property
    def _namesakes(self) -> list[ModelView]:
        """The namesakes are this fit under each of its names, which may ask different things of it."""
        return list(map(self.context.model, self.aliases))

    def differing(self, field: str) -> list[ModelView]:
        """This returns the fit under each name whose results differ in this field from those of the earlier names."""
        if len(self.aliases) == 1:
            return [self]
        # The values are compared as text, since NaN does not equal itself.
        return first_of_each(self._namesakes, lambda model: repr(getattr(model.result, field)))

    @cached_property
    def means(self) -> list[tuple[ModelView, Means]]:
        """These are the means that were asked for under any of the fit's names."""
        asked = ((m, one) for m in self._namesakes for one in m.result.means.values() if self.result.fit.converged)
        return first_of_each(asked, lambda pair: (pair[1].factor, pair[1].within, pair[1].test, pair[1].control))

    @cached_property
    def trends(self) -> list[tuple[ModelView, Trend]]:
        """These are the trends that were asked for under any of the fit's names."""
        asked = ((model, one) for model in self._namesakes for one in model.result.trends.values() if self.meaningful)
        return first_of_each(asked, lambda pair: (pair[1].factor, pair[1].within))

    @cached_property
    def margins(self) -> list[Margins]:
        """These are the margins that were asked for under any of the fit's names."""
        return list({one.column: one for model in self._namesakes for one in model.result.margins.values()}.values())

    def margins_of(self, variable: str) -> Margins | None:
        return next((one for one in self.margins if columns_in([variable]) == (one.column,)), None)

    @cached_property
    def asked_about(self) -> tuple[str, ...]:
        """This is the model's focus, or else that of another of the fit's names. A search may have dropped some."""
        return next(filter(None, (model.result.focus for model in (self, *self._namesakes))), ())

    @cached_property
    def focus(self) -> list[str]:
        """The focus keeps only variables that the model has. With none, the report is about all its variables."""
        return [variable for variable in self.asked_about if variable in self.variables]

    @cached_property
    def adjustments(self) -> list[str]:
        return [variable for variable in self.variables if variable not in self.focus] if self.focus else []

    def is_focal(self, term: str) -> bool:
        """A term or a predictor is focal if it uses a column of the focus. All are focal if there is no focus."""
        return not self.focus or not set(columns_in(self.focus)).isdisjoint(columns_in(variables_of(term)))

    def in_basis(self, row: Coefficient) -> bool:
        """A coefficient is in a basis if it belongs to a spline or a polynomial, and so means nothing by itself."""
        return any(at and is_basis(variable) for variable, at in row.parts.items() if variable)

    @property
    def experiment(self) -> bool:
        """An experiment compares treatments by their means, so its ANOVA says more than its coefficients."""
        return bool((self.means or self.trends) and self.result.anova and self.meaningful) and not self.numeric

    @property
    def plot_data(self) -> ModelPlotData | None:
        return self.context.plot_data.models.get(self.aliases[0]) if self.context.plot_data else None

    @cached_property
    def findings(self) -> list[Finding]:
        own = self.context.findings_of_fit.get(self.result.same_fit_as or self.name, ())
        distinct = {(finding.code, repr(finding.values)): finding for finding in own}.values()
        return [finding for finding in distinct if finding.code != "means_interaction" or self._hides_change(finding)]

    def _hides_change(self, finding: Finding) -> bool:
        """This is true if averaged means or trends hide a possibly significant interaction that no slices show."""
        factors, others = set(variables_of(finding.values["factor"])), set(finding.values["others"])
        results = [model.result for model in self._namesakes]
        trends = finding.values.get("variant") in ("trends", "trends_numeric")
        asked: list[Means | Trend] = [one for own in results for one in (own.trends if trends else own.means).values()]
        for one in asked:
            if set(variables_of(one.factor)) == factors and others <= set(variables_of(one.within or "")):
                return False
        crossed = [
            row.p_value
            for row in self.term_tests
            if factors.intersection(variables_of(row.name)) and others.intersection(variables_of(row.name))
        ]
        return not (crossed and all(p >= self.context.alpha for p in crossed))

    @property
    def term_tests(self) -> Sequence[AnovaRow]:
        """The ANOVA's rows test the terms, unless they are about the model's parts and so say nothing of the whole."""
        return () if self.in_parts else self.result.anova

    @property
    def warned(self) -> bool:
        return any(finding.severity == "warning" for finding in self.findings)

    def found(self, code: str, variant: str | None = None) -> bool:
        return any(f.code == code and variant in (None, f.values.get("variant")) for f in self.findings)

    @property
    def meaningful(self) -> bool:
        """A fit is meaningful if it converged without complete separation. Only then do its measures say something."""
        return self.result.fit.converged and not self.found("separation", "complete")

    @property
    def nested(self) -> bool:
        """This is true if some factors are nested in others, so that not all combinations of their levels exist."""
        return self.found("aliased", "nested") or self.found("aliased", "undeclared")

    @property
    def exact(self) -> bool:
        return self.result.fit.dispersion == 0

    @cached_property
    def coefficients(self) -> Sequence[Coefficient]:
        """In an exact fit, the coefficients that are only rounding error are given as zero."""
        rows = self.result.coefficients
        noise = 1e-13 * max((abs(row.estimate) for row in rows if exists(row.estimate)), default=0) * self.exact
        return [replace(row, estimate=0.0) if abs(row.estimate) < noise else row for row in rows]

    @property
    def leads(self) -> bool:
        """A fit leads if it is preferred under any of its names."""
        return not self.context.preferred.isdisjoint(self.aliases)

    @property
    def selected(self) -> bool:
        return any(model.result.selected for model in self._namesakes)

    @property
    def linear(self) -> bool:
        return FAMILIES[self.result.family].is_linear(self.result.link)

    @property
    def sums_of_squares(self) -> bool:
        """This is true if the fit splits the response's sum of squares, and so has an R²."""
        return exists(self.result.fit.ss_total)

    @property
    def group_effects(self) -> bool:
        """This is true if each group's effect was fitted to its own rows, distorting the AUC and calibration there."""
        return any(kind.group_effects for kind in self.kinds)

    @property
    def single_error(self) -> bool:
        return all(kind.single_error for kind in self.kinds)

    @property
    def t_tests(self) -> bool:
        """This is true if the model's tests are t and F, and not z and χ²."""
        return exists(self.result.test_df) or any(exists(row.df) for row in self.result.coefficients)

    @property
    def joint_statistic(self) -> str:
        """This names the statistic that tests several coefficients together."""
        return "F" if self.t_tests else "χ²"

    @property
    def binomial(self) -> bool:
        return FAMILIES[self.result.family].support == "proportion"

    @property
    def odds(self) -> bool:
        """This is true if the coefficients are log odds ratios."""
        return self.binomial and self.result.link == "logit"

    @cached_property
    def variables(self) -> list[str]:
        terms = (term for part in reversed(self.parts) for term in part.result.terms)
        return list(dict.fromkeys(variable for term in terms for variable in variables_of(term)))

    @cached_property
    def interactions(self) -> list[list[str]]:
        """Each term of several variables is listed as its variables."""
        return [variables for variables in map(variables_of, self.result.terms) if len(variables) > 1]

    @property
    def numeric(self) -> bool:
        """A model is numeric if any predictor is a number."""
        return any(variable not in self.levels for variable in self.variables)

    @property
    def transformation(self) -> Transformation | None:
        return self.context.plot_data.transformations.get(self.name) if self.context.plot_data else None

    @property
    def geometric(self) -> Logarithm | None:
        """This is the response's logarithm, if that makes the model's differences ratios of geometric means."""
        return self.transformation.logarithm if self.transformation and self.result.link == "identity" else None

    @property
    def logged(self) -> bool:
        """This is true if the response is a logarithm, whose zero and mean depend on the unit of measurement."""
        return logarithm_in(self.result.response) is not None

    @property
    def has_cv(self) -> bool:
        """This says if a coefficient of variation has meaning. Under weights, the SD is that of a row of weight 1."""
        return not self.logged and (not self.result.weights or bool(self.result.fit.cases))

    @property
    def exposure(self) -> bool:
        """This is true if the offset is an exposure, so that means and curves are per unit of it."""
        return bool(self.result.offsets) and LINKS[self.result.link].takes_exposure

    @property
    def declared_name(self) -> str:
        """The declared name is the model's name in the spec, which all the responses of one formula share."""
        return self.result.declared_as or self.name

    @property
    def label(self) -> str:
        """The label is the model's name in captions."""
        return code(self.name)

    @property
    def anchor(self) -> str:
        """The names of the model's tables start with the anchor."""
        return self.name

    @property
    def counts(self) -> bool:
        return FAMILIES[self.result.family].support == "count"

    @property
    def link(self) -> str:
        return self.words.get(f"links.{self.result.link}", self.result.link)

    @cached_property
    def levels(self) -> Levels:
        return {factor: dict.fromkeys(row.name for row in rows) for factor, rows in self.result.factors.items()}

    @property
    def measure(self) -> str:
        """The measure says what the mean is, and so what ratios are of. It is a key under `ratios` and `subjects`."""
        if self.binomial:
            return "probability"
        if self.exposure:
            return "rate"
        return "prevalence" if self.result.zero_one and self.result.link == "log" else "mean"

    @property
    def ratio(self) -> str | None:
        """This names exp(coefficient), where that has a name."""
        if self.result.link == "logit":
            return self.words("ratios.odds")
        return self.words(f"ratios.{self.measure}") if self.result.link == "log" else None

    def response(self, unit: bool = False) -> str:
        name, event = self.context.names.variable(self.result.response, unit), self.result.event
        return name if event in (None, "TRUE") else f"{name} = {self.context.names.level(event or '')}"

    @property
    def predicted(self) -> str:
        """This names a row's prediction, which includes the row's own offset."""
        if self.binomial:
            return self.words("axes.probability", response=self.response())
        return self.words("axes.mean", response=self.response(unit=True))

    @property
    def expected(self) -> str:
        """This names the means in effect plots and tables of means, which are per unit of any exposure."""
        return self.words("axes.rate", response=self.predicted) if self.exposure else self.predicted

    @property
    def explained(self) -> str:
        """These words stand beside the share of the variation that the model explains."""
        text = self.words("tiles.r_squared" if self.linear else "tiles.deviance")
        return self.words("offsets.beyond", text=text) if self.result.offsets else text

    @property
    def description(self) -> str:
        """The description is a phrase such as "a logistic regression"."""
        family, link, kind = self.result.family, self.result.link, self.result.kind
        usual = self.words.get(f"kinds.{kind}.{family}_{link}", "")
        names = {"family": self.words.get(f"families.{family}", family), "link": self.link}
        return usual or self.words(f"kinds.{kind}.other", **names)

    def doubling_note(self, rows: Iterable[Named]) -> list[str]:
        """The note explains the ratios of logged variables, if any of these coefficients has such a ratio."""
        logged = dict.fromkeys(variable for row in rows for variable in row.parts if logarithm_in(variable))
        names = list(map(self.context.names.variable, logged))
        return [self.words("notes.doubling", names=names)] if names and self.ratio else []

    def scale_note(self, rows: Iterable[Named]) -> list[str]:
        """The notes explain the link and the offsets, for a table of these coefficients."""
        words, offsets, notes = self.words, self.result.offsets, []
        if not self.linear:
            notes.append(words("notes.ratio" if self.ratio else "notes.link", link=self.link, ratio=self.ratio))
        notes += self.doubling_note(rows)
        usual_errors = self.result.has_errors and self.result.std_errors == "model"
        if self.measure == "prevalence" and usual_errors and self.result.family == "poisson":
            notes.append(words("prevalence.errors"))
        if offsets:
            notes.append(words("offsets.exposure" if self.exposure else "offsets.added", offsets=offsets))
            if shared := [name for name in columns_in(offsets) if name in columns_in(self.variables)]:
                notes.append(words("offsets.shared", columns=list(map(self.context.names.column, shared))))
        return notes

    def offset_note(self) -> list[str]:
        """The note says where the offset stands in means and curves."""
        key = "offsets.per_unit" if self.exposure else "offsets.held"
        return [self.words(key, offsets=self.result.offsets)] if self.result.offsets else []

    def held(self, effects: Iterable[Effect]) -> list[str]:
        """The notes say where a predictor is held if some effect's panel does not show it."""
        hidden: set[str] = set()
        for effect in effects:
            shown = set(columns_in([scale.name for scale in (effect.scale, effect.by) if scale]))
            hidden.update(variable for variable in self.variables if not shown.issuperset(columns_in([variable])))
        held = {"numbers": hidden - self.levels.keys(), "factors": hidden & self.levels.keys()}
        return [self.words(f"effects.held_{key}") for key, variables in held.items() if variables]

    def means_notes(self, means: Means | Trend) -> list[str]:
        """The notes say at which values of everything else the means are taken."""
        shown = {
            "means.factors": self.levels.keys() - {*variables_of(means.factor), *variables_of(means.within or "")},
            "sentences.nested": self.nested,
            "means.numbers": self.numeric,
        }
        notes = [self.words(key) for key, on in shown.items() if on]
        return [*notes, *self.texts("means"), *self.offset_note(), *self.texts("values")]

    def table(
        self, key: str, columns: Sequence[Heading], rows: Sequence[Row], notes: Sequence[str], **values: object
    ) -> ReportTable:
        """This returns a table of the model, whose caption is `captions.<key>` with these values."""
        caption = self.words(f"captions.{key}", model=self.label, **values)
        return ReportTable(f"{self.anchor} {key}", caption, columns, rows, notes)

    def ratio_headings(self) -> list[Heading]:
        return [Heading(self.ratio)] if self.ratio else []

    def test_headings(self) -> list[Heading]:
        """This returns the headings of the statistic and the p-value of one estimate."""
        return [Heading("t" if self.t_tests else "z"), self.p_heading()]

    def p_heading(self) -> Heading:
        return Heading(self.marked(self.words("columns.p_value")))

    def marked(self, text: str) -> str:
        """The text gets a dagger if a search chose the model and the model has standard errors."""
        return f"{text}†" if self.selected and self.result.has_errors else text

    def caveats(self) -> list[str]:
        """The caveats are the notes for every table of the model's tests and intervals."""
        result, notes = self.result, []
        if result.std_errors == "cluster":
            columns = self.context.spec.all_models[self.name].clusters
            key = "notes.clustered_twice" if len(columns) > 1 else "notes.clustered"
            notes.append(self.words(key, clusters=result.clusters, columns=list(columns)))
        elif result.std_errors != "model":
            notes.append(self.words("notes.robust", kind=result.std_errors.upper()))
        if self.selected and result.has_errors:
            notes.append(self.words("notes.selected"))
        return notes + self.texts("inference")

    def sampling(self) -> list[str]:
        """A figure gets this note if it shows only a sample of the model's rows."""
        rows, n = self.plot_data.rows if self.plot_data else 0, self.result.fit.n
        return [self.words("figure.sampled", shown=rows, rows=n)] if 0 < rows < n else []
