"""These figures show a search's path, its best subsets, and how often each term was chosen."""

from __future__ import annotations

import numpy as np

from lmreport.messages import code, exists
from lmreport.report.charts import marks
from lmreport.report.charts.marks import BLUE, FAINT, GRID, Axis, Panel
from lmreport.report.context import Context
from lmreport.report.document import Figure
from lmreport.selection import Move, Selection
from lmreport.spec.selections import TESTS

_MOST = 40
_SMALLEST_P = 1e-4


def move_text(context: Context, move: Move) -> str:
    if move.action == "merge":
        factor, _, levels = move.term.partition(": ")
        return context.words("moves.merge", term=context.names.variable(factor), levels=levels)
    return context.words(f"moves.{move.action}", term=context.names.term(move.term))


def path_figure(context: Context, name: str, selection: Selection) -> Figure | None:
    words, steps, tested = context.words, selection.steps[:_MOST], selection.criterion in TESTS
    if not steps:
        return None
    start = [selection.start_value] if exists(selection.start_value) else []
    names = [words("moves.start") for _ in start] + [move_text(context, step) for step in steps]
    values = np.array(start + [step.value for step in steps])
    rivals = [(i, move.value) for i, step in enumerate(steps, len(start)) for move in step.beaten]
    if selection.declined and len(steps) == len(selection.steps):
        rivals += [(len(names), move.value) for move in selection.declined]
        names.append(words("moves.stop"))
    at, beaten = np.array(rivals).reshape(-1, 2).T
    if tested:
        values, beaten = np.maximum(values, _SMALLEST_P), np.maximum(beaten, _SMALLEST_P)
    path = [] if tested else [marks.line(values, np.arange(len(values)), BLUE, 1.5)]
    drawn = [marks.dots(beaten, at, FAINT, 5, 0.8), *path, marks.dots(values, np.arange(len(values)))]
    x = Axis(words("columns.p_value"), scale="log") if tested else Axis(words(f"columns.{selection.criterion}"))
    legend = [(words("path.made"), BLUE), (words("path.beaten"), FAINT)]
    panel = Panel(x, Axis(categories=names), drawn, "", words("path.tests" if tested else "path.criterion"), legend)
    notes = [words("path.first", shown=len(steps))] if len(steps) < len(selection.steps) else []
    return Figure(f"{name} path", words("path.caption", model=code(name)), [panel], "wide", notes)


def subsets_figure(context: Context, name: str, selection: Selection) -> Figure | None:
    words, best = context.words, selection.best[:15]
    terms = [term for term in selection.candidates if any(term in subset.terms for subset in best)][:_MOST]
    if len(best) < 2 or not terms:
        return None
    held = np.array([[term in subset.terms for term in terms] for subset in best])
    close = np.array([subset.delta <= 2 for subset in best])[:, None]
    cells = []
    for chosen, colour, opacity in ((~held, GRID, 0.6), (held & close, BLUE, 1), (held & ~close, BLUE, 0.4)):
        rank, term = np.nonzero(chosen)
        cells.append(marks.rectangles(rank - 0.46, term - 0.43, rank + 0.46, term + 0.43, colour, opacity))
    x = Axis(words("subsets.rank"), [str(i + 1) for i in range(len(best))])
    y = Axis(categories=[context.names.term(term) for term in terms])
    panel = Panel(x, y, cells, "", words("subsets.look"), grid=False)
    return Figure(f"{name} subsets", words("subsets.map", model=code(name)), [panel], "wide")


def stability_figure(context: Context, name: str, selection: Selection) -> Figure | None:
    words, rows = context.words, sorted(selection.stability, key=lambda row: -row.inclusion)[:_MOST]
    if not rows:
        return None
    at, share = np.arange(len(rows)), np.array([row.inclusion for row in rows])
    kept = np.array([row.name in selection.terms for row in rows])
    bars = [marks.rectangles(0, at[i] - 0.32, share[i], at[i] + 0.32, c) for i, c in ((kept, BLUE), (~kept, FAINT))]
    texts = marks.text(share + 0.06, at, [words.percent(row.inclusion) for row in rows])
    x = Axis(words("stability.axis"), scale="percent", limits=(0.05, 1.07))
    y = Axis(categories=[context.names.term(row.name) for row in rows])
    legend = [(words("stability.kept"), BLUE), (words("stability.left"), FAINT)]
    panel = Panel(x, y, [*bars, texts], "", words("stability.look"), legend)
    notes = [words("stability.first", shown=len(rows))] if len(rows) < len(selection.stability) else []
    caption = words("stability.plot", model=code(name), count=selection.bootstrap)
    return Figure(f"{name} stability", caption, [panel], "wide", notes)
