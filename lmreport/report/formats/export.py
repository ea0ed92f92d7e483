"""Each figure and table is exported as a file of its own, for a manuscript."""

from __future__ import annotations

import codecs
import re
from collections import Counter

from lmreport.blocks import Column
from lmreport.messages import ABSENT, Words, plain
from lmreport.report.document import Figure, ReportTable
from lmreport.report.publication import Publication


def _cell(text: str, words: Words) -> str | None:
    """A number is written as the table shows it, in a form that a spreadsheet in that language reads as a number."""
    text = plain(text).strip()
    if re.fullmatch(r"−?[\d.,]+", text):
        return text.replace("−", "-").replace(words("number.group"), "")
    return None if text in ("", ABSENT) else text


def _csv(table: ReportTable, words: Words) -> bytes:
    from lmreport.data import csv_bytes

    seen: Counter[str] = Counter()
    columns = {}
    for i, heading in enumerate(table.columns):
        seen[name := plain(f"{heading.spanner} {heading.text}").strip()] += 1
        cells = [row.cells[i] if i < len(row.cells) else "" for row in table.rows]
        texts = [plain(cell) or None if heading.align == "text" else _cell(cell, words) for cell in cells]
        columns[name + " " * (seen[name] - 1)] = Column.of_text(texts)
    # Without the byte order mark, Excel misreads every accent and Greek letter.
    return codecs.BOM_UTF8 + csv_bytes(columns, header=True, delimiter=";" if words.point == "," else ",")


def exports(publication: Publication) -> dict[str, bytes]:
    asked, files = publication.context.spec.report.export, {}
    for block in publication.document.blocks:
        if isinstance(block, ReportTable) and "csv" in asked:
            files[f"tables/{block.name}.csv"] = _csv(block, publication.context.words)
        if isinstance(block, ReportTable) and "tex" in asked:
            from lmreport.report.formats.latex import table_tex

            files[f"tables/{block.name}.tex"] = table_tex(block).encode()
        if isinstance(block, Figure) and block.name in publication.artwork:
            drawn = publication.artwork[block.name].files
            files |= {f"figures/{block.name}.{extension}": content for extension, content in drawn.items()}
    return files
