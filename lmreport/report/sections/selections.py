"""This section gives each search's steps, what they beat, how stable the choice is, and how it does on unseen rows."""

from __future__ import annotations

import math
from collections.abc import Iterator

from lmreport.messages import code, decimals_for, exists
from lmreport.report.context import Context, described
from lmreport.report.document import Details, Heading, Paragraph, ReportBlock, ReportTable, Row, Section
from lmreport.report.figures.selection import move_text, path_figure, stability_figure, subsets_figure
from lmreport.report.names import INTERCEPT
from lmreport.report.sections import estimates, lasso
from lmreport.report.sections.averaging import averaged_table
from lmreport.selection import Move, Selection
from lmreport.spec.selections import TESTS

SELECTION_CODES = (
    "selected",
    "unstable_selection",
    "selection_cycle",
    "no_better_than_noise",
    "unsettled_path",
    "resampling_skipped",
    "untested_terms",
    "too_few_rows_to_resample",
)


def rule_text(context: Context, name: str) -> str:
    """The text names the criterion, or the test with its levels."""
    words, selection, spec = context.words, context.results.selections[name], context.spec.selections.get(name)
    if selection.criterion not in TESTS:
        return words(f"columns.{selection.criterion}")
    test = words(f"tests.{selection.criterion}")
    if spec is None:
        return test
    key = {"forward": "enter", "stepwise": "both"}.get(selection.method, "remove")
    return words(f"selection.{key}", test=test, enter=words.short(spec.enter), remove=words.short(spec.remove_level))


def search_text(context: Context, name: str) -> str:
    words, selection = context.words, context.results.selections[name]
    if selection.path:
        return lasso.search_text(context, name)
    method = words.get(f"searches.{selection.method}", selection.method)
    counts = {"chosen": len(selection.terms), "candidates": len(selection.candidates)}
    done = {
        "merged": any(step.action == "merge" for step in selection.steps),
        "no_intercept": any(step.term == INTERCEPT for step in selection.steps),
    }
    search = words("selection.search", method=method, rule=rule_text(context, name), **counts)
    return " ".join([search, *(words(f"selection.{key}") for key, on in done.items() if on)])


def _outcome_text(context: Context, name: str, selection: Selection) -> Iterator[str]:
    words, spec = context.words, context.spec.selections.get(name)
    yield search_text(context, name)
    dropped = [term for term in selection.candidates if term not in selection.terms]
    for key, terms in (("kept", selection.terms), ("forced", selection.keep), ("dropped", dropped)):
        if terms:
            yield words(f"selection.{key}", terms=[context.names.term(term) for term in terms])
    if spec and spec.staged:
        yield words("selection.staged")
    if selection.refitted:
        yield words("selection.refitted")
    if exists(selection.overdispersion):
        yield words("comparison.overdispersion", value=words.fixed(selection.overdispersion, 2))


def _move_cells(context: Context, selection: Selection, move: Move) -> list[str]:
    words, cells = context.words, [move_text(context, move), context.words.number(move.df)]
    if selection.criterion in TESTS:
        return [*cells, words.fixed(move.statistic, 2), words.p_value(move.value)]
    return [*cells, words.fixed(move.value, 2)]


def _step_columns(context: Context, selection: Selection) -> list[Heading]:
    numbers = ("statistic", "p_value") if selection.criterion in TESTS else (selection.criterion,)
    return context.headings("step", "move", "df", *numbers)


def steps_table(context: Context, name: str, selection: Selection) -> ReportTable | None:
    words, rows = context.words, []
    if not (selection.steps or selection.declined):
        return None

    def runner_up(moves: tuple[Move, ...]) -> str:
        cells = _move_cells(context, selection, moves[0]) if moves else None
        return f"{cells[0]} ({cells[-1]})" if cells else ""

    def start(number: str, terms: tuple[str, ...], value: float) -> Row:
        text = words("selection.start", terms=context.names.terms(terms, 6))
        return Row([number, text, *blanks, words.fixed(value, 2) if exists(value) else ""])

    blanks = [""] * (2 if selection.criterion in TESTS else 1)
    rows.append(start("0", selection.start_terms, selection.start_value))
    stages = list(selection.stages[1:])
    for i, step in enumerate(selection.steps, 1):
        while stages and stages[0].order <= (step.stage or math.inf):
            stage = stages.pop(0)
            rows.append(start("", stage.terms, stage.value))
        rows.append(Row([str(i), *_move_cells(context, selection, step), runner_up(step.beaten)]))
    rows += [start("", stage.terms, stage.value) for stage in stages]
    if selection.declined:
        rows.append(Row(["", words("moves.stop"), *blanks, "", runner_up(selection.declined)]))
    columns = [*_step_columns(context, selection), *context.headings("runner_up")]
    note = words("selection.tests_note" if selection.criterion in TESTS else "selection.criterion_note")
    return ReportTable(f"{name} steps", words("selection.steps", model=code(name)), columns, rows, [note])


