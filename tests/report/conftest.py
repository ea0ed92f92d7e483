import numpy as np
import pytest

from tests.report.reading import build, plots

LONG = "a_column_whose_name_goes_on_and_on_without_a_single_space_to_break_at"


@pytest.fixture(scope="session")
def full_spec():
    return {
        "title": "Crop trial",
        "authors": ["A. Author", "B. Author"],
        "description": "A *field* trial.\n\n- one\n- two\n\nSee [the protocol](https://example.org/protocol).",
        "data": {
            "describe_by": "soil",
            "holdout": "noise > 1",
            "columns": {"crop": {"label": "Yield", "unit": "kg"}, "dose": {"label": "Dose", "unit": "g"}},
        },
        "models": {
            "line": "crop ~ dose",
            "slopes": {
                "formula": "crop ~ dose * soil + rain + area",
                "means": ["soil"],
                "crude": True,
                "hypotheses": {"no rain": ["rain = 0"]},
                "predict": [{"dose": 500, "soil": "clay", "rain": 0, "area": 2}],
            },
        },
        "selections": {"final": {"from": "slopes", "resample": {"bootstrap": 20, "folds": 3}}},
        "checks": ["models.line.fit.r_squared > 0.99", "models.final.fit.r_squared > 0.5"],
    }


@pytest.fixture(scope="session")
def full(tmp_path_factory, full_spec):
    return build(tmp_path_factory.mktemp("full"), full_spec)


@pytest.fixture(scope="session")
def awkward_job():
    """Long and non-Latin names, and values near 1e-9 and 1e12."""
    data = plots().assign(**{LONG: lambda d: d.dose * 1e12, "体重": lambda d: d.crop * 1e-9})
    data["soil"] = np.resize(["Северо-Западный федеральный округ", "東京都", LONG], len(data))
    models = {LONG: {"formula": f"体重 ~ {LONG} * soil", "means": ["soil"]}}
    return {"title": LONG, "data": {"describe_by": "soil"}, "models": models}, data
