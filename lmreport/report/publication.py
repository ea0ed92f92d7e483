"""A publication is a document with its figures drawn, once for all the formats that show them."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from lmreport.blocks import Runner
from lmreport.messages import Words, plain
from lmreport.report.charts import render
from lmreport.report.charts.layout import Drawing, lay_out
from lmreport.report.context import Context
from lmreport.report.document import Document, Figure

_WORD_ZOOM, _PRINT_ZOOM = 2, 300 / 96
_FIGURES_A_TASK, _VECTOR_FIGURES_A_TASK = 8, 80  # without a PNG, a figure takes far less time than starting a process


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: int  # of the drawings in it
    description: str


@dataclass(frozen=True)
class Artwork:
    """Artwork holds a figure in each form that some format needs. The other fields are empty."""

    notes: Sequence[str]
    panels: Sequence[str]  # an SVG for each, so that they can flow on a narrow screen and across pages
    rows: Sequence[Picture]
    files: Mapping[str, bytes]  # the whole figure, by extension
    drawings: Mapping[str, Drawing]  # each panel, by the address under which the PDF shows it


@dataclass(frozen=True)
class Publication:
    context: Context
    document: Document
    printed: Document  # what PDF and Word show of it
    artwork: Mapping[str, Artwork]  # by the figure's name


def _artwork(figure: Figure, words: Words, wanted: Collection[str]) -> Artwork:
    grid = lay_out(figure.panels, figure.size, words)
    drawings = [drawing for row in grid for drawing in row]
    whole = {
        "svg": lambda: render.svg(grid, plain(figure.caption)).encode(),
        "png": lambda: render.png(grid, _PRINT_ZOOM),
    }
    return Artwork(
        notes=[*figure.notes, words("figure.dense")] if any(drawing.dense for drawing in drawings) else figure.notes,
        panels=[
            render.svg([[drawing]], drawing.description) for drawing in drawings if "html" in wanted or "pdf" in wanted
        ],
        rows=[
            Picture(render.png([row], _WORD_ZOOM), render.extent([row])[0], " ".join(one.description for one in row))
            for row in grid
            if "docx" in wanted
        ],
        files={extension: draw() for extension, draw in whole.items() if extension in wanted},
        drawings={f"panel:{figure.name}/{i}": drawing for i, drawing in enumerate(drawings) if "pdf" in wanted},
    )


def _drawn(words: Words, jobs: Sequence[tuple[Figure, Collection[str]]]) -> dict[str, Artwork]:
    return {figure.name: _artwork(figure, words, wanted) for figure, wanted in jobs}


def publication_of(context: Context, document: Document, formats: Collection[str], runner: Runner) -> Publication:
    printed = document.printed()
    on_paper, wanted = set(map(id, printed.blocks)), {*formats, *context.spec.report.export}
    jobs = [
        (block, forms)
        for block in document.blocks
        if isinstance(block, Figure) and (forms := wanted if id(block) in on_paper else wanted & {"html", "svg", "png"})
    ]
    rasters = sum(bool(forms & {"docx", "png"}) for _, forms in jobs)
    count = max(math.ceil(rasters / _FIGURES_A_TASK), math.ceil(len(jobs) / _VECTOR_FIGURES_A_TASK))
    batches = runner.tasks(partial(_drawn, context.words), [jobs[i::count] for i in range(count)])
    return Publication(context, document, printed, {name: own for batch in batches for name, own in batch.items()})
