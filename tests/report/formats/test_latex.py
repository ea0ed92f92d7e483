import io
import re
import shutil
import subprocess

import numpy as np
import pypdf
import pytest

from lmreport.messages import code, strong
from lmreport.report.document import MOST_ROWS, Heading, ReportTable, Row
from lmreport.report.formats.latex import escaped, table_tex
from tests.report.reading import build, html_text, plots

LEVELS = [r"\input{other} 50% & $5", "[a_b] #1 ~x^2", "*<é> α≥10⁻³ CO₂ --"]


def compiled(folder, files):
    """The text of a document that inputs the files, and pdflatex's log."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    preamble = r"\documentclass{article}\usepackage{booktabs,longtable}\textwidth=16cm\oddsidemargin=0pt"
    body = "".join(rf"\input{{{file.relative_to(folder).as_posix()}}}\clearpage " for file in files)
    (folder / "paper.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="latin-1")
    assert done.returncode == 0, done.stdout[-1500:]
    pages = pypdf.PdfReader(io.BytesIO((folder / "paper.pdf").read_bytes())).pages
    return "".join("".join(page.extract_text().split()) for page in pages), done.stdout


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("50% of a_b & {c} #1 $2", r"50\% of a\_b \& \{c\} \#1 \$2"),
        (r"\x~^", r"\textbackslash{}x\textasciitilde{}\textasciicircum{}"),
        ("<0.001", "$<$0.001"),
        ("−1.2×10⁻¹²", r"$-$1.2$\times$10\textsuperscript{$-$12}"),
        ("χ², ΔAIC, ω", r"$\chi$\textsuperscript{2}, $\Delta$AIC, $\omega$"),
        ("a--b\n\nc", "a-{}-b  c"),
        (strong("p") + code("x_1"), r"\textbf{p}\texttt{x\_1}"),
        ("3\u2008\u2007\u2007", r"3\phantom{.00}"),
    ],
)
def test_text_is_escaped(text, expected):
    assert escaped(text) == expected


@pytest.mark.parametrize("language", ["en", "pt"])
def test_every_table_compiles_and_fits_the_line(tmp_path, full_spec, language):
    data = plots()
    data["soil"] = np.resize(LEVELS, len(data))
    models = full_spec["models"] | {"slopes": full_spec["models"]["slopes"] | {"predict": None}}
    build(tmp_path, full_spec | {"models": models, "language": language, "report": {"export": ["tex"]}}, data)
    files = sorted(tmp_path.glob("tables/*.tex"))
    assert len(files) == len(re.findall(r"(?:Table|Tabela) S?\d+\.", html_text(tmp_path))) > 20
    text, log = compiled(tmp_path, files)
    assert "input{other}50%&$5" in text
    assert "Overfull \\hbox" not in log


def test_a_long_table_has_every_row_and_repeats_its_head(tmp_path):
    rows = [Row([f"[level {i}]", str(i)]) for i in range(MOST_ROWS + 10)]
    table = ReportTable("t", "Caption", [Heading("Name", "text"), Heading("Count")], rows, ["Cut short.", "A note."])
    (tmp_path / "t.tex").write_text(table_tex(table), "utf-8")
    text, _ = compiled(tmp_path, [tmp_path / "t.tex"])
    assert re.findall(r"\[level(\d+)\]", text) == [str(i) for i in range(MOST_ROWS + 10)]
    assert text.count("NameCount") > 2
    assert "Anote." in text
    assert "Cutshort" not in text


def test_a_missing_star_leaves_a_space_as_wide_as_a_star():
    table = ReportTable("t", "Stars", [Heading("Estimate", "number")], [Row(["1.25***"]), Row(["1.5*"])])
    assert r"1.5{*}\phantom{000}" in table_tex(table)
