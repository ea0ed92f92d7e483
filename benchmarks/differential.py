"""Compare seeded random analyses with R: python -m benchmarks.differential [count] [seed]"""

import sys
import tempfile
from pathlib import Path

import lmreport
from tests.reference.analyses import differences, read_analyses, results_of, write_analyses


def main(count=600, seed=2):
    disagreeing = separated = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_analyses(folder, seed, [(40, 60, 95, 150, 400)[i % 5] for i in range(count // 10)], per_table=10)
        pairs = read_analyses(folder)
        for analysis, answer in pairs:
            try:
                results = results_of(folder, analysis)
                # Where coefficients diverge, R prints wherever it stopped, and lmreport gives null.
                separated += (diverges := "separation" in results["findings"])
                found = [] if diverges else list(differences(results, answer))
            except lmreport.LmreportError as error:
                found = [str(error)]
            if found:
                disagreeing += 1
                print(
                    {key: value for key, value in analysis["model"].items() if key != "predict"}, *found[:4], sep="\n  "
                )
    compared = len(pairs) - separated
    print(
        f"{count} drawn; R failed on {count - len(pairs)}; {separated} separated; "
        f"{compared} compared; {disagreeing} disagree"
    )
    return bool(disagreeing)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
