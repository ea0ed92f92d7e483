"""A document on its way to the formats, which share the work of laying out and drawing its figures."""

from __future__ import annotations

from functools import cache

from lmreport.report.charts import paint
from lmreport.report.charts.layout import Drawing, lay_out
from lmreport.report.context import Context
from lmreport.report.document import Document, Figure


class Publication:
    def __init__(self, context: Context, document: Document) -> None:
        self.context, self.document, self.words = context, document, context.words
        self.svg = cache(self._svg)
        self._grids: dict[str, list[list[Drawing]]] = {}

    def grid(self, figure: Figure) -> list[list[Drawing]]:
        if figure.name not in self._grids:
            self._grids[figure.name] = lay_out(figure.panels, figure.size, self.words)
        return self._grids[figure.name]

    def drawings(self, figure: Figure) -> list[Drawing]:
        return [drawing for row in self.grid(figure) for drawing in row]

    def notes(self, figure: Figure) -> list[str]:
        dense = any(drawing.dense for drawing in self.drawings(figure))
        return [*figure.notes, *[self.words("figure.dense")] * dense]

    @staticmethod
    def _svg(drawing: Drawing) -> str:
        return paint.svg([[drawing]], drawing.description)
