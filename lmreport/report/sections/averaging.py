"""The report shows coefficients averaged over several models, and how they bear on the preferred one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from lmreport.inference import Averaged, Coefficient
from lmreport.report.document import Alert, Paragraph, ReportBlock, ReportTable
from lmreport.report.model_view import ModelView
from lmreport.report.names import INTERCEPT, Identity, Named, identity
from lmreport.report.sections import estimates


def averaged_table(model: ModelView, name: str, averaged: Sequence[Averaged], count: int) -> ReportTable:
    """`model` is any of those averaged, which share their response and their link."""
    context, words = model.context, model.words

    def cells(row: Averaged) -> list[str]:
        numbers = estimates.estimate_cells(words, row)
        if model.ratio:
            ratios = estimates.coefficient_ratio_cells(words, row)
            numbers[2:] = [""] * 3 if row.term == INTERCEPT else ratios
        return [*numbers, words.share(row.importance, 2)]

    entries = ((row, cells(row)) for row in estimates.in_term_order(averaged))
    levels = estimates.levels_behind(context, averaged)
    rows = estimates.coefficient_rows(context, levels, entries, ["0", "", "1" if model.ratio else ""])
    columns = context.headings("term", "estimate", "std_error")
    columns += [*model.ratio_headings(), *context.limits(), *context.headings("importance")]
    caption = words("averaged.caption", response=model.response(unit=True), count=count)
    notes = [*model.scale_note(averaged), words("averaged.note")]
    return ReportTable(f"{name} averaged", caption, columns, rows, notes)


def _clear(rows: Sequence[Averaged | Coefficient]) -> dict[Identity, Named]:
    return {identity(row): row for row in rows if row.term != INTERCEPT and row.conf_low * row.conf_high > 0}


def _verdict(model: ModelView, averaged: Sequence[Averaged], count: int) -> ReportBlock:
    context, words = model.context, model.words
    kept, own = _clear(averaged), _clear(model.coefficients)
    shared = set(map(identity, averaged))
    lost = [row for key, row in own.items() if key in shared and key not in kept]

    def quoted(rows: Iterable[Named]) -> list[str]:
        return [words("names.quoted", level=context.names.coefficient(row)) for row in rows]

    key = "averaged.clear" if kept else "averaged.none_clear"
    text = words(key, count=count, level=context.level, names=quoted(kept.values()))
    if not lost:
        return Paragraph(text)
    doubt = words("averaged.lost", names=quoted(lost), model=model.name)
    return Alert("note", words("averaged.lost_title"), f"{text} {doubt}")


def averaging_verdicts(model: ModelView) -> Iterator[ReportBlock]:
    """The verdicts say what each averaging over models of the same response makes of this model's terms."""
    results = model.context.results
    found = [(name, one.averaged, one.models_averaged) for name, one in results.selections.items()]
    found += [(one.models[0].name, one.averaged, len(one.models)) for one in results.comparisons]
    for name, averaged, count in found:
        if averaged and results.models[name].response == model.result.response:
            yield _verdict(model, averaged, count)
