"""Every key of a spec with every kind of model: it has its effect, or is refused with the reason given here."""

import json
import re
import sqlite3
import typing
from contextlib import closing
from dataclasses import dataclass
from functools import cache, reduce

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.formula import parse_formula
from lmreport.models import kind_of
from lmreport.models.registry import KINDS as PROBLEMS
from lmreport.spec import Spec
from lmreport.spec.fields import SpecSection
from tests.report.reading import NOT_A_NUMBER, html_text
from tests.support import leaves

TERMS = "x + dose + soil"
# Each kind's keys, and what the report calls it.
KINDS = {
    "linear": ({"formula": f"y ~ {TERMS}"}, "ordinary least squares"),
    "glm": ({"formula": f"sick ~ {TERMS}", "family": "binomial"}, "a logistic regression"),
    "mixed": ({"formula": f"y ~ {TERMS} + (1 | block)"}, "a linear mixed model"),
    "laplace": ({"formula": f"count ~ {TERMS} + (1 | block)", "family": "poisson"}, "a mixed Poisson regression"),
    "strata": ({"formula": f"y ~ {TERMS} + Error(block)"}, "a multi-stratum linear model"),
    "absorbed": ({"formula": f"y ~ {TERMS} | block"}, "absorbs the effects of"),
    "two_part": ({"formula": f"count ~ {TERMS}", "family": "poisson", "zeros": "hurdle"}, "a hurdle"),
    "tweedie": ({"formula": f"amount ~ {TERMS}", "family": "tweedie"}, "a Tweedie regression"),
    "beta": ({"formula": f"share ~ {TERMS}", "family": "beta"}, "a beta regression"),
    "lasso": ({"formula": f"y ~ {TERMS}", "method": "lasso", "penalty": 0.02}, "a penalized linear model"),
}


def _table():
    """The design is balanced. Doses 10 and 20 act alike, and the soil does nothing."""
    levels = {"block": list("ABCDEF"), "dose": [0, 10, 20], "soil": ["clay", "sand"], "x": [-1.5, -0.5, 0.25, 1.75]}
    table, random = pd.MultiIndex.from_product(levels.values(), names=levels).to_frame(False), np.random.default_rng(4)
    n, block = len(table), table.block.map("ABCDEF".index)
    eta = 0.35 * table.x + 0.7 * (table.dose > 0) + 0.4 * np.sin(2 * block)
    mean = 1 / (1 + np.exp(-eta))
    return table.assign(
        y=5 + eta + random.normal(0, 0.5, n),
        sick=1 * (random.random(n) < 1 / (1 + np.exp(1 - 2 * eta))),
        count=random.poisson(np.exp(eta)),
        amount=random.gamma(2 * random.poisson(np.exp(eta)), 0.5),
        share=random.beta(20 * mean, 20 * (1 - mean)),
        w=1 + random.integers(2, size=n),
        site=np.where(block % 2, "north", "south"),
        tray=np.arange(n) % 7,
        gappy=np.where(table.x > 1, np.nan, random.normal(size=n)),
        day="03/04/2020",
        label=[f"plot{i}" for i in range(n)],
    ).round(4)


TABLE = _table()
N = len(TABLE)


def merged(first, second):
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return second
    return first | {key: merged(first.get(key), value) for key, value in second.items()}


def spec_of(kind, *changes):
    """A change is part of a spec. Its `model` has keys for the model `m`, which its `search` makes a selection.

    Its `comparison` compares a model without `x` with `m`, and its `rival` has keys for that model.
    """
    spec = reduce(merged, changes, {"data": {"columns": {"dose": {"type": "factor"}}}})
    model, search = KINDS[kind][0] | spec.pop("model", {}), spec.pop("search", {})
    if search.get("method", "lasso") != "lasso":
        model.pop("penalty", None)
    model["formula"] = model["formula"].replace(TERMS, spec.pop("terms", TERMS))
    named = {"m": model | search}
    if "comparison" in spec:
        spec["comparisons"] = [{"models": ["rival", "m"], **spec.pop("comparison")}]
    if "comparisons" in spec or "rival" in spec:
        formula = KINDS[kind][0]["formula"].replace("x + ", spec.pop("rival", ""))
        named = {"rival": KINDS[kind][0] | {"formula": formula}, **named}
    for name, keys in named.items():
        if "method" in keys:
            spec = merged({"selections": {name: {"resample": False} | keys}}, spec)
        else:
            spec = merged({"models": {name: keys}}, spec)
    return spec


