import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest

from lmreport.cli.starter import examples
from lmreport.pipeline import build
from tests.support import reference_table


def results(folder):
    return json.loads(Path(folder, "results.json").read_text("utf-8"))


@pytest.mark.parametrize("name", examples())
def test_each_example_is_copied_with_its_data_and_its_results_fit_the_schema(shell, name):
    assert shell("init", "--example", name).status == 0
    assert shell("validate", f"{name}.yaml").status == 0
    assert shell("run", f"{name}.yaml", "-f", "json").status == 0
    jsonschema.validate(results(f"reports/{name}"), json.loads(shell("schema", "--results").out))


@pytest.mark.parametrize(("response", "family"), [("peso (kg)", "gaussian"), ("b", "binomial"), ("event", "binomial")])
def test_init_writes_a_spec_that_runs_and_says_what_it_left_out(shell, response, family):
    data = reference_table(1)[["amount", "x", "a", "b", "event", "t"]].rename(
        columns={"amount": "peso (kg)", "x": "x: #1"}
    )
    data = data.assign(code=[f"P{i}" for i in range(130)], same=1, dirty=[*map(str, range(129)), "1O"])
    data.to_csv("my data.csv", index=False, sep=";", decimal=",")
    assert shell("init", "my data.csv", "--response", response).status == 0
    text = Path("my-data.yaml").read_text("utf-8")
    assert all(words in text for words in ("id: code", "# Left out same", "# Left out dirty"))
    assert shell("run", "my-data.yaml", "-f", "json").status == 0
    model = results("reports/my-data")["models"]["full"]
    assert (model["family"], len(model["terms"])) == (family, 5)


@pytest.mark.parametrize(
    ("name", "count", "lost"), [("block", 4, 0), ("rep", 4, 1), ("Bloco_n", 30, 1), ("field", 10, 0)]
)
def test_init_writes_factor_for_numbered_blocks(shell, name, count, lost):
    random = np.random.default_rng(1)
    rows = [(block, f"v{i}", random.normal(10 + i)) for block in range(1, count + 1) for i in range(6)]
    pd.DataFrame(rows[lost:], columns=[name, "variety", "y"]).to_csv("trial.csv", index=False)
    assert shell("init", "trial.csv", "--response", "y").status == 0
    assert shell("run", "trial.yaml", "-f", "json").status == 0
    assert results("reports/trial")["models"]["full"]["terms"] == [f"factor({name})", "variety"]


@pytest.mark.parametrize(("name", "is_id"), [("STUDYID", True), ("patient_id", True), ("PAID", False)])
def test_init_takes_study_numbers_as_the_id(shell, name, is_id):
    pd.DataFrame({name: 7001 + 3 * np.arange(60), "y": np.sin(np.arange(60))}).to_csv("people.csv", index=False)
    assert shell("init", "people.csv", "--response", "y").status == 0
    assert (f"id: {name}" in Path("people.yaml").read_text("utf-8")) == is_id


def test_init_keeps_a_count_as_a_number(shell):
    shell("init", "plots.csv", "--response", "z")
    assert "factor(" not in Path("plots.yaml").read_text("utf-8")


def test_init_names_data_on_another_drive_by_its_whole_path(shell, monkeypatch):
    def across_drives(path, start):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    monkeypatch.setattr(os.path, "relpath", across_drives)
    assert shell("init", "plots.csv", "--response", "z", "-o", "specs").status == 0
    assert shell("validate", "specs/plots.yaml").status == 0


def test_init_overwrites_nothing(shell):
    Path("plots.yaml").write_text("mine")
    assert "already exists" in shell("init", "plots.csv", "--response", "z").err
    assert Path("plots.yaml").read_text() == "mine"


def test_diff_puts_changed_conclusions_first_and_exits_1(shell):
    spec = """
        data: {path: plots.csv, derive: {y: z + 3 * x, u: x}}
        models: {m: y ~ u + t, n: y ~ t + trials}
        selections: {s: {formula: y ~ x + t, criterion: bic, resample: false}}
        comparisons: [{name: rivals, models: [m, n]}]
        checks: ['models.m.coefficients["u"].estimate > 0']
        """
    run = ("run", "spec.yaml", "-f", "json", "-o")
    shell(*run, "old", spec=spec)
    shell(*run, "near", "--set", "data.filter=t > 1.03")
    shell(
        *run,
        "far",
        "--set",
        "data.derive.y=z - x + 30 * t + 2 * trials",
        "--set",
        "models.n=y ~ t + trials + I(2 * t)",
        "--set",
        "selections.s.formula=y ~ t",
    )
    same, near, far = (shell("diff", "old/results.json", f"{name}/results.json") for name in ("old", "near", "far"))
    assert (same.status, near.status, far.status) == (0, 0, 1)
    assert "No coefficient moved" in same.out and "- Spec: changed\n- Data: same" in near.out
    before, after = (results(name)["models"]["m"]["coefficients"][1] for name in ("old", "near"))
    assert f"| {(after['estimate'] - before['estimate']) / before['std_error']:+.2f} |" in near.out
    for words in (
        "`s` now drops `x` and adds `t`",
        "is now `n`; it was `m`",
        "now fails",
        "New warning `aliased` in `n`",
    ):
        assert words in far.out.partition("| model")[0]
    shell(*run, "flipped", "--set", "data.derive.u=-x")
    assert "`u` in `m` changed sign" in shell("diff", "old", "flipped").out


