"""A model with a zero part is shown as two models, and is explained part by part and then as a whole."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmreport.inference import Coefficient, Means
from lmreport.inference.margins import Margins
from lmreport.messages import code, emphasis
from lmreport.plot_data import ModelPlotData
from lmreport.report.document import Paragraph, ReportBlock
from lmreport.report.kinds import KindReport
from lmreport.report.model_view import ModelView
from lmreport.report.names import ZERO_PREFIX, part_of, without_part
from lmreport.report.sections.interpretation import statements
from lmreport.results import ModelResult

_PART_SENTENCES = 12


def _with_odds_ratio(row: Coefficient) -> Coefficient:
    ratio, low, high = np.exp(np.clip([row.estimate, row.conf_low, row.conf_high], -700, 700)).tolist()
    return replace(row, ratio=ratio, ratio_low=low, ratio_high=high)


@dataclass(frozen=True, eq=False)
class PartView(ModelView):
    part: str  # "zero" or "mean"

    @cached_property
    def whole(self) -> ModelView:
        return self.context.model(self.name)

    @cached_property
    def result(self) -> ModelResult:
        whole = self.whole.result
        assert whole.zeros is not None
        marker, split = ZERO_PREFIX if self.part == "zero" else None, len(whole.terms)
        rows = tuple(without_part(row) for row in whole.coefficients if part_of(row) == marker)
        if self.part == "mean":
            return replace(whole, coefficients=rows, anova=whole.anova[:split], zeros=None)
        return replace(
            whole,
            family="binomial",
            link="logit",
            terms=whole.zeros.terms,
            offsets=(),
            coefficients=tuple(map(_with_odds_ratio, rows)),
            anova=tuple(replace(row, name=term) for row, term in zip(whole.anova[split:], whole.zeros.terms)),
            lines=(),
            groupings=(),
            zeros=None,
        )

    @property
    def plot_data(self) -> ModelPlotData | None:
        return self.whole.plot_data.parts.get(self.part) if self.whole.plot_data else None

    @cached_property
    def margins(self) -> list[Margins]:
        """Margins and means are those of the whole response, and say nothing of a part."""
        return []

    @cached_property
    def means(self) -> list[tuple[ModelView, Means]]:
        return []

    @property
    def role(self) -> str:
        """The catalogues describe this part under `zeros.parts.<role>`."""
        whole = self.whole.result
        if whole.zeros and whole.zeros.kind == "inflated":
            return "extra" if self.part == "zero" else "counts"
        return "zero" if self.part == "zero" else "truncated" if self.whole.counts else "positive"

    @property
    def title(self) -> str:
        return self.words(f"zeros.parts.{self.role}.title")

    @property
    def label(self) -> str:
        return f"{code(self.name)} ({self.title})"

    @property
    def anchor(self) -> str:
        return f"{self.name} zero" if self.part == "zero" else self.name

    @property
    def selected(self) -> bool:
        """A search leaves the zero part alone."""
        return self.part == "mean" and self.whole.selected

    def response(self, unit: bool = False) -> str:
        return self.words(f"zeros.parts.{self.role}.response", response=self.whole.response(unit))


def _introduction(model: ModelView) -> Iterator[ReportBlock]:
    if zeros := model.result.zeros:
        words, response = model.words, emphasis(model.response())
        shares = {"observed": words.percent(zeros.observed, 1), "probability": words.percent(zeros.probability, 1)}
        key = "inflated" if zeros.kind == "inflated" else "truncated" if model.counts else "hurdle"
        yield Paragraph(words(f"zeros.introduction.{key}", response=response, formula=zeros.formula, **shares))


def _interpretation(model: ModelView) -> Iterator[ReportBlock]:
    """The interpretation says what the predictors do to each part, and then opens the account of the whole."""
    told = False
    for part in model.parts:
        if isinstance(part, PartView) and (found := list(statements(part, _PART_SENTENCES))):
            yield Paragraph(model.words(f"zeros.parts.{part.role}.opening"), "opening")
            yield found[0]
            if part.plot_data and any(association.incomplete for association in part.plot_data.associations):
                yield Paragraph(f"{model.words('sentences.incomplete')} {model.words('sentences.widened')}", "aside")
            told = True
    if told:
        yield Paragraph(model.words("zeros.whole"), "opening")


def _methods(model: ModelView) -> Iterator[str]:
    if zeros := model.result.zeros:
        yield model.words(f"zeros.methods.{zeros.kind}", formula=zeros.formula)


REPORT = KindReport(
    texts={
        "methods": _methods,
        "equations": "zeros.equation",
        "means": "sentences.whole",
        "side_by_side": "side.other_part",
        "side_by_side_ratios": "side.zero_part",
    },
    blocks={"introduction": _introduction, "interpretation": _interpretation},
    parts=lambda model: [PartView(model.context, model.name, part) for part in ("zero", "mean")],
)
