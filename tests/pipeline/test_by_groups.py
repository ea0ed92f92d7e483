import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.pipeline.analysis import by_groups as groups
from tests.support import approximately, leaves, reference_table, run

DATA = reference_table(1)


@pytest.mark.parametrize("batch_cells", [2**24, 300, 10])
def test_each_group_gets_the_analysis_of_its_own_rows(monkeypatch, batch_cells):
    monkeypatch.setattr(groups, "_BATCH_CELLS", batch_cells)
    keys = {"data": {"holdout": "w > 2.7"}, "selections": {"s": {"from": "m", "resample": {"bootstrap": 20}}}}
    together = run(DATA, "z ~ t + x", by="a", **keys).to_dict()
    assert list(together["groups"]) == ["p", "q", "r"]
    for name, rows in DATA.groupby("a"):
        alone = run(rows, "z ~ t + x", **keys).to_dict()
        for part in ("coefficients", "fit", "holdout"):
            assert leaves(together["groups"][name]["models"]["m"][part]) == approximately(alone["models"]["m"][part])


def test_a_group_that_cannot_be_fitted_loses_no_other(shell):
    pd.concat([DATA, DATA[:1].assign(a="../lone")]).to_csv("plots.csv", index=False)
    spec = "by: a\ndata: plots.csv\nmodels: {m: z ~ t}\nchecks: [models.m.fit.n > 40]\nreport: {rows: true}"
    said = shell("run", "spec.yaml", "-o", "out", "-f", "json", spec=spec)
    results = lmreport.run("spec.yaml")
    assert said.status == 1 and "../lone" in said.err
    assert {name: group.passed for name, group in results.groups.items()} == {"../lone": False} | (
        DATA.a.value_counts() > 40
    ).to_dict()
    assert pd.read_csv("out/groups/q/rows/m.csv").row.tolist() == (np.flatnonzero(DATA.a == "q") + 1).tolist()


def test_a_row_to_predict_goes_to_the_group_that_it_names():
    results = run(
        DATA, {"formula": "z ~ t", "predict": [{"t": 1, "a": "p"}, {"t": 2, "a": "r"}, {"t": 1.5, "a": "r"}]}, by="a"
    )
    assert [len(group.models["m"].predictions) for group in results.groups.values()] == [1, 0, 2]


def test_too_many_groups_are_refused():
    with pytest.raises(lmreport.DataError, match="limit of 2,000 groups"):
        run({"g": range(3000), "y": range(3000)}, "y ~ 1", by="g")


def test_rows_of_a_group_that_was_never_fitted_are_named():
    model = {"formula": "z ~ t", "predict": [{"t": 1, "a": "typo"}]}
    results = run(DATA, model, by="a", data={"holdout": 'a == "r" | t > 1.9'})
    assert [f.values["levels"] for f in results.findings if f.code == "new_level"] == [["typo"], ["r"]]


def test_a_group_that_lacks_a_level_says_so_and_skips_its_hypothesis():
    data = DATA[(DATA.b != "v") | (DATA.a != "r")]
    results = run(data, {"formula": "z ~ a", "hypotheses": {"h": ["ar = 0"]}}, by="b")
    assert results.passed and [len(group.models["m"].hypotheses) for group in results.groups.values()] == [1, 0]
    assert {"empty_level", "term_not_selected"} <= {finding.code for finding in results.groups["v"].findings}


def test_the_usual_reasons_that_a_group_fails_are_told_in_the_reports_language():
    data = pd.concat([DATA, DATA[:1].assign(a="one"), DATA[:9].assign(a="flat", z=1.0)])
    flat, one = (finding.message for finding in run(data, "z ~ t", by="a", language="pt").findings)
    assert "`z` não varia" in flat and "linhas utilizáveis suficientes para ajustar `m`" in one