def test_diff_refuses_what_is_not_results(shell):
    Path("other.json").write_text('{"schema": 1}')
    assert [shell("diff", name, name).status for name in ("other.json", "plots.csv", "absent")] == [2, 2, 2]


def test_validate_goes_through_every_spec_and_sees_the_cells(shell):
    pd.read_csv("plots.csv").assign(t=lambda d: d.t.astype(str).where(d.index != 4, "l.5")).to_csv(
        "bad.csv", index=False
    )
    Path("bad.yaml").write_text("data: bad.csv\nmodels: {m: z ~ t}")
    said = shell("validate", "bad.yaml", "spec.yaml", spec="data: plots.csv\nmodels: {m: z ~ t}")
    assert (said.status, said.out) == (2, "ok: spec.yaml\n")
    assert "bad.csv:6" in said.err


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("{formula: z ~ t, firth: true}", "binomial family with the logit link"),
        ("{formula: z ~ t, event: a}", "family: binomial"),
        ("{formula: z ~ t, means: [t]}", "`t` is a number"),
        ("{formula: z ~ t, means: [a]}", "not a factor of the formula"),
        ("{formula: z ~ a, hypotheses: {h: [as = 0]}}", "no coefficient `as`"),
        ("{formula: z ~ a, hypotheses: {h: [aq = 0, aq = 1]}}", "contradict"),
        ("{formula: z ~ t + a, predict: [{t: 1}]}", "`a`"),
        ("{formula: z ~ t, intervals: profile, std_errors: hc3}", "would ignore"),
        ("{formula: z ~ t, weights: ww}", "did you mean `w`"),
    ],
)
def test_validate_finds_a_key_that_does_not_fit_its_model(shell, model, words):
    said = shell("validate", "spec.yaml", spec=f"data: plots.csv\nmodels:\n  m: {model}")
    assert said.status == 2 and words in said.err and "spec.yaml:3" in said.err


def test_a_bug_is_exit_3(shell, monkeypatch):
    monkeypatch.setattr(build, "execute", lambda *arguments: 1 / 0)
    said = shell("run", "spec.yaml", spec="data: plots.csv\nmodels: {m: z ~ t}")
    assert said.status == 3 and "ZeroDivisionError" in said.err


@pytest.mark.parametrize(
    ("arguments", "absent"),
    [
        (["--help"], {"numpy", "pydantic"}),
        (["validate", "spec.yaml"], {"scipy.special", "pandas", "matplotlib", "jinja2", "lmreport.results"}),
        (["run", "spec.yaml", "-f", "json"], {"scipy.stats", "scipy.optimize", "pandas", "matplotlib"}),
        (["run", "plain.yaml"], {"lmreport.selection.run", "lmreport.models.mixed.linear", "lmreport.confidential"}),
        (["run", "spec.yaml"], {"scipy.stats", "pandas", "weasyprint", "docx", "rich", "sqlalchemy"}),
    ],
)
def test_a_command_imports_only_what_it_needs(shell, arguments, absent):
    shell("--help", spec="data: plots.csv\nmodels: {m: z ~ t + a}\nselections: {s: {from: m}}")
    Path("plain.yaml").write_text("data: plots.csv\nmodels: {m: z ~ t + a}")
    program = f"import sys; import lmreport.cli.commands as c; assert not c.invoke({arguments}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not absent & set(modules)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("  k: {formula: z ~ t, predict: nope.csv}", "nope.csv"),
        ("  k: t ~ w\ncomparisons: [{models: [m, k]}]", "different responses"),
        ("  k: {formula: z ~ t + w, std_errors: hc1}\ncomparisons: [{models: [m, k], test: f}]", "robust"),
        ("report: {css: house.css}", "house.css"),
        ("  k: {formula: z ~ t, family: gama}\n  n: z ~ tt", "no column `tt`"),
        ("  k: {formla: z ~ t}\n  n: z ~ tt\nseed: x", "no column `tt`"),
    ],
)
def test_validate_refuses_what_needs_no_fit_to_see(shell, more, words):
    said = shell("validate", "spec.yaml", spec="data: plots.csv\nmodels:\n  m: z ~ t\n" + more)
    assert said.status == 2 and words in said.err


def test_an_error_points_at_the_setting_that_replaced_a_list(shell):
    spec = "data: plots.csv\nmodels: {m: z ~ t}\nchecks: [models.m.fit.n > 1]"
    said = shell("run", "spec.yaml", "-f", "json", "--set", "checks=models.m.fit.nn > 1", spec=spec)
    assert said.status == 2 and "--> --set checks" in said.err
