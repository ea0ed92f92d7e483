"""This section has a paragraph that can go into a paper, and all that is needed to repeat the analysis."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath, PureWindowsPath
from typing import Any

import yaml

from lmreport.formula import quote
from lmreport.messages import code, emphasis, exists
from lmreport.report.context import Context
from lmreport.report.document import Details, Listing, Paragraph, ReportBlock, Statements
from lmreport.report.figures.grouping import grouping_name
from lmreport.report.model_view import ModelView, first_of_each
from lmreport.report.sections import lasso
from lmreport.report.sections.data import file_name
from lmreport.report.sections.interpretation import adjustment_names
from lmreport.report.sections.selections import rule_text

_FILE_KEYS = ("extends", "data", "path", "database", "predict", "templates", "css")
_MOST_LINES = 400
_MOST_FILES = 10


class _AsTyped(yaml.SafeDumper):
    """Every scalar of a spec is text as it was typed, so none needs quotes to stay text."""

    yaml_implicit_resolvers: Any = {}  # noqa: RUF012 - PyYAML's own way to configure a dumper

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        short = len(str(mapping)) < 60 and not any(isinstance(value, dict | list) for value in mapping.values())
        return super().represent_mapping(tag, mapping, short)


def _shareable(value: Any, key: str = "") -> Any:
    """This returns the same part of the spec, with no absolute path."""
    if isinstance(value, Mapping):
        return {str(name): _shareable(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_shareable(item) for item in value]
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    located = key in _FILE_KEYS and (PureWindowsPath(text).anchor or text.startswith("~"))
    return PureWindowsPath(text).name if located or isinstance(value, PurePath) else text


def _spec_text(context: Context) -> str:
    layout: Any = {"allow_unicode": True, "sort_keys": False, "default_flow_style": None, "width": 92}
    text = yaml.dump(_shareable(context.source.content), None, _AsTyped, **layout)
    lines = text.splitlines()
    more = [context.words("methods.more_lines", count=len(lines) - _MOST_LINES)] if len(lines) > _MOST_LINES else []
    return "\n".join(lines[:_MOST_LINES] + more)


def _in_models(context: Context, names: Sequence[str], sentence: str, total: int = 0) -> str:
    """The sentence gains the names of the models that it holds for, or "all" for many that make up the `total`."""
    key = "methods.in_all" if len(names) == total > 2 else "methods.in_models"
    return context.words(key, models=names, sentence=sentence[0].lower() + sentence[1:])


def _passages(
    context: Context, sentences: Mapping[str, Sequence[str]], named: Callable[[list[str]], str]
) -> Iterator[str]:
    """The passages say what was done to each model, and use each of the models' `sentences` once.

    Models with the same first sentence share a passage, which opens with `named(models)` if there are other passages.
    A later sentence that holds for other models than those of one passage comes afterwards, with their names.
    """
    openings: dict[str, list[str]] = {}
    holders: dict[str, list[str]] = {}
    for name, (first, *rest) in sentences.items():
        openings.setdefault(first, []).append(name)
        for sentence in rest:
            holders.setdefault(sentence, []).append(name)
    shared: dict[tuple[str, ...], list[str]] = {}
    for sentence, names in holders.items():
        shared.setdefault(tuple(names), []).append(sentence)
    for opening, names in openings.items():
        yield " ".join([named(names) if len(openings) > 1 else opening, *shared.pop(tuple(names), ())])
    for holding, (first, *rest) in sorted(shared.items(), key=lambda item: -len(item[0])):
        yield " ".join([_in_models(context, holding, first, len(sentences)), *rest])


def _declared(context: Context, names: Iterable[str]) -> dict[str, ModelView]:
    """The models are keyed by their names in the spec. The first response of a formula stands for all of them."""
    return {one.declared_name: one for one in first_of_each(map(context.model, names), lambda one: one.declared_name)}


def _fit_sentence(model: ModelView, names: Sequence[str] = ()) -> str:
    words, result = model.words, model.result
    response = words("responses.each") if result.declared_as else emphasis(model.response())
    values = {"kind": model.description, "method": words(f"methods.{result.method}"), "models": names}
    if names:
        return words("methods.fit_named", response=response.lower() if result.declared_as else response, **values)
    return words("methods.fit", response=response, **values)


def _fitting(model: ModelView) -> Iterator[str]:
    words, result = model.words, model.result
    yield _fit_sentence(model)
    if of_family := words.get(f"zeros.methods.{result.family}", ""):
        yield of_family
    yield from model.texts("methods")
    if result.offsets:
        yield words("methods.offset", offsets=result.offsets)
    if result.std_errors == "cluster":
        clusters = map(quote, model.context.spec.all_models[model.name].clusters)
        yield words("methods.clustered_by", names=[emphasis(grouping_name(model, name)) for name in clusters])
    elif result.std_errors != "model":
        yield words("notes.robust", kind=result.std_errors.upper())


def _question(context: Context) -> Iterator[str]:
    """The sentences say which models lead, and what each of them is adjusted for."""
    words, names = context.words, context.names
    if context.spec.primary:
        yield words("methods.primary", models=list(_declared(context, context.spec.primary)))
    adjusted: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
    unfocused: dict[tuple[str, ...], list[str]] = {}
    for name, model in _declared(context, (one.name for one in context.leading)).items():
        if adjustments := adjustment_names(model):
            focus = tuple(map(emphasis, names.predictors(model.focus)))
            adjusted.setdefault((focus, tuple(adjustments)), []).append(name)
        elif model.variables and not model.selected:
            unfocused.setdefault(tuple(map(emphasis, names.predictors(model.variables))), []).append(name)
    for (focus, others), models in adjusted.items():
        yield words("methods.focus", models=models, focus=focus, adjustments=words.listing(others))
    yield from (words("methods.predictors", models=models, names=own) for own, models in unfocused.items())


def _search(context: Context, name: str) -> Iterator[str]:
    words, selection = context.words, context.results.selections[name]
    method = words.get(f"searches.{selection.method}", selection.method)
    if selection.path:
        yield from lasso.method_sentences(context, name)
    else:
        count = len(selection.candidates)
        yield words("methods.selection", method=method, rule=rule_text(context, name), count=count)
    if selection.bootstrap:
        yield words("methods.bootstrap", count=selection.bootstrap)
    if selection.validation:
        yield words("methods.validation", folds=selection.validation.folds)


def _sentences(context: Context) -> Iterator[str]:
    words, comparisons, selections = context.words, context.results.comparisons, context.results.selections.values()
    models = list(map(context.model, context.results.models))
    results = [model.result for model in models]
    declared = _declared(context, context.results.models)
    fittings = {name: list(_fitting(model)) for name, model in declared.items()}
    yield from _passages(context, fittings, lambda names: _fit_sentence(declared[names[0]], names))
    yield from _question(context)
    transformed = [emphasis(model.response()) for model in models if model.result.declared_as and model.transformation]
    if transformed:
        yield words("responses.transformed", names=list(dict.fromkeys(transformed)))
    if any(result.rows_dropped for result in results):
        yield words("methods.missing")
    if any(result.crude for result in results):
        yield words("methods.crude")
    searches = {name: list(_search(context, one.name)) for name, one in declared.items() if one.result.selected}
    yield from _passages(context, searches, lambda names: _in_models(context, names, searches[names[0]][0]))
    ranked = [words(f"columns.{one.criterion}") for one in comparisons if one.best]
    tested = [words(f"tests.{test.test}") for one in comparisons for test in one.tests]
    types = ["I" * result.anova_type for result in results if result.anova and result.terms]
    if any(result.diagnostics.tests and not result.has_errors for result in results):
        yield words("no_errors.diagnostics")
    own = (test for result in results if result.has_errors for test in result.diagnostics.tests)
    checked = [words.get(f"assumptions.{test.name}.test", test.name) for test in own if exists(test.p_value)]
    # A model that has only a log density measures the influence of neither rows nor groups.
    influence = any(exists(model.result.fit.deviance) or model.group_effects for model in models)
    checks = "diagnostics" if influence else "residual_checks"
    for key, items in (("ranked", ranked), ("tested", tested), ("anova", types), (checks, checked)):
        if items:
            yield words(f"methods.{key}", items=list(dict.fromkeys(items)))
    compared = [*(row.name for one in comparisons for row in one.models), *context.results.selections]
    yield from (note for name in compared for note in context.model(name).texts("ranking"))
    done = {
        "methods.averaged": any(one.averaged for one in comparisons) or any(one.averaged for one in selections),
        "margins.methods": any(result.margins for result in results),
        "methods.smd": context.results.data.standardized_differences,
        "no_errors.methods": any(result.means and not result.has_errors for result in results),
    }
    yield from (words(key) for key, on in done.items() if on)
    results = [result for result in results if result.has_errors]
    if tests := [words(f"means.test.{means.test}") for result in results for means in result.means.values()]:
        yield words("methods.means", tests=list(dict.fromkeys(tests)), level=context.significance)
    if curves := [curve for result in results for trend in result.trends.values() for curve in trend.curves]:
        yield words("methods.trends")
    if any(exists(curve.optimum) for curve in curves):
        yield words("methods.optimum")
    profiled = any(model.result.intervals == "profile" and not model.linear for model in models)
    if results:
        yield words("methods.profile" if profiled else "methods.intervals", level=context.level)
        yield words("methods.significance", alpha=context.significance)


def _holdout(context: Context) -> Iterator[str]:
    """The sentences describe the held-out rows that the models scored, counted in all groups together."""
    parts = (context.results, *context.results.groups.values())
    holdouts = [(name, model.holdout) for results in parts for name, model in results.models.items() if model.holdout]
    scored: Counter[str] = Counter()
    for name, holdout in holdouts:
        scored[name] += holdout.n
    if total := context.results.data.rows_held_out:
        fewest, most = min(scored.values(), default=0), max(scored.values(), default=0)
        key = "holdout" if fewest == total else "holdout_some" if fewest == most else "holdout_range"
        key = key if exists(total) else "holdout_uncounted"
        yield context.words(f"methods.{key}", rows=total, fewest=fewest, most=most)
    if any(exists(holdout.brier) for _, holdout in holdouts):
        yield context.words("scores.methods")


def paragraph(context: Context) -> str:
    words, results = context.words, context.results
    group = next((name for name, one in results.groups.items() if one.models), None)
    sentences = list(_sentences(context if group is None else context.within(group)))
    sentences += _holdout(context)
    if context.spec.by:
        sentences.insert(0, words("methods.by", by=emphasis(context.names.column(context.spec.by))))
    if context.many_responses:
        sentences.append(words("responses.methods"))
    software = words("methods.software", version=results.provenance.versions.get("lmreport", ""))
    return " ".join([*dict.fromkeys(sentences), software])


def blocks(context: Context) -> Iterator[ReportBlock]:
    words, provenance, files = context.words, context.results.provenance, context.results.data.files
    yield Paragraph(paragraph(context))
    hashes = [f"{file_name(file)}: {code(file.sha256)}" for file in files[:_MOST_FILES]]
    if len(files) > _MOST_FILES:
        hashes.append(words("list.more", count=len(files) - _MOST_FILES))
    facts = {
        "versions": [", ".join(f"{name} {version}" for name, version in provenance.versions.items())],
        "seed": [str(provenance.seed)],
        "query": [code(line) for file in files for line in (file.query or "").splitlines() if line.strip()],
        "data_hash": hashes,
        "spec_hash": [code(provenance.spec_sha256)],
    }
    yield Statements([(words(f"methods.{key}"), texts) for key, texts in facts.items() if texts])
    if not context.full:
        yield Paragraph(words("detail.abridged"), "aside")
    yield Details(words("methods.spec"), [Listing(_spec_text(context))])