def numbers(results):
    """These are the numbers that a run found, without any that repeat the spec."""
    found = leaves({key: results.to_dict()[key] for key in ("models", "selections", "comparisons")})
    return {path: round(leaf, 7) for path, leaf in found.items() if isinstance(leaf, float)}


def model(**keys):
    return {"model": keys}


def data(**keys):
    return {"data": keys}


def column(name, **keys):
    return data(columns={name: keys})


def search(method="backward", **keys):
    return {"search": {"method": method, **keys}}


def report(**keys):
    return {"report": keys}


def comparison(**keys):
    return {"comparison": keys}


# Each change must alter the numbers of the spec that has only what follows it.
WALD, RESAMPLED = search(criterion="wald"), search(resample={"bootstrap": 0, "folds": 2})
ALTERS = {
    "family": [model(family="quasipoisson")],
    "link": [model(link="sqrt")],
    "hurdle": [model(zeros={"hurdle": "~ x"})],
    "inflated": [model(zeros={"inflated": "~ x"})],
    "weights": [model(weights="w")],
    "event": [model(event="0")],
    "firth": [model(firth=True)],
    "reml": [model(reml=False)],
    "df": [model(df="kenward_roger"), data(filter='label != "plot0"')],
    "hc3": [model(std_errors="hc3")],
    "cluster": [model(std_errors={"cluster": ["block", "tray"]})],
    "intervals": [model(intervals="profile")],
    "anova": [model(anova=1), {"terms": "x * soil + dose + I(x^2)"}],
    "confidence": [{"confidence": 0.8}],
    "filter": [data(filter='block != "A"')],
    "missing": [data(missing="per_model"), {"rival": "gappy + "}],
    "reference": [column("soil", reference="sand")],
    "levels": [column("soil", levels=["sand", "clay"])],
    "criterion": [search(criterion="bic"), search()],
    "qaic": [comparison(criterion="qaic"), comparison()],
    "enter": [search("forward", enter=0.999), search("forward", criterion="wald")],
    "remove": [search(remove=0.999), WALD],
    "start": [search("stepwise", start="full"), search("stepwise")],
    "keep": [search(keep=["soil"]), search()],
    "staged": [search(staged=True), search(), {"terms": "x * soil"}],
    "merge_levels": [search("minimal", merge_levels=True), search("minimal", keep="x", remove=0.01)],
    "drop_intercept": [
        search("minimal", drop_intercept=True),
        search("minimal", keep="x", remove=1e-300),
        {"terms": "x"},
    ],
    "top": [search("best_subset", top=2), search("best_subset"), {"terms": "x + soil"}],
    "average": [search("best_subset", average={"within": 50}), search("best_subset"), {"terms": "x + soil"}],
    "alpha": [search("lasso", alpha=0.5), search("lasso", penalty=0.02)],
    "penalty": [search("lasso", penalty=0.05), search("lasso", penalty=0.02)],
    "refit": [search("lasso", refit=True), search("lasso", penalty=0.02)],
    "bootstrap": [search(resample={"bootstrap": 2}), RESAMPLED, {"terms": "x"}],
    "group": [search(resample={"group": "site"}), RESAMPLED, {"terms": "x"}],
    "seed": [{"seed": 5}, RESAMPLED, {"terms": "x"}],
    "test": [comparison(test="wald"), comparison(test="none")],
    "ranking": [comparison(criterion="bic"), comparison()],
    "averaged": [comparison(average=True), comparison()],
}


@dataclass
class Run:
    results: typing.Any
    folder: typing.Any

    def __post_init__(self):
        self.page = (self.folder / "report.html").read_text("utf-8")
        self.text = html_text(self.page)
        self.m = next(iter(self.results.groups.values()), self.results).models["m"]

    def wrote(self, pattern):
        return any(self.folder.glob(pattern))


def all_finite(values):
    return len(values) and np.isfinite(np.array(values, float)).all()


