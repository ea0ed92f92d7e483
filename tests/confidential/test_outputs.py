"""Marked ids and values are planted in the data, and looked for in everything that a run writes or prints."""

import dataclasses
import io
import json
import re
import typing
import zipfile
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest
import yaml

import lmreport
from lmreport.confidential.fields import listed, public
from lmreport.pipeline import build
from lmreport.plot_data import PlotData
from lmreport.report.document import Figure
from lmreport.results import Results
from lmreport.results.storage import results_schema
from tests.models.test_contract import MODELS, data_for
from tests.report.reading import need_pdf, pdf_text
from tests.support import leaves

# The extremes of `x`, `y`, `count` and `day`, an id, a group and a level that only two rows have.
PLANTED = re.compile(
    r"MRN-|WARD-|Ruritania|(?<![\d.,])(17[.,]3[78]|17[.,]4|[−-]13[.,]6\d*|761[.,]?[34]\d*|613)(?![\d.,]*\d)|2039"
)


def planted(name="linear"):
    table = pd.DataFrame(data_for(name))
    table["patient"], table["g"] = [f"MRN-{i}" for i in range(len(table))], "WARD-" + table.g
    table["born"] = np.where(table.index < 2, "Ruritania", np.where(table.index % 3, "here", "abroad"))
    table["day"] = pd.Timestamp("2026-01-01") + pd.to_timedelta(table.index, "D")
    table.loc[36, ["y", "count", "day"]] = 761.37, 613, pd.Timestamp("2039-05-05")
    if name != "strata":
        table.loc[[36, 37], "x"] = 17.38, -13.62
    return table


def texts(folder):
    """The text of each file. Drawings are left out, since any number may occur among their coordinates."""
    found = {}
    for path in filter(Path.is_file, Path(folder).rglob("*")):
        if path.suffix == ".pdf":
            text = pdf_text(path.parent)
        elif path.suffix == ".docx":
            with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as parts:
                text = " ".join(parts.read(name).decode() for name in parts.namelist() if name.endswith("xml"))
        else:
            text = path.read_text("utf-8", "replace")
        text = re.sub(r"<style.*?</style>|\b[0-9a-f]{12,}\b", " ", text, flags=re.DOTALL)
        found[path.as_posix()] = re.sub(r"<[^>]*>", " ", text) if path.suffix not in (".json", ".tex") else text
    return found


def leaks(found):
    return {(name, match[0]) for name, text in found.items() for match in PLANTED.finditer(text)}


def run(shell, table, *arguments, **spec):
    table.to_csv("d.csv", index=False)
    data = {"path": "d.csv", "id": "patient", "describe": ["born", "day"], **spec.pop("data", {})}
    return shell(
        "run",
        "spec.yaml",
        "-o",
        "out",
        "--jobs",
        "1",
        *arguments,
        spec=yaml.dump({"confidential": True, "data": data} | spec),
    )


@pytest.fixture
def figures(monkeypatch):
    """Collects the figures of each report."""
    from lmreport.report import sections

    found, original = [], sections.document_of

    def collecting(context):
        document = original(context)
        found.extend(block for block in document.blocks if isinstance(block, Figure))
        return document

    monkeypatch.setattr(sections, "document_of", collecting)
    return found


KINDS = ["linear", "logistic", "negative binomial", "mixed", "strata", "hurdle", "mixed logistic", "absorbed"]


@pytest.mark.parametrize("name", KINDS)
def test_no_kind_of_model_shows_a_planted_value_or_draws_a_row(shell, figures, name):
    table, model = planted(name), MODELS[name] | {"save": name != "absorbed", "means": ["a"], "margins": ["x"]}
    said = run(shell, table, models={"m": model}, report={"detail": "full", "export": ["csv", "tex"]})
    assert said.status == 0, said.err
    assert leaks(texts("out") | {"terminal": said.out + said.err}) == set()
    assert not re.search(r"\bnan\b", texts("out")["out/report.html"])
    jsonschema.validate(json.loads(Path("out/results.json").read_bytes()), results_schema())
    marks = [mark for figure in figures for panel in figure.panels for mark in panel.marks]
    drawn = np.concatenate([values for mark in marks for values in (mark.x, mark.y)])
    assert any(mark.kind == "cloud" for mark in marks)
    assert not np.isin(drawn, [*table.y, 17.38, -13.62, 613]).any()
    assert name == "strata" or not np.isin(drawn, table.x).any()


