"""Every sentence about an effect is read back from the page, and held to the model's predictions for whole rows."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lmreport.spec import ModelSpec
from tests.report.reading import build
from tests.support import problem_of, table_of

RESPONSES = [
    ("amount", "gaussian", "identity"),
    ("log(amount)", "gaussian", "identity"),
    ("log10(amount + 1)", "gaussian", "identity"),
    ("amount", "gamma", "log"),
    ("count", "poisson", "log"),
    ("event", "binomial", "logit"),
    ("event", "binomial", "probit"),
    ("event", "binomial", "cloglog"),
]
# Each kind of model has its response, what ends its formula, and its other keys.
KINDS = {
    "mixed": (RESPONSES[0], " + (1 | site)", {}),
    "mixed, logged": (RESPONSES[1], " + (z | site)", {"df": "kenward_roger"}),
    "mixed counts": (RESPONSES[4], " + (1 | site)", {}),
    "mixed logit": (RESPONSES[5], " + (1 | site)", {}),
    "mixed probit": (RESPONSES[6], " + (1 | site)", {}),
    "absorbed": (RESPONSES[0], " | site", {}),
    "absorbed counts": (RESPONSES[4], " | site", {}),
    "negative binomial": (("count", "negative_binomial", "log"), "", {}),
    "tweedie": (("catch", "tweedie", "log"), "", {}),
    "beta": (("cover", "beta", "logit"), "", {}),
    "hurdle": (("catch", "gamma", "log"), "", {"zeros": {"hurdle": "~ x"}}),
    "inflated": (("sparse", "poisson", "log"), "", {"zeros": {"inflated": "~ x"}}),
    "mixed hurdle": (("sparse", "poisson", "log"), " + (1 | site)", {"zeros": "hurdle"}),
}
TERMS = ["x + g", "log(x) + b", "x * g + z", "x + I(x^2) + g", "poly(x, 2) * b", "g * b + x", "x * z", "rare + g"]
OFFSETS = ["", "log(t)", "log(x)", "x / 50", '0.5 * (g == "q")']
LEVELS = ["p", "q", "r"]
N = r"-?[\d,]*\.?\d+"
SENTENCE = re.compile(
    r"(?:where (?P<by>\w+) is (?P<at>[\w.-]+): )?(?P<condition>.*?), (?P<subject>.*?) (?:is|are) (?P<change>.*)"
)


def simulated(seed, n=240):
    """The predictors take whole values, so a sentence shows them exactly."""
    random = np.random.default_rng(seed)
    x, z, b = random.integers(2, 40, n), random.integers(-5, 6, n), random.integers(0, 2, n)
    g, rare = random.choice(LEVELS, n), random.integers(1, 7, n) * (random.random(n) < 0.2)
    columns = [x / 40, z / 5, b, g == "q", g == "r", x / 40 * (g == "r"), b * (g == "q"), x * z / 200, rare / 3]
    eta = random.uniform(-1, 1, len(columns)) @ np.array(columns) - 0.3
    site = random.integers(0, 12, n)
    eta += random.normal(0, 0.4, 12)[site]
    present = random.random(n) < 0.85 - x / 100
    responses = {
        "amount": np.exp(2 + eta / 2 + random.normal(0, 0.3, n)),
        "count": random.poisson(np.exp(1 + eta)),
        "event": 1 * (random.random(n) < 1 / (1 + np.exp(-eta))),
    }
    responses |= {"catch": responses["amount"] * present, "sparse": responses["count"] * present}
    responses["cover"] = responses["amount"] / (responses["amount"] + 8)
    table = {"x": x, "z": z, "b": b, "g": g, "rare": rare, "t": random.uniform(1, 3, n), "site": site.astype(str)}
    return pd.DataFrame(table | responses)


def sentences(folder):
    page = (folder / "report.html").read_text("utf-8").replace("−", "-").replace("\xa0", " ")
    for name, body in re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", page):
        for paragraph in body.split("</p>"):
            if "95% CI" in paragraph:
                yield name, html.unescape(re.sub("<[^>]*>", "", paragraph)).lower()


def as_shown(text):
    """A shown number stands for any value that rounds to it."""
    return pytest.approx(float(text.replace(",", "")), abs=0.5001 * 10.0 ** -len(text.partition(".")[2]))


def value_of(text):
    return text if text in LEVELS else float(text)


def ends_of(condition, values):
    """A sentence that names no start must hold from any."""
    starts = values.min(), values.median() if values.dtype.kind in "if" else None
    if found := re.fullmatch(rf"for each increase of ({N})", condition):
        return [(start, start + float(found[1])) for start in starts]
    if factor := {"for each doubling": 2, "for each increase of 10%": 1.1}.get(condition):
        return [(start, start * factor) for start in starts]
    found = re.fullmatch(r"(?:for|at|with \w+ =) (\S+) (?:compared with|rather than) (\S+)", condition)
    return [(value_of(found[2]), value_of(found[1]))]


def check_change(change, before, after):
    if found := re.match(rf"({N})% instead of ({N})%", change):
        assert (100 * after, 100 * before) == (as_shown(found[1]), as_shown(found[2]))
    elif found := re.match(rf"({N}) instead of ({N})", change):
        assert (after, before) == (as_shown(found[1]), as_shown(found[2]))
    elif found := re.match(rf"({N})(%?) (higher|lower)", change):
        size = 100 * (after / before - 1) if found[2] else after - before
        assert (size if found[3] == "higher" else -size) == as_shown(found[1])
    elif found := re.match(rf"({N}) times as high|not clearly different \(ratio ({N})", change):
        assert after / before == as_shown(found[1] or found[2])
    else:
        assert after - before == as_shown(re.match(rf"not clearly different \(difference ({N})", change)[1])


@settings(max_examples=20, deadline=None)
@given(st.integers(0, 9999), st.sampled_from(RESPONSES), st.sampled_from(TERMS), st.sampled_from(OFFSETS))
@example(1, RESPONSES[0], "x + g", "x / 50")
@example(1, RESPONSES[0], "x + g", "log(x)")
@example(2, RESPONSES[1], "x * g + z", OFFSETS[4])
@example(3, RESPONSES[4], "log(x) + b", "log(x)")
@example(4, RESPONSES[5], "poly(x, 2) * b", "log(t)")
@example(5, RESPONSES[6], "rare + g", "log(t)")
@example(6, RESPONSES[7], "x + g", "log(t)")
def test_every_sentence_agrees_with_the_predictions(tmp_path_factory, seed, response, terms, offset):
    check_sentences(tmp_path_factory.mktemp("said"), simulated(seed), terms, offset, response)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=2, deadline=None)
@given(st.integers(0, 9999), st.sampled_from(TERMS), st.sampled_from(OFFSETS))
@example(seed=7, terms="x * g + z", offset="log(t)")
def test_so_do_those_of_every_other_kind_of_model(tmp_path_factory, kind, seed, terms, offset):
    check_sentences(tmp_path_factory.mktemp("said"), simulated(seed), terms, offset, *KINDS[kind])


@pytest.mark.parametrize("terms", ["g + b", "g * b"])
def test_so_do_those_of_a_split_plot(tmp_path, terms):
    plot = np.arange(240) // 4
    data = simulated(1).assign(plot=plot, g=np.array(LEVELS)[plot % 3], b=np.arange(240) % 2)
    data["amount"] += 3 * data.b * (data.g == "q")
    check_sentences(tmp_path, data, terms, "", RESPONSES[0], " + Error(plot)")


def check_sentences(folder, data, terms, offset, response, ending="", keys=None):
    left, family, link = response
    formula = f"{left} ~ {terms}" + (f" + offset({offset})" if offset else "") + ending
    model = {"formula": formula, "family": family, "link": link, **(keys or {})}
    folder = build(folder, {"models": {"m": model}, "report": {"sections": ["summary"]}}, data)
    fit = problem_of(data, ModelSpec(**model)).fit()

    def predicted(subject, **given):
        """Other numbers are at their means, and `g` is averaged on the link's scale if it is a predictor."""
        groups = LEVELS if "g" in terms.replace("log", "") else [data.g.mode()[0]]
        # An absorbed effect must be named, and cancels in a difference or a ratio. Random ones are at zero.
        rest = {
            **data.drop(columns="plot", errors="ignore").mean(numeric_only=True),
            "site": "0" if fit.absorbed_rank else "new",
        }
        table = table_of(pd.DataFrame([{**rest, "g": level, **given} for level in groups]))
        linear = (fit.predictor.linear if fit.parts else fit.predictor).at(table)
        averaged = linear.rows.mean(axis=0, keepdims=True), np.mean(linear.constant)
        eta = fit.predictor.linearize(*averaged).at(fit.estimator.beta)
        if "rate of" in subject or "unit of exposure" in subject:
            eta = eta - np.mean(fit.design.offset(table))
        mu = float(fit.link.mean(eta)[0])
        if "geometric" in subject:
            return (10 if "log10" in left else np.e) ** mu
        return mu / (1 - mu) if "odds" in subject else mu

    said = list(sentences(folder))
    assert said or not fit.reliable
    for name, text in said:
        parts = SENTENCE.fullmatch(text)
        where = {parts["by"]: value_of(parts["at"])} if parts["by"] else {}
        for ends in ends_of(parts["condition"], data[name]):
            check_change(parts["change"], *(predicted(parts["subject"], **where, **{name: end}) for end in ends))
        limits = [float(limit.replace(",", "")) for limit in re.search(rf"ci ({N})%? to ({N})", text).groups()]
        if "instead of" not in text:
            null = 1 if re.search("times as high|ratio", text) else 0
            assert (limits[0] <= null <= limits[1]) == ("not clearly" in text)


def test_a_calendar_year_has_no_mark_for_thousands(tmp_path):
    data = simulated(1).assign(year=lambda table: 1980 + table.x)
    folder = build(tmp_path, {"models": {"m": "amount ~ poly(year, 2)"}, "report": {"sections": ["summary"]}}, data)
    assert re.match(r"at 20\d\d compared with 19\d\d|at 19\d\d compared with 19\d\d", next(sentences(folder))[1])