# These changes share a report, and each has a test of what it adds.
FULL = {
    "description": (model(description="About the model"), lambda r: "About the model" in r.text),
    "crude": (model(crude=True), lambda r: all_finite(r.m.crude.std_error)),
    "hypotheses": (model(hypotheses={"same": "dose10 = dose20"}), lambda r: all_finite(r.m.hypotheses.p_value)),
    "focus": (model(focus=["dose", "x"]), lambda r: r.m.focus == ["dose", "x"]),
    "margins": (model(margins=["x", "soil"]), lambda r: all_finite(r.m.margins["soil"].effects.estimate)),
    "dunnett": (
        model(means=[{"of": "dose", "test": "dunnett", "control": "20"}]),
        lambda r: list(r.m.means["dose"].pairs.dropna(subset="p_value").name) == ["0 - 20", "10 - 20"],
    ),
    "trends": (model(trends="dose"), lambda r: all_finite(r.m.trends["dose"].tests.p_value)),
    "predict": (
        model(predict=[{"x": 0, "dose": 10, "soil": "clay", "block": "A"}]),
        lambda r: all_finite(r.m.predictions.estimate),
    ),
    "save": (
        model(save=True),
        lambda r: lmreport.load(r.folder / "models/m.json").predict(TABLE).equals(r.m.predict(TABLE)),
    ),
    "holdout": (data(holdout="x == 0.25"), lambda r: r.m.holdout.n == N / 4),
    "id": (data(id="label"), lambda r: "plot0" in (r.folder / "rows/m.csv").read_text("utf-8")),
    "describe": (data(derive={"twice": "2 * w"}, describe="twice"), lambda r: "twice" in r.results.data.columns.index),
    "describe_by": (data(describe_by="site"), lambda r: list(r.results.data.described_by) == ["north", "south"]),
    "label": (column("x", label="Rainfall", unit="inches"), lambda r: "Rainfall (inches)" in r.text),
    "heading": (
        {"title": "A title", "authors": "An author", "description": "An opening"},
        lambda r: all(text in r.text for text in ("A title", "An author", "An opening")),
    ),
    "checks": ({"checks": "models.m.fit.n == 108"}, lambda r: [check.passed for check in r.results.checks] == [True]),
    "tables": (report(tables={"For the paper": "m"}, detail="full"), lambda r: "For the paper" in r.text),
    "stars": (report(stars=True), lambda r: "***" in r.text),
    "files": (report(rows=True, export=["csv", "tex"]), lambda r: r.wrote("rows/m.csv") and r.wrote("tables/*.tex")),
    "style": (report(css="own.css", templates="own"), lambda r: "plum" in r.page and "Own paragraph" in r.text),
    "paper": (report(paper="letter"), lambda r: re.search(r"size: ?letter", r.page, re.I)),
}
COMPARED = {
    "primary": ({"primary": "m", "rival": "I(x^2) + "}, lambda r: r.results.preferred[0].reason == "primary"),
    "comparison": (
        comparison(name="Dois modelos", description="Sobre ambos"),
        lambda r: "Dois modelos" in r.text and "Sobre ambos" in r.text,
    ),
    "means": (model(means="dose"), lambda r: all_finite(r.m.means["dose"].levels.estimate)),
    "language": ({"language": "pt"}, lambda r: "Resumo" in r.text),
    "confidential": ({"confidential": True}, lambda r: r.results.confidential and r.m.diagnostics.notable.empty),
    "sections": (report(sections=["summary", "comparisons"]), lambda r: "Métodos" not in r.text),
    "formats": (report(formats=["html", "json"]), lambda r: r.wrote("results.json")),
}
GROUPED = {
    "by": ({"by": "site"}, lambda r: list(r.results.groups) == ["north", "south"] and r.m.fit.n == N / 2),
    "from": (
        {"selections": {"chosen": {"from": "m", "resample": False}}},
        lambda r: r.results.groups["north"].models["chosen"].kind == r.m.kind,
    ),
    "fail_on": ({"fail_on": "selected"}, lambda r: not r.results.passed),
    "detail": (report(detail="brief"), lambda r: "The spec that made this report" not in r.text),
}
REPORTS = {"full": FULL, "compared": COMPARED, "grouped": GROUPED}