def test_word_pdf_and_a_rich_spec_show_nothing_that_an_ordinary_run_shows(shell):
    need_pdf()
    table = planted()
    table.loc[[5, 6], "w"], table.loc[200, "a"] = np.nan, "MRN-new"
    spec = {
        "language": "pt",
        "data": {
            "filter": "day != min(day)",
            "describe_by": "event",
            "holdout": "h == 3 | a == 'MRN' | is.na(w) & FALSE",
        },
        "models": {"m": "y ~ x + w", "mixed": "y ~ x + (1 | g)", "days": "count ~ day"},
        "selections": {"s": {"formula": "y ~ x + w + h", "resample": False}},
        "checks": ['data.columns["y"].max < 700', "data.rows_read == 240"],
        "report": {"detail": "full", "formats": ["html", "pdf", "docx"]},
    }
    said = run(shell, table, **spec)
    assert said.status == 1 and leaks(texts("out") | {"terminal": said.out + said.err}) == set()
    results = json.loads(Path("out/results.json").read_bytes())
    assert [check["passed"] for check in results["checks"]] == [False, True]
    assert "outlier" in {finding["code"] for finding in results["findings"]}
    assert run(shell, table, "-f", "docx", **spec, confidential=False).status == 1
    assert {"MRN-", "WARD-", "Ruritania", "2039"} <= {word for name, word in leaks(texts("out")) if "docx" in name}


def test_groups_hide_the_size_of_a_small_one(shell):
    table = planted().assign(site=lambda t: np.where(t.index < 3, "tiny", np.where(t.index % 2, "east", "west")))
    said = run(shell, table, by="site", models={"m": {"formula": "y ~ x", "save": True}})
    results = json.loads(Path("out/results.json").read_bytes())
    assert said.status == 1 and leaks(texts("out") | {"terminal": said.out + said.err}) == set()
    counts = {path: n for path, n in leaves(results["data"]).items() if re.search("/(n|rows|rows_read)$", path)}
    assert set(counts.values()) == {None} and results["groups"]["…"]["data"]["rows"] is None
    assert not any("tiny" in text for text in (*texts("out").values(), said.out, said.err))
    assert Path("out/groups/east/models/m.json").exists()


def test_hidden_counts_serve_as_a_baseline_and_leave_no_gap_in_a_sentence(shell):
    table, spec = planted(), {"models": {"m": "y ~ x"}, "data": {"holdout": "h == 1"}}
    assert run(shell, table, **spec).status == 0
    Path("out").rename("before")
    assert run(shell, table.assign(x=table.x.where(table.index > 1)), "--baseline", "before", **spec).status == 0
    assert not re.search(r"– rows|of –", texts("out")["out/report.html"])
    assert "- Data: changed\n" in shell("diff", "before", "out").out


def test_a_saved_mixed_model_predicts_every_row_as_of_a_new_group(shell):
    table = planted()
    spec = {"confidential": True, "models": {"m": {"formula": "y ~ x + (x | g) + (1 | h)", "save": True}}}
    results = lmreport.run(spec, table, "out", formats="json")
    population = results.models["m"].predict(table[["x"]]).drop(columns="extrapolates")
    pd.testing.assert_frame_equal(lmreport.load("out/models/m.json").predict(table), population)
    assert leaks({"notebook": results._repr_html_()}) == set()
    with pytest.raises(lmreport.SpecError, match="confidential"):
        _ = results.models["m"].rows
    Path("new.csv").write_text("x\n1\n2\n3\nMRN-7\n")
    said = shell("predict", "out/models/m.json", "new.csv", "-o", "p.csv")
    assert said.status == 2 and "MRN" not in said.err and "`x`" in said.err


