"""The estimates that are particular to a small cell become NaN. The model's other estimates stay."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lmreport.confidential.counts import HIDDEN
from lmreport.design import Design
from lmreport.formula import quote
from lmreport.inference import Line, Means, Prediction, Trend
from lmreport.inference.margins import Margins
from lmreport.plot_data import PlotData
from lmreport.plot_data.types import Association, Curve, Effect, ModelPlotData, Scale
from lmreport.results import ModelResult, Results

# Each variable's label, with its level. A number has "" where its rare values are not zero, and None where they may be.
Cell = Mapping[str, str | None]


def _blank(row: Any, withheld: bool) -> Any:
    """A record that is `withheld` loses its numbers and letters."""
    if not withheld:
        return row
    numbers = {name: HIDDEN for name, value in vars(row).items() if isinstance(value, float)}
    return replace(row, **numbers, **({"letters": ""} if hasattr(row, "letters") else {}))


@dataclass(frozen=True, eq=False)
class SmallCells:
    design: Design  # of a selection, that of all its candidates
    cells: Sequence[Cell]

    def _is_at(self, label: str, level: str | None, at: Mapping[str, Any]) -> bool:
        """This says whether `at` may set this variable to this level. It may name a column, or cross some as `a:b`."""
        columns = self.design.variables[label].columns
        return any(
            not (level and isinstance(value, str)) or f":{level}:" in f":{value}:"
            for name, value in at.items()
            if any(f":{own}:" in f":{name}:" for own in (label, *columns, *map(quote, columns)))
        )

    def holds(self, at: Mapping[Any, Any]) -> bool:
        """This returns whether an estimate at these variables' values is that of a small cell."""
        return any(all(self._is_at(label, level, at) for label, level in cell.items()) for cell in self.cells)

    def coefficients(self, rows: Sequence[Any]) -> tuple[Any, ...]:
        """A reference level has no column, so it takes the intercept with it, and all that is measured from it."""
        with_column = {part for row in rows for part in row.parts.items()}
        formula = self.design.formula
        terms = [{*term, ""} for term in (*formula.terms, *(formula.zeros.terms if formula.zeros else ()))]
        cells = [(cell, cell.items() & with_column) for cell in self.cells]

        def is_set(parts: Mapping[str, str]) -> bool:
            return any(own <= parts.items() and any({*cell, *parts} <= term for term in terms) for cell, own in cells)

        return tuple(_blank(row, is_set(row.parts)) for row in rows)

    def predictions(self, rows: Sequence[Prediction]) -> tuple[Prediction, ...]:
        """A row is shown only if it plainly names another level than each small cell's."""

        def differs(label: str, level: str | None, at: Mapping[str, str | None]) -> bool:
            variable = self.design.variables[label]
            return any(at.get(column) in {*variable.levels} - {level} for column in variable.columns[:1])

        def is_outside(row: Prediction) -> bool:
            return all(any(differs(label, level, row.at) for label, level in cell.items()) for cell in self.cells)

        return tuple(_blank(row, not is_outside(row)) for row in rows)

    def _means(self, means: Means) -> Means:
        def holds(within: str | None, *levels: str) -> bool:
            return any(self.holds({means.factor: level, means.within: within}) for level in levels)

        levels = tuple(_blank(mean, holds(mean.within, mean.level)) for mean in means.levels)
        pairs = tuple(_blank(pair, holds(pair.within, pair.first, pair.second)) for pair in means.pairs)
        return replace(means, levels=levels, pairs=pairs)

    def _margins(self, margins: Margins) -> Margins:
        values: list[Any] = [level.name for level in margins.levels] or [None, None]  # a slope has one effect
        small = [self.holds({margins.column: value}) for value in values]
        effects = tuple(_blank(effect, small[0] or own) for effect, own in zip(margins.effects, small[1:]))
        return replace(margins, levels=tuple(map(_blank, margins.levels, small)), effects=effects)

    def _trend(self, trend: Trend) -> Trend:
        """A curve is drawn through the means of all levels."""
        curves = (curve for curve in trend.curves if not self.holds({trend.factor: None, trend.within: curve.within}))
        return replace(trend, curves=tuple(curves))

    def _line(self, line: Line) -> Line:
        if not self.holds({**{label: None for parts in line.parts.values() for label in parts}, **line.levels}):
            return line
        hidden = dict.fromkeys(line.coefficients, HIDDEN)
        return replace(line, coefficients=hidden, std_errors=hidden)

    def model(self, model: ModelResult) -> ModelResult:
        return replace(
            model,
            coefficients=self.coefficients(model.coefficients),
            crude=self.coefficients(model.crude),
            lines=tuple(map(self._line, model.lines)),
            means={name: self._means(own) for name, own in model.means.items()},
            margins={name: self._margins(own) for name, own in model.margins.items()},
            trends={name: self._trend(own) for name, own in model.trends.items()},
            predictions=self.predictions(model.predictions),
            averaged_predictions=self.predictions(model.averaged_predictions),
        )

    def _association(self, association: Association) -> Association:
        name, by = association.scale.name, association.moderator and association.moderator.name
        kept = tuple(
            contrast
            for contrast in association.contrasts
            if not any(
                self.holds({name: value, by: at})
                for value in (contrast.start, contrast.end)
                for at in (contrast.at, contrast.at if association.baseline is None else association.baseline)
            )
        )
        return replace(association, contrasts=kept)

    def _curve(self, curve: Curve, scale: Scale, where: Mapping[str, Any]) -> Curve:
        small = [self.holds({scale.name: value, **where}) for value in scale.levels or [None]]
        y, low, high = (None if v is None else np.where(small, np.nan, v) for v in (curve.y, curve.low, curve.high))
        assert y is not None
        return replace(curve, y=y, low=low, high=high)

    def effect(self, effect: Effect) -> Effect:
        places = [{effect.by.name: value} for value in effect.values] if effect.by else [{}]
        return replace(effect, curves=tuple(self._curve(c, effect.scale, at) for c, at in zip(effect.curves, places)))

    def plots(self, plots: ModelPlotData) -> ModelPlotData:
        associations = ((self._association(one), one) for one in plots.associations)
        effects = map(self.effect, plots.effects)
        return replace(
            plots,
            associations=tuple(kept for kept, whole in associations if kept.contrasts or not whole.contrasts),
            effects=tuple(one for one in effects if any(np.isfinite(curve.y).any() for curve in one.curves)),
            parts={name: self.plots(own) for name, own in plots.parts.items()},
        )