# Each way to read the table, with the keys that it needs.
NAMES, BOUNDS = list(TABLE), {"x": {"min": -2, "max": 2}, "day": {"type": "date", "format": "%d/%m/%Y"}}
TEXT = {"delimiter": "!", "decimal": ",", "encoding": "utf-32", "skip": 1, "names": NAMES, "all_rows": True, "na": "?"}
SOURCES = {
    "text": data(path="table.txt", **TEXT, columns=BOUNDS, describe=["gappy", "day"]),
    "workbook": data(path="table.xlsx", sheet="second"),
    "database": data(database="table.db", query="select * from plots"),
    "extends": {"extends": "base.yaml"},
}
SIMULATED = data(
    simulate=N,
    derive={
        "block": f"rep(c(1, 2, 3, 4, 5, 6), each = {N // 6})",
        "dose": f"rep(c(0, 10, 20), {N // 3})",
        "x": f"rep(c(1, 2, 4, 8), {N // 4})",
        "soil": 'rep(rep(c("clay", "sand"), each = 12), 6)',
        "y": f"rnorm({N}, x)",
        "sick": f"rbinom({N}, 1, 0.4)",
        "count": f"rpois({N}, 2)",
        "amount": f"count * runif({N})",
        "share": f"runif({N})",
    },
)

GAUSSIAN, LIKELIHOODS = "linear mixed absorbed lasso", "laplace two_part tweedie beta"
PLAIN = {"strata": "splits plain sums of squares"}
ZEROS = PLAIN | {
    "linear mixed": "does not go with the gaussian family",
    "glm": "does not go with the binomial family",
    "absorbed": "beside absorbed effects",
    "tweedie": "accounts for zeros by itself",
    "lasso": "a zero part is a second one",
}
ROBUST = {"mixed": "variance components", "strata": "mean squares", LIKELIHOODS: "has no robust standard errors"}
MIXED_ONLY = {f"linear glm absorbed lasso {LIKELIHOODS}": "for linear mixed models", "strata": "for random effects"}
NO_ERRORS = {"lasso": "needs standard errors"}
NO_LIKELIHOOD = {"lasso": "fitted with a penalty"}
NO_LASSO = {
    "mixed laplace strata": "cannot estimate random effects or error strata",
    "absorbed": "cannot absorb effects",
    "two_part": "a zero part is a second one",
    "tweedie beta": "cannot estimate the extra parameter",
}
# The kinds that refuse a change, and words of their reason.
REFUSED = {
    "family": PLAIN | {"mixed laplace": "need a likelihood", "two_part": "does not go with the quasipoisson family"},
    "link": PLAIN,
    "hurdle": ZEROS | {"beta": "is never zero"},
    "inflated": ZEROS | {"beta": "no zeros of its own"},
    "weights": PLAIN,
    "event": {f"{GAUSSIAN} strata {LIKELIHOODS}": "in a binomial model"},
    "firth": {f"{GAUSSIAN} strata {LIKELIHOODS}": "is for the binomial family"},
    "reml": MIXED_ONLY,
    "df": MIXED_ONLY,
    "hc3": ROBUST | NO_ERRORS,
    "cluster": ROBUST,
    "intervals": NO_ERRORS | {"mixed strata": "are not profiled", LIKELIHOODS: "has only Wald's intervals"},
    "missing": {"strata": "needs a balanced design"},
    "drop_intercept": {"strata": "needs its intercept", "absorbed": "hold the intercept"},
    "qaic": NO_LIKELIHOOD | {"linear mixed strata absorbed tweedie beta": "qaic", "glm": "0 and 1 cannot show"},
    "from": {"lasso": "is a selection"},
    **dict.fromkeys(["anova", "crude", "hypotheses", "dunnett", "trends"], NO_ERRORS),
    **dict.fromkeys(["alpha", "penalty", "refit"], NO_LASSO),
    **dict.fromkeys(["test", "ranking", "averaged", "comparison"], NO_LIKELIHOOD),
}
NO_EFFECT = {
    "intervals": "linear absorbed",  # whose t intervals are the profile's
    "confidence": "lasso",  # which has no intervals
    "stars": "lasso",  # and no p-values
}


def refuses(kind, name, *changes):
    """If the pair is among the refused, this checks the reason."""
    reason = next((words for kinds, words in REFUSED.get(name, {}).items() if kind in kinds.split()), None)
    if reason:
        with pytest.raises(lmreport.LmreportError, match=reason):
            lmreport.run(spec_of(kind, *changes), TABLE, jobs=1)
    return reason is not None


