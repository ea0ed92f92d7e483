"""One unusual patient must not show through a bin, a sentence, a coefficient or an error."""

import re
import sqlite3

import numpy as np
import pandas as pd
import pytest

from lmreport.confidential.plots import restricted_plot_data
from lmreport.plot_data.types import Scatter
from tests.confidential.test_outputs import figures, run, texts  # noqa: F401


def patients():
    random, n = np.random.default_rng(2), 120
    table = pd.DataFrame({"patient": [f"MRN-{i // 6}" for i in range(n)], "age": random.normal(60, 9, n).round(1)})
    table["dose"], table["marked"] = np.where(table.index == 7, 7319, table.index % 4 // 3 * 10), table.index == 11
    table["y"], table["share"] = random.normal(size=n) + table.age * (table.dose > 0) / 9, random.beta(3, 4, n)
    return table.assign(marked=table.marked.astype(int), ward=table.index % 8, sex=["F", "M", "M"] * 40)


def confidential(shell, data=(), **spec):
    return run(shell, patients(), data={"describe": [], **dict(data)}, **spec)


def test_a_wild_value_does_not_move_its_bin():
    x = np.arange(100.0)
    y = x % 10
    bins = []
    for wild in (12, 1e6):
        y[42], x[99] = wild, 100 * wild
        bins.append(restricted_plot_data(Scatter(x, y), 0.95))
    assert np.array_equal(bins[0].y, bins[1].y) and np.array_equal(bins[0].x, bins[1].x)
    assert bins[0].y[8] == pytest.approx((0 + 1 + 11.25 + 3 + 4) / 5)
    assert bins[0].x[-1] == pytest.approx((95 + 96 + 97 + 98 + 95 + 91 / 4) / 5)


@pytest.mark.parametrize(("every", "shares"), [(50, []), (20, [0.05, 0.05])])
def test_a_bin_of_outcomes_has_five_events(every, shares):
    x = np.arange(200.0)
    assert restricted_plot_data(Scatter(x, (x % every == every - 1).astype(float)), 0.95).y.tolist() == shares


@pytest.mark.parametrize("formula", ["y ~ age * dose", "y ~ sex * dose", "y ~ age + sqrt(dose)"])
def test_no_sentence_or_curve_stands_at_one_rows_value(shell, formula):
    table = patients().assign(dose=lambda t: np.where(t.index == 7, 7319, np.where(t.index % 4, 10, 0)))
    said = run(shell, table, data={"describe": []}, models={"m": formula}, report={"detail": "full"})
    assert said.status == 0, said.err
    assert not re.search(r"(?<![\d.])7,?319(?!\d)", texts("out")["out/report.html"])


@pytest.mark.parametrize(
    "spec",
    [
        {"models": {"m": "y ~ marked + age | ward"}},
        {"models": {"m": {"formula": "share ~ marked", "family": "beta"}}},
        {"models": {"m": {"formula": "sex ~ I(1 - marked) + age", "family": "binomial", "event": "F"}}},
        {"selections": {"m": {"formula": "y ~ marked + age + sex", "method": "lasso"}}},
    ],
)
def test_a_term_of_one_row_is_refused(shell, spec):
    said = confidential(shell, **spec)
    assert said.status == 2 and "one row's value" in said.err


@pytest.mark.parametrize("copy", ["patient", 'paste("no", factor(patient))'])
def test_a_copy_of_the_id_is_an_id(shell, copy):
    data = {"derive": {"who": copy}}
    assert "would show the ids" in confidential(shell, data, models={"m": "y ~ who"}).err
    assert "would show the ids" in confidential(shell, data, models={"m": "y ~ age"}, by="who").err


@pytest.mark.parametrize(
    ("column", "words"), [("json_extract(1, patient)", "the query failed\n"), ("wieght", "no such column: wieght")]
)
def test_a_database_error_quotes_the_query_but_no_cell(shell, column, words):
    connection = sqlite3.connect("d.db")
    patients().to_sql("p", connection)
    connection.close()
    data = f"data: {{database: d.db, query: 'select *, {column} k from p'}}"
    said = shell("run", "spec.yaml", spec=f"confidential: true\n{data}\nmodels: {{m: y ~ age}}")
    assert said.status == 2 and words in said.err and "MRN" not in said.err


@pytest.mark.parametrize(("data", "spec"), [({"describe_by": "sex"}, {}), ({}, {"by": "sex"})])
def test_no_group_names_a_rare_level(shell, data, spec):
    table = patients().assign(name=lambda t: "Person" + t.index.astype(str))
    table["born"] = np.where(table.index == 0, "Ruritania", np.where(table.index % 2, "here", "abroad"))
    said = run(shell, table, data={"describe": ["name", "born"], **data}, models={"m": "y ~ age"}, **spec)
    found = " ".join(texts("out").values())
    assert said.status == 0 and "abroad" in found and not re.search(r"Person\d|Ruritania", found)


def test_a_check_does_not_call_a_withheld_list_empty(shell):
    said = confidential(shell, models={"m": "y ~ age + dose"}, checks=["models.m.diagnostics.notable.length == 0"])
    assert said.status == 1 and "length is hidden or missing" in said.err


def test_a_small_study_keeps_its_report_where_a_sentence_has_to_go(shell):
    table = patients()[:12].assign(weight=lambda t: 70 + 10 * t.share)
    models = {"curve": "y ~ age + I(age^2)", "product": "y ~ age * weight"}
    said = run(shell, table, data={"describe": []}, models=models, report={"detail": "full"})
    assert said.status == 0, said.err
    assert not any(f" {age} compared" in texts("out")["out/report.html"] for age in table.age.nlargest(4))


def test_a_rare_outcome_has_no_empty_panel(shell, figures):  # noqa: F811
    table = patients().assign(ill=lambda t: t.index.isin([3, 40, 41, 80, 90]).astype(int))
    model = {"formula": "ill ~ age + sex", "family": "binomial"}
    assert run(shell, table, data={"describe": []}, models={"m": model}, report={"detail": "full"}).status == 0
    panels = [panel for figure in figures for panel in figure.panels]
    assert panels and all(any(len(mark.x) for mark in panel.marks) for panel in panels)
