"""Saved models: what they keep, what they refuse, and the files that every version must go on reading."""

import json
import typing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.formula.transforms import Transform
from lmreport.saved.expressions import TRANSFORMS
from lmreport.saved.predictors import FORMS
from lmreport.saved.storage import checksum
from tests.models.test_contract import DATA
from tests.support import ROOT, leaves

STORED = ROOT / "tests/stored/models"
TABLE = pd.DataFrame(DATA).assign(
    code=lambda t: np.arange(len(t)) % 3,
    day=lambda t: (pd.Timestamp("2026-01-01") + pd.to_timedelta(np.arange(len(t)), "D")).strftime("%d/%m/%Y"),
    p=lambda t: 1 / (1 + np.exp(-t.y)),
)


def saved(formula, data=None, **keys):
    spec = {"data": data or {}, "models": {"m": {"formula": formula, "save": True}}, **keys}
    return lmreport.run(spec, TABLE, "run", formats="json")


@pytest.mark.filterwarnings("ignore:.*a level that the model has no estimate for")
@pytest.mark.parametrize("path", sorted(STORED.glob("*.json")), ids=lambda path: path.stem)
def test_a_stored_model_still_gives_the_predictions_that_its_run_gave(path):
    rows, then = pd.read_csv(STORED / "rows.csv"), pd.read_csv(path.with_suffix(".csv"))
    now = lmreport.load(path).predict(rows)
    then = then.drop(columns=rows.columns)
    pd.testing.assert_frame_equal(now[then.columns], then, rtol=1e-11, check_dtype=False)


def test_every_form_has_a_stored_model_and_every_transform_a_form():
    kinds = {leaf for p in STORED.glob("*.json") for leaf in leaves(json.loads(p.read_bytes())).values()}
    assert FORMS.keys() <= kinds
    assert {kind for kind, _ in TRANSFORMS.values()} == set(typing.get_args(Transform))


def test_the_manual_describes_every_key():
    manual = (ROOT / "docs/model-format.md").read_text("utf-8")
    paths = [key for p in STORED.glob("*.json") for key in leaves(json.loads(p.read_bytes()))]
    keys = {key for path in paths for key in path.split("/")[1:] if not key.isdigit()}
    keys |= {*FORMS, *TRANSFORMS, *(key for _, own in TRANSFORMS.values() for key in own)}
    assert {key for key in keys if f"`{key}`" not in manual} == set()


@pytest.mark.parametrize(
    ("formula", "data"),
    [
        ("y ~ poly(x, 3) + bs(w, df = 4) + poly(code, 2, raw = TRUE)", {}),
        ("y ~ ns(x, 3) * a + cut(w, c(-Inf, quantile(w, 0.3), Inf), right = FALSE)", {}),
        ("y ~ 0 + ordered(a) + relevel(factor(code), ref = '2') + as.numeric(g)", {}),
        ("y ~ interaction(a, code) + ordered(event, levels = c(0, 1), labels = c('no', 'yes')):x", {}),
        ("sqrt(w + 1) ~ x + far", {"derive": {"x": "scale(x)", "far": "abs(x) > sd(x) & a %in% c('p', 'q')"}}),
        ("log(p / (1 - p)) ~ x + I(x + 1) + (1 | code)", {}),
        (
            "log(w) ~ code + day",
            {"columns": {"code": {"levels": {2: "c", 0: "a", 1: "b"}}, "day": {"format": "%d/%m/%Y"}}},
        ),
        ("y ~ x | g + code^a", {}),
        ("y ~ 1", {}),
    ],
)
def test_a_few_rows_score_as_they_did_among_all_the_data(shell, formula, data):
    model, some = saved(formula, data).models["m"], TABLE.iloc[[200, 7, 100]]
    scored = lmreport.load("run/models/m.json").predict(some)
    np.testing.assert_allclose(scored.estimate, model.rows.fitted[some.index], rtol=1e-9)
    pd.testing.assert_frame_equal(scored, model.predict(some), check_exact=True)


def test_merged_levels_are_kept(shell):
    selection = {"formula": "y ~ x + g", "method": "minimal", "merge_levels": True, "resample": False, "save": True}
    model = lmreport.run({"selections": {"m": selection}}, TABLE, "run", formats="json").models["m"]
    assert any("+" in name for name in model.coefficients.name)
    np.testing.assert_allclose(lmreport.load("run/models/m.json").predict(TABLE).estimate, model.rows.fitted)


def test_the_file_holds_no_row(shell):
    saved("y ~ x * a + scale(w)", {"id": "day"})
    text = Path("run/models/m.json").read_text("utf-8")
    numbers = {leaf for leaf in leaves(json.loads(text)).values() if isinstance(leaf, float)}
    assert numbers & {*TABLE.x, *TABLE.w, *TABLE.y} == {TABLE.x.min(), TABLE.x.max(), TABLE.w.min(), TABLE.w.max()}
    assert "2026" not in text


def test_a_file_that_a_tool_has_written_again_still_loads(shell):
    stored = json.loads(
        (STORED / "mixed.json").read_bytes(), parse_float=lambda t: int(f) if (f := float(t)) % 1 == 0 else f
    )
    Path("m.json").write_text(json.dumps(stored, sort_keys=True, indent="\t"), "utf-8-sig", newline="\r\n")
    assert shell("predict", "m.json", STORED / "rows.csv", "-o", "p.csv").status == 0


def resealed(change):
    def edit(text):
        change((stored := json.loads(text))["model"])
        return json.dumps(stored | {"sha256": checksum(stored["model"])})

    return edit


def call_of(name):
    return lambda model: model["predictor"]["design"]["offsets"].append({"function": name, "keywords": [], "of": []})


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda text: text[:900], "damaged: it is cut short"),
        (lambda text: "", "not a saved model"),
        (lambda text: "[" * 100_000, "not a saved model"),
        (lambda text: '{"schema": 1}', "not a saved model"),
        (
            lambda text: text.replace('"format": 1', '"format": 2'),
            "newer lmreport: this version does not know format 2",
        ),
        (lambda text: text.replace('"format": 1', '"format": null'), "damaged"),
        (lambda text: text.replace("0.95", "0.96"), "damaged: its content has changed"),
        (resealed(lambda model: model.pop("ranges")), "damaged: it lacks the key 'ranges'"),
        (resealed(lambda model: model["predictor"]["estimates"]["coefficients"].pop()), "damaged"),
        (resealed(lambda model: model["predictor"]["form"].update(kind="trees")), "the kind of model `trees`"),
        (resealed(call_of("eval")), "does not know the function `eval`"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_the_cause(shell, edit, words):
    Path("m.json").write_text(edit((STORED / "linear.json").read_text("utf-8")), "utf-8")
    said = shell("predict", "m.json", STORED / "rows.csv", "-o", "p.csv")
    assert (said.status, words in said.err, Path("p.csv").exists()) == (2, True, False), said.err