@cache
def _numbers(spec):
    return numbers(lmreport.run(json.loads(spec), TABLE, jobs=1))


def numbers_of(kind, *changes):
    return _numbers(json.dumps(spec_of(kind, *changes)))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    (folder / "own/blocks").mkdir(parents=True)
    (folder / "own/blocks/paragraph.html").write_text('Own paragraph {% include "bundled/blocks/paragraph.html" %}')
    (folder / "own.css").write_text("p { color: plum }")
    lines = TABLE.to_csv(sep="!", decimal=",", na_rep="?", header=False, index=False)
    (folder / "table.txt").write_text("not!data\n" + lines, "utf-32")
    with pd.ExcelWriter(folder / "table.xlsx") as workbook:
        TABLE[:50].to_excel(workbook, sheet_name="first", index=False)
        TABLE.to_excel(workbook, sheet_name="second", index=False)
    with closing(sqlite3.connect(folder / "table.db")) as database:
        TABLE.to_sql("plots", database, index=False)
    (folder / "base.yaml").write_text("data: {database: table.db, query: select * from plots}")
    return folder


@pytest.mark.parametrize("name", ALTERS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_key_alters_the_numbers(kind, name):
    change, *given = ALTERS[name]
    if not refuses(kind, name, *given, change):
        same = numbers_of(kind, *given, change) == numbers_of(kind, *given)
        assert same == (kind in NO_EFFECT.get(name, "").split())


@pytest.mark.parametrize("batch", REPORTS)
@pytest.mark.parametrize("kind", KINDS)
def test_keys_show_in_a_report_that_names_the_right_kind(kind, batch, files, tmp_path, monkeypatch):
    monkeypatch.chdir(files)
    tried = {name: pair for name, pair in REPORTS[batch].items() if not refuses(kind, name, pair[0])}
    spec = spec_of(kind, *(change for change, _ in tried.values()))
    run = Run(lmreport.run(spec, TABLE, tmp_path, jobs=1), tmp_path)
    for name, (_, shows) in tried.items():
        assert bool(shows(run)) != (kind in NO_EFFECT.get(name, "").split()), name
    assert not NOT_A_NUMBER.search(run.text)
    if batch == "full":
        named = {other for other, (_, words) in KINDS.items() if words in run.text}
        assert named == ({"linear", "absorbed"} if kind == "absorbed" else {kind})


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_source_gives_the_same_numbers(kind, source, files, monkeypatch):
    monkeypatch.chdir(files)
    assert numbers(lmreport.run(spec_of(kind, SOURCES[source]), jobs=1)) == pytest.approx(numbers_of(kind), rel=1e-5)


@pytest.mark.parametrize("kind", KINDS)
def test_simulated_rows_are_fitted(kind):
    assert lmreport.run(spec_of(kind, SIMULATED), jobs=1).models["m"].fit.n == N


def keys_given(value):
    """The result has each key that was given, with the class that declares it."""
    if isinstance(value, SpecSection):
        own = {(owner(type(value), key), key) for key in value.model_fields_set}
        return own.union(*(keys_given(getattr(value, key)) for key in value.model_fields_set))
    items = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return set().union(*map(keys_given, items))


def sections_under(section):
    own = [one for one in section.__subclasses__() if one.__module__.startswith("lmreport.spec")]
    return own + [deeper for one in own for deeper in sections_under(one)]


def owner(section, key):
    return next(one for one in reversed(section.__mro__) if key in getattr(one, "model_fields", ())).__name__


def test_every_key_and_every_kind_is_tried():
    changes = [[*given, change] for change, *given in ALTERS.values()]
    changes += [[change] for batch in REPORTS.values() for change, _ in batch.values()]
    changes += [[change] for change in (*SOURCES.values(), SIMULATED)]
    specs = [spec_of("linear", *own) for own in changes]
    for spec in specs:
        for selection in spec.get("selections", {}).values():
            selection.setdefault("formula", "y ~ x")
    every = {(owner(section, key), key) for section in sections_under(SpecSection) for key in section.model_fields}
    assert every - set().union(*(keys_given(Spec.model_validate(spec)) for spec in specs)) == set()

    models = [Spec.model_validate(spec_of(kind)).all_models["m"] for kind in KINDS]
    assert len({kind_of(parse_formula(one.formula, []), one) for one in models}) == len(PROBLEMS)