@pytest.mark.parametrize(
    ("cell", "spec", "words"),
    [
        ("MRN-7", {"models": {"m": "y ~ x"}}, "`x` holds numbers, but has the cell `…`"),
        ("M`RN` MRN-`7", {"models": {"m": "y ~ x"}}, "`x` holds numbers"),
        (None, {"models": {"m": "y ~ log(x + 10)"}}, "`log(x + 10)` has no finite value in some row"),
        (None, {"models": {"m": {"formula": "y ~ x", "family": "beta"}}}, "the response `y` is … here"),
        (None, {"models": {"m": "y ~ x"}, "data": {"columns": {"y": {"max": 700}}}}, "`y` has the value `…`"),
        (None, {"models": {"m": {"formula": "g ~ x", "family": "binomial"}}}, "has two outcomes"),
        (None, {"models": {"m": "y ~ factor(g, levels = c('a', 'b'))"}}, "`levels` leaves out `…`"),
        (None, {"models": {"m": "y ~ x"}, "data": {"columns": {"g": {"reference": "a"}}}}, "`g` has no level `a`"),
    ],
)
def test_an_error_says_what_is_wrong_without_the_cell_or_its_line(shell, cell, spec, words):
    table = planted().astype({"x": object})
    table.loc[36, "x"] = cell or 17.38
    said = run(shell, table, **spec)
    assert (said.status, leaks({"terminal": said.err})) == (2, set()) and words in said.err
    assert not re.search(r"d\.csv:\d", said.err)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"report": {"rows": True}}, "`report.rows`"),
        ({"by": "patient"}, "would show the ids"),
        ({"data": {"filter": "patient != 'x'"}}, "quotes the spec"),
        ({"models": {"m": "y ~ patient"}}, "is the id"),
        ({"models": {"m": {"formula": "y ~ x", "predict": "d.csv"}}}, "lmreport predict"),
        ({"models": {"m": {"formula": "y ~ (1 | g)", "predict": [{"g": "a"}]}}}, "shows its effect"),
        ({"models": {"m": {"formula": "y ~ x | g", "save": True}}}, "absorbed effects"),
        ({"models": {"m": {"formula": "y ~ ns(x, 3)", "save": True}}}, "Boundary.knots"),
        ({"models": {"m": {"formula": "y ~ z", "save": True}}, "data": {"derive": {"z": "x - min(x)"}}}, "`min(x)`"),
        ({"models": {"m": "y ~ cut(w, 3)"}}, "would show the extremes"),
        ({"models": {"m": "y ~ I(x > 17)"}}, "one row's value"),
        ({"models": {"m": "y ~ as.numeric(x > 17)"}}, "has one row"),
    ],
)
def test_what_cannot_be_confidential_is_refused(shell, spec, words):
    said = run(shell, planted(), **{"models": {"m": "y ~ x"}} | spec)
    assert said.status == 2 and words in said.err, said.err
    assert not Path("out/results.json").exists()


def classes_in(hint, found):
    if dataclasses.is_dataclass(hint) and hint not in found and hint.__name__ in listed():
        found.append(hint)
        for name, own in typing.get_type_hints(hint).items():
            if name in listed()[hint.__name__][0]:
                classes_in(own, found)
    elif dataclasses.is_dataclass(hint) and hint not in found and hint.__name__ != "Transformation":
        found.append(hint)
    for part in typing.get_args(hint):
        classes_in(part, found)
    return found


def test_every_field_is_listed_as_public_or_withheld_in_fields_yaml():
    unlisted = {
        f"{kind.__name__}.{field.name}"
        for kind in classes_in(Results | PlotData, [])
        for field in dataclasses.fields(kind)
        if not any(field.name in names for names in listed().get(kind.__name__, ()))
    }
    assert unlisted == set()


def test_a_field_a_finding_or_a_file_that_nobody_listed_is_withheld(monkeypatch, tmp_path):
    @dataclasses.dataclass
    class Later:
        worst: float
        ids: tuple[str, ...]
        name: str | None

    later = public(Later(761.37, ("MRN-1",), "MRN-2"), {})
    assert np.isnan(later.worst) and (later.ids, later.name) == ((), None)

    def execute(*arguments, original=build.execute):
        analysed = original(*arguments)
        (finding,) = [one for one in analysed.results.findings if one.code == "outlier"]
        findings = (dataclasses.replace(finding, code="nonlinear", values={"worst": "MRN-1"}),)
        results = dataclasses.replace(analysed.results, findings=findings)
        return dataclasses.replace(analysed, results=results, files={"worst.csv": b"MRN-1"})

    monkeypatch.setattr(build, "execute", execute)
    lmreport.run({"confidential": True, "models": {"m": "y ~ x"}}, planted(), tmp_path)
    assert leaks(texts(tmp_path)) == set() and "details of this finding" in (tmp_path / "report.html").read_text(
        "utf-8"
    )
