"""Measures everything beside its peers, and rewrites the tables of docs/speed.md.

python -m benchmarks [GROUP ...] runs those groups of `PARTS`, or all. It exits with 1 if a job failed or disagreed.
"""

import compileall
import contextlib
import io
import re
import subprocess
import sys
import time
import traceback
from functools import partial

from benchmarks import (
    absorbed,
    differential,
    differential_distributional,
    differential_mixed,
    distributional,
    distributional_calibration,
    false_alarms,
    features,
    lasso,
    margins,
    mixed,
    mixed_calibration,
    processes,
    responses,
    scoring,
    selection,
    trials,
)
from benchmarks.timing import DATA, HERE

PAGE = HERE.parent / "docs/speed.md"
FAILURES = []


def table(header, rows):
    lines = [header, ["---", *("---" if name == "peer" else "---:" for name in header[1:])], *rows]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def amount(value, unit="s"):
    return (
        f"{value:,.0f} {unit}" if value >= 100 else f"{value:.{1 if value >= 3 else 2 if value >= 0.1 else 3}f} {unit}"
    )


def times(ratio):
    return f"{ratio:,.{0 if ratio >= 20 else 1}f}×"


def attempted(*jobs):
    """Yield the rows of each job. One that fails is reported, and costs the table only its own rows."""
    for job in jobs:
        try:
            for row in job():
                print(row, file=sys.stderr, flush=True)
                yield row
        except Exception:
            FAILURES.append(traceback.format_exc())
            print(FAILURES[-1], file=sys.stderr, flush=True)


def beside_peers(*jobs):
    def cells(row):
        ratio, target = row["theirs"] / row["ours"], row["target"]
        verdict = f"{target}×{'' if ratio >= target else ', missed'}" if target else ""
        if row["agrees"] is False:
            FAILURES.append(f"{row['job']}: the answers differ from the peer's")
            verdict = "the answers differ"
        costs = (amount(row[side], row["unit"]) for side in ("ours", "theirs"))
        return row["job"], row["peer"], *costs, times(ratio), verdict

    return table(["job", "peer", "lmreport", "peer's", "ratio", "target"], map(cells, attempted(*jobs)))


def breadth():
    header = ["feature", "large rows", "small: command", "Python", "large: command", "Python", "memory"]
    found = attempted(features.measure)
    return table(
        header, ((name, f"{n:,}", *map(amount, seconds), amount(peak, "MB")) for name, n, *seconds, peak in found)
    )


def streaming():
    return table(
        ["job", "time", "memory"],
        (
            (job, amount(s), amount(mb, "MB"))
            for job, s, mb in attempted(processes.streaming, mixed.streaming, absorbed.streaming)
        ),
    )


def alarms():
    found = false_alarms.measure()
    rows = ((case, *("" if share is None else f"{share:.1%}" for share in shares)) for case, shares, _ in found)
    return table(["share of runs", *false_alarms.FAMILIES], rows)


def agreement():
    with contextlib.redirect_stdout(io.StringIO()) as analyses:
        differential.main()
    command = [sys.executable, "-m", "benchmarks.differential_selection"]
    searched = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return f"- Analyses: {analyses.getvalue().splitlines()[-1]}.\n- Searches: {searched.splitlines()[-1]}."


def mixed_models():
    with contextlib.redirect_stdout(io.StringIO()) as designs:
        differential_mixed.main()
    rows = ((name, *(f"{share:.1%}" for share in shares)) for name, shares, _ in mixed_calibration.measure())
    return f"Random designs: {designs.getvalue().splitlines()[-1]}.\n\n" + table(
        ["design", *mixed_calibration.MEASURES], rows
    )


def experiments():
    rows = ((name, *(f"{share:.1%}" for share in shares)) for name, shares in trials.measure())
    return table(["design", *trials.MEASURES], rows)


def distributional_models():
    with contextlib.redirect_stdout(io.StringIO()) as designs:
        differential_distributional.main()
    found = distributional_calibration.measure()
    rows = ((case, f"{warned:.1%}", f"{covered:.1%}" if covered >= 0 else "") for case, warned, covered, _ in found)
    header = ["case", "share of runs", "coverage of a slope's 95% interval"]
    return f"Random models: {designs.getvalue().splitlines()[-1]}.\n\n" + table(header, rows)


PARTS = {
    "runs": partial(beside_peers, *processes.JOBS.values(), scoring.measure, responses.measure),
    "models": partial(beside_peers, mixed.measure, absorbed.measure, distributional.measure),
    "analyses": partial(beside_peers, trials.timings, margins.timings, lasso.measure),
    "selection": partial(beside_peers, selection.measure),
    "features": breadth,
    "streaming": streaming,
    "alarms": alarms,
    "agreement": agreement,
    "mixed": mixed_models,
    "distributional": distributional_models,
    "trials": experiments,
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"there is no group {', '.join(sorted(unknown))}; the groups are {', '.join(PARTS)}")
DATA.mkdir(exist_ok=True)
compileall.compile_dir(HERE.parent / "lmreport", quiet=1)  # as installing does
for part in sys.argv[1:] or PARTS:
    began, text = time.perf_counter(), PARTS[part]()
    print(f"{text}\n\n{part} took {(time.perf_counter() - began) / 60:.1f} minutes\n", flush=True)
    start, end = f"<!-- {part} -->\n", f"<!-- /{part} -->"
    before, _, after = re.split(f"({start}.*{end})", PAGE.read_text("utf-8"), flags=re.DOTALL)
    PAGE.write_text(f"{before}{start}{text}\n{end}{after}", "utf-8")
if FAILURES:
    sys.exit("\n".join(FAILURES))