def withheld_results(results: Results, small: Mapping[str, SmallCells]) -> Results:
    """`small` has the models that have small cells."""
    models, selections, comparisons = dict(results.models), dict(results.selections), []
    for name, cells in small.items():
        models[name] = cells.model(models[name])
        if own := selections.get(name):
            selections[name] = replace(
                own,
                averaged=cells.coefficients(own.averaged),
                spread=cells.coefficients(own.spread),
                traces=tuple(trace for trace in own.traces if not cells.holds({trace.name: None})),
            )
    for one in results.comparisons:
        for cells in (small[row.name] for row in one.models if row.name in small):
            averaged, predictions = cells.coefficients(one.averaged), cells.predictions(one.predictions)
            one = replace(one, averaged=averaged, predictions=predictions)
        comparisons.append(one)
    return replace(results, models=models, selections=selections, comparisons=tuple(comparisons))


def withheld_plot_data(plot_data: PlotData, small: Mapping[str, SmallCells]) -> PlotData:
    models = {name: small[name].plots(own) if name in small else own for name, own in plot_data.models.items()}
    compared = {
        title: replace(own, effects={k: small[k].effect(e) if k in small else e for k, e in own.effects.items()})
        for title, own in plot_data.compared_curves.items()
    }
    return replace(plot_data, models=models, compared_curves=compared)
