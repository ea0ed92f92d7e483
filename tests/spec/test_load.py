import json

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lmreport import SpecError
from lmreport.spec import load_spec
from lmreport.spec.schema import spec_schema
from tests.support import ROOT

SMALL = "data: plots.csv\nmodels:\n  m: amount ~ x + a\n"


def loaded(folder, text, *settings):
    (folder / "spec.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    spec, _, mistakes = load_spec(folder / "spec.yaml", settings)
    if mistakes:
        raise SpecError.of(mistakes)
    return spec


def test_names_and_levels_are_the_text_as_typed_and_numbers_are_numbers(tmp_path):
    spec = loaded(
        tmp_path,
        "data: {path: d.csv, filter: null, columns: {g: {levels: [null, no, 010, 1.10], reference: null}}}\n"
        "models: {null: y ~ 1}\nselections: {s: {from: null, criterion: f, remove: 1e-3}}",
    )
    assert spec.data.columns["g"].levels == ("null", "no", "010", "1.10")
    assert (spec.data.columns["g"].reference, spec.data.filter) == ("null", None)
    assert (spec.selections["s"].formula, spec.selections["s"].remove) == ("y ~ 1", 0.001)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_spec_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = ("---\ntitle:\N{NO-BREAK SPACE}Produção de feijão\n" + SMALL).replace("\n", newline)
    assert loaded(tmp_path, text.encode(encoding)).title == "Produção de feijão"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SMALL + "  m: amount ~ x\n", "the key `m` is repeated"),
        ("data:\n  filter: ! is.na(x)\n", "quotes"),
        ("data:\n  filter: !is.na(x) & x > 0\n", "quotes"),
        ("title: !!python/object/apply:os.system [ls]\n", "python/object"),
        ("models:\n\tm: y ~ x\n", "tabs"),
        ("models: {m: {formula: y ~ poly(x, 2)}}\n", "at its comma"),
        ("models: {m: {formula: y ~ x, family: Poison}}\n", "did you mean `poisson`"),
        (SMALL + "confidence: 95\n", "below 1"),
        (SMALL + "report: {format: pdf}\n", "did you mean `formats`"),
        (SMALL + "selections: {s: {from: n}}\n", "no model `n`"),
        (SMALL + "---\n" + SMALL, "second YAML document"),
        ("- a\n- b\n", "not a spec"),
        ("a: " + "[" * 10_000, "deep|depth"),
        (
            "a: &a [1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
            + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi")),
            "aliases",
        ),
        ("# " + "x" * 600_000, "limit"),
        ("extends: spec.yaml\n", "circle"),
    ],
    ids=range(16),
)
def test_a_mistake_is_named(tmp_path, text, words):
    with pytest.raises(SpecError, match=words):
        loaded(tmp_path, text)


def test_all_mistakes_are_reported_at_once_each_at_its_place(shell):
    said = shell(
        "validate",
        "spec.yaml",
        spec="""
        data: plots.csv
        titel: Plots
        models:
          m:
            formula: "amount ~ x +
              totl"
            link: logit
        checks: [models.m.fit.r_sqared > 0]
        """,
    )
    assert said.status == 2
    assert said.err.count("error:") == 4
    assert all(f"spec.yaml:{place}\n" in said.err for place in ("2:1", "6:7", "7:11", "8:10"))
    assert ' 6 |       totl"\n   |       ^^^^\n   = did you mean `total`?' in said.err


def test_maps_merge_lists_replace_and_paths_stay_with_their_file(tmp_path):
    (tmp_path / "common").mkdir()
    (tmp_path / "common/base.yaml").write_text(SMALL + "  gone: amount ~ 1\nauthors: [A, B]\n")
    (tmp_path / "spec.yaml").write_text(
        "extends: common/base.yaml\ndata: {filter: x > 0}\nauthors: [C]\nmodels:\n  m: {family: gamma}\n  gone:\n"
    )
    spec, source, _ = load_spec(tmp_path / "spec.yaml")
    assert (spec.authors, list(spec.models)) == (("C",), ["m"])
    assert (spec.models["m"].formula, spec.models["m"].family) == ("amount ~ x + a", "gamma")
    assert source.path(("data", "path"), spec.data.path) == tmp_path / "common/plots.csv"


def test_a_mistake_in_a_base_points_into_the_base(shell, tmp_path):
    (tmp_path / "base.yaml").write_text(SMALL.replace("+ a", "+ aa"))
    assert "base.yaml:3:19" in shell("validate", "spec.yaml", spec="extends: base.yaml").err


def test_set_reaches_into_short_forms_and_lists(tmp_path):
    text = SMALL + "  n: amount ~ x\ncomparisons: [{models: [m, n]}]\n"
    spec = loaded(tmp_path, text, "models.m.family=gamma", "data.filter=x > 1", "comparisons.1.test=none", "seed=3")
    assert (spec.models["m"].formula, spec.models["m"].family) == ("amount ~ x + a", "gamma")
    assert (spec.data.path, spec.data.filter, spec.seed) == ("plots.csv", "x > 1", 3)
    assert (spec.comparisons[0].models, spec.comparisons[0].test) == (("m", "n"), "none")


def test_the_schema_describes_every_key_and_accepts_the_pipelines():
    schema = spec_schema()
    assert all(
        "description" in key for part in (schema, *schema["$defs"].values()) for key in part["properties"].values()
    )
    for path in (ROOT / "pipelines").glob("*.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"models": {"m": {"formula": "y ~ x", "famly": "gamma"}}}, schema)


KEYS = sorted({key for part in (spec_schema(), *spec_schema()["$defs"].values()) for key in part["properties"]})
SCALARS = st.sampled_from(
    [None, True, 0, 1, 3, 0.5, -1, 1e99, "", "m", "x", "a", "f", "amount ~ x", "plots.csv", "hc3", "\0"]
)
VALUES = st.recursive(
    SCALARS,
    lambda v: st.lists(v, max_size=2) | st.dictionaries(st.sampled_from([*KEYS, "m", "x"]), v, max_size=2),
    max_leaves=4,
)


@given(
    st.sampled_from(["", "data.", "models.m.", "selections.s.", "report.", "data.columns.x."]),
    st.sampled_from(KEYS),
    VALUES,
)
def test_any_value_under_any_key_gives_results_or_a_message(shell, prefix, key, value):
    spec = SMALL + "selections: {s: {from: m, resample: false}}"
    said = shell("run", "spec.yaml", "-f", "json", "--set", f"{prefix}{key}={json.dumps(value)}", spec=spec)
    assert said.status in (0, 1) or (said.status == 2 and said.err.startswith("error: ")), said.err


@given(st.binary(max_size=60) | st.text("ab:-[]{},&*!|>'\"#%?<~ \n\t", max_size=40).map(str.encode))
def test_any_bytes_give_a_message(shell, tmp_path, content):
    (tmp_path / "spec.yaml").write_bytes(content)
    said = shell("validate", "spec.yaml")
    assert (said.status, said.err[:7]) == (2, "error: "), said.err
