import pytest

from tests.reference.analyses import differences, read_analyses, results_of
from tests.support import REFERENCE

PAIRS = read_analyses(REFERENCE)


@pytest.mark.parametrize(
    ("analysis", "answer"), PAIRS, ids=["{family} {formula}".format(**a["model"]) for a, _ in PAIRS]
)
def test_every_figure_of_an_analysis_equals_rs(analysis, answer):
    results = results_of(REFERENCE, analysis)
    if "separation" in results["findings"]:  # R prints wherever it stopped, but the deviance has its limit
        answer = {"fit": answer["fit"]}
    assert list(differences(results, answer)) == []


def test_the_comparison_notices_a_small_error_and_a_missing_row():
    analysis, answer = PAIRS[0]
    results = results_of(REFERENCE, analysis)
    results["coefficients"][0]["std_error"] *= 1.00001
    assert len(list(differences(results, answer))) == 1
    assert len(list(differences(results | {"anova": []}, answer))) > 1