def _candidates_table(context: Context, name: str, selection: Selection) -> ReportTable:
    words, rows = context.words, []
    for i, step in enumerate(selection.steps, 1):
        rows.append(Row([str(i), *_move_cells(context, selection, step)], "marked"))
        rows += [Row(["", *_move_cells(context, selection, move)]) for move in step.beaten]
    for i, move in enumerate(selection.declined):
        cells = _move_cells(context, selection, move)
        rows.append(Row(["", *cells]) if i else Row([words("moves.stop"), *cells], "rule"))
    caption, notes = words("selection.candidates", model=code(name)), [words("selection.candidates_note")]
    return ReportTable(f"{name} candidates", caption, _step_columns(context, selection), rows, notes)


def _subsets_table(context: Context, name: str, selection: Selection) -> ReportTable | None:
    words, criterion = context.words, selection.criterion
    if not selection.best:
        return None
    rows = []
    for i, row in enumerate(selection.best, 1):
        cells = [str(i), context.names.terms(row.terms, 25), words.number(row.k), words.fixed(row.value, 2)]
        rows.append(Row([*cells, words.fixed(row.delta, 2), words.p_value(row.weight)], "plain" if i > 1 else "marked"))
    columns = context.headings("rank", "terms", "k", criterion, "delta", "weight")
    notes = [words("comparison.ranking_note", criterion=words(f"columns.{criterion}"))]
    shared = "subsets.weights_all" if selection.all_weighted else "subsets.weights_best"
    notes.append(words(shared, count=selection.models_weighted or len(selection.best)))
    return ReportTable(f"{name} subsets", words("subsets.caption", model=code(name)), columns, rows, notes)


def _resampling_text(context: Context, name: str, selection: Selection) -> Iterator[str]:
    words, validation = context.words, selection.validation
    if validation and exists(validation.cross_validated):
        shares = {key: words.percent(getattr(validation, key), 1) for key in ("apparent", "cross_validated")}
        yield words(f"validation.{validation.metric}", folds=validation.folds, **shares)
        if validation.cross_validated < 0:
            yield words("validation.negative")
        yield from context.model(name).texts("validation")
    elif not (validation or context.spec.data.holdout):
        yield words("validation.missing")
    same = next((model for model in selection.chosen_models if set(model.terms) == set(selection.terms)), None)
    if selection.bootstrap:
        key = "stability.same" if same else "stability.rare"
        yield words(key, count=selection.bootstrap, share=same.frequency if same else 0)
    if selection.resampled_groups and (validation or selection.bootstrap):
        yield words("validation.groups", group=code(selection.resampled_groups))


def _bootstrap_tables(context: Context, name: str, selection: Selection) -> Iterator[ReportTable]:
    words, rows = context.words, []
    for chosen in selection.chosen_models:
        cells = [context.names.terms(chosen.terms, 25), words.percent(chosen.frequency, 1)]
        rows.append(Row(cells, "marked" if set(chosen.terms) == set(selection.terms) else "plain"))
    columns = context.headings("terms", "frequency")
    yield ReportTable(f"{name} chosen", words("stability.models"), columns, rows, [words("stability.models_note")])
    shares, entries = {row.name: row.inclusion for row in selection.stability}, []
    for row in selection.spread:
        decimals = decimals_for(row.median, (row.conf_high - row.conf_low) / 4)
        numbers = [words.fixed(value, decimals) for value in (row.median, row.conf_low, row.conf_high)]
        entries.append((row, [words.percent(shares[row.term]) if row.term in shares else "", *numbers]))
    rows = estimates.coefficient_rows(context, estimates.levels_behind(context, selection.spread), entries, [])
    limits = context.headings("lower", "upper", spanner=words("stability.middle", level=context.level))
    columns = [*context.headings("term", "frequency", "median"), *limits]
    yield ReportTable(f"{name} spread", words("stability.spread"), columns, rows, [words("stability.spread_note")])


def search_blocks(context: Context, name: str, brief: bool = False) -> Iterator[ReportBlock | None]:
    """This yields one search's blocks. A `brief` account has no figures, and none of the moves that lost."""
    words, selection = context.words, context.results.selections[name]
    yield Paragraph(" ".join(_outcome_text(context, name, selection)))
    yield lasso.explanation(context, name) if selection.path else None
    if resampled := " ".join(_resampling_text(context, name, selection)):
        yield Paragraph(resampled)
    # Without standard errors, the note on a selected model would only repeat the paragraphs above.
    codes = set(SELECTION_CODES) - (set() if context.results.models[name].has_errors else {"selected"})
    yield from context.alerts(f for f in context.results.findings if f.model == name and f.code in codes)
    yield steps_table(context, name, selection)
    yield None if brief else path_figure(context, name, selection)
    yield from lasso.path_blocks(context, name) if selection.path and not brief else ()
    yield _subsets_table(context, name, selection)
    yield None if brief else subsets_figure(context, name, selection)
    if selection.averaged:
        yield averaged_table(context.model(name), name, selection.averaged, selection.models_averaged)
    yield None if brief else stability_figure(context, name, selection)
    if not brief and (any(step.beaten for step in selection.steps) or len(selection.declined) > 1):
        yield Details(words("selection.all_candidates"), [_candidates_table(context, name, selection)])
    if selection.bootstrap:
        yield Details(words("stability.details"), list(_bootstrap_tables(context, name, selection)))


def blocks(context: Context) -> Iterator[ReportBlock]:
    for name in context.results.selections:
        own = [*described(context.spec.selections[name].description), *filter(None, search_blocks(context, name))]
        yield Section(f"selection {name}", name, own)
