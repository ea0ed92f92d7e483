import json
from pathlib import Path

import pytest

SPEC = """
data: plots.csv
models: {m: z ~ t}
checks: abs(models.m.fit.n - baseline.models.m.fit.n) < 10
"""
NIGHTS = {"good": (), "bad": ("--set", "data.filter=t > 1.5")}


def night(shell, kind, *more):
    command = ("run", "spec.yaml", "-f", "json", "--quiet", "--baseline", "reports/spec/results.json")
    return shell(*command, *NIGHTS[kind], *more, spec=SPEC)


@pytest.mark.parametrize(
    ("nights", "statuses"),
    [("good bad bad good", [0, 1, 1, 0]), ("bad good good bad", [0, 1, 1, 0]), ("good bad good bad", [0, 1, 0, 1])],
)
def test_a_failed_night_is_not_the_next_ones_baseline(shell, nights, statuses):
    assert [night(shell, kind).status for kind in nights.split()] == statuses


def test_an_accepted_night_is_the_baseline_until_another_passes(shell):
    assert [night(shell, kind).status for kind in ("good", "bad")] == [0, 1]
    assert "is now the baseline" in shell("accept", "reports/spec").out
    assert [night(shell, kind).status for kind in ("good", "bad", "good")] == [1, 0, 1]


def test_a_failed_run_is_the_baseline_where_none_has_passed(shell):
    assert night(shell, "good", "--set", "checks=models.m.fit.n < 0").status == 1
    assert night(shell, "bad").status == 1


def test_accept_needs_a_run(shell):
    assert shell("accept", "nowhere").status == 2 and not Path("nowhere").exists()
    night(shell, "good")
    assert "baseline already" in shell("accept", "reports/spec").out


@pytest.mark.parametrize(
    ("baseline", "severity"), [("out", "note"), ("out/results.json", "note"), ("lats/results.json", "warning")]
)
def test_a_missing_baseline_is_a_warning_unless_it_is_the_runs_own(shell, baseline, severity):
    said = shell("run", "spec.yaml", "-f", "json", "-o", "out", "--quiet", "--baseline", baseline, spec=SPEC)
    finding = json.loads(Path("out/results.json").read_text("utf-8"))["findings"][-1]
    assert (said.status, finding["code"], finding["severity"]) == (0, "no_baseline", severity)
    assert ("was not found" in said.err) == (severity == "warning")


@pytest.mark.parametrize(("baseline", "copy"), [("out", False), ("out/results.json", False), ("out/last.json", True)])
def test_the_first_night_asks_for_a_copy_only_if_one_is_needed(shell, baseline, copy):
    said = shell("run", "spec.yaml", "-f", "json", "-o", "out", "--baseline", baseline, spec=SPEC)
    assert ("Copy this run" in said.out, "next run will be compared" in said.out) == (copy, not copy)
