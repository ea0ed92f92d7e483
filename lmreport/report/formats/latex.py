r"""A table is written as LaTeX for booktabs, to `\input` into a manuscript."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from lmreport.messages import CODE, EMPHASIS, STRONG, plain, runs
from lmreport.report.document import ReportTable, Row

_STYLES = {CODE: "texttt", EMPHASIS: "emph", STRONG: "textbf"}
_ALIGN = {"text": "l", "number": "r", "centre": "c"}
_MOST_FLOATED = 35  # rows; a longer table runs over pages
_WRAPPED = 24  # characters; a column with longer text may wrap
# Each size, with the characters that a line of 16 cm holds in it.
_SIZES = (("small", 98), ("footnotesize", 107), ("scriptsize", 114), ("tiny", 133))

_GREEK = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau
upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"""
_MATH = {
    **dict(zip("αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK.split())),
    **dict(zip("≤≥≠≈×±·√∞→←", ["leq", "geq", "neq", "approx", "times", "pm", "cdot", "surd", "infty", "to", "gets"])),
}
_CHARACTERS = str.maketrans(
    {character: rf"$\{name}$" for character, name in _MATH.items()}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo"))
    | {character: "\\" + character for character in "#$%&_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {character: "{" + character + "}" for character in "[]*"}  # after `\\`, these would be read as its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\textasciigrave{}"}
    | {'"': r"\texttt{\char34}", "−": "$-$", "′": "$'$", "\xa0": "~", "\u2009": r"\,", "\u202f": r"\,"}
    | {"\n": " ", "\t": " "}
)
# Runs of superscripts, of subscripts, and of the spaces that align decimal marks.
_RUNS = re.compile("([⁰¹²³⁴-⁾]+)|([₀-₎]+)|([\u2007\u2008]+)")


def _run(found: re.Match[str]) -> str:
    if found[3]:
        return r"\phantom{" + found[3].replace("\u2008", ".").replace("\u2007", "0") + "}"
    command = "textsuperscript" if found[1] else "textsubscript"
    return f"\\{command}{{{escaped(unicodedata.normalize('NFKC', found[0]))}}}"


def escaped(text: str) -> str:
    """The escaped LaTeX prints the text as it is, with its bold, italics and code."""
    pieces = []
    for part, styles in runs(text):
        piece = _RUNS.sub(_run, unicodedata.normalize("NFC", part).translate(_CHARACTERS))
        piece = re.sub(r"([-',])(?=\1)", r"\1{}", piece)  # TeX would join each pair into a dash or a quotation mark
        for mark, command in _STYLES.items():
            piece = f"\\{command}{{{piece}}}" if mark in styles else piece
        pieces.append(piece)
    return "".join(pieces)


def _line(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _layout(table: ReportTable, rows: list[Row]) -> tuple[str, str, list[int]]:
    """The layout is the size of type, the columns' specification, and each column's width in characters."""
    widths = [max(map(len, plain(column.text).split()), default=0) for column in table.columns]
    for row in rows:
        if row.style != "group":
            widths = [max(width, len(plain(cell))) for width, cell in zip(widths, row.cells)]
    long = [column.align != "number" and width > _WRAPPED for column, width in zip(table.columns, widths)]
    fixed = sum(width for width, wraps in zip(widths, long) if not wraps) + 2 * len(widths)
    size, line = next((own for own in _SIZES if fixed + _WRAPPED * sum(long) <= own[1]), _SIZES[-1])
    room = max((line - fixed) // max(sum(long), 1), _WRAPPED)
    columns = [
        f"p{{{room / line:.2f}\\linewidth}}" if wraps and width > room else _ALIGN[column.align]
        for column, width, wraps in zip(table.columns, widths, long)
    ]
    return size, "".join(columns), widths


def _head(table: ReportTable, widths: list[int]) -> Iterator[str]:
    yield r"\toprule"
    if table.spanners:
        cells, rules, start = [], "", 1
        for text, span in table.spanners:
            cells.append(rf"\multicolumn{{{span}}}{{c}}{{{escaped(text)}}}" if text else "")
            rules += rf"\cmidrule(lr){{{start}-{start + span - 1}}}" if text else ""
            start += span
        yield from (_line(cells), rules)
    cells = []
    for column, width in zip(table.columns, widths):
        # A heading that is wider than its cells is broken into lines, unless that would part a style's marks.
        whole = column.text != plain(column.text)
        lines = [column.text] if whole else textwrap.wrap(column.text, max(width, 10), break_long_words=False)
        text = r"\\".join(map(escaped, lines))
        cells.append(rf"\shortstack[{_ALIGN[column.align]}]{{{text}}}" if len(lines) > 1 else text)
    yield from (_line(cells), r"\midrule")


def _body(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        cells = [escaped(cell) for cell in row.cells]
        if row.style == "rule":
            yield r"\midrule"
        elif row.style == "group":
            cells = [rf"\multicolumn{{{len(cells)}}}{{l}}{{{cells[0]}}}"]
        elif row.style == "inner":
            cells[0] = r"\quad " + cells[0]
        elif row.style == "marked":
            cells = [rf"\textbf{{{cell}}}" for cell in cells]
        yield _line(cells)
    yield r"\bottomrule"


def table_tex(table: ReportTable) -> str:
    """Every row goes into a `table`, or into a `longtable` if they are too many for a page."""
    rows = table.aligned(table.rows, no_star="\u2007")  # in TeX's fonts a star is as wide as a digit
    size, columns, widths = _layout(table, rows)
    head, body = list(_head(table, widths)), list(_body(rows))
    caption = rf"\caption{{{escaped(table.caption)}}}\label{{tab:{table.name}}}"
    style = rf"\{size}\setlength{{\tabcolsep}}{{4pt}}"
    notes = table.notes[1:] if len(rows) > len(table.shown) else table.notes  # the first says that rows were left out
    foot = [rf"\par\smallskip{{\footnotesize\raggedright {escaped(' '.join(notes))}\par}}"] if notes else []
    if len(rows) > _MOST_FLOATED:
        lines = [r"% Needs \usepackage{booktabs,longtable}", r"\begingroup" + style]
        lines += [rf"\begin{{longtable}}{{{columns}}}", caption + r"\\", *head, r"\endfirsthead", *head, r"\endhead"]
        lines += [*body, r"\end{longtable}", *foot, r"\endgroup"]
    else:
        lines = [r"% Needs \usepackage{booktabs}", r"\begin{table}[htbp]", r"\centering"]
        lines += [caption + r"\smallskip", style, rf"\begin{{tabular}}{{{columns}}}"]
        lines += [*head, *body, r"\end{tabular}", *foot, r"\end{table}"]
    return "\n".join(lines) + "\n"
