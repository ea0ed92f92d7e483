"""Nothing shows through a traceback, a pickle, a baseline or the files of an earlier run."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import lmreport
from tests.confidential.test_outputs import leaks, planted, run, texts

MODELS = {"m": "y ~ x"}


def crash(*arguments, **keywords):
    secret = "MRN" + "-7"
    try:
        raise KeyError(secret)
    except KeyError as error:
        raise ValueError(f"could not convert {secret}") from error


@pytest.mark.parametrize(
    "step", ["planning.plan.open_data", "analysis.execute.fit_all", "build.render", "build.publish"]
)
def test_a_traceback_has_the_lines_of_code_and_no_message(shell, monkeypatch, step):
    monkeypatch.setattr(f"lmreport.pipeline.{step}", crash)
    said = run(shell, planted(), models=MODELS)
    assert said.status == 3 and "MRN-" not in said.err and "ValueError" in said.err and "in crash" in said.err
    assert "MRN-7" in run(shell, planted(), models=MODELS, confidential=False).err


def test_a_traceback_of_scoring_has_no_message(shell, monkeypatch):
    run(shell, planted(), "-f", "json", models={"m": {"formula": "y ~ x", "save": True}})
    monkeypatch.setattr("lmreport.pipeline.score_file._write_csv", crash)
    said = shell("predict", "out/models/m.json", "d.csv", "-o", "p.csv")
    assert said.status == 3 and "MRN-" not in said.err and "in crash" in said.err


@pytest.mark.parametrize("formula", ["y ~ log(born)", "y ~ I(born > 1)", "y ~ I(born == day)"])
def test_an_error_quotes_no_text_in_double_quotes(shell, formula):
    said = run(shell, planted().assign(born="Ruritania"), models={"m": formula})
    assert said.status == 2 and '"…"' in said.err and "Ruritania" not in said.err


def test_a_pickle_of_the_results_has_no_group_and_no_row():
    table = planted()
    results = lmreport.run({"confidential": True, "models": {"m": "y ~ x + (1 | g)"}}, table)
    assert len(results.models["m"].predict(table)) == len(table)
    pickled = pickle.dumps(results)
    assert b"WARD-" not in pickled and np.float64(17.38).tobytes() not in pickled
    copy = pickle.loads(pickled).models["m"]
    assert copy.covariance.equals(results.models["m"].covariance)
    with pytest.raises(lmreport.SpecError, match="save: true"):
        copy.predict(table)


def test_a_group_does_not_name_a_rare_level_that_it_lacks(shell):
    table = planted().assign(site=lambda t: np.where(t.index < 100, "east", "west"))
    said = run(shell, table, by="site", models={"m": "y ~ x + born"})
    assert said.status == 0 and leaks(texts("out") | {"terminal": said.out + said.err}) == set()
    assert "empty_level" in texts("out")["out/results.json"]


def test_a_rare_level_of_a_predictor_has_no_name_and_changes_no_score(shell):
    table = planted().assign(born=lambda t: t.born.mask(t.index == 200, "Ruritania").mask(t.index == 201, "new"))
    model = {"formula": "y ~ x + born", "means": "born", "margins": "born"}
    spec = {"models": {"m": model}, "data": {"holdout": "day > '2026-07-15' & day < '2027-01-01'"}}
    scores = []
    for confidential in (False, True):
        said = run(shell, table, **spec, report={"detail": "full"}, confidential=confidential)
        scores.append(json.loads(Path("out/results.json").read_bytes())["models"]["m"]["holdout"])
    assert leaks(texts("out") | {"terminal": said.out + said.err}) == set()
    assert "born…1" in texts("out")["out/results.json"] and scores[0] == scores[1]


def test_a_saved_model_names_no_level_that_was_pooled(shell):
    models = {"m": {"formula": "y ~ home", "save": True}}
    data = {"columns": {"born": {"reference": "here"}}, "derive": {"home": 'ifelse(born == "here", "yes", "no")'}}
    assert run(shell, planted(), "-f", "json", data=data, models=models).status == 0
    assert leaks(texts("out")) == set() and lmreport.load("out/models/m.json").predict(planted()).estimate.notna().all()
    said = run(shell, planted(), data={"derive": {"home": "as.numeric(born)"}}, models=models)
    assert said.status == 2 and "the levels that `as.numeric(born)` learns" in said.err


def test_a_baseline_that_is_not_confidential_is_checked_against_and_not_shown(shell):
    table = planted().assign(born=lambda t: t.born.replace("Ruritania", "A Ruritania"))
    spec = {"checks": ["models.m.fit.n == baseline.models.m.fit.n"], "models": {"m": "y ~ born"}}
    run(shell, table, **spec, confidential=False)
    said = run(shell, table.replace("A Ruritania", "here"), "--baseline", "out", **spec)
    assert said.status == 0 and "is not confidential" in said.out
    assert leaks(texts("out") | {"terminal": said.out + said.err}) == set()


def test_a_group_that_has_become_small_is_not_named_as_gone(shell):
    for size, arguments in ((20, ()), (3, ("--baseline", "out"))):
        table = planted().assign(site=np.where(planted().index < size, "Ruritania", "east"))
        run(shell, table, *arguments, by="site", models=MODELS)
    assert leaks({name: text for name, text in texts("out").items() if ".lmreport" not in name}) == set()


def test_a_failed_run_keeps_no_value_of_the_last_good_one_and_does_not_become_the_baseline(shell):
    def night(table, **spec):
        checks = ["models.m.fit.n == baseline.models.m.fit.n"]
        return run(shell, table, "--baseline", "out", models=MODELS, checks=checks, **spec).status

    assert night(planted(), confidential=False, report={"rows": True}) == 0
    assert [night(planted()[:200]), night(planted()[:200])] == [1, 1]
    assert leaks(texts("out")) == set() and Path("out/.lmreport/baseline.json").exists()
    shell("accept", "out")
    assert night(planted()[:200]) == 0


@pytest.mark.parametrize("name", ["report.html", "report.kept-1.docx", "rows/m.csv", "results (copy).json"])
def test_a_folder_with_an_edited_file_of_an_open_run_is_refused_and_loses_nothing(shell, name):
    run(shell, planted(), models=MODELS, confidential=False, report={"rows": True})
    for own in (name, "notes.txt"):
        Path("out", own).write_text("mine")
    before = {path: path.read_bytes() for path in Path("out").rglob("*.*") if path.is_file()}
    said = run(shell, planted(), models=MODELS)
    assert said.status == 2 and f"`{name}`" in said.err and "notes.txt" not in said.err
    assert all(path.read_bytes() == content for path, content in before.items())
    Path("out", name).rename("elsewhere")
    assert run(shell, planted(), models=MODELS).status == 0 and leaks(texts("out")) == set()
    Path("out/report.html").write_text("edited")
    assert run(shell, planted(), models=MODELS).status == 0
    assert json.loads(Path("out/results.json").read_bytes())["confidential"]
    assert [Path("out", own).read_text() for own in ("notes.txt", "report.kept-1.html")] == ["mine", "edited"]
