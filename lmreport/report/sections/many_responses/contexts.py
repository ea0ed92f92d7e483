"""A run with many responses is split into contexts: one for each response, and one for all other models."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lmreport.inference import Comparison
from lmreport.report.context import MOST_SECTIONS, Context
from lmreport.report.model_view import ModelView
from lmreport.results import Results


def _with(context: Context, results: Results, **changed: Any) -> Context:
    """The new context has other results. It shares the columns' names, which are slow to make for thousands."""
    narrower = replace(context, results=results, **changed)
    vars(narrower)["names"] = context.names
    return narrower


def _of_many(results: Results, comparison: Comparison) -> bool:
    return all(results.models[row.name].declared_as for row in comparison.models)


def _single_models(results: Results) -> Results:
    """The results are narrowed to the models with one response, and those that they need beside them."""
    comparisons = tuple(one for one in results.comparisons if not _of_many(results, one))
    singles = {name for name, model in results.models.items() if not model.declared_as}
    needed = singles | {row.name for one in comparisons for row in one.models}
    needed |= {results.models[name].same_fit_as or name for name in needed}
    return replace(
        results,
        models={name: model for name, model in results.models.items() if name in needed},
        preferred=tuple(one for one in results.preferred if one.name in singles),
        selections={name: one for name, one in results.selections.items() if name in needed},
        comparisons=comparisons,
        findings=tuple(one for one in results.findings if one.model is None or one.model in needed),
        groups={name: _single_models(own) for name, own in results.groups.items()},
    )


@dataclass(frozen=True, eq=False)
class Responses:
    context: Context

    @cached_property
    def others(self) -> Context:
        """This context holds the models with one response, which the usual sections describe."""
        results, spec = _single_models(self.context.results), self.context.spec
        named = {name for own in (results, *results.groups.values()) for name in own.models}
        models = {name: model for name, model in spec.models.items() if name in named}
        selections = {name: model for name, model in spec.selections.items() if name in named}
        return _with(self.context, results, spec=spec.model_copy(update={"models": models, "selections": selections}))

    @cached_property
    def each(self) -> list[Context]:
        """Each response gets a context, with its own models, searches, comparisons and findings."""
        results, parts, of_model = self.context.results, dict[str, dict[str, Any]](), dict[str, dict[str, Any]]()
        for name, model in results.models.items():
            if model.declared_as:
                empty: dict[str, Any] = {"models": {}, "selections": {}, "preferred": [], "comparisons": []}
                own = of_model[name] = parts.setdefault(model.response, {**empty, "findings": []})
                same = model.same_fit_as if model.same_fit_as in own["models"] else None
                own["models"][name] = model if same == model.same_fit_as else replace(model, same_fit_as=same)
                if name in results.selections:
                    own["selections"][name] = results.selections[name]
        for one in results.preferred:
            if one.name in of_model:
                of_model[one.name]["preferred"].append(one)
        for finding in results.findings:
            if finding.model in of_model:
                of_model[finding.model]["findings"].append(finding)
        return [_with(self.context, replace(results, **own)) for own in parts.values()]

    @cached_property
    def formulas(self) -> dict[str, list[ModelView]]:
        """Each name that stands for many models maps to those models, in the order of its responses."""
        views = {name: own.model(name) for own in self.each for name in own.results.models}
        found: dict[str, list[ModelView]] = {}
        for name, model in self.context.results.models.items():
            if model.declared_as:
                found.setdefault(model.declared_as, []).append(views[name])
        return found

    @cached_property
    def leading(self) -> list[str]:
        """The summary has the primary formulas, or else those that a response prefers or that ask for means."""
        results = self.context.results
        preferred = [(results.models[one.name].declared_as, one.reason) for one in results.preferred]
        if primary := {name for name, reason in preferred if name and reason == "primary"}:
            return [name for name in self.formulas if name in primary]
        names = [name for name, _ in preferred]
        chosen = [name for name, models in self.formulas.items() if name in names or models[0].result.means]
        return sorted(
            chosen or self.formulas, key=lambda name: (not self.formulas[name][0].result.means, -names.count(name))
        )

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return [one for one in self.context.results.comparisons if _of_many(self.context.results, one)]

    @cached_property
    def shown(self) -> list[Context]:
        """These responses get a section. Where some cannot, those that fail or warn go first."""
        if len(self.each) <= MOST_SECTIONS:
            return self.each

        def urgency(own: Context) -> tuple[bool, bool]:
            findings, failed = own.results.findings, own.results.failed_on
            return not any(one.code in failed for one in findings), all(one.severity != "warning" for one in findings)

        return sorted(self.each, key=urgency)[:MOST_SECTIONS]
